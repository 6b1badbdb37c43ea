"""The catalogue's slips within one line of arithmetic: a bracket, a sign, the wrong next value."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import LoggedUpdates
from gridstudio.studies.replay.mistake_parts import (
    Results,
    entries,
    moved,
    present,
    right,
    target,
)

# Each mistake's kind, its text, and its results; or for a next value, that value.
Entries = tuple[tuple[str, str, Results], ...]

FORMULAS: Entries = (
    (
        "old-not-subtracted",
        later("The old entry is not subtracted from the target."),
        lambda u: u.old + u.rate * target(u),
    ),
    (
        "best-subtracted",
        later("The state's best entry is subtracted from the target, not the one that is updated."),
        lambda u: u.old + u.rate * (target(u) - u.row.max(axis=1)),
    ),
    (
        "old-added",
        later("The old entry is added to the target, not subtracted from it."),
        lambda u: u.old + u.rate * (target(u) + u.old),
    ),
    (
        "set-to-error",
        later("The entry is set to α × the error, not moved by it."),
        lambda u: u.rate * (target(u) - u.old),
    ),
    (
        "set-to-share",
        later(
            "The entry is set to α × the target, and its old value is lost: = stands for +=, or "
            "the old entry is subtracted outside α's bracket."
        ),
        lambda u: u.rate * target(u),
    ),
    (
        "old-twice",
        later("The old entry is added twice, as when += stands for =."),
        lambda u: u.old + right(u),
    ),
    (
        "old-shrunk",
        later("The old entry is multiplied by 1 − α and also subtracted from the target."),
        lambda u: right(u) - u.rate * u.old,
    ),
    (
        "no-reward",
        later("The reward is left out of the target."),
        lambda u: moved(u, u.discount * u.bootstrap),
    ),
)
TARGETS: Entries = (
    (
        "old-discounted",
        later("A bracket is misplaced: γ also multiplies the old entry."),
        lambda u: u.old + u.rate * (u.reward + u.discount * (u.bootstrap - u.old)),
    ),
    (
        "error-discounted",
        later("A bracket is misplaced: γ multiplies the whole error, not the next value alone."),
        lambda u: u.old + u.rate * u.discount * (u.reward + u.bootstrap - u.old),
    ),
    (
        "rate-on-reward",
        later("A bracket is missing: α multiplies the reward alone."),
        lambda u: u.rate * u.reward + u.discount * u.bootstrap,
    ),
    (
        "minus-for-times",
        later("The target is R + γ − the next value: a minus stands where × belongs."),
        lambda u: moved(u, u.reward + u.discount - u.bootstrap),
    ),
    (
        "plus-for-times",
        later("The target is R + γ + the next value: a plus stands where × belongs."),
        lambda u: moved(u, u.reward + u.discount + u.bootstrap),
    ),
    (
        "next-subtracted",
        later("The next value is subtracted from the reward, not added to it."),
        lambda u: moved(u, u.reward - u.discount * u.bootstrap),
    ),
    (
        "reward-discounted",
        later("The reward is discounted too."),
        lambda u: moved(u, u.discount * (u.reward + u.bootstrap)),
    ),
    (
        "reward-negated",
        later("The reward has the wrong sign."),
        lambda u: moved(u, u.discount * u.bootstrap - u.reward),
    ),
    (
        "reward-outside",
        later("A bracket is misplaced: α does not multiply the reward."),
        lambda u: u.reward + moved(u, u.discount * u.bootstrap),
    ),
    (
        "next-outside",
        later("A bracket is misplaced: α does not multiply the next value."),
        lambda u: moved(u, u.reward) + u.discount * u.bootstrap,
    ),
)


def _best_action(u: LoggedUpdates) -> Floats:
    """Return each next action that may be the argmax, since rounding makes entries alike."""
    first = u.next_row.argmax(axis=1)
    near = (u.next_row.max(axis=1) - u.next_row.T <= 2 * u.slack) & ~u.next_untouched.T
    return np.where(near, np.arange(len(near))[:, None], first).astype(float)


NEXT_VALUES: Entries = (
    (
        "own-entry",
        later("The target uses the entry itself, not that of the next state."),
        lambda u: u.old,
    ),
)
NEXT_ACTIONS: Entries = (
    (
        "best-action",
        later("The target uses the best next action, as Q-learning does."),
        lambda u: u.next_row.max(axis=1),
    ),
    (
        "taken-action",
        later("The target uses the action taken next, as Sarsa does."),
        lambda u: entries(u.next_row, u.next_action),
    ),
    (
        "mean-action",
        later("The target uses the mean of the next actions."),
        lambda u: np.nanmean(present(u.next_row), axis=1),
    ),
    (
        "worst-action",
        later("The target uses the worst next action: min stands for max."),
        lambda u: np.nanmin(present(u.next_row), axis=1),
    ),
    (
        "summed-actions",
        later("The target uses the sum of the next actions."),
        lambda u: np.nansum(present(u.next_row), axis=1),
    ),
    (
        "same-action",
        later("The target uses the same action again in the next state."),
        lambda u: entries(u.next_row, u.action),
    ),
    (
        "argmax",
        later("The target uses the best next action's number, not its value: argmax for max."),
        _best_action,
    ),
    (
        "own-state",
        later("The target uses the best action of this state, not of the next one."),
        lambda u: u.row.max(axis=1),
    ),
    (
        "own-state-next-action",
        later("The target looks up the next action in this state, not in the next one."),
        lambda u: np.where(u.next_action == NO_ACTION, u.row.T, entries(u.row, u.next_action)),
    ),
    (
        "largest-key",
        later("The target uses the largest action number: max of a dict gives a key, not a value."),
        lambda u: np.full(len(u.old), u.row.shape[1] - 1.0),
    ),
)
RARER_NEXT_ACTIONS: Entries = (
    (
        "own-best-action",
        later("The target looks up this state's best action in the next state."),
        lambda u: entries(u.next_row, u.row.argmax(axis=1)),
    ),
    (
        "taken-number",
        later("The target uses the next action's number, not its value."),
        lambda u: np.where(u.next_action == NO_ACTION, np.nan, u.next_action),
    ),
)
