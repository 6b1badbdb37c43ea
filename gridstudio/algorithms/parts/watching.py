"""Every write to a learned table passes through here, so that a run can stop on the very tick."""

import numpy as np

from gridstudio.algorithms.engine.memory import Memory, inline, rarely
from gridstudio.algorithms.parts.core import Stop
from gridstudio.core.arrays import Floats

_ENTERED, _CHANGED, _REORDERED = Stop.ENTERED.value, Stop.CHANGED.value, Stop.REORDERED.value
_LARGEST = 1e300


@inline
def _notice(run: Memory, events: int) -> None:
    if rarely(events):
        run.noticed_at[0] = run.ticks
        run.stop |= events & run.stop_for


@inline
def store_value(run: Memory, state: int, value: float) -> None:
    if run.watching and rarely(run.watch[state]) and value != run.values[state]:
        _notice(run, run.watch[state] & (_CHANGED | _REORDERED))
    run.values[state] = value


@inline
def store_entry(run: Memory, table: Floats, state: int, action: int, value: float) -> None:
    if run.watching and rarely(run.watch[state]) and value != table[state, action]:
        _notice(run, run.watch[state] & _events_of_change(run, table[state], action, value))
    table[state, action] = value


@inline
def _events_of_change(run: Memory, row: Floats, action: int, value: float) -> int:
    rival, old = -np.inf, row[action]
    for other in range(run.actions):
        if other != action and row[other] > rival:
            rival = row[other]
    reordered = (value > rival) != (old > rival) or (value < rival) != (old < rival)
    watched = run.watch_action < 0 or run.watch_action == action
    return int(_CHANGED * watched + _REORDERED * reordered)


@inline
def notice_arrival(run: Memory, state: int) -> None:
    if run.watching:
        _notice(run, run.watch[state] & _ENTERED)


@inline
def notice_error(run: Memory, error: float) -> None:
    if run.watching and rarely(abs(error) > run.error_limit):
        _notice(run, Stop.LARGE_ERROR.value)


@inline
def overflows(run: Memory, value: float) -> bool:
    """For rules that can diverge. The run stops, and the value must not be stored."""
    if abs(value) < _LARGEST:
        return False
    run.stop |= Stop.OVERFLOW.value
    return True
