"""A user's table, the exact one and their difference, zoomed and pointed at together."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import tr
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.gui.document import Document
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import Pane, QPane, ValuesPane
from gridstudio.gui.widgets.controls import describe, heading_label
from gridstudio.runs import views
from gridstudio.runs.snapshot import Snapshot, Tables
from gridstudio.studies.checking.check import Check


class Heatmaps(QWidget):
    def __init__(self, check: Check) -> None:
        super().__init__()
        self._check, world = check, check.compiled.world
        self.viewport = Viewport(Document(world, self), self)
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        shared = ColourScale()
        self.yours = self._add(tr("Yours"), tr("The table in your file."), shared)
        self.exact = self._add(tr("Exact"), tr("The exact values, in the same colours."), shared)
        self.difference = self._add(
            tr("Yours − exact"),
            tr("Red is too high, and blue too low. An entry that agrees shows 0."),
            ColourScale(ScaleKind.DIVERGING),
        )
        self._aspect = world.aspect
        wrong = check.cells_with(check.wrong).ravel()
        # Marks help to find a few among many; on most cells they would only hide the numbers.
        if 4 * np.count_nonzero(wrong) <= wrong.size:
            self.viewport.set_flagged(np.flatnonzero(wrong))
        self.viewport.region_changed.connect(self._show)
        self._show()

    def _add(self, title: str, tooltip: str, scale: ColourScale) -> Pane:
        pane = describe(
            (QPane if self._check.table.is_q else ValuesPane)(self.viewport), title, tooltip
        )
        pane.set_scale(scale)
        column = QVBoxLayout()
        column.setSpacing(3)
        column.addWidget(heading_label(title), 0, Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(pane, 1)
        self._layout.addLayout(column, 1)
        return pane

    def minimumSizeHint(self) -> QSize:
        return QSize(3 * self.yours.minimumWidth(), 2 * self.yours.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put the panes in a row or in a column, whichever leaves the cells larger."""
        width, height = self.width() / self._aspect, self.height()
        stacked = min(width, height / 3 - 5 * self.fontMetrics().height()) > min(width / 3, height)
        way = QBoxLayout.Direction
        self._layout.setDirection(way.TopToBottom if stacked else way.LeftToRight)

    def _show(self) -> None:
        check, region = self._check, self.viewport.region()
        states = views.states_in(check.compiled.world, region, check.compiled.mdp.states)
        errors = np.where(check.wrong, check.errors, np.where(check.compared, 0, np.nan))
        exact = check.table.part_of(check.solution)
        for pane, entries in (
            (self.yours, check.table.entries),
            (self.exact, exact),
            (self.difference, errors),
        ):
            tables = self._tables(entries, states, ranked=pane is not self.difference)
            pane.show_snapshot(Snapshot(region, tables))

    def _tables(self, entries: Floats, states: Ints, ranked: bool) -> Tables:
        mdp, seen = self._check.compiled.mdp, entries[states]
        no_best = np.zeros((*states.shape, mdp.actions), bool)
        if not self._check.table.is_q:
            return Tables(seen, np.zeros(no_best.shape), mdp.playing[states], ties=no_best)
        seen = np.where(mdp.allowed[states], seen, np.nan)
        values = np.fmax.reduce(seen, axis=-1)
        return Tables(values, seen, mdp.playing[states], ties=None if ranked else no_best)
