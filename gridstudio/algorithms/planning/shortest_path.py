"""Dijkstra's algorithm, backward from the goals."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.overlays import MOST_DRAWN, Overlay, OverlayStyle
from gridstudio.engine.parts.backup import Backup, begin_backup
from gridstudio.engine.parts.choosing import fill_greedy
from gridstudio.engine.parts.core import Checks, Stop, first_outcome, log_episode
from gridstudio.engine.parts.queue import Queue, dequeue, enqueue
from gridstudio.engine.parts.tables import OwnPolicy, end_update
from gridstudio.engine.parts.watching import store_entry
from gridstudio.engine.state import index, length, number, table, widen
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform

# Each step costs at least this, so that among free steps the fewest win.
_LEAST_COST = 1e-7


def distance_through(d2: float, r: float, p: float) -> float:
    """Return cost + d(s′). A step costs what it loses, times the 1/p tries that it takes."""
    return max(-r, _LEAST_COST) / p + d2


def relax(learner: "ShortestPath", s: int, outcome: int, d2: float) -> None:
    """Dijkstra (1959): d(s) ← min(d(s), cost + d(s′)). The queue holds −d, and keeps the higher."""
    d = distance_through(d2, learner.rewards[outcome], learner.probabilities[outcome])
    enqueue(learner, s, -d)


@equation(sources={"r": "route_reward", "s2": "route_next"})
def shortest_path(v: Floats, s: int, r: float, s2: int, gamma: float) -> None:
    """Dijkstra (1959) has settled `s`. Its value is that of the step that begins its route."""
    v[s] = r + gamma * v[s2]


class ShortestPath(Backup, OwnPolicy, Queue):
    # The outcomes that lead into each state, and the state that each comes from.
    state_bounds: int = length()
    first_into: Ints = table(np.uint32, "state_bounds", given=True)
    into: Ints = table(np.uint32, "outcomes", given=True)
    comes_from: Ints = table(np.uint32, "outcomes", given=True)
    distance: Floats = table(np.float64, "states")  # infinite until the state is settled
    began_at: int = number(0)
    # The first step of the route from the state that was settled last.
    route_reward: float = number(0.0)
    route_next: int = index()

    @classmethod
    def check(cls, mdp: Mdp) -> None:
        if not mdp.goal.any():
            raise InputError(
                tr("Shortest path needs a goal to search from, and this world has none.")
            )

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.items = mdp.states
        self.state_bounds = mdp.states + 1
        self.into = np.argsort(mdp.next_state, kind="stable")
        self.first_into = np.append(0, np.bincount(mdp.next_state, minlength=mdp.states).cumsum())
        self.comes_from = mdp.by_outcome(np.arange(mdp.states, dtype=np.uint32))

    def adapt(self, mdp: Mdp) -> None:
        """Begin the search again, from the goals."""
        goals = np.flatnonzero(mdp.goal)
        self.clear_queue()
        self.queued, self.queue[: len(goals)], self.priorities[: len(goals)] = len(goals), goals, 0
        self.queue_place[goals] = np.arange(1, len(goals) + 1)
        self.values[:], self.policy_table = 0, uniform(mdp)
        self.distance = np.full(mdp.states, np.inf)
        self.began_at, self.stop = self.steps, 0

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "queued", self.queued or self.stop
        yield "route_next", self.route_next < self.states or not self.updated_at

    @classmethod
    def keeps_only_policy(cls, mdp: Mdp) -> bool:
        # Where a route can go wrong, its return is not the value of trying to follow it.
        return not mdp.certain or bool((mdp.goal & ~mdp.terminal).any())

    def unknown_states(self) -> Mask:
        unsettled: Mask = self.distance == np.inf
        return unsettled

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        frontier = self.queue[: min(self.queued, MOST_DRAWN)].astype(int)
        yield Overlay(tr("Frontier"), OverlayStyle.OUTLINE, frontier)

    def remark(self, lines: list[Line]) -> str:
        return tr("The nearest cell of the frontier is settled: no cheaper route to it can remain.")


def tick(learner: ShortestPath) -> None:
    """Settle the nearest state."""
    distance = -learner.priorities[0]
    state = dequeue(learner)
    if distance > 0:
        _choose_route(learner, state, distance)
    learner.distance[state] = distance
    for slot in range(learner.first_into[state], learner.first_into[state + 1]):
        outcome = widen(learner.into[slot])
        source = widen(learner.comes_from[outcome])
        if learner.distance[source] == np.inf:
            relax(learner, source, outcome, distance)
    learner.steps += 1
    if learner.queued == 0:
        log_episode(learner, 0.0, learner.steps - learner.began_at, False)
        learner.stop |= Stop.FINISHED.value


def _choose_route(learner: ShortestPath, state: int, distance: float) -> None:
    """Of the steps that keep to a cheapest route, take those with the best return."""
    best = -np.inf
    for action in range(learner.actions):
        learner.action_values[action] = -np.inf
        begin = first_outcome(learner, state, action)
        for outcome in range(begin, first_outcome(learner, state, action + 1)):
            onward, reward = widen(learner.next_states[outcome]), learner.rewards[outcome]
            earned = reward + learner.gamma * learner.values[onward]
            d = distance_through(learner.distance[onward], reward, learner.probabilities[outcome])
            if d <= distance * (1 + 1e-14):
                learner.action_values[action] = max(earned, learner.action_values[action])
                if earned > best:
                    best, learner.route_next, learner.route_reward = earned, onward, reward
    fill_greedy(learner.action_values, learner.action_values, 0.0)
    for action in range(learner.actions):
        store_entry(learner, learner.policy_table, state, action, learner.action_values[action])
    begin_backup(learner, state)
    shortest_path(learner)
    end_update(learner, learner.values[state])


ALGORITHM = Algorithm(
    name="shortest-path",
    title=later("Shortest path"),
    family=Family.PLANNING,
    summary=later(
        "Spreads out from the goals along the cheapest routes. It seeks no other reward."
    ),
    formula=later("d(s) ← min [cost + d(s′)];  V(s) ← r + γ V(s′)"),
    state=ShortestPath,
    tick=tick,
    equation=shortest_path,
)
