"""A small editor for Python: line numbers, indenting, and a marked line."""

import re

from PySide6.QtCore import QEvent, QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from gridstudio.drawing.style import faded
from gridstudio.gui.code.highlighting import PythonHighlighter
from gridstudio.gui.shell.theme import changes_style, style_of

Key, Move, KEEP = Qt.Key, QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_INDENT = 4
_FEWEST_LINES, _SPARE_LINES = 22, 5
_FAMILIES = ["Menlo", "Consolas", "DejaVu Sans Mono"]
_ENDS_BLOCK = re.compile(r"\s*(return|pass|break|continue|raise)\b")


class CodeEdit(QPlainTextEdit):
    apply_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._gutter, self._highlighter = _Gutter(self), PythonHighlighter(self.document())
        # A cursor, so that the mark stays with its line as others are typed above it.
        self._mark: QTextCursor | None = None
        self._mark_is_error = False
        self.document().setDocumentMargin(6)
        self.blockCountChanged.connect(self._lay_out)
        self.updateRequest.connect(lambda: self._gutter.update())
        self._restyle()

    @property
    def marked_line(self) -> int | None:
        return self._mark.blockNumber() + 1 if self._mark else None

    def mark(self, line: int | None, is_error: bool = True) -> None:
        """Tint a line, counted from 1, and bring an error's into view. None clears the mark."""
        self._mark, self._mark_is_error = None, is_error
        if line:
            block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
            self._mark = QTextCursor(block)
            if is_error and self.textCursor().block() != block:
                self.setTextCursor(self._mark)
                self.moveCursor(Move.EndOfBlock)
        self._tint_mark()

    def replace_text(self, text: str) -> None:
        """Replace all the text, as a step that can be undone."""
        cursor, position = self.textCursor(), self.textCursor().position()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.setPosition(min(position, cursor.position()))
        self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and _applies(event):
            event.accept()  # on a Mac, the table editor has the same keys
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        before = _before(cursor)
        if key == Key.Key_Escape:  # Tab is taken, so this is the keyboard's way out
            QWidget.focusNextPrevChild(self, True)
        elif self.isReadOnly():
            super().keyPressEvent(event)
        elif _applies(event):
            self.apply_wanted.emit()
        elif key in (Key.Key_Return, Key.Key_Enter):
            cursor.insertText("\n" + " " * _indent_after(before))
            self.ensureCursorVisible()
        elif key == Key.Key_Backtab or (key == Key.Key_Tab and cursor.hasSelection()):
            self._shift_lines(inward=key == Key.Key_Tab)
        elif key == Key.Key_Tab:
            cursor.insertText(" " * (_INDENT - len(before) % _INDENT))
        elif key == Key.Key_Backspace and before.isspace() and not cursor.hasSelection():
            cursor.movePosition(Move.Left, KEEP, (len(before) - 1) % _INDENT + 1)
            cursor.removeSelectedText()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(source.text().expandtabs(_INDENT))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is the window's to open."""
        return source.hasText() and not source.hasUrls()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if changes_style(event):
            self._restyle()

    def paint_numbers(self, painter: QPainter, width: int) -> None:
        block, dim = self.firstVisibleBlock(), QColor(style_of(self).dim)
        painter.setFont(self.font())
        while block.isValid():
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.height():
                break
            line = block.blockNumber() + 1
            painter.setPen(self._mark_colour() if line == self.marked_line else dim)
            place = QRectF(0, top, width - 4, self.fontMetrics().height())
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(line))
            block = block.next()

    def _shift_lines(self, inward: bool) -> None:
        cursor, find = self.textCursor(), self.document().findBlock
        first = find(cursor.selectionStart()).blockNumber()
        last = find(max(cursor.selectionStart(), cursor.selectionEnd() - 1)).blockNumber()
        cursor.beginEditBlock()
        for number in range(first, last + 1):
            block = self.document().findBlockByNumber(number)
            line = QTextCursor(block)
            if inward:
                line.insertText(" " * _INDENT)
            else:
                line.movePosition(Move.Right, KEEP, min(_indent_of(block.text()), _INDENT))
                line.removeSelectedText()
        cursor.endEditBlock()

    def _mark_colour(self) -> QColor:
        style = style_of(self)
        return QColor(style.warning if self._mark_is_error else style.agent)

    def _tint_mark(self) -> None:
        tints = []
        if self._mark:
            tint = QTextEdit.ExtraSelection()
            tint.cursor = QTextCursor(self._mark.block())
            tint.cursor.movePosition(Move.EndOfBlock, KEEP)
            tint.cursor.movePosition(Move.NextCharacter, KEEP)
            tint.format.setBackground(faded(self._mark_colour(), 0.16))
            tint.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            tints.append(tint)
        self.setExtraSelections(tints)
        self._gutter.update()

    def _restyle(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies([*_FAMILIES, font.family()])
        font.setPointSizeF(QApplication.font().pointSizeF())
        self.setFont(font)
        self.setTabStopDistance(_INDENT * self.fontMetrics().horizontalAdvance(" "))
        self._highlighter.rehighlight()
        self._tint_mark()
        self._lay_out()

    def _lay_out(self) -> None:
        # No taller than a short rule needs, so that what is said under it is near its line.
        lines = max(self.blockCount() + _SPARE_LINES, _FEWEST_LINES)
        self.setMaximumHeight(min(lines, 1000) * self.fontMetrics().lineSpacing())
        digits = max(len(str(self.blockCount())), 2)
        width, inside = self.fontMetrics().horizontalAdvance("0" * digits) + 10, self.contentsRect()
        self.setViewportMargins(width, 0, 0, 0)
        self._gutter.setGeometry(inside.left(), inside.top(), width, inside.height())


class _Gutter(QWidget):
    def __init__(self, edit: CodeEdit) -> None:
        super().__init__(edit)
        self._edit = edit

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style_of(self).blank))
            self._edit.paint_numbers(painter, self.width())


def _applies(event: QKeyEvent) -> bool:
    with_ctrl = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return with_ctrl and event.key() in (Key.Key_Return, Key.Key_Enter)


def _before(cursor: QTextCursor) -> str:
    """Return the text of the cursor's line, up to its selection."""
    start = QTextCursor(cursor)
    start.setPosition(cursor.selectionStart())
    start.movePosition(Move.StartOfBlock, KEEP)
    return start.selectedText()


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _indent_after(line: str) -> int:
    code, indent = line.partition("#")[0].rstrip(), _indent_of(line)
    if code.endswith((":", "(", "[", "{")):
        return indent + _INDENT
    return max(indent - _INDENT, 0) if _ENDS_BLOCK.match(code) else indent
