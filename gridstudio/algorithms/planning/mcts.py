"""Monte Carlo tree search."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.overlays import MOST_DRAWN, Overlay, OverlayStyle
from gridstudio.engine.parts.acting import GREEDY, Acting, current_state, move
from gridstudio.engine.parts.choosing import best_action, largest, random_action
from gridstudio.engine.parts.core import Checks, has_action, is_noisy, sample_outcome, sample_reward
from gridstudio.engine.parts.random_numbers import random_bits
from gridstudio.engine.parts.tables import ActionValues, InitialValues, begin_update, end_update
from gridstudio.engine.state import index, length, number, parameter, table, widen
from gridstudio.engine.validation import rules_out_missing
from gridstudio.mdp.model import Mdp


def select(learner: "Search", node: int) -> int:
    """UCT: return argmax [Q + c √(ln N / n)] at a node. An untried action comes first."""
    total = 0
    for a in range(learner.actions):
        total += learner.tries[node, a]
    ln_total = math.log(max(total, 1))
    # Scaled by the spread of the returns, one confidence suits rewards of any size.
    c = learner.confidence * max(learner.highest - learner.lowest, 1e-9)
    for a in range(learner.actions):
        q, n = learner.means[node, a], learner.tries[node, a]
        if q == -np.inf:  # the state lacks this action
            learner.scores[a] = q
        else:
            learner.scores[a] = q + c * math.sqrt(ln_total / n) if n else np.inf
    return best_action(learner.scores, random_bits(learner))


def _reward_taken(learner: "Search") -> float:
    outcome = learner.taken[learner.node]
    return learner.noisy_reward if is_noisy(learner, outcome) else float(learner.rewards[outcome])


@equation(sources={"r": _reward_taken, "searching": "busy"}, symbols={"alpha": "1/n", "mean": "Ḡ"})
def mcts(
    q: Floats,
    means: Floats,
    tries: Ints,
    node: int,
    s: int,
    a: int,
    r: float,
    later_return: float,
    alpha: float,
    gamma: float,
    searching: bool,
) -> float:
    """Sutton & Barto, section 8.11. A return joins a node's mean. At the end Q takes the root's."""
    target = r + gamma * later_return
    if searching:
        means[node, a] += alpha * (target - means[node, a])
    else:
        for b in range(len(q[s])):
            if tries[0, b]:
                mean = means[0, b]
                q[s, b] = mean
    return target


def _by_node(dtype: type[np.generic], *axes: str, **options: Any) -> Any:
    return table(dtype, "node_room", *axes, used="nodes", **options)


class Search(ActionValues, InitialValues, Acting):
    can_be_busy = draws_as_it_learns = changes_other_entries = True

    simulations: int = parameter(
        Parameter(
            "simulations",
            later("Simulations"),
            later("How many futures are tried out before each real move."),
            100,
            low=1,
            high=10**5,
        )
    )
    rollout_depth: int = parameter(
        Parameter(
            "rollout_depth",
            later("Rollout depth"),
            later("How many random steps judge a new leaf. Earlier searches value the rest."),
            10,
            low=0,
            high=10**4,
        )
    )
    confidence: float = parameter(
        Parameter(
            "confidence",
            later("Confidence c"),
            later("The bonus for little-tried actions, as a share of the spread of the returns."),
            0.7,
            low=0,
            high=1e6,
            advanced=True,
        )
    )
    # The tree. Node 0 is the root, so 0 also means no child and no further sibling.
    node_room: int = length()
    nodes: int = index(most=10**6)
    node_states: Ints = _by_node(np.uint32, below="states")
    node_actions: Ints = _by_node(np.uint32, below="actions")
    parents: Ints = _by_node(np.uint32, below="nodes")
    first_child: Ints = _by_node(np.uint32, below="nodes")
    next_sibling: Ints = _by_node(np.uint32, below="nodes")
    tries: Ints = _by_node(np.int64, "actions")
    means: Floats = _by_node(np.float64, "actions", symbol="Q(S,{a})")
    # The simulations so far, and their lowest and highest return.
    simulated: int = number(0)
    lowest: float = number(0.0)
    highest: float = number(0.0)
    # The latest simulation: the outcome by which it left each node, and its rollout.
    taken: Ints = _by_node(np.uint32, below="outcomes")
    rollout_room: int = length()
    rolled: int = index(most=10**6)
    rollout: Ints = table(np.uint32, "rollout_room", used="rolled", below="states")
    # The node that it is backing up, and the return from the next.
    node: int = index()
    # What the step from `node` paid this time, if its reward is noisy.
    noisy_reward: float = number(0.0)
    later_return: float = number(0.0, "G")
    scores: Floats = table(np.float64, "actions", given=True)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.node_room = max(self.simulations, self.nodes) + 1
        self.rollout_room = max(self.rollout_depth + 1, self.rolled)

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self._forget_search()

    def abandon_episode(self) -> None:
        super().abandon_episode()
        self._forget_search()

    def _forget_search(self) -> None:
        self.busy, self.nodes, self.rolled = False, 0, 0

    def validate(self, mdp: Mdp) -> Checks:
        """A node comes after its parent and its next sibling, so every walk in the tree ends."""
        yield from super().validate(mdp)
        nodes, states = np.arange(self.nodes), self.rows_in_use("node_states")
        parents, children = self.rows_in_use("parents"), self.rows_in_use("first_child")
        siblings = self.rows_in_use("next_sibling")
        yield "node", self.node == 0  # every simulation ends at the root
        yield "parents", (parents < nodes)[1:].all()
        yield "first_child", (parents[children] == nodes)[children > 0].all()
        in_order = (siblings < nodes) & (parents[siblings] == parents)
        yield "next_sibling", in_order[siblings > 0].all()
        yield "means", rules_out_missing(self.rows_in_use("means"), mdp.allowed[states])
        if self.busy:
            yield "nodes", 0 < self.nodes <= self.simulated + 1
            yield "node_states", not self.over and states[0] == self.next_state
            yield "tries", not self.tries[0, ~mdp.allowed[states[0]]].any()

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        nodes = np.arange(1, min(self.nodes, MOST_DRAWN))
        parents, states = self.parents[nodes], self.node_states[: self.nodes].astype(int)
        tries = self.tries[parents, self.node_actions[nodes]]
        strengths = np.sqrt(tries / max(self.simulated, 1))
        yield Overlay(
            tr("Search tree"), OverlayStyle.LINKS, states[parents], None, strengths, states[nodes]
        )
        yield Overlay(tr("Rollout"), OverlayStyle.PATH, self.rollout[: self.rolled].astype(int))

    def remark(self, lines: list[Line]) -> str:
        if self.busy:
            return tr(
                "Simulation {number} of {count}: its return joins the mean of its first action.",
                number=self.simulated,
                count=self.simulations,
            )
        return tr(
            "The search is over: each action that it tried takes its mean return Ḡ. "
            "Simulations that began with this one: {count}.",
            count=self.tries[0, self.updated_action],
        )


def tick(learner: Search) -> None:
    """Make one simulation, or the move that follows the last."""
    if not learner.busy:
        learner.busy, learner.nodes, learner.simulated = True, 0, 0
        learner.lowest, learner.highest = np.inf, -np.inf
        _add_node(learner, current_state(learner), 0, 0)
    if learner.simulated < learner.simulations:
        _simulate(learner)
        return
    state, learner.busy, learner.next_manner = learner.next_state, False, GREEDY
    begin_update(learner, state, 0, 0.0, 0.0)
    mcts(learner)
    action = learner.updated_action = best_action(learner.q[state], random_bits(learner))
    learner.new = learner.q[state, action]
    move(learner, action)


def _simulate(learner: Search) -> None:
    """Select down the tree, expand one node, roll out from it, and back the return up."""
    node, g, learner.rolled = 0, 0.0, 0
    while True:
        state, action = widen(learner.node_states[node]), select(learner, node)
        outcome = learner.taken[node] = sample_outcome(learner, state, action)
        if learner.ends[outcome]:
            break
        state, child = widen(learner.next_states[outcome]), widen(learner.first_child[node])
        while child and (
            learner.node_actions[child] != action or learner.node_states[child] != state
        ):
            child = widen(learner.next_sibling[child])
        if not child:
            _add_node(learner, state, node, action)
            g = _roll_out(learner, state)
            break
        node = child
    while True:
        learner.tries[node, action] += 1
        state, rate = widen(learner.node_states[node]), 1 / learner.tries[node, action]
        begin_update(learner, state, action, learner.means[node, action], rate)
        learner.node, learner.later_return = node, g
        if is_noisy(learner, learner.taken[node]):
            learner.noisy_reward = sample_reward(learner, learner.taken[node])
        g = mcts(learner)
        end_update(learner, learner.means[node, action])
        if not node:
            break
        node, action = widen(learner.parents[node]), widen(learner.node_actions[node])
    learner.lowest, learner.highest = min(learner.lowest, g), max(learner.highest, g)
    learner.simulated += 1


def _add_node(learner: Search, state: int, parent: int, by_action: int) -> None:
    node = learner.nodes
    learner.nodes += 1
    learner.node_states[node], learner.node_actions[node] = state, by_action
    learner.parents[node] = parent
    learner.first_child[node], learner.taken[node] = 0, 0
    learner.next_sibling[node], learner.first_child[parent] = learner.first_child[parent], node
    for action in range(learner.actions):
        learner.tries[node, action] = 0
        learner.means[node, action] = 0.0 if has_action(learner, state, action) else -np.inf


def _roll_out(learner: Search, state: int) -> float:
    g, discount, learner.rollout[0], learner.rolled = 0.0, 1.0, state, 1
    while learner.rolled <= learner.rollout_depth:
        outcome = sample_outcome(learner, state, random_action(learner, state))
        g += discount * sample_reward(learner, outcome)
        discount *= learner.gamma
        state = learner.rollout[learner.rolled] = widen(learner.next_states[outcome])
        learner.rolled += 1
        if learner.ends[outcome]:
            return float(g)
    return float(g + discount * largest(learner.q[state]))


ALGORITHM = Algorithm(
    name="mcts",
    title=later("Monte Carlo tree search"),
    family=Family.PLANNING,
    summary=later("Before each move, grows a tree of simulated futures toward the promising ones."),
    formula="C = c (max G − min G);  A = argmax [Q + C √(ln N(s) / N(s,a))];  "
    "Q ← Q + [R + γ G − Q] / N(s,a)",
    state=Search,
    tick=tick,
    equation=mcts,
)
