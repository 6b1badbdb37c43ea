"""The first learner's pseudocode, with the lines of its last step lit, and its backup diagram."""

import math

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gridstudio.algorithms.textbook.backups import Diagram, backup_diagram
from gridstudio.algorithms.textbook.pseudocode import Statement, Work, as_text, pseudocode, work_of
from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import line_height, write
from gridstudio.drawing.textbook import DiagramPicture, Listing
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.theme import changes_style, style_of
from gridstudio.gui.widgets.controls import VerticalScroll

_MARGIN = 6


class _Page(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.lit = "", Work.NONE
        self.statements: list[Statement] = []
        self.diagram: Diagram | None = None
        self.lay_out()

    def lay_out(self) -> None:
        style, width = style_of(self), self.width() - 2 * _MARGIN
        self.heading = 1.6 * line_height(style)
        self.listing = Listing(self.statements, width, style)
        self._picture = self.diagram and DiagramPicture(self.diagram, width, style)
        below = 1.4 * self.heading + self._picture.height if self._picture else 0
        self.setMinimumHeight(math.ceil(self.heading + self.listing.height + below + _MARGIN))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(_MARGIN, 0)
            self._paint_heading(painter, self.title)
            self.listing.paint(painter, self.lit)
            if self._picture:
                painter.translate(0, round(self.listing.height + 0.4 * self.heading))
                self._paint_heading(painter, tr("Backup diagram"))
                self._picture.paint(painter)

    def _paint_heading(self, painter: QPainter, text: str) -> None:
        style = style_of(self)
        painter.setFont(style.font(bold=True))
        write(painter, QRectF(2, 0, 0, self.heading), text, style.ink, Qt.AlignmentFlag.AlignLeft)
        painter.translate(0, round(self.heading))


class TextbookView(VerticalScroll):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.page = session, _Page()
        self._shown: object = None
        self.setWidget(self.page)
        self.page.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(tr("Pseudocode"))
        self.setToolTip(tr("Press Step: the lines that it ran light up."))
        for signal in (session.setups_changed, session.frame_ready, session.changed):
            signal.connect(self._follow)

    @property
    def lit_lines(self) -> list[str]:
        return [each.text for each in self.page.statements if each.runs_in & self.page.lit]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        session, page = self._session, self.page
        algorithm, parameters = session.setups[0].algorithm, dict(session.setups[0].parameters)
        if (algorithm, parameters) != self._shown:
            self._shown = algorithm, parameters
            page.title = algorithm.title if algorithm.is_users else tr(algorithm.title)
            page.statements = pseudocode(algorithm, parameters)
            page.diagram = backup_diagram(algorithm, parameters)
            page.lay_out()
            self.setAccessibleDescription(as_text(page.statements))
        main, lit = session.main, Work.NONE
        if main and main.ticks and not (session.hurried or main.failed):
            lit = work_of(main.explanation.moved, main.explanation.lines)
        if lit != page.lit:
            page.lit = lit
            page.update()
            for row in [row for row in page.listing.rows if row.statement.runs_in & lit][-1:]:
                self.ensureVisible(0, round(page.heading + row.rect.bottom()), 0, _MARGIN)
