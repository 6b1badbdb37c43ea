"""The updates of a log, each with the numbers that the user's own program had when it made it.

A log's `value` column rebuilds its author's table, line by line. So every line can be tested on
its own, however many were wrong before it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.run import Run, Until
from gridstudio.studies.replay.logged_moves import StepLog

# A table of 32-bit floats drifts about this far from ours, as a share of the numbers involved.
DRIFT = 2e-6
_BLOCK = 1 << 12
_DIVERGED = 1e100
_MOST_SEARCHED = 10_000


class LoggedUpdate(NamedTuple):
    """An entry moved from `old`, at `rate`, toward `reward + discount * bootstrap`."""

    state: int
    action: int  # 0 in a table of V
    old: float
    rate: float
    reward: float
    discount: float
    bootstrap: float
    next_state: int
    ended: bool
    truncated: bool

    @property
    def target(self) -> float:
        return self.reward + self.discount * self.bootstrap


@dataclass(frozen=True, eq=False)
class LoggedUpdates:
    """Arrays of the fields of many a `LoggedUpdate`, and more. A row of V has one entry."""

    state: Ints
    action: Ints
    next_state: Ints
    old: Floats
    rate: Floats
    reward: Floats
    discount: Floats
    bootstrap: Floats
    ended: Mask
    truncated: Mask
    logged: Floats  # the result, by the log
    slack: Floats  # how far rounding may have moved any number of the log so far
    count: Ints  # how many updates of this entry there have been, with this one
    next_action: Ints  # NO_ACTION where the log does not say
    # Before the update. An action that the state lacks has -inf.
    row: Floats
    next_row: Floats
    next_untouched: Mask  # which entries of `next_row` still have their initial value
    best_entry: Floats  # of the whole table; NaN if that is not known
    # See `EpisodeSoFar`.
    elapsed: Ints
    earlier_action: Ints
    earlier_reward: Floats
    total_reward: Floats
    # What a faulty table would hold, given the same results: see `_Rebuilder`.
    shared_row: Floats
    stuck_row: Floats
    stuck_next_row: Floats
    # Whether the old entries were rebuilt from a log, and not read from the user's own table.
    rebuilt: bool

    @classmethod
    def of(cls, lines: list[tuple[Any, ...]], rebuilt: bool = True) -> "LoggedUpdates":
        """Return the arrays of these updates, each of which has its fields in order."""
        columns: list[Any] = [*map(np.array, zip(*lines, strict=True)), rebuilt]
        return cls(*columns)

    @property
    def tolerance(self) -> Floats:
        """How far a result worked out from the log's rounded numbers may be from the logged one."""
        sizes = np.abs([self.old, self.reward, self.bootstrap, self.logged]).max(axis=0)
        return np.asarray(3 * self.slack + DRIFT * sizes)


class EpisodeSoFar:
    """Follows the steps of a program, for the mistakes that use something of an earlier step."""

    def __init__(self) -> None:
        self._elapsed, self._action, self._reward, self._total = 0, NO_ACTION, 0.0, 0.0

    def add(self, action: int, reward: float, last: bool) -> tuple[int, int, float, float]:
        """Return the episode's earlier steps, the action and reward before, and the return."""
        facts = self._elapsed, self._action, self._reward, self._total + reward
        self._action, self._reward = action, reward
        self._elapsed, self._total = (0, 0.0) if last else (self._elapsed + 1, facts[3])
        return facts


class _Rewritten:
    """A table that takes many writes at once, and tells what it held before each."""

    def __init__(self, table: Array) -> None:
        self._table = table.copy()

    def write(self, states: Ints, actions: Ints, values: Array, *read: Ints) -> list[Array]:
        """Return, for each array of states to `read`, their rows before the write of each turn."""
        count, width = len(states), self._table.shape[1]
        turns, entries = np.arange(count), states * width + actions
        order = entries.argsort(kind="stable")
        entries, values, found = entries[order], values[order], []
        for rows in read:
            asked = rows[:, None] * width + np.arange(width)
            last = (entries * count + order).searchsorted(asked * count + turns[:, None]) - 1
            is_written = (last >= 0) & (entries[last] == asked)
            found.append(np.where(is_written, values[last], self._table[rows]))
        stays = np.append(entries[1:] != entries[:-1], True)
        self._table.flat[entries[stays]] = values[stays]
        return found


class _Rebuilder:
    """Works out from a log what its author's table held, and what two faulty ones would have.

    One of those has rows that are one list. The other is written only where each episode began.
    """

    def __init__(self, table: Floats, log: StepLog) -> None:
        self._log, self._initial = log, table.copy()
        self._own, self._stuck = _Rewritten(table), _Rewritten(table)
        self._shared: _Rewritten | None = None
        self._touched, self._unknown = (_Rewritten(np.zeros(table.shape, bool)) for _ in range(2))
        self._counts, self._first, self._slack = np.zeros(table.size, int), 0, 0.0

    def add(self, ticks: list[tuple[Any, ...]]) -> dict[str, Array]:
        """Return the fields of `LoggedUpdates` for those of these `_ticks` that can be tested."""
        u = dict(zip(_TICK, map(np.array, zip(*ticks, strict=True)), strict=True))
        step, made, ours, has_chosen = map(u.pop, ("step", "made", "ours", "has_chosen"))
        log, state, action, onward = self._log, u["state"], u["action"], u["next_state"]
        u["logged"] = logged = log.values[step]
        empty, turns = np.isnan(logged), np.arange(len(step))
        slacks = np.where(empty, 0, log.value_slacks[step])
        u["slack"] = np.maximum.accumulate(slacks.clip(self._slack))
        self._slack = u["slack"][-1]
        values = np.where(empty, ours, logged)
        u["row"], u["next_row"] = self._own.write(state, action, values, state, onward)
        u["next_untouched"] = ~self._touched.write(state, action, turns >= 0, onward)[0]
        u["count"] = self._count(state * self._initial.shape[1] + action)
        self._add_faulty(u)
        goes_on = (made < len(log)) & ~log.cut[made - 1]
        u["next_action"] = np.where(goes_on, log.actions.take(made, mode="clip"), NO_ACTION)
        # Sarsa has then drawn a next action of its own.
        guessed = ~goes_on & ~u["ended"] & has_chosen
        own, following = self._unknown.write(state, action, empty, state, onward)
        kept = ~(empty | guessed | own[turns, action] | following.any(axis=1))
        return {name: column[kept] for name, column in u.items()}

    def _count(self, entries: Ints) -> Ints:
        order, counts = entries.argsort(kind="stable"), self._counts[entries] + 1
        counts[order] += np.arange(len(order)) - entries[order].searchsorted(entries[order])
        np.add.at(self._counts, entries, 1)
        return counts

    def _add_faulty(self, u: dict[str, Array]) -> None:
        state, written = u["state"], (u["action"], u["logged"])
        self._shared = self._shared or _Rewritten(self._initial[state[:1]])
        (u["shared_row"],) = self._shared.write(0 * state, *written, 0 * state)
        begins = u["elapsed"] == 0
        first = np.append(self._first, state[begins])[begins.cumsum()]
        rows = self._stuck.write(first, *written, first, u["next_state"])
        (u["stuck_row"], u["stuck_next_row"]), self._first = rows, first[-1]


def best_entry(table: Floats) -> float:
    """Return a table's largest entry, or NaN if it is too large to search at every step."""
    return float(table.max()) if table.size <= _MOST_SEARCHED else math.nan


def last_update(run: Run, result: float) -> LoggedUpdate | None:
    """Return the run's last update, if it gave `result` by moving an entry toward a target."""
    agent = run.agent
    parts = agent.target_parts() if agent.updated_at == agent.ticks else None
    if parts is None or agent.new != result:
        return None
    (rate, reward, discount), old, bootstrap = parts, agent.old, 0.0
    if rate and discount:
        # What is left of the target once the reward is taken off, less the noise of undoing it.
        size = max(abs(old), abs(result), abs(reward), 1e-200) / (rate * discount)
        left = (old + (result - old) / rate - reward) / discount
        bootstrap = round(left, 13 - math.ceil(math.log10(size))) + 0.0
    place = agent.updated_state, max(agent.updated_action, 0)
    numbers = old, rate, reward, discount, bootstrap
    return LoggedUpdate(*place, *numbers, agent.next_state, agent.ended, agent.truncated)


def logs_every_change(run: Run) -> bool:
    """Whether a step changes no entry but its own, which is the one that a log has."""
    return not (run.learner.draws_as_it_learns or run.learner.changes_other_entries)


def logged_updates(
    replayed: Run, log: StepLog, first_step: int, progress: Progress
) -> Iterator[LoggedUpdates]:
    """Yield the log's updates in blocks, of which the first goes well past `first_step`.

    An update is left out if it reads an entry whose value the log left empty.
    """
    run, size = replayed.again(progress), first_step + _BLOCK
    rebuilder = _Rebuilder(run.agent.estimates.reshape(run.mdp.states, -1), log)
    ticks, parts = _ticks(run, log, progress), list[dict[str, Array]]()
    while True:
        some = list(islice(ticks, _BLOCK))
        parts += [rebuilder.add(some)] if some else []
        count = sum(len(part["old"]) for part in parts)
        if count >= size or (count and not some):
            whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            block: dict[str, Any] = {name: column[:size] for name, column in whole.items()}
            yield LoggedUpdates(**block, rebuilt=True)
            parts, size = [{name: column[size:] for name, column in whole.items()}], _BLOCK
        if not some:
            return


# What is noted of each update as it is made. `made` counts the steps so far.
_TICK = (
    *LoggedUpdate._fields,
    *("elapsed", "earlier_action", "earlier_reward", "total_reward"),
    *("best_entry", "step", "made", "ours", "has_chosen"),
)


def _ticks(run: Run, log: StepLog, progress: Progress) -> Iterator[tuple[Any, ...]]:
    """Yield the `_TICK` of each update, and put the log's result in place of the learner's."""
    learner, episode = run.agent, EpisodeSoFar()
    for _, step, ours in follow(run, Until(steps=len(log)), progress):
        if step < 0:
            continue
        logged, made = log.values.item(step), last_update(run, ours)
        if made is None or abs(logged) > _DIVERGED:
            return
        table, entry = learner.estimates, made[:2] if learner.by_action else made.state
        table[entry] = made.old
        best = best_entry(table)
        table[entry] = ours if math.isnan(logged) else logged
        so_far = episode.add(log.actions.item(step), made.reward, made.ended or log.cut.item(step))
        yield *made, *so_far, best, step, learner.steps, ours, learner.next_action != NO_ACTION
