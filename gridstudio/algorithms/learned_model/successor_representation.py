from gridstudio.algorithms.declaration import Algorithm, Family
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line, Term, Token
from gridstudio.algorithms.learned_model.successor_rows import (
    NO_ROW,
    SUCCESSOR_ROWS,
    blend_row,
    occupancy,
)
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.chance import random_bits
from gridstudio.algorithms.parts.choosing import best_action
from gridstudio.algorithms.parts.core import CORE, has_action
from gridstudio.algorithms.parts.exploring import EXPLORATION, act
from gridstudio.algorithms.parts.schedules import EPSILON, RATE_BY_PAIR, next_rate
from gridstudio.algorithms.parts.tables import ACTION_VALUES
from gridstudio.algorithms.parts.updating import future, record, then, updated
from gridstudio.algorithms.parts.watching import store_entry
from gridstudio.core.text import later, tr


@inline
def tick(run: Memory) -> None:
    """Dayan (1993), over actions, with the greedy policy as the target."""
    act(run)
    state, action, pair = run.state, run.action, run.state * run.actions + run.action
    rate = next_rate(run, state, action)
    # Averaging at first lets one sight of a reward be believed at once.
    run.payoffs[pair] += max(rate, 1 / run.visits[state, action]) * (run.reward - run.payoffs[pair])
    following = NO_ROW
    if not run.ended:
        for option in range(run.actions):
            if has_action(run, run.next_state, option):
                _revalue(run, run.next_state, option)
        best = best_action(run.q[run.next_state], random_bits(run))
        following = run.next_state * run.actions + best
    then(run, run.ended, run.next_state, following % run.actions, 0.0)
    run.future = occupancy(run, following, pair)
    record(run, state, action, occupancy(run, pair, pair), 1.0, rate)
    blend_row(run, pair, following, rate)
    _revalue(run, state, action)


@inline
def _revalue(run: Memory, state: int, action: int) -> None:
    """Q(s,a) = Σ M(s,a; x) w(x). `run.elsewhere` is the part of it that other pairs give."""
    pair = state * run.actions + action
    own, run.elsewhere = 0.0, run.further_pay[pair]
    for index in range(run.row_begin[pair], run.row_begin[pair] + run.row_length[pair]):
        if run.successors[index] == pair:
            own += run.occupancies[index] * run.payoffs[pair]
        else:
            run.elsewhere += run.occupancies[index] * run.payoffs[run.successors[index]]
    store_entry(run, run.q, state, action, own + run.elsewhere)


def explain(run: Memory) -> list[Line]:
    place = run.updated_state, run.updated_action
    old, new = Term("M(S,A;S,A)", run.old, *place), Term("M(S,A;S,A)", run.new, *place)
    target: list[Token] = [
        Term("1", 1.0),
        "+",
        Term("γ", run.discount),
        "×",
        future(run, "M(S′,A*;S,A)"),
    ]
    payoff = Term("w(S,A)", float(run.payoffs[place[0] * run.actions + place[1]]), *place)
    return [
        Line(
            new,
            [old, "+", Term("α", run.rate), "×", "[", *target, "−", old, "]"],
            remark=tr("The rest of this row of M moved likewise, but without the 1."),
        ),
        Line(
            updated(run, float(run.q[place])),
            [new, "×", payoff, "+", Term("Σ M(S,A;x) w(x)", run.elsewhere)],
            ("q", place),
        ),
    ]


ALGORITHM = Algorithm(
    name="successor-representation",
    title=later("Successor representation"),
    family=Family.LEARNED_MODEL,
    summary=later("Learns where each action leads in the long run, apart from what pays there."),
    equation="M(S,A) ← M(S,A) + α [1(S,A) + γ M(S′,A*) − M(S,A)];  Q = M · w",
    tick=tick,
    explain=explain,
    parts=(CORE, ACTION_VALUES, RATE_BY_PAIR, EPSILON, EXPLORATION, ACTING, SUCCESSOR_ROWS),
)
