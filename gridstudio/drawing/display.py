"""What the user chooses to have drawn in a pane."""

from dataclasses import dataclass
from enum import Enum

from gridstudio.core.text import later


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


@dataclass(frozen=True)
class Display:
    features: frozenset[Feature] = frozenset(Feature) - {Feature.VISITS}
    q: QView = QView.LOSS
    first_row: int = 0  # of the Q table
    racer: int | None = None  # the learner's place in a race, which gives it its colour

    def __contains__(self, feature: Feature) -> bool:
        return feature in self.features
