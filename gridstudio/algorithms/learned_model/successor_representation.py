"""The successor representation."""

from gridstudio.algorithms.learned_model.successor_rows import (
    NO_ROW,
    SuccessorRows,
    blend_row,
    occupancy,
)
from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.choosing import best_action
from gridstudio.engine.parts.core import has_action
from gridstudio.engine.parts.exploring import Exploring, act
from gridstudio.engine.parts.random_numbers import random_bits
from gridstudio.engine.parts.schedules import LearningRate, next_rate
from gridstudio.engine.parts.tables import begin_update, end_update
from gridstudio.engine.parts.watching import store_entry
from gridstudio.engine.state import number


@equation(sources={"m": "old"}, symbols={"m": "M(S,A;S,A)", "new_m": "M(S,A;S,A)"})
def successor_representation(
    q: Floats,
    s: int,
    a: int,
    m: float,
    m2: float,
    w: float,
    elsewhere: float,
    alpha: float,
    gamma: float,
) -> float:
    """Dayan (1993), over actions, with the greedy policy as the target.

    `m` is how often this step is expected to follow itself, and `m2` how often it follows the next.
    """
    new_m = m + alpha * (1 + gamma * m2 - m)
    q[s, a] = new_m * w + elsewhere
    return new_m


class SuccessorRepresentation(SuccessorRows, LearningRate, Exploring):
    m2: float = number(0.0, "M(S′,A*;S,A)")
    w: float = number(0.0, "w(S,A)")
    elsewhere: float = number(0.0, "Σ M(S,A;x) w(x)")

    def remark(self, lines: list[Line]) -> str:
        return tr("The rest of this row of M moved likewise, but without the 1.")


def tick(learner: SuccessorRepresentation) -> None:
    act(learner)
    state, action = learner.state, learner.action
    pair, rate = state * learner.actions + action, next_rate(learner, state, action)
    # Averaging at first lets one sight of a reward be believed at once.
    step = max(rate, 1 / learner.visits[state, action])
    learner.mean_rewards[pair] += step * (learner.reward - learner.mean_rewards[pair])
    following = NO_ROW if learner.ended else _best_pair(learner, learner.next_state)
    begin_update(learner, state, action, occupancy(learner, pair, pair), rate)
    learner.m2, learner.w = occupancy(learner, following, pair), learner.mean_rewards[pair]
    blend_row(learner, pair, following, rate)
    _, learner.elsewhere = _value_of(learner, pair)
    end_update(learner, successor_representation(learner))


def _best_pair(learner: SuccessorRows, state: int) -> int:
    """Value a state's actions by today's rewards, and return the pair of the best."""
    for action in range(learner.actions):
        if has_action(learner, state, action):
            own, elsewhere = _value_of(learner, state * learner.actions + action)
            store_entry(learner, learner.q, state, action, own + elsewhere)
    return state * learner.actions + best_action(learner.q[state], random_bits(learner))


def _value_of(learner: SuccessorRows, pair: int) -> tuple[float, float]:
    """Return Σ M(s,a; x) w(x) in two parts: what the pair itself gives, and all others."""
    own, elsewhere, begin = 0.0, learner.further_reward[pair], learner.row_begin[pair]
    for slot in range(begin, begin + learner.row_length[pair]):
        share = learner.occupancies[slot] * learner.mean_rewards[learner.successors[slot]]
        if learner.successors[slot] == pair:
            own += share
        else:
            elsewhere += share
    return own, elsewhere


ALGORITHM = Algorithm(
    name="successor-representation",
    title=later("Successor representation"),
    family=Family.LEARNED_MODEL,
    summary=later("Learns where each action leads in the long run, apart from what pays there."),
    formula="M(S,A) ← M(S,A) + α [1(S,A) + γ M(S′,A*) − M(S,A)];  Q = M · w",
    state=SuccessorRepresentation,
    tick=tick,
    equation=successor_representation,
)
