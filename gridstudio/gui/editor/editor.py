"""The editor: it takes the panes' mouse and keys, and hands them to the tools."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.editor.actions import editor_commands
from gridstudio.gui.editor.clipboard import Clipboard
from gridstudio.gui.editor.graph_editor import GraphEditor
from gridstudio.gui.editor.graph_tool import GraphTool
from gridstudio.gui.editor.keyboard import Keyboard
from gridstudio.gui.editor.selection import Selection
from gridstudio.gui.editor.stroke_controller import StrokeController
from gridstudio.gui.editor.table_editor import TableEditor
from gridstudio.gui.editor.tool_context import ToolContext
from gridstudio.gui.editor.tools.base import Stroke, Tool
from gridstudio.gui.editor.tools.brush import Brush
from gridstudio.gui.editor.tools.eraser import Eraser
from gridstudio.gui.editor.tools.fill import Fill
from gridstudio.gui.editor.tools.line import Line
from gridstudio.gui.editor.tools.pick import Pick
from gridstudio.gui.editor.tools.rectangle import FilledRectangle, Rectangle
from gridstudio.gui.editor.tools.select import Select, rect_of
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.panes.canvas import Canvas, Pointer, Preview
from gridstudio.gui.shell.commands import Command
from gridstudio.world.edits import Edit, Replace
from gridstudio.world.edits.pieces import Piece
from gridstudio.world.edits.shapes import Block


class Editor(QObject):
    """Listens to the canvas and drives the tools. Its dialogs open over `parent`."""

    changed = Signal()  # a command may have become enabled, disabled or checked
    chosen = Signal()  # the user picked a tool or an ink
    message = Signal(str)  # for the status line

    def __init__(
        self, document: Document, canvas: Canvas, jobs: Jobs, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.document, self.window = document, parent
        self.context = context = ToolContext(document, canvas, jobs, self)
        self.selection = Selection(context)
        painters = (Brush, Line, Rectangle, FilledRectangle, Fill, Eraser, Pick)
        tools = [*(tool(context) for tool in painters), Select(context, self.selection)]
        self.tools = {tool.name: tool for tool in tools}
        self._painter: Tool = tools[0]  # the last tool used that takes ink
        # Only once the user has chosen a tool or a cell. Until then, a click inspects.
        self.painting = False
        self.strokes = StrokeController(context, self._painter)
        self._keyboard = Keyboard(self.strokes, self.selection)
        self._clipboard = Clipboard(context, parent)
        self.graph = GraphEditor(document, parent)
        self.graph.message.connect(self.message)
        context.message.connect(self.message)
        context.changed.connect(self._refresh)
        context.picked.connect(self.resume_painting)
        document.opened.connect(self._start_afresh)
        document.edited.connect(self._follow)
        document.undo_stack.indexChanged.connect(self.changed)
        jobs.changed.connect(self.changed)
        canvas.set_listener(self)
        canvas.graph_tool = GraphTool(self.graph)

    @property
    def on_grid(self) -> bool:
        return self.document.world.has_map

    def commands(self) -> list[Command]:
        return editor_commands(self)

    def choose_tool(self, name: str) -> None:
        self.strokes.give_up()
        self.painting = True
        self.strokes.tool = tool = self.tools[name]
        if tool.uses_ink:
            self._painter = tool
        if name != Select.name:
            self.selection.clear()
        self._refresh()
        self.chosen.emit()

    def stop_painting(self) -> None:
        """Put the tool down, so that a click inspects."""
        self.painting = False
        self.selection.clear()
        self._start_afresh()

    def choose_ink(self, name: str) -> None:
        self.context.set_brush(name=name)
        self.resume_painting()

    def undo(self) -> None:
        """Undo the last edit, or cancel one that has not yet reached the world."""
        self.strokes.give_up()
        if self.context.changes.busy:
            self.context.changes.cancel()
            self.selection.clear()
        else:
            self.document.undo_stack.undo()
        self._refresh()

    def redo(self) -> None:
        self.strokes.give_up()
        self.document.undo_stack.redo()
        self._refresh()

    def select_all(self) -> None:
        self.choose_tool(Select.name)
        self.selection.select(Block(0, 0, *self.context.shape))

    def copy(self) -> None:
        self.strokes.release()
        assert self.selection.block
        self._clipboard.put(Piece.lifted(self.context.world.cells, self.selection.block))

    def cut(self) -> None:
        self.copy()
        self.selection.delete(tr("Cut"))

    def paste(self) -> None:
        """Paste at the pointer or the cursor; failing that, on the selection or the last cell."""
        block = self.selection.block
        corner = self.strokes.at or (block[:2] if block else self.strokes.last_cell)

        def lay(piece: Piece) -> None:
            if self.on_grid:
                self.choose_tool(Select.name)
                self.selection.paste(piece, corner)

        self._clipboard.take(lay)

    def open_resize(self) -> None:
        from gridstudio.gui.editor.resize_dialog import ResizeDialog

        ResizeDialog(self.document, self.context.changes, self.window).open()

    def open_table(self) -> None:
        opened = self.window.findChild(TableEditor) if self.window else None
        table = opened or TableEditor(self.document, self.window)
        table.show()
        table.raise_()
        table.activateWindow()

    def press(self, pointer: Pointer) -> None:
        if not self.on_grid:
            return
        self.strokes.give_up()
        self.strokes.point(pointer[:2])
        erasing = pointer.button == Qt.MouseButton.RightButton
        self.strokes.press(Stroke(pointer[:2], erasing, _shift(pointer)))
        self._show_preview()

    def drag(self, pointer: Pointer) -> None:
        if self.strokes.stroke:
            self.strokes.stroke.shift = _shift(pointer)
            self.strokes.point(pointer[:2])
            self._show_preview()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self.strokes.release()
        self._show_preview()

    def hover(self, pointer: Pointer | None) -> None:
        # A mouse that is only lying there takes no part in a stroke made by keys.
        if not self.strokes.stroke and (pointer or not self.strokes.cursor):
            self.strokes.point(pointer[:2] if pointer else None)
            self._show_preview()

    def key(self, event: QKeyEvent) -> bool:
        used = self.on_grid and self._keyboard.key(event)
        if used:
            self._show_preview()
        return used

    def resume_painting(self) -> None:
        self.choose_tool(self._painter.name)

    def _follow(self, edit: Edit) -> None:
        if isinstance(edit, Replace) and not self.context.changes.applying:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.strokes.give_up()
        self.strokes.point(None)
        self._refresh()

    def _refresh(self) -> None:
        self._show_preview()
        self.changed.emit()

    def _show_preview(self) -> None:
        preview = self.strokes.preview() if self.on_grid else Preview()
        if preview.selection is None and self.selection.block:
            preview = replace(preview, selection=rect_of(self.selection.block))
        self.context.canvas.show_preview(replace(preview, cursor=self.strokes.cursor))


def _shift(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)
