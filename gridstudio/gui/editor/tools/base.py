"""What every tool is."""

from dataclasses import dataclass, field
from typing import ClassVar

from gridstudio.core.text import tr
from gridstudio.gui.editor.tool_context import ToolContext, Where
from gridstudio.gui.panes.canvas import Cell, Preview
from gridstudio.world.edits.inks import Ink
from gridstudio.world.edits.shapes import Places
from gridstudio.world.grid import Paint


@dataclass(eq=False)
class Stroke:
    """One gesture of the mouse or the keyboard. Under a hovering pointer, one not yet begun."""

    start: Cell
    erasing: bool = False  # the right button
    shift: bool = False
    path: list[Cell] = field(default_factory=list)  # the cells passed after `start`

    @property
    def at(self) -> Cell:
        return self.path[-1] if self.path else self.start

    @property
    def previous(self) -> Cell:
        return self.path[-2] if len(self.path) > 1 else self.start


class Tool:
    name: ClassVar[str]
    title: ClassVar[str]
    tooltip: ClassVar[str]
    shortcut: ClassVar[str]
    icon: ClassVar[str]
    # From the keyboard, Enter marks one end and a second Enter the other.
    two_ends: ClassVar[bool] = False
    uses_ink: ClassVar[bool] = True
    sized: ClassVar[bool] = False

    def __init__(self, context: ToolContext) -> None:
        self.context = context

    def press(self, stroke: Stroke) -> None:
        """Begin a stroke."""

    def drag(self, stroke: Stroke) -> None:
        """Follow a stroke to another cell."""

    def release(self, stroke: Stroke) -> None:
        """Finish a stroke. One that is given up is never released."""

    def preview(self, stroke: Stroke) -> Preview:
        return Preview()

    def ink(self, stroke: Stroke) -> Ink:
        return self.context.brush.ink.eraser() if stroke.erasing else self.context.brush.ink

    def asks_reward(self, stroke: Stroke) -> bool:
        return self.uses_ink and self.context.brush.name == "reward" and not stroke.erasing

    def paint(self, stroke: Stroke, where: Where, cost: int) -> None:
        if self.asks_reward(stroke):
            self.context.ask_reward(stroke.at, where, cost)
        else:
            title = tr("Erase") if stroke.erasing else tr(self.title)
            self.context.paint(title, self.ink(stroke), where, cost, gesture=stroke)

    def paint_places(self, stroke: Stroke, places: Places) -> None:
        self.paint(stroke, lambda _: places, len(places[0]))

    def preview_of(self, stroke: Stroke, places: Places) -> Preview:
        return Preview(Paint(*places, self.ink(stroke).on(self.context.world.cells[places])))
