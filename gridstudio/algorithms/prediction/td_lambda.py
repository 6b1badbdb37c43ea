from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.following import follow_policy
from gridstudio.algorithms.parts.kits import PREDICTOR
from gridstudio.algorithms.parts.schedules import next_rate
from gridstudio.algorithms.parts.traces import TRACES, explain_traced, light_trace, share_of_error
from gridstudio.algorithms.parts.updating import record, then_value
from gridstudio.algorithms.parts.watching import overflows, store_value
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 12.2, with a table."""
    follow_policy(run)
    then_value(run)
    rate = next_rate(run, run.state, 0)
    run.error = record(run, run.state, NO_ACTION, run.values[run.state], run.reward, rate)
    light_trace(run, run.state, 0)
    for index in range(run.trace_count):
        state = run.trace_states[index]
        value = run.values[state] + share_of_error(run, index)
        if not overflows(run, value):
            store_value(run, state, value)


ALGORITHM = Algorithm(
    name="td-lambda",
    title=later("TD(λ)"),
    family=Family.PREDICTION,
    summary=later("Shares each TD error among the states just visited, by their fading traces."),
    equation="δ = R + γ V(S′) − V(S);  V(s) ← V(s) + α δ z(s)",
    tick=tick,
    explain=lambda run: explain_traced(run, "V(S′)"),
    parts=(TRACES, *PREDICTOR),
    limit=Limit.GIVEN_POLICY,
)
