"""Dragging a teleport to its target. It stands in for any tool while that ink is chosen."""

from dataclasses import replace

from gridstudio.core.text import later, tr
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.cells import Effect, Kind, has_effect
from gridstudio.world.edits.inks import Ink, kind_ink
from gridstudio.world.edits.shapes import line


class Teleport(Tool):
    title = later("Teleport")
    two_ends = True

    def release(self, stroke: Stroke) -> None:
        target = self.context.nearest(stroke.at)
        if target == stroke.start or not self.context.holds(stroke.start):
            self.context.message.emit(tr("Drag from a teleport to where it leads."))
        elif has_effect(self.context.world.kinds[target], Effect.BLOCK):
            self.context.message.emit(tr("A teleport cannot lead into a wall."))
        else:
            self.paint_places(stroke, line(stroke.start, stroke.start))

    def preview(self, stroke: Stroke) -> Preview:
        if not self.context.holds(stroke.start):
            return Preview()
        link = (stroke.start, self.context.nearest(stroke.at)) if stroke.path else None
        return replace(self.preview_of(stroke, line(stroke.start, stroke.start)), link=link)

    def ink(self, stroke: Stroke) -> Ink:
        return kind_ink(Kind.TELEPORT, self.context.nearest(stroke.at))
