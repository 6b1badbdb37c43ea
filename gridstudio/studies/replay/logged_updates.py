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

    action: Ints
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

    @property
    def tolerance(self) -> Floats:
        """How far a result worked out from the log's rounded numbers may be from the logged one."""
        sizes = np.abs([self.old, self.reward, self.bootstrap, self.logged]).max(axis=0)
        return np.asarray(3 * self.slack + DRIFT * sizes)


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
        yield LoggedUpdates(*map(np.array, zip(*block, strict=True)))
        size = _BLOCK


def _lines(run: Run, log: StepLog, progress: Progress) -> Iterator[tuple[Any, ...]]:
    learner, slack = run.agent, 0.0
    shape = learner.estimates.reshape(run.mdp.states, -1).shape
    counts, unknown = np.zeros(shape, int), set[tuple[int, int]]()
    for _, step, ours in follow(run, Until(steps=len(log)), progress):
        if step < 0:
            continue
        logged, made = log.values.item(step), last_update(run, ours)
        if made is None or abs(logged) > _DIVERGED:
            return
        table, entry = learner.estimates.reshape(shape), (made.state, made.action)
        table[entry] = made.old
        rows = table[made.state].tolist(), table[made.next_state].tolist()
        untouched = counts[made.next_state] == 0
        counts[entry] += 1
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
            facts = made.action, made.old, made.rate, made.reward, made.discount, made.bootstrap
            following = log.actions.item(last + 1) if goes_on else NO_ACTION
            seen = logged, slack, counts.item(entry), following
            yield *facts, made.ended, made.truncated, *seen, *rows, untouched
        unknown.discard(entry)
