"""Double Q-learning."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Family
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.rules.declaration import estimates
from gridstudio.engine.rules.rng import Rng
from gridstudio.engine.rules.rule import rule


@rule(converges_to="optimum")
def double_q(
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    alpha_q1: float,
    alpha_q2: float,
    gamma: float,
    rng: Rng,
    q1: Floats = estimates(),
    q2: Floats = estimates(),
) -> None:
    """Sutton & Barto, section 6.7. The agent acts on the mean of the two tables."""
    own, other, alpha = (q2, q1, alpha_q2) if rng.random() < 0.5 else (q1, q2, alpha_q1)
    best = rng.argmax(own[s2])
    target = r if done else r + gamma * other[s2, best]
    own[s, a] += alpha * (target - own[s, a])


def _remark(lines: list[Line]) -> str:
    own, other = ("Q₂", "Q₁") if lines[-1].result.symbol.startswith("Q₂") else ("Q₁", "Q₂")
    return tr(
        "{own} picks the next action A* and {other} values it. The heatmap shows their mean.",
        own=own,
        other=other,
    )


ALGORITHM = double_q.built_in(
    name="double-q",
    title=later("Double Q-learning"),
    family=Family.OFF_POLICY,
    summary=later("One table picks the best action and another values it, so luck fools neither."),
    before_formula=(
        later("With even chances, swap Q₁ and Q₂ below"),
        later("A* is the best action at S′ by Q₁"),
    ),
    remark=_remark,
)
