"""Kernels check no bounds, so what a file says of a run's memory is checked here first."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from gridstudio.algorithms.engine.memory import Layout, Memory, Number
from gridstudio.algorithms.parts.acting import LONGEST_EPISODE
from gridstudio.algorithms.parts.core import CURVE_BINS, HALTED, NO_ACTION
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_OUTCOMES
from gridstudio.core.text import tr
from gridstudio.runs.run import FOREVER, Run

# Numbers from which the lengths of tables follow: they are checked before those are made.
_LENGTHS = {
    "remembered": LONGEST_EPISODE,
    "episode_steps": LONGEST_EPISODE,
    "nodes": 10**6,
    "rolled": 10**6,
    "pool_room": MAX_OUTCOMES,
}
# Tables of ids, by the number that each entry must be below.
_BELOW = {
    "states": ("past_states", "trace_states", "node_states", "model_next", "seen", "rollout"),
    "actions": ("past_actions", "trace_actions", "node_actions"),
    "nodes": ("parents", "first_child", "next_sibling"),
    "outcomes": ("taken",),
    "pairs": ("successors",),
}
# Tables that count from 1, by the number that no entry may pass.
_UP_TO = {"pairs": ("first_into", "next_into"), "queued": ("queue_place",)}


def unsound(name: str) -> InputError:
    return InputError(tr("The saved run is damaged: '{name}' does not fit the rest.", name=name))


def checked_numbers(layout: Layout, saved: Mapping[str, Any]) -> dict[str, Number]:
    """Each of the right type and size. One that a later release has added takes its start."""
    for name, value in saved.items():
        if name not in layout.numbers or not _fits(layout, name, value):
            raise unsound(name)
    return {**layout.numbers, **saved}


def _fits(layout: Layout, name: str, value: Any) -> bool:
    start = layout.numbers[name]
    if isinstance(start, bool | float):
        return type(value) is type(start)
    # A number that the block's field cannot hold comes back as another.
    if type(value) is not int or getattr(layout.structure(**{name: value}), name) != value:
        return False
    return name == "rng" or min(start, 0) <= value <= _LENGTHS.get(name, FOREVER)


def check_ids(run: Run) -> None:
    memory = run.memory
    checks = (_sizes(memory), _ids(memory), _place(run), _pending_work(memory))
    for name, sound in (check for some in checks for check in some):
        if not sound:
            raise unsound(name)


def _sizes(memory: Memory) -> Iterator[tuple[str, object]]:
    for name, table in memory.layout.tables.items():
        if table.used:
            yield table.used, getattr(memory, table.used) <= len(memory.tables[name])
        if table.learned:
            yield name, not np.isnan(memory.tables[name]).any()
    yield "bin_shift", memory.bin_shift < 63 and memory.episodes <= CURVE_BINS << memory.bin_shift
    yield "stop", not memory.stop & ~HALTED


def _ids(memory: Memory) -> Iterator[tuple[str, object]]:
    limits = {name: (bound, 0) for bound, names in _BELOW.items() for name in names}
    limits |= {name: (bound, 1) for bound, names in _UP_TO.items() for name in names}
    for name, table in memory.layout.tables.items():
        bound, more = (str(table.axes[0]), 0) if name == "queue" else limits.get(name, ("", 0))
        if bound and not table.given:
            rows = memory.tables[name][: getattr(memory, table.used) if table.used else None]
            yield name, not rows.size or rows.max() < getattr(memory, bound) + more
    if memory.has("row_begin"):
        begin, length, room = memory.row_begin.astype(int), memory.row_length, memory.row_room
        yield (
            "row_length",
            ((length >= 0) & (length <= room) & (length <= memory.longest_row)).all(),
        )
        yield "row_begin", ((begin >= 0) & (begin + room <= memory.pool_used)).all()
        yield "pool_room", memory.pool_used + 8 * (memory.longest_row + 1) <= memory.pool_room
    if memory.has("seen"):
        modelled = np.flatnonzero(memory.modelled.any(axis=1))
        yield "seen", np.array_equal(np.sort(memory.seen[: memory.seen_count]), modelled)


def _place(run: Run) -> Iterator[tuple[str, object]]:
    """An edit can leave ids behind that are never read again; only the live ones are checked."""
    memory = run.memory
    if memory.updated_at:
        yield "updated_state", memory.updated_state < memory.states
        yield "updated_action", memory.updated_action < memory.actions
    if memory.has("order_length"):
        yield "cursor", memory.cursor < max(memory.order_length, 1)
        yield "stop", memory.order_length or memory.stop
    if not run.algorithm.moves:
        return
    if memory.moved_at or memory.awaiting:
        yield "state", memory.state < memory.states and memory.action < memory.actions
    if memory.moved_at:
        yield "outcome", memory.outcome < memory.outcomes
    if memory.moved_at or memory.busy or memory.awaiting or not memory.over:
        yield "next_state", memory.next_state < memory.states
        yield "next_action", NO_ACTION <= memory.next_action < memory.actions


def _pending_work(memory: Memory) -> Iterator[tuple[str, object]]:
    if memory.has("remembered"):
        yield "cursor", memory.cursor <= memory.remembered
        if memory.busy:
            backward = memory.has("later_gain")
            yield "cursor", memory.cursor > 0 if backward else memory.cursor < memory.remembered
    if memory.has("queued") and (memory.busy or not (memory.has("seen") or memory.stop)):
        yield "queued", memory.queued
    if memory.has("seen") and memory.busy:
        yield "seen_count", memory.seen_count
    if memory.has("nodes") and memory.busy:
        yield "nodes", 0 < memory.nodes <= memory.simulated + 1
