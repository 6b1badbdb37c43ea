from gridstudio.algorithms.declaration import Algorithm, Family, Limit, Part
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.parts.choosing import average, fill_greedy
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.exploring import act, fill_odds
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.updating import one_step_target, then, toward, update_q
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later

_OWN_POLICY, _GREEDY_POLICY = range(2)

_TARGET = Part(
    parameters=(
        Parameter(
            "target",
            later("Average over"),
            later("Whose chances weigh the next actions. The greedy policy's give Q-learning."),
            "behaviour",
            choices={"behaviour": later("Its own policy"), "greedy": later("The greedy policy")},
            advanced=True,
        ),
    )
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 6.6."""
    act(run)
    if run.target == _GREEDY_POLICY:
        fill_greedy(run.odds, run.q[run.next_state], 0.0)
    else:
        fill_odds(run, run.next_state)
    then(run, run.ended, run.next_state, NO_ACTION, average(run.odds, run.q[run.next_state]))
    update_q(run, run.state, run.action, run.reward)


def explain(run: Memory) -> list[Line]:
    return [toward(run, one_step_target(run, "Σ π(a|S′) Q(S′,a)"))]


ALGORITHM = Algorithm(
    name="expected-sarsa",
    title=later("Expected Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Learns toward the average of the next actions, so that chance adds less noise."),
    equation="Q(S,A) ← Q(S,A) + α [R + γ Σ π(a|S′) Q(S′,a) − Q(S,A)]",
    tick=tick,
    explain=explain,
    parts=(*CONTROLLER, _TARGET),
    limit=Limit.BEST_SOFT_POLICY,
)
