"""What an algorithm shows of its own workings."""

from dataclasses import dataclass
from enum import Enum, auto

from gridstudio.core.arrays import Floats, Ints

# No more than this many of a kind are drawn, so that showing them stays cheap.
MOST_DRAWN = 2000


class OverlayStyle(Enum):
    GLOW = auto()  # cells (or wedges) lit by `strengths`: traces, a successor map
    OUTLINE = auto()  # cells (or wedges) ringed: imagined updates, a frontier
    RANKED = auto()  # the same, numbered 1, 2, 3 in order: a priority queue
    LINKS = auto()  # lines from `states` to `targets`, as thick as `strengths`: a search tree
    PATH = auto()  # a dashed line through `states`: a rollout


@dataclass(frozen=True, eq=False)
class Overlay:
    """Something of an algorithm's own to draw over the cells, with its translated legend."""

    label: str
    style: OverlayStyle
    states: Ints
    actions: Ints | None = None
    strengths: Floats | None = None  # 0 to 1
    targets: Ints | None = None
