"""Asking what a map's symbols mean, with the map on show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QTableView,
    QWidget,
)

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.grid.icons import cell_icon
from gridstudio.drawing.style import Style
from gridstudio.files.importers.legend import Meanings, UnclearSymbols
from gridstudio.gui.shell.theme import is_dark, style_of
from gridstudio.gui.widgets.controls import Dialog, describe, text_label
from gridstudio.world.cells import SYMBOLS

_KINDS = list(SYMBOLS.values())

# With more symbols than this, the text is hardly a map.
_MOST_SYMBOLS = 64
_ROOT = QModelIndex()
Role = Qt.ItemDataRole


def ask_legend(error: InputError, parent: QWidget | None, then: Callable[[Meanings], None]) -> bool:
    """Open the dialog if `error` is about unclear symbols, and return whether it was."""
    if not isinstance(error, UnclearSymbols) or len(error.symbols) > _MOST_SYMBOLS:
        return False
    dialog = LegendDialog(error, parent)
    meanings = dialog.meanings
    dialog.accepted.connect(lambda: then(meanings))
    dialog.open()
    return True


class LegendDialog(Dialog):
    def __init__(self, error: UnclearSymbols, parent: QWidget | None = None) -> None:
        super().__init__(tr("What do these symbols mean?"), parent)
        self.meanings = dict(error.known)
        line = self.fontMetrics().height()
        self.view = describe(QTableView(), tr("Map"), tr("The map, as it will be read."))
        self.view.setModel(_MapModel(error.grid, self.meanings, style_of(self), self.view))
        self.view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.view.setTabKeyNavigation(False)
        fitting = min(
            24 * line // self.view.model().columnCount(), 19 * line // self.view.model().rowCount()
        )
        for header in (self.view.horizontalHeader(), self.view.verticalHeader()):
            header.setMinimumSectionSize(line)
            header.setDefaultSectionSize(min(max(fitting, line), 3 * line))
            header.hide()
        choices = QWidget()
        form = QFormLayout(choices)
        self.boxes = {symbol: self._box(symbol) for symbol in (*error.symbols, *error.known)}
        for symbol, box in self.boxes.items():
            form.addRow(text_label(symbol[:12] or tr("blank")), box)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(choices)
        scroll.setMinimumWidth(choices.sizeHint().width() + 2 * line)
        row = QHBoxLayout()
        row.addWidget(self.view, 1)
        row.addWidget(scroll)
        self.body.addWidget(text_label(tr("Say what each marked symbol in this map stands for.")))
        self.body.addLayout(row, 1)
        self.ok = self.add_accept(
            tr("Read the map"), tr("Choose a meaning for every symbol first.")
        )
        self.ok.setEnabled(False)
        self.boxes[error.symbols[0]].setFocus()
        self.size_in_lines(42, 26)

    def _box(self, symbol: str) -> QComboBox:
        name = tr("Meaning of {symbol}", symbol=symbol[:12])
        box = describe(QComboBox(), name, tr("The kind of cell that this symbol stands for."))
        box.setPlaceholderText(tr("Choose…"))
        for kind in _KINDS:
            box.addItem(cell_icon(kind, is_dark(self)), tr(kind.traits.name))
        box.setCurrentIndex(_KINDS.index(self.meanings[symbol]) if symbol in self.meanings else -1)
        box.currentIndexChanged.connect(self._choose)
        return box

    def _choose(self) -> None:
        for symbol, box in self.boxes.items():
            if box.currentIndex() >= 0:
                self.meanings[symbol] = _KINDS[box.currentIndex()]
        self.ok.setEnabled(len(self.meanings) == len(self.boxes))
        self.view.viewport().update()


class _MapModel(QAbstractTableModel):
    def __init__(self, grid: Array, meanings: Meanings, style: Style, parent: QWidget) -> None:
        super().__init__(parent)
        self._grid, self._meanings, self._style = grid, meanings, style

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return int(self._grid.shape[0])

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return int(self._grid.shape[1])

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> Any:
        symbol = self._grid[index.row(), index.column()]
        kind = self._meanings.get(symbol)
        colour = QColor(self._style.agent if kind is None else self._style.tiles[kind])
        roles: dict[int, object] = {
            Role.DisplayRole: symbol,
            Role.TextAlignmentRole: Qt.AlignmentFlag.AlignCenter,
            Role.BackgroundRole: colour,
            Role.ForegroundRole: QColor("black" if colour.lightness() > 128 else "white"),
        }
        return roles.get(role)
