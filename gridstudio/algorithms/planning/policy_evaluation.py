from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.backup import explain_average
from gridstudio.algorithms.parts.choosing import average
from gridstudio.algorithms.parts.core import Stop
from gridstudio.algorithms.parts.following import GIVEN_POLICY
from gridstudio.algorithms.parts.kits import SWEEPER
from gridstudio.algorithms.parts.sweeping import (
    back_up,
    look_at_next_state,
    unbounded_once_finished,
)
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 4.1."""
    state = look_at_next_state(run)
    if back_up(run, state, average(run.chances[state], run.backed)):
        run.stop |= Stop.FINISHED.value


ALGORITHM = Algorithm(
    name="policy-evaluation",
    title=later("Policy evaluation"),
    family=Family.PLANNING,
    summary=later("Sweeps the model until the values of a given policy settle."),
    equation="V(s) ← Σ π(a|s) Σ p [r + γ V(s′)]",
    tick=tick,
    explain=explain_average,
    parts=(GIVEN_POLICY, *SWEEPER),
    limit=Limit.GIVEN_POLICY,
    unknown=unbounded_once_finished,
)
