"""A brush that leaves calm, plain floor."""

from gridstudio.core.text import later
from gridstudio.gui.editor.tools.base import Stroke
from gridstudio.gui.editor.tools.brush import Brush
from gridstudio.world.edits.inks import ERASER, Ink


class Eraser(Brush):
    name = "eraser"
    title = later("Eraser")
    tooltip = later("Drag to clear cells of everything, with their wind, rewards and arrows.")
    shortcut = "E"
    icon = "eraser"
    uses_ink = False

    def ink(self, stroke: Stroke) -> Ink:
        return ERASER
