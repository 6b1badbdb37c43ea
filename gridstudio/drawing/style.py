"""The colours and the type of every picture, light and dark."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QPen

from gridstudio.drawing.charts.series import ON_DARK, ON_LIGHT
from gridstudio.world.cells import Kind


@dataclass(frozen=True)
class Style:
    dark: bool
    paper: str
    ink: str
    dim: str
    line: str
    accent: str
    agent: str
    route: str
    warning: str
    overlay: str
    wind: str
    blank: str  # a cell of a heatmap about which nothing is known
    tiles: tuple[str, ...]  # by `Kind`
    emblems: tuple[str, ...]  # the icon on each tile
    series: tuple[str, ...]  # the curves of a plot
    family: str = ""
    text_size: int = 12  # in pixels

    def with_font(self, font: QFont) -> "Style":
        """This style, with labels a little smaller than the text of an application."""
        size = round(0.92 * QFontInfo(font).pixelSize())
        return replace(self, family=font.family(), text_size=size)

    def of_racer(self, index: int | None) -> "Style":
        """This style, with the agent and its route in the colour of a racer's curve."""
        if index is None:
            return self
        colour = self.series[index % len(self.series)]
        return replace(self, agent=colour, route=colour, warning=colour)

    def font(self, size: float | None = None, bold: bool = False) -> QFont:
        font = QFont(self.family) if self.family else QFont()
        font.setPixelSize(max(1, round(size or self.text_size)))
        font.setBold(bold)
        return font


LIGHT = Style(
    dark=False,
    paper="#ffffff",
    ink="#1d2433",
    dim="#667085",
    line="#dde1e8",
    accent="#2f6fde",
    agent="#f2711c",
    route=ON_LIGHT[0],
    warning="#d92d20",
    overlay="#e0249a",
    wind="#3f9cc4",
    blank="#f3f4f7",
    tiles=tuple(kind.traits.tile[0] for kind in Kind),
    emblems=tuple(kind.traits.emblem[0] for kind in Kind),
    series=ON_LIGHT[:4],
)
DARK = Style(
    dark=True,
    paper="#1e222a",
    ink="#e7eaf0",
    dim="#9aa3b3",
    line="#363d4a",
    accent="#6ba1ff",
    agent="#ff8f3d",
    route=ON_DARK[0],
    warning="#ff7a6e",
    overlay="#ff6bc4",
    wind="#5db6dc",
    blank="#282d37",
    tiles=tuple(kind.traits.tile[1] for kind in Kind),
    emblems=tuple(kind.traits.emblem[1] for kind in Kind),
    series=ON_DARK[:4],
)


def style_for(dark: bool) -> Style:
    return DARK if dark else LIGHT


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen(colour: str | QColor, width: float, dashed: bool = False) -> QPen:
    """A pen with round ends and corners."""
    result = QPen(QColor(colour), width)
    result.setCapStyle(Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([1.5, 2.5])
    return result
