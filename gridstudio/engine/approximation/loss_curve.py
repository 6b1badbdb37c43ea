"""The loss over a whole run, in a fixed number of bins."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.core import CURVE_BINS, Checks, Learner, halve_bins
from gridstudio.engine.state import number, rarely, table
from gridstudio.mdp.model import Mdp

_LOSS, _STEPS = range(2)


class LossCurve(NamedTuple):
    """Means over bins of updates."""

    updates: Floats  # the middle of each bin, counting from 1
    steps: Floats  # those taken by then
    losses: Floats


class MinimisingLoss(Learner):
    loss: Floats = table(np.float64, 1, symbol="L")  # of the last update
    losses_logged: int = number(0)
    # Sums of the loss, and of the steps so far, over 2 ** loss_shift updates a bin.
    loss_shift: int = number(0, most=52)
    loss_bins: Floats = table(np.float64, CURVE_BINS, 2)

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "loss_shift", self.losses_logged <= CURVE_BINS << self.loss_shift

    @property
    def updates_made(self) -> int:
        return self.losses_logged

    def loss_curve(self) -> LossCurve:
        width = 1 << self.loss_shift
        begins = np.arange(0, self.losses_logged, width)
        counts = np.minimum(self.losses_logged - begins, width)
        losses, steps = self.loss_bins[: len(begins)].T / counts
        return LossCurve(begins + (counts + 1) / 2, steps, losses)


def log_loss(learner: MinimisingLoss, loss: float) -> None:
    if rarely(learner.losses_logged >> learner.loss_shift == CURVE_BINS):
        learner.loss_shift += 1
        halve_bins(learner.loss_bins)
    learner.loss[0] = loss
    learner.loss_bins[learner.losses_logged >> learner.loss_shift, _LOSS] += loss
    learner.loss_bins[learner.losses_logged >> learner.loss_shift, _STEPS] += learner.steps
    learner.losses_logged += 1
