"""Sweeps over every state, one backup a tick."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.backup import Backup, begin_backup
from gridstudio.engine.parts.core import HALTED, Checks, Stop, log_episode
from gridstudio.engine.parts.tables import InitialValues, end_update
from gridstudio.engine.state import index, length, number, parameter, table, widen
from gridstudio.mdp.model import Mdp

MOST_SWEEPS = 10**7
_SYNCHRONOUS, _IN_PLACE = range(2)


class Sweeping(Backup, InitialValues, form_position=5):
    sweep: int = parameter(
        Parameter(
            "sweep",
            later("Sweeps"),
            later("Whether a backup reads the last sweep's values, or the very newest ones."),
            "synchronous",
            choices={"synchronous": later("Synchronous"), "in-place": later("In place")},
        )
    )
    theta: float = parameter(
        Parameter(
            "theta",
            later("Threshold θ"),
            later("Sweeping stops once no value changes by this much in a sweep."),
            1e-9,
            low=1e-15,
            high=1e6,
        )
    )
    max_sweeps: int = parameter(
        Parameter(
            "max_sweeps",
            later("Give up after"),
            later("The most sweeps to make in all, should the values never settle."),
            10**6,
            low=1,
            high=MOST_SWEEPS,
            advanced=True,
        )
    )
    # The states to sweep, and the place of the next among them.
    order_length: int = length()
    order: Ints = table(np.uint32, "order_length", given=True)
    cursor: int = index()
    # The largest change of this sweep, and the values before it.
    change: float = number(0.0)
    previous: Floats = table(np.float64, "states", symbol="V")
    # States with no finite value never settle, so the stopping rule must pass them over.
    # The run fills this in, from the exact answer.
    unbounded: Mask = table(np.bool_, "states", given=True)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        order = np.flatnonzero(mdp.playing)
        self.order_length = len(order)
        self.order = order

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.cursor = 0
        self.stop = 0 if self.order_length else Stop.FINISHED

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "cursor", self.cursor < max(self.order_length, 1)
        yield "stop", self.order_length or self.stop

    def unknown_states(self) -> Mask | None:
        # Until it stops, the values are those of so many steps, which are finite everywhere.
        return self.unbounded if self.stop & HALTED else None

    @property
    def improvement_rounds(self) -> int | None:
        """The rounds made, if it improves a policy between sweeps."""
        return None


def known_values(learner: Sweeping) -> Floats:
    """Return the values that a backup reads: the last sweep's, or the very newest."""
    return learner.previous if learner.sweep == _SYNCHRONOUS else learner.values


def begin_next_backup(learner: Sweeping) -> None:
    if learner.cursor == 0:
        learner.change = 0.0
        if learner.sweep == _SYNCHRONOUS:
            for state in range(learner.states):
                learner.previous[state] = learner.values[state]
    begin_backup(learner, widen(learner.order[learner.cursor]))


def end_backup(learner: Sweeping) -> bool:
    """Go on to the next state. Returns whether that ended a sweep in which values settled."""
    end_update(learner, learner.values[learner.updated_state])
    if not learner.unbounded[learner.updated_state]:
        learner.change = max(learner.change, abs(learner.new - learner.old))
    learner.steps += 1
    learner.cursor += 1
    if learner.cursor < learner.order_length:
        return False
    learner.cursor = 0
    log_episode(learner, learner.change, learner.order_length, False)
    if learner.episodes >= learner.max_sweeps:
        learner.stop |= Stop.GAVE_UP.value
    return learner.change < learner.theta
