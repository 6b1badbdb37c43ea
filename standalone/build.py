"""Builds a folder, and its zip, that runs Grid Studio with no Python installed.

    python3 -m standalone.build [--out DIR] [--work DIR]

It is for the system that it is built on: Windows, or Debian or Ubuntu for Linux.
"""

import argparse
import compileall
import json
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from py_compile import PycInvalidationMode

from standalone import libraries, licences
from standalone.libraries import BuildError, copy_files, files_in, is_binary

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# spdx is only a collection of licence texts.
TOOLS = ["pyinstaller>=6.16,<7", "spdx==2.5.1"]

_DRAW_ICON = """
import sys
from PIL import Image
from gridstudio.drawing.grid.icons import cell_icon
from gridstudio.world.cells import Kind
from PySide6.QtGui import QGuiApplication
app = QGuiApplication(["", "-platform", "offscreen"])
cell_icon(Kind.GOAL, dark=False).pixmap(128).save(sys.argv[1], "PNG")
Image.open(sys.argv[1]).copy().save(sys.argv[1], "ICO")
"""


def build(out: Path, work: Path) -> Path:
    """Build the folder in `out`, and return its zip."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["gym"]
    say("Installing the libraries")
    packages = install(requirements, work / "packages")
    tools = install(TOOLS, work / "tools")
    files = libraries.chosen_files(packages, ROOT / "gridstudio")
    check_qt_can_start(files)

    say("Making the programs")
    folder, taken = make_programs(packages, files, tools, work)
    licences.write_licences(
        licences.of_packages(packages, tools / "spdx" / "data")
        | licences.of_tools(tools)
        | licences.of_libraries(file for file in taken if not file.is_relative_to(packages))
        | licences.of_qts_icu(files),
        folder / "licences",
    )

    say("Copying and compiling the Python code")
    inside = folder / "_internal"
    copy_files(*libraries.standard_library(), inside)
    copy_files(packages, files, inside)
    no_caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "gridstudio", inside / "gridstudio", ignore=no_caches)
    shutil.copytree(ROOT / "resources", inside / "gridstudio" / "resources", ignore=no_caches)
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(HERE / "check_folder.py", inside)
    shutil.copy(HERE / "README.txt", folder)
    # Unchecked, since unzipping changes files' dates, and the folder may be read-only.
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        inside, quiet=1, stripdir=str(inside), invalidation_mode=unchecked
    ):
        raise BuildError("Some Python files did not compile: see above.")

    say("Zipping")
    version = runpy.run_path(str(ROOT / "gridstudio" / "core" / "version.py"))["VERSION"]
    name = f"gridstudio-{version}-{platform.system()}-{platform.machine()}".lower()
    target = out / name
    if target.exists():
        shutil.rmtree(target)
    out.mkdir(parents=True, exist_ok=True)
    shutil.move(folder, target)
    archive = Path(shutil.make_archive(str(target), "zip", out, name))
    say(f"Built {target} ({megabytes(files_in(target))}) and its zip ({megabytes([archive])})")
    return archive


def install(requirements: list[str], folder: Path) -> Path:
    """Install packages into a folder of their own, unless an earlier build did just that."""
    stamp, wanted = folder.with_suffix(".json"), json.dumps([sys.version, requirements])
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text("utf-8") == wanted):
        stamp.unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        environment = folder.parent / "pip"  # This Python may have no pip, or a protected one.
        run(sys.executable, "-m", "venv", "--clear", environment)
        python = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
        options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
        run(python, "-m", "pip", "install", *options, "--target", folder, *requirements)
        stamp.write_text(wanted, "utf-8")
    return folder


def check_qt_can_start(files: list[Path]) -> None:
    """Refuse to build on a Linux that lacks a library for the window: so would the folder."""
    for plugin in (file for file in files if file.name == "libqxcb.so"):
        listed = subprocess.run(["ldd", plugin], capture_output=True, text=True, check=True).stdout
        if lacking := sorted({*re.findall(r"(\S+) => not found", listed)}):
            raise BuildError(f"Qt needs {', '.join(lacking)}. `python3 start.py` installs them.")


def make_programs(
    packages: Path, files: list[Path], tools: Path, work: Path
) -> tuple[Path, list[Path]]:
    """Run PyInstaller. Return its folder, and where each library in that was taken from."""
    icon = work / "icon.ico"
    if os.name == "nt":
        run(sys.executable, "-c", _DRAW_ICON, icon, modules=[ROOT, packages])
    plan, origins = work / "plan.json", work / "origins.json"
    contents = {
        "packages": str(packages),
        "binaries": [str(file) for file in files if is_binary(file)],
        "left_out": libraries.LEFT_OUT_OF_PYTHON,
        "icon": str(icon) if os.name == "nt" else None,
        "origins": str(origins),
    }
    plan.write_text(json.dumps(contents), "utf-8")
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    places = f"--workpath={work / 'analysis'}", f"--distpath={work / 'programs'}"
    spec = HERE / "programs.spec"
    run(sys.executable, "-m", "PyInstaller", *options, *places, spec, "--", plan, modules=[tools])
    return work / "programs" / "Grid Studio", [*map(Path, json.loads(origins.read_bytes()))]


def run(*words: str | Path, modules: list[Path] | None = None) -> None:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, modules or []))}
    if subprocess.run(words, env=environment, check=False).returncode:
        raise BuildError("That step failed: see above.")


def megabytes(files: list[Path]) -> str:
    return f"{sum(file.stat().st_size for file in files) / 1e6:.0f} MB"


def say(step: str) -> None:
    print(f"{step}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python3 -m standalone.build")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="for the folder and zip")
    work = ROOT / "build" / "standalone"
    parser.add_argument("--work", type=Path, default=work, help="for what the next build reuses")
    args = parser.parse_args()
    if sys.platform not in ("win32", "linux"):
        parser.error("the folder can be built only on Windows and on Linux")
    try:
        build(args.out.resolve(), args.work.resolve())
    except BuildError as error:
        sys.exit(f"The build stopped. {error}")


if __name__ == "__main__":
    main()
