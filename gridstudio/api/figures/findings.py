"""What the method of a worked figure is given, and what it returns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World

Columns = dict[str, Array]


class Trial(NamedTuple):
    world: World
    seed: int
    runs: int  # over which a figure of mean curves is averaged
    progress: Progress

    def piece(self, index: int, count: int) -> Progress:
        """Return the progress of one of so many equal pieces of the work."""
        return lambda share: self.progress((index + (share or 0)) / count)


class StateMap(NamedTuple):
    """A picture of states. All those of values have the same colours."""

    title: str
    snapshot: Snapshot
    is_policy: bool = False
    fixed: tuple[int, ...] | None = None  # its slice
    arrows: bool = False  # in place of a grid's numbers


Rows = Sequence[Sequence[StateMap | Chart]]


class Findings(NamedTuple):
    tables: dict[str, Columns]  # the main one first
    # It is called for each picture, whose words are then in that picture's language.
    draw: Callable[[], Rows]
    colours: Range | None = None  # the values at the ends of the colour scale, if it is fixed
    drawn_on: World | None = None  # if not the figure's own world


def estimates_along(run: Run, episodes: Sequence[int], progress: Progress) -> Iterator[Floats]:
    """Yield a run's estimates after each of these numbers of episodes."""
    for count in episodes:
        progress(count / episodes[-1])
        run.advance(episodes=count - run.episodes)
        yield run.learner.estimates
