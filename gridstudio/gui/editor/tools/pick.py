"""Taking the ink from a cell."""

from PySide6.QtCore import QRect

from gridstudio.core.text import later
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview


class Pick(Tool):
    name = "pick"
    title = later("Pick")
    tooltip = later("Click a cell to paint with what it holds.")
    shortcut = "I"
    icon = "eyedropper"
    uses_ink = False

    def release(self, stroke: Stroke) -> None:
        if self.context.holds(stroke.at):
            self.context.set_brush(
                **self.context.brush.picked_from(self.context.world.cells[stroke.at])
            )
            self.context.picked.emit()

    def preview(self, stroke: Stroke) -> Preview:
        row, col = self.context.nearest(stroke.at)
        return Preview(selection=QRect(col, row, 1, 1))
