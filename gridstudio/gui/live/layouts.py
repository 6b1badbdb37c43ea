"""The layouts of the panes that the user can choose between."""

from enum import Enum
from typing import NamedTuple

from gridstudio.core.text import later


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
