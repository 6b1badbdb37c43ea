# PyInstaller's part: the two programs, the interpreter, and the system's libraries that they need.
# build.py copies in all Python code as plain files, so nothing depends on guessing at imports.
import json
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

plan = json.loads(Path(sys.argv[1]).read_text("utf-8"))
packages = Path(plan["packages"])

# Every system has its own of these, which its drivers and fonts expect.
LEFT_TO_THE_SYSTEM = re.compile(
    r"(api-ms-win-.*|ucrtbase|icu\w*)\.dll|lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb)\.so.*",
    re.IGNORECASE,
)


def is_wanted(name, source, kind):
    name = Path(name).name
    if kind == "SYMLINK" or LEFT_TO_THE_SYSTEM.fullmatch(name):
        return False
    # One package may rely on Microsoft's runtime, and only another bring it.
    is_runtime = re.fullmatch(r"(msvcp|vcruntime)140(_\d)?\.dll", name, re.IGNORECASE)
    return bool(is_runtime) or not Path(source).is_relative_to(packages)


analysis = Analysis(
    [os.path.join(SPECPATH, "launch.py")],
    binaries=[(file, os.path.relpath(Path(file).parent, packages)) for file in plan["binaries"]],
    hiddenimports=sorted(filter(find_spec, sys.stdlib_module_names - set(plan["left_out"]))),
    excludes=[*plan["left_out"], "setuptools", "pkg_resources", "_distutils_hack", "packaging"],
)
binaries = [entry for entry in analysis.binaries if is_wanted(*entry)]
Path(plan["origins"]).write_text(json.dumps([source for _, source, _ in binaries]), "utf-8")

archive = PYZ([])
programs = [
    EXE(
        archive,
        analysis.scripts,
        options,
        name=name,
        console=not options,
        icon=plan["icon"],
        exclude_binaries=True,
        upx=False,
    )
    for name, options in (("gridstudio", []), ("Grid Studio", [("X window", None, "OPTION")]))
]
COLLECT(*programs, binaries, name="Grid Studio", upx=False)
