"""Learning from whole episodes: a backward pass, one step a tick, that adds up the return."""

from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.marks import MOST_MARKS, Marks, MarkStyle
from gridstudio.algorithms.parts.acting import episode_index
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.episode import by_step, remember
from gridstudio.algorithms.parts.updating import NO_STATE, then, toward
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_FIRST_VISIT, _EVERY_VISIT = range(2)


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    end = run.cursor + 1 if run.over else run.remembered
    if run.busy or not run.over:
        states = run.past_states[max(end - MOST_MARKS, 0) : end].astype(int)
        yield Marks(tr("Waiting for their return"), MarkStyle.PATH, states)


RETURNS = Part(numbers={"gain": 0.0, "later_gain": 0.0}, marks=_marks)


def visits_that_count(columns: str | int) -> Part:
    return Part(
        parameters=(
            Parameter(
                "visit",
                later("Learn from"),
                later("Whether an entry met twice in an episode learns from both returns."),
                "first",
                choices={"first": later("The first visit"), "every": later("Every visit")},
            ),
        ),
        tables=(Table("met_in", np.int64, ("states", columns)), by_step("past_counts", np.bool_)),
    )


@inline
def remember_for_pass(run: Memory) -> int:
    """Note the last move. If the episode is over, even by being cut, the backward pass begins."""
    step = remember(run)
    if run.over:
        run.busy, run.cursor, run.gain = True, run.remembered, 0.0
    return step


@inline
def remember_visit(run: Memory, column: int) -> None:
    step, stamp = remember_for_pass(run), episode_index(run) + 1
    run.past_counts[step] = run.visit == _EVERY_VISIT or run.met_in[run.state, column] != stamp
    run.met_in[run.state, column] = stamp


@inline
def step_back(run: Memory) -> None:
    """Move the cursor one step back, and make `run.gain` the return from there."""
    run.cursor -= 1
    run.later_gain = run.gain
    run.gain = run.past_rewards[run.cursor] + run.gamma * run.later_gain
    run.busy = run.cursor > 0
    then(run, True, NO_STATE, NO_ACTION, 0.0)


def return_line(run: Memory) -> Line:
    place = int(run.past_states[run.cursor]), int(run.past_actions[run.cursor])
    reward = Term("R", float(run.past_rewards[run.cursor]), *place)
    rest = Term("G", run.later_gain)
    return Line(Term("G", run.gain), [reward, "+", Term("γ", run.gamma), "×", rest])


def explain_visit(run: Memory) -> list[Line]:
    skipped = tr("The episode came here earlier too, and only that first visit counts.")
    remark = "" if run.past_counts[run.cursor] else skipped
    return [return_line(run), toward(run, [Term("G", run.gain)], remark)]
