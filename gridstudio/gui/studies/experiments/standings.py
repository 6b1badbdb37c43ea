"""The results table: a row for each setting, with its scores and their intervals."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTableView

from gridstudio.core.text import tr
from gridstudio.gui.studies.experiments.session import ResultsView
from gridstudio.gui.widgets.controls import describe
from gridstudio.studies.experiments.measures import ERROR
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.report import score_text

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_PLAIN_COLUMNS = 6  # with more, the headings take two lines


class _Model(QAbstractTableModel):
    ticked = Signal(int, bool)
    view: ResultsView | None = None
    unticked: frozenset[int] = frozenset()

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsUserCheckable

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.ticked.emit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.view.standings) if self.view and not parent.isValid() else 0

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 2 + len(self.view.scored) if self.view and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if not self.view or orientation != Qt.Orientation.Horizontal:
            return None
        titles = [tr("Setting"), tr("Runs"), *(tr(each.score_label) for each in self.view.scored)]
        crowded = len(titles) > _MOST_PLAIN_COLUMNS
        return _cell(_in_two_lines(titles[section]) if crowded else titles[section], section, role)

    def data(self, index: Index, role: int = 0) -> Any:
        assert self.view
        standing, column = self.view.standings[index.row()], index.column()
        if role == Qt.ItemDataRole.CheckStateRole and not column:
            return (
                Qt.CheckState.Unchecked if index.row() in self.unticked else Qt.CheckState.Checked
            )
        if column >= 2:
            return _cell(
                score_text(self.view.scored[column - 2], standing.scores[column - 2]), column, role
            )
        runs = self.view.plan.variants[index.row()].runs
        played = f"{runs:,}" if standing.played == runs else f"{standing.played:,} / {runs:,}"
        return _cell(played if column else standing.label, column, role)


def _in_two_lines(title: str) -> str:
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    cut = min(spaces, key=lambda at: abs(2 * at - len(title)), default=None)
    return title if cut is None else f"{title[:cut]}\n{title[cut + 1 :]}"


def _cell(text: str, column: int, role: int) -> Any:
    if role == Qt.ItemDataRole.TextAlignmentRole:
        side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter
    return text if role == Qt.ItemDataRole.DisplayRole else None


class Standings(QTableView):
    ticked = Signal(int, bool)  # a row, and whether its curve is to be shown

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self._widths: list[int] = []
        self.setModel(self._model)
        self._model.ticked.connect(self.ticked)
        describe(
            self,
            tr("Results"),
            tr(
                "Means over the runs, ± their 95% intervals. Untick a row to hide its curve, and "
                "double-click it to open a run."
            ),
        )
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    @property
    def chosen(self) -> int | None:
        rows = self.selectionModel().selectedRows()
        return rows[0].row() if rows else None

    def show_view(self, view: ResultsView | None) -> None:
        model = self._model
        if view and model.view and view.plan is model.view.plan:
            model.view = view
            last = model.index(model.rowCount() - 1, model.columnCount() - 1)
            model.dataChanged.emit(model.index(0, 0), last)
        else:
            model.beginResetModel()
            model.view = view
            model.endResetModel()
            self._widths = [0] * model.columnCount()
        if view:
            self._fit(view)

    def height_for(self, rows: int) -> int:
        """Return the height that shows so many whole rows."""
        around = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        return around + rows * self.verticalHeader().defaultSectionSize()

    def show_ticks(self, unticked: frozenset[int]) -> None:
        if unticked != self._model.unticked:
            self._model.unticked = unticked
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _fit(self, view: ResultsView) -> None:
        """Size the columns. They only widen, so that they hold still while the numbers change."""
        unmeasured = () if view.counts[Detail.ERRORS] else (ERROR,)
        for column, measure in enumerate(view.scored, 2):
            self.setColumnHidden(column, measure in unmeasured)
        header, gap = self.horizontalHeader(), self.fontMetrics().height() // 3
        for column, width in enumerate(self._widths):
            wanted = max(self.sizeHintForColumn(column), header.sectionSizeHint(column)) + gap
            self._widths[column] = max(width, wanted)
        self._share_width()

    def _share_width(self) -> None:
        shown = [column for column in range(len(self._widths)) if not self.isColumnHidden(column)]
        spare = max(0, self.viewport().width() - sum(self._widths[column] for column in shown))
        for column in shown:
            self.setColumnWidth(column, self._widths[column] + spare // len(shown))
