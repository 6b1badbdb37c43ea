"""Whether a click in a pane paints, or chooses a cell to inspect."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gridstudio.gui.editor.editor import Editor
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.canvas import Cell, Pointer
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.world.edits.shapes import nearest_cell

_WAYS = {
    Qt.Key.Key_Up.value: (-1, 0),
    Qt.Key.Key_Right.value: (0, 1),
    Qt.Key.Key_Down.value: (1, 0),
    Qt.Key.Key_Left.value: (0, -1),
}


class Pointing:
    """Sends a pane's clicks to the inspector, or to the editor while the user paints on purpose.

    With Alt, a click always inspects.
    """

    def __init__(
        self, viewport: Viewport, session: Session, editor: Editor, inspect: Callable[[int], None]
    ) -> None:
        self._viewport, self._editor, self._inspect = viewport, editor, inspect
        self._session = session
        self._painting, self._was_blank = True, False
        self._cell: Cell | None = None
        viewport.set_listener(self)
        session.changed.connect(self._notice_numbers)
        viewport.state_clicked.connect(inspect)

    def set_painting(self, painting: bool) -> None:
        """Say whether clicks may paint. While the palette is put away, they inspect."""
        self._painting = painting
        self._editor.hover(None)

    @property
    def _paints(self) -> bool:
        return self._painting and self._editor.painting

    def press(self, pointer: Pointer) -> None:
        if not self._paints or pointer.modifiers & Qt.KeyboardModifier.AltModifier:
            self._choose(pointer.row, pointer.col)
        else:
            self._editor.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        self._editor.drag(pointer)

    def release(self, pointer: Pointer) -> None:
        self._editor.release(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        self._editor.hover(pointer if self._paints else None)

    def key(self, event: QKeyEvent) -> bool:
        if self._paints:
            used = self._editor.key(event)
            if not used and event.key() == Qt.Key.Key_Escape:
                self._editor.stop_painting()
            return used or not self._editor.painting
        if way := _WAYS.get(event.key()):
            row, col = self._cell or (-way[0], -way[1])
            self._choose(row + way[0], col + way[1])
        return way is not None

    def _notice_numbers(self) -> None:
        """Put down the tool that drew the world, once there are numbers to click on."""
        frame, was_blank = self._session.frame, self._was_blank
        self._was_blank = bool(frame.runs) and not frame.furthest
        if was_blank and frame.furthest and not self._editor.strokes.stroke:
            self._editor.stop_painting()

    def _choose(self, row: int, col: int) -> None:
        self._cell = nearest_cell((row, col), self._viewport.world.space.shape)
        self._viewport.reveal(self._cell)
        self._inspect(self._viewport.index_of(self._cell))
