"""An algorithm's equations, typeset to the width that there is."""

from PySide6.QtCore import QEvent, QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gridstudio.drawing.formula import Typeset, broken, formula_font, set_text
from gridstudio.gui.shell.theme import changes_style

_SCALES = (1.0, 0.94, 0.88)  # a line is set a little smaller before it is broken
_LEADING = 1.25


class FormulaView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.formulas: list[str] = []
        self.lines: list[tuple[QPointF, Typeset]] = []
        self._font = formula_font(self.font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_formulas(self, formulas: list[str]) -> None:
        self.formulas = formulas = [each for each in formulas if each]
        self.setAccessibleName("; ".join(formulas))
        self._lay_out()

    def sizeHint(self) -> QSize:
        return QSize(0, round(len(self.lines) * self._line_height))

    @property
    def _line_height(self) -> float:
        return self.fontMetrics().height() * _LEADING

    def _width_of(self, formula: str) -> float:
        return set_text(formula, self._font).width

    def _lay_out(self) -> None:
        for scale in (*_SCALES, 1.0):
            self._font = formula_font(self.font(), scale)
            if all(self._width_of(each) <= self.width() for each in self.formulas):
                break
        indent, self.lines = self.fontMetrics().height(), []
        for formula in self.formulas:
            pieces = [formula]
            if self._width_of(formula) > self.width():
                pieces = broken(formula, lambda part: self._width_of(part) + indent <= self.width())
            for index, piece in enumerate(pieces):
                corner = QPointF(indent if index else 0, len(self.lines) * self._line_height)
                self.lines.append((corner, set_text(piece, self._font)))
        self.updateGeometry()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for corner, line in self.lines:
                line.paint(painter, corner)
