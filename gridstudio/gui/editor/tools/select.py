"""Selecting a rectangle, and dragging it elsewhere."""

from PySide6.QtCore import QRect

from gridstudio.core.text import later
from gridstudio.gui.editor.changes import QUICK_CELLS
from gridstudio.gui.editor.selection import Selection
from gridstudio.gui.editor.tool_context import ToolContext
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.edits.shapes import Block, filled
from gridstudio.world.grid import Paint


class Select(Tool):
    name = "select"
    title = later("Select")
    tooltip = later("Drag to select cells, then drag them elsewhere. Ctrl+arrows move them too.")
    shortcut = "S"
    icon = "selection"
    two_ends = True
    uses_ink = False

    def __init__(self, context: ToolContext, selection: Selection) -> None:
        super().__init__(context)
        self._selection = selection
        self._carrying: Stroke | None = None

    def press(self, stroke: Stroke) -> None:
        block = self._selection.block
        if stroke.erasing:
            self._selection.select(None)
        elif block and block.holds(*stroke.start) and not stroke.shift:
            self._carrying = stroke
        else:
            self.drag(stroke)

    def drag(self, stroke: Stroke) -> None:
        if stroke is not self._carrying and not stroke.erasing:
            corners = self.context.nearest(stroke.start), self.context.nearest(stroke.at)
            self._selection.select(Block.between(*corners))

    def release(self, stroke: Stroke) -> None:
        if stroke is self._carrying:
            self._selection.move_by(*_travel(stroke))

    def preview(self, stroke: Stroke) -> Preview:
        if stroke is not self._carrying or not self._selection.block:
            return Preview()
        block = self._selection.block_after(*_travel(stroke))
        if block.area > QUICK_CELLS:
            return Preview(selection=rect_of(block))
        cells = self._selection.piece().laid(block[:2], self.context.shape)
        return Preview(Paint(*filled(block), cells.ravel()), rect_of(block))


def rect_of(block: Block) -> QRect:
    return QRect(block.left, block.top, block.cols, block.rows)


def _travel(stroke: Stroke) -> tuple[int, int]:
    return stroke.at[0] - stroke.start[0], stroke.at[1] - stroke.start[1]
