import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.parts.backup import explain_average, explain_best, look_ahead
from gridstudio.algorithms.parts.choosing import TIED_WITHIN, average, largest
from gridstudio.algorithms.parts.core import Stop
from gridstudio.algorithms.parts.kits import SWEEPER
from gridstudio.algorithms.parts.sweeping import (
    MOST_SWEEPS,
    back_up,
    look_at_next_state,
    unbounded_once_finished,
)
from gridstudio.algorithms.parts.watching import store_entry
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform


def _adapt(run: Memory, mdp: Mdp) -> None:
    """Begin with the uniform policy, and go back to it wherever an edit spoiled a row."""
    spoiled = np.abs((run.chances * mdp.allowed).sum(axis=1) - 1) > 1e-9
    run.chances[spoiled] = uniform(mdp)[spoiled]
    run.busy, run.round_began, run.greedy_already = False, run.episodes, False


_ROUNDS = Part(
    parameters=(
        Parameter(
            "evaluation_sweeps",
            later("Sweeps a round"),
            later("The most sweeps of evaluation before the policy is improved."),
            10_000,
            low=1,
            high=MOST_SWEEPS,
        ),
    ),
    numbers={
        "rounds": Index(),
        "round_began": 0,
        **dict.fromkeys(("settled", "policy_changed", "greedy_already", "improved"), False),
    },
    tables=(
        Table("chances", np.float64, ("states", "actions")),
        Table("round_sweeps", np.uint32, (MOST_SWEEPS + 1,), used="rounds"),
    ),
    adapt=_adapt,
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 4.3. The run is busy while it improves the policy."""
    run.improved = run.busy
    if run.busy:
        _improve(run)
        return
    state = look_at_next_state(run)
    run.settled = back_up(run, state, average(run.chances[state], run.backed))
    if run.settled or run.episodes - run.round_began >= run.evaluation_sweeps:
        run.round_sweeps[run.rounds] = run.episodes - run.round_began
        run.rounds += 1
        run.busy, run.policy_changed = True, False


@inline
def _improve(run: Memory) -> None:
    state = widen(run.order[run.cursor])
    look_ahead(run, state, run.values)
    best = largest(run.backed)
    run.updated_at, run.updated_state, run.new = run.ticks, state, best
    good_enough, ties = best - TIED_WITHIN * abs(best), 0
    for action in range(run.actions):
        ties += run.backed[action] >= good_enough
    for action in range(run.actions):
        chance = (run.backed[action] >= good_enough) / ties
        run.policy_changed |= chance != run.chances[state, action] and not run.unbounded[state]
        store_entry(run, run.chances, state, action, chance)
    run.cursor += 1
    if run.cursor == run.order_length:
        # Ties can flicker for ever. If a greedy policy moved no value, that is all that is left.
        idle = run.greedy_already and run.episodes - run.round_began == 1
        if run.settled and (idle or not run.policy_changed):
            run.stop |= Stop.FINISHED.value
        run.busy, run.cursor, run.round_began, run.greedy_already = False, 0, run.episodes, True


def explain(run: Memory) -> list[Line]:
    if not run.improved:
        return explain_average(run)
    *actions, best = explain_best(run)
    remark = tr("Improvement: the actions that are worth this much now share the policy here.")
    return [
        *actions,
        Line(best.result._replace(symbol="max Q(S,a)"), best.expression, None, remark),
    ]


ALGORITHM = Algorithm(
    name="policy-iteration",
    title=later("Policy iteration"),
    family=Family.PLANNING,
    summary=later("Evaluates a policy, makes it greedy, and repeats until it stays the same."),
    equation=later("V ← V of π;  π(s) ← argmax Σ p [r + γ V(s′)]"),
    tick=tick,
    explain=explain,
    parts=(*SWEEPER, _ROUNDS),
    unknown=unbounded_once_finished,
)
