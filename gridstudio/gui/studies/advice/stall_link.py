"""The quiet link that offers advice when the run on show has stalled."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs, Latest
from gridstudio.gui.live.analysis import Analysis, Assessment
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.link import Link
from gridstudio.studies.advice.standing import MOST_STATES, Yardstick

# While it runs, so many good looks in a row take the link away. Under noise, one may be luck.
_GOOD_LOOKS = 4


class StallLink(Link):
    """Shows itself only at a stall. It looks for one each time that the run's steps double."""

    def __init__(
        self,
        session: Session,
        analysis: Analysis,
        jobs: Jobs,
        run: Callable[[], object],
        parent: QWidget,
    ) -> None:
        tooltip = tr("See the cause on the grid, and settings that have been tried for you.")
        super().__init__(tr("Why is it not learning?"), tooltip, run)
        self.setParent(parent)
        self.setIcon(icon("lightbulb-on"))
        self._session, self._analysis, self._looking = session, analysis, Latest(jobs)
        self._fetching: Job | None = None
        self._yardstick: Yardstick | None = None  # another one means another world or setting
        self._since = self._looked_at = self._good_looks = 0
        self._latest: Assessment | None = None
        self._begin(None, 0)
        analysis.changed.connect(self._follow)
        session.restarted.connect(lambda: self._begin(None, 0))

    def _begin(self, yardstick: Yardstick | None, steps: int) -> None:
        """Forget any stall, and count the steps from here."""
        self._yardstick, self._since, self._looked_at, self._stalled = yardstick, steps, 0, False
        self._looking.cancel()
        if self._fetching:
            self._fetching.cancel()
        self.hide()

    def _follow(self) -> None:
        from gridstudio.studies.advice.stalling import does_well, patience

        now, main = self._analysis.assessment, self._session.main
        if now is None or main is None or main.compiled.mdp.states > MOST_STATES:
            self.hide()
            return
        if now.yardstick is not self._yardstick:
            changed_at = self._latest.steps if self._yardstick and self._latest else 0
            self._begin(now.yardstick, min(changed_at, now.steps))
        elif now.steps < max(self._looked_at, self._since):  # it was rewound
            self._begin(now.yardstick, self._since if now.steps >= self._since else 0)
        if now is not self._latest:
            good = does_well(now.yardstick, now.standing) and now.yardstick.is_worthwhile
            self._latest, self._good_looks = now, self._good_looks + 1 if good else 0
        if self._good_looks >= (_GOOD_LOOKS if self._session.running else 1):
            self.hide()
            return
        self.setVisible(self._stalled)
        due = max(self._since + patience(main.compiled.mdp), 2 * self._looked_at - self._since)
        at_rest = not self._session.running and 0 < self._looked_at < now.steps / 1.2
        ended = main.finished and self._looked_at < now.steps
        busy = self._looking.busy or (self._fetching and self._fetching.active)
        if (now.steps >= due or at_rest or ended) and not busy:
            self._looked_at = now.steps
            self._look(now.yardstick)

    def _look(self, yardstick: Yardstick) -> None:
        from gridstudio.studies.advice.observation import Observation
        from gridstudio.studies.advice.stalling import has_stalled

        def judge(seen: Observation) -> None:
            if seen.compiled is yardstick.compiled:
                self._looking.start(
                    "",
                    lambda progress: has_stalled(seen, yardstick, progress),
                    self._found,
                    lambda error: None,
                )

        self._fetching = self._session.call(
            "",
            lambda live, progress: Observation.of(live.main.run),
            judge,
            refused=lambda error: None,
        )

    def _found(self, stalled: bool) -> None:
        self._stalled = stalled
        self._follow()
