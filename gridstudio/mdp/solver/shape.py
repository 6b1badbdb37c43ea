"""What a few states show of an MDP. It only decides which method is tried first."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.rows import LONG_ROW

_SAMPLES = 16


class Shape(NamedTuple):
    # Steps all go one way in the states' numbers; or they fill a band, but for those to one hub.
    lined_up: bool
    # What a step can pay differs from state to state, unlike on a map.
    uneven: bool


def shape_of(mdp: Mdp) -> Shape:
    """Neither, where there is no choice of action or rows are very long."""
    if mdp.actions == 1 or len(mdp.reward) > 2 * LONG_ROW * len(mdp.first):
        return Shape(False, False)
    model = (mdp.first, mdp.next_state, mdp.reward, mdp.ends, mdp.actions)
    sampled, lined_up, uneven = _sample(*model, np.zeros(mdp.states, np.uint8))
    return Shape(8 * lined_up > 7 * sampled, 2 * uneven > sampled)


@kernel(rounds=lambda first, next_state, *rest: _SAMPLES * len(next_state) // len(rest[-1]))
def _sample(
    first: Array, next_state: Array, reward: Array, ends: Array, actions: int, marks: Array
) -> tuple[int, int, int]:
    """Count the states sampled, those that are lined up, and those that pay unlike the last."""
    sampled, banded, rising, falling, uneven = 0, 0, 0, 0, 0
    last_top, last_lowest, last_highest = np.nan, -1, -1
    for turn in range(1, 4 * _SAMPLES):
        # These fall in with no period of the numbering.
        state = int(turn * turn * 0.6180339887 % 1 * len(marks))
        marks[state], top = turn, -np.inf
        lowest, highest, left, right = state, state, state, state
        for outcome in range(first[state * actions], first[(state + 1) * actions]):
            if not ends[outcome]:
                after, top = int(next_state[outcome]), max(top, reward[outcome])
                marks[after], lowest, highest = turn, min(lowest, after), max(highest, after)
                if after != last_lowest and after != last_highest:
                    left, right = min(left, after), max(right, after)
        if top == -np.inf:
            continue
        while left < right and marks[left] == turn:
            left += 1
        sampled, banded = sampled + 1, banded + (1 if left == right else 0)
        rising += 1 if lowest == state else 0
        falling += 1 if highest == state else 0
        uneven += 1 if top != last_top else 0
        last_top, last_lowest, last_highest = top, lowest, highest
        if sampled == _SAMPLES:
            break
    return sampled, max(banded, rising, falling), uneven
