"""The selected rectangle, and what can be done to it."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import tr
from gridstudio.gui.editor.tool_context import ToolContext
from gridstudio.gui.panes.canvas import Cell
from gridstudio.world.edits import Edit, Replace, SetRules
from gridstudio.world.edits.inks import ERASER, paint_between
from gridstudio.world.edits.pieces import Piece
from gridstudio.world.edits.resizing import resize
from gridstudio.world.edits.shapes import Block, filled
from gridstudio.world.grid import GridWorld, Paint


class _Floating(NamedTuple):
    """A piece being moved, over its ground: what it passes over comes back."""

    piece: Piece
    ground: Array  # the grid before the piece was lifted or pasted
    pasted: bool


class Selection(QObject):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._context = context
        self._floating: _Floating | None = None
        self.block: Block | None = None
        context.document.edited.connect(self._follow)
        context.document.opened.connect(self.clear)

    def select(self, block: Block | None) -> None:
        self.block, self._floating = block, None
        self._context.changed.emit()

    def clear(self) -> None:
        self.select(None)

    def piece(self) -> Piece:
        assert self.block
        if self._floating:
            return self._floating.piece
        return Piece.lifted(self._context.world.cells, self.block)

    def block_after(self, down: int, across: int) -> Block:
        """The selection's block after a move. It stops at the edge, so no cell is lost."""
        assert self.block
        top, left, rows, cols = self.block
        return Block(top + down, left + across, rows, cols).pushed_into(self._context.shape)

    def move_by(self, down: int, across: int) -> None:
        if self.block and (block := self.block_after(down, across)) != self.block:
            self._lay(tr("Move"), self._lift(), block)

    def turn(self, title: str, turn: Ints) -> None:
        """Flip or rotate the selection about its middle."""
        assert self.block
        floating = self._lift()
        piece, old = floating.piece.turned(turn), self.block
        rows, cols = piece.shape
        if rows > self._context.shape[0] or cols > self._context.shape[1]:
            self._context.message.emit(tr("Rotated, the selection would not fit in the world."))
            return
        top, left = old.top + int((old.rows - rows) / 2), old.left + int((old.cols - cols) / 2)
        block = Block(top, left, rows, cols).pushed_into(self._context.shape)
        self._lay(title, floating._replace(piece=piece), block)

    def delete(self, title: str) -> None:
        assert self.block
        block, self._floating = self.block, None
        self._context.paint(title, ERASER, lambda _: filled(block), block.area)

    def paste(self, piece: Piece, corner: Cell) -> None:
        """Lay a piece on the world, which grows if the piece is larger than it."""
        context, gesture = self._context, object()
        shape = max(context.shape[0], piece.shape[0]), max(context.shape[1], piece.shape[1])
        if shape != context.shape:
            context.document.edit(resize(context.world, shape), tr("Paste"), gesture)
            context.message.emit(
                tr("The world grew to {rows} x {cols} to fit.", rows=shape[0], cols=shape[1])
            )
        floating = _Floating(piece, context.world.copy().cells, pasted=True)
        self._lay(tr("Paste"), floating, Block(*corner, *piece.shape).pushed_into(shape), gesture)

    def _lift(self) -> _Floating:
        return self._floating or _Floating(self.piece(), self._context.world.copy().cells, False)

    def _lay(self, title: str, floating: _Floating, block: Block, gesture: object = None) -> None:
        def make(world: GridWorld) -> Paint:
            lay = floating.piece.pasted if floating.pasted else floating.piece.moved
            return paint_between(world.cells, lay(floating.ground, block[:2]))

        self.block, self._floating = block, floating
        self._context.changes.make(title, make, floating.ground.size, gesture)
        self._context.changed.emit()

    def _follow(self, edit: Edit) -> None:
        if self._context.changes.applying or isinstance(edit, SetRules) or not self.block:
            return
        self.select(None if isinstance(edit, Replace) else self.block)
