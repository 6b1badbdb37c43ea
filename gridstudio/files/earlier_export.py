"""Which files of a folder an earlier export wrote, and what they held then.

An export ends its `run.toml` with each file's SHA-256. These lines are comments, so that they
travel with the recipe and no reader of it needs to know them.
"""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.reading import reading
from gridstudio.core.version import PRODUCT
from gridstudio.files.safe import decode, read_bytes
from gridstudio.files.toml_text import Data, field

RECIPE = "run.toml"
RUN_TABLES = ("values.csv", "q.csv", "policy.csv", "episodes.csv")
WEIGHTS = "weights.csv"  # of features
FLOWER_VALUES = "values_picked.csv"
EXPERIMENT_TABLES = ("results.csv", "runs.csv", "curves.csv", "run_curves.csv")
TIMES = "times.csv"  # of a race: measurements, which no rerun repeats
_HEADING = b"# SHA-256 of what was exported. A later export replaces only files that still match.\n"
# Only names within the folder, whoever wrote the run.toml.
_LINE = re.compile(rb"^# ([0-9a-f]{64})  ([a-z][\w.-]*\.(?:csv|png|svg|pdf|toml))\r?$", re.M)
# An export without checksums is made again to recognise its tables, if that takes only seconds.
_MOST_STEPS, _MOST_EPISODES, _MOST_STATES = 10**8, 10**6, 10**6
_PLOTTING_SECONDS = 120

_remade: dict[str, dict[str, str]] = {}  # by the checksum of the recipe


class EarlierExport(NamedTuple):
    checksums: dict[str, str]  # by name, of the files that it is known to have written
    tables: tuple[str, ...]  # all that may belong to its run.toml, known or not
    as_written: bool  # whether run.toml has its checksums, and nobody has edited it


def checksum(path: Path) -> str:
    with reading(path) as file:
        return hashlib.file_digest(cast(BufferedReader, file), "sha256").hexdigest()


def checksums_in(folder: Path) -> dict[str, str]:
    return {path.name: checksum(path) for path in folder.iterdir()}


def add_checksums(recipe: Path, checksums: Mapping[str, str]) -> None:
    """End a new run.toml with the checksums of the other files, and then of its own text."""
    lines = [_line(checksums[name], name) for name in sorted(checksums) if name != RECIPE]
    text = b"".join([recipe.read_bytes(), b"\n", _HEADING, *lines])
    recipe.write_bytes(text + _own_line(text))


def _line(digest: str, name: str) -> bytes:
    return f"# {digest}  {name}\n".encode()


def _own_line(text_above: bytes) -> bytes:
    return _line(hashlib.sha256(text_above).hexdigest(), RECIPE)


def find_earlier_export(folder: Path, progress: Progress, remake: bool) -> EarlierExport | None:
    """Return the files that an earlier export wrote to `folder`, going by its run.toml.

    With `remake`, a run.toml without checksums is played again to find them.
    """
    from gridstudio.files.runs.recipe import parse_recipe

    if not (folder / RECIPE).is_file():
        return None
    try:
        text = read_bytes(folder / RECIPE)
        listed = _LINE.findall(text[-(1 << 16) :])
        checksums = {name.decode(): digest.decode() for digest, name in listed}
        above = text[: -len(_own_line(b""))]
        if text == above + _own_line(above):
            tables = tuple(name for name in checksums if name.endswith(".csv"))
            return EarlierExport(checksums | {RECIPE: checksum(folder / RECIPE)}, tables, True)
        data = parse_recipe(decode(text))
    except InputError:
        return None
    checksums.pop(RECIPE, None)
    tables = (
        EXPERIMENT_TABLES if data["task"] == "compare" else (*RUN_TABLES, FLOWER_VALUES, WEIGHTS)
    )
    if not listed and data["task"] == "compare":
        checksums |= _plots_beside(folder / RECIPE, data)
    if not listed and remake:
        key = checksum(folder / RECIPE)
        if key not in _remade:
            _remade[key] = _remake(data, progress)
        checksums |= _remade[key]
        if _remade[key] and _is_plain(text, data):
            checksums[RECIPE] = key
    return EarlierExport(checksums, tables, False)


def _is_plain(text: bytes, data: Data) -> bool:
    """Whether a run.toml is laid out as we write it, so that it has no comments of the user's."""
    from gridstudio.files.toml_text import to_toml

    return to_toml(data).encode() == text


def _plots_beside(recipe: Path, data: Data) -> dict[str, str]:
    """Return the checksums of the plots that were exported with a run.toml.

    Their bytes differ between versions of matplotlib, so they are known by name, maker and date.
    """
    stems = ("return", "steps", "reward", "episodes", "error", "parameters", data.get("figure"))
    latest = recipe.stat().st_mtime + _PLOTTING_SECONDS
    plots = {}
    for path in recipe.parent.iterdir():
        if path.stem in stems and path.suffix in (".png", ".svg", ".pdf") and path.is_file():
            with suppress(InputError):
                picture = read_bytes(path)
                redrawn = f"Software\0{PRODUCT}".encode() in picture  # by `rerun`, at any date
                if redrawn or (path.stat().st_mtime <= latest and b"Matplotlib" in picture):
                    plots[path.name] = checksum(path)
    return plots


def _remake(data: Data, progress: Progress) -> dict[str, str]:
    """The checksums of a recipe's tables: none if it is long, or of a user's own agent."""
    with TemporaryDirectory() as folder:
        try:
            write = _remake_experiment if data["task"] == "compare" else _remake_run
            write(data, Path(folder), progress)
        except InputError:
            return {}
        return checksums_in(Path(folder))


def _remake_run(data: Data, folder: Path, progress: Progress) -> None:
    from gridstudio.files.runs.recipe import exact_from_dict, run_from_dict
    from gridstudio.files.runs.run_tables import write_exact_tables, write_run_tables
    from gridstudio.runs.solving import solve_exactly

    if data["task"] == "solve":
        compiled, policy = exact_from_dict(data)
        if compiled.mdp.states <= _MOST_STATES:
            write_exact_tables(
                compiled, solve_exactly(compiled, policy, progress), folder, progress
            )
    elif field(data, "ticks", int) <= _MOST_STEPS:
        write_run_tables(run_from_dict(data, progress), folder, progress)


def _remake_experiment(data: Data, folder: Path, progress: Progress) -> None:
    from gridstudio.files.experiments.recipe import plan_from_dict
    from gridstudio.files.experiments.tables import write_tables
    from gridstudio.studies.experiments.record import Detail
    from gridstudio.studies.experiments.results import Results
    from gridstudio.studies.experiments.scheduler import schedule_runs

    plan = plan_from_dict(data)
    length = sum(variant.runs * variant.length for variant in plan.variants)
    if length <= (_MOST_STEPS if plan.by_steps else _MOST_EPISODES):
        results = Results(plan)
        schedule_runs(results, Detail.ERRORS, progress=progress)
        write_tables(results, folder, progress)
