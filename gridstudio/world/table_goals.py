"""Which ways of ending are a table MDP's goals. A table does not say, so its rewards tell."""

import numpy as np

from gridstudio.core.arrays import Array, Mask


def resting_states(rows: Array, states: int) -> Mask:
    """The states in which nothing more happens: they have no row, or only stay and pay 0."""
    active = (rows["next_state"] != rows["state"]) | (rows["reward"] != 0)
    resting: Mask = np.bincount(rows["state"][active], minlength=states) == 0
    return resting


def goal_rows(rows: Array, states: int) -> Mask:
    """Which of these transitions, none of probability 0, reach a goal.

    They are the endings that pay more than 0. Where none does, they are the endings in whichever
    states can be entered most cheaply. So a hole or a loss is no goal.
    """
    resting, after, reward = resting_states(rows, states), rows["next_state"], rows["reward"]
    endings: Mask = (rows["ends"] | resting[after]) & ~resting[rows["state"]]
    if not endings.any():
        return endings
    best = reward[endings].max()
    if best > 0:
        return endings & (reward > 0)
    cheapest = np.unique(after[endings & (reward == best)])
    # Where ending neither pays nor saves anything, nothing tells a goal from a hole.
    if len(cheapest) > 1 and reward.min() == 0:
        return np.zeros(len(rows), bool)
    return endings & np.isin(after, cheapest)


def goal_states(rows: Array, reach_goal: Mask, states: int, starts: tuple[int, ...]) -> Mask:
    """The states that the transitions of `goal_rows` lead to, unless episodes go on from there."""
    goal, goes_on = np.zeros((2, states), bool)
    goal[rows["next_state"][reach_goal]] = True
    goes_on[rows["next_state"][~rows["ends"] & (rows["next_state"] != rows["state"])]] = True
    goes_on[list(starts)] = True
    final: Mask = goal & (resting_states(rows, states) | ~goes_on)
    return final
