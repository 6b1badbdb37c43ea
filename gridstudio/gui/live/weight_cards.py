"""The cards that show a learner's features or hidden units, and its weights."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.charts.weights import weights_chart
from gridstudio.drawing.gallery import paint_gallery
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.header_controls import HeaderButton
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.recording import Course
from gridstudio.runs.workings import Tile, units_title

_PAGE_KEYS = {Qt.Key.Key_PageUp.value: -1, Qt.Key.Key_PageDown.value: 1}


class Gallery(ChartView):
    """Small pictures, or else a chart."""

    def __init__(self, name: str, one_scale: bool) -> None:
        super().__init__(card=False)
        self.tiles: Sequence[Tile] = ()
        self.one_scale = one_scale
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        if tiles is not self.tiles:
            self.tiles = tiles
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.charts:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            paint_gallery(painter, QRectF(self.rect()), self.tiles, style_of(self), self.one_scale)


class UnitsCard(TitledPane):
    page_changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        self.gallery = gallery = Gallery(tr("Features"), one_scale=False)
        super().__init__(tr("Features"), gallery, parent)
        self.page, self._pages = 0, 1
        self.back = HeaderButton(tr("Previous page"), tr("Or press Page Up."), "chevron-left")
        self.on = HeaderButton(tr("Next page"), tr("Or press Page Down."), "chevron-right")
        for button, way in ((self.back, -1), (self.on, 1)):
            button.clicked.connect(lambda _=False, way=way: self._turn(way))
            button.setAutoRepeat(True)
            self.add_control(button)

    def show_run(self, run: RunFrame | None) -> None:
        if run is None or run.units is None:
            self.gallery.show_tiles(())
            return
        self._pages = run.units.pages
        self.page = min(self.page, self._pages - 1)
        representation = run.algorithm.representation(run.config.parameters)
        self.gallery.one_scale = not representation.is_network
        self.set_title(units_title(representation))
        self.set_note(run.units.place)
        self.gallery.show_tiles(run.units.tiles)
        for button in (self.back, self.on):
            button.setVisible(self._pages > 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PAGE_KEYS:
            self._turn(_PAGE_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def _turn(self, way: int) -> None:
        self.page = (self.page + way) % self._pages
        self.page_changed.emit()


class WeightsCard(TitledPane):
    def __init__(self, parent: QWidget) -> None:
        self.gallery = gallery = Gallery(tr("Weights"), one_scale=True)
        super().__init__(tr("Weights"), gallery, parent)

    def show_run(self, run: RunFrame | None, course: Course | None) -> None:
        few = course.weights if course else None
        self.gallery.show_charts([weights_chart(few)] if few else [])
        if run:
            representation = run.algorithm.representation(run.config.parameters)
            self.gallery.one_scale = not representation.is_network
        self.gallery.show_tiles(run.weights if run else ())
