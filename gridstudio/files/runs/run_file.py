"""A saved run: a zip archive of its recipe, its numbers, and its tables as little-endian bytes."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any
from zipfile import ZipFile

import numpy as np

from gridstudio.algorithms.declaration import Algorithm
from gridstudio.algorithms.engine.memory import Memory
from gridstudio.algorithms.parts.core import KEPT_EPISODES
from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.runs.archive import (
    read_member,
    reading_archive,
    write_member,
    writing_archive,
)
from gridstudio.files.runs.event_section import check_moves, count, policy_from_dict, policy_to_dict
from gridstudio.files.runs.other_system import other_system_notes, this_system
from gridstudio.files.runs.recipe import begin_from_dict, parse_recipe, run_to_dict
from gridstudio.files.safe import PathLike
from gridstudio.files.toml_text import Data, field, to_toml
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.events import Dictate
from gridstudio.runs.run import Checkpoint, Run, RunConfig
from gridstudio.runs.soundness import check_ids, checked_numbers, unsound

_RECIPE = "run.toml"
# These are in no checkpoint, but an export would have to play the whole run again without them.
_EPISODES = ("episode_returns", "episode_lengths", "episode_cuts")
_CHUNK = 1 << 20


def check_savable(algorithm: Algorithm) -> None:
    if algorithm.foreign:
        raise InputError(tr("A run of your own agent cannot be saved. Export its tables instead."))


def save_run(run: Run, path: PathLike, progress: Progress = no_progress) -> None:
    check_savable(run.algorithm)
    with writing_archive(path) as archive:
        write_run(archive, run, "", progress)


def open_run(
    path: PathLike, progress: Progress = no_progress, notes: list[str] | None = None
) -> Run:
    """The run as it was saved, with its events, so that it can also be rewound.

    What the user should know about it is added to `notes`.
    """
    with reading_archive(path, tr("This is not a saved run, or it is damaged.")) as archive:
        return read_run(archive, "", progress, notes)


def write_run(archive: ZipFile, run: Run, folder: str, progress: Progress) -> None:
    """Add the run's members, whose names begin with `folder`."""
    with_episodes = _has_episodes(run)
    state = _config_to_dict(run, progress) | {"episodes_kept": with_episodes}
    state["system"] = this_system()
    state["numbers"] = {name: getattr(run.memory, name) for name in run.algorithm.layout.numbers}
    recipe = run_to_dict(run, progress, future=True) | {"state": state}
    write_member(archive, folder + _RECIPE, to_toml(recipe))
    for name, chunks in _tables(run.memory, with_episodes, progress):
        with archive.open(folder + name, "w", force_zip64=True) as member:
            for chunk in chunks:
                member.write(chunk.astype(chunk.dtype.newbyteorder("<"), copy=False).data)


def read_run(archive: ZipFile, folder: str, progress: Progress, notes: list[str] | None) -> Run:
    data = parse_recipe(read_member(archive, folder + _RECIPE))
    state = field(data, "state", dict)
    del data["state"]
    run = begin_from_dict(data, progress)
    events, run.events = run.events, []
    numbers = checked_numbers(run.algorithm.layout, field(state, "numbers", dict))
    config = _config_from_dict(run, state, events, count(data, "scheduled", 0))
    run.restore(Checkpoint(config, numbers, {}), progress)
    run.events, run.ring_intact = events, state.get("episodes_kept") is True
    _read_tables(archive, folder, run, progress)
    check_moves(config.dictated.script, run.mdp)
    check_ids(run)
    if notes is not None:
        notes += other_system_notes(run, field(state, "system", str, ""))
    return run


def copy_to_write(run: Run) -> Run:
    """A quick copy that another thread can write while the run goes on. It cannot be run."""
    copied, memory = copy(run), Memory(run.memory.layout)
    copied.events, copied.learner = list(run.events), copy(run.learner)
    copied.learner.memory = memory
    for name in memory.layout.numbers:
        setattr(memory, name, getattr(run.memory, name))
    kept = _kept(run.memory, _has_episodes(run))
    memory.tables.update({name: rows.copy() for name, rows in kept.items()})
    return copied


def _has_episodes(run: Run) -> bool:
    return run.ring_intact and run.episodes <= KEPT_EPISODES


def _config_to_dict(run: Run, progress: Progress) -> Data:
    now, origin = run.config, run.origin
    data: Data = {"events_done": now.events_done}
    for number, event in enumerate(run.events[: now.events_done]):
        if event.change is now.dictated:
            data["dictated_by"] = number
    if now.policy_table is not origin.policy_table:
        data |= policy_to_dict(now.policy_table)
    data["parameters"] = spell_unset(now.parameters)
    return data | (
        {} if now.world is origin.world else {"world": world_to_dict(now.world, progress)}
    )


def _config_from_dict(
    run: Run, data: Mapping[str, Any], events: list[Any], scheduled: int
) -> RunConfig:
    origin, done = run.origin, count(data, "events_done")
    world = world_from_dict(field(data, "world", dict)) if "world" in data else origin.world
    dictated = origin.dictated
    if "dictated_by" in data:
        changes = [event.change for event in events[count(data, "dictated_by") :][:1]]
        dictated = changes[0] if changes else dictated
    if done > len(events) or not isinstance(dictated, Dictate):
        raise unsound("events")
    if type(world) is not type(origin.world):
        raise unsound("world")
    parameters = run.algorithm.settle(field(data, "parameters", dict, {}))
    table = policy_from_dict(data) if "policy_table" in data else origin.policy_table
    return RunConfig(world, parameters, table, dictated, done, scheduled)


def _kept(memory: Memory, with_episodes: bool) -> dict[str, Array]:
    """Views of what is in use of each table that cannot be worked out again."""
    kept = {
        name: memory.tables[name][: getattr(memory, table.used) if table.used else None]
        for name, table in memory.layout.tables.items()
        if not table.given
    }
    if with_episodes:
        kept |= {name: memory.tables[name][: memory.episodes] for name in _EPISODES}
    return kept


def _tables(
    memory: Memory, with_episodes: bool, progress: Progress
) -> Iterator[tuple[str, Iterator[Array]]]:
    kept = _kept(memory, with_episodes)
    tables = {f"tables/{name}": table.reshape(-1) for name, table in kept.items()}
    total, done = sum(table.nbytes for table in tables.values()), 0

    def chunks(table: Array, before: int) -> Iterator[Array]:
        for begin in range(0, len(table), _CHUNK // table.itemsize):
            progress((before + begin * table.itemsize) / total)
            yield table[begin : begin + _CHUNK // table.itemsize]

    for name, table in tables.items():
        yield name, chunks(table, done)
        done += table.nbytes


def _read_tables(archive: ZipFile, folder: str, run: Run, progress: Progress) -> None:
    """The world and the numbers say how large each table must be; the file is not asked."""
    if run.ring_intact and run.episodes > KEPT_EPISODES:
        raise unsound("episodes")
    for name, chunks in _tables(run.memory, run.ring_intact, progress):
        with archive.open(folder + name) as member:
            for chunk in chunks:
                raw = member.read(chunk.nbytes)
                if len(raw) != chunk.nbytes:
                    raise unsound(name)
                stored = np.frombuffer(raw, chunk.dtype.newbyteorder("<"))
                # Pages that are never written to cost no memory.
                if stored.view(np.uint8).any():
                    chunk[:] = stored.view(np.uint8) > 0 if chunk.dtype == bool else stored
            if member.read(1):
                raise unsound(name)
