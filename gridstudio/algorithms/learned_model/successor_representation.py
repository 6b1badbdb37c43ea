"""The successor representation."""

from gridstudio.algorithms.learned_model import successor_rows as rows
from gridstudio.algorithms.learned_model.successor_rows import NEGLIGIBLE, NO_ROW, SuccessorRows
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
from gridstudio.engine.state import number, rarely, widen


def updated_m(m: float, target: float, alpha: float) -> float:
    """Return an entry of M(S,A), moved toward its `target` in 1(S,A) + γ M(S′,A*)."""
    return m + alpha * (target - m)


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
    `_update_row` has stored that entry, and the rest of its row, by the same `updated_m`.
    """
    new_m = updated_m(m, 1 + gamma * m2, alpha)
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
    begin_update(learner, state, action, rows.occupancy(learner, pair, pair), rate)
    learner.m2, learner.w = rows.occupancy(learner, following, pair), learner.mean_rewards[pair]
    _update_row(learner, pair, following, rate)
    _, learner.elsewhere = _value_of(learner, pair)
    end_update(learner, successor_representation(learner))


def _update_row(learner: SuccessorRows, row: int, following: int, alpha: float) -> None:
    """M(S,A) ← M(S,A) + α [1(S,A) + γ M(S′,A*) − M(S,A)], dropping negligible entries."""
    count = _fill_target(learner, row, following)
    further = 0.0 if following == NO_ROW else learner.gamma * learner.further_reward[following]
    learner.further_reward[row] = updated_m(learner.further_reward[row], further, alpha)
    begin = kept = widen(learner.row_begin[row])
    for slot in range(begin, begin + learner.row_length[row]):
        pair, m = learner.successors[slot], learner.occupancies[slot]
        if m > NEGLIGIBLE or (m and learner.target[pair]):
            learner.successors[kept] = pair
            learner.occupancies[kept] = updated_m(m, learner.target[pair], alpha)
            learner.target[pair] = 0.0
            kept += 1
    learner.row_length[row] = kept - begin
    for slot in range(count):
        pair = learner.targeted[slot]
        if learner.target[pair]:  # the row had no entry for it
            rows.append_entry(learner, row, pair, updated_m(0.0, learner.target[pair], alpha))
            learner.target[pair] = 0.0
    rows.end_row(learner, row)


def _fill_target(learner: SuccessorRows, row: int, following: int) -> int:
    """Set `target` to 1(S,A) + γ M(S′,A*), and return how many pairs it holds."""
    learner.target[row], learner.targeted[0], count = 1.0, row, 1
    if following != NO_ROW:
        begin = learner.row_begin[following]
        for slot in range(begin, begin + learner.row_length[following]):
            pair, share = learner.successors[slot], learner.gamma * learner.occupancies[slot]
            if pair == row:
                learner.target[pair] += share
            elif share > NEGLIGIBLE:
                learner.target[pair], learner.targeted[count] = share, pair
                count += 1
    return count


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
        if rarely(learner.successors[slot] == pair):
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
    before_formula=(later("Move w(S,A) toward R"), later("A* is the best action at S′")),
    state=SuccessorRepresentation,
    tick=tick,
    equation=successor_representation,
)
