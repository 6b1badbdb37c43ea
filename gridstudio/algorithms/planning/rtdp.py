from gridstudio.algorithms.declaration import Algorithm, Family
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.parts.acting import ACTING, current_state, move
from gridstudio.algorithms.parts.backup import BACKUP, explain_best, look_ahead, set_value
from gridstudio.algorithms.parts.choosing import epsilon_greedy, largest
from gridstudio.algorithms.parts.core import CORE
from gridstudio.algorithms.parts.schedules import EPSILON, current_epsilon
from gridstudio.algorithms.parts.tables import INITIAL, VALUES
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 8.7."""
    state = current_state(run)
    look_ahead(run, state, run.values)
    set_value(run, state, largest(run.backed))
    move(run, epsilon_greedy(run, state, run.backed, current_epsilon(run)))


ALGORITHM = Algorithm(
    name="rtdp",
    title=later("Real-time dynamic programming"),
    family=Family.PLANNING,
    summary=later("Value iteration on only the states that the agent walks through."),
    equation="V(S) ← max Σ p [r + γ V(s′)]",
    tick=tick,
    explain=explain_best,
    parts=(CORE, VALUES, BACKUP, EPSILON, INITIAL, ACTING),
)
