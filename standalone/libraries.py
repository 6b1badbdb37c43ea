"""Which files of Python and of the installed packages go into the folder."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

# readline and gdbm are under the GPL. The others need an installed Python, Tk or curses.
LEFT_OUT_OF_PYTHON = (
    *("readline", "_gdbm", "_dbm", "nis", "curses", "_curses", "_curses_panel"),
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib"),
    *("ensurepip", "venv", "distutils", "lib2to3", "pydoc_data", "test"),
)
# The parts of Qt that may be bundled. Some others are under the GPL only: look before adding one.
LGPL_QT = frozenset(
    {"Core", "DBus", "Gui", "Network", "OpenGL", "PrintSupport", "Svg", "SvgWidgets", "Widgets"}
    | {"WaylandClient", "WlShellIntegration", "XcbQpa"}
)

_BINARY = re.compile(r".*\.(so(\.\d+)*|dll|pyd)", re.IGNORECASE)
_UNUSED = re.compile(
    r"bin/.*|(.*/)?(tests|__pycache__|include)/.*|.*\.(pyi|pxd|pyx|c|cpp|h|lib|a)|[^/]*/RECORD"
    r"|matplotlib/mpl-data/sample_data/.*"
    r"|qtawesome/fonts/(?!materialdesignicons6-).*"
    r"|gymnasium/.*/(img|font|assets)/.*"  # for pygame and MuJoCo, which are not bundled
    r"|numba/np/ufunc/(tbb|omp)pool.*"  # nor are TBB and OpenMP
)
# Of PySide6: its own files, and Qt's plugins for a desktop. Qt's libraries follow from these.
_PYSIDE = re.compile(
    r"(support/)?[^/]*\.py|(lib)?pyside6\.abi3\.(dll|so).*|(msvcp|vcruntime)140(_\d)?\.dll"
    r"|(Qt/)?(lib/libicu.*|translations/qtbase_.*|plugins/("
    r"platforms/(lib)?q(windows|xcb|wayland|wayland-generic|offscreen)\..*|styles/.*"
    r"|imageformats/(lib)?q(gif|ico|jpeg|svg)\..*|platforminputcontexts/lib(compose|ibus).*"
    r"|platformthemes/libqxdgdesktopportal.*"
    r"|wayland-decoration-client/.*|wayland-shell-integration/libxdg-shell.*))"
)


class BuildError(Exception):
    """What stops the build, in words for whoever started it."""


def is_binary(file: Path) -> bool:
    return bool(_BINARY.fullmatch(file.name))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def chosen_files(packages: Path, our_code: Path) -> list[Path]:
    """Return the files to bundle: every package whole but for its tests, and Qt as far as used."""
    pyside = packages / "PySide6"
    used = [
        file
        for file in files_in(packages)
        if not _UNUSED.fullmatch(file.relative_to(packages).as_posix())
    ]
    others = [file for file in used if not file.is_relative_to(pyside)]
    return others + _qt_files(pyside, sorted({*used} - {*others}), qt_modules_in(our_code))


def qt_modules_in(folder: Path) -> set[str]:
    texts = (file.read_text("utf-8") for file in folder.rglob("*.py"))
    return {name for text in texts for name in re.findall(r"PySide6(?:\.| import )Qt(\w+)", text)}


def _qt_files(pyside: Path, files: list[Path], modules: set[str]) -> list[Path]:
    """Return the bindings of these modules, the plugins, and each library that those name."""
    bindings = {f"Qt{name}.{ending}" for name in modules for ending in ("pyd", "abi3.so")}
    chosen = [
        file
        for file in files
        if file.name in bindings or _PYSIDE.fullmatch(file.relative_to(pyside).as_posix())
    ]
    by_name, parts = {file.name: file for file in files}, set(modules)
    for file in filter(is_binary, chosen):  # which grows meanwhile
        for named in re.finditer(rb"(?:lib)?Qt6(\w+)\.(?:dll|so\.6)\b", file.read_bytes()):
            parts.add(named[1].decode())
            library = by_name.get(named[0].decode())
            if library and library not in chosen:
                chosen.append(library)
    if unknown := sorted(parts - LGPL_QT):
        raise BuildError(
            f"Qt {', '.join(unknown)} would be bundled, and may not be under the LGPL. "
            "If it is, add it to LGPL_QT in standalone/libraries.py."
        )
    return chosen


def standard_library() -> tuple[Path, Iterator[Path]]:
    """Return the folder of this Python's own modules, and their files."""
    home = Path(sysconfig.get_path("stdlib"))
    names = sys.stdlib_module_names - {*LEFT_OUT_OF_PYTHON}
    return home, (
        file
        for top in home.iterdir()
        if top.stem in names or top.name.startswith("_sysconfigdata")
        for file in (top.rglob("*.py") if top.is_dir() else [top])
    )


def copy_files(source: Path, files: Iterable[Path], target: Path) -> None:
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
