"""Value iteration in place: on a window that slides outward from the rewards, then on all states.

With slip, a state depends a little on states farther out, so a whole sweep carries the true
values only a few cells on. Sweeping just the band in which values still change costs a few
dozen backups a state, however long the routes are. Whole sweeps, extrapolated, settle what a band
cannot: loops, and falls back to the start.
"""

from copy import copy
from functools import partial

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import BLOCK
from gridstudio.mdp.solver.bounds import TOLERANCE, horizon_of, noise_of
from gridstudio.mdp.solver.extrapolation import Extrapolation
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.packed import BACKWARD, BOOSTED, FORWARD, pack, steps_per_layer, sweep

# Backups a state in the window, and whole sweeps, past which the next method is the quicker way.
_PATIENCE, _MOST_SWEEPS = 600, 3000
# The same sweeps where nothing bounds the horizon, and they seldom have the last word.
_MOST_UNBOUNDED = 400
# A turn has so many sweeps. In the first turns the best actions change too much for a leap.
_SWEEPS_PER_LEAP, _FIRST_LEAP, _SLOW = 4, 3, 24
# The states that enter or leave the window together.
_STRETCH = 32
# A guess that is too low is soon put right. One that is too high draws the best actions to it.
_CAUTION = 1.3


class ValueIteration:
    """Iterates the values of the states `order`, which it keeps in that order."""

    def __init__(
        self, mdp: Mdp, order: Ints, floor: Floats, values: Floats, progress: Progress
    ) -> None:
        self._packed, tops = pack(mdp, order, values, progress)
        self._top_step, self._top_exit = map(float, tops)
        self._gamma, self._progress = float(mdp.gamma), progress
        self._floor, self.values = floor[order], values[order]
        self.only_ends_pay = self._top_step == 0 and mdp.reward.min() >= 0

    def solve(self, aim: float, follows: Ints | None) -> float:
        """Find the values to within `aim` if rounding allows, and return a bound on their error.

        If `follows` is given, the state at each place mostly depends on the one at that place.
        """
        if follows is not None and len(follows) > 16 * _STRETCH:
            self._slide(follows, self._enough(aim) / 2)
        while True:
            enough = self._enough(aim)
            change = self._converge(enough, ordered=follows is not None)
            # What is enough depends on the values, which were rough before.
            if not self._enough(aim) < change <= enough:
                break
        horizon, noise = self._horizon(), self._noise()
        for _ in range(_SWEEPS_PER_LEAP):
            # The last digits decide which actions tie.
            if noise < change <= 4 * noise:
                change = self._sweep(FORWARD)
        # Rounding is counted too, which also rules out a zero change times an endless horizon.
        error = (change + noise / 2) * horizon if horizon < np.inf and change < np.inf else np.inf
        if error > TOLERANCE and change <= enough and not (self._floor > -np.inf).any():
            error = self._bracket(8 * max(change, noise), follows is not None)
            # Remote chances of success are left to policy iteration, which keeps their digits.
            if self.only_ends_pay and ((self.values > 0) & (self.values < 1000 * error)).any():
                return np.inf
        return error

    def _enough(self, aim: float) -> float:
        """A change so small that the values are within `aim`, or that rounding hides the rest."""
        return max(0.9 * aim / min(self._horizon(), 1e5), 4 * self._noise())

    def _horizon(self) -> float:
        lowest = float(self.values[self.values.argmin()])
        return horizon_of(self._gamma, self._top_step, self._top_exit, lowest)

    def _noise(self) -> float:
        # Rewards that cancel leave rounding too, but a huge one is seldom paid.
        reward = min(max(self._top_step, self._top_exit, 1e-100), 100)
        highest, lowest = self.values[self.values.argmax()], self.values[self.values.argmin()]
        return noise_of(max(float(highest), -float(lowest), reward))

    def _bracket(self, nudge: float, ordered: bool) -> float:
        """Bound the error where nothing bounds the horizon.

        Values that nearly fit rewards raised by `nudge` are above the optimum, since a true
        backup lowers them all; those that nearly fit lowered rewards are below it.
        """
        error = 0.0
        for bonus in (nudge, -nudge):
            nudged = copy(self)
            nudged.values = self.values.copy()
            nudged._packed = self._packed._replace(bases=self._packed.bases + bonus)
            if not nudged._converge(nudge / 2, ordered) < 0.75 * nudge:
                return np.inf
            error = max(error, float(np.abs(nudged.values - self.values).max()))
        return error

    def _sweep(self, manner: int) -> float:
        self._progress(None)
        return sweep(*self._packed, self._floor, self.values, 0, len(self.values), manner)

    def _converge(self, enough: float, ordered: bool) -> float:
        """Sweep until a sweep changes little `enough`, or too slowly. Returns its change."""
        values, forward = self.values, BOOSTED if ordered else FORWARD
        if (least := self._sweep(forward)) <= enough:
            return least
        most = _MOST_SWEEPS if self._horizon() < np.inf else _MOST_UNBOUNDED
        patience, waited = 10 + int(len(values) ** 0.5 / 2), 0
        extrapolation, best, both_ways = None, values.copy(), not ordered
        for turn in range(1, most // _SWEEPS_PER_LEAP):
            for number in range(_SWEEPS_PER_LEAP):
                change = self._sweep(BACKWARD if both_ways and number % 2 == 0 else forward)
                if change <= enough:
                    return change
            waited += 1
            if change < least / 2:
                least, waited, best[:] = change, 0, values
            elif waited > patience or not change < 1000 * least:
                if not change < 2 * least:
                    values[:] = best
                if forward == FORWARD:
                    break
                extrapolation, forward, waited = None, FORWARD, 0
            if turn == _SLOW and not both_ways:
                # Where the best actions go against the order, a sweep their way does far more.
                extrapolation, both_ways = None, self._sweep(BACKWARD) > 3 * change
            if extrapolation:
                extrapolation.leap()
            elif turn >= _FIRST_LEAP or not ordered:
                extrapolation = Extrapolation(values)
        return self._sweep(FORWARD)

    def _slide(self, follows: Ints, still: float) -> None:
        """Sweep a moving window until no change exceeds `still`, or it grows wide or slow."""
        values, size = self.values, len(follows)
        # States beyond the window keep in step with it, unless their values only rise from 0.
        pays = values - self._gamma * values.take(follows) if values.any() else np.zeros(0)
        tables = (*self._packed, self._floor, values, follows, pays, self._gamma)
        guess_from = partial(_extend, self._packed.width, self._packed.boosts, *tables[-4:])
        # A fall reaches far beyond the window, and the guide's values there know of no slip.
        guess_from(0, size)
        window, spent = np.zeros(4, np.int64), 0
        while (back := int(window[0])) < size:
            self._progress(back / size)
            is_wide = int(window[1]) - back > size / 2 and back < size / 5
            if is_wide or spent > 10 * size + _PATIENCE * back:
                break
            spent += _slide(*tables, window, still, min(4 * size, 8 * BLOCK))
        guess_from(int(window[1]), size)


@kernel
def _extend(
    width: int,
    boosts: Array,
    values: Array,
    follows: Array,
    pays: Array,
    gamma: float,
    begin: int,
    reach: int,
) -> int:
    """Guess the values from `begin` on while they follow places before `reach`; return the end."""
    for at in range(begin, len(pays)):
        if follows[at] >= reach or (at > 2 * reach + _STRETCH and follows[at] < 0):
            return at
        if follows[at] >= 0:
            before, steps = values[follows[at]], steps_per_layer(width, boosts, at)
            rise = pays[at] - (1 - gamma) * before
            steps *= _CAUTION if rise < 0 else 0.0
            values[at] = before + rise * steps / (1 + max(steps - 1, 0.0) * (1 - gamma))
    return len(pays)


@kernel(rounds=lambda *arguments: 12 * arguments[-1])
def _slide(
    width: int,
    starts: Array,
    bases: Array,
    boosts: Array,
    places: Array,
    weights: Array,
    floor: Array,
    values: Array,
    follows: Array,
    pays: Array,
    gamma: float,
    window: Array,
    still: float,
    budget: int,
) -> int:
    back, front, lead, farthest = window[0], window[1], window[2], window[3]
    packed, size, done = (width, starts, bases, boosts, places, weights), len(values), 0
    # Values that leap up from 0 would overshoot if boosted.
    manner = BOOSTED if len(pays) else FORWARD
    while done < budget and back < size:
        # Admit one more layer, and enough that a wide window does not crawl; but only once
        # changes reach the last one.
        edge, least = front, front + max((front - back) >> 6, 4)
        if front < size and (back == front or lead >= follows[front]):
            while front < size and (front <= least or follows[front] < edge):
                front += 1
            # Twice, since the window may end within a layer.
            beyond = _extend(width, boosts, values, follows, pays, gamma, edge, front)
            _extend(width, boosts, values, follows, pays, gamma, beyond, beyond)
        restless, lead = front, 0
        for at in range(back, front, _STRETCH):
            end = min(at + _STRETCH, front)
            if sweep(*packed, floor, values, at, end, manner) > still:
                restless, lead = min(restless, at), end
        done += front - back
        if restless < front and follows[restless] >= 0:
            # The layer before may depend on this one, so the window keeps or regains it.
            restless = min(restless, max(np.int64(follows[restless]), 2 * farthest - front - 8))
        back, farthest = restless, max(farthest, restless)
    window[0], window[1], window[2], window[3] = back, front, lead, farthest
    return done
