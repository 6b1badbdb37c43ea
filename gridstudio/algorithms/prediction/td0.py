from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.parts.following import follow_policy
from gridstudio.algorithms.parts.kits import PREDICTOR
from gridstudio.algorithms.parts.updating import one_step_target, then_value, toward, update_value
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 6.1."""
    follow_policy(run)
    then_value(run)
    update_value(run, run.state, run.reward)


def explain(run: Memory) -> list[Line]:
    return [toward(run, one_step_target(run, "V(S′)"))]


ALGORITHM = Algorithm(
    name="td0",
    title=later("TD(0)"),
    family=Family.PREDICTION,
    summary=later("Moves each state's value toward the reward plus the next state's value."),
    equation="V(S) ← V(S) + α [R + γ V(S′) − V(S)]",
    tick=tick,
    explain=explain,
    parts=PREDICTOR,
    limit=Limit.GIVEN_POLICY,
)
