import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Memory, inline, widen
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.core import CORE, NO_ACTION
from gridstudio.algorithms.parts.episode import EPISODE, by_step, remember
from gridstudio.algorithms.parts.schedules import RATE_BY_STATE
from gridstudio.algorithms.parts.softmax_policy import (
    SOFTMAX_POLICY,
    act_on_preferences,
    climb_gradient,
    gradient_line,
)
from gridstudio.algorithms.parts.tables import INITIAL, VALUES
from gridstudio.algorithms.parts.updating import (
    NO_STATE,
    record,
    then,
    toward,
    update_value,
    updated,
)
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later

_BASELINE = Part(
    parameters=(
        Parameter(
            "baseline",
            later("Baseline"),
            later("Judge each return against the state's usual one, which α learns."),
            True,
        ),
    ),
    tables=(by_step("past_gains", np.float64),),
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, sections 13.3 and 13.4."""
    if not run.busy:
        act_on_preferences(run)
        remember(run)
        if run.over:
            _add_up_returns(run)
        return
    state, gain = widen(run.past_states[run.cursor]), run.past_gains[run.cursor]
    then(run, True, NO_STATE, NO_ACTION, 0.0)
    if run.baseline:
        run.error = update_value(run, state, gain)
    else:
        run.error = record(run, state, NO_ACTION, 0.0, gain, 0.0)
    climb_gradient(run, state, widen(run.past_actions[run.cursor]), run.cursor)
    run.cursor += 1
    run.busy = run.cursor < run.remembered


@inline
def _add_up_returns(run: Memory) -> None:
    gain = 0.0
    for step in range(run.remembered - 1, -1, -1):
        gain = run.past_gains[step] = run.past_rewards[step] + run.gamma * gain
    run.busy = True


def explain(run: Memory) -> list[Line]:
    error, gain = Term("δ", run.error), Term("G", run.paid)
    if not run.baseline:
        return [Line(error, [gain]), gradient_line(run)]
    usual = updated(run, run.old)
    return [Line(error, [gain, "−", usual]), toward(run, [gain]), gradient_line(run)]


ALGORITHM = Algorithm(
    name="reinforce",
    title=later("REINFORCE"),
    family=Family.ON_POLICY,
    summary=later("After each episode, makes the actions that led to good returns more likely."),
    equation="θ ← θ + β γᵗ [G − V(S)] ∇ln π(A|S)",
    tick=tick,
    explain=explain,
    parts=(CORE, SOFTMAX_POLICY, _BASELINE, VALUES, RATE_BY_STATE, INITIAL, ACTING, EPISODE),
    keeps_only_policy=lambda mdp: True,
)
