"""One-step actor–critic."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.families import begin_value_update
from gridstudio.engine.parts.softmax_policy import (
    GRADIENT_STYLE,
    SoftmaxPolicy,
    act_on_preferences,
    begin_gradient_step,
    end_gradient_step,
    rms_error,
)


@equation(**GRADIENT_STYLE)
def actor_critic(
    learner: SoftmaxPolicy,
    v: Floats,
    theta: Floats,
    pi: Floats,
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    alpha: float,
    beta: float,
    gamma: float,
    discount: float,
) -> float:
    """Sutton & Barto, section 13.5. `discount` is γᵗ, and `pi` the softmax of `theta[s]`."""
    target = r if done else r + gamma * v[s2]
    delta: float = target - v[s]
    v[s] += alpha * delta
    sigma = rms_error(learner, delta)  # 1, as in the book, if `normalise` is off
    for b in range(len(pi)):
        # The last factor is ∇ln π(a|s) of a softmax: its derivative by θ(s,b).
        theta[s, b] += beta * discount * delta / sigma * ((b == a) - pi[b])
    return delta


def tick(learner: SoftmaxPolicy) -> None:
    act_on_preferences(learner)
    begin_value_update(learner, learner.state)
    begin_gradient_step(learner, learner.state, learner.action, learner.episode_steps - 1)
    end_gradient_step(learner, actor_critic(learner))


ALGORITHM = Algorithm(
    name="actor-critic",
    title=later("Actor–critic"),
    family=Family.ON_POLICY,
    summary=later(
        "A critic learns values, and its TD error makes each action more or less likely."
    ),
    formula="δ = R + γ V(S′) − V(S);  V(S) ← V(S) + α δ;  θ ← θ + β γᵗ (δ/σ) ∇ln π(A|S)",
    state=SoftmaxPolicy,
    tick=tick,
    equation=actor_critic,
)
