"""Drawing without a mouse: a cursor that the arrow keys move, and Enter as the button."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gridstudio.core.text import tr
from gridstudio.gui.editor.selection import Selection
from gridstudio.gui.editor.stroke_controller import StrokeController
from gridstudio.gui.editor.tools.base import Stroke
from gridstudio.gui.editor.tools.select import Select
from gridstudio.gui.panes.canvas import Cell

_FAR = 10
_STEPS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_PageUp: (-_FAR, 0),
    Qt.Key.Key_PageDown: (_FAR, 0),
    Qt.Key.Key_Home: (0, -_FAR),
    Qt.Key.Key_End: (0, _FAR),
}


class Keyboard:
    def __init__(self, strokes: StrokeController, selection: Selection) -> None:
        self._strokes, self._selection = strokes, selection
        self._swept: Stroke | None = None  # the stroke that Shift+arrows are drawing

    def key(self, event: QKeyEvent) -> bool:
        strokes, key, modifiers = self._strokes, Qt.Key(event.key()), event.modifiers()
        if key in _STEPS and modifiers & Qt.KeyboardModifier.ControlModifier:
            strokes.give_up()
            self._selection.move_by(*_STEPS[key])
        elif key in _STEPS:
            self._step(_STEPS[key], bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) and self._selection.block:
            strokes.give_up()
            self._selection.delete(tr("Delete"))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace):
            self._click(erasing=key == Qt.Key.Key_Backspace)
        elif key == Qt.Key.Key_Escape and strokes.stroke:
            strokes.give_up()
        elif key == Qt.Key.Key_Escape and self._selection.block:
            self._selection.clear()
        elif key == Qt.Key.Key_Escape and strokes.cursor:
            strokes.point(None)
        else:
            return False
        return True

    def _step(self, step: Cell, sweeping: bool) -> None:
        strokes = self._strokes
        row, col = strokes.point_by_keys(strokes.last_cell)
        if sweeping and not strokes.stroke:
            self._swept = Stroke((row, col), shift=isinstance(strokes.tool, Select))
            strokes.press(self._swept)
        elif not sweeping and strokes.stroke is self._swept:
            strokes.release()
        strokes.point_by_keys((row + step[0], col + step[1]))

    def _click(self, erasing: bool) -> None:
        strokes = self._strokes
        if strokes.stroke:
            strokes.release()
            return
        strokes.press(Stroke(strokes.point_by_keys(strokes.last_cell), erasing))
        if not strokes.active_tool.two_ends:
            strokes.release()
