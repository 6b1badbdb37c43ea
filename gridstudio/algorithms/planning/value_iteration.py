"""Value iteration."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.backup import Backup, look_ahead
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.parts.sweeping import Sweeping, begin_next_backup, end_backup, known_values


@equation(sources={"known": known_values})
def value_iteration(model: Backup, v: Floats, known: Floats, s: int) -> None:
    """Sutton & Barto, section 4.4."""
    q = look_ahead(model, known, s)  # Σ p [r + γ V(s′)], for each action
    v[s] = max(q)


def tick(learner: Sweeping) -> None:
    begin_next_backup(learner)
    value_iteration(learner)
    if end_backup(learner):
        learner.stop |= Stop.FINISHED.value


ALGORITHM = Algorithm(
    name="value-iteration",
    title=later("Value iteration"),
    family=Family.PLANNING,
    summary=later("Sweeps the model, giving each state the value of its best action."),
    formula="V(s) ← max Σ p [r + γ V(s′)]",
    state=Sweeping,
    tick=tick,
    equation=value_iteration,
)
