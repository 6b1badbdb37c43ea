from gridstudio.algorithms.declaration import Algorithm, Family
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.core import CORE
from gridstudio.algorithms.parts.schedules import RATE_BY_STATE
from gridstudio.algorithms.parts.softmax_policy import (
    SOFTMAX_POLICY,
    act_on_preferences,
    climb_gradient,
    gradient_line,
)
from gridstudio.algorithms.parts.tables import INITIAL, VALUES
from gridstudio.algorithms.parts.updating import (
    one_step_target,
    stored_line,
    then_value,
    update_value,
    updated,
)
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 13.5."""
    act_on_preferences(run)
    then_value(run)
    run.error = update_value(run, run.state, run.reward)
    climb_gradient(run, run.state, run.action, run.episode_steps - 1)


def explain(run: Memory) -> list[Line]:
    error, old = Term("δ", run.error), updated(run, run.old)
    return [
        Line(error, [*one_step_target(run, "V(S′)"), "−", old]),
        stored_line(run, [old, "+", Term("α", run.rate), "×", error]),
        gradient_line(run),
    ]


ALGORITHM = Algorithm(
    name="actor-critic",
    title=later("Actor–critic"),
    family=Family.ON_POLICY,
    summary=later(
        "A critic learns values, and its TD error makes each action more or less likely."
    ),
    equation="δ = R + γ V(S′) − V(S);  θ ← θ + β γᵗ δ ∇ln π(A|S)",
    tick=tick,
    explain=explain,
    parts=(CORE, VALUES, RATE_BY_STATE, SOFTMAX_POLICY, INITIAL, ACTING),
)
