"""Noticing what breakpoints wait for, so that a run can stop on the very tick."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.core import Learner, Stop
from gridstudio.engine.state import rarely, widen

_ENTERED, _CHANGED, _REORDERED = Stop.ENTERED.value, Stop.CHANGED.value, Stop.REORDERED.value
LARGEST = 1e300
_ROUNDING = 1e-9


def _notice(learner: Learner, events: int) -> None:
    if rarely(events):
        learner.noticed_at[0] = learner.ticks
        learner.stop |= events & learner.stop_for


def notice_write(learner: Learner, row: Floats, state: int, column: int, value: float) -> None:
    """Notice that `row[column]` is about to be `value`. A state's value is a row of one."""
    if not learner.watch[state] or value == row[column]:
        return
    events = _CHANGED | _REORDERED
    if len(row) > 1:
        rival, old = -np.inf, row[column]
        for other in range(len(row)):
            if other != column and row[other] > rival:
                rival = row[other]
        if (value > rival) == (old > rival) and (value < rival) == (old < rival):
            events &= ~_REORDERED
        if learner.watch_action >= 0 and learner.watch_action != column:
            events &= ~_CHANGED
    _notice(learner, widen(learner.watch[state]) & events)


def store_value(learner: Learner, values: Floats, state: int, value: float) -> None:
    """Write a state's value from outside an equation, where breakpoints still see it."""
    if learner.watching and rarely(learner.watch[state]) and value != values[state]:
        _notice(learner, widen(learner.watch[state]) & (_CHANGED | _REORDERED))
    values[state] = value


def store_entry(learner: Learner, table: Floats, state: int, action: int, value: float) -> None:
    """Write an entry from outside an equation, where breakpoints still see it."""
    if learner.watching and rarely(learner.watch[state]):
        notice_write(learner, table[state], state, action, value)
    table[state, action] = value


def notice_arrival(learner: Learner, state: int) -> None:
    if learner.watching:
        _notice(learner, widen(learner.watch[state]) & _ENTERED)


def notice_error(learner: Learner, error: float) -> None:
    if learner.watching and rarely(abs(error) > learner.error_limit * (1 + _ROUNDING)):
        _notice(learner, Stop.LARGE_ERROR.value)


def overflows(learner: Learner, value: float) -> bool:
    """Whether `value` is too large to store, or not a number. If so, the run stops."""
    if not rarely(not abs(value) < LARGEST):
        return False
    learner.stop |= Stop.OVERFLOW.value
    return True
