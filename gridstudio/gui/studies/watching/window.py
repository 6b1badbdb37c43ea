"""The window that shows a user's program as it learns, and holds it when asked to."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMainWindow, QVBoxLayout, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.drawing.charts.progress import episode_charts
from gridstudio.gui.jobs import describe_fault
from gridstudio.gui.studies.watching.controls import Send, WatchControls
from gridstudio.gui.studies.watching.heatmaps import WatchedHeatmaps
from gridstudio.gui.studies.watching.update_card import UpdateCard
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.runs.reference import Reference, optimal_return
from gridstudio.studies.watching.difference import WatchedDifference, difference_in
from gridstudio.studies.watching.evidence import Evidence
from gridstudio.studies.watching.frames import Order, ProgramFrame, ProgramStatus, WatchSubject

_FRAME_MS = 30
_STATUS_WORDS = {
    ProgramStatus.RUNNING: later("Running"),
    ProgramStatus.HELD: later("Your program is held"),
    ProgramStatus.STOPPED: later("Your program is held at its first wrong update"),
    ProgramStatus.CLOSED: later("Your program has closed its environment"),
    ProgramStatus.ENDED: later("Your program has ended"),
}


class WatchWindow(QMainWindow):
    """Shows what it `receive`s. It asks for each frame, so that none ever pile up."""

    _worked = Signal(object)  # something to call on the GUI thread

    def __init__(self, subject: WatchSubject, send: Send, speed: float | None = None) -> None:
        super().__init__()
        name = subject.world.compiled.world.name
        self.setWindowTitle(" – ".join(filter(None, (tr("Your program"), name, tr("Grid Studio")))))
        self.subject, self._send = subject, send
        self.frame: ProgramFrame | None = None
        self.difference: WatchedDifference | None = None
        self._evidence: Evidence | None = None
        self._optimum: float | None = None
        self._is_searching = False
        self._workers = ThreadPoolExecutor(2)
        self._worked.connect(lambda call: call())
        self._asking = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._asking.timeout.connect(lambda: send(Order.FRAME, 0))

        self.heatmaps, self.card = WatchedHeatmaps(subject), UpdateCard(self._search)
        self.plot, self.status = ChartView(), QLabel(indent=6)
        self.controls = WatchControls(send, speed, self)
        self.controls.speed.glide_changed.connect(self.heatmaps.viewport.set_glide)
        self.controls.show_running(speed != 0)
        self.addToolBar(self.controls)
        self.statusBar().addWidget(self.status, 1)
        self._lay_out()
        self._show_curve()
        self._solve()

    def _lay_out(self) -> None:
        line, side, central = self.fontMetrics().height(), QWidget(), QWidget()
        side.setFixedWidth(line * 27)
        self.plot.setFixedHeight(line * 11)
        column, row = QVBoxLayout(side), QHBoxLayout(central)
        column.setContentsMargins(0, 6, 6, 6)
        column.addWidget(self.card, 1)
        column.addWidget(self.plot)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.heatmaps, 1)
        row.addWidget(side)
        self.setCentralWidget(central)
        self.resize((QSize(96, 52) * line).boundedTo(self.screen().availableSize() * 0.94))

    def receive(self, message: WatchSubject | ProgramFrame) -> None:
        if isinstance(message, WatchSubject):
            self.subject = message
            self.heatmaps.set_subject(message)
            self._solve()
            return
        self._asking.start()
        frame = self.frame = message
        if frame.evidence:
            self._evidence = frame.evidence
            work = partial(difference_in, frame.evidence, self.subject.world)
            self._work(work, partial(self._show_difference, frame.evidence))
        is_held = frame.status in (ProgramStatus.HELD, ProgramStatus.STOPPED)
        self._is_searching &= not is_held
        if (
            is_held or frame.status is ProgramStatus.RUNNING
        ) and is_held == self.controls.is_running:
            self.controls.show_running(not is_held)
        if frame.status is ProgramStatus.RUNNING:
            self.controls.notice_steps()
        self.controls.setEnabled(frame.status is not ProgramStatus.ENDED)
        self.card.search.setEnabled(frame.status not in (ProgramStatus.CLOSED, ProgramStatus.ENDED))
        self.card.show_frame(frame, self.subject)
        self._show_moment(frame)
        self._show_curve()
        counts = tr(
            "Episodes: {episodes:,}   Steps: {steps:,}", episodes=frame.episodes, steps=frame.steps
        )
        self.status.setText(f"{tr(_STATUS_WORDS[frame.status])}   ·   {counts}")

    def lose_program(self) -> None:
        """Stay to be looked at if the program came to its end, unless there is no one to look."""
        has_ended = self.frame is not None and self.frame.status is ProgramStatus.ENDED
        if not has_ended or QGuiApplication.platformName() in ("offscreen", "minimal"):
            self.close()

    def _show_moment(self, frame: ProgramFrame) -> None:
        wrong = self.difference if frame.status is ProgramStatus.STOPPED else None
        self.heatmaps.show_frame(frame, (wrong.state, wrong.action) if wrong else None)
        self.card.latest.setVisible(not (wrong and wrong.step == frame.steps))

    def _show_curve(self) -> None:
        charts = []
        if self.frame and self.frame.episodes:
            discounted = self.subject is not None and self.subject.world.compiled.mdp.gamma < 1
            returns, steps = episode_charts([("", self.frame.curve)], self._optimum, discounted)
            charts = [replace(returns, x_label=steps.x_label, x_range=steps.x_range)]
        self.plot.show_charts(charts, tr("As each episode ends, its return will be plotted here."))

    def _work(self, work: Callable[[], Any], done: Callable[["Future[Any]"], None]) -> None:
        future = self._workers.submit(work)
        future.add_done_callback(lambda _: self._worked.emit(partial(done, future)))

    def _solve(self) -> None:
        subject = self.subject

        def solve() -> tuple[Reference, float | None]:
            best = optimal_return(subject.world.compiled) if subject.policy is None else None
            return subject.reference(), best

        def show(future: "Future[tuple[Reference, float | None]]") -> None:
            if subject is not self.subject:
                return
            try:
                reference, self._optimum = future.result()
            except InputError as error:
                self.heatmaps.show_exact(None, str(error))
                return
            except Exception as error:
                self.heatmaps.show_exact(None, describe_fault(error))
                raise
            gamma = subject.world.compiled.mdp.gamma
            self.heatmaps.show_exact(reference, f"{reference.label}, γ = {gamma:g}")
            self._show_curve()

        self._work(solve, show)

    def _search(self) -> None:
        self._is_searching = True
        self.controls.order(Order.SEARCH)

    def _show_difference(self, evidence: Evidence, future: "Future[WatchedDifference]") -> None:
        # An answer from less evidence may come after one from more.
        if evidence is not self._evidence and self.difference:
            return
        self.difference = future.result()
        self.card.show_difference(self.difference, can_search=not evidence.is_complete)
        if self._is_searching and self.difference.slips:
            self.controls.order(Order.PAUSE)
        if self.frame:
            self._show_moment(self.frame)
