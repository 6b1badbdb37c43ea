"""What the tools share: the world, the brush, and the way to paint."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from gridstudio.core.arrays import Array
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.editor.brush_settings import BrushSettings
from gridstudio.gui.editor.changes import Changes
from gridstudio.gui.editor.reward_field import RewardField
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.panes.canvas import Canvas, Cell
from gridstudio.world.edits.inks import Ink, reward_ink
from gridstudio.world.edits.shapes import Block, Places, nearest_cell
from gridstudio.world.grid import GridWorld, Paint

Where = Callable[[Array], Places]  # from the grid's cells to those that a tool covers


class ToolContext(QObject):
    changed = Signal()
    message = Signal(str)
    picked = Signal()

    def __init__(self, document: Document, canvas: Canvas, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.canvas, self.jobs = document, canvas, jobs
        self.changes = Changes(document, jobs, self)
        self.brush = BrushSettings()

    @property
    def world(self) -> GridWorld:
        return self.changes.world

    @property
    def shape(self) -> tuple[int, int]:
        return self.world.rows, self.world.cols

    def holds(self, cell: Cell) -> bool:
        return bool(Block(0, 0, *self.shape).holds(*cell))

    def nearest(self, cell: Cell) -> Cell:
        return nearest_cell(cell, self.shape)

    def set_brush(self, **settings: Any) -> None:
        self.brush = replace(self.brush, **settings)
        self.changed.emit()

    def paint(self, title: str, ink: Ink, where: Where, cost: int, gesture: object = None) -> None:
        def make(world: GridWorld) -> Paint:
            return ink.paint(world.cells, where(world.cells))

        self.changes.make(title, make, cost, gesture)

    def ask_reward(self, cell: Cell, where: Where, cost: int) -> None:
        """Let the user type a reward over `cell`, then give it to the cells that `where` names."""
        cell = self.nearest(cell)
        own = self.brush.picked_from(self.world.cells[cell]) if self.brush.name == "reward" else {}
        if own.get("name") == "reward":
            self.set_brush(**own)

        def give(reward: float | None, reward_sd: float | None) -> None:
            self.set_brush(reward=reward, reward_sd=reward_sd)
            self.paint(tr("Set reward"), reward_ink(reward, reward_sd), where, cost)

        field = RewardField(*self.canvas.place_of(cell), self.brush.reward, self.brush.reward_sd)
        field.entered.connect(give)
        field.message.connect(self.message)
        self.document.opened.connect(field.dismiss)
        self.document.edited.connect(field.dismiss)
        self.message.emit(
            tr("Type the reward, or 5 +- 2 for a noisy one, and press Enter. Empty means none.")
        )
