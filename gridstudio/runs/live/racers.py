"""Working the live runs in short pieces, and keeping those of a race at the same step."""

import time

from gridstudio.core.progress import Progress
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Until

_PIECE_SECONDS = 0.008


class Racers:
    """Advances the runs of some histories, one or several."""

    def __init__(self, histories: list[History]) -> None:
        self.histories = histories
        self._paces = [Pace(_PIECE_SECONDS) for _ in histories]
        self._race_pace = Pace(_PIECE_SECONDS)
        self._uneven = False  # whether some have yet to make the leader's last steps

    @property
    def steps(self) -> int:
        """The leader's."""
        return max((history.run.steps for history in self.histories), default=0)

    def work(self, until: Until, progress: Progress) -> str | None:
        """Do one short piece of the way. Returns why it stopped, if at a breakpoint.

        In a race, the first learner still going leads, and the rest catch up.
        """
        if len(self.histories) == 1:
            return self.histories[0].work(until, self._paces[0], progress)
        began, before, reason = time.perf_counter(), self.steps, None
        until = until._replace(steps=min(until.steps, before + self._race_pace.ticks))
        self._uneven = not any(each.run.algorithm.is_agent for each in self.histories)
        for history, pace in zip(self.histories, self._paces, strict=True):
            if history.run.finished:
                continue
            stopped = None
            while not history.run.reached(until) and not stopped:
                progress(None)
                stopped = history.work(until, pace, progress)
            reason, until = reason or stopped, Until(steps=max(history.run.steps, before))
        self._uneven = False
        self._race_pace.learn(self.steps - before, time.perf_counter() - began)
        return reason

    def level(self, progress: Progress) -> None:
        """Let the rest catch up with the leader, if a pause has cut a piece of a race short."""
        if self._uneven:
            self._uneven = False
            self._advance_to(self.steps, 0, progress)

    def follow_first(self, progress: Progress) -> None:
        """Take the rivals, back or on, to the step where the first learner is."""
        steps = self.histories[0].run.steps
        for rival in self.histories[1:]:
            while rival.run.steps > steps or (rival.run.steps == steps and rival.run.learner.busy):
                rival.seek(rival.run.ticks * steps // max(rival.run.steps, 1) - 1, progress)
                if not rival.run.ticks:
                    break
        self._advance_to(steps, 1, progress)

    def _advance_to(self, steps: int, first: int, progress: Progress) -> None:
        for history, pace in zip(self.histories[first:], self._paces[first:], strict=True):
            while not history.run.reached(Until(steps=steps)):
                progress(None)
                history.work(Until(steps=steps), pace, progress)
