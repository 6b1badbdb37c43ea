"""Sweeps that improve a policy, on the MDP as it is and with every digit that a float holds."""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.kernel import kernel


@dataclass(frozen=True)
class Sweeps:
    """Sweeps `values` and `policy` in place."""

    mdp: Mdp
    usable: Mask
    floor: Floats  # what a state gets by stopping, which is action -1
    values: Floats
    policy: Ints
    progress: Progress
    sharpness: float = np.inf  # no margin exceeds this share of a state's value, or of 100
    fineness: float = np.inf  # a gain of this share of a state's value is taken, but not counted

    def sweep(self, order: Ints, margin: float) -> tuple[float, int]:
        """Sweep once. Returns the largest change, and how many actions improved by `margin`."""
        mdp, largest, switched = self.mdp, 0.0, 0
        model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
        rules = (float(mdp.gamma), self.sharpness, self.fineness, margin, self.usable.ravel())
        state = (self.floor, self.values, self.policy)
        for begin, end in blocks(len(order), self.progress):
            change, switches = _improve(*model, *rules, *state, order[begin:end])
            largest, switched = max(largest, change), switched + switches
        return largest, switched

    def sweep_both_ways(self, order: Ints, margin: float, times: int) -> None:
        """Sweep forward and back in storage order, which is cheap and favours no direction."""
        order = np.sort(order)
        backward = order[::-1].copy()
        for _ in range(times):
            self.sweep(backward, margin)
            self.sweep(order, margin)


@kernel
def _improve(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    actions: int,
    gamma: float,
    sharpness: float,
    fineness: float,
    margin: float,
    usable: Array,
    floor: Array,
    values: Array,
    policy: Array,
    order: Array,
) -> tuple[float, int]:
    largest, switched = 0.0, 0
    for at in range(len(order)):
        state = order[at]
        own = values[state]
        best, choice = floor[state] - own, -1
        current = best if policy[state] < 0 else -np.inf
        for action in range(actions):
            pair = np.uint32(state * actions + action)
            if not usable[pair]:
                continue
            # Differences keep their digits, and a chance of staying is solved for outright.
            gain, moves = 0.0, 0.0
            for outcome in range(first[pair], first[np.uint32(pair + 1)]):
                p, after = probability[outcome], next_state[outcome]
                later = 0.0 if ends[outcome] else values[after]
                if ends[outcome] or after != state:
                    moves += p
                gain += p * (reward[outcome] + (gamma * later - own))
            if moves < 1 - 1e-9:
                leaves = (1 - gamma) + gamma * moves
                if leaves > 0:
                    gain /= leaves
                elif gain <= margin:
                    continue
            if action == policy[state]:
                current = gain
            if gain > best:
                best, choice = gain, action
        if best > -np.inf:
            values[state] = own + best
            if best > current + min(margin, sharpness * (abs(own) + 100)):
                policy[state] = choice
                switched += 1
            elif best > current + fineness * abs(own):
                policy[state] = choice
            largest = abs(best) if abs(best) > largest else largest
    return largest, switched
