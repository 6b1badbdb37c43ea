"""What a command or a Python call may write over. All of them ask here.

- An input is never replaced, except a saved run by its own continuation.
- Nor is a file that may be a world or a map.
- In a folder, only what an earlier export wrote is replaced, if nobody has changed it since.
  What the new export lacks of that is removed.

`overwrite` lifts all but the first. Writing the same bytes again replaces nothing.
"""

import os
import warnings
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeVar

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import FILE_PARAMETERS, expanded, reading
from gridstudio.core.text import tr
from gridstudio.core.version import PRODUCT
from gridstudio.files.earlier_export import (
    EXPERIMENT_TABLES,
    RECIPE,
    RUN_TABLES,
    TIMES,
    EarlierExport,
    add_checksums,
    checksum,
    checksums_in,
    find_earlier_export,
)
from gridstudio.files.safe import PathLike, atomic_folder, check_writable, write_bytes

Kind = Literal["log", "run", "picture", "world"]
Notes = TypeVar("Notes")

_UNMARKED_DPI = 288  # of the pictures that version 0.1.0 wrote


class OverwriteError(InputError):
    """Files are in the way, and `overwrite` would replace them."""

    def __init__(self, problem: str, paths: Sequence[Path]) -> None:
        advice = tr("Write elsewhere, or give --overwrite (in Python, overwrite=True).")
        super().__init__(f"{problem} {advice}")
        self.paths = list(paths)


def input_files(*sources: Any, parameters: Mapping[str, Any] = {}) -> tuple[Path, ...]:
    """The files among a call's arguments. A preset's or a policy's own name is not one."""
    from gridstudio.files.worlds.presets import PRESETS

    paths = [
        _located(source)
        for source in sources
        if isinstance(source, os.PathLike) or (isinstance(source, str) and source not in PRESETS)
    ]
    for name in FILE_PARAMETERS:
        given = parameters.get(name)
        named = isinstance(given, str) and given.strip().lower() in ("random", "optimal", "painted")
        if isinstance(given, str | os.PathLike) and not named:
            in_export = "q.csv" if name == "initial" else "policy.csv"
            paths += [_located(given), _located(given) / in_export]
    return tuple(path for path in paths if os.path.isfile(path))  # noqa: PTH113 (it never raises)


def _located(source: PathLike) -> Path:
    return expanded(source).absolute()


@dataclass(frozen=True)
class Outputs:
    """The rule, for one command or call. Each `check_` refuses now what could not be written."""

    inputs: tuple[Path, ...] = ()
    overwrite: bool = False
    recipe: Path | None = None  # the run.toml that is being run again
    notes: list[str] = field(default_factory=list)  # on what was written, for the user to read

    def check_file(self, path: PathLike, kind: Kind, folder: PathLike | None = None) -> None:
        """Raise InputError unless `path` may be written. `folder` will have been made by then."""
        check_writable(path, made_first=folder)
        target = _real(path)
        if not target.exists():
            return
        if not (kind == "run" and _is_saved_run(target)):
            self.refuse_input(Path(path))
        if not self.overwrite and target.stat().st_size and not _is_earlier_output(target, kind):
            problem = tr("{path} already exists, and may be a world or a map.", path=path)
            raise OverwriteError(problem, [Path(path)])

    def write_world(self, path: PathLike, write: Callable[[Path], Notes]) -> Notes:
        """Write a world or a map, unless that would replace a file that is to be kept.

        `write` puts it in the file that it is given, and returns notes.
        """
        check_writable(path)
        if not _real(path).exists():
            return write(Path(path))
        with TemporaryDirectory() as folder:
            draft = Path(folder, Path(path).name)
            notes = write(draft)
            if checksum(draft) != checksum(_real(path)):
                self.check_file(path, "world")
                write_bytes(path, draft.read_bytes())
        return notes

    def check_folder(
        self, folder: PathLike, names: Collection[str], progress: Progress = no_progress
    ) -> None:
        """Raise InputError if an export of these files to `folder` is sure to be refused.

        A file that may turn out to have the same bytes is judged later.
        """
        check_writable(folder, is_folder=True)
        place = _real(folder)
        if not place.is_dir():
            return
        for name in names:
            check_writable(Path(folder, name), made_first=folder)
        earlier = self._earlier(place, progress)
        touched = {*names, *(earlier.tables if earlier else ())}
        if self._is_rerun_in(place):
            touched -= {RECIPE}
        if self._may_be_the_same(place, earlier, names):
            for name in touched:
                self.refuse_input(Path(folder, name))
        else:
            self._check_replacing(folder, touched, earlier)

    def doubt(self, text: str, folder: PathLike) -> None:
        """Note that a rerun went otherwise, or refuse if it would replace the original's files."""
        if self._is_rerun_in(_real(folder)) and not self.overwrite:
            raise OverwriteError(f"{text} {tr('The old files are kept.')}", [Path(folder)])
        self.notes.append(text)

    @contextmanager
    def exporting(self, folder: PathLike, progress: Progress = no_progress) -> Iterator[Path]:
        """A place to write an export, run.toml included, that then enters `folder` all together."""
        place, stale = _real(folder), list[str]()
        with atomic_folder(folder, stale) as drafts:
            yield drafts
            new = checksums_in(drafts)
            self._compare_with_original(place, drafts, new)
            changed = {name for name in new if _checksum_or_none(place / name) != new[name]}
            same_tables = not any(name.endswith(".csv") for name in changed)
            earlier = self._earlier(place, progress)
            if earlier:
                plots = _unchanged_plots(place, earlier, new)
                stale += [name for name in earlier.tables if name not in new]
                if same_tables and not stale:
                    new |= plots
                else:
                    stale += plots
            stale[:] = [name for name in stale if (place / name).is_file()]
            add_checksums(drafts / RECIPE, new)
            if self._is_rerun_in(place):
                changed -= {RECIPE}
                if not (earlier and earlier.as_written):
                    (drafts / RECIPE).unlink()
            elif RECIPE in changed and _checksum_or_none(place / RECIPE) == checksum(
                drafts / RECIPE
            ):
                changed -= {RECIPE}
            self._check_replacing(folder, {*changed, *stale}, earlier)

    def _compare_with_original(self, place: Path, drafts: Path, new: Mapping[str, str]) -> None:
        """Report the tables of a rerun that differ from the original's, as on another system."""
        from gridstudio.files.runs.close_tables import are_close
        from gridstudio.files.runs.recipe import read_recipe, tables_differ

        if self.recipe is None or self.recipe.name != RECIPE:
            return
        original = find_earlier_export(self.recipe.parent, no_progress, remake=False)
        if not (original and original.as_written):
            return
        repeatable = [name for name in original.tables if name != TIMES]
        names = [name for name in repeatable if new.get(name) != original.checksums[name]]
        if names and read_recipe(self.recipe)["task"] == "solve":
            # The last digits of an exact solution depend on the solver's release.
            old = self.recipe.parent
            kept = {
                name
                for name in new
                if _checksum_or_none(old / name) == original.checksums.get(name, "")
            }
            names = [
                name
                for name in names
                if not (name in kept and are_close(old / name, drafts / name))
            ]
        if names:
            self.doubt(tables_differ(names, read_recipe(self.recipe)), place)

    def _earlier(self, place: Path, progress: Progress) -> EarlierExport | None:
        remake = not (self.overwrite or self._is_rerun_in(place))
        return find_earlier_export(place, lambda share: progress(None), remake)

    def _is_rerun_in(self, place: Path) -> bool:
        return self.recipe is not None and same_file(self.recipe, place / RECIPE)

    def _may_be_the_same(
        self, place: Path, earlier: EarlierExport | None, names: Collection[str]
    ) -> bool:
        """Whether files that no checksum vouches for are likely to be the very ones to come."""
        if earlier:
            return self._is_rerun_in(place) and not earlier.as_written
        tables = [name for name in names if name in (*RUN_TABLES, *EXPERIMENT_TABLES)]
        return not (place / RECIPE).exists() and all((place / name).exists() for name in tables)

    def _check_replacing(
        self, folder: PathLike, names: Collection[str], earlier: EarlierExport | None
    ) -> None:
        place, known = _real(folder), earlier.checksums if earlier else {}
        present = sorted(name for name in names if (place / name).is_file())
        for name in present:
            self.refuse_input(Path(folder, name))
        if self.overwrite:
            return
        others = [
            name
            for name in present
            if name not in known or known[name] != _checksum_or_none(place / name)
        ]
        if others:
            problem = tr(
                "These files in '{folder}' have been changed, or are not known to be from an "
                "export: {names}.",
                folder=folder,
                names=", ".join(others),
            )
            raise OverwriteError(problem, [Path(folder, name) for name in others])

    def refuse_input(self, path: Path) -> None:
        """Raise InputError if `path` is one of the inputs."""
        if any(same_file(path, each) for each in (*self.inputs, self.recipe) if each):
            raise InputError(
                tr(
                    "{path} is an input here, and is never written over, not even with "
                    "--overwrite. Write elsewhere.",
                    path=path,
                )
            )


def check_distinct(outputs: Sequence[PathLike]) -> None:
    """Refuse two outputs of one command that are one file, here or where case does not count."""
    for first, second in combinations(outputs, 2):
        spelt_alike = str(_real(first)).casefold() == str(_real(second)).casefold()
        if spelt_alike or same_file(first, second):
            raise InputError(
                tr(
                    "Two outputs would go to {path}, and one would be lost, even with "
                    "--overwrite. Give each its own name.",
                    path=second,
                )
            )


def same_file(first: PathLike, second: PathLike) -> bool:
    """Whether both exist and are one file, by whatever spelling or link."""
    try:
        return _real(first).samefile(_real(second))
    except OSError:
        return False


def _real(path: PathLike) -> Path:
    """Return where a write would go, also through a folder still to be made, as in new/../x."""
    return Path(os.path.realpath(path))


def _checksum_or_none(path: Path) -> str | None:
    try:
        return checksum(path) if path.is_file() else None
    except InputError:
        return None


def _unchanged_plots(place: Path, earlier: EarlierExport, new: Mapping[str, str]) -> dict[str, str]:
    """Return the earlier export's plots that nobody has changed, and the new one lacks."""
    return {
        name: digest
        for name, digest in earlier.checksums.items()
        if name not in (*new, *earlier.tables) and _checksum_or_none(place / name) == digest
    }


def _is_earlier_output(path: Path, kind: Kind) -> bool:
    """Whether a file is one of this kind that we wrote, and so may be replaced.

    Nearly any text or picture is a map, given a legend. So we look for what cannot be one.
    """
    suffix = path.suffix.lower()
    if kind == "run":
        return suffix == ".gsrun" or _is_saved_run(path)
    if kind == "picture":
        return suffix in (".svg", ".pdf") or (suffix in (".png", ".gif") and _is_our_picture(path))
    if kind == "log":
        with reading(path) as file:
            header = file.readline(200).decode("utf-8-sig", "replace").rstrip()
        return header.startswith("episode,") and header.endswith(",reward,value,ended")
    return False


def _is_saved_run(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return RECIPE in archive.namelist()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


def _is_our_picture(path: Path) -> bool:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "GIF")) as image,
        ):
            if image.format == "GIF":
                return bool(getattr(image, "is_animated", False))
            unmarked = set(image.info) == {"dpi"} and round(image.info["dpi"][0]) == _UNMARKED_DPI
            return unmarked or image.info.get("Software") == PRODUCT
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
