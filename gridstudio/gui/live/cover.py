"""What the window keeps to itself while a student has a question to answer.

Exact answers are covered, and so is whatever is worked out from the model. What a learner has
learned stays on show: the student may run it, and see.
"""

from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.text import tr
from gridstudio.drawing.lenses import Lens
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.snapshot import Tables


@dataclass(frozen=True)
class Cover:
    lens: Lens = Lens.LEARNED  # the one that the question's author chose, which stays open
    is_homework: bool = False  # if so, no answer lifts it

    @property
    def note(self) -> str:
        """What stands in the place of what is covered."""
        return tr("hidden in this question") if self.is_homework else tr("hidden until you answer")

    def hides(self, lens: Lens, run: RunFrame, by_action: bool) -> bool:
        """Whether a heatmap must stay empty."""
        if (lens.needs_reference or lens.needs_fits) and lens is not self.lens:
            return True
        derived = run.algorithm.state.keeps_only_policy(run.compiled.mdp) and not run.ticks
        return lens is not Lens.VISITS and (derived or (by_action and _looks_ahead(run)))

    def over(self, run: RunFrame) -> RunFrame:
        """Return the frame without what is worked out from the model."""
        if not _looks_ahead(run):
            return run
        snapshot = replace(run.snapshot, tables=_covered(run.snapshot.tables, run))
        inspection = run.inspection
        if inspection:
            inspection = replace(inspection, tables=_covered(inspection.tables, run))
        return replace(run, snapshot=snapshot, inspection=inspection)


def _looks_ahead(run: RunFrame) -> bool:
    return not run.algorithm.state.by_action


def _covered(tables: Tables, run: RunFrame) -> Tables:
    """Blank what comes from the model: Q, and before the first update, arrows and values too."""
    tables = replace(tables, q=np.full_like(tables.q, np.nan), ties=tables.best)
    if run.ticks:
        return tables
    if run.algorithm.state.keeps_only_policy(run.compiled.mdp):
        tables = replace(tables, values=np.full_like(tables.values, np.nan))
    return replace(tables, ties=np.zeros_like(tables.best))
