import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.chance import random_bits, share_of
from gridstudio.algorithms.parts.choosing import best_action
from gridstudio.algorithms.parts.core import CORE
from gridstudio.algorithms.parts.exploring import EXPLORATION, act
from gridstudio.algorithms.parts.schedules import EPSILON, learning_rate, next_rate
from gridstudio.algorithms.parts.tables import INITIAL
from gridstudio.algorithms.parts.updating import one_step_target, record, then, toward
from gridstudio.algorithms.parts.watching import store_entry
from gridstudio.core.text import later, tr
from gridstudio.mdp.model import Mdp


def _configure(run: Memory, mdp: Mdp) -> None:
    run.both_actions = 2 * mdp.actions


def _adapt(run: Memory, mdp: Mdp) -> None:
    run.q = (run.q1 + run.q2) / 2


_TWO_TABLES = Part(
    settings={"both_actions": Index()},
    numbers={"second": False},
    tables=(
        Table("q1", np.float64, ("states", "actions"), learned=True),
        Table("q2", np.float64, ("states", "actions"), learned=True),
        Table("q", np.float64, ("states", "actions")),  # their mean, on which the agent acts
    ),
    configure=_configure,
    adapt=_adapt,
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 6.7."""
    act(run)
    state, action, bits = run.state, run.action, random_bits(run)
    run.second = share_of(bits) < 0.5
    own, other = (run.q2, run.q1) if run.second else (run.q1, run.q2)
    best = best_action(own[run.next_state], bits)
    then(run, run.ended, run.next_state, best, other[run.next_state, best])
    rate = next_rate(run, state, 2 * action + run.second)
    record(run, state, action, own[state, action], run.reward, rate)
    own[state, action] = run.new
    store_entry(run, run.q, state, action, (run.q1[state, action] + run.q2[state, action]) / 2)


def explain(run: Memory) -> list[Line]:
    own, other = ("Q₂", "Q₁") if run.second else ("Q₁", "Q₂")
    remark = tr(
        "{own} picks the next action A* and {other} values it. The heatmap shows their mean.",
        own=own,
        other=other,
    )
    return [toward(run, one_step_target(run, f"{other}(S′,A*)"), remark, own)]


ALGORITHM = Algorithm(
    name="double-q",
    title=later("Double Q-learning"),
    family=Family.OFF_POLICY,
    summary=later("One table picks the best action and another values it, so luck fools neither."),
    equation="Q₁(S,A) ← Q₁(S,A) + α [R + γ Q₂(S′, argmax Q₁(S′,a)) − Q₁(S,A)]",
    tick=tick,
    explain=explain,
    parts=(CORE, _TWO_TABLES, learning_rate("both_actions"), EPSILON, EXPLORATION, INITIAL, ACTING),
)
