from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline, widen
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.episode import EPISODE
from gridstudio.algorithms.parts.following import follow_policy
from gridstudio.algorithms.parts.kits import PREDICTOR
from gridstudio.algorithms.parts.monte_carlo import (
    RETURNS,
    explain_visit,
    remember_visit,
    step_back,
    visits_that_count,
)
from gridstudio.algorithms.parts.updating import record, update_value
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 5.1."""
    if not run.busy:
        follow_policy(run)
        remember_visit(run, 0)
        return
    step_back(run)
    state = widen(run.past_states[run.cursor])
    if run.past_counts[run.cursor]:
        update_value(run, state, run.gain)
    else:
        record(run, state, NO_ACTION, run.values[state], run.gain, 0.0)


ALGORITHM = Algorithm(
    name="mc-prediction",
    title=later("Monte Carlo prediction"),
    family=Family.PREDICTION,
    summary=later("Plays a whole episode, then moves each value toward the return that followed."),
    equation="V(S) ← V(S) + α [G − V(S)]",
    tick=tick,
    explain=explain_visit,
    parts=(visits_that_count(1), *PREDICTOR, EPISODE, RETURNS),
    limit=Limit.GIVEN_POLICY,
)
