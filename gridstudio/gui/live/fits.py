"""Keeping the four maps of each run up to date, beside the worker so that it need not wait."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.kernel import glancing
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs, Latest
from gridstudio.gui.live.session import Session
from gridstudio.runs.four_maps import FourMaps, Moment, four_maps
from gridstudio.runs.live.live_runs import LiveRuns

# While a run goes on, its maps are renewed no more often, and in no more of the time, than this.
_EVERY, _SHARE = 0.25, 0.1


class Fits(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._fitting = session, Latest(jobs)
        self._maps: list[FourMaps] = []
        self._wanted = False
        self._fetching: Job | None = None
        self._subject: object = None
        self._ticks: list[int] | None = None
        self._due = 0.0
        session.frame_ready.connect(self._follow)
        session.restarted.connect(self._forget)

    def of(self, racer: int) -> FourMaps | None:
        return self._maps[racer] if racer < len(self._maps) else None

    def set_wanted(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._forget()
            self._follow()

    def _forget(self) -> None:
        self._cancel()
        self._maps, self._subject = [], None

    def _cancel(self) -> None:
        self._fitting.cancel()
        self._fetching, self._ticks, self._due = None, None, 0.0

    def _follow(self) -> None:
        runs = self._session.frame.runs
        if not (self._wanted and runs):
            return
        subject = [(e.compiled, e.config.parameters, id(e.config.policy_table)) for e in runs]
        if subject != self._subject:
            self._cancel()
            self._subject = subject
        ticks = [run.ticks for run in runs]
        is_busy = (self._fetching and self._fetching.active) or self._fitting.busy
        is_early = self._session.running and time.monotonic() < self._due
        if ticks != self._ticks and not (is_busy or is_early):
            self._ticks = ticks
            fit = partial(self._fit, subject, time.monotonic())
            self._fetching = self._session.call("", _moments, fit, refused=self._refuse)

    def _fit(self, subject: object, began: float, moments: list[Moment | FourMaps]) -> None:
        if subject != self._subject:
            return
        earlier = [self.of(racer) for racer in range(len(moments))]

        def work(progress: Progress) -> list[FourMaps]:
            return [
                four_maps(moment, known, progress) if isinstance(moment, Moment) else moment
                for moment, known in zip(moments, earlier, strict=True)
            ]

        # Only the first is long enough to be worth a place in the status line.
        title = "" if self._maps else tr("Fitting")
        self._fitting.start(title, work, partial(self._take, began), self._refuse)

    def _take(self, began: float, maps: list[FourMaps]) -> None:
        now = time.monotonic()
        self._maps, self._due = maps, now + max(_EVERY, (now - began) / _SHARE)
        self.changed.emit()
        self._follow()  # the run may have stopped somewhere else meanwhile

    def _refuse(self, error: InputError) -> None:
        runs = self._session.frame.runs
        self._take(time.monotonic(), [FourMaps.refused(run.compiled, str(error)) for run in runs])


@glancing()
def _moments(live: LiveRuns, progress: Progress) -> list[Moment | FourMaps]:
    found: list[Moment | FourMaps] = []
    for history in live.histories:
        try:
            found.append(Moment.of(history.run))
        except InputError as refusal:
            found.append(FourMaps.refused(history.run.compiled, str(refusal)))
    return found
