"""Eligibility traces, kept as a list of those still alight: a step costs what that list holds."""

from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline
from gridstudio.algorithms.equations import Line, Term, Token
from gridstudio.algorithms.marks import MOST_MARKS, Marks, MarkStyle
from gridstudio.algorithms.parts.schedules import next_rate, rate_of
from gridstudio.algorithms.parts.updating import one_step_target, record, stored_line, updated
from gridstudio.algorithms.parts.watching import overflows, store_entry
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_ACCUMULATING, _REPLACING = range(2)


def _clear(run: Memory) -> None:
    run.trace_count = 0


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    latest = slice(max(run.trace_count - MOST_MARKS, 0), run.trace_count)
    actions = run.trace_actions[latest].astype(int) if run.has("q") else None
    states, strengths = run.trace_states[latest].astype(int), run.traces[latest].clip(0, 1)
    yield Marks(tr("Eligibility traces"), MarkStyle.GLOW, states, actions, strengths)


TRACES = Part(
    parameters=(
        Parameter(
            "lambda",
            later("Trace decay λ"),
            later("How far back an error reaches: 0 is one step, 1 is the whole episode."),
            0.9,
            low=0,
            high=1,
        ),
        Parameter(
            "trace",
            later("Traces"),
            later("Whether coming back to an entry adds 1 to its trace or resets it to 1."),
            "replacing",
            choices={"accumulating": later("Accumulating"), "replacing": later("Replacing")},
        ),
        Parameter(
            "trace_cutoff",
            later("Drop traces below"),
            later("A trace this faint is dropped, so that a step does not visit the whole table."),
            1e-6,
            low=0,
            high=1,
            advanced=True,
        ),
    ),
    numbers={"trace_count": Index(), "error": 0.0, "eligibility": 0.0},
    tables=(
        Table("trace_states", np.uint32, ("pairs",), used="trace_count"),
        Table("trace_actions", np.uint32, ("pairs",), used="trace_count"),
        Table("traces", np.float64, ("pairs",), used="trace_count"),
    ),
    abandon=_clear,
    marks=_marks,
)


@inline
def light_trace(run: Memory, state: int, column: int) -> None:
    """Fade every trace by γλ, raise this entry's, and scale the recorded update by it."""
    fading = run.gamma * run.lambda_ if run.episode_steps > 1 else 0.0
    own, kept = 0.0, 0
    for index in range(run.trace_count):
        trace = run.traces[index] * fading
        if run.trace_states[index] == state and run.trace_actions[index] == column:
            own = trace
        elif trace > run.trace_cutoff:
            _put(run, kept, run.trace_states[index], run.trace_actions[index], trace)
            kept += 1
    run.eligibility = own + 1 if run.trace == _ACCUMULATING else 1.0
    _put(run, kept, state, column, run.eligibility)
    run.trace_count = kept + 1
    run.new = run.old + run.rate * run.error * run.eligibility


@inline
def _put(run: Memory, index: int, state: int, column: int, trace: float) -> None:
    run.trace_states[index], run.trace_actions[index], run.traces[index] = state, column, trace


@inline
def share_of_error(run: Memory, index: int) -> float:
    """α δ z, for the trace at this place in the list."""
    rate = rate_of(run, run.trace_states[index], run.trace_actions[index])
    return float(rate * run.error * run.traces[index])


@inline
def update_traced_q(run: Memory) -> None:
    rate = next_rate(run, run.state, run.action)
    run.error = record(run, run.state, run.action, run.q[run.state, run.action], run.reward, rate)
    light_trace(run, run.state, run.action)
    for index in range(run.trace_count):
        state, action = run.trace_states[index], run.trace_actions[index]
        value = run.q[state, action] + share_of_error(run, index)
        if not overflows(run, value):
            store_entry(run, run.q, state, action, value)


def explain_traced(run: Memory, future_symbol: str) -> list[Line]:
    old, error = updated(run, run.old), Term("δ", run.error)
    remark = tr(
        "Entries that moved by this same δ, each by its own trace z: {count}.",
        count=run.trace_count,
    )
    share: list[Token] = [Term("α", run.rate), "×", error, "×", Term("z", run.eligibility)]
    return [
        Line(error, [*one_step_target(run, future_symbol), "−", old]),
        stored_line(run, [old, "+", *share], remark),
    ]
