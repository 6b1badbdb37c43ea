from gridstudio.algorithms.declaration import Algorithm, Family
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.backup import explain_best
from gridstudio.algorithms.parts.choosing import largest
from gridstudio.algorithms.parts.core import Stop
from gridstudio.algorithms.parts.kits import SWEEPER
from gridstudio.algorithms.parts.sweeping import (
    back_up,
    look_at_next_state,
    unbounded_once_finished,
)
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 4.4."""
    state = look_at_next_state(run)
    if back_up(run, state, largest(run.backed)):
        run.stop |= Stop.FINISHED.value


ALGORITHM = Algorithm(
    name="value-iteration",
    title=later("Value iteration"),
    family=Family.PLANNING,
    summary=later("Sweeps the model, giving each state the value of its best action."),
    equation="V(s) ← max Σ p [r + γ V(s′)]",
    tick=tick,
    explain=explain_best,
    parts=SWEEPER,
    unknown=unbounded_once_finished,
)
