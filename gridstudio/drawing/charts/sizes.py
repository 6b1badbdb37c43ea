"""The sizes in which a plot is saved. Listing them loads no numpy."""

from typing import NamedTuple

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later


class Size(NamedTuple):
    label: str
    width: float  # in inches
    height: float | None  # None grows with the charts and the legend
    font: float  # in points
    margin: float = 0.06  # in inches


SIZES = {
    "standard": Size(later("Standard size"), 6.4, None, 10),
    "slide": Size(later("Slide, 16:9"), 8, 4.5, 12, 0.16),
    "column": Size(later("Paper, one column"), 3.5, None, 8),
    "page": Size(later("Paper, full width"), 7, None, 9),
    "a4": Size(later("A4 sheet"), 297 / 25.4, 210 / 25.4, 15, 0.4),
}
SIZE = Parameter(
    "size",
    later("Size"),
    later("The size of the plot when it is copied, saved or exported."),
    "standard",
    choices={name: size.label for name, size in SIZES.items()},
)
