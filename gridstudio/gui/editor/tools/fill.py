"""Flood fill."""

from gridstudio.core.text import later
from gridstudio.gui.editor.changes import QUICK_CELLS
from gridstudio.gui.editor.tool_context import Where
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.edits.shapes import flood, line


class Fill(Tool):
    name = "fill"
    title = later("Fill")
    tooltip = later("Click to paint a whole area of like cells.")
    shortcut = "F"
    icon = "format-color-fill"

    def release(self, stroke: Stroke) -> None:
        if self.context.holds(stroke.at):
            self.paint(stroke, self._area(stroke), self.context.world.cells.size)

    def preview(self, stroke: Stroke) -> Preview:
        cells = self.context.world.cells
        if not self.context.holds(stroke.at):
            return Preview()
        if cells.size > QUICK_CELLS:
            return self.preview_of(stroke, line(stroke.at, stroke.at))
        return self.preview_of(stroke, self._area(stroke)(cells))

    def _area(self, stroke: Stroke) -> Where:
        ink, seed = self.context.brush.ink, stroke.at
        return lambda cells: flood(ink.alike(cells, seed), seed)
