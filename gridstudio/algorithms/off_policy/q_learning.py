"""Q-learning."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Family
from gridstudio.engine.rules.rule import rule


@rule(converges_to="optimum")
def q_learning(
    q: Floats, s: int, a: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 6.5."""
    target = r if done else r + gamma * max(q[s2])
    q[s, a] += alpha * (target - q[s, a])


ALGORITHM = q_learning.built_in(
    name="q-learning",
    title=later("Q-learning"),
    family=Family.OFF_POLICY,
    summary=later("Learns toward the best next action, whichever one it then takes."),
)
