from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline, widen
from gridstudio.algorithms.parts.episode import EPISODE, remember
from gridstudio.algorithms.parts.following import follow_policy
from gridstudio.algorithms.parts.kits import PREDICTOR
from gridstudio.algorithms.parts.n_step import N_STEPS, explain_n_step, take_rewards, update_is_due
from gridstudio.algorithms.parts.updating import then_value, update_value
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 7.1."""
    if not run.busy:
        follow_policy(run)
        remember(run)
    if update_is_due(run):
        state = widen(run.past_states[run.cursor])
        then_value(run)
        update_value(run, state, take_rewards(run))
    run.busy = update_is_due(run)


ALGORITHM = Algorithm(
    name="n-step-td",
    title=later("n-step TD"),
    family=Family.PREDICTION,
    summary=later("Waits for n real rewards before it trusts its own table."),
    equation="V(S) ← V(S) + α [R₁ + γ R₂ + … + γⁿ V(Sₙ) − V(S)]",
    tick=tick,
    explain=lambda run: explain_n_step(run, "V(Sₙ)"),
    parts=(N_STEPS, *PREDICTOR, EPISODE),
    limit=Limit.GIVEN_POLICY,
)
