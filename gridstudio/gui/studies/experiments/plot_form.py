"""The row of fields that shape the plot: its title, its smoothing and its ranges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.charts.options import (
    LONGEST_TITLE,
    PlotOptions,
    Ranges,
    parse_limits,
    parse_smooth,
    parse_title,
)
from gridstudio.gui.widgets.controls import ProblemLabel, describe
from gridstudio.gui.widgets.fields import exact_text


class PlotForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chart = ""
        self.title = describe(
            QLineEdit(maxLength=LONGEST_TITLE), tr("Title"), tr("Type a title of your own.")
        )
        self.smooth = self._number(
            tr("Smooth"), tr("Average each run over so many episodes or steps. 1 is none.")
        )
        self.against = describe(QComboBox(), tr("Against"), tr("What the x axis shows."))
        self.against.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._labels: dict[QWidget, QLabel] = {}
        open_end = tr("Leave it empty to fit the curves.")
        self.x_ends = [self._number(name, open_end) for name in (tr("x from"), tr("x to"))]
        self.y_ends = [self._number(name, open_end) for name in (tr("y from"), tr("y to"))]
        self.problem = ProblemLabel()
        row = QHBoxLayout()
        row.addWidget(QLabel(tr("Title")))
        row.addWidget(self.title, 1)
        groups: list[tuple[str, Sequence[QWidget]]] = [
            (tr("Smooth"), [self.smooth]),
            (tr("Against"), [self.against]),
            ("x", self.x_ends),
            ("y", self.y_ends),
        ]
        for name, fields in groups:
            label = self._labels[fields[0]] = QLabel(name, indent=8)
            row.addWidget(label)
            row.addWidget(fields[0])
            for field in fields[1:]:
                row.addWidget(QLabel("–"))
                row.addWidget(field)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self.problem)
        self.title.textEdited.connect(self.edited)
        self.against.activated.connect(self.edited)

    def offer_axes(self, titles: Mapping[str, str], chosen: str) -> None:
        """Offer these for the x axis, in the place of smoothing, if there is any choice."""
        self.against.clear()
        for name, title in {"": tr("auto"), **titles}.items():
            self.against.addItem(title, name)
        self.against.setCurrentIndex(max(self.against.findData(chosen), 0))
        choice = len(titles) > 1
        for field, shown in ((self.against, choice), (self.smooth, not choice)):
            field.setVisible(shown)
            self._labels[field].setVisible(shown)

    def show_chart(self, name: str, options: PlotOptions, smoothable: bool, ranged: bool) -> None:
        """Show a chart's own ranges. `ranged` says whether its x axis is of numbers."""
        self._chart, ranges = name, options.ranges.get(name, Ranges())
        values = (options.smooth, *ranges.x, *ranges.y)
        for field, value in zip((self.smooth, *self.x_ends, *self.y_ends), values, strict=True):
            field.setText("" if value is None else exact_text(value))
        self.smooth.setEnabled(smoothable)
        for field in self.x_ends:
            field.setEnabled(ranged)
        self.problem.say("")

    def applied_to(self, options: PlotOptions) -> PlotOptions:
        """Return the options with what is typed. If some of that is wrong, it says so."""
        options = replace(options, title=parse_title(self.title.text()) or None)
        if not self.against.isHidden():
            options = replace(options, against=self.against.currentData())
        try:
            options = replace(options, smooth=parse_smooth(self.smooth.text()))
            x = parse_limits("x", [field.text() for field in self.x_ends])
            y = parse_limits("y", [field.text() for field in self.y_ends])
        except InputError as error:
            self.problem.say(str(error))
            return options
        self.problem.say("")
        return replace(options, ranges={**options.ranges, self._chart: Ranges(x, y)})

    def _number(self, name: str, tooltip: str) -> QLineEdit:
        field = describe(QLineEdit(placeholderText=tr("auto")), name, tooltip)
        field.setFixedWidth(self.fontMetrics().horizontalAdvance("−100000") + 10)
        field.editingFinished.connect(self.edited)
        return field
