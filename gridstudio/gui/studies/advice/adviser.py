"""Asking for advice on the run on show, and applying it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import switched
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.side_panel import SidePanel
from gridstudio.gui.studies.advice.stall_link import StallLink
from gridstudio.runs.run import SEED, Until

if TYPE_CHECKING:
    from gridstudio.gui.studies.advice.page import AdvicePage
    from gridstudio.studies.advice.advice import Advice
    from gridstudio.studies.advice.observation import Observation
    from gridstudio.studies.advice.trials import Trial


class Adviser(QObject):
    """Owns the link and the page. The page and the trials are imported when first asked for."""

    _grew = Signal(object, object)  # an Observation, and the Advice on it so far

    def __init__(
        self, session: Session, analysis: Analysis, viewport: Viewport, jobs: Jobs, side: SidePanel
    ) -> None:
        super().__init__(side)
        self._session, self._analysis, self._viewport = session, analysis, viewport
        self._jobs, self._side = jobs, side
        self.link = StallLink(session, analysis, jobs, self.ask, side)
        self.page: AdvicePage | None = None
        self._job: Job | None = None
        self._seen: Observation | None = None
        self._setup = session.setups[0]  # of the run that was observed
        self._restarted = self._awaits_leave = False
        self._refusal = ""
        self._noted: Ints = np.empty(0, np.intp)
        self._grew.connect(self._show, Qt.ConnectionType.QueuedConnection)
        for signal in (session.frame_ready, session.document.edited, jobs.changed):
            signal.connect(self._follow)
        session.restarted.connect(self._follow_restart)
        session.document.opened.connect(self.close)
        analysis.changed.connect(self._follow_cover)
        side.currentChanged.connect(self._mark)

    def commands(self) -> list[Command]:
        return [
            Command(
                "run.advice",
                tr("Why is it not learning?"),
                tr("See the cause on the grid, and settings that have been tried for you."),
                "Shift+F4",
                self.ask,
                "lightbulb-on-outline",
            )
        ]

    def mark_notes(self, cells: Ints) -> None:
        """Mark the cells that notes on the world are about, whenever the advice marks none."""
        self._noted = cells
        self._mark()

    def ask(self) -> None:
        """Pause the run, so that the evidence holds still, and give advice on it."""
        from gridstudio.studies.advice.observation import Observation

        if self._analysis.cover:
            self._session.news.emit(tr("Advice would give the answer away. Answer first."))
            return
        self._forget()
        page = self.page = self.page or self._new_page()
        page.begin()
        self._side.open_page(page, tr("Advice"))
        self._session.pause()
        self._setup, self._restarted = self._session.setups[0], False
        self._job = self._session.call(
            tr("Looking at the run"),
            lambda live, progress: Observation.of(live.main.run),
            lambda seen: self._consult(seen, may_run=not seen.algorithm.is_users),
            refused=self._refuse,
        )
        self._follow()

    def close(self) -> None:
        self._forget()
        if self.page and self._side.indexOf(self.page) >= 0:
            self.page.begin()
            self._side.close_page(self.page)

    def _new_page(self) -> "AdvicePage":
        from gridstudio.gui.studies.advice.page import AdvicePage

        page = AdvicePage(self._side)
        page.applied.connect(self._apply)
        page.marks_changed.connect(self._mark)
        page.asked_again.connect(self.ask)
        page.allowed.connect(self._allow)
        page.closed.connect(self.close)
        return page

    def _allow(self) -> None:
        if self._seen:
            self._consult(self._seen, may_run=True)

    def _forget(self) -> None:
        self._stop()
        self._seen, self._refusal, self._awaits_leave = None, "", False

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _consult(self, seen: "Observation", may_run: bool) -> None:
        def work(progress: Progress) -> "Advice":
            from gridstudio.studies.advice.advice import advise

            return advise(seen, progress, lambda advice: self._grew.emit(seen, advice), may_run)

        def done(advice: "Advice") -> None:
            self._awaits_leave = not advice.complete
            self._show(seen, advice)

        self._stop()
        self._seen, self._awaits_leave = seen, False
        self._job = self._jobs.start(tr("Trying settings"), work, done, self._refuse)
        self._follow()

    def _show(self, seen: "Observation", advice: "Advice") -> None:
        if self.page and seen is self._seen:
            self.page.show_advice(advice)
            self._follow()

    def _refuse(self, error: InputError) -> None:
        self._refusal = str(error)
        self._follow()

    def _follow_restart(self) -> None:
        self._restarted = True
        self._stop()
        self._follow()

    def _follow_cover(self) -> None:
        if self._analysis.cover:
            self.close()

    def _follow(self) -> None:
        page, seen, main = self.page, self._seen, self._session.main
        if page is None or self._side.indexOf(page) < 0:
            return
        fits = seen is None or seen.drawing == self._session.document.world
        current = fits and not self._restarted
        if seen and main and self._session.up_to_date:
            same = main.steps == seen.steps and main.config.parameters == seen.config.parameters
            current = current and same
        elif seen and self._session.running:
            current = False
        if not fits:
            self._stop()
        page.show_state(current, fits)
        page.allow.setVisible(self._awaits_leave and fits)
        page.status.setText(self._status(current))
        page.status.setVisible(bool(page.status.text()))

    def _status(self, current: bool) -> str:
        advice = self.page.advice if self.page else None
        if self._refusal:
            return self._refusal
        if self._job and self._job.active:
            return tr("Trying settings on several seeds…")
        if not current:
            return tr("This advice is of the run as it was.")
        if self._awaits_leave:
            return tr("To find the cause, your code must be run again.")
        return "" if advice and advice.complete else tr("Stopped before all was tried.")

    def _mark(self) -> None:
        page = self.page
        on_show = page is not None and self._side.currentWidget() is page and page.marked
        self._viewport.set_flagged(page.marks if page and on_show else self._noted)

    def _apply(self, trial: "Trial") -> None:
        session, seen, remedy, setup = self._session, self._seen, trial.remedy, self._setup
        assert seen is not None
        self._stop()
        main = session.main
        untouched = main and not self._restarted and main.config.parameters == remedy.parameters
        if not (remedy.goes_on and untouched):
            if remedy.algorithm is not seen.algorithm:
                setup = switched(setup, remedy.algorithm, session.document.world)
            # The same settings with the same seed would only repeat the run.
            repeats = not (remedy.levers or remedy.goes_on)
            seed = (setup.seed + 1) % int(SEED.high + 1) if repeats else setup.seed
            first = replace(setup, parameters=dict(remedy.parameters), seed=seed)
            session.reset([first, *session.setups[1:]])
        if remedy.fix:
            session.document.edit(remedy.fix.edit, remedy.fix.title)
        # A run that has gone past the trial's steps by now must still be seen to go on.
        past = remedy.goes_on and untouched and main and main.steps >= trial.steps
        if past:
            session.start()
        else:
            session.run_until(Until(steps=trial.steps))
