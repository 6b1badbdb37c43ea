"""A table MDP, as Qt's views read and edit it. Every change is an undoable edit."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.files.worlds.table_section import PROBABILITY, parse_reward
from gridstudio.gui.document import Document
from gridstudio.gui.widgets.fields import exact_text
from gridstudio.world.edits import Replace
from gridstudio.world.edits import tables as table_edits
from gridstudio.world.preset_names import shown_name
from gridstudio.world.table import START_WEIGHT, TableWorld
from gridstudio.world.table_rows import noise_of

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_LONG_NUMBER = re.compile(r"\d+\.\d{8,}(?:e[-+]?\d+)?")
_ROOT = QModelIndex()
_TRANSITION_COLUMNS = {
    "state": later("State"),
    "action": later("Action"),
    "next_state": later("Next state"),
    "probability": later("Probability"),
    "reward": later("Reward"),
    "ends": later("Ends"),
}
_START, _WEIGHT, _CHANCE = 1, 2, 3  # the columns that follow a state's name


def reward_text(reward: float, reward_sd: float) -> str:
    return f"{exact_text(reward)} ± {exact_text(reward_sd)}" if reward_sd else exact_text(reward)


class WorldModel(QAbstractTableModel):
    """A Qt model of a table MDP. Subclasses give each cell as text, or a bool for a tick."""

    refused = Signal(str)
    # These are shown rounded, so that they leave room for the names, and are edited whole.
    _number_columns: tuple[int, ...] = ()

    def __init__(self, document: Document, headers: list[str]) -> None:
        super().__init__()
        assert isinstance(document.world, TableWorld)
        self._document, self._headers = document, headers
        self.world = document.world
        self._rows = self._count()
        document.edited.connect(self._follow)

    def change(self, title: str, make: Callable[[], TableWorld]) -> bool:
        try:
            world = make()
        except InputError as error:
            self.refused.emit(str(error))
            return False
        if world != self.world:
            self._document.edit(Replace(world), title)
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Role.DisplayRole:
            return None
        return self._headers[section] if orientation == Qt.Orientation.Horizontal else section + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        tick = isinstance(self._cell(index), bool)
        way = Qt.ItemFlag.ItemIsUserCheckable if tick else Qt.ItemFlag.ItemIsEditable
        return super().flags(index) | way

    def data(self, index: Index, role: int = 0) -> Any:
        cell = self._cell(index)
        if isinstance(cell, bool):
            state = Qt.CheckState.Checked if cell else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if cell and role == Role.DisplayRole and index.column() in self._number_columns:
            return _LONG_NUMBER.sub(lambda found: f"{float(found[0]):.5g}", cell)
        return cell if role in (Role.DisplayRole, Role.EditRole) else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        row, column = index.row(), index.column()
        return self.change(tr("Edit the table"), lambda: self._with(row, column, value))

    def _cell(self, index: Index) -> str | bool | None:
        there = index.isValid() and index.row() < self._count()
        return self._at(index.row(), index.column()) if there else None

    def _name(self, column: str, index: int) -> str:
        """The name of a state or an action, as it is typed."""
        return shown_name(self.world.name, table_edits.names_for(self.world, column)[index])

    def _follow(self) -> None:
        # Without a reset, the views keep their place and the Tab key goes on to the next cell.
        old, new = self._rows, self._count()
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
            self._rows = new
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
            self._rows = new
            self.endRemoveRows()
        self.dataChanged.emit(self.index(0, 0), self.index(new - 1, len(self._headers) - 1))

    def _count(self) -> int:
        raise NotImplementedError

    def _at(self, row: int, column: int) -> str | bool:
        raise NotImplementedError

    def _with(self, row: int, column: int, value: Any) -> TableWorld:
        raise NotImplementedError


class Transitions(WorldModel):
    _number_columns = (3, 4)

    def __init__(self, document: Document) -> None:
        super().__init__(document, [tr(title) for title in _TRANSITION_COLUMNS.values()])

    def _count(self) -> int:
        return len(self.world.transitions)

    def _at(self, row: int, column: int) -> str | bool:
        name = list(_TRANSITION_COLUMNS)[column]
        value = self.world.transitions[name][row].item()
        if name == "reward":
            return reward_text(value, float(noise_of(self.world.transitions[row : row + 1])[0]))
        if name == "probability":
            return exact_text(value)
        if name == "ends":
            return bool(value)
        return self._name(name, value)

    def _with(self, row: int, column: int, value: Any) -> TableWorld:
        name = list(_TRANSITION_COLUMNS)[column]
        if name == "reward":
            reward, noise = parse_reward(value, self._headers[column])
            return table_edits.with_reward(self.world, row, reward, noise)
        if name == "probability":
            value = replace(PROBABILITY, name=self._headers[column]).parse(value)
        elif name != "ends":
            return table_edits.with_name(self.world, row, name, value)
        return table_edits.with_value(self.world, row, name, value)


class States(WorldModel):
    _number_columns = (_WEIGHT,)

    def __init__(self, document: Document) -> None:
        super().__init__(document, [tr("State"), tr("Start"), tr("Weight"), tr("Chance")])
        self._read_starts()

    def flags(self, index: Index) -> Qt.ItemFlag:
        # The chances follow from the weights.
        return Qt.ItemFlag.ItemIsEnabled if index.column() == _CHANCE else super().flags(index)

    def _follow(self) -> None:
        self._read_starts()
        super()._follow()

    def _read_starts(self) -> None:
        self._weights = self.world.weights_by_start
        self._chances = self.world.probabilities_of_starting()

    def _count(self) -> int:
        return len(self.world.state_names)

    def _at(self, row: int, column: int) -> str | bool:
        if column == _START:
            return row in self._weights
        if column == _WEIGHT:
            return exact_text(self._weights[row]) if row in self._weights else ""
        if column == _CHANCE:
            return f"{100 * self._chances[row]:.4g}%" if self._chances[row : row + 1].any() else ""
        return self._name("state", row)

    def _with(self, row: int, column: int, value: Any) -> TableWorld:
        if column == _START:
            return table_edits.with_start(self.world, row, value)
        if column == _WEIGHT:
            weight = replace(START_WEIGHT, name=tr("Weight")).parse(value.strip() or 0)
            return table_edits.with_start_weight(self.world, row, float(weight or 0))
        return table_edits.renamed(self.world, "state", row, value)


class Actions(WorldModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document, [tr("Action")])

    def _count(self) -> int:
        return len(self.world.actions)

    def _at(self, row: int, column: int) -> str | bool:
        return self._name("action", row)

    def _with(self, row: int, column: int, value: Any) -> TableWorld:
        return table_edits.renamed(self.world, "action", row, value)
