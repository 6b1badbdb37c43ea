"""The card under the panes that tells the last step, in words and in numbers."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gridstudio.algorithms.textbook.formulas import BETWEEN, update_formulas
from gridstudio.core.text import later, tr
from gridstudio.drawing.grid.frame import paint_card
from gridstudio.gui.debugger.equation_view import EquationView
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.controls import describe, heading_label, quiet_label, text_label
from gridstudio.gui.widgets.formula_view import FormulaView
from gridstudio.runs.debug.explanation import Explanation

_INDENT, _EDGE, _SPACE = 10, 3, 14
_WELCOME_WIDTH = 38  # in lines of text
_MIDDLE = Qt.AlignmentFlag.AlignCenter
_CORNER = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_FIRST_HINTS = (
    later("To draw, choose a cell from the palette and drag. File > New gives an empty grid."),
    later("To ask why a number is what it is, click its cell."),
)


class StepStrip(QWidget):
    """While steps pass too fast to read, it shows the equation without numbers."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wanted = 0  # the most height that this run has needed, so that it does not flicker
        self._shown: object = None
        self._has_begun, self._shows_update = False, True
        self._heading, self.story = heading_label(tr("This step")), text_label()
        self.equations, self.formula, self.remarks = EquationView(), FormulaView(), quiet_label()
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._page = QWidget()
        for widget in (self._heading, self.story, self.equations, self.formula, self.remarks):
            widget.setParent(self._page)
        self._scroll = describe(QScrollArea(self), tr("This step"), "")
        self._scroll.setWidget(self._page)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for layer in (self._page, self._scroll.viewport()):
            layer.setAutoFillBackground(False)
        session.frame_ready.connect(self._show)
        session.changed.connect(self._show)
        session.restarted.connect(self._start_afresh)
        self._start_afresh()

    def set_shows_update(self, shown: bool) -> None:
        """Say whether to show what the learner makes of a move, or only the move."""
        if shown != self._shows_update:
            self._shows_update = shown
            self._start_afresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + self.equations.row_height + 2 * _EDGE + 3)

    def heightForWidth(self, width: int) -> int:
        return max(self._wanted, self.minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._wanted = 0
        self._scroll.setGeometry(self.rect().adjusted(_INDENT, _EDGE, -_EDGE, -_EDGE))
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style_of(self))

    def _start_afresh(self) -> None:
        self._wanted, self._shown = 0, None
        self.updateGeometry()
        self._show()

    def _show(self) -> None:
        session, main = self._session, self._session.main
        algorithm, hurried = session.setups[0].algorithm, session.hurried
        if session.frame.furthest and not self._has_begun:
            self._wanted = 0  # the first hints have gone
        self._has_begun = session.frame.furthest > 0
        parameters = session.setups[0].parameters
        shown = (algorithm, parameters, hurried, None if hurried else session.frame)
        if shown == self._shown:
            return
        self._shown = shown
        explanation = main.explanation if main and not hurried else Explanation([], [], [])
        formula = BETWEEN.join(update_formulas(algorithm, parameters, tr(algorithm.shown_formula)))
        if not self._shows_update:
            explanation, formula = Explanation(explanation.story, [], []), ""
        font = QFont()
        font.setBold(not self._has_begun)
        self.story.setFont(font)
        self.story.setText(" ".join(self._story(explanation, hurried)))
        self.equations.show_lines(explanation.lines, main.compiled.world if main else None)
        self.equations.setAccessibleDescription("" if session.running else explanation.as_text())
        self.formula.set_formulas([] if explanation.lines else [formula])
        remarks = [line.remark for line in explanation.lines if line.remark]
        remarks += explanation.assumptions
        if (
            self._shows_update
            and not (hurried or self._has_begun)
            and session.document.world.has_map
        ):
            remarks = [tr(hint) for hint in _FIRST_HINTS]
        self.remarks.setText("\n".join(remarks))
        self._place()

    def _story(self, explanation: Explanation, hurried: bool) -> list[str]:
        main, story = self._session.main, explanation.story
        if not (self._shows_update or story):
            return [tr("Press Step to see one step at a time.")]
        if hurried:
            return [tr("Pause, or slow down, to see each update with its numbers.")]
        if main and main.failed:
            story = [tr("Stopped by a mistake in the rule. Back shows the steps before it.")]
        elif main and main.finished:
            story = [tr("Finished. Its last step:"), *story]
        if reason := self._session.frame.reason:
            return [tr("Stopped: {reason}", reason=reason), *story]
        if not story and not (main and main.ticks):
            return [tr("Press Run to watch it learn, or Step to see one update with its numbers.")]
        return story

    def _place(self) -> None:
        width = self._scroll.width() - self._scroll.verticalScrollBar().sizeHint().width()
        # Before the first step, what there is to say stands in the middle of the card.
        welcoming = not self._has_begun
        if welcoming:
            width = min(width, _WELCOME_WIDTH * self.fontMetrics().height())
        self._scroll.setAlignment(_MIDDLE if welcoming else _CORNER)
        self._heading.adjustSize()
        self._heading.setVisible(not welcoming)
        indent = 0 if welcoming else self._heading.width() + _SPACE
        top = max(self.story.heightForWidth(width - indent), self._heading.height())
        self.story.setGeometry(indent, 0, width - indent, top)
        gap = self.fontMetrics().height() // 2 if welcoming else 2
        top += gap
        self.formula.resize(width, 0)
        formula_height = self.formula.sizeHint().height()
        self.formula.setGeometry(0, top + 6, width, formula_height)
        self.equations.fit_to(width)
        self.equations.move(0, top)
        bottom = top + max(self.equations.height(), formula_height + 6)
        # Remarks go beside the equations, if that leaves them a readable width.
        left = (width if formula_height else self.equations.width()) + 2 * _SPACE
        if welcoming or width - left < 16 * self.fontMetrics().height():
            left, top = 0, bottom + gap
        height = self.remarks.heightForWidth(width - left) if self.remarks.text() else 0
        self.remarks.setGeometry(left, top, width - left, max(height, bottom - top))
        self._page.resize(width, max(bottom, top + height) if height else bottom)
        if (needed := self._page.height() + 2 * _EDGE + 1) > self._wanted:
            self._wanted = needed
            self.updateGeometry()
