"""A named mistake, and the words for those that planners and learners share."""

from typing import Any, NamedTuple

from gridstudio.core.text import later, tr
from gridstudio.world.edits import World


class Mistake(NamedTuple):
    kind: str
    text: str
    detail: Any = None  # the gamma, the epsilon, the factor, the sweeps or the order of actions


_TEXTS = {
    "transposed": later(
        "Rows and columns are swapped: your table is transposed. A cell here is (row, col)."
    ),
    "rows-reversed": later("Your rows are in reverse order. Here row 0 is at the top."),
    "all-zero": later("Every entry is 0: nothing was learned."),
    "no-slip": later("These are the values without slip: your moves always go where they aim."),
    "reward-discounted": later(
        "Your rewards are discounted too: the target is R + γ V, not γ (R + V)."
    ),
    "terminal-bootstraps": later(
        "A terminal bootstraps: your target adds a next value after the episode has ended. "
        "On the last step the target is the reward alone."
    ),
    "uniform-policy": later(
        "These are the values of the uniform random policy, not the optimal ones: the actions "
        "are averaged where the best should be taken."
    ),
    "min-for-max": later("Your target takes the worst action's value. It needs max, not min."),
    "minus-for-plus": later("Your target subtracts the next value, and should add it."),
    "wrong-state": later(
        "Your target looks at the state that the agent is in. It needs the next state's value."
    ),
    "integer-table": later(
        "Your values are kept as whole numbers, so each update loses its fraction. Use an array "
        "of floats, and save it with its decimals."
    ),
}


def named(kind: str) -> Mistake:
    return Mistake(kind, tr(_TEXTS[kind]))


def other_gamma(yours: float, ours: float) -> Mistake:
    text = tr(
        "These are the values for gamma = {yours:g}. This world has gamma = {ours:g}.",
        yours=yours,
        ours=ours,
    )
    return Mistake("gamma", text, yours)


def other_order(world: World, order: list[int]) -> Mistake:
    text = tr(
        "Your actions are in another order: {yours}. Here the order is {ours}.",
        yours=", ".join(map(world.action_label, order)),
        ours=", ".join(map(world.action_label, sorted(order))),
    )
    return Mistake("action-order", text, [world.action_names[action] for action in order])
