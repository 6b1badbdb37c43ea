"""An experiment in flight, played off the GUI thread and looked at from it."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gridstudio.api.comparison import Comparison, export_comparison
from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.drawing.charts.options import PlotOptions
from gridstudio.files.experiments.journal import Journal
from gridstudio.files.overwriting import Outputs, OverwriteError
from gridstudio.gui.jobs import Job, Jobs, Latest
from gridstudio.runs.run import Until
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.launch import launch
from gridstudio.studies.experiments.measures import Measure
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Interval, Results

_LOOK_MS = 50
_LEAST_PAUSE = 0.15  # seconds between two views
_PAUSE_FACTOR = 9  # so that making views takes at most a tenth of the time


class ScoreRow(NamedTuple):
    """A row of the results table."""

    label: str
    played: int
    scores: tuple[Interval, ...]
    ticks: Ints | None  # in a race, how far each run went


class ResultsView(NamedTuple):
    """The experiment at one moment. Nothing in it changes."""

    plan: Plan
    measures: tuple[Measure, ...]
    scored: tuple[Measure, ...]
    main_chart: str
    charts: dict[str, Chart]
    needs: dict[str, Detail]  # by chart
    standings: list[ScoreRow]
    notes: list[str]
    counts: dict[Detail, int]  # of the runs in at least each detail
    options: PlotOptions  # with which the charts were made

    def end_of(self, index: int, number: int) -> Until:
        """Return where one run of a variant ends."""
        ticks = self.standings[index].ticks
        if ticks is not None and ticks[number]:
            return Until(ticks=int(ticks[number]))
        return self.plan.until(self.plan.variants[index].length)

    @classmethod
    def of(cls, results: Results, options: PlotOptions) -> "ResultsView":
        plan, names = results.plan, report.chart_names(results)
        scored = tuple(dict.fromkeys([*plan.measuring.chosen, *results.scored]))
        standings = [
            ScoreRow(
                report.label(plan, variant),
                int((results.records[index]["detail"] > 0).sum()),
                tuple(results.score(index, measure) for measure in scored),
                results.records[index]["ticks"].copy() if plan.measuring.racing else None,
            )
            for index, variant in enumerate(plan.variants)
        ]
        return cls(
            plan,
            results.measures,
            scored,
            report.main_chart_name(results),
            {name: experiment_chart(results, name, options) for name in names},
            {name: max(report.detail_for(results, name), Detail.CURVES) for name in names},
            standings,
            report.notes(results),
            {detail: results.count(detail) for detail in Detail},
            options,
        )


class _Attempt:
    """What the jobs of one experiment share. A cancelled job keeps its turn until it is done."""

    def __init__(self, make_plan: Callable[[], Plan], options: PlotOptions) -> None:
        self._make_plan, self.options = make_plan, options
        self._results: Results | None = None
        self._turn = threading.Lock()
        self._view_due = 0.0
        self.view: ResultsView | None = None

    def play(self, chart: str | None, progress: Progress) -> None:
        with self._turn:
            if self._results is None:
                self._results = Results(self._make_plan())
            results = self._results
            view = self.view = ResultsView.of(results, self.options)

            def watch(share: float | None) -> None:
                progress(share)
                if (began := time.monotonic()) > self._view_due:
                    self.view = ResultsView.of(results, self.options)
                    now = time.monotonic()
                    self._view_due = now + max(_LEAST_PAUSE, _PAUSE_FACTOR * (now - began))

            detail = max(view.needs[view.main_chart], view.needs[chart or view.main_chart])
            try:
                with Journal(results) as journal:
                    launch(results, detail, journal, progress=watch)
            finally:
                self.view = ResultsView.of(results, self.options)

    def export(self, folder: Path, overwrite: bool, progress: Progress) -> None:
        with self._turn:
            assert self._results is not None
            try:
                outputs = Outputs(overwrite=overwrite)
                comparison = Comparison(self._results)
                export_comparison(comparison, self.options, outputs, folder, ["png"], progress)
            finally:
                self.view = ResultsView.of(self._results, self.options)

    def redraw(self, progress: Progress) -> None:
        with self._turn:
            progress(None)
            assert self._results is not None
            self.view = ResultsView.of(self._results, self.options)


class ExperimentSession(QObject):
    changed = Signal()
    said = Signal(str)  # news for the status line
    refused = Signal(str)
    blocked = Signal(list)  # the files that are in an export's way

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._attempt: _Attempt | None = None
        self.job: Job | None = None
        self.options = PlotOptions()
        self._redrawing, self._redrawn_for = Latest(jobs), self.options
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self.changed)
        # The main window lists the job too, and can cancel it.
        jobs.changed.connect(self._look)

    @property
    def view(self) -> ResultsView | None:
        return self._attempt.view if self._attempt else None

    @property
    def busy(self) -> bool:
        return self.job in self._jobs.running

    def start(self, make_plan: Callable[[], Plan]) -> None:
        """Begin a new experiment. `make_plan` is called off the GUI thread."""
        self.options = PlotOptions(size=self.options.size)
        self._attempt = _Attempt(make_plan, self.options)
        self.go_on(None)

    def set_options(self, options: PlotOptions) -> None:
        if options != self.options:
            self.options = options
            if self._attempt:
                self._attempt.options = options
            self._look()

    def go_on(self, chart: str | None) -> None:
        """Play whatever this chart still lacks."""
        if attempt := self._attempt:
            self._begin(tr("Running the experiment"), lambda watch: attempt.play(chart, watch), "")

    def export(self, folder: Path, overwrite: bool = False) -> None:
        if attempt := self._attempt:
            news = tr("Exported to {folder}", folder=folder)
            work = partial(attempt.export, folder, overwrite)
            self._begin(tr("Exporting"), work, news, writes=True)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self._look()

    def _begin(
        self, title: str, work: Callable[[Progress], None], news: str, writes: bool = False
    ) -> None:
        if self.job:
            self.job.cancel()
        self.job = self._jobs.start(
            title, work, lambda _: self.said.emit(news), self._refuse, writes
        )
        self._look()

    def _refuse(self, error: InputError) -> None:
        if isinstance(error, OverwriteError):
            self.blocked.emit(error.paths)
        else:
            self.refused.emit(str(error))

    def _look(self) -> None:
        if self.busy:
            self._timer.start()
        else:
            self._timer.stop()
            attempt, view = self._attempt, self.view
            if (
                attempt
                and view
                and self.options is not view.options
                and self.options is not self._redrawn_for
            ):
                self._redrawn_for = self.options
                self._redrawing.start("", attempt.redraw, lambda _: self.changed.emit())
        self.changed.emit()
