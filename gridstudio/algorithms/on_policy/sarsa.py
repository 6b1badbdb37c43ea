from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.parts.exploring import act_and_choose_next, next_action_assumed
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.updating import one_step_target, then_next_action, toward, update_q
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 6.4."""
    if act_and_choose_next(run):
        then_next_action(run)
        update_q(run, run.state, run.action, run.reward)


def explain(run: Memory) -> list[Line]:
    return [toward(run, one_step_target(run, "Q(S′,A′)"))]


ALGORITHM = Algorithm(
    name="sarsa",
    title=later("Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Learns toward the action that it really takes next, exploring included."),
    equation="Q(S,A) ← Q(S,A) + α [R + γ Q(S′,A′) − Q(S,A)]",
    tick=tick,
    explain=explain,
    parts=CONTROLLER,
    assumptions=next_action_assumed,
    limit=Limit.BEST_SOFT_POLICY,
    tuned=True,
)
