"""How the curves of a chart are told apart, in the window and on paper."""

from dataclasses import dataclass

from gridstudio.core.arrays import Floats, Mask

# Okabe and Ito's colours, which colour-blind eyes tell apart, with the yellow darkened.
ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#b6599b", "#e69f00", "#56b4e9", "#3c4454", "#8a7d00")
ON_DARK = ("#56b4e9", "#f5a13a", "#35c9a0", "#e18fc3", "#f0e442", "#8f8fff", "#d5d9e2", "#ff7a5c")
# Lengths of ink and gap, in line widths.
Dashes = tuple[float, ...]
LEVEL_DASHES, MOMENT_DASHES = (5.0, 4.0), (2.0, 3.0)
_DASHES = ((), (4.0, 2.0), (1.3, 1.0), (5.0, 1.6, 1.0, 1.6))
# Regular polygons: the number of corners, and the turn in degrees from a corner on top.
_MARKERS = ((24, 0), (4, 45), (4, 0), (3, 0), (3, 180), (5, 0), (3, 90), (3, 270))
MOST_MARKED = 12  # a longer curve has a few markers, or none
_FEW_MARKERS = 6


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. NaN leaves a gap."""

    label: str
    x: Floats
    y: Floats
    interval: tuple[Floats, Floats] | None = None  # the low and high ends at each point
    colour: int = 0  # a place in the palette, which also chooses the marker
    dash: int = 0  # 0 is solid
    diverges: bool | Mask = False  # the whole curve, or some of its points
    panel: int = 0  # a place in the chart's panels, if it has any

    def ink(self, dark: bool = False) -> str:
        return (ON_DARK if dark else ON_LIGHT)[self.colour % len(ON_LIGHT)]

    @property
    def dashes(self) -> Dashes:
        return _DASHES[self.dash % len(_DASHES)]

    def marked(self, spaced: bool) -> slice:
        """Return the points with markers. `spaced` ones are out of step with other curves'."""
        if len(self.x) <= MOST_MARKED:
            return slice(None)
        gap = len(self.x) // _FEW_MARKERS
        return slice(gap * (3 * self.colour % 8 + 1) // 9, None if spaced else 0, gap)

    @property
    def marker(self) -> tuple[int, int]:
        return _MARKERS[self.colour % len(_MARKERS)]
