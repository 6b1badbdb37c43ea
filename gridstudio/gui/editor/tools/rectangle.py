"""Rectangles, outlined and filled."""

from gridstudio.core.text import later
from gridstudio.gui.editor.changes import QUICK_CELLS
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.edits.shapes import Places, Region, brushed, filled, outline


class Rectangle(Tool):
    name = "rectangle"
    title = later("Rectangle")
    tooltip = later("Drag the outline of a rectangle. Shift keeps it square.")
    shortcut = "R"
    icon = "mdi6.rectangle-outline"
    two_ends = True

    def release(self, stroke: Stroke) -> None:
        places = self._outline(stroke)
        self.paint(stroke, lambda _: places, len(places[0]))

    def preview(self, stroke: Stroke) -> Preview:
        return self.preview_of(stroke, self._outline(stroke))

    def _outline(self, stroke: Stroke) -> Places:
        return brushed(outline(self._region(stroke)), 1, self.context.shape)

    def _region(self, stroke: Stroke) -> Region:
        top, left = self.context.nearest(stroke.start)
        row, col = self.context.nearest(stroke.at)
        if stroke.shift:
            side = min(abs(row - top), abs(col - left))
            row, col = top + (side if row > top else -side), left + (side if col > left else -side)
        return Region.between((top, left), (row, col))


class FilledRectangle(Rectangle):
    name = "filled_rectangle"
    title = later("Filled rectangle")
    tooltip = later("Drag a filled rectangle. Shift keeps it square.")
    shortcut = "Shift+R"
    icon = "mdi6.rectangle"

    def release(self, stroke: Stroke) -> None:
        region = self._region(stroke)
        self.paint(stroke, lambda _: filled(region), region.area)

    def preview(self, stroke: Stroke) -> Preview:
        region = self._region(stroke)
        if region.area > QUICK_CELLS:
            return super().preview(stroke)
        return self.preview_of(stroke, filled(region))
