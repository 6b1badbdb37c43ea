"""The plots and the table of an experiment, and what can be done with them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.charts.experiment import SMOOTHED
from gridstudio.drawing.charts.options import axes_of
from gridstudio.drawing.charts.plots import plot_bytes, save_plot
from gridstudio.drawing.charts.scores import axis_title
from gridstudio.drawing.charts.sizes import SIZE, SIZES
from gridstudio.drawing.export.formats import FORMATS
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.storage.choosing import choose_folder, choose_to_write
from gridstudio.gui.storage.replacing import ask_to_replace
from gridstudio.gui.studies.experiments.chooser import ChartChooser
from gridstudio.gui.studies.experiments.plot_form import PlotForm
from gridstudio.gui.studies.experiments.session import ExperimentSession, ResultsView
from gridstudio.gui.studies.experiments.standings import Standings
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.gui.widgets.controls import (
    Answer,
    as_tooltip,
    ask,
    describe,
    heading_label,
    push_button,
    quiet_label,
)
from gridstudio.gui.widgets.fields import field_for
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.record import Detail

_BAR_STEPS = 1000
_MOST_NOTES = 12
_MOST_ROWS = 7  # of the table, before it scrolls


class ResultsPanel(QWidget):
    run_chosen = Signal(object)

    def __init__(self, session: ExperimentSession, jobs: Jobs) -> None:
        super().__init__()
        self._session, self._jobs = session, jobs
        self._view: ResultsView | None = None
        self._news = ""
        self._switched = False  # whether the user has chosen a chart
        self._folder = Path.cwd()
        self.title, self.caption, self.status = heading_label(""), quiet_label(), quiet_label()
        self.title.setWordWrap(True)
        self.notes = quiet_label()
        self.tabs = ChartChooser()
        self.plot, self.table = ChartView(), Standings()
        self.plot_form, self.plot_size = PlotForm(), field_for(SIZE)
        self.bar = describe(QProgressBar(), tr("Progress"), tr("How much of it is done."))
        self.bar.setRange(0, _BAR_STEPS)
        self.bar.setTextVisible(False)
        self.cancel = push_button(tr("Cancel"), tr("Stop, and keep the runs so far."), session.stop)
        self.resume = push_button(tr("Resume"), tr("Go on where it stopped."), self._go_on)
        # The run's number, since a seed may be too large for a spin box.
        self.run_number = describe(
            QSpinBox(), tr("Run no."), tr("Which run of the chosen setting.")
        )
        self.open = push_button(
            tr("Open this run"), tr("Show it in the main window, with its seed."), self._open_run
        )
        self.copy = push_button(tr("Copy"), tr("Copy the plot to the clipboard."), self._copy)
        self.save = push_button(tr("Save plot…"), tr("Save it as PNG, SVG or PDF."), self._save)
        self.export = push_button(
            tr("Export data…"),
            tr("Write every run as CSV, with the plots and run.toml."),
            self._export,
        )
        self._lay_out()
        session.changed.connect(self._refresh)
        session.said.connect(self._say)
        session.refused.connect(self._refuse)
        session.blocked.connect(self._ask_to_replace)
        self.tabs.switched.connect(self._switch)
        self.table.selectionModel().selectionChanged.connect(self._refresh)
        self.table.ticked.connect(self._tick)
        self.plot_form.edited.connect(self._take_options)
        self.plot_size.edited.connect(self._take_options)
        self.table.activated.connect(self._open_run)
        QShortcut(QKeySequence.StandardKey.Copy, self, self.copy.click)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.cancel.click)
        self._introduce(None)
        self._refresh()

    def clear_news(self) -> None:
        self._say("")

    def _lay_out(self) -> None:
        icons: dict[QPushButton, str] = {
            self.cancel: "stop",
            self.resume: "play",
            self.open: "open-in-app",
            self.copy: "content-copy",
            self.save: "image-outline",
            self.export: "table-arrow-right",
        }
        for button, name in icons.items():
            button.setIcon(icon(name))
        self.plot.setMinimumHeight(12 * self.fontMetrics().height())
        self.bar.setFixedHeight(self.fontMetrics().height() // 2)
        self.status.setWordWrap(False)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setMinimumHeight(self.cancel.sizeHint().height())
        (names := QVBoxLayout()).addWidget(self.title)
        names.addWidget(self.caption)
        names.setSpacing(2)
        (head := QHBoxLayout()).addLayout(names, 1)
        head.addWidget(self.tabs, 0, Qt.AlignmentFlag.AlignBottom)
        self._split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._split.setHandleWidth(8)
        upper = QVBoxLayout(shaped := QWidget())
        upper.setContentsMargins(0, 0, 0, 0)
        upper.addWidget(self.plot, 1)
        upper.addWidget(self.plot_form)
        self._split.addWidget(shaped)
        self._split.addWidget(self.table)
        self._split.setStretchFactor(0, 1)
        foot, state = QHBoxLayout(), QHBoxLayout()
        for widget in (QLabel(tr("Run no.")), self.run_number, self.open):
            foot.addWidget(widget)
        foot.addStretch()
        foot.addWidget(self.plot_size)
        for widget in (self.copy, self.save, self.export):
            foot.addWidget(widget)
        state.addWidget(self.status, 3)
        state.addWidget(self.bar, 2)
        state.addWidget(self.cancel)
        state.addWidget(self.resume)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(head)
        layout.addWidget(self._split, 1)
        layout.addWidget(self.notes)
        layout.addLayout(state)
        layout.addLayout(foot)

    def _refresh(self) -> None:
        view, before, busy = self._session.view, self._view, self._session.busy
        if view is not before:
            self._view = view
            self.table.show_view(view)
            if not (view and before and view.plan is before.plan):
                self._introduce(view)
            elif view.main_chart != self.tabs.name and not self._switched:
                # Only the results show which measure tells the settings apart.
                self.tabs.choose(view.main_chart)
                self._show_options()
            elif view.charts[self.tabs.name].x_names != before.charts[self.tabs.name].x_names:
                self._show_options()
        chart = view.charts[self.tabs.name] if view else None
        total = view.plan.runs if view else 0
        done = view.counts[view.needs[self.tabs.name]] if view else 0
        options, chosen = self._session.options, self.table.chosen
        self.table.show_ticks(options.hidden | (chart.hidden - options.added if chart else set()))
        self.title.setText(chart.title or tr("Experiment") if chart else "")
        if chart and not chart.points and chosen is not None and chosen not in options.hidden:
            chart = replace(chart, hidden=chart.hidden - {chosen})
        self.plot.show_charts(
            [chart] if chart and not chart.empty else [], self._hint(done < total)
        )
        self.caption.setText(chart.caption if chart else "")
        self._show_state(done, total)
        self._show_notes(view.notes if view else [])
        if view:
            self.run_number.setRange(1, view.plan.variants[self.table.chosen or 0].runs)
        for control in (self.run_number, self.open):
            control.setEnabled(bool(view))
        for control in (self.copy, self.save):
            control.setEnabled(bool(self.plot.charts))
        self.export.setEnabled(
            not busy and view is not None and view.counts[Detail.TOTALS] == total
        )

    def _introduce(self, view: ResultsView | None) -> None:
        self.plot_form.setVisible(bool(view))
        self.table.setVisible(bool(view))
        self.tabs.setVisible(bool(view))
        if not view:
            return
        titles = {measure.name: tr(measure.title) for measure in view.measures}
        if report.PARAMETERS in view.charts:
            varies = view.plan.varied or view.plan.swept
            titles[report.PARAMETERS] = tr("Parameters") if varies else tr("Scores")
        self._switched = False
        self.tabs.offer(titles, view.main_chart)
        self.plot_form.title.clear()
        self.plot_form.title.setPlaceholderText(report.title(view.plan))
        self._show_options()
        height = self.table.height_for(min(len(view.standings), _MOST_ROWS))
        self._split.setSizes([self._split.height() - self._split.handleWidth() - height, height])

    def _show_options(self) -> None:
        if view := self._view:
            name, chart = self.tabs.name, view.charts[self.tabs.name]
            smoothable = name in (measure.name for measure in SMOOTHED)
            self.plot_form.show_chart(name, self._session.options, smoothable, not chart.x_names)
            axes = axes_of(view.plan) if chart.points else []
            titles = {each: axis_title(view.plan, each) for each in axes}
            self.plot_form.offer_axes(titles, self._session.options.against)

    def _take_options(self) -> None:
        options = replace(self._session.options, size=str(self.plot_size.value))
        size = SIZES[options.size]
        self.plot.aspect = size.width / size.height if size.height else None
        self.plot.update()
        self._session.set_options(self.plot_form.applied_to(options) if self._view else options)

    def _tick(self, row: int, shown: bool) -> None:
        options = self._session.options
        hidden, added = options.hidden - {row}, options.added - {row}
        if shown:
            self._session.set_options(replace(options, hidden=hidden, added=added | {row}))
        else:
            self._session.set_options(replace(options, hidden=hidden | {row}, added=added))

    def _hint(self, lacking: bool) -> str:
        if self._session.busy:
            return tr("Waiting for the first runs…")
        if not self._view:
            return tr(
                "One run proves nothing. Choose some algorithms and run them with many seeds, "
                "or pick one of the book's figures."
            )
        return tr("Resume to fill this plot.") if lacking else tr("There is nothing to plot.")

    def _show_state(self, done: int, total: int) -> None:
        job, busy = self._session.job, self._session.busy
        counted = tr("{done:,} of {total:,} runs", done=done, total=total)
        if job and busy:
            self.status.setText(f"{job.title} · {counted}" if done < total else job.title)
            self.bar.setValue(round(_BAR_STEPS * (job.share or 0)))
        else:
            self.status.setText(self._news or (counted if total else ""))
            self.bar.setValue(_BAR_STEPS * done // max(total, 1))
        self.bar.setVisible(busy or done < total)
        self.cancel.setVisible(busy)
        self.cancel.setEnabled(busy)
        self.resume.setVisible(not busy and done < total)

    def _show_notes(self, notes: list[str]) -> None:
        shown = notes[:1]
        if len(notes) > 1:
            shown.append(tr("And {count:,} more such notes.", count=len(notes) - 1))
        self.notes.setText(" ".join(shown))
        self.notes.setToolTip("".join(map(as_tooltip, notes[:_MOST_NOTES])))
        self.notes.setVisible(bool(notes))

    def _switch(self) -> None:
        """Show the chosen chart, and measure what it lacks, unless the user has cancelled."""
        view, self._switched = self._view, True
        if view and view.counts[view.needs[self.tabs.name]] < view.plan.runs:
            complete = view.counts[Detail.TOTALS] == view.plan.runs
            closer = view.needs[self.tabs.name] > view.needs[view.main_chart]
            if closer and complete != self._session.busy:
                self._go_on()
        self._show_options()
        self._refresh()

    def _go_on(self) -> None:
        self._news = ""
        self._session.go_on(self.tabs.name)

    def _say(self, news: str) -> None:
        self._news = news
        self._refresh()

    def _refuse(self, problem: str | InputError) -> None:
        ask(self, str(problem), [Answer(tr("OK"), tr("Close this message."))])

    def _open_run(self) -> None:
        if view := self._view:
            plan, index = view.plan, self.table.chosen or 0
            until = view.end_of(index, number := self.run_number.value() - 1)
            self._jobs.start(
                tr("Opening the run"),
                lambda progress: (plan.single_run(index, number, progress), until),
                self.run_chosen.emit,
                self._refuse,
            )

    def _copy(self) -> None:
        def put(picture: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(picture))
            self._say(tr("Copied the plot."))

        size = self._session.options.size
        if charts := self.plot.charts:
            self._jobs.start(tr("Copying the plot"), lambda _: plot_bytes(charts, size=size), put)

    def _save(self) -> None:
        def write(path: Path) -> None:
            self._folder, news = path.parent, tr("Saved {path}", path=path)
            size = self._session.options.size
            work = tr("Saving the plot"), lambda _: save_plot(charts, path, size)
            self._jobs.start(*work, lambda _: self._say(news), self._refuse, writes=True)

        if charts := self.plot.charts:
            kinds = {f".{kind}": kind.upper() for kind in FORMATS}
            choose_to_write(self, tr("Save the plot"), self._folder / charts[0].name, kinds, write)

    def _ask_to_replace(self, paths: list[Path]) -> None:
        folder = paths[0].parent
        ask_to_replace(self, folder, paths, lambda: self._session.export(folder, overwrite=True))

    def _export(self) -> None:
        def write(folder: Path) -> None:
            self._folder = folder
            self._session.export(folder)

        choose_folder(self, tr("Export the experiment to a folder"), self._folder, write)
