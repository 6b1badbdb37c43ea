"""The rice tool. It stays open while the user paints another shape."""

import math
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSpinBox, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.studies.rice.estimator import MOST_GRAINS, Rice
from gridstudio.gui.studies.rice.views import SHOWN_GRAINS, Tray, estimate_chart
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.gui.widgets.controls import Dialog, describe, push_button, quiet_label, text_label

_GROWTH = 0.035  # of the grains so far, at each tick: a steady pace on the chart's axis


class RiceDialog(Dialog):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(tr("Monte Carlo: an area from grains of rice"), parent)
        self._document = document
        self._analysis = parent.findChild(Analysis) if parent else None
        if self._analysis:
            self._analysis.changed.connect(self._show)
        self.rice: Rice | None = None
        self.grains = 0
        self._pouring = QTimer(self, interval=40)
        self._pouring.timeout.connect(lambda: self.throw(math.ceil(_GROWTH * self.grains) or 1))
        self._repainted = QTimer(self, singleShot=True, interval=150)
        self._repainted.timeout.connect(self.start_again)

        self._tray = describe(Tray(), tr("Grains"), tr("Blue grains have landed on the shape."))
        self._chart = describe(ChartView(), tr("Estimate"), tr("The estimate, grain by grain."))
        views = QHBoxLayout()
        for view in (self._tray, self._chart):
            view.setMinimumSize(14 * self.fontMetrics().height(), 11 * self.fontMetrics().height())
            views.addWidget(view, 1)
        self.headline, self.detail = text_label(), quiet_label()
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        font.setBold(True)
        self.headline.setFont(font)
        lesson = tr(
            "Scatter rice at random, and the share that lands on the painted cells tells their "
            "area. A hundred times the grains make the interval ten times narrower."
        )
        self.body.addWidget(text_label(lesson))
        self.body.addLayout(views, 1)
        self.body.addWidget(self.headline)
        self.body.addWidget(self.detail)
        self.body.addLayout(self._controls())
        document.edited.connect(self._schedule_restart)
        document.opened.connect(self.start_again)
        self.size_in_lines(56, 32)
        self.start_again()

    def start_again(self) -> None:
        world = self._document.world
        self._pouring.stop()
        self.rice, self.grains = None, 0
        if (shape := world.painted()).any():
            self.rice = Rice(shape, self.seed.value())
        self._show()

    def throw(self, grains: int) -> None:
        self.grains = min(self.grains + grains, MOST_GRAINS)
        if self.grains == MOST_GRAINS:
            self._pouring.stop()
        self._show()

    def _schedule_restart(self) -> None:
        self._repainted.start()

    def _controls(self) -> QHBoxLayout:
        self.pour = push_button(tr("Pour"), tr("Pour rice, faster and faster."), self._toggle)
        self.pour.setDefault(True)
        self.handfuls = [
            push_button(f"+{count:,}", tr("Throw this many grains."), partial(self.throw, count))
            for count in (1, 10, 100, 1000)
        ]
        again = push_button(tr("Start again"), tr("Sweep the grains away."), self.start_again)
        self.seed = QSpinBox(maximum=999_999)
        describe(self.seed, tr("Seed"), tr("The same seed throws the same grains."))
        self.seed.valueChanged.connect(self.start_again)
        row = QHBoxLayout()
        for widget in (self.pour, *self.handfuls, again):
            row.addWidget(widget)
        row.addStretch()
        close = push_button(tr("Close"), tr("Return to the drawing."), self.reject)
        for control in (QLabel(tr("Seed")), self.seed, close):
            row.addWidget(control)
        return row

    def _toggle(self) -> None:
        if self._pouring.isActive():
            self._pouring.stop()
        else:
            self._pouring.start()
        self._show()

    def _show(self) -> None:
        rice, grains, pouring = self.rice, self.grains, self._pouring.isActive()
        uncovered = not (self._analysis and self._analysis.cover)
        self._tray.show_rice(rice, grains)
        self._chart.show_charts([estimate_chart(rice, grains, uncovered)] if rice else [])
        for button in (self.pour, *self.handfuls):
            button.setEnabled(rice is not None and grains < MOST_GRAINS)
        self.pour.setText(tr("Pause") if pouring else tr("Pour"))
        self.pour.setIcon(icon("pause" if pouring else "play"))
        if rice is None:
            self.headline.setText(tr("Paint a shape on a grid first."))
            self.detail.setText(tr("Every cell that is not floor counts."))
        elif not grains:
            self.headline.setText(tr("How large is the painted shape?"))
            self.detail.setText(tr("The whole grid has {cells:,} cells.", cells=rice.shape.size))
        else:
            self._show_estimate(rice, grains, uncovered)

    def _show_estimate(self, rice: Rice, grains: int, with_true_area: bool) -> None:
        area, low, high = rice.estimate(grains)
        self.headline.setText(
            tr(
                "{hits:,} of {grains:,} grains × {cells:,} cells = {area:,.2f} cells",
                hits=rice.hits(grains),
                grains=grains,
                cells=rice.shape.size,
                area=area,
            )
        )
        sentences = [tr("The 95% interval is {low:,.2f} to {high:,.2f}.", low=low, high=high)]
        if with_true_area and not low <= rice.true_area <= high:
            sentences.append(tr("It misses the true area, as about one in twenty does."))
        if grains > SHOWN_GRAINS:
            sentences.append(tr("The last {count:,} grains are drawn.", count=SHOWN_GRAINS))
        self.detail.setText(" ".join(sentences))
