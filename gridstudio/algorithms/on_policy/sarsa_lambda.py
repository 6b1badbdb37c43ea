from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.exploring import act_and_choose_next, next_action_assumed
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.traces import TRACES, explain_traced, update_traced_q
from gridstudio.algorithms.parts.updating import then_next_action
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 12.7, with a table."""
    if act_and_choose_next(run):
        then_next_action(run)
        update_traced_q(run)


ALGORITHM = Algorithm(
    name="sarsa-lambda",
    title=later("Sarsa(λ)"),
    family=Family.ON_POLICY,
    summary=later("Sarsa that shares each error among the actions just taken, by their traces."),
    equation="δ = R + γ Q(S′,A′) − Q(S,A);  Q(s,a) ← Q(s,a) + α δ z(s,a)",
    tick=tick,
    explain=lambda run: explain_traced(run, "Q(S′,A′)"),
    parts=(TRACES, *CONTROLLER),
    assumptions=next_action_assumed,
    limit=Limit.BEST_SOFT_POLICY,
)
