"""What goes into the picture of a pane."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gridstudio.core.arrays import Mask
from gridstudio.drawing.display import Display, QView
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.sheet import blank_image
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Snapshot

Entry = tuple[int, int | None]  # a state, and perhaps one of its actions


class PaneKind(Enum):
    WORLD = "world"
    VALUES = "values"
    Q = "q"
    WORLD_VALUES = "world-values"

    @property
    def shows_agent(self) -> bool:
        return self in (PaneKind.WORLD, PaneKind.WORLD_VALUES)


@dataclass(frozen=True, eq=False)
class Accents:
    """What the user's attention is drawn to."""

    flagged: Mask | None = None  # by flat cell, or by state in a table MDP
    highlight: tuple[Entry, ...] = ()
    breakpoints: tuple[int, ...] = ()
    hover: int | None = None

    def within(self, states: int) -> "Accents":
        """These accents, without those left over from a world of more states."""
        return Accents(
            self.flagged if self.flagged is not None and len(self.flagged) == states else None,
            tuple(entry for entry in self.highlight if entry[0] < states),
            tuple(state for state in self.breakpoints if state < states),
            self.hover if self.hover is not None and self.hover < states else None,
        )


@dataclass(frozen=True, eq=False)
class Scene:
    snapshot: Snapshot | None
    style: Style
    scale: ColourScale
    view: View = field(default_factory=View)
    accents: Accents = field(default_factory=Accents)
    glide: float = 1.0  # how much of its last step the agent has made
    awaits_run: bool = True  # whether running is what would fill an empty heatmap
    note: str = ""  # what the numbers are, or why there are none
    display: Display = field(default_factory=Display)

    @property
    def colours_q_by_value(self) -> bool:
        """Whether a Q pane takes its colours from the scale, as errors and visits always do."""
        return self.display.q is not QView.LOSS or self.scale.kind is not ScaleKind.VALUES


class Backdrop:
    """The still part of a pane, kept as an image until its key changes. It may be `clear`."""

    def __init__(self, keep: bool, clear: bool = False) -> None:
        self._keep, self._clear = keep, clear
        self._key: Hashable = None
        self._image = QImage()

    def paint(
        self,
        painter: QPainter,
        rect: QRectF,
        style: Style,
        key: Hashable,
        draw: Callable[[QPainter], None],
    ) -> None:
        if not self._keep:
            if not self._clear:
                painter.fillRect(rect, QColor(style.paper))
            draw(painter)
            return
        ratio = painter.device().devicePixelRatioF()
        key = key, style, ratio, rect.getRect()
        if key != self._key:
            size = (rect.size() * ratio).toSize()
            self._key, self._image = key, blank_image(size.width(), size.height(), ratio)
            if not self._clear:
                self._image.fill(QColor(style.paper))
            with QPainter(self._image) as keeper:
                keeper.setRenderHints(painter.renderHints())
                keeper.translate(-rect.topLeft())
                draw(keeper)
        painter.drawImage(QPointF(rect.topLeft()), self._image)
