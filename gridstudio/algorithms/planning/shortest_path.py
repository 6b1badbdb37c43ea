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


@equation(sources={"r": "route_reward", "s2": "route_next"})
def shortest_path(v: Floats, s: int, r: float, s2: int, gamma: float) -> None:
    """Dijkstra (1959). The step to `s2` begins the best of the cheapest routes from `s`."""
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
        self.comes_from = np.arange(mdp.states, dtype=np.uint32).repeat(
            np.diff(mdp.first[:: mdp.actions])
        )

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
        yield Overlay(
            tr("Frontier"),
            OverlayStyle.OUTLINE,
            self.queue[: min(self.queued, MOST_DRAWN)].astype(int),
        )

    def remark(self, lines: list[Line]) -> str:
        return tr("The nearest cell of the frontier is settled: no cheaper route to it can remain.")


def _cost(learner: ShortestPath, outcome: int) -> float:
    """Return what the step loses, times the tries that it takes to turn out this way."""
    return float(max(-learner.rewards[outcome], _LEAST_COST) / learner.probabilities[outcome])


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
            enqueue(learner, source, -(distance + _cost(learner, outcome)))
    learner.steps += 1
    if learner.queued == 0:
        log_episode(learner, 0.0, learner.steps - learner.began_at, False)
        learner.stop |= Stop.FINISHED.value


def _choose_route(learner: ShortestPath, state: int, distance: float) -> None:
    """Of the steps that keep to a cheapest route, take those with the best return."""
    best = -np.inf
    for action in range(learner.actions):
        learner.action_values[action] = -np.inf
        for outcome in range(
            first_outcome(learner, state, action), first_outcome(learner, state, action + 1)
        ):
            onward = widen(learner.next_states[outcome])
            earned = learner.rewards[outcome] + learner.gamma * learner.values[onward]
            if learner.distance[onward] + _cost(learner, outcome) <= distance * (1 + 1e-14):
                learner.action_values[action] = max(earned, learner.action_values[action])
                if earned > best:
                    best, learner.route_next = earned, onward
                    learner.route_reward = learner.rewards[outcome]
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
    formula=later("d(s) ← min [cost + d(s′)]"),
    state=ShortestPath,
    tick=tick,
    equation=shortest_path,
)
