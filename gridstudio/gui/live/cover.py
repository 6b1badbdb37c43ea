"""What the window keeps to itself while a student has a question to answer.

Exact answers are covered, and so is whatever is worked out from the model. What a learner has
learned stays on show: the student may run it, and see.
"""

from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.text import later
from gridstudio.drawing.lenses import Lens
from gridstudio.gui.live.frames import LaneFrame
from gridstudio.runs.snapshot import Tables

COVERED = later("hidden until you answer")


@dataclass(frozen=True)
class Cover:
    lens: Lens = Lens.LEARNED  # the one that the question's author chose, which stays open

    def hides(self, lens: Lens, lane: LaneFrame, by_action: bool) -> bool:
        """Whether a heatmap must stay empty."""
        if lens.needs_reference and lens is not self.lens:
            return True
        derived = lane.algorithm.state.keeps_only_policy(lane.compiled.mdp) and not lane.ticks
        return lens is not Lens.VISITS and (derived or (by_action and _looks_ahead(lane)))

    def over(self, lane: LaneFrame) -> LaneFrame:
        """The lane without what is worked out from the model."""
        if not _looks_ahead(lane):
            return lane
        snapshot = replace(lane.snapshot, tables=_covered(lane.snapshot.tables, lane))
        inspection = lane.inspection
        if inspection:
            inspection = replace(inspection, tables=_covered(inspection.tables, lane))
        return replace(lane, snapshot=snapshot, inspection=inspection)


def _looks_ahead(lane: LaneFrame) -> bool:
    return not lane.algorithm.state.by_action


def _covered(tables: Tables, lane: LaneFrame) -> Tables:
    """Before the first update, arrows and a policy's values too come from the model alone."""
    tables = replace(tables, q=np.full_like(tables.q, np.nan), ties=tables.best)
    if lane.ticks:
        return tables
    if lane.algorithm.state.keeps_only_policy(lane.compiled.mdp):
        tables = replace(tables, values=np.full_like(tables.values, np.nan))
    return replace(tables, ties=np.zeros_like(tables.best))
