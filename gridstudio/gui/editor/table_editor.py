"""The window in which a table MDP is edited. It stays open beside the graph."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QHeaderView, QTableView, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.editor.table_models import Actions, States, Transitions, WorldModel
from gridstudio.gui.shell.shortcuts import on_this_system
from gridstudio.gui.widgets.controls import Dialog, ProblemLabel, describe, push_button, quiet_label
from gridstudio.world.edits import tables as table_edits
from gridstudio.world.table_rows import is_noisy


class TableEditor(Dialog):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(tr("Table MDP"), parent)
        self._model = Transitions(document)
        self.problem = ProblemLabel()
        self.transitions = self._view(
            self._model, tr("Transitions"), tr("A row for each way that an action can turn out.")
        )
        self.states = self._view(
            States(document),
            tr("States"),
            tr("Rename the states, tick those that are starts, and weigh them against each other."),
        )
        self.actions_view = self._view(Actions(document), tr("Actions"), tr("Rename the actions."))
        self.transitions.verticalHeader().show()
        tables = QGridLayout()
        tables.addWidget(self.transitions, 0, 0, 2, 1)
        tables.addWidget(self.states, 0, 1)
        tables.addWidget(self.actions_view, 1, 1)
        for line, (across, down) in enumerate(((2, 3), (1, 2))):
            tables.setColumnStretch(line, across)
            tables.setRowStretch(line, down)
        hint = quiet_label(
            tr(
                "Type a new name in a row to add a state or an action. A state with no row of its "
                "own is terminal. With no start ticked, an episode begins in any other state."
            )
        )
        self.body.addLayout(tables, 1)
        self.body.addLayout(self._button_row(document))
        self.body.addWidget(self.problem)
        self.body.addWidget(hint)
        self.add_reject(tr("Close"), tr("Your changes are already in the world."))
        document.edited.connect(self._check)
        document.opened.connect(self.reject)
        # The names get the room that the numbers and the ticks do not need.
        for view, columns in ((self.transitions, (3, 4, 5)), (self.states, (1, 2, 3))):
            header = view.horizontalHeader()
            header.setResizeContentsPrecision(50)
            for column in columns:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        if is_noisy(self._model.world.transitions):  # its first rows may be its shortest
            header = self.transitions.horizontalHeader()
            header.setSectionResizeMode(4, QHeaderView.ResizeMode.Interactive)
            header.resizeSection(4, self.fontMetrics().horizontalAdvance("-100.00 ± 10.0000"))
        self.size_in_lines(84, 30)
        self._check()

    def _view(self, model: WorldModel, name: str, tooltip: str) -> QTableView:
        view = describe(QTableView(), name, tooltip)
        model.setParent(view)
        model.refused.connect(self.problem.say)
        view.setModel(model)
        view.setAlternatingRowColors(True)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.setTabKeyNavigation(False)  # so that Tab can leave the table
        return view

    def _button_row(self, document: Document) -> QHBoxLayout:
        row, stack = QHBoxLayout(), document.undo_stack

        def add(text: str, tooltip: str, keys: str, run: Callable[[], object]) -> QWidget:
            sequence = QKeySequence(on_this_system(keys))
            shown = sequence.toString(QKeySequence.SequenceFormat.NativeText)
            button = push_button(text, f"{tooltip} ({shown})", run)
            button.setShortcut(sequence)
            row.addWidget(button)
            return button

        add(tr("Add a row"), tr("Add a row below the current one."), "Ins", self._add_row)
        add(tr("Remove rows"), tr("Remove the selected rows."), "Ctrl+Del", self._remove_rows)
        row.addStretch()
        undo = add(tr("Undo"), tr("Take back the last change."), "Ctrl+Z", stack.undo)
        redo = add(tr("Redo"), tr("Make the undone change again."), "Ctrl+Shift+Z", stack.redo)
        undo.setEnabled(stack.canUndo())
        redo.setEnabled(stack.canRedo())
        stack.canUndoChanged.connect(undo.setEnabled)
        stack.canRedoChanged.connect(redo.setEnabled)
        return row

    def _add_row(self) -> None:
        model = self._model
        row = self.transitions.currentIndex().row() % model.rowCount()  # with none, the last
        model.change(tr("Add a row"), lambda: table_edits.with_row_after(model.world, row))
        self.transitions.setCurrentIndex(model.index(row + 1, 0))
        self.transitions.setFocus()

    def _remove_rows(self) -> None:
        rows = sorted({index.row() for index in self.transitions.selectedIndexes()})
        if rows:
            world = self._model.world
            self._model.change(tr("Remove rows"), lambda: table_edits.without_rows(world, rows))

    def _check(self) -> None:
        try:
            self._model.world.to_mdp()
        except InputError as error:
            self.problem.say(
                tr("{problem} Your table is kept; it can run once this is mended.", problem=error)
            )
        else:
            self.problem.say("")
