"""The licence texts of all that is bundled, gathered from what is installed."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from standalone.libraries import BuildError, files_in

# By the name of each thing that is bundled, the files of its licence.
Licences = dict[str, list[Path]]

_TEXT = re.compile(r"(licen[cs]e|copying|copyright|notice|authors)(?!ref).*", re.IGNORECASE)
# The wheels of Qt, and of the icon font, come without these texts.
_LACKING = {
    "pyside6_essentials": ("LGPL-3.0", "GPL-3.0"),
    "shiboken6": ("LGPL-3.0", "GPL-3.0"),
    "qtawesome": ("Apache-2.0",),
}
# What these wheels have built in, and their texts must therefore speak of.
_BUILT_IN = {
    "llvmlite": ("LLVM",),
    "matplotlib": ("DejaVu", "STIX", "FreeType"),
    "numpy": ("OpenBLAS",),
    "scipy": ("OpenBLAS",),
}
_PUBLIC_DOMAIN = ("blessing", "Unlicense")  # as conda calls SQLite's


def of_packages(packages: Path, standard_texts: Path) -> Licences:
    """Return the licences of every package in a folder. `standard_texts` has them by SPDX name."""
    found = {}
    for package in distributions(path=[str(packages)]):
        name, texts = package.name.lower().replace("-", "_"), _texts_of(package)
        if name in _LACKING:
            texts += [standard_texts / f"{each}.txt" for each in _LACKING[name]]
        for part in _BUILT_IN.get(name, ()):
            if not any(part.encode() in text.read_bytes() for text in texts):
                raise BuildError(f"{package.name} has no licence text for {part}, which it holds.")
        found[f"{package.name} {package.version}"] = texts
    return found


def _texts_of(package: Distribution) -> list[Path]:
    return [
        Path(str(file.locate()))
        for file in package.files or ()
        if (_TEXT.fullmatch(file.name) or "licenses" in file.parts)
        and file.suffix not in (".py", ".pyc")
        and not file.name.startswith("LicenseRef-Qt-Commercial")
    ]


def of_tools(packages: Path) -> Licences:
    """Return the licences of Python, and of PyInstaller, whose launcher is in each program."""
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    python = [text for home in homes for text in home.glob("LICENSE*.txt")]
    (launcher,) = distributions(name="pyinstaller", path=[str(packages)])
    return {
        f"Python {sys.version.split()[0]}": python,
        f"PyInstaller {launcher.version}": _texts_of(launcher),
    }


def of_libraries(files: Iterable[Path]) -> Licences:
    """Return the licences of shared libraries that were taken from this computer."""
    found: Licences = {}
    for file in files:
        if record := _conda_packages().get(file.resolve()):
            if record["license"] not in _PUBLIC_DOMAIN:
                texts = Path(record["extracted_package_dir"], "info", "licenses")
                found[f"{record['name']} {record['version']}"] = files_in(texts)
        elif package := _debian_package(file):
            found[package] = _debian_texts(Path("/usr/share/doc", package, "copyright"))
        elif not _is_pythons(file):
            found[str(file)] = []
    return found


def of_qts_icu(files: Iterable[Path]) -> Licences:
    """On Linux Qt brings ICU, without its licence. The system's own ICU has the same."""
    if not any(file.name.startswith("libicu") for file in files):
        return {}
    return {"ICU": sorted(Path("/usr/share/doc").glob("libicu[0-9]*/copyright"))[-1:]}


def _is_pythons(file: Path) -> bool:
    """Whether Python's licence covers it, as on Windows it does Microsoft's runtime."""
    if sys.platform == "win32":
        is_runtime = re.match(r"(?i)(msvcp|vcruntime)140", file.name)
        return bool(is_runtime) or file.is_relative_to(sys.base_prefix)
    return file.name.startswith("libpython") or file.parent.name == "lib-dynload"


@cache
def _conda_packages() -> dict[Path, dict[str, str]]:
    """Return conda's record of the package that each file of this Python came from."""
    home = Path(sys.base_prefix).resolve()
    records = (json.loads(file.read_bytes()) for file in home.glob("conda-meta/*.json"))
    return {home / name: record for record in records for name in record["files"]}


def _debian_package(file: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # It knows a file by one of /lib and /usr/lib, which are the same folder.
    real = str(file.resolve())
    asked = ["dpkg-query", "--search", real, real.removeprefix("/usr")]
    answer = subprocess.run(asked, capture_output=True, text=True, check=False).stdout
    owner = re.search(r"(?m)^([^\s:,]+)[:,]", answer)
    return owner[1] if owner else None


def _debian_texts(notice: Path) -> list[Path]:
    """Return a package's notice, with the common texts that it only points to."""
    if not notice.is_file():
        return []
    named = re.findall(rb"/usr/share/common-licenses/[\w.-]*\w", notice.read_bytes())
    return [notice, *filter(Path.is_file, sorted({Path(name.decode()) for name in named}))]


def write_licences(licences: Licences, folder: Path) -> None:
    """Copy each thing's texts into a folder of its name. Refuse if any has none."""
    missing = [
        name
        for name, texts in licences.items()
        if not texts or not all(text.is_file() for text in texts)
    ]
    if missing:
        raise BuildError(f"No licence text was found for: {', '.join(sorted(missing))}.")
    for name, texts in licences.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for text in texts:
            copy, above = folder / name / text.name, iter(text.parents)
            while copy.exists():
                copy = copy.with_name(f"{next(above).name}-{copy.name}")
            shutil.copyfile(text, copy)
