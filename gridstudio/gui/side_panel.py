"""The panel on the right: setting a run up, and looking into it."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.debugger.breakpoints_panel import BreakpointsPanel
from gridstudio.gui.debugger.inspector import Inspector
from gridstudio.gui.debugger.textbook_view import TextbookView
from gridstudio.gui.editor.rules_panel import RulesPanel
from gridstudio.gui.live.algorithm_panel import AlgorithmPanel
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.widgets.controls import VerticalScroll, describe, heading_label
from gridstudio.gui.widgets.flat_tabs import FlatTabs
from gridstudio.studies.teaching.lesson import Part

_SETUP, _INSPECT = range(2)
_WIDTH_IN_LINES = 17


class SidePanel(QTabWidget):
    width_wanted = Signal(int)

    def __init__(self, session: Session, analysis: Analysis) -> None:
        super().__init__()
        self.setTabBar(FlatTabs())
        self.setDocumentMode(True)
        self._session = session
        self.plain_width: int | None = None  # while the code has made it wider
        self._code: QWidget | None = None
        self._headings: dict[QWidget, QWidget] = {}
        self.algorithm, self.rules = AlgorithmPanel(session), RulesPanel(session.document)
        self.inspector = Inspector(session, analysis)
        self.breakpoints = BreakpointsPanel(session, self.inspector)
        describe(self.tabBar(), tr("Side panel"), tr("Set the run up, or look into one state."))
        self._add_page(tr("Setup"), {tr("Algorithm"): self.algorithm, tr("World"): self.rules})
        self._add_page(tr("Inspect"), {"": self.inspector, tr("Stop when"): self.breakpoints})
        self.textbook = TextbookView(session)
        self.addTab(self.textbook, tr("Pseudocode"))
        # A check box cannot wrap its text, and the page has margins and may have a scroll bar.
        line = self.fontMetrics().height()
        widest = self.breakpoints.minimumSizeHint().width() + 2 * line
        self.setMinimumWidth(max(line * _WIDTH_IN_LINES, widest))

    @property
    def inspecting(self) -> bool:
        return self.currentIndex() == _INSPECT

    @property
    def code_is_open(self) -> bool:
        return self.plain_width is not None

    @property
    def is_empty(self) -> bool:
        return not any(map(self.isTabVisible, range(self.count())))

    def hide_parts(self, hidden: Collection[Part]) -> None:
        """Hide what a lesson's page has no use for, and show the rest."""
        self.algorithm.hide_parts(hidden)
        learner = any(
            part not in hidden for part in (Part.ALGORITHM, Part.EQUATION, Part.PARAMETERS)
        )
        for section, shown in ((self.algorithm, learner), (self.rules, Part.RULES not in hidden)):
            section.setVisible(shown)
            self._headings[section].setVisible(shown)
        was_empty = self.is_empty
        self.setTabVisible(_SETUP, learner or Part.RULES not in hidden)
        self.setTabVisible(_INSPECT, Part.INSPECT not in hidden)
        self.setTabVisible(self.indexOf(self.textbook), Part.PSEUDOCODE not in hidden)
        if was_empty or not self.isTabVisible(self.currentIndex()):
            self.setCurrentIndex(next(filter(self.isTabVisible, range(self.count())), _SETUP))

    def open_page(self, page: QWidget, title: str) -> None:
        """Turn to a page, whose tab stays until `close_page`."""
        self.show()
        if self.indexOf(page) < 0:
            self.addTab(page, title)
        self.setCurrentWidget(page)

    def close_page(self, page: QWidget) -> None:
        if self.currentWidget() is page:
            self.setCurrentIndex(_SETUP)
        self.removeTab(self.indexOf(page))

    def open_code(self, panel: QWidget, width: int) -> None:
        """Turn to the code. Its tab, and the room that it needs, stay until `close_code`."""
        self.open_page(panel, tr("Code"))
        if not self.code_is_open:
            self._code, self.plain_width = panel, self.width()
            self.width_wanted.emit(max(width, self.width()))

    def close_code(self) -> None:
        if self._code is not None:
            self.close_page(self._code)
            width, self._code, self.plain_width = self.plain_width, None, None
            self.width_wanted.emit(width)

    def inspect(self, cell: int) -> None:
        if self.isTabVisible(_INSPECT):
            self.setCurrentIndex(_INSPECT)
            self.inspector.inspect(cell)

    def leave_inspection(self) -> None:
        if self.inspecting and self.isTabVisible(_SETUP):
            self.setCurrentIndex(_SETUP)

    def commands(self) -> list[Command]:
        return [
            Command(
                "run.inspect",
                tr("Inspect"),
                tr("Click a state to see its numbers and set breakpoints. Alt+click does too."),
                "Ctrl+I",
                lambda: self.setCurrentIndex(_SETUP if self.inspecting else _INSPECT),
                "magnify-scan",
                lambda: self.isTabVisible(_INSPECT),
                checked=lambda: self.inspecting,
            ),
            Command(
                "run.why",
                tr("Why?"),
                tr("Go back to the last update that changed the inspected entry."),
                "F4",
                self.inspector.ask_why,
                "help-circle-outline",
                lambda: self._session.can_rewind and self.inspector.entry is not None,
            ),
        ]

    def _add_page(self, title: str, sections: dict[str, QWidget]) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(4, 8, 8, 4)
        for heading, section in sections.items():
            if heading:
                self._headings[section] = heading_label(heading)
                column.addWidget(self._headings[section])
            column.addWidget(section)
            column.addSpacing(8)
        column.addStretch(1)
        scroll = VerticalScroll()
        scroll.setWidget(page)
        self.addTab(scroll, title)
