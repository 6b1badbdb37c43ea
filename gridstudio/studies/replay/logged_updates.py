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

from gridstudio.core.arrays import Floats, Ints, Mask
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
    # What a faulty table would hold, given the same results: see `_FaultyTables`.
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


class _FaultyTables:
    """A table whose rows are one list, and one written only where each episode began."""

    def __init__(self, table: Floats) -> None:
        self._initial, self._stuck = table.copy(), dict[int, list[float]]()
        self._shared: list[float] = []
        self._first = 0

    def write(self, made: LoggedUpdate, value: float, elapsed: int) -> list[list[float]]:
        """Return the shared row, and the other table's two rows, as they were before."""
        self._first = self._first if elapsed else made.state
        self._shared = self._shared or self._initial[made.state].tolist()
        stuck, onward = (
            self._stuck.get(state) or self._initial[state].tolist()
            for state in (self._first, made.next_state)
        )
        before = [self._shared.copy(), stuck.copy(), onward.copy()]
        self._shared[made.action] = stuck[made.action] = value
        self._stuck[self._first] = stuck
        return before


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
    lines, size = _lines(replayed.again(progress), log, progress), first_step + _BLOCK
    while block := list(islice(lines, size)):
        yield LoggedUpdates.of(block)
        size = _BLOCK


def _lines(run: Run, log: StepLog, progress: Progress) -> Iterator[tuple[Any, ...]]:
    learner, slack = run.agent, 0.0
    shape = learner.estimates.reshape(run.mdp.states, -1).shape
    counts, unknown = np.zeros(shape, int), set[tuple[int, int]]()
    episode, faulty = EpisodeSoFar(), _FaultyTables(learner.estimates.reshape(shape))
    for _, step, ours in follow(run, Until(steps=len(log)), progress):
        if step < 0:
            continue
        logged, made = log.values.item(step), last_update(run, ours)
        if made is None or abs(logged) > _DIVERGED:
            return
        table, entry = learner.estimates.reshape(shape), (made.state, made.action)
        table[entry] = made.old
        rows = table[made.state].tolist(), table[made.next_state].tolist()
        untouched, best = counts[made.next_state] == 0, best_entry(table)
        counts[entry] += 1
        is_last = made.ended or bool(log.cut[step])
        so_far = episode.add(log.actions.item(step), made.reward, is_last)
        faulty_rows = faulty.write(made, logged, so_far[0])
        if math.isnan(logged):
            table[entry] = ours
            unknown.add(entry)
            continue
        table[entry], slack = logged, max(slack, log.value_slacks.item(step))
        last = run.steps - 1
        goes_on = last + 1 < len(log) and not log.cut[last]
        # Sarsa has then drawn a next action of its own.
        guessed = not goes_on and not made.ended and learner.next_action != NO_ACTION
        read = (entry, *((made.next_state, action) for action in range(shape[1])))
        if not guessed and unknown.isdisjoint(read):
            move = made.state, made.action, made.next_state
            facts = *move, made.old, made.rate, made.reward, made.discount, made.bootstrap
            following = log.actions.item(last + 1) if goes_on else NO_ACTION
            seen = logged, slack, counts.item(entry), following
            tables = *rows, untouched, best
            yield *facts, made.ended, made.truncated, *seen, *tables, *so_far, *faulty_rows
        unknown.discard(entry)
