"""Where the grid panes and the editor meet. Neither knows more of the other than this."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from gridstudio.drawing.graph.nodes import Nodes
from gridstudio.world.grid import Paint

Cell = tuple[int, int]


class Pointer(NamedTuple):
    """The cell under the mouse. During a drag it may lie outside the grid."""

    row: int
    col: int
    button: Qt.MouseButton = Qt.MouseButton.LeftButton
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier


@dataclass(frozen=True)
class Preview:
    """What the editor shows over every grid pane."""

    paint: Paint | None = None  # cells as they would become, drawn translucent
    selection: QRect | None = None  # in cells: x is the column
    cursor: Cell | None = None  # of the keyboard
    link: tuple[Cell, Cell] | None = None  # a teleport being dragged to its target


class CanvasListener(Protocol):
    """Takes the left and right buttons. The panes keep the middle one and the wheel."""

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def hover(self, pointer: Pointer | None) -> None: ...

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key pressed while a pane has the focus, and return whether it was used."""
        ...


class GraphTool(Protocol):
    """Takes the mouse and the keys of the panes that draw a table MDP as a graph."""

    def handle(self, pane: QWidget, nodes: Nodes, event: QInputEvent) -> bool:
        """Handle an event, and return whether the pane is to leave it alone."""
        ...

    def paint(self, pane: QWidget, nodes: Nodes, painter: QPainter) -> None: ...


class Canvas(Protocol):
    graph_tool: "GraphTool | None"

    def set_listener(self, listener: CanvasListener) -> None: ...

    def show_preview(self, preview: Preview) -> None: ...

    def reveal(self, cell: Cell) -> None:
        """Pan just enough to bring this cell into view."""
        ...

    def place_of(self, cell: Cell) -> tuple[QWidget, QRect]:
        """The pane last used and the cell's rectangle in it, for editing in place."""
        ...
