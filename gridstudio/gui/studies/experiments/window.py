"""The window of experiments. It only places the parts and connects them."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from gridstudio.api.figure import figure_plan
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.studies.experiments.figure_button import FigureButton
from gridstudio.gui.studies.experiments.results_panel import ResultsPanel
from gridstudio.gui.studies.experiments.session import ExperimentSession
from gridstudio.gui.studies.experiments.setup_form import SetupForm
from gridstudio.gui.studies.figure_dialog import show_worked_figure
from gridstudio.gui.widgets.controls import (
    ProblemLabel,
    VerticalScroll,
    describe,
    push_button,
    quiet_label,
)
from gridstudio.studies.experiments.catalogue import every_figure, find_any_figure
from gridstudio.studies.experiments.worked_figures import WorkedFigure


class ExperimentWindow(QWidget):
    # A fresh `Run` of the experiment, not yet advanced, and the `Until` that it ran to.
    run_chosen = Signal(object)

    def __init__(self, document: Document, jobs: Jobs, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Experiments"))
        self._document = document
        self._jobs, self.session = jobs, ExperimentSession(jobs, self)
        self.form = SetupForm()
        self.figure_buttons: dict[str, QPushButton] = {}
        self.run_button = push_button(
            tr("Run the experiment"), tr("Run each setting in each world."), self._run
        )
        self.run_button.setIcon(icon("play"))
        self.problem, self._size = ProblemLabel(), quiet_label()
        self.pages = describe(
            QTabWidget(),
            tr("Kind of experiment"),
            tr("An experiment of your own, or one from Sutton and Barto's book."),
        )
        self.pages.addTab(self._own_page(), tr("Your own"))
        self.pages.addTab(self._figures_page(), tr("The book's figures"))
        self.results = ResultsPanel(self.session, jobs)

        line = self.fontMetrics().height()
        self.pages.setFixedWidth(max(23 * line, self.pages.tabBar().sizeHint().width()))
        layout = QHBoxLayout(self)
        layout.setSpacing(14)
        layout.addWidget(self.pages)
        layout.addWidget(self.results, 1)
        room = self.screen().availableSize() * 0.92
        self.resize(min(80 * line, room.width()), min(48 * line, room.height()))

        self.results.run_chosen.connect(self.run_chosen)
        self.form.changed.connect(self._check)
        document.opened.connect(self._suit)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.run_button.click)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self._suit()

    def show_figure(self, name: str) -> None:
        """Run one of the book's figures. A worked one opens in a window of its own."""
        figure = find_any_figure(name)
        if isinstance(figure, WorkedFigure):
            show_worked_figure(figure, self._jobs, self)
            return
        self.pages.setCurrentIndex(1)
        self.results.clear_news()
        self.session.start(partial(figure_plan, figure.name))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.stop()
        super().closeEvent(event)

    def _own_page(self) -> QWidget:
        layout = QVBoxLayout(page := QWidget())
        layout.setContentsMargins(0, 0, 0, 0)
        page.setAutoFillBackground(True)  # or its foot would have the paler colour of a tab
        layout.addWidget(self.form, 1)
        layout.addLayout(foot := QVBoxLayout())
        foot.setContentsMargins(10, 0, 10, 10)
        for widget in (self.problem, self._size, self.run_button):
            foot.addWidget(widget)
        self.run_button.setMinimumHeight(2 * self.fontMetrics().height())
        return page

    def _figures_page(self) -> QWidget:
        layout = QVBoxLayout(body := QWidget())
        layout.setSpacing(6)
        for name, figure in every_figure().items():
            button = FigureButton(figure)
            button.clicked.connect(lambda _=False, name=name: self.show_figure(name))
            self.figure_buttons[name] = button
            layout.addWidget(button)
        layout.addStretch()
        page = VerticalScroll()
        page.setWidget(body)
        body.setAutoFillBackground(False)
        return page

    def _suit(self) -> None:
        self.form.suit(self._document.world)

    def _check(self) -> None:
        problem, size = "", ""
        try:
            variants = self.form.variants()
            runs = sum(variant.runs for variant in variants)
            size = tr("Settings: {count:,}. Runs in all: {runs:,}.", count=len(variants), runs=runs)
        except InputError as error:
            problem = str(error)
        self.problem.say(problem)
        self._size.setText(size)
        self._size.setVisible(bool(size))
        self.run_button.setEnabled(not problem)

    def _run(self) -> None:
        if self.form.counts.commit() and self.run_button.isEnabled():
            self.results.clear_news()
            self.session.start(self.form.planner(self._document.world))
