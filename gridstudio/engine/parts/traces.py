"""Eligibility traces. Only those above zero are listed, so a step costs what the list holds."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.journal import to_update
from gridstudio.engine.overlays import MOST_DRAWN, Overlay, OverlayStyle
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.parts.families import ActionValueLearner, ValueLearner
from gridstudio.engine.parts.schedules import LearningRate, rate_of
from gridstudio.engine.parts.watching import notice_error, overflows, store_entry, store_value
from gridstudio.engine.state import index, number, parameter, table
from gridstudio.engine.validation import are_distinct
from gridstudio.mdp.model import Mdp

ACCUMULATING, REPLACING = range(2)


class Traces(LearningRate):
    changes_other_entries = True

    lambda_: float = parameter(
        Parameter(
            "lambda",
            later("Trace decay λ"),
            later("How far back an error reaches: 0 is one step, 1 is the whole episode."),
            0.9,
            low=0,
            high=1,
        )
    )
    trace: int = parameter(
        Parameter(
            "trace",
            later("Traces"),
            later("Whether coming back to an entry adds 1 to its trace or resets it to 1."),
            "replacing",
            choices={"accumulating": later("Accumulating"), "replacing": later("Replacing")},
        )
    )
    trace_cutoff: float = parameter(
        Parameter(
            "trace_cutoff",
            later("Drop traces below"),
            later("A trace this faint is dropped, so that a step does not visit the whole table."),
            1e-6,
            low=0,
            high=1,
            advanced=True,
        )
    )
    # The last in the list is that of the entry just visited, whose trace is `eligibility`.
    trace_count: int = index()
    trace_states: Ints = table(np.uint32, "pairs", used="trace_count", below="states")
    trace_actions: Ints = table(np.uint32, "pairs", used="trace_count", below="actions")
    traces: Floats = table(np.float64, "pairs", used="trace_count")
    eligibility: float = number(0.0, "z")

    def abandon_episode(self) -> None:
        super().abandon_episode()
        self.trace_count = 0

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        states, actions = self.rows_in_use("trace_states"), self.rows_in_use("trace_actions")
        # There is room for each pair only once.
        yield "trace_states", are_distinct(states.astype(int) * self.actions + actions)

    def target_parts(self) -> tuple[float, float, float]:
        return self.rate * self.eligibility, self.reward, self.gamma

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        latest = slice(max(self.trace_count - MOST_DRAWN, 0), self.trace_count)
        actions = self.trace_actions[latest].astype(int) if self.by_action else None
        states, strengths = self.trace_states[latest].astype(int), self.traces[latest].clip(0, 1)
        yield Overlay(tr("Eligibility traces"), OverlayStyle.GLOW, states, actions, strengths)

    def remark(self, lines: list[Line]) -> str:
        return tr(
            "Entries that moved by this same δ, each by its own trace z: {count}.",
            count=self.trace_count,
        )


class ValueTraces(Traces, ValueLearner):
    """Traces by state."""


class ActionTraces(Traces, ActionValueLearner):
    """Traces by state and action."""


def decay_traces(learner: Traces, decay: float, state: int, column: int) -> float:
    """Multiply every trace by `decay`. Return this entry's, which `set_trace` must then set."""
    if learner.episode_steps <= 1:
        decay = 0.0
    own, kept = 0.0, 0
    for place in range(learner.trace_count):
        trace = learner.traces[place] * decay
        if learner.trace_states[place] == state and learner.trace_actions[place] == column:
            own = trace
        elif trace > learner.trace_cutoff:
            _put(learner, kept, learner.trace_states[place], learner.trace_actions[place], trace)
            kept += 1
    learner.trace_count = kept
    return float(own)


def set_trace(learner: Traces, state: int, column: int, trace: float) -> None:
    """Put the entry just visited last in the list. The equation reads its trace as `z`."""
    _put(learner, learner.trace_count, state, column, trace)
    learner.eligibility = trace
    learner.trace_count += 1


def _put(learner: Traces, place: int, state: int, column: int, trace: float) -> None:
    learner.trace_states[place], learner.trace_actions[place] = state, column
    learner.traces[place] = trace


def traced_entry(learner: Traces, place: int) -> tuple[int, int, float, float]:
    """Return the state, the action, α and z of the entry at this place in the list."""
    state, column = learner.trace_states[place], learner.trace_actions[place]
    return state, column, rate_of(learner, state, column, 0), learner.traces[place]


# The earlier entries move after the equation, and may be those that its target read. So these
# two rewrite the target's entries into the journal, where the explanation finds what they were.
def end_value_update(learner: ValueTraces, error: float) -> None:
    learner.new = learner.values[learner.state]
    notice_error(learner, error)
    to_update(learner, "values")[learner.next_state] = learner.values[learner.next_state]


def end_q_update(learner: ActionTraces, error: float) -> None:
    learner.new = learner.q[learner.state, learner.action]
    notice_error(learner, error)
    next_row = to_update(learner, "q")[learner.next_state]
    for action in range(learner.actions):
        next_row[action] = next_row[action]


def add_to_value(learner: ValueTraces, state: int, column: int, amount: float) -> None:
    value = learner.values[state] + amount
    if not overflows(learner, value):
        store_value(learner, learner.values, state, value)


def add_to_entry(learner: ActionTraces, state: int, action: int, amount: float) -> None:
    value = learner.q[state, action] + amount
    if not overflows(learner, value):
        store_entry(learner, learner.q, state, action, value)
