"""TD(0)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Family
from gridstudio.engine.rules.rule import rule


@rule(converges_to="policy")
def td0(v: Floats, s: int, r: float, s2: int, done: bool, alpha: float, gamma: float) -> None:
    """Sutton & Barto, section 6.1."""
    target = r if done else r + gamma * v[s2]
    v[s] += alpha * (target - v[s])


ALGORITHM = td0.built_in(
    name="td0",
    title=later("TD(0)"),
    family=Family.PREDICTION,
    summary=later("Moves each state's value toward the reward plus the next state's value."),
)
