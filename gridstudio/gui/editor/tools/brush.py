"""Painting freehand."""

from itertools import pairwise

from gridstudio.core.text import later
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Cell, Preview
from gridstudio.world.edits.shapes import Places, brushed, joined, line, trail


class Brush(Tool):
    name = "brush"
    title = later("Brush")
    tooltip = later("Drag to paint. The right button erases; Shift+click joins to the last cell.")
    shortcut = "B"
    icon = "brush"
    sized = True

    _last: Cell | None = None

    def press(self, stroke: Stroke) -> None:
        start = self._last if stroke.shift and self._last else stroke.at
        self._dab(stroke, line(start, stroke.at))

    def drag(self, stroke: Stroke) -> None:
        self._dab(stroke, trail(stroke.previous, stroke.at))

    def release(self, stroke: Stroke) -> None:
        self._last = stroke.at
        if self.asks_reward(stroke) and len((places := self._whole(stroke))[0]):
            self.paint_places(stroke, places)

    def preview(self, stroke: Stroke) -> Preview:
        if self.asks_reward(stroke):
            return self.preview_of(stroke, self._whole(stroke))
        return self.preview_of(stroke, self._covered(line(stroke.at, stroke.at)))

    def _dab(self, stroke: Stroke, centres: Places) -> None:
        if not self.asks_reward(stroke):
            self.paint_places(stroke, self._covered(centres))

    def _whole(self, stroke: Stroke) -> Places:
        legs = pairwise([stroke.start, stroke.start, *stroke.path])
        return self._covered(joined([trail(*leg) for leg in legs]))

    def _covered(self, centres: Places) -> Places:
        return brushed(centres, self.context.brush.size, self.context.shape)
