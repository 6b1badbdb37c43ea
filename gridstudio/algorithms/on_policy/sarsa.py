"""Sarsa."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Family
from gridstudio.engine.rules.rule import rule


@rule(converges_to="soft-optimum")
def sarsa(
    q: Floats, s: int, a: int, r: float, s2: int, a2: int, done: bool, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 6.4."""
    target = r if done else r + gamma * q[s2, a2]
    q[s, a] += alpha * (target - q[s, a])


ALGORITHM = sarsa.built_in(
    name="sarsa",
    title=later("Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Learns toward the action that it really takes next, exploring included."),
)
