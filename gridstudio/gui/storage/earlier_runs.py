"""The way back to a run that Reset, another world or another turn after a rewind has replaced."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QObject, Signal
from PySide6.QtWidgets import QMenu

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.runs.project_file import copy_project, open_project, read_summary
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.storage.log import explain_failure
from gridstudio.gui.storage.run_store import Stored, store_project, stored_runs
from gridstudio.gui.widgets.controls import add_entry
from gridstudio.runs.project import Project

_MOST_IN_MEMORY = 3
_WORTH_A_HINT = 5000  # ticks
_LONGEST_NAME = 40

# Shows a project, perhaps after a question, and then calls its second argument.
Show = Callable[[Project, Callable[[], object]], None]


class EarlierRuns(QObject):
    failed = Signal(str)
    hint = Signal(str)  # once, when the first long run is kept

    def __init__(self, jobs: Jobs, show: Show, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._show = jobs, show
        # No file can hold a user's agent, so the runs of those stay alive.
        self.in_memory: deque[tuple[Project, int]] = deque(maxlen=_MOST_IN_MEMORY)
        self._thread = ThreadPoolExecutor(1, "gridstudio-earlier-runs")
        self._hinted = False

    def keep(self, project: Project, lost: int) -> None:
        """Call it on any thread, with runs that nothing will change again."""
        if any(run.algorithm.is_agent for run in project.runs):
            self.in_memory.appendleft((project, project.runs[0].steps))
            project = copy_project(project)
        if project.runs:
            self.perform(partial(store_project, project, lost))
        if lost >= _WORTH_A_HINT and not self._hinted:
            self._hinted = True
            self.hint.emit(tr("The run that you left is kept under Run > Earlier runs."))

    def perform(self, store: Callable[[], None]) -> None:
        """Call `store` off the GUI thread, after those before it, and say if it fails."""

        def guarded() -> None:
            try:
                store()
            except Exception as error:
                problem = explain_failure(error)
                self.failed.emit(tr("An earlier run could not be kept. {problem}", problem=problem))

        self._thread.submit(guarded)

    def close(self) -> None:
        self._thread.shutdown()

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        menu.setToolTipsVisible(True)
        for entry in list(self.in_memory):
            project, steps = entry
            titles = [tr(run.algorithm.title) for run in project.runs]
            text = _label(project.name, titles, tr("steps: {count:,}", count=steps))
            tooltip = tr("A run of your own agent cannot be saved. Export its tables instead.")
            show = partial(self._show, project, partial(self._forget, entry))
            add_entry(menu, f"{text}\t{tr('until you quit')}", tooltip, show)
        for stored in stored_runs():
            with suppress(InputError):  # another window has just removed it, or it is newer
                tooltip = tr("Go back to this run, with its world and settings.")
                add_entry(menu, _describe(stored), tooltip, partial(self._open, stored.path))
        if menu.isEmpty():
            menu.addAction(tr("Runs that you reset or leave are kept here.")).setEnabled(False)

    def _forget(self, entry: tuple[Project, int]) -> None:
        """Drop a run from the list: it is on show again, and will change."""
        with suppress(ValueError):
            self.in_memory.remove(entry)

    def _open(self, path: Path) -> None:
        self._jobs.start(
            tr("Opening the run"),
            partial(open_project, path),
            lambda project: self._show(project, lambda: None),
        )


def _describe(stored: Stored) -> str:
    summary = read_summary(stored.path)
    titles = [
        tr(ALGORITHMS[name].title) if name in ALGORITHMS else name for name in summary.algorithms
    ]
    if summary.rewound:
        place = tr("rewound to step {count:,}", count=summary.steps)
    else:
        place = tr("steps: {count:,}", count=summary.steps)
    time = QDateTime.fromMSecsSinceEpoch(stored.time_ns // 10**6)
    today = time.date() == QDateTime.currentDateTime().date()
    when = QLocale().toString(time, "HH:mm" if today else "yyyy-MM-dd")
    return f"{_label(summary.name, titles, place)}\t{when}"


def _label(name: str, titles: list[str], place: str) -> str:
    name = " ".join((tr(name) or tr("Untitled")).split())
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    return "  ·  ".join([name, " / ".join(dict.fromkeys(titles)), place])
