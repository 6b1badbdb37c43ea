"""Real-time dynamic programming."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.acting import current_state, move
from gridstudio.engine.parts.backup import Backup, begin_backup, look_ahead
from gridstudio.engine.parts.choosing import epsilon_greedy
from gridstudio.engine.parts.schedules import Epsilon, current_epsilon
from gridstudio.engine.parts.tables import InitialValues, end_update


@equation()
def rtdp(model: Backup, v: Floats, s: int) -> None:
    """Sutton & Barto, section 8.7."""
    q = look_ahead(model, v, s)  # Σ p [r + γ V(s′)], for each action
    v[s] = max(q)


class Rtdp(Backup, Epsilon, InitialValues):
    pass


def tick(learner: Rtdp) -> None:
    state = current_state(learner)
    begin_backup(learner, state)
    rtdp(learner)
    end_update(learner, learner.values[state])
    move(learner, epsilon_greedy(learner, state, learner.action_values, current_epsilon(learner)))


ALGORITHM = Algorithm(
    name="rtdp",
    title=later("Real-time dynamic programming"),
    family=Family.PLANNING,
    summary=later("Value iteration on only the states that the agent walks through."),
    formula="V(S) ← max Σ p [r + γ V(s′)]",
    state=Rtdp,
    tick=tick,
    equation=rtdp,
)
