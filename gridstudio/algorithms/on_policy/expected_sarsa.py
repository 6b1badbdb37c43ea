"""Expected Sarsa."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Family
from gridstudio.engine.parts.choosing import expectation
from gridstudio.engine.rules.rule import rule


@rule(converges_to="soft-optimum")
def expected_sarsa(
    q: Floats, s: int, a: int, r: float, s2: int, pi: Floats, done: bool, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 6.6. `pi` holds the probability of each next action."""
    target = r if done else r + gamma * expectation(pi, q[s2])
    q[s, a] += alpha * (target - q[s, a])


ALGORITHM = expected_sarsa.built_in(
    name="expected-sarsa",
    title=later("Expected Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Learns toward the average of the next actions, so that chance adds less noise."),
)
