"""A pane as a card, with a title and controls."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import elided, paint_card, write
from gridstudio.gui.shell.theme import icon, style_of
from gridstudio.gui.widgets.controls import as_tooltip

_EDGE, _INDENT = 3, 7


class _Heading(QWidget):
    """A title and a dim note, as plain text, cut short where room is scarce."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.title = self.note = ""

    @property
    def title_width(self) -> int:
        font = self.font()
        font.setBold(True)
        return QFontMetrics(font).horizontalAdvance(self.title) + 2

    def set_texts(self, title: str, note: str) -> None:
        if (title, note) != (self.title, self.note):
            self.title, self.note = title, note
            self.setAccessibleName(f"{title} {note}".strip())
            lines = (self.accessibleName(), tr("Double-click to enlarge this pane, or to go back."))
            self.setToolTip("".join(map(as_tooltip, lines)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, room, font = style_of(self), QRectF(self.rect()), self.font()
        with QPainter(self) as painter:
            for text, bold, colour in (
                (self.title, True, style.ink),
                (self.note, False, style.dim),
            ):
                font.setBold(bold)
                if bold and self.title_width > self.width():  # smaller, before it is cut
                    font.setBold(False)
                    font.setPointSizeF(font.pointSizeF() * 0.9)
                painter.setFont(font)
                write(
                    painter,
                    room,
                    elided(painter, text, room.width()),
                    colour,
                    Qt.AlignmentFlag.AlignLeft,
                )
                room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + 10)


class TitledPane(QWidget):
    enlarge_requested = Signal(object)  # this pane

    def __init__(self, title: str, content: QWidget, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.content = content
        content.setParent(self)
        self._heading = _Heading(self)
        self._heading.set_texts(title, "")
        self._controls = QWidget(self)
        self._row = QHBoxLayout(self._controls)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(3)
        self._enlarge = QToolButton(self, autoRaise=True)
        self._enlarge.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._enlarge.clicked.connect(self._request)
        self._two_rows = self._at_side = False
        self._enlarged: bool | None = None
        self.set_enlarged(False)

    @property
    def title(self) -> str:
        return self._heading.title

    @property
    def note(self) -> str:
        return self._heading.note

    @property
    def heading_room(self) -> int:
        """The width that the title and its note have."""
        return self._heading.width()

    def set_title(self, title: str) -> None:
        if title != self.title:
            self._heading.set_texts(title, self._heading.note)
            self.updateGeometry()

    def set_note(self, text: str) -> None:
        self._heading.set_texts(self.title, text)

    def add_control(self, widget: QWidget) -> None:
        self._row.addWidget(widget)

    def set_enlarged(self, enlarged: bool) -> None:
        if enlarged is not self._enlarged:
            self._enlarged = enlarged
            label = tr("Show all panes") if enlarged else tr("Enlarge this pane")
            self._enlarge.setIcon(icon("fullscreen-exit" if enlarged else "fullscreen"))
            self._enlarge.setToolTip(label)
            self._enlarge.setAccessibleName(label)

    def set_header(self, two_rows: bool = False, at_side: bool = False) -> None:
        """Put the controls under the title, or both at the left of the content."""
        self._two_rows, self._at_side = two_rows, at_side
        self._place()

    def is_crowded(self, width: int) -> bool:
        """Whether the title and the controls are too long for one row of a card so wide."""
        fixed = 2 * _EDGE + _INDENT + self._row_height
        return self._heading.title_width + self._controls.sizeHint().width() + fixed > width

    def room_within(self, size: QSize, two_rows: bool) -> QSize:
        """Return the size that the content has in a card of this size."""
        return size - QSize(2 * _EDGE, 2 * _EDGE + self._row_height * (2 if two_rows else 1))

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + 7

    def _place(self) -> None:
        inner, high = self.rect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE), self._row_height
        left, top, wide = inner.left() + _INDENT, inner.top(), self._controls.sizeHint().width()
        right = inner.right() + 1
        if self._at_side:
            right = left + max(self._heading.title_width + high, wide)
            self.content.setGeometry(inner.adjusted(right - inner.left(), 0, 0, 0))
        else:
            room = self.room_within(self.size(), self._two_rows)
            self.content.setGeometry(
                QRect(inner.topLeft(), room).translated(0, inner.height() - room.height())
            )
        right -= high
        self._enlarge.setGeometry(right, top, high, high)
        if self._at_side or self._two_rows:
            fits = top + 2 * high <= self.height()
            self._controls.setGeometry(left - 4, top + high, wide, high if fits else 0)
        else:
            right -= wide
            self._controls.setGeometry(right, top, wide, high)
        self._heading.setGeometry(left, top, right - left, high)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
            self.updateGeometry()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _request(self) -> None:
        self.enlarge_requested.emit(self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.content.geometry().contains(event.position().toPoint()):
            self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style)
