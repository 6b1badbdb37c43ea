"""Value iteration in place, on a window that slides outward from the rewards.

With slip, a state depends a little on states farther out, so a whole sweep carries the true
values only a few cells on. Sweeping just the band in which values still change costs a few
dozen backups a state, however long the routes are.
"""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import BLOCK, blocks
from gridstudio.mdp.solver.kernel import kernel, prefetch

# Backups a state, past which policy iteration is the quicker way.
_PATIENCE = 100
# Backups a state on the way there, to give it a fair policy to begin with.
_HASTE = 15
# So few states stay in the processor's cache.
_CACHED = 2000
# One sweep of the window in this many tries every action.
_TURNS = 3


@dataclass(frozen=True)
class Sweeps:
    """Sweeps `values` and `policy` in place. A value of NaN means not yet reached."""

    mdp: Mdp
    usable: Mask
    floor: Floats  # what a state gets by stopping, which is action -1
    values: Floats
    policy: Ints
    progress: Progress
    guess: Floats  # rough values, whose differences stand in for the states not yet reached
    bonus: float = 0.0  # added to every reward
    sharpness: float = np.inf  # no margin exceeds this share of a state's value, or of 100

    def sweep(self, order: Ints, margin: float) -> tuple[float, int]:
        """Sweep once. Returns the largest change, and how many actions improved by `margin`."""
        largest, switched = 0.0, 0
        no_layers = np.empty(0, np.int32)
        for begin, end in blocks(len(order), self.progress):
            window = np.array([begin, end, begin, end, begin, 0, 0])
            _, change, switches = self._run(order, no_layers, window, np.inf, margin, end - begin)
            largest, switched = max(largest, change), switched + switches
        return largest, switched

    def sweep_both_ways(self, order: Ints, margin: float, times: int) -> None:
        """Sweep forward and back in storage order, which is cheap and favours no direction."""
        order = np.sort(order)
        backward = order[::-1].copy()
        for _ in range(times):
            self.sweep(backward, margin)
            self.sweep(order, margin)

    def slide(self, order: Ints, follows: Ints, still: float, margin: float) -> bool:
        """Sweep a moving window of `order` until no change exceeds `still`; else return False.

        `order[i]` mostly depends on `order[follows[i]]`, so it enters the window after that.
        """
        window, size = np.zeros(7, np.int64), len(order)
        # Backups in hand: each state that leaves the window earns some more.
        credit, pace = 40 * size + min(_PATIENCE * size, 300_000), _PATIENCE
        while window[0] < size:
            behind = int(window[4])
            self.progress(behind / size)
            credit -= self._run(order, follows, window, still, margin, 2 * min(size, BLOCK))[0]
            credit += pace * (int(window[4]) - behind)
            if credit < 0:
                if not np.isnan(self.values[order[-1]]):
                    return False
                credit, pace, still = min(2 * size, 2 * BLOCK), _HASTE, 10 * still
        return pace == _PATIENCE

    def _run(
        self, order: Ints, follows: Ints, window: Ints, still: float, margin: float, budget: int
    ) -> tuple[int, float, int]:
        mdp = self.mdp
        model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
        rules = (float(mdp.gamma), self.bonus, self.sharpness, self.usable.ravel(), self.floor)
        state = (self.guess, self.values, self.policy)
        return _slide(*model, *rules, *state, order, follows, window, still, margin, budget)


@kernel
def _slide(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    actions: int,
    gamma: float,
    bonus: float,
    sharpness: float,
    usable: Array,
    floor: Array,
    guess: Array,
    values: Array,
    policy: Array,
    order: Array,
    follows: Array,
    window: Array,
    still: float,
    margin: float,
    budget: int,
) -> tuple[int, float, int]:
    back, front, at, restless, farthest = window[0], window[1], window[2], window[3], window[4]
    turn, lead, done, largest, switched = window[5], window[6], 0, 0.0, 0
    while done < budget:
        if at == front:
            back, farthest = restless, max(farthest, restless)
            if back == len(order):
                break
            # Admit one more layer, and enough that a wide window does not crawl; but only once
            # changes reach the last one.
            edge, least = front, front + ((front - back) >> 6)
            if front < len(order) and (back == front or lead >= follows[front]):
                while front < len(order) and (front <= least or follows[front] < edge):
                    front += 1
            # Other turns only follow the policy, so no state may leave on their word.
            turn = (turn + 1) % _TURNS if actions > 1 else 0
            at, restless = back, back if turn else front
        if len(order) > _CACHED and at + 16 < len(order):
            # The order jumps about in memory, and waiting for that would take most of the time.
            far, near = order[at + 16], order[at + 8]
            prefetch(first, far * actions)
            prefetch(usable, far * actions)
            prefetch(values, far)
            prefetch(policy, far)
            prefetch(floor, far)
            begin = first[np.uint32(near * actions)]
            prefetch(ends, begin)
            for line in (0, 8, 12):
                prefetch(next_state, begin + line)
                prefetch(probability, begin + line)
                prefetch(reward, begin + line)
        state = order[at]
        fresh = values[state] != values[state]
        own = 0.0 if fresh else values[state]
        best, choice = floor[state] - own, -1
        current = best if policy[state] < 0 else -np.inf
        low, high = 0, actions
        if turn and policy[state] >= 0:
            low, high = policy[state], policy[state] + 1
        for action in range(low, high):
            pair = np.uint32(state * actions + action)
            if not usable[pair]:
                continue
            # Differences keep their digits, and a chance of staying is solved for outright.
            gain, moves = bonus, 0.0
            for outcome in range(first[pair], first[np.uint32(pair + 1)]):
                p, after = probability[outcome], next_state[outcome]
                later = values[after]
                if ends[outcome]:
                    later, moves = 0.0, moves + p
                elif after == state:
                    later = own
                elif later != later:
                    later = own + (guess[after] - guess[state])
                else:
                    moves += p
                gain += p * (reward[outcome] + (gamma * later - own))
            if moves < 1 - 1e-9:
                leaves = (1 - gamma) + gamma * moves
                if leaves > 0:
                    gain /= leaves
                elif gain <= margin or still < np.inf:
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
            largest = abs(best) if abs(best) > largest else largest
        if still < np.inf and (fresh or abs(best) > still):
            lead = max(lead, at) if abs(best) > still else lead
            # The layer before may depend on this state, so the window keeps or regains it.
            behind = max(np.int64(follows[at]), 2 * farthest - front - 8)
            restless = min(restless, at if follows[at] < 0 else min(at, behind))
        at, done = at + 1, done + 1
    window[0], window[1], window[2], window[3], window[4] = back, front, at, restless, farthest
    window[5], window[6] = turn, lead
    return done, largest, switched
