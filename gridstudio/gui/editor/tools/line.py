"""Straight lines."""

import math

from gridstudio.core.text import later
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Cell, Preview
from gridstudio.world.edits.shapes import Places, brushed, line


class Line(Tool):
    name = "line"
    title = later("Line")
    tooltip = later("Drag a straight line. Shift keeps it level, upright or diagonal.")
    shortcut = "L"
    icon = "vector-line"
    two_ends = True
    sized = True

    def release(self, stroke: Stroke) -> None:
        self.paint_places(stroke, self._covered(stroke))

    def preview(self, stroke: Stroke) -> Preview:
        return self.preview_of(stroke, self._covered(stroke))

    def _covered(self, stroke: Stroke) -> Places:
        end = _snapped(stroke.start, stroke.at) if stroke.shift else stroke.at
        return brushed(line(stroke.start, end), self.context.brush.size, self.context.shape)


def _snapped(start: Cell, end: Cell) -> Cell:
    down, across = end[0] - start[0], end[1] - start[1]
    angle = round(math.atan2(down, across) / (math.pi / 4)) * math.pi / 4
    length = max(abs(down), abs(across))
    return start[0] + length * round(math.sin(angle)), start[1] + length * round(math.cos(angle))
