"""A policy that is learned directly: softmax over a table of preferences."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline
from gridstudio.algorithms.equations import Line, Term, Token, joined
from gridstudio.algorithms.parts.acting import SAMPLED, current_state, move
from gridstudio.algorithms.parts.chance import draw
from gridstudio.algorithms.parts.choosing import fill_softmax
from gridstudio.algorithms.parts.watching import overflows, store_entry
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

# The usual size of δ is its root mean square over about this many updates.
_REMEMBERED_ERRORS = 1000

SOFTMAX_POLICY = Part(
    parameters=(
        Parameter(
            "policy_alpha",
            later("Policy rate β"),
            later("How far each update moves the preferences."),
            0.1,
            low=0,
            high=1,
        ),
        Parameter(
            "normalise",
            later("Normalise δ"),
            later(
                "Divide δ by its usual size σ, so that one β suits rewards of any scale. "
                "The book does not."
            ),
            True,
            advanced=True,
        ),
    ),
    numbers={
        "pushed_action": Index(),
        "pushes": 0,
        **dict.fromkeys(("error", "mean_square", "spread", "weight", "chance"), 0.0),
        **dict.fromkeys(("old_liking", "new_liking"), 0.0),
    },
    tables=(
        Table("preferences", np.float64, ("states", "actions"), learned=True),
        Table("odds", np.float64, ("actions",)),
    ),
)


@inline
def act_on_preferences(run: Memory) -> None:
    fill_softmax(run.odds, run.preferences[current_state(run)], 1.0)
    run.next_manner = SAMPLED
    move(run, draw(run, run.odds, 0, run.actions))


@inline
def climb_gradient(run: Memory, state: int, taken: int, step: int) -> None:
    """θ ← θ + β γᵗ δ ∇ln π(A|S), where δ is `run.error` and t is `step`."""
    fill_softmax(run.odds, run.preferences[state], 1.0)
    run.weight = run.gamma ** float(step)
    run.pushes += 1
    run.mean_square += (run.error**2 - run.mean_square) / min(run.pushes, _REMEMBERED_ERRORS)
    run.spread = np.sqrt(run.mean_square) if run.normalise and run.mean_square else 1.0
    run.pushed_action, run.chance = taken, run.odds[taken]
    run.old_liking = run.preferences[state, taken]
    push = run.policy_alpha * run.weight * run.error / run.spread
    for action in range(run.actions):
        liking = run.preferences[state, action] + push * ((action == taken) - run.odds[action])
        if liking != -np.inf and not overflows(run, liking):
            store_entry(run, run.preferences, state, action, liking)
    run.new_liking = run.preferences[state, taken]


def gradient_line(run: Memory) -> Line:
    place = run.updated_state, run.pushed_action
    push = [Term("β", run.policy_alpha), Term("γᵗ", run.weight), Term("δ", run.error)]
    expression: list[Token] = [Term("θ(S,A)", run.old_liking, *place), "+"]
    expression += joined([[factor] for factor in push], "×")
    if run.normalise:
        expression += ["/", Term("σ", run.spread)]
    expression += ["×", "[", Term("1", 1.0), "−", Term("π(A|S)", run.chance, *place), "]"]
    remark = tr("The preferences of the other actions here moved the other way.")
    return Line(Term("θ(S,A)", run.new_liking, *place), expression, ("preferences", place), remark)
