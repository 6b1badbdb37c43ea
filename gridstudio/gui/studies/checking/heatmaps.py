"""A user's table, the exact one and their difference, zoomed and pointed at together."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from gridstudio.core.arrays import Ints
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.gui.document import Document
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import Pane, QPane, ValuesPane
from gridstudio.gui.widgets.controls import describe, heading_label
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.panes import Caption, heatmaps, snapshots


def _flagged(check: Check) -> Ints:
    """The cells with an entry that differs, or else with a wrong decision on the way.

    Marks help to find a few among many; on most cells they would only hide the numbers.
    """
    for entries in [check.wrong] if check.evaluates else [check.wrong, check.decisions.wrong]:
        cells = check.cells_with(entries).ravel()
        if 4 * np.count_nonzero(cells) <= cells.size:
            return np.flatnonzero(cells)
    return np.zeros(0, np.intp)


class Heatmaps(QWidget):
    def __init__(self, check: Check) -> None:
        super().__init__()
        self._check, world = check, check.compiled.world
        self.viewport = Viewport(Document(world, self), self)
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        shared, (yours, exact, difference) = ColourScale(), heatmaps(check)
        self.yours, self.exact = self._add(yours, shared), self._add(exact, shared)
        self.difference = self._add(difference, ColourScale(ScaleKind.DIVERGING))
        self._aspect = world.aspect
        self.viewport.set_flagged(_flagged(check))
        self.viewport.region_changed.connect(self._show)
        self._show()

    def _add(self, caption: Caption, scale: ColourScale) -> Pane:
        pane = describe((QPane if self._check.table.is_q else ValuesPane)(self.viewport), *caption)
        pane.set_scale(scale)
        column = QVBoxLayout()
        column.setSpacing(3)
        column.addWidget(heading_label(caption.title), 0, Qt.AlignmentFlag.AlignHCenter)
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
        panes = self.yours, self.exact, self.difference
        for pane, snapshot in zip(
            panes, snapshots(self._check, self.viewport.region()), strict=True
        ):
            pane.show_snapshot(snapshot)
