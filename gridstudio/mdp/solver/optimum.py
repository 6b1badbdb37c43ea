"""The optimal values of an MDP, by the quickest method that can vouch for them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.graph import Graph
from gridstudio.mdp.solver.loops import Loops, find_fates, find_loops, unroll
from gridstudio.mdp.solver.search import lower_bound, search, without_chance
from gridstudio.mdp.solver.sweeps import Sweeps

TOLERANCE = 1e-6
_ROUNDING = 2.0**-52
_MOST_ROUNDS = 200
# Pairs of plain sweeps that cost about as much as evaluating a policy.
_SWEEPS = 15


@dataclass(frozen=True)
class SolverOutput:
    values: Floats
    error: float
    losing: Mask
    gaining: Mask
    loops: Loops

    @property
    def converged(self) -> bool:
        # Past ten million, a float has too few digits for the absolute tolerance.
        enough = (
            self.error <= TOLERANCE
            or self.error <= 1e-13 * np.abs(np.nan_to_num(self.values)).max()
        )
        return bool(enough and self.loops.decided)


def find_optimum(mdp: Mdp, progress: Progress) -> SolverOutput:
    graph = Graph(mdp, progress)
    loops = find_loops(graph)
    live, gaining, depth = mdp.playing, np.zeros(mdp.states, bool), None
    if mdp.gamma == 1 and (loops.gaining.any() or not mdp.deterministic):
        fates = find_fates(graph, loops)
        live, gaining, depth = live & ~fates.losing & ~fates.gaining, fates.gaining, fates.depth
    floor, stand_in, solved = np.where(live, loops.worth, -np.inf), None, live
    if loops.flat and mdp.actions > 1 and not mdp.deterministic:
        unrolled, stand_in, left_out = unroll(graph, *loops.flat)
        graph, floor[loops.flat[1] >= 0] = Graph(unrolled, progress), -np.inf
        solved = live & ~left_out
    elif not mdp.deterministic:
        graph = Graph(mdp, progress)  # frees what it has gathered, which is seldom needed again
    solver = _Solver(graph, floor, solved)
    error = solver.solve(depth) if solved.any() else 0.0
    values = solver.values if stand_in is None else solver.values[stand_in]
    finite = live & (values != -np.inf)
    values[~finite] = np.nan
    if not (error <= TOLERANCE or error < np.abs(values[finite]).max(initial=0) / 100):
        values[:] = np.nan  # not even the first digits can be trusted
    # However small the error, a chance of success must not come out below 0.
    least, most = solver.rewards
    values.clip(0 if least >= 0 else -np.inf, 0 if most <= 0 else np.inf, out=values)
    values[mdp.terminal] = 0
    return SolverOutput(values, error, mdp.playing & ~finite & ~gaining, gaining, loops)


class _Solver:
    """Finds the values of the `live` states. Others are -inf, which rules out risking them."""

    def __init__(self, graph: Graph, floor: Floats, live: Mask) -> None:
        self.graph, self.mdp, self.floor, self.live = graph, graph.mdp, floor, live
        self.values = self.floor.copy()
        self.policy = np.full(self.mdp.states, -1, np.int32)

    def solve(self, depth: Ints | None) -> float:
        """Find the values, and return a bound on their error."""
        mdp = self.mdp
        if mdp.deterministic:
            self._start_low(mdp)
            if search(self.graph, self.values, self.policy, self.live).complete:
                return 0.0
            return self._iterate_policies(np.flatnonzero(self.live & (self.values > -np.inf)))
        if mdp.actions == 1 and not self._drifts():
            return self._solve_chain()
        order, follows = self._sweep_order(depth)
        error = self._iterate_values(order, follows)
        return error if error <= TOLERANCE else self._iterate_policies(order)

    def _solve_chain(self) -> float:
        from gridstudio.mdp.solver.chains import settle_by_round_trips

        states = np.flatnonzero(self.live & (self.floor == -np.inf))
        self.values[states], self.policy[states] = 0, 0
        error = self._settle(states, TOLERANCE / 10)
        if error > max(TOLERANCE, 1e-10 * np.abs(self.values[states]).max(initial=0)):
            error = settle_by_round_trips(self.mdp, states, self.values, self.graph.progress)
        return error

    def _start_low(self, model: Mdp) -> None:
        if model.gamma < 1:
            self.values[self.live] = lower_bound(model)

    def _drifts(self) -> bool:
        """Whether a chain is large and mostly goes one way, so that sweeps beat elimination."""
        likely = np.count_nonzero((self.mdp.probability > 0.7) & ~self.mdp.ends)
        return bool(likely > max(0.9 * np.count_nonzero(self.live), 2000))

    def _sweep_order(self, depth: Ints | None) -> tuple[Ints, Ints]:
        """The live states, each after its likeliest successor, and where that successor is."""
        guide = without_chance(self.graph)
        self._start_low(guide)
        turn = search(Graph(guide, self.graph.progress), self.values, self.policy, self.live).turn
        states = np.flatnonzero(self.live)
        late = int(turn.max()) + 1 + (0 if depth is None else depth[states])
        key = np.where(turn[states] > 0, turn[states], late).astype(np.int64)
        # Sorting keys with the state in their low bits is several times faster than argsort.
        order = np.sort(key << 32 | states).astype(np.uint32)
        place = np.full(guide.states, -1, np.int32)
        place[order] = np.arange(len(order))
        pairs = order.astype(np.intp) * guide.actions + self.policy[order].clip(0)
        return order, np.where(guide.ends[pairs], np.int32(-1), place[guide.next_state[pairs]])

    def _sweeper(self, guess: Floats) -> Sweeps:
        state = (self.floor, self.values, self.policy)
        return Sweeps(self.mdp, self.mdp.allowed, *state, self.graph.progress, guess)

    def _iterate_values(self, order: Ints, follows: Ints) -> float:
        guess = np.nan_to_num(self.values, neginf=self._lowest(order))
        if self.mdp.gamma < 1 and self._least_cost == 0:
            # Where steps are free, chance can make values fade far faster than the guide's do.
            guess[:] = 0
        sweeper = self._sweeper(guess)
        # A small world is solved to the last digits, which costs nothing that one can feel.
        aim = TOLERANCE / 2 if len(order) > 5000 else 1e-12
        noise, change = self._noise(order), np.inf
        still = max(aim / min(self._horizon(order), 1e5) / 2, noise)
        self.values[order], self.policy[order] = np.nan, -1
        # Among free steps a policy can dawdle for ages, and its equations are then hard to solve.
        sliding, brisk = True, 2 if self.mdp.gamma == 1 and self._least_cost == 0 else 30
        while True:
            if sliding:
                rested = sweeper.slide(order, follows, still, noise)
                np.copyto(self.values, guess, where=np.isnan(self.values))
            else:
                sweeper.sweep_both_ways(order, noise, _SWEEPS)
            noise, before = self._noise(order), change
            change = sweeper.sweep(order, noise)[0]
            error = self._error(change, order)
            if error <= aim:
                return error
            if change <= max(16 * noise, aim / 1e5):
                break
            if not change < before / brisk or (sliding and not rested):
                if not sliding:
                    return error
                sliding = False
            # Far-reaching steps, such as falls, unsettle what the window had left behind.
            still = max(min(aim / min(self._horizon(order), 1e5) / 4, change / 8), noise)
        if error > TOLERANCE and not (self.floor > -np.inf).any():
            return self._bracket(order, follows, 8 * max(change, noise))
        return error

    def _bracket(self, order: Ints, follows: Ints, nudge: float) -> float:
        """Bound the error where nothing bounds the horizon.

        Values that nearly fit rewards raised by `nudge` are above the optimum, since a true
        backup lowers them all; those that nearly fit lowered rewards are below it.
        """
        error = 0.0
        for bonus in (nudge, -nudge):
            values = self.values.copy()
            sweeper = replace(self._sweeper(values), values=values, bonus=bonus)
            sweeper.slide(order, follows, nudge / 4, np.inf)
            if not sweeper.sweep(order, np.inf)[0] < 0.75 * nudge:
                return np.inf
            error = max(error, float(np.abs(values[order] - self.values[order]).max()))
        return error

    def _iterate_policies(self, order: Ints) -> float:
        """Policy iteration, with sweeps or a search to carry each improvement far."""
        # The margin follows the largest value, which must not hide gains among the small ones.
        sweeper = replace(self._sweeper(self.values), sharpness=1e-12)
        order = order.astype(np.uint32)
        # Among free loops everything ties, and only full precision tells a gain from noise.
        careful = always_careful = bool((self.floor > -np.inf).any())
        roundings = 8.0
        for _ in range(_MOST_ROUNDS):
            if self.mdp.gamma == 1:
                self._make_policy_end()
            stopped = order[self.policy[order] < 0]
            self.values[stopped] = self.floor[stopped]
            acting = order[self.policy[order] >= 0]
            error = self._settle(acting, self._noise(order) if careful else np.inf)
            if error == np.inf:
                break
            margin = roundings * self._noise(order)
            change, switched = sweeper.sweep(order, margin + min(error, 100 * margin))
            if careful and not switched:
                # Where rounding swallows the rewards, a far better policy may have gone unseen.
                blind = self.mdp.actions > 1 and margin > np.abs(self.rewards).max() / 100
                return np.inf if blind else error
            if change < 16 * margin:
                roundings *= 1.5  # or else rounding could flip a few ties for ever
            careful = always_careful or not switched or change < 1e4 * margin
            if (error := self._error(change, order)) <= TOLERANCE / 10 and len(order) > 5000:
                return error
            if switched and self.mdp.deterministic:
                search(self.graph, self.values, self.policy, self.live)
            elif switched:
                sweeper.sweep_both_ways(order, margin, _SWEEPS)
        return np.inf

    def _make_policy_end(self) -> None:
        """Redirect the states from which the policy would never end or stop."""
        graph, can_stop = self.graph, self.floor > -np.inf
        stops = can_stop & (self.policy < 0)
        stuck = self.live & (graph.distances_to_end(graph.pairs_of(self.policy), stops) < 0)
        if stuck.any():
            self.policy[stuck] = -1
            havens = (self.live & ~stuck) | can_stop
            graph.descend(
                *graph.surely_ending(graph.playable & stuck[:, None], havens), self.policy
            )
            self.policy[stops | (stuck & can_stop)] = -1

    def _settle(self, states: Ints, enough: float) -> float:
        from gridstudio.mdp.solver.chains import settle

        return settle(self.mdp, self.policy, states, self.values, enough, self.graph.progress)

    def _lowest(self, states: Ints) -> float:
        values = self.values[states]
        return float(values.min(where=values > -np.inf, initial=0))

    def _noise(self, states: Ints) -> float:
        """The rounding error of one backup."""
        values = np.abs(self.values[states])
        # Rewards that cancel leave rounding too, but a huge penalty is seldom paid.
        largest_reward = min(max(self.rewards[1], -self.rewards[0]), 100)
        return 2 * _ROUNDING * float(values.max(where=values < np.inf, initial=largest_reward))

    @cached_property
    def rewards(self) -> tuple[float, float]:
        return self.mdp.reward.min(), self.mdp.reward.max()

    @cached_property
    def _least_cost(self) -> float:
        return float(-self.mdp.reward.max(where=~self.mdp.ends, initial=-np.inf))

    def _error(self, change: float, states: Ints) -> float:
        """A bound on the error after a sweep whose largest change was `change`."""
        horizon = self._horizon(states)
        # Rounding is counted too, which also rules out a zero change times an endless horizon.
        return (change + self._noise(states) / 2) * horizon if horizon < np.inf else np.inf

    def _horizon(self, states: Ints) -> float:
        """A bound on the discounted number of steps that a nearly optimal policy takes."""
        mdp = self.mdp
        horizon = 1 / (1 - mdp.gamma) if mdp.gamma < 1 else np.inf
        if horizon > 1000 and self._least_cost > 0:
            # Every step costs, so a policy that is worth this much cannot take many.
            lowest = self._lowest(states) - 2 * TOLERANCE
            horizon = min(horizon, 1 + (max(self.rewards[1], 0) - lowest) / self._least_cost)
        return float(horizon)
