"""Iterative policy evaluation."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.backup import Backup, look_ahead
from gridstudio.engine.parts.choosing import expectation
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.parts.following import TakingPolicy
from gridstudio.engine.parts.sweeping import Sweeping, begin_next_backup, end_backup, known_values


@equation(sources={"known": known_values, "pi": "policy_table"})
def policy_evaluation(model: Backup, v: Floats, known: Floats, pi: Floats, s: int) -> None:
    """Sutton & Barto, section 4.1."""
    q = look_ahead(model, known, s)  # Σ p [r + γ V(s′)], for each action
    v[s] = expectation(pi[s], q)


class PolicyEvaluation(TakingPolicy, Sweeping):
    pass


def tick(learner: PolicyEvaluation) -> None:
    begin_next_backup(learner)
    policy_evaluation(learner)
    if end_backup(learner):
        learner.stop |= Stop.FINISHED.value


ALGORITHM = Algorithm(
    name="policy-evaluation",
    title=later("Policy evaluation"),
    family=Family.PLANNING,
    summary=later("Sweeps the model until the values of a given policy settle."),
    formula="V(s) ← Σ π(a|s) Σ p [r + γ V(s′)]",
    state=PolicyEvaluation,
    tick=tick,
    equation=policy_evaluation,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
