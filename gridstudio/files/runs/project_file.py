"""A project: a zip archive of a world, its learners and their runs. Opening it runs no code.

project.toml      the learners, with their parameters and seeds, and the breakpoints
world.toml        a plain world file
learners/1/       the members of a saved run; or, before it begins, a policy to evaluate
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, NamedTuple
from zipfile import ZipFile

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_RACERS
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import later, tr
from gridstudio.core.version import VERSION
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.runs.archive import (
    read_member,
    reading_archive,
    write_member,
    writing_archive,
)
from gridstudio.files.runs.event_section import count, policy_from_dict, policy_to_dict
from gridstudio.files.runs.project_paths import companion_of, is_project, main_file
from gridstudio.files.runs.rule_section import algorithm_from_dict, algorithm_to_dict
from gridstudio.files.runs.run_file import copy_to_write, open_run, read_run, write_run
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.toml_text import (
    Data,
    check_keys,
    field,
    from_toml,
    out_of_range,
    read_format,
    sections,
    to_toml,
)
from gridstudio.files.worlds.world_file import dumps, loads, spell_unset
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.project import Entrant, Project
from gridstudio.runs.run import SEED, Run
from gridstudio.world.edits import World

FORMAT = 1
_INDEX, _WORLD, _POLICY = "project.toml", "world.toml", "policy.toml"
_KEYS = ("format", "version", "name", "breakpoints", "learners")
_SETTING_KEYS = ("algorithm", "rule", "seed", "parameters")
_LEARNER_KEYS = (*_SETTING_KEYS, "own_agent", "ticks", "steps", "furthest", "earlier")
_DAMAGED = later("This is not a project, or it is damaged.")


class Summary(NamedTuple):
    """What a project's runs are, read without opening them."""

    name: str
    algorithms: list[str]
    steps: int  # where the first run stands
    furthest: int  # the ticks of the longest run; 0 if there is none
    rewound: bool


def save_project(project: Project, path: PathLike, progress: Progress = no_progress) -> None:
    """Write a project file. Of a user's agent, it holds only the name and the settings."""
    index = {
        "format": FORMAT,
        "version": VERSION,
        "name": project.name.encode(errors="replace").decode(),
        "breakpoints": _breakpoints_to_dict(project.breakpoints),
        "learners": [_entrant_to_dict(entrant) for entrant in project.entrants],
    }
    with writing_archive(path) as archive:
        write_member(archive, _INDEX, to_toml(index))
        write_member(archive, _WORLD, dumps(project.world, progress))
        for number, entrant in enumerate(project.entrants):
            if entrant.algorithm.is_agent:
                continue
            if entrant.run:
                write_run(archive, entrant.run, _folder(number), progress)
            elif table := policy_to_dict(entrant.policy_table):
                write_member(archive, _folder(number) + _POLICY, to_toml(table))


def copy_project(project: Project) -> Project:
    """A copy that another thread can save while the runs go on."""
    entrants = [
        replace(each, run=None if each.algorithm.is_agent else each.run and copy_to_write(each.run))
        for each in project.entrants
    ]
    return replace(project, entrants=tuple(entrants))


def open_project(path: PathLike, progress: Progress = no_progress) -> Project:
    """The project as it was saved. Its notes name the user's own agents, which are left out."""
    with _opened(path) as (archive, index):
        world, entrants, notes = _world(archive), [], []
        for number, data in enumerate(_learners(index)):
            with at(tr("Learner {number}", number=number + 1)):
                if data.get("own_agent"):
                    notes.append(_own_agent_note(data))
                else:
                    entrants.append(_entrant(archive, number, data, progress, notes))
        with at("[breakpoints]"):
            breakpoints = _breakpoints(field(index, "breakpoints", dict, {}))
        name = field(index, "name", str, "")
        return Project(world, tuple(entrants), breakpoints, name, tuple(dict.fromkeys(notes)))


def read_project_world(path: PathLike) -> World:
    """Only the world. That of a companion is its world file's, which may have been edited."""
    path = main_file(expanded(path))
    if not is_project(path):
        text = read_text(path)
        with at(path.name):
            return loads(text)
    with _opened(path) as (archive, _):
        return _world(archive)


def read_summary(path: PathLike) -> Summary:
    with _opened(path) as (_, index):
        begun = [data for data in _learners(index) if "furthest" in data]
        return Summary(
            field(index, "name", str, ""),
            [field(data, "algorithm", str) for data in begun],
            count(begun[0], "steps") if begun else 0,
            max((count(data, "furthest") for data in begun), default=0),
            any(count(data, "ticks") < count(data, "furthest") for data in begun[:1]),
        )


def open_saved_run(
    path: PathLike,
    learner: int = 0,
    progress: Progress = no_progress,
    notes: list[str] | None = None,
) -> Run:
    """The run in a saved run, or that of one learner in a project or a world file's companion."""
    path = expanded(path)
    if path.suffix.lower() == ".toml" and companion_of(path).exists():
        path = companion_of(path)
    if not is_project(path):
        _check_learner(learner, 1)
        return open_run(path, progress, notes)
    with _opened(path) as (archive, index):
        learners = _learners(index)
        _check_learner(learner, len(learners))
        if learners[learner].get("own_agent"):
            raise InputError(_own_agent_note(learners[learner]))
        saved = _entrant(archive, learner, learners[learner], progress, notes)
        given = saved.algorithm, saved.parameters, saved.seed, saved.policy_table
        return saved.run or Run(_world(archive), *given, progress)


def _check_learner(learner: int, learners: int) -> None:
    if not isinstance(learner, int) or not 0 <= learner < learners:
        raise InputError(
            tr(
                "There is no learner {learner} here. The file holds {count}, numbered from 0.",
                learner=learner,
                count=learners,
            )
        )


@contextmanager
def _opened(path: PathLike) -> Iterator[tuple[ZipFile, Data]]:
    with reading_archive(path, tr(_DAMAGED)) as archive:
        index = from_toml(read_member(archive, _INDEX))
        read_format(index, FORMAT)
        check_keys(index, _KEYS)
        yield archive, index


def _world(archive: ZipFile) -> World:
    with at(_WORLD):
        return loads(read_member(archive, _WORLD))


def _folder(number: int) -> str:
    return f"learners/{number + 1}/"


def _learners(index: Mapping[str, Any]) -> list[Data]:
    entries = sections(index, "learners")
    if len(entries) > MAX_RACERS:
        raise InputError(tr("A project has at most {limit} learners.", limit=MAX_RACERS))
    return entries


def _entrant_to_dict(entrant: Entrant) -> Data:
    data: Data = algorithm_to_dict(entrant.algorithm) | {"seed": entrant.seed}
    if entrant.algorithm.is_agent:
        data["own_agent"] = True
    elif entrant.run:
        run = entrant.run
        data |= {"ticks": run.ticks, "steps": run.steps, "furthest": entrant.furthest}
    data["parameters"] = spell_unset(entrant.algorithm.stated(entrant.parameters))
    # A policy that came from a file is kept only for the algorithm in use.
    earlier = [
        _entrant_to_dict(each)
        for each in entrant.earlier
        if not each.algorithm.is_agent
        if each.parameters.get("policy") != "file"
    ]
    return data | ({"earlier": earlier} if earlier else {})


def _entrant(
    archive: ZipFile, number: int, data: Data, progress: Progress, notes: list[str] | None
) -> Entrant:
    check_keys(data, _LEARNER_KEYS)
    folder, run, table, furthest = _folder(number), None, None, 0
    if "furthest" in data:
        run = read_run(archive, folder, progress, notes)
        table, furthest = run.config.policy_table, max(count(data, "furthest"), run.ticks)
    elif folder + _POLICY in archive.namelist():
        table = policy_from_dict(from_toml(read_member(archive, folder + _POLICY)))
    earlier = []
    for entry in sections(data, "earlier"):
        check_keys(entry, _SETTING_KEYS)
        earlier.append(_settings(entry))
    chosen = _settings(data, run.algorithm if run else None)
    return replace(chosen, policy_table=table, run=run, furthest=furthest, earlier=tuple(earlier))


def _settings(data: Mapping[str, Any], algorithm: Algorithm | None = None) -> Entrant:
    algorithm = algorithm or algorithm_from_dict(data)
    parameters = algorithm.resolve(field(data, "parameters", dict, {}))
    return Entrant(algorithm, parameters, int(SEED.parse(field(data, "seed", int, 0)) or 0))


def _own_agent_note(data: Mapping[str, Any]) -> str:
    settings = {**field(data, "parameters", dict, {}), "seed": field(data, "seed", int, 0)}
    return tr(
        "{name} was your own agent, and files keep no code. Load it again, and train it with "
        "{settings}.",
        name=field(data, "algorithm", str),
        settings=", ".join(f"{name} = {value}" for name, value in settings.items()),
    )


def _breakpoints_to_dict(breakpoints: Breakpoints) -> Data:
    data = asdict(breakpoints)
    data["entry"] = [part for part in breakpoints.entry or () if part is not None]
    return {key: value for key, value in data.items() if value is not None}


def _breakpoints(data: Mapping[str, Any]) -> Breakpoints:
    check_keys(data, list(asdict(Breakpoints())))
    cells, entry = (
        [count({key: number}, key) for number in field(data, key, list, [])]
        for key in ("cells", "entry")
    )
    limit = data.get("error_above")
    if limit is not None and not (type(limit) in (int, float) and 0 <= limit < 1e300):
        raise out_of_range("error_above")
    if len(entry) > 2:
        raise out_of_range("entry")
    return Breakpoints(
        cells=tuple(cells),
        entry=(entry[0], entry[1] if len(entry) == 2 else None) if entry else None,
        episode_end=data.get("episode_end") is True,
        error_above=None if limit is None else float(limit),
        optimal_route=data.get("optimal_route") is True,
    )
