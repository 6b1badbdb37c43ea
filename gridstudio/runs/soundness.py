"""Kernels check no bounds, so what a file says of a run's memory is checked here first."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from gridstudio.algorithms.engine.memory import Layout, Memory, Number
from gridstudio.algorithms.parts.acting import DICTATED, LONGEST_EPISODE, TRAIL
from gridstudio.algorithms.parts.core import CURVE_BINS, HALTED, NO_ACTION
from gridstudio.core.arrays import Array, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_OUTCOMES
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.runs.run import FOREVER, Run

# Numbers from which the lengths of tables or of work follow. They are checked first.
_LENGTHS = {
    "remembered": LONGEST_EPISODE,
    "episode_steps": LONGEST_EPISODE,
    "nodes": 10**6,
    "rolled": 10**6,
    "plans_left": 10**6,
    "pool_room": MAX_OUTCOMES,
}
Checks = Iterator[tuple[str, object]]
"""Names of numbers or tables, each with whether it is sound. The first failure ends the rest."""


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
    """Refuse a memory with which a kernel could loop for ever or leave its tables."""
    for name, check in _STRUCTURES:
        for culprit, sound in check(run.memory, run.mdp) if run.memory.has(name) else ():
            if not sound:
                raise unsound(culprit)


def _in_use(memory: Memory, name: str) -> Array:
    used = memory.layout.tables[name].used
    return memory.tables[name][: getattr(memory, used) if used else None]


def _below(memory: Memory, bound: int, *names: str) -> Checks:
    for name in names:
        yield name, (_in_use(memory, name) < bound).all()


def _distinct(ids: Array) -> bool:
    return bool(np.diff(np.sort(ids)).all())


def _rules_out_missing(scores: Array, allowed: Mask) -> bool:
    """Whether exactly the missing actions score minus infinity, so that none is ever chosen."""
    return bool(np.where(allowed, np.isfinite(scores), scores == -np.inf).all())


def _core(memory: Memory, mdp: Mdp) -> Checks:
    for name, table in memory.layout.tables.items():
        if table.used:
            yield table.used, getattr(memory, table.used) <= len(memory.tables[name])
        if table.given:
            continue
        rows = _in_use(memory, name)
        if table.dtype is np.int64:  # counts and times
            yield name, rows.min(initial=0) >= 0 and rows.max(initial=0) <= FOREVER
        elif name == "q" or (table.learned and table.axes[1:] == ("actions",)):
            yield name, _rules_out_missing(rows, mdp.allowed)
        elif table.learned:
            yield name, np.isfinite(rows).all()
    yield "bin_shift", memory.bin_shift < 63 and memory.episodes <= CURVE_BINS << memory.bin_shift
    yield "stop", not memory.stop & ~HALTED
    # No other algorithm would ever cease to be busy.
    yield "busy", not memory.busy or any(map(memory.has, ("remembered", "seen", "nodes", "rounds")))
    # An edit can leave ids behind that are never read again; only the live ones are checked.
    if memory.updated_at:
        yield "updated_state", memory.updated_state < memory.states
        yield "updated_action", memory.updated_action < memory.actions


def _walk(memory: Memory, mdp: Mdp) -> Checks:
    """The last move, and the next."""
    if memory.moved_at or memory.awaiting:
        yield "state", memory.state < memory.states and memory.action < memory.actions
    if memory.moved_at:
        yield "outcome", memory.outcome in mdp.outcomes(memory.state, memory.action)
    if memory.moved_at or memory.busy or not memory.over:
        yield "next_state", memory.next_state < memory.states
        yield "next_action", memory.next_action < memory.actions
    if not memory.over:
        state, action = memory.next_state, memory.next_action
        yield "next_state", mdp.playing[state]
        yield "next_action", action == NO_ACTION or mdp.allowed[state, action]
    if memory.awaiting:
        yield "awaiting", not memory.over and memory.episode_steps
        yield "action", mdp.allowed[memory.state, memory.action]
    yield "manner", max(memory.manner, memory.next_manner) <= DICTATED
    yield "reward", abs(memory.reward) < np.inf
    yield "trail_from", memory.trail_from <= memory.steps
    latest = np.arange(max(memory.trail_from, memory.steps - TRAIL), memory.steps)
    yield "trail", (memory.trail[latest % TRAIL] < memory.outcomes).all()


def _schedules(memory: Memory, mdp: Mdp) -> Checks:
    for name in filter(memory.has, ("alpha_now", "epsilon_now")):
        yield name, 0 <= getattr(memory, name) <= 1


def _sweep(memory: Memory, mdp: Mdp) -> Checks:
    yield "cursor", memory.cursor < max(memory.order_length, 1)
    yield "stop", memory.order_length or memory.stop


def _rounds(memory: Memory, mdp: Mdp) -> Checks:
    yield "rounds", memory.rounds <= memory.episodes
    yield "rounds", memory.rounds < len(memory.round_sweeps) - 1 or memory.stop
    yield "round_began", memory.round_began <= memory.episodes


def _episode(memory: Memory, mdp: Mdp) -> Checks:
    yield from _below(memory, memory.states, "past_states")
    yield from _below(memory, memory.actions, "past_actions")
    yield "past_rewards", np.isfinite(_in_use(memory, "past_rewards")).all()
    yield "cursor", memory.cursor <= memory.remembered
    noted = memory.episode_steps - memory.awaiting
    # The last episode stays until the first step of the next is noted.
    if memory.busy or (noted and not memory.over):
        yield "remembered", memory.remembered == noted
    if memory.busy:
        backward = memory.has("later_gain")
        yield "cursor", memory.cursor > 0 if backward else memory.cursor < memory.remembered


def _traces(memory: Memory, mdp: Mdp) -> Checks:
    yield from _below(memory, memory.states, "trace_states")
    yield from _below(memory, memory.actions, "trace_actions")
    states, actions = _in_use(memory, "trace_states"), _in_use(memory, "trace_actions")
    # There is room for each pair only once.
    yield "trace_states", _distinct(states.astype(int) * memory.actions + actions)


def _model(memory: Memory, mdp: Mdp) -> Checks:
    yield from _below(memory, memory.states, "model_next")
    yield "modelled", not (memory.modelled & ~mdp.allowed).any()
    yield "model_reward", np.isfinite(memory.model_reward).all()
    modelled = np.flatnonzero(memory.modelled.any(axis=1))
    yield "seen", np.array_equal(np.sort(_in_use(memory, "seen")), modelled)
    yield "imagined", (memory.imagined[: memory.plans_made] < mdp.allowed.shape).all()
    yield "seen_count", memory.seen_count or not memory.busy
    if memory.has("tried_at"):
        yield "tried_at", memory.tried_at.max() <= memory.steps


def _queue(memory: Memory, mdp: Mdp) -> Checks:
    yield from _below(memory, len(memory.queue), "queue")
    places = np.zeros_like(memory.queue_place)
    places[_in_use(memory, "queue")] = np.arange(1, memory.queued + 1)
    yield "queue", np.count_nonzero(places) == memory.queued
    yield "queue_place", np.array_equal(places, memory.queue_place)
    yield "priorities", np.isfinite(_in_use(memory, "priorities")).all()
    takes_next = memory.busy if memory.has("seen") else not memory.stop
    yield "queued", memory.queued or not takes_next


def _predecessors(memory: Memory, mdp: Mdp) -> Checks:
    """Each modelled pair is in the list of the state that it leads to, once, and in no other."""
    yield from _below(memory, memory.pairs + 1, "first_into", "next_into")
    pairs, targets = np.flatnonzero(memory.modelled), memory.model_next.ravel()
    links = np.append(memory.first_into, memory.next_into[pairs]).astype(int)
    owners = np.append(np.arange(memory.states), targets[pairs])[links > 0]
    linked = links[links > 0] - 1
    yield "next_into", np.array_equal(np.sort(linked), pairs)
    yield "model_next", np.array_equal(targets[linked], owners)
    # What is left to rule out is a ring. Doubling the stride takes every true list to its end.
    onward = np.zeros(memory.pairs + 1, np.uint32)
    onward[pairs + 1] = memory.next_into[pairs]
    for _ in range(len(pairs).bit_length()):
        onward[pairs + 1] = onward[onward[pairs + 1]]
    yield "next_into", not onward.any()
    yield "queue", memory.modelled.ravel()[_in_use(memory, "queue")].all()


def _search_tree(memory: Memory, mdp: Mdp) -> Checks:
    """A node comes after its parent and its next sibling, so every walk through the tree ends."""
    yield from _below(memory, memory.states, "node_states", "rollout")
    yield from _below(memory, memory.actions, "node_actions")
    yield from _below(memory, memory.outcomes, "taken")
    yield from _below(memory, memory.nodes, "parents", "first_child", "next_sibling")
    nodes, states = np.arange(memory.nodes), _in_use(memory, "node_states")
    parents, children = _in_use(memory, "parents"), _in_use(memory, "first_child")
    siblings = _in_use(memory, "next_sibling")
    yield "parents", (parents < nodes)[1:].all()
    yield "first_child", (parents[children] == nodes)[children > 0].all()
    yield "next_sibling", ((siblings < nodes) & (parents[siblings] == parents))[siblings > 0].all()
    yield "means", _rules_out_missing(_in_use(memory, "means"), mdp.allowed[states])
    if memory.busy:
        yield "nodes", 0 < memory.nodes <= memory.simulated + 1
        yield "node_states", not memory.over and states[0] == memory.next_state
        yield "tries", not memory.tries[0, ~mdp.allowed[states[0]]].any()


def _successor_rows(memory: Memory, mdp: Mdp) -> Checks:
    """The rows lie apart in the pool, and none holds a pair twice."""
    yield from _below(memory, memory.pairs, "successors")
    begin, length, room = memory.row_begin.astype(int), memory.row_length, memory.row_room
    yield "row_length", ((length >= 0) & (length <= room) & (length <= memory.longest_row)).all()
    yield "row_begin", ((begin >= 0) & (begin + room <= memory.pool_used)).all()
    yield "pool_room", memory.pool_used + 8 * (memory.longest_row + 1) <= memory.pool_room
    rows = np.flatnonzero(room)
    rows = rows[np.argsort(begin[rows])]
    yield "row_begin", ((begin + room)[rows[:-1]] <= begin[rows[1:]]).all()
    for name in ("occupancies", "payoffs", "further_pay"):
        yield name, np.isfinite(_in_use(memory, name)).all()
    owners = np.repeat(np.arange(memory.pairs), length)
    entries = np.arange(len(owners)) + (begin + length - length.cumsum())[owners]
    held = memory.occupancies[entries] != 0  # an edit leaves empty entries behind
    yield "successors", _distinct((owners * memory.pairs + memory.successors[entries])[held])


# Each structure, by a name that only those algorithms have which keep it. Later ones rely on
# the earlier.
_STRUCTURES = (
    ("ticks", _core),
    ("visits", _walk),
    ("visits", _schedules),
    ("order", _sweep),
    ("rounds", _rounds),
    ("remembered", _episode),
    ("traces", _traces),
    ("seen", _model),
    ("queue", _queue),
    ("next_into", _predecessors),
    ("nodes", _search_tree),
    ("successors", _successor_rows),
)
