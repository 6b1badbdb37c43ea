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
    TRUTH = later("True values")
    BEST_FIT = later("Best fit")
    TD_FIT = later("TD limit")
    CHANGE = later("Last update")
    REPLAY = later("Replay buffer")

    @property
    def needs_reference(self) -> bool:
        return self in (Lens.EXACT, Lens.ERROR, Lens.WRONG)

    @property
    def needs_fits(self) -> bool:
        return self in (Lens.TRUTH, Lens.BEST_FIT, Lens.TD_FIT)

    @property
    def needs_weights(self) -> bool:
        """Whether it has nothing to show of a table."""
        return self.needs_fits or self in (Lens.CHANGE, Lens.REPLAY)


class Feature(Enum):
    """A layer of the picture of a grid, which can be switched off."""

    VALUES = later("Values")
    ARROWS = later("Arrows")
    NUMBERS = later("Numbers")
    WIND = later("Wind")
    REWARDS = later("Rewards")
    VISITS = later("Visits")
    GROUPS = later("Groups and tiles")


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
    FITS = _Looks(
        later("Four maps"),
        later("The truth, the best fit, where TD(0) settles and what is learned, on one scale."),
        "approximately-equal-box",
    )
    UPDATE = _Looks(
        later("What an update moves"),
        later("The values beside how far the last update moved each of them. Press Step."),
        "waves",
    )
    FEATURES = _Looks(
        later("Features and weights"),
        later("Each feature or hidden unit as a small map, and the weights."),
        "view-comfy-outline",
    )

    @property
    def needs_weights(self) -> bool:
        """Whether it has nothing to show of a table."""
        return self in (PaneLayout.FITS, PaneLayout.UPDATE, PaneLayout.FEATURES)
