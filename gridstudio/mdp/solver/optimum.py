"""The optimal values of an MDP, by the quickest method that can vouch for them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import filled
from gridstudio.mdp.solver.bounds import SMALL, SMALL_CHAIN, TOLERANCE, aim_for
from gridstudio.mdp.solver.graph import Graph, in_large_part, is_well_mixed, strong_components
from gridstudio.mdp.solver.loops import Loops, find_fates, find_loops, unroll
from gridstudio.mdp.solver.modified_policy_iteration import solve_in_rounds
from gridstudio.mdp.solver.parts import restricted, solve_in_parts
from gridstudio.mdp.solver.policy_iteration import PolicyIteration
from gridstudio.mdp.solver.search import lower_bound, search, without_chance
from gridstudio.mdp.solver.shape import shape_of
from gridstudio.mdp.solver.value_iteration import ValueIteration

# In the guide to the order of sweeps, a fair chance of moving beats a better one of staying put.
_STAYING = 0.4
# The guide need not go round a loop that pays more often than this.
_GUIDE_VISITS = 4
# An error that rounding keeps above the aim, but that no slower method need improve on.
_CLOSE = 1e-8


class Optimum(NamedTuple):
    """The fields of an `Exact`, but for its MDP."""

    values: Floats
    converged: bool
    error: float
    losing: Mask
    gaining: Mask
    gaining_loop: Mask
    resting: Ints


def find_optimum(mdp: Mdp, progress: Progress) -> Optimum:
    graph, floor = Graph(mdp, progress), filled(mdp.states, -np.inf)
    values = floor.copy()
    if mdp.gamma < 1:
        error = _solve(graph, floor, mdp.playing, None, values)
    elif (error := _try_costly_parts(graph, floor, values)) == np.inf:
        del floor, values
        return _find_undiscounted(mdp, progress)
    converged = _finish(mdp, values, ~mdp.playing, error)
    none, resting = np.zeros(len(values), bool), filled(len(values), -1, np.int32)
    return Optimum(values, converged, error, none, none.copy(), none.copy(), resting)


def _try_costly_parts(graph: Graph, floor: Floats, values: Floats) -> float:
    """Solve a large MDP of small parts in which every step costs, or return an infinite error.

    Its values are all finite, and looking for its loops would take longer than solving it.
    """
    mdp, live, progress = graph.mdp, graph.mdp.playing, graph.progress
    count = int(np.count_nonzero(live))
    if count <= SMALL or mdp.deterministic or in_large_part(graph.steps, live, count) is not None:
        return np.inf
    label, height = strong_components(graph.steps, mdp.allowed, live, progress)
    return solve_in_parts(mdp, label, height, floor, values, aim_for(count), None, progress)


def _find_undiscounted(mdp: Mdp, progress: Progress) -> Optimum:
    graph = Graph(mdp, progress)
    loops = find_loops(graph)
    live, gaining, depth = mdp.playing, np.zeros(mdp.states, bool), None
    if loops.gaining.any() or not mdp.deterministic:
        fates = find_fates(graph, loops)
        live, gaining, depth = live & ~fates.losing & ~fates.gaining, fates.gaining, fates.depth
    floor, stand_in, solved = np.where(live, loops.worth, -np.inf), None, live
    if loops.flat and mdp.actions > 1 and not mdp.deterministic:
        unrolled, stand_in, left_out = unroll(graph, *loops.flat)
        graph, floor[loops.flat[1] >= 0] = Graph(unrolled, progress), -np.inf
        solved = live & ~left_out
    elif not mdp.deterministic:
        graph = Graph(mdp, progress)  # frees what it has gathered, which is seldom needed again
    values = floor.copy()
    error = _solve(graph, floor, solved, depth, values)
    values = values if stand_in is None else values[stand_in]
    unknown = ~live | (values == -np.inf)
    converged = _finish(mdp, values, unknown, error) and loops.decided
    losing, resting = mdp.playing & unknown & ~gaining, _resting(loops, values, error)
    return Optimum(values, converged, error, losing, gaining, loops.gaining, resting)


def _finish(mdp: Mdp, values: Floats, unknown: Mask, error: float) -> bool:
    """Give `values` the form that `Exact` promises. Returns whether they have converged."""
    blanks = unknown.nonzero()
    values[blanks] = 0
    lowest, highest = float(values[values.argmin()]), float(values[values.argmax()])
    size, slack = max(-lowest, highest), max(error, TOLERANCE)
    if not (error <= TOLERANCE or error < size / 100 < np.inf):
        values[:], size = np.nan, 0.0  # not even the first digits can be trusted
    # However small the error, a chance of success must not come out below 0.
    elif -slack < lowest < 0 and mdp.reward.min() >= 0:
        values.clip(min=0, out=values)
    elif 0 < highest < slack and mdp.reward.max() <= 0:
        values.clip(max=0, out=values)
    values[blanks] = np.nan
    values[mdp.terminal] = 0
    # Past ten million, a float has too few digits for the absolute tolerance.
    return bool(error <= TOLERANCE or error <= 1e-13 * size)


def _resting(loops: Loops, values: Floats, error: float) -> Ints:
    """The action round a free loop where that is best, else -1."""
    states = np.flatnonzero(loops.action >= 0)
    slack = 2 * min(error, 1e-6) + 1e-12 * np.abs(loops.worth[states])
    resting = loops.action.copy()
    resting[states[~(values[states] <= loops.worth[states] + slack)]] = -1
    return resting


def _solve(graph: Graph, floor: Floats, live: Mask, depth: Ints | None, values: Floats) -> float:
    """Fill in the `live` states' values, part by part if no part is most of the whole."""
    mdp, progress, count = graph.mdp, graph.progress, int(np.count_nonzero(live))
    if not count:
        return 0.0
    if mdp.deterministic:
        return _Solver(graph, floor, live, values).search()
    if mdp.actions == 1 and count <= SMALL_CHAIN:
        return _Solver(graph, floor, live, values).solve_chain(TOLERANCE / 10)
    aim = aim_for(count)
    error = _try_rounds(graph, values, aim) if mdp.gamma < 1 else None
    if error is not None and error <= max(aim, _CLOSE):
        return error
    if error is not None and error < np.inf and mdp.actions > 1:
        return _Solver(graph, floor, live, values).iterate_policies(np.flatnonzero(live), aim)
    if mdp.gamma < 1 and (origin := in_large_part(graph.steps, live, count)) is not None:
        return _Solver(graph, floor, live, values).solve(depth, aim, origin, error is not None)
    label, height = strong_components(graph.steps, mdp.allowed, live, progress)
    sizes = np.bincount(label + 1)[1:]
    if sizes.max() > count / 2:
        origin = int((label == sizes.argmax()).argmax())
        return _Solver(graph, floor, live, values).solve(depth, aim, origin, error is not None)

    def solve_some(states: Ints, aim: float) -> float:
        some, own = restricted(mdp, states, values), floor[states]
        solver = _Solver(Graph(some, progress), floor[states], some.playing, own)
        error = solver.solve(None if depth is None else depth[states], aim, 0)
        values[states] = own
        return error

    return solve_in_parts(mdp, label, height, floor, values, aim, solve_some, progress)


def _try_rounds(graph: Graph, values: Floats, aim: float) -> float | None:
    """Solve a discounted MDP in rounds, or return None if it should first be cut into parts."""
    mdp, shape = graph.mdp, shape_of(graph.mdp)
    if shape.lined_up:
        return solve_in_rounds(mdp, values, aim, False, graph.progress)
    # With no end, there is seldom more than one part, or a long route that a search would find.
    if mdp.has_ends:
        return None
    mixed = is_well_mixed(graph.steps, 0, mdp.states)
    if mixed or shape.uneven:
        return solve_in_rounds(mdp, values, aim, mixed, graph.progress)
    return None


class _Solver:
    """Finds the values of the `live` states. Others are -inf, which rules out risking them."""

    def __init__(self, graph: Graph, floor: Floats, live: Mask, values: Floats) -> None:
        self.graph, self.mdp, self.floor, self.live = graph, graph.mdp, floor, live
        self.values, self.policy = values, filled(len(values), -1, np.int32)

    @cached_property
    def policies(self) -> PolicyIteration:
        return PolicyIteration(self.graph, self.floor, self.live, self.values, self.policy)

    def search(self) -> float:
        """As `solve`, where nothing is left to chance."""
        self._start_low(self.mdp)
        if search(self.graph, self.values, self.policy, self.live).complete:
            return 0.0
        return self.policies.solve(np.flatnonzero(self.live & (self.values > -np.inf)))

    def solve(self, depth: Ints | None, aim: float, origin: int, tried: bool = False) -> float:
        """Find the values, and return a bound on their error.

        `origin` is a typical state. If rounds have been `tried`, they are not tried again.
        """
        mdp, values, progress = self.mdp, self.values, self.graph.progress
        if mdp.deterministic:
            return self.search()
        mixed = is_well_mixed(self.graph.steps, origin, int(np.count_nonzero(self.live)))
        if mixed and mdp.gamma < 1 and not tried:
            error = solve_in_rounds(mdp, values, aim, True, progress)
            if error <= max(aim, _CLOSE):
                return error
        if mdp.actions == 1 and (mixed or not self._drifts()):
            return self.solve_chain(max(aim / 5, TOLERANCE / 1000))
        order, follows = (np.flatnonzero(self.live), None) if mixed else self._sweep_order(depth)
        error = self._iterate_values(order, follows, aim)
        if error <= max(aim, _CLOSE):
            return error
        if mdp.actions == 1:
            return self.solve_chain(max(aim / 5, TOLERANCE / 1000))
        return self.iterate_policies(order, aim)

    def _iterate_values(self, order: Ints, follows: Ints | None, aim: float) -> float:
        mdp, values = self.mdp, self.values
        iteration = ValueIteration(mdp, order, self.floor, values, self.graph.progress)
        guess = iteration.values
        if follows is None or iteration.only_ends_pay:
            # Where steps are free, chance can make values fade far faster than the guide's do.
            guess[:] = 0
        elif guess[guess.argmin()] == -np.inf:
            guess[guess == -np.inf] = guess.min(where=guess > -np.inf, initial=0)
        error = iteration.solve(aim, follows)
        values[order] = guess
        return error

    def iterate_policies(self, order: Ints, aim: float) -> float:
        # Where free steps meet rewards of both signs, values a little too high favour a policy that
        # dawdles for ages, and whose equations are hard to solve. The guide's policy hurries.
        if self.mdp.gamma < 1 or self.mdp.reward.min() >= 0 or self.policies.tops[0] < 0:
            self.policies.improve(order.astype(np.uint32))
        if self.mdp.gamma == 1:
            if (error := self.policies.solve(order, aim, tentative=True)) <= TOLERANCE:
                return error
            # Begin again, from the policy that heads most directly for an end.
            self.policy[order], self.values[order] = -1, 0
        return self.policies.solve(order, aim)

    def solve_chain(self, enough: float) -> float:
        """As `solve`, by its linear equations, where there is no choice of action."""
        from gridstudio.mdp.solver.chains import settle, settle_by_round_trips

        mdp, values, progress = self.mdp, self.values, self.graph.progress
        states = np.flatnonzero(self.live & (self.floor == -np.inf))
        values[:], values[states], self.policy[states] = self.floor, 0, 0
        error = settle(mdp, self.policy, states, values, enough, progress)
        if error > max(TOLERANCE, 1e-10 * np.abs(values[states]).max(initial=0)):
            error = settle_by_round_trips(mdp, states, values, progress)
        return error

    def _start_low(self, model: Mdp) -> None:
        if model.gamma < 1:
            self.values.fill(lower_bound(model))

    def _drifts(self) -> bool:
        """Whether a chain is large and mostly goes one way, so that sweeps beat elimination."""
        likely = np.count_nonzero((self.mdp.probability > 0.7) & ~self.mdp.ends)
        return bool(likely > max(0.9 * np.count_nonzero(self.live), 2000))

    def _sweep_order(self, depth: Ints | None) -> tuple[Ints, Ints]:
        """The live states, each after its likeliest successor, and where that successor is."""
        guide = without_chance(self.graph, _STAYING)
        self._start_low(guide)
        graph = Graph(guide, self.graph.progress)
        turn = search(graph, self.values, self.policy, self.live, _GUIDE_VISITS).turn
        (states,) = self.live.nonzero()
        key = turn[states].astype(np.int64)
        if np.count_nonzero(key) < len(key):
            late = int(key.max()) + 1 + (0 if depth is None else depth[states])
            key = np.where(key > 0, key, late)
        # Sorting keys with the state in their low bits is several times faster than argsort.
        order = key << 32 | states
        order.sort()
        order &= 0xFFFFFFFF
        place = filled(guide.states, -1, np.int32)
        place[order] = np.arange(len(order), dtype=np.int32)
        pairs = order * guide.actions + np.maximum(self.policy[order], 0)
        follows = place.take(guide.next_state[pairs])
        follows[guide.ends[pairs]] = -1
        return order, follows
