import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline, widen
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.parts.acting import ACTING, SAMPLED, current_state, move
from gridstudio.algorithms.parts.chance import draw
from gridstudio.algorithms.parts.choosing import fill_greedy
from gridstudio.algorithms.parts.core import CORE
from gridstudio.algorithms.parts.episode import EPISODE, by_step
from gridstudio.algorithms.parts.exploring import EXPLORATION, fill_odds
from gridstudio.algorithms.parts.monte_carlo import (
    RETURNS,
    remember_for_pass,
    return_line,
    step_back,
)
from gridstudio.algorithms.parts.schedules import EPSILON
from gridstudio.algorithms.parts.tables import ACTION_VALUES, INITIAL
from gridstudio.algorithms.parts.updating import record, toward
from gridstudio.algorithms.parts.watching import overflows, store_entry
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_WEIGHTED, _ORDINARY = range(2)

_IMPORTANCE = Part(
    parameters=(
        Parameter(
            "sampling",
            later("Importance sampling"),
            later("Ordinary sampling has no bias but varies wildly; weighted is far steadier."),
            "weighted",
            choices={"weighted": later("Weighted"), "ordinary": later("Ordinary")},
        ),
    ),
    numbers={"weight": 1.0, "next_weight": 1.0},
    tables=(Table("weights", np.float64, ("states", "actions")), by_step("past_odds", np.float64)),
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 5.7."""
    if not run.busy:
        _act(run)
        return
    step_back(run)
    state, action = widen(run.past_states[run.cursor]), widen(run.past_actions[run.cursor])
    weighted, run.weight = run.sampling == _WEIGHTED, run.next_weight
    share, target = (run.weight, run.gain) if weighted else (1.0, run.weight * run.gain)
    if overflows(run, run.weight * (1 + abs(run.gain))):
        return
    run.weights[state, action] += share
    record(run, state, action, run.q[state, action], target, share / run.weights[state, action])
    store_entry(run, run.q, state, action, run.new)
    fill_greedy(run.odds, run.q[state], 0.0)
    run.next_weight *= run.odds[action] / run.past_odds[run.cursor]
    run.busy = run.busy and (run.next_weight > 0 or not weighted)


@inline
def _act(run: Memory) -> None:
    fill_odds(run, current_state(run))
    run.next_manner = SAMPLED
    move(run, draw(run, run.odds, 0, run.actions))
    # Only a dictated action can have had no chance; whoever dictated it was certain to.
    run.past_odds[remember_for_pass(run)] = run.odds[run.action] or 1.0
    run.next_weight = 1.0


def explain(run: Memory) -> list[Line]:
    gain, weight = Term("G", run.gain), Term("W", run.weight)
    strayed = tr("This action is not greedy, so the steps before it get no weight.")
    remark = strayed if run.weight and not run.next_weight else ""
    if run.sampling == _WEIGHTED:
        return [return_line(run), toward(run, [gain], remark, rate="W/C")]
    return [return_line(run), toward(run, [weight, "×", gain], remark, rate="1/n")]


ALGORITHM = Algorithm(
    name="off-policy-mc",
    title=later("Off-policy Monte Carlo"),
    family=Family.OFF_POLICY,
    summary=later("Reweights the returns of an exploring agent to learn the greedy policy's."),
    equation="Q(S,A) ← Q(S,A) + W/C [G − Q(S,A)];  W ← W π(A|S) / b(A|S)",
    tick=tick,
    explain=explain,
    parts=(
        CORE,
        ACTION_VALUES,
        _IMPORTANCE,
        EPSILON,
        EXPLORATION,
        INITIAL,
        ACTING,
        EPISODE,
        RETURNS,
    ),
)
