"""What goes into an animation: its panes, and the moments of the run that it shows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.api.picture_panels import snapshot_of
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.runs.run import Run, Until
from gridstudio.world.edits import World

if TYPE_CHECKING:
    from gridstudio.drawing.export.film import Moment


def animated_panes(world: World, graph: bool | None) -> list[str]:
    """A bare plot of coordinates has little to show, so there the policy has its room."""
    from gridstudio.drawing.coordinates.state_axes import StateAxes
    from gridstudio.drawing.pane import subject_of

    by_axes = not world.has_map and isinstance(subject_of(world, graph), StateAxes)
    return ["world-values", "q"] if by_axes else ["world", "values"]


def _moments(run: Run, count: int) -> list[Until]:
    """Return the moments at which an animation shows the run.

    They are closer together at first, where most is learned. A planner's follow whole sweeps.
    """
    by_sweep = not run.algorithm.moves and run.episodes >= 3
    total = run.episodes if by_sweep else run.ticks
    steps = np.arange(min(count, total + 1))
    spread = steps + np.round((total - steps[-1]) * (steps / steps[-1]) ** 2).astype(int)
    early = [Until(run.ticks, episodes=at) if by_sweep else Until(at) for at in spread.tolist()]
    return [*early[:-1], Until(run.ticks)]


def film_of(run: Run, count: int, progress: Progress) -> Iterator["Moment"]:
    from gridstudio.drawing.export.film import Moment

    replay, moments = run.again(progress), _moments(run, count)
    for index, until in enumerate(moments):

        def report(_: float | None, share: float = index / len(moments)) -> None:
            progress(share)

        report(None)
        replay.run_until(until, report)
        yield Moment(*snapshot_of(replay, report), _caption(replay))


def _caption(run: Run) -> str:
    if run.algorithm.moves:
        return tr(
            "Episodes: {episodes:,}   Steps: {steps:,}", episodes=run.episodes, steps=run.steps
        )
    return tr("Sweeps: {sweeps:,}   Backups: {steps:,}", sweeps=run.episodes, steps=run.steps)
