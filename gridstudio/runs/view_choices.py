"""The ways of looking at a run that the user chooses between.

Lesson files name these by their members' names, so a member is never renamed.
"""

from enum import Enum
from typing import NamedTuple

from gridstudio.core.text import later


class Lens(Enum):
    """What a heatmap shows."""

    LEARNED = later("Learned")
    EXACT = later("Exact")
    ERROR = later("Error")
    VISITS = later("Visits")
    WRONG = later("Wrong actions")

    @property
    def needs_reference(self) -> bool:
        return self in (Lens.EXACT, Lens.ERROR, Lens.WRONG)


class Feature(Enum):
    """A layer of the picture of a grid, which can be switched off."""

    VALUES = later("Values")
    ARROWS = later("Arrows")
    NUMBERS = later("Numbers")
    WIND = later("Wind")
    REWARDS = later("Rewards")
    VISITS = later("Visits")


class QView(Enum):
    """How a grid's Q values are drawn."""

    LOSS = later("Best action")
    VALUE = later("By value")
    TABLE = later("Table")


class _Looks(NamedTuple):
    title: str
    tooltip: str
    icon: str


class PaneLayout(Enum):
    USUAL = _Looks(
        later("World and Q values"),
        later("The world over its values, beside the Q values."),
        "view-split-vertical",
    )
    SINGLE = _Looks(
        later("One large canvas"), later("Only the world over its values."), "square-outline"
    )
    FOUR = _Looks(
        later("Four panes"),
        later("The world, the values, the Q values and the progress, each in a pane of its own."),
        "view-grid-outline",
    )
    EXACT = _Looks(
        later("Learned beside exact"),
        later("The learned values beside the exact ones, on one scale."),
        "compare",
    )
    SIDE_BY_SIDE = _Looks(
        later("Sweeps, flowers or keys side by side"),
        later("A planner's last three sweeps; or the values with different flowers or keys."),
        "view-parallel-outline",
    )
