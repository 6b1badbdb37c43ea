"""Rectangles, outlined and filled."""

from gridstudio.core.text import later
from gridstudio.gui.editor.changes import QUICK_CELLS
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.edits.shapes import Block, Places, brushed, filled, outline


class Rectangle(Tool):
    name = "rectangle"
    title = later("Rectangle")
    tooltip = later("Drag the outline of a rectangle. Shift keeps it square.")
    shortcut = "R"
    icon = "rectangle-outline"
    two_ends = True

    def release(self, stroke: Stroke) -> None:
        self.paint_places(stroke, self._outline(stroke))

    def preview(self, stroke: Stroke) -> Preview:
        return self.preview_of(stroke, self._outline(stroke))

    def _outline(self, stroke: Stroke) -> Places:
        return brushed(outline(self._block(stroke)), 1, self.context.shape)

    def _block(self, stroke: Stroke) -> Block:
        top, left = self.context.nearest(stroke.start)
        row, col = self.context.nearest(stroke.at)
        if stroke.shift:
            side = min(abs(row - top), abs(col - left))
            row, col = top + (side if row > top else -side), left + (side if col > left else -side)
        return Block.between((top, left), (row, col))


class FilledRectangle(Rectangle):
    name = "filled_rectangle"
    title = later("Filled rectangle")
    tooltip = later("Drag a filled rectangle. Shift keeps it square.")
    shortcut = "Shift+R"
    icon = "rectangle"

    def release(self, stroke: Stroke) -> None:
        block = self._block(stroke)
        self.paint(stroke, lambda _: filled(block), block.area)

    def preview(self, stroke: Stroke) -> Preview:
        block = self._block(stroke)
        if block.area > QUICK_CELLS:
            return super().preview(stroke)
        return self.preview_of(stroke, filled(block))
