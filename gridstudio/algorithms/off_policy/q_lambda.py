from gridstudio.algorithms.declaration import Algorithm, Family
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.choosing import largest
from gridstudio.algorithms.parts.exploring import act
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.traces import TRACES, explain_traced, update_traced_q
from gridstudio.algorithms.parts.updating import then_best
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Watkins's Q(λ): Sutton & Barto, section 12.10."""
    act(run)
    if run.q[run.state, run.action] < largest(run.q[run.state]):
        run.trace_count = 0
    then_best(run, run.ended, run.next_state)
    update_traced_q(run)


ALGORITHM = Algorithm(
    name="q-lambda",
    title=later("Watkins's Q(λ)"),
    family=Family.OFF_POLICY,
    summary=later("Q-learning with traces, which are cut whenever an action is not greedy."),
    equation="δ = R + γ max Q(S′,a) − Q(S,A);  Q(s,a) ← Q(s,a) + α δ z(s,a)",
    tick=tick,
    explain=lambda run: explain_traced(run, "max Q(S′,a)"),
    parts=(TRACES, *CONTROLLER),
)
