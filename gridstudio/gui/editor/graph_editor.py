"""What can be done to a table MDP on its graph: the commands, the menu, and their dialogs."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.drawing.graph.diagram import Part
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.gui.document import Document
from gridstudio.gui.editor.action_dialog import ActionDialog
from gridstudio.gui.editor.name_dialog import NameDialog
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.widgets.controls import add_entry, quiet_label
from gridstudio.world.edits import Edit, MoveStates, Replace, graphs, tables
from gridstudio.world.table import Positions, TableWorld

GRAPH_HINT = later(
    "Drag a state to move it, or its + to draw a transition. Double-click to add or change. "
    "Right-click for more."
)
Position = tuple[float, float]


class GraphEditor(QObject):
    """Every change is one step to undo. Its dialogs open over `parent`."""

    message = Signal(str)

    def __init__(self, document: Document, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.document, self._window = document, parent
        self.selected: Part | None = None
        # Where the states were last drawn. An edit keeps them there, or all would jump.
        self.drawn: Positions = {}
        document.edited.connect(self._follow)
        document.opened.connect(self._forget)

    @property
    def world(self) -> TableWorld:
        assert isinstance(self.document.world, TableWorld)
        return self.document.world

    def commands(self) -> list[Command]:
        def is_graph() -> bool:
            world = self.document.world
            return isinstance(world, TableWorld) and not StateGraph(world).tiled

        return [
            Command(
                "world.add_state",
                tr("Add a state…"),
                tr("Add a state to a table MDP. A double click on its graph does so too."),
                "Shift+S",
                self.add_state,
                "plus-circle-outline",
                is_graph,
            ),
            Command(
                "world.add_transition",
                tr("Add a transition…"),
                tr("Add an arrow to a table MDP. Dragging the + of a state does so too."),
                "Shift+T",
                self._add_transition,
                "ray-start-arrow",
                is_graph,
            ),
            Command(
                "world.arrange",
                tr("Arrange the states"),
                tr("Forget where the states were dragged to, and lay them out again."),
                "Shift+A",
                lambda: self.document.edit(MoveStates({}), tr("Arrange the states")),
                "graph-outline",
                lambda: is_graph() and bool(self.world.positions),
            ),
        ]

    def move(self, state: int, to: Position, gesture: object) -> None:
        positions = {**self.drawn, **self.world.positions, self.world.state_names[state]: to}
        if positions != self.world.positions:
            self.document.edit(MoveStates(positions), tr("Move a state"), gesture)

    def add_state(self, at: Position | None = None) -> None:
        world, title = self.world, tr("Add a state")
        make, done = partial(graphs.with_state, world, position=at), partial(self._apply, title)
        dialog = NameDialog(title, graphs.unused_state_name(world), make, done, self._window)
        note = tr("A state is terminal, and drawn square, until you give it an action.")
        dialog.body.addWidget(quiet_label(note))
        self._open(dialog)

    def link(self, source: Part, target: int | Position) -> None:
        """Ask about a new arrow from a state or an action, to a state or to a new one's place."""
        world, done = self.world, partial(self._apply, tr("Add a transition"))
        if not isinstance(target, int):
            world = graphs.with_state(world, graphs.unused_state_name(world), target)
            target = len(world.state_names) - 1
        self._open(ActionDialog(world, source.state, source.action, target, done, self._window))

    def change(self, part: Part) -> None:
        """Open what a double click opens: a state's name, or an action's outcomes."""
        if part.action is None:
            self.rename(part)
            return
        done = partial(self._apply, tr("Change an action"))
        dialog = ActionDialog(self.world, part.state, part.action, None, done, self._window)
        if part.row is not None:
            dialog.focus_on(
                graphs.rows_of(self.world, part.state, part.action).tolist().index(part.row)
            )
        self._open(dialog)

    def rename(self, part: Part) -> None:
        column, index = ("state", part.state) if part.action is None else ("action", part.action)
        title = tr("Rename a state") if part.action is None else tr("Rename an action")
        make, name = (
            partial(tables.renamed, self.world, column, index),
            tables.labels_for(self.world, column)[index],
        )
        self._open(NameDialog(title, name, make, partial(self._apply, title), self._window))

    def delete(self, part: Part) -> None:
        world, (state, action, row) = self.world, part
        if action is None:
            self._try(tr("Delete"), partial(graphs.without_state, world, state))
        else:
            rows = graphs.rows_of(world, state, action) if row is None else np.array([row])
            self._try(tr("Delete"), partial(graphs.without_transitions, world, rows))

    def menu(self, part: Part | None, at: Position | None) -> QMenu:
        """What can be done to a part, or with None, at an empty place."""
        menu = QMenu(self._window, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if part is None:
            add_entry(
                menu, tr("Add a state…"), tr("Add a state here."), partial(self.add_state, at)
            )
            for command in self.commands()[1:]:
                if command.enabled():
                    add_entry(menu, command.title, command.tooltip, command.run)
        elif part.action is None:
            self._fill_for_state(menu, part)
        else:
            self._fill_for_action(menu, part)
        self._close_on_change(menu)
        return menu

    def _fill_for_state(self, menu: QMenu, part: Part) -> None:
        world, state = self.world, part.state
        actions = np.unique(world.transitions["action"][world.transitions["state"] == state])
        add_entry(
            menu,
            tr("Add a transition…"),
            tr("Draw an arrow from this state."),
            partial(self.link, part, state),
        )
        for action in actions.tolist():
            submenu = menu.addMenu(world.action_label(action).replace("&", "&&"))
            self._fill_for_action(submenu, Part(state, action))
        menu.addSeparator()
        is_start, is_terminal = state in world.starts, not len(actions)
        start = partial(tables.with_start, world, state, not is_start)
        add_entry(
            menu,
            tr("Start"),
            tr("Let episodes begin in this state."),
            partial(self._try, tr("Start"), start),
        )
        _tick(menu, is_start, enabled=is_start or not is_terminal)
        add_entry(
            menu,
            tr("Terminal"),
            tr("A terminal state has no action. Draw a transition from it, and it goes on."),
            partial(self._try, tr("Terminal"), partial(graphs.made_terminal, world, state)),
        )
        _tick(menu, is_terminal, enabled=not is_terminal)
        menu.addSeparator()
        add_entry(menu, tr("Rename…"), tr("Rename this state."), partial(self.rename, part))
        add_entry(
            menu,
            tr("Delete"),
            tr("Delete this state, and the arrows to and from it."),
            partial(self.delete, part),
        )

    def _fill_for_action(self, menu: QMenu, part: Part) -> None:
        menu.setToolTipsVisible(True)
        assert part.action is not None
        whole = part._replace(row=None)
        add_entry(
            menu,
            tr("Change…"),
            tr("Change where this action leads, how likely each outcome is, and what it pays."),
            partial(self.change, part),
        )
        add_entry(
            menu,
            tr("Rename…"),
            tr("Rename this action in every state."),
            partial(self.rename, part),
        )
        if part.row is not None and len(graphs.rows_of(self.world, part.state, part.action)) > 1:
            add_entry(
                menu,
                tr("Delete this outcome"),
                tr("The action's first outcome takes its probability."),
                partial(self.delete, part),
            )
        add_entry(
            menu,
            tr("Delete this action"),
            tr("Other states keep it."),
            partial(self.delete, whole),
        )

    def _add_transition(self) -> None:
        state = self.selected.state if self.selected else next(iter(self.world.starts), 0)
        self.link(Part(state), (state + 1) % len(self.world.state_names))

    def _open(self, dialog: QDialog) -> None:
        self._close_on_change(dialog)
        dialog.open()

    def _close_on_change(self, widget: QWidget) -> None:
        """A dialog or a menu is about the world as it was when that opened."""
        self.document.edited.connect(widget.close)
        self.document.opened.connect(widget.close)

    def _try(self, title: str, make: Callable[[], TableWorld]) -> None:
        try:
            self._apply(title, make())
        except InputError as error:
            self.message.emit(str(error))

    def _apply(self, title: str, changed: TableWorld) -> None:
        if changed == self.world:
            return
        gesture, selected, names = object(), self.selected, self.world.state_names
        placed = {**self.drawn, **self.world.positions}
        for old, new in zip(names, changed.state_names, strict=False):
            if old in placed and new not in names:  # renamed
                changed.positions = {**changed.positions, new: placed[old]}
        if placed != self.world.positions:
            self.document.edit(MoveStates(placed), title, gesture)
        self.document.edit(Replace(changed), title, gesture)
        if len(changed.state_names) > len(names):
            self.selected = Part(len(names))
            hint = tr(
                "“{state}” is terminal until it has an action. Drag its + to give it one.",
                state=changed.state_label(len(names)),
            )
            self.message.emit(hint)
        elif selected and len(changed.state_names) == len(names):
            self.selected = Part(selected.state)

    def _follow(self, edit: Edit) -> None:
        if isinstance(edit, Replace):
            self._forget()
        elif isinstance(edit, MoveStates):
            self.drawn = edit.positions

    def _forget(self) -> None:
        self.selected, self.drawn = None, {}


def _tick(menu: QMenu, checked: bool, enabled: bool) -> None:
    """Give the menu's last entry a box to tick."""
    entry = menu.actions()[-1]
    entry.setCheckable(True)
    entry.setChecked(checked)
    entry.setEnabled(enabled)
