"""n-step returns: the oldest step not yet learned from, and the rewards since."""

from collections.abc import Iterator

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line, Term, Token, joined
from gridstudio.algorithms.marks import Marks, MarkStyle
from gridstudio.algorithms.parts.updating import future, toward
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_MOST_REWARDS_LISTED = 8


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    waiting = slice(run.cursor, run.remembered)
    actions = run.past_actions[waiting].astype(int) if run.has("q") else None
    states = run.past_states[waiting].astype(int)
    yield Marks(tr("Waiting for their return"), MarkStyle.OUTLINE, states, actions)


N_STEPS = Part(
    parameters=(
        Parameter(
            "n",
            later("Steps n"),
            later("How many real rewards a target holds before it trusts the table."),
            4,
            low=1,
            high=1000,
        ),
    ),
    marks=_marks,
)


@inline
def update_is_due(run: Memory) -> bool:
    waiting = run.remembered - run.cursor
    return bool(waiting >= run.n or (run.over and waiting > 0))


@inline
def take_rewards(run: Memory) -> float:
    """The discounted rewards from the cursor on. Sets the discount of what follows them."""
    paid, discount = 0.0, 1.0
    for step in range(run.cursor, run.remembered):
        paid += discount * run.past_rewards[step]
        discount *= run.gamma
    run.discount = discount
    run.cursor += 1
    return paid


def explain_n_step(run: Memory, future_symbol: str) -> list[Line]:
    steps = range(run.cursor - 1, run.remembered)
    rewards: list[list[Token]] = [[Term("Σ γᵏR", run.paid)]]
    if len(steps) <= _MOST_REWARDS_LISTED:
        rewards = [_reward(run, step, delay) for delay, step in enumerate(steps)]
    rest: list[Token] = [Term("γⁿ", run.discount), "×", future(run, future_symbol)]
    gain = Term("G", run.paid + run.discount * run.future)
    return [Line(gain, joined([*rewards, rest], "+")), toward(run, [gain])]


def _reward(run: Memory, step: int, delay: int) -> list[Token]:
    place = int(run.past_states[step]), int(run.past_actions[step])
    reward = Term("R" + "₁₂₃₄₅₆₇₈"[delay], float(run.past_rewards[step]), *place)
    power = "γ" + ["", "", *"²³⁴⁵⁶⁷"][delay]
    return [Term(power, run.gamma**delay), "×", reward] if delay else [reward]
