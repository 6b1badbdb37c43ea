"""Sweeps over every state, one backup a tick."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.parts.backup import look_ahead, set_value
from gridstudio.algorithms.parts.core import HALTED, Stop, log_episode
from gridstudio.core.arrays import Mask
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.mdp.model import Mdp

MOST_SWEEPS = 10**7
_SYNCHRONOUS, _IN_PLACE = range(2)


def _configure(run: Memory, mdp: Mdp) -> None:
    order = np.flatnonzero(mdp.playing)
    run.order_length = len(order)
    run.order = order


def _adapt(run: Memory, mdp: Mdp) -> None:
    run.cursor = 0
    run.stop = 0 if run.order_length else Stop.FINISHED


def unbounded_once_finished(run: Memory) -> Mask | None:
    """Until then, the values are those of so many steps, which are finite everywhere."""
    return run.unbounded if run.stop & HALTED else None


SWEEPS = Part(
    parameters=(
        Parameter(
            "sweep",
            later("Sweeps"),
            later("Whether a backup reads the last sweep's values, or the very newest ones."),
            "synchronous",
            choices={"synchronous": later("Synchronous"), "in-place": later("In place")},
        ),
        Parameter(
            "theta",
            later("Threshold θ"),
            later("Sweeping stops once no value changes by this much in a sweep."),
            1e-9,
            low=1e-15,
            high=1e6,
        ),
        Parameter(
            "max_sweeps",
            later("Give up after"),
            later("The most sweeps to make in all, should the values never settle."),
            10**6,
            low=1,
            high=MOST_SWEEPS,
            advanced=True,
        ),
    ),
    settings={"order_length": Index()},
    numbers={"cursor": Index(), "change": 0.0},
    tables=(
        Table("order", np.uint32, ("order_length",), given=True),
        Table("previous", np.float64, ("states",)),
        # States with no finite value never settle, so the stopping rule must pass them over.
        # The run fills this in, from the exact answer.
        Table("unbounded", np.bool_, ("states",), given=True),
    ),
    configure=_configure,
    adapt=_adapt,
)


@inline
def look_at_next_state(run: Memory) -> int:
    if run.cursor == 0:
        run.change = 0.0
        if run.sweep == _SYNCHRONOUS:
            for other in range(run.states):
                run.previous[other] = run.values[other]
    state = widen(run.order[run.cursor])
    look_ahead(run, state, run.previous if run.sweep == _SYNCHRONOUS else run.values)
    return state


@inline
def back_up(run: Memory, state: int, value: float) -> bool:
    """True if this ends a sweep in which the values have settled."""
    set_value(run, state, value)
    if not run.unbounded[state]:
        run.change = max(run.change, abs(value - run.old))
    run.steps += 1
    run.cursor += 1
    if run.cursor < run.order_length:
        return False
    run.cursor = 0
    log_episode(run, run.change, run.order_length, False)
    if run.episodes >= run.max_sweeps:
        run.stop |= Stop.GAVE_UP.value
    return bool(run.change < run.theta)
