"""The ticks that a run interprets while it waits for its kernel."""

from typing import TYPE_CHECKING

from gridstudio.core.progress import Progress
from gridstudio.runs.pace import Pace

if TYPE_CHECKING:
    from gridstudio.runs.run import Checkpoint, Run

_SLOWER_IN_NUMPY = 100  # a network's tick, roughly


class WarmUp:
    """Remembers where a user's rule was first interpreted, and goes back there with the kernel.

    Python and a kernel may round a user's exp or power differently, so the kernel makes those
    ticks again, and the run is the one that a rewind or a rerun would give.
    """

    def __init__(self) -> None:
        self.interpreted_from: Checkpoint | None = None

    def get_ready(self, run: "Run", ticks_ahead: float, pace: Pace, progress: Progress) -> None:
        """Get the kernel if it is to be had, and suit the pace to having it or not."""
        is_ready = run.driver.get_ready(ticks_ahead, progress)
        pace.expect(run.learner.tick_seconds * (1 if is_ready else _SLOWER_IN_NUMPY))
        if not is_ready:
            pace.slow_down()
            if not run.algorithm.interprets_exactly:
                self.interpreted_from = self.interpreted_from or run.checkpoint()
        elif begun := self.interpreted_from:
            self.interpreted_from = None
            if not run.driver.obstacle:
                _play_again(run, begun)


def _play_again(run: "Run", begun: "Checkpoint") -> None:
    now, ring_intact, hurried = run.after(ticks=0), run.ring_intact, run.driver.hurried
    run.driver.hurried = False
    try:
        run.restore(begun)
        run.run_until(now)
    finally:
        run.ring_intact, run.driver.hurried = ring_intact, hurried
