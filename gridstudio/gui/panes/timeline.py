"""The timeline: charts by step, with a handle on their x axis that rewinds the run."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.charts.screen import Plot, lay_out, paint_charts
from gridstudio.drawing.grid.frame import line_height, metrics_of, write
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.runs.recording import Course

Key = Qt.Key
# How far each key moves, as a share of the whole run.
_KEYS: dict[int, float] = {
    Key.Key_Left: -0.01,
    Key.Key_Right: 0.01,
    Key.Key_PageDown: -0.1,
    Key.Key_PageUp: 0.1,
    Key.Key_Home: -1,
    Key.Key_End: 1,
}
_HANDLE, _MARK = 5.5, 4  # radii, in pixels


@dataclass(frozen=True, eq=False)
class Moment:
    """Where a run is on its course."""

    course: Course
    tick: int
    step: int
    changes: tuple[int, ...]  # the steps at which the user changed something
    can_rewind: bool


class Timeline(ChartView):
    """Charts whose x axis is a slider. What lies ahead of its handle is faint."""

    seek_requested = Signal(object)  # a tick, which may not fit Qt's int

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, card=False)
        self.moment: Moment | None = None
        self.steps_per_unit = 1.0  # of the x axis
        self._sought: int | None = None  # the tick asked for, until the run is there
        self._dragging = False
        self._pointed: float | None = None  # the step under the pointer
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def can_rewind(self) -> bool:
        return bool(self.moment and self.moment.can_rewind and self.charts)

    def show_moment(self, moment: Moment | None, settled: bool) -> None:
        """Move the handle. `settled` says that the run has obeyed every seek."""
        self.moment = moment
        if moment is None or (settled and not self._dragging):
            self._sought = None
        self._dragging = self._dragging and moment is not None
        hand = Qt.CursorShape.PointingHandCursor
        self.setCursor(hand if self.can_rewind else Qt.CursorShape.ArrowCursor)
        self.update()

    def x_of(self, step: float) -> float:
        """Return how far across the widget a step lies."""
        return float(self._plots()[-1].across(step / self.steps_per_unit))

    def _plots(self) -> list[Plot]:
        return lay_out(QRectF(self.rect()), self.charts, style_of(self), compact=True).plots

    def _step_at(self, event: QMouseEvent) -> float:
        assert self.moment
        plot = self._plots()[-1]
        share = (event.position().x() - plot.rect.left()) / plot.rect.width()
        step = round(share * plot.x.high * self.steps_per_unit)
        return float(np.clip(step, 0, self.moment.course.steps[-1]))

    def _seek(self, tick: float) -> None:
        assert self.moment
        tick = int(np.clip(round(tick), 0, self.moment.course.ticks[-1]))
        if tick != self._sought:
            self._sought = tick
            self.seek_requested.emit(tick)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = self.can_rewind and event.button() == Qt.MouseButton.LeftButton
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.moment and self.can_rewind:
            self._pointed = step = self._step_at(event)
            if self._dragging:
                course = self.moment.course
                self._seek(float(np.interp(step, course.steps, course.ticks)) if step else 0)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False
        if self.moment and self.moment.tick == self._sought:
            self._sought = None

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def event(self, event: QEvent) -> bool:
        # The window's shortcuts would take these keys.
        if event.type() == QEvent.Type.ShortcutOverride and self._takes(event):
            event.accept()
            return True
        return super().event(event)

    def _takes(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.can_rewind and event.key() in _KEYS):
            return False
        return not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.moment and self._takes(event)):
            super().keyPressEvent(event)
            return
        share = _KEYS[event.key()]
        ticks = max(1, abs(share) * self.moment.course.ticks[-1])
        begin = self.moment.tick if self._sought is None else self._sought
        self._seek(begin + np.copysign(ticks, share))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.charts:
            super().paintEvent(event)
            return
        style, rect, moment = style_of(self), QRectF(self.rect()), self.moment
        step = self._handle_step(moment) if moment else 0
        ahead = step / self.steps_per_unit if moment and step < moment.course.steps[-1] else None
        with QPainter(self) as painter:
            plots = paint_charts(painter, rect, self.charts, style, compact=True, faint_from=ahead)
            if self.charts[0].empty:
                self.paint_hint(painter, plots[0].rect, style)
            if self.moment and self.moment.course.ticks[-1]:
                self._paint_timeline(painter, plots, self.moment, style)

    def _handle_step(self, moment: Moment) -> float:
        if self._sought is None:
            return moment.step
        return float(np.interp(self._sought, moment.course.ticks, moment.course.steps))

    def _paint_timeline(
        self, painter: QPainter, plots: list[Plot], moment: Moment, style: Style
    ) -> None:
        course, plot = moment.course, plots[-1]
        area = plots[0].rect.united(plot.rect)
        axis = round(area.bottom()) + 0.5

        def across(step: float) -> float:
            return min(float(plot.across(step / self.steps_per_unit)), area.right())

        step = self._handle_step(moment)
        now, rewound = across(step), step < course.steps[-1]
        if rewound:
            painter.setPen(pen(style.accent, 1))
            painter.drawLine(QLineF(now, area.top(), now, axis))
        if moment.can_rewind:
            for end, ink in ((across(course.steps[-1]), style.line), (now, style.accent)):
                painter.setPen(pen(ink, 3))
                painter.drawLine(QLineF(area.left(), axis, end, axis))
        painter.setPen(pen(style.paper, 1))
        painter.setBrush(QColor(style.agent))
        for x in {round(across(change)) for change in moment.changes}:
            corners = ((-_MARK, 0), (0, -_MARK - 2), (_MARK, 0), (0, _MARK + 2))
            painter.drawPolygon(QPolygonF([QPointF(x + dx, axis + dy) for dx, dy in corners]))
        if not moment.can_rewind:
            return
        painter.setPen(pen(style.accent, 2))
        painter.setBrush(QColor(style.accent if self.hasFocus() else style.paper))
        painter.drawEllipse(QPointF(now, axis), _HANDLE, _HANDLE)
        if self._pointed is not None and not self._dragging:
            painter.setPen(pen(faded(style.dim, 0.6), 1))
            painter.drawLine(QLineF(across(self._pointed), area.top(), across(self._pointed), axis))
            self._paint_tag(painter, across(self._pointed), axis, self._pointed, style)
        elif rewound:
            self._paint_tag(painter, now, axis, step, style)

    def _paint_tag(
        self, painter: QPainter, x: float, axis: float, step: float, style: Style
    ) -> None:
        if self.steps_per_unit > 1:
            text = tr("sweep {sweep:,.1f}", sweep=step / self.steps_per_unit)
        else:
            text = tr("step {step:,}", step=round(step))
        width = metrics_of(style).horizontalAdvance(text) + 10
        left = min(max(x - width / 2, 0), self.width() - width)
        # Just over the handle: the legend and a learned curve are at the top.
        top = max(axis - _HANDLE - 3 - line_height(style), 0)
        tag = QRectF(left, top, width, line_height(style))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.ink))
        painter.drawRoundedRect(tag, 4, 4)
        write(painter, tag, text, style.paper)
