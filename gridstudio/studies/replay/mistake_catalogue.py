"""The usual mistakes in a learner's update, each as the results that it would give.

`replay` and `watch` both name mistakes from here.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.fitted_mistakes import fitted_mistakes
from gridstudio.studies.replay.formula_mistakes import (
    FORMULAS,
    NEXT_ACTIONS,
    NEXT_VALUES,
    RARER_NEXT_ACTIONS,
    TARGETS,
    Entries,
)
from gridstudio.studies.replay.logged_updates import LoggedUpdates
from gridstudio.studies.replay.mistake_parts import (
    Rank,
    Results,
    UpdateMistake,
    bootstrapping,
    entries,
    moved,
    next_value,
    right,
    target,
)

# A watched program's table shows these directly.
TABLE_MISTAKES = {
    "integer-table": later(
        "The table holds integers, so every result loses its fraction. Make it of floats."
    ),
    "shared-rows": later(
        "The table's rows are one and the same list, as [[0] * n] * m makes them, so an update "
        "changes every state. Make a new list for each state."
    ),
    "state-never-advanced": later(
        "The state is never advanced: every update goes to the state in which the episode began. "
        "Is state = next_state missing?"
    ),
    "swapped-indices": later("State and action have changed places as the table's indices."),
}


class Habit(NamedTuple):
    """A mistake at the ends of episodes, so common that programs make it beside another."""

    kind: str
    text: str
    as_seen: Callable[[LoggedUpdates], LoggedUpdates]  # the updates, as such a program sees them

    @property
    def mistake(self) -> UpdateMistake:
        return UpdateMistake(self.kind, tr(self.text), lambda u: right(self.as_seen(u)))


def _reading_terminals(u: LoggedUpdates) -> LoggedUpdates:
    # Sarsa's next action there is never taken, so it shows only in the result.
    implied = ((u.logged - u.old) / u.rate + u.old - u.reward) / u.discount
    nearest = np.nan_to_num(np.abs(u.next_row.T - implied), nan=np.inf).argmin(axis=0)
    value = next_value(u, u.next_row)
    value = np.where(np.isnan(value), entries(u.next_row, nearest), value)
    return replace(u, bootstrap=np.where(u.ended, value, u.bootstrap), ended=np.zeros_like(u.ended))


def _ending_at_cuts(u: LoggedUpdates) -> LoggedUpdates:
    return replace(u, bootstrap=np.where(u.truncated, 0, u.bootstrap), ended=u.ended | u.truncated)


HABITS = (
    Habit(
        "terminal-bootstraps",
        later("A next value is added after the episode has ended; a terminal is worth 0."),
        _reading_terminals,
    ),
    Habit(
        "cut-ends",
        later(
            "A truncated episode is taken to have ended. Its last update must still use the next "
            "value: test terminated alone there."
        ),
        _ending_at_cuts,
    ),
)


def mistakes_for(sample: LoggedUpdates, gamma: float) -> Iterator[UpdateMistake]:
    """Yield every mistake but the `HABITS`, with any numbers fitted to `sample`."""
    by_action = sample.row.shape[1] > 1
    for kind, text, results in _EVERY_STEP + _LAST_STEPS:
        yield UpdateMistake(kind, tr(text), results)
    for kind, text, results in FORMULAS + TARGETS:
        yield UpdateMistake(kind, tr(text), _perhaps_not_last(results))
    for kind, text, value in NEXT_VALUES + (NEXT_ACTIONS if by_action else ()):
        yield UpdateMistake(kind, tr(text), bootstrapping(value))
    for kind, text, results in _RARER:
        yield UpdateMistake(kind, tr(text), results, rank=Rank.RARER)
    if np.nan_to_num(sample.best_entry).any():
        text = tr("The target uses the largest entry of the whole table, not of the next state.")
        results = bootstrapping(lambda u: u.best_entry)
        yield UpdateMistake("best-of-table", text, results, rank=Rank.RARER)
    text = tr("The update is right on some steps, and missing on the others.")
    yield UpdateMistake(
        "some-skipped", text, lambda u: np.array([right(u), u.old]), 6, Rank.PATTERN
    )
    if by_action:
        yield from _other_next_actions()
    # A Monte Carlo learner updates after the end, when no action follows, and reads no next row.
    if sample.rebuilt and (sample.next_action != NO_ACTION).any():
        yield from _faulty_tables(by_action)
    yield from fitted_mistakes(sample, gamma)


def _other_next_actions() -> Iterator[UpdateMistake]:
    for kind, text, value in RARER_NEXT_ACTIONS:
        yield UpdateMistake(kind, tr(text), bootstrapping(value), rank=Rank.RARER)
    any_action = bootstrapping(lambda u: u.next_row.T)

    def never_advanced(u: LoggedUpdates) -> Floats:
        return np.where((u.elapsed == 0) | (u.action == u.earlier_action), any_action(u), np.inf)

    text = tr(
        "The action is never advanced: the target uses a next action, but each episode repeats "
        "its first one. Is action = next_action missing?"
    )
    yield UpdateMistake("action-never-advanced", text, never_advanced, 4, Rank.RARER)
    text = tr(
        "The target uses a next action that is neither the best one nor the one then taken. Is "
        "the action chosen a second time?"
    )
    yield UpdateMistake("other-action", text, any_action, 6, Rank.PATTERN)


def _faulty_tables(by_action: bool) -> Iterator[UpdateMistake]:
    """Yield the mistakes of right arithmetic on entries other than those that the log names."""

    def reading(u: LoggedUpdates, rows: Floats, next_rows: Floats) -> Floats:
        future = np.where(u.ended, 0, next_value(u, next_rows))
        return right(replace(u, old=entries(rows, u.action), bootstrap=future))

    def shared(u: LoggedUpdates) -> Floats:
        return reading(u, u.shared_row, u.shared_row)

    def shared_to_the_end(u: LoggedUpdates) -> Floats:
        """A terminal's row is that list too, and programs count on its being 0."""
        return np.array([shared(u), shared(replace(u, ended=np.zeros_like(u.ended)))])

    if by_action:
        yield UpdateMistake("shared-rows", tr(TABLE_MISTAKES["shared-rows"]), shared_to_the_end)
    yield UpdateMistake(
        "state-never-advanced",
        tr(TABLE_MISTAKES["state-never-advanced"]),
        lambda u: reading(u, u.stuck_row, u.stuck_next_row),
    )


def _perhaps_not_last(results: Results) -> Results:
    """A program may have a line of its own, and a right one, for an episode's last step."""
    return lambda u: np.array([results(u), np.where(u.ended, right(u), results(u))])


def _on_last_steps(u: LoggedUpdates, last: Floats, others: Floats) -> Floats:
    """Return `last` where an episode ends, `others` before that, and either where it is cut."""
    is_cut = u.truncated | (u.next_action == NO_ACTION)
    return np.array([np.where(u.ended, last, others), np.where(u.ended | is_cut, last, others)])


def _truncated(u: LoggedUpdates) -> Floats:
    """A result that is all but whole may fall on either side."""
    return np.trunc([right(u) - 1e-5, right(u) + 1e-5])


def _mask_inverted(u: LoggedUpdates) -> Floats:
    return _on_last_steps(u, right(_reading_terminals(u)), moved(u, u.reward))


def _earlier_reward(u: LoggedUpdates) -> Floats:
    """An episode's first step may see 0, or the last reward of the episode before, or be left."""
    stale = right(replace(u, reward=u.earlier_reward))
    first = right(replace(u, reward=np.zeros_like(u.reward))), u.old
    return np.array([stale, *(np.where(u.elapsed == 0, each, stale) for each in first)])


_EVERY_STEP: Entries = (
    (
        "wrong-sign",
        later("The error has the wrong sign."),
        lambda u: u.old - u.rate * (target(u) - u.old),
    ),
    ("no-update", later("The entry never changes: the update is missing."), lambda u: u.old),
    (
        "integer-table",
        TABLE_MISTAKES["integer-table"],
        _truncated,
    ),
    (
        "counted-rate",
        later("It fits a learning rate of 1/n, for each entry's n-th update."),
        lambda u: right(replace(u, rate=1 / u.count)),
    ),
    (
        "earlier-reward",
        later("The target uses the reward of the step before."),
        _earlier_reward,
    ),
    (
        "total-reward",
        later("The target uses the episode's total reward so far, not the step's own."),
        lambda u: np.array(
            [right(replace(u, reward=u.total_reward - late * u.reward)) for late in (0, 1)]
        ),
    ),
)
_LAST_STEPS: Entries = (
    (
        "last-step-skipped",
        later(
            "An episode's last step changes nothing. Does the loop end before its update, or "
            "does the done mask take the reward away too?"
        ),
        lambda u: _on_last_steps(u, u.old, right(u)),
    ),
    (
        "last-step-only",
        later("Only an episode's last step gets an update. Is the update outside the loop?"),
        lambda u: _on_last_steps(u, right(u), u.old),
    ),
    (
        "last-set-to-reward",
        later("On an episode's last step the entry is set to the reward, not moved toward it."),
        lambda u: _on_last_steps(u, u.reward, right(u)),
    ),
)
_RARER: Entries = (
    (
        "updated-twice",
        later("Each update is made twice."),
        # Where the agent stays put, the first update may change the next value.
        lambda u: np.where(u.state == u.next_state, np.nan, right(replace(u, old=right(u)))),
    ),
    (
        "absolute-error",
        later("The error's sign is dropped, so an entry can only rise."),
        lambda u: u.old + u.rate * np.abs(target(u) - u.old),
    ),
    (
        "next-entry-subtracted",
        later("An entry of the next state is subtracted from the target, not the old entry."),
        lambda u: u.old + u.rate * (target(u) - u.next_row.T),
    ),
    (
        "last-reward-lost",
        later("An episode's last target is 0, where it should be the reward."),
        lambda u: _on_last_steps(u, moved(u, np.zeros_like(u.old)), right(u)),
    ),
    (
        "mask-inverted",
        later(
            "The done mask is the wrong way round: only an episode's last step has a next value."
        ),
        _mask_inverted,
    ),
    (
        "discount-by-step",
        later("The next value is discounted by γ to the power of the step's number, not by γ."),
        lambda u: np.array(
            [right(replace(u, discount=u.discount ** (u.elapsed + first))) for first in (0, 1)]
        ),
    ),
)
