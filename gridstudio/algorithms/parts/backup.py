"""The Bellman backup of one state, from the true model."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline
from gridstudio.algorithms.equations import Line, Term, Token, joined
from gridstudio.algorithms.parts.core import NO_ACTION, first_outcome
from gridstudio.algorithms.parts.updating import stored_line
from gridstudio.algorithms.parts.watching import notice_error, store_value
from gridstudio.core.arrays import Floats
from gridstudio.mdp.model import Mdp


def _configure(run: Memory, mdp: Mdp) -> None:
    run.widest = int(np.diff(mdp.first[:: mdp.actions]).max())


BACKUP = Part(
    settings={"widest": Index()},
    # The last backup's value of each action, and the value that it read for each outcome.
    tables=(Table("backed", np.float64, ("actions",)), Table("read", np.float64, ("widest",))),
    configure=_configure,
)


@inline
def look_ahead(run: Memory, state: int, values: Floats) -> None:
    """Put Σ p [r + γ V(s′)] for each action in `run.backed`."""
    base = begin = first_outcome(run, state, 0)
    for action in range(run.actions):
        end = first_outcome(run, state, action + 1)
        total = 0.0 if begin < end else -np.inf
        for outcome in range(begin, end):
            future = 0.0 if run.ends[outcome] else values[run.leads_to[outcome]]
            run.read[outcome - base] = future
            total += run.probability[outcome] * (run.pays[outcome] + run.gamma * future)
        run.backed[action] = total
        begin = end


@inline
def set_value(run: Memory, state: int, value: float) -> None:
    run.updated_at, run.updated_state, run.updated_action = run.ticks, state, NO_ACTION
    run.old, run.new = run.values[state], value
    notice_error(run, value - run.old)
    store_value(run, state, value)


def action_lines(run: Memory, actions: list[int]) -> list[Line]:
    """For each action, every outcome with its probability."""
    state = run.updated_state
    base, lines = first_outcome(run, state, 0), []
    for action in actions:
        outcomes: list[list[Token]] = []
        for outcome in range(
            first_outcome(run, state, action), first_outcome(run, state, action + 1)
        ):
            chance = Term("p", float(run.probability[outcome]))
            reward = Term("r", float(run.pays[outcome]))
            future = Term("V(s′)", float(run.read[outcome - base]), int(run.leads_to[outcome]))
            outcomes.append([chance, "×", "[", reward, "+", Term("γ", run.gamma), "×", future, "]"])
        result = Term("Q(S,a)", float(run.backed[action]), state, action)
        lines.append(Line(result, joined(outcomes, "+")))
    return lines


def explain_best(run: Memory) -> list[Line]:
    lines = action_lines(run, np.flatnonzero(run.backed > -np.inf).tolist())
    options = joined([[line.result] for line in lines], ",")
    return [*lines, stored_line(run, ["max(", *options, ")"])]


def explain_average(run: Memory) -> list[Line]:
    state = run.updated_state
    lines = action_lines(run, np.flatnonzero(run.chances[state]).tolist())
    shares: list[list[Token]] = [
        [Term("π(a|S)", float(run.chances[state, q.action]), state, q.action), "×", q]
        for q in (line.result for line in lines)
    ]
    return [*lines, stored_line(run, joined(shares, "+"))]
