"""The update that most learners share: move an entry toward a target, and record it.

A rule first says what follows the reward (`then_...`), and then calls an `update_...`.
"""

from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.algorithms.equations import Line, Term, Token
from gridstudio.algorithms.parts.choosing import largest
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.schedules import next_rate
from gridstudio.algorithms.parts.watching import notice_error, store_entry, store_value

NO_STATE = -1
_TABLE_NAMES = {"Q": "q", "Q₁": "q1", "Q₂": "q2"}


@inline
def then(run: Memory, ended: bool, state: int, action: int, future: float) -> None:
    """Nothing follows the end of an episode. A truncated one has not `ended`, and bootstraps."""
    run.future = 0.0 if ended else future
    run.future_state = NO_STATE if ended else state
    run.future_action = action
    run.discount = run.gamma


@inline
def then_value(run: Memory) -> None:
    """V(S′)"""
    then(run, run.ended, run.next_state, NO_ACTION, run.values[run.next_state])


@inline
def then_next_action(run: Memory) -> None:
    """Q(S′,A′)"""
    action = max(run.next_action, 0)
    then(run, run.ended, run.next_state, action, run.q[run.next_state, action])


@inline
def then_best(run: Memory, ended: bool, state: int) -> None:
    """max Q(S′,a)"""
    then(run, ended, state, NO_ACTION, largest(run.q[state]))


@inline
def record(run: Memory, state: int, action: int, old: float, paid: float, rate: float) -> float:
    """Record the plain update `old + rate * error`, and give that error."""
    error = paid + run.discount * run.future - old
    run.updated_at, run.updated_state, run.updated_action = run.ticks, state, action
    run.earlier_old = run.old
    run.old, run.paid, run.rate = old, paid, rate
    run.new = old + rate * error
    notice_error(run, error)
    return float(error)


@inline
def update_value(run: Memory, state: int, paid: float) -> float:
    error = record(run, state, NO_ACTION, run.values[state], paid, next_rate(run, state, 0))
    store_value(run, state, run.new)
    return error


@inline
def update_q(run: Memory, state: int, action: int, paid: float) -> None:
    record(run, state, action, run.q[state, action], paid, next_rate(run, state, action))
    store_entry(run, run.q, state, action, run.new)


def updated(run: Memory, value: float, table: str = "Q") -> Term:
    """The entry of the last update, holding `value`."""
    if run.updated_action == NO_ACTION:
        return Term("V(S)", value, run.updated_state)
    return Term(f"{table}(S,A)", value, run.updated_state, run.updated_action)


def future(run: Memory, symbol: str) -> Term:
    if run.future_state == NO_STATE:
        return Term(symbol, run.future)
    action = None if run.future_action == NO_ACTION else run.future_action
    return Term(symbol, run.future, run.future_state, action)


def one_step_target(run: Memory, symbol: str) -> list[Token]:
    return [Term("R", run.paid), "+", Term("γ", run.discount), "×", future(run, symbol)]


def stored_line(run: Memory, expression: list[Token], remark: str = "", table: str = "Q") -> Line:
    """The line that gives the entry of the last update its new value."""
    if run.updated_action == NO_ACTION:
        return Line(updated(run, run.new), expression, ("values", (run.updated_state,)), remark)
    place = (_TABLE_NAMES[table], (run.updated_state, run.updated_action))
    return Line(updated(run, run.new, table), expression, place, remark)


def toward(
    run: Memory, target: list[Token], remark: str = "", table: str = "Q", rate: str = "α"
) -> Line:
    """entry ← entry + α [target − entry]"""
    old = updated(run, run.old, table)
    expression: list[Token] = [old, "+", Term(rate, run.rate), "×", "[", *target, "−", old, "]"]
    return stored_line(run, expression, remark, table)
