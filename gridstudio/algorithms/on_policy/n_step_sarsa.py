from gridstudio.algorithms.declaration import Algorithm, Family, Limit
from gridstudio.algorithms.engine.memory import Memory, inline, widen
from gridstudio.algorithms.parts.episode import EPISODE, remember
from gridstudio.algorithms.parts.exploring import act_and_choose_next, next_action_assumed
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.n_step import N_STEPS, explain_n_step, take_rewards, update_is_due
from gridstudio.algorithms.parts.updating import then_next_action, update_q
from gridstudio.core.text import later


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 7.2."""
    if not run.busy:
        if not act_and_choose_next(run):
            return
        remember(run)
    if update_is_due(run):
        state, action = widen(run.past_states[run.cursor]), widen(run.past_actions[run.cursor])
        then_next_action(run)
        update_q(run, state, action, take_rewards(run))
    run.busy = update_is_due(run)


ALGORITHM = Algorithm(
    name="n-step-sarsa",
    title=later("n-step Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Sarsa that waits for n real rewards, so that news travels n cells at once."),
    equation="Q(S,A) ← Q(S,A) + α [R₁ + γ R₂ + … + γⁿ Q(Sₙ,Aₙ) − Q(S,A)]",
    tick=tick,
    explain=lambda run: explain_n_step(run, "Q(Sₙ,Aₙ)"),
    parts=(N_STEPS, *CONTROLLER, EPISODE),
    assumptions=next_action_assumed,
    limit=Limit.BEST_SOFT_POLICY,
)
