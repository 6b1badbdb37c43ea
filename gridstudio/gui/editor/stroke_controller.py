"""The chosen tool, where it points, and the stroke that it is making."""

from gridstudio.gui.editor.tool_context import ToolContext
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.editor.tools.teleport import Teleport
from gridstudio.gui.panes.canvas import Cell, Preview


class StrokeController:
    """Turns presses, moves and releases, by mouse or keyboard, into strokes of a tool."""

    def __init__(self, context: ToolContext, tool: Tool) -> None:
        self._context = context
        self._teleport = Teleport(context)
        self.tool = tool  # as chosen
        self.active_tool = tool  # the one that makes the present stroke
        self.stroke: Stroke | None = None
        self.at: Cell | None = None
        self.cursor: Cell | None = None  # `at`, while the keyboard leads
        self.last_cell: Cell = (0, 0)

    def point(self, cell: Cell | None) -> None:
        self.at, self.cursor = cell, None
        if cell is None:
            return
        self.last_cell = cell
        if self.stroke and cell != self.stroke.at:
            self.stroke.path.append(cell)
            self.active_tool.drag(self.stroke)

    def point_by_keys(self, cell: Cell) -> Cell:
        cell = self._context.nearest(cell)
        self.point(cell)
        self.cursor = cell
        self._context.canvas.reveal(cell)
        return cell

    def press(self, stroke: Stroke) -> None:
        self.stroke, self.active_tool = stroke, self._tool_for(stroke)
        self.active_tool.press(stroke)

    def release(self) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke:
            self.active_tool.release(stroke)

    def give_up(self) -> None:
        self.stroke = None

    def preview(self) -> Preview:
        if self.stroke:
            return self.active_tool.preview(self.stroke)
        if self.at is None or not self._context.holds(self.at):
            return Preview()
        stroke = Stroke(self.at)
        return self._tool_for(stroke).preview(stroke)

    def _tool_for(self, stroke: Stroke) -> Tool:
        linking = (
            self.tool.uses_ink and self._context.brush.name == "teleport" and not stroke.erasing
        )
        return self._teleport if linking else self.tool
