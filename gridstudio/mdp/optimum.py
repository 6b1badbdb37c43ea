"""The optimal values of an MDP, by the quickest method that can vouch for them."""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.graph import Graph
from gridstudio.mdp.loops import Loops, find_loops
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.search import lower_bound, search, without_chance
from gridstudio.mdp.sweeps import Sweeper

TOLERANCE = 1e-6
_ROUNDING = 2.0**-52
_MOST_ROUNDS = 200


@dataclass(frozen=True)
class Optimum:
    values: Floats
    error: float
    losing: Mask
    gaining: Mask
    loops: Loops

    @property
    def converged(self) -> bool:
        # Past ten million, a float has too few digits for the absolute tolerance.
        enough = self.error <= TOLERANCE or self.error <= 1e-13 * np.nanmax(np.abs(self.values))
        return bool(enough and self.loops.decided)


def find_optimum(mdp: Mdp, progress: Progress) -> Optimum:
    graph = Graph(mdp, progress)
    loops = find_loops(graph)
    live, gaining, depth = mdp.playing, np.zeros(mdp.states, bool), None
    if mdp.gamma == 1 and (loops.gaining.any() or not mdp.deterministic):
        safe, depth = graph.surely_ending(graph.playable, loops.gaining | (loops.action >= 0))
        gaining = graph.distances(safe, loops.gaining) >= 0
        live = (depth >= 0) & ~gaining
    solver = _Solver(graph, loops, live)
    error = solver.solve(depth) if live.any() else 0.0
    finite = live & (solver.values > -np.inf)
    values = np.where(finite, solver.values, np.nan)
    values[mdp.terminal] = 0
    return Optimum(values, error, mdp.playing & ~finite & ~gaining, gaining, loops)


class _Solver:
    """Outside the `live` states values are -inf, which rules out any action that risks one."""

    def __init__(self, graph: Graph, loops: Loops, live: Mask) -> None:
        self.graph, self.mdp, self.live = graph, graph.mdp, live
        self.floor = np.where(live, loops.worth, -np.inf) if self.mdp.gamma == 1 else loops.worth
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
            self.values[self.live] = np.nan_to_num(self.floor[self.live], neginf=0)
            self.policy[self.live & (self.floor == -np.inf)] = 0
            return self._settle(np.flatnonzero(self.policy >= 0), TOLERANCE / 10)
        order, follows = self._sweep_order(depth)
        error = self._iterate_values(order, follows)
        return error if error <= TOLERANCE else self._iterate_policies(order)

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

    def _sweeper(self) -> Sweeper:
        state = (self.floor, self.values, self.policy)
        return Sweeper(self.mdp, self.mdp.allowed, *state, self.graph.progress)

    def _iterate_values(self, order: Ints, follows: Ints) -> float:
        sweeper, horizon = self._sweeper(), self._horizon(order)
        # A small world is solved to the last digits, which costs nothing that one can feel.
        aim = TOLERANCE / 2 if len(order) > 5000 else 1e-12
        noise = self._noise(order)
        still = max(aim / horizon / 8, noise)
        self.values[order], self.policy[order] = np.nan, -1
        error = np.inf
        for _ in range(4):
            rested = sweeper.slide(order, follows, still, noise, rounds=300)
            self.values[np.isnan(self.values)] = 0
            noise, horizon = self._noise(order), self._horizon(order)
            change = sweeper.sweep(order, noise)[0]
            error = self._error(change, order)
            if error <= aim or change <= 8 * noise or not rested:
                break
            still = max(min(still, aim / horizon / 8), noise)
        return error

    def _iterate_policies(self, order: Ints) -> float:
        """Policy iteration, with sweeps or a search to carry each improvement far."""
        order, sweeper = order.astype(np.uint32), self._sweeper()
        for _ in range(_MOST_ROUNDS):
            if self.mdp.gamma == 1:
                self._make_policy_end()
            stopped = order[self.policy[order] < 0]
            self.values[stopped] = self.floor[stopped]
            error = self._settle(order[self.policy[order] >= 0], self._noise(order))
            if error == np.inf:
                break
            noise = self._noise(order)
            change, switched = sweeper.sweep(order, 8 * noise + min(error, 1000 * noise))
            if not switched:
                return error
            if (error := self._error(change, order)) <= TOLERANCE / 10:
                return error
            if self.mdp.deterministic:
                search(self.graph, self.values, self.policy, self.live)
            else:
                for turn in range(30):
                    sweeper.sweep(order if turn % 2 else order[::-1].copy(), 8 * noise)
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
        from gridstudio.mdp.chains import settle

        return settle(self.mdp, self.policy, states, self.values, enough, self.graph.progress)

    def _noise(self, states: Ints) -> float:
        """The rounding error of one backup."""
        values = np.abs(self.values[states])
        return 2 * _ROUNDING * float(values.max(where=values < np.inf, initial=0))

    def _error(self, change: float, states: Ints) -> float:
        """A bound on the error after a sweep whose largest change was `change`."""
        horizon = self._horizon(states)
        # Rounding is counted too, which also rules out a zero change times an endless horizon.
        return (change + self._noise(states) / 2) * horizon if horizon < np.inf else np.inf

    def _horizon(self, states: Ints) -> float:
        """A bound on the discounted number of steps that a nearly optimal policy takes."""
        mdp = self.mdp
        horizon = 1 / (1 - mdp.gamma) if mdp.gamma < 1 else np.inf
        cost = -mdp.reward.max(where=~mdp.ends, initial=-np.inf) if horizon > 1000 else 0
        if cost > 0:
            # Every step costs, so a policy that is worth this much cannot take many.
            values = self.values[states]
            lowest = values.min(where=values > -np.inf, initial=0) - 2 * TOLERANCE
            horizon = min(horizon, 1 + (max(mdp.reward.max(), 0) - lowest) / cost)
        return float(horizon)
