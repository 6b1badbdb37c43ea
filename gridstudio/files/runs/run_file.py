"""A saved run: a zip archive of its recipe, its numbers, and its tables as little-endian bytes."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any
from zipfile import ZipFile

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.core import EPISODE_RING, KEPT_EPISODES, MOST_TABLES, Learner
from gridstudio.engine.state import Scalar
from gridstudio.engine.validation import checked_numbers, damaged, validate
from gridstudio.files.earlier_export import RECIPE
from gridstudio.files.runs.archive import (
    read_member,
    reading_archive,
    write_member,
    writing_archive,
)
from gridstudio.files.runs.event_section import check_moves, count, policy_from_dict, policy_to_dict
from gridstudio.files.runs.other_system import other_system_notes, this_system
from gridstudio.files.runs.recipe import FORMAT, begin_from_dict, parse_recipe, run_to_dict
from gridstudio.files.runs.saved_names import (
    FORMAT_1_RECORD,
    FORMAT_2_RECORD,
    NOISE_TABLES,
    fields_by_saved_name,
    saved_name,
)
from gridstudio.files.safe import PathLike
from gridstudio.files.toml_text import Data, field, to_toml
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.events import Dictate
from gridstudio.runs.run import Checkpoint, Run, RunConfig, Until

_CHUNK = 1 << 20
# A format 1 run up to this long is played again, to explain its last update.
_MOST_REPLAYED = 10**7


def check_savable(algorithm: Algorithm) -> None:
    if algorithm.is_agent:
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
    learner, state["system"] = run.learner, this_system()
    state["numbers"] = {saved_name(name): getattr(learner, name) for name in learner.variables()}
    state["journal_tables"] = [saved_name(name) for name in learner.declared_tables]
    recipe = run_to_dict(run, progress, future=True) | {"format": FORMAT, "state": state}
    write_member(archive, folder + RECIPE, to_toml(recipe))
    for name, chunks in _tables(run.learner, with_episodes, progress):
        with archive.open(folder + name, "w", force_zip64=True) as member:
            for chunk in chunks:
                member.write(chunk.astype(chunk.dtype.newbyteorder("<"), copy=False).data)


def read_run(archive: ZipFile, folder: str, progress: Progress, notes: list[str] | None) -> Run:
    data = parse_recipe(read_member(archive, folder + RECIPE))
    state = field(data, "state", dict)
    del data["state"]
    run = begin_from_dict(data, progress)
    events, run.events = run.events, []
    numbers = _numbers(run, field(state, "numbers", dict), data["format"])
    config = _config_from_dict(run, state, events, count(data, "scheduled", 0))
    run.restore(Checkpoint(config, numbers, {}), progress)
    run.events, run.ring_intact = events, state.get("episodes_kept") is True
    _read_tables(archive, folder, run, progress, FORMAT_2_RECORD if data["format"] == 1 else ())
    if data["format"] > 1:
        _renumber_journal(run.learner, field(state, "journal_tables", list, []))
    check_moves(config.dictated.script, run.mdp)
    validate(run.learner, run.mdp)
    if data["format"] == 1:
        _recover_record(run, progress)
    if notes is not None:
        notes += other_system_notes(run, field(state, "system", str, ""))
    return run


def _numbers(run: Run, saved: Mapping[str, Any], version: int) -> dict[str, Scalar]:
    fields = fields_by_saved_name(run.learner.variables())
    retired = FORMAT_1_RECORD - fields.keys() if version == 1 else frozenset()
    named = {fields.get(name, name): saved[name] for name in saved if name not in retired}
    return checked_numbers(type(run.learner), named)


def _renumber_journal(learner: Learner, listed: list[Any]) -> None:
    """The journal knows a table by its place among the learner's, which a release may change."""
    names = [saved_name(name) for name in learner.declared_tables]
    listed = listed or [name for name in names if name not in NOISE_TABLES]
    numbers = np.full(MOST_TABLES, -1)
    for number, name in enumerate(listed[:MOST_TABLES]):
        numbers[number] = names.index(name) if name in names else -1
    places = learner.rows_in_use("journal_places")
    positions, tables = np.divmod(places, MOST_TABLES)
    if (numbers[tables] < 0).any():
        raise damaged("journal_tables")
    places[:] = positions * MOST_TABLES + numbers[tables]


def _recover_record(run: Run, progress: Progress) -> None:
    """Give a format 1 run the journal of its last update, which a replay has; or else none."""
    learner = run.learner
    if 0 < learner.updated_at == run.ticks <= _MOST_REPLAYED:
        replay = run.again(progress)
        replay.run_until(Until(ticks=run.ticks), progress)
        if np.array_equal(replay.learner.estimates, learner.estimates):
            numbers, tables = replay.learner.save()
            if all(numbers[name] == getattr(learner, name) for name in ("rng", "steps", "stop")):
                ring_intact = run.ring_intact
                run.restore(Checkpoint(run.config, numbers, tables), progress)
                run.ring_intact = ring_intact
                return
    learner.updated_at = 0


def copy_to_write(run: Run) -> Run:
    """Return a quick copy that another thread can write while the run goes on. It cannot run."""
    copied, learner = copy(run), run.driver.algorithm.state.create()
    copied.events, copied.learner = list(run.events), learner
    for name in learner.variables():
        setattr(learner, name, getattr(run.learner, name))
    kept = _kept(run.learner, _has_episodes(run))
    vars(learner).update({name: rows.copy() for name, rows in kept.items()})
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
    data["parameters"] = spell_unset(run.algorithm.stated(now.parameters))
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
        raise damaged("events")
    if type(world) is not type(origin.world):
        raise damaged("world")
    parameters = run.algorithm.resolve(field(data, "parameters", dict, {}))
    table = policy_from_dict(data) if "policy_table" in data else origin.policy_table
    return RunConfig(world, parameters, table, dictated, done, scheduled)


def _kept(learner: Learner, with_episodes: bool) -> dict[str, Array]:
    """Views of what is in use of each table that cannot be worked out again."""
    declared = learner.declared_tables.items()
    kept = {name: learner.rows_in_use(name) for name, table in declared if not table.given}
    # The ring is in no checkpoint, but without it an export would play the whole run again.
    if with_episodes:
        kept |= {name: getattr(learner, name)[: learner.episodes] for name in EPISODE_RING}
    return kept


def _tables(
    learner: Learner, with_episodes: bool, progress: Progress
) -> Iterator[tuple[str, Iterator[Array]]]:
    kept = _kept(learner, with_episodes)
    tables = {f"tables/{saved_name(name)}": table.reshape(-1) for name, table in kept.items()}
    total, done = sum(table.nbytes for table in tables.values()), 0

    def chunks(table: Array, before: int) -> Iterator[Array]:
        for begin in range(0, len(table), _CHUNK // table.itemsize):
            progress((before + begin * table.itemsize) / total)
            yield table[begin : begin + _CHUNK // table.itemsize]

    for name, table in tables.items():
        yield name, chunks(table, done)
        done += table.nbytes


def _read_tables(
    archive: ZipFile, folder: str, run: Run, progress: Progress, absent: tuple[str, ...]
) -> None:
    """Fill the learner's tables. The world and the numbers say how large each must be."""
    if run.ring_intact and run.episodes > KEPT_EPISODES:
        raise damaged("episodes")
    for name, chunks in _tables(run.learner, run.ring_intact, progress):
        if name.removeprefix("tables/") in absent:
            continue
        with archive.open(folder + name) as member:
            for chunk in chunks:
                raw = member.read(chunk.nbytes)
                if len(raw) != chunk.nbytes:
                    raise damaged(name)
                stored = np.frombuffer(raw, chunk.dtype.newbyteorder("<"))
                # Pages that are never written to cost no memory.
                if stored.view(np.uint8).any():
                    chunk[:] = stored.view(np.uint8) > 0 if chunk.dtype == bool else stored
            if member.read(1):
                raise damaged(name)
