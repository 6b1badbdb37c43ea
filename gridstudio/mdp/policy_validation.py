"""The one check of a policy, whether it comes from an array, a file or a saved run."""

from collections.abc import Callable

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform

# People write a third as 0.33.
_ROUNDING = 0.021


class PolicyError(InputError):
    """A policy is wrong in `state`."""

    state: int


def check_policy(
    mdp: Mdp,
    table: Floats,
    state_label: Callable[[int], str] = str,
    action_label: Callable[[int], str] = str,
    *,
    stored: bool = False,
) -> None:
    """Raise InputError unless `table` holds probabilities for every state where the agent acts.

    The world of a `stored` policy may have been edited since, so that its rows need not sum to 1,
    and may name actions that are gone.
    """
    if table.shape != mdp.allowed.shape:
        raise InputError(
            tr(
                "A policy here needs {states} rows of {actions} probabilities.",
                states=mdp.states,
                actions=mdp.actions,
            )
        )
    wrong = ~(np.isfinite(table) & (table >= 0)).all(axis=1)
    lacking = (table > 0) & ~mdp.allowed
    if not stored:
        with np.errstate(all="ignore"):
            wrong |= mdp.playing & (lacking.any(axis=1) | (abs(table.sum(axis=1) - 1) > _ROUNDING))
    if not wrong.any():
        return
    state = int(wrong.argmax())
    if lacking[state].any() and not stored:
        action = action_label(int(lacking[state].argmax()))
        problem = tr(
            "There is no action '{action}' in {state}.", action=action, state=state_label(state)
        )
    else:
        problem = tr(
            "In state {state} the policy needs one of that state's actions, or probabilities "
            "that are 0 or more and sum to 1.",
            state=state_label(state),
        )
    error = PolicyError(problem)
    error.state = state
    raise error


def normalised(mdp: Mdp, weights: Floats) -> Floats:
    """Return `weights` scaled to sum to 1 in each state. A row of zeros takes any action."""
    totals = weights.sum(axis=1, keepdims=True)
    return np.where(totals > 0, weights / np.where(totals > 0, totals, 1), uniform(mdp))
