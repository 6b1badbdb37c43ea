"""Batch updating: after each episode, the values are fitted to all the episodes so far."""

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.engine.parts.following import Following
from gridstudio.engine.parts.tables import InitialValues, StateValues
from gridstudio.engine.state import table
from gridstudio.mdp.model import Mdp


class Batch(StateValues, InitialValues, Following):
    """The batch is kept as counts and means, so it does not grow with the run."""

    # The batch's steps from each state.
    batch_visits: Ints = table(np.int64, "states", symbol="N")

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        if self.trail_from == self.steps:  # no step has been made in this world yet
            self.empty_batch()

    def empty_batch(self) -> None:
        self.batch_visits[:] = 0
