"""Finding text that cannot be read whole: elided, cut off, or beyond the screen."""

import math
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QImage, QPainter, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListView,
    QMenuBar,
    QRadioButton,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionTab,
    QTabBar,
    QTableView,
    QToolBar,
    QToolButton,
    QWidget,
)

from gridstudio.drawing.scene import Backdrop

# A screen of 1366x768, less a title bar and a task bar.
USABLE = QSize(1366, 698)
_SLACK = 1.5  # pixels, for rounding
_MOST_ROWS = 60
_WRAP = Qt.TextFlag.TextWordWrap
_OFF = Qt.ScrollBarPolicy.ScrollBarAlwaysOff
Role = Qt.ItemDataRole


class Watch:
    """While it is entered, it notes each text that our own code elides."""

    def __init__(self):
        self.whole = {}  # by what was made of each

    def __enter__(self):
        self._patches = ExitStack()
        for metrics in (QFontMetrics, QFontMetricsF):
            noting = self._noting(metrics.elidedText)
            self._patches.enter_context(patch.object(metrics, "elidedText", noting))
        return self

    def __exit__(self, *_):
        self._patches.close()

    def _noting(self, elide):
        def elided_text(metrics, text, *rest):
            if (short := elide(metrics, text, *rest)) != text:
                self.whole[short] = text
                self.latest.append(text)
            return short

        self.latest = []
        return elided_text

    def faults(self, window):
        """What cannot be read in a window, as lines that name the widget and the text."""
        found = []
        if window.width() > USABLE.width() or window.height() > USABLE.height():
            size = window.size().toTuple()
            found.append(f"{type(window).__name__} is {size}, larger than the screen")
        for widget in window.findChildren(QWidget):
            if widget.isVisible() and widget.window() is window:
                found += (f"{_name(widget)}: {each}" for each in self._in_widget(widget))
        with self._painting(found):
            window.render(QImage(1, 1, QImage.Format.Format_RGB32))
        return found

    def _in_widget(self, widget):
        texts = []
        for kind, check in _CHECKS.items():
            if isinstance(widget, kind):
                texts = list(check(widget))
                break
        for text, lacking in texts:
            if text in self.whole and text:
                yield f"elided: {self.whole[text]!r}"
            elif lacking > _SLACK:
                yield f"clipped: {text[:60]!r}"
        # A widget of ours that holds no other paints what it shows.
        painted = type(widget).__module__.startswith("gridstudio") and not widget.children()
        painted &= min(widget.size().toTuple()) >= widget.fontMetrics().height()
        if (texts or painted) and (holder := _cut_off_by(widget)):
            yield f"cut off by {_name(holder)}: {texts[0][0][:60] if texts else ''!r}"

    @contextmanager
    def _painting(self, found):
        """Add to `found` what painters elide, or write beyond its box or their widget."""
        draw, paint = QPainter.drawText, Backdrop.paint

        def draw_text(painter, *arguments):
            text = next(each for each in arguments if isinstance(each, str))
            if text and text in self.whole:
                found.append(f"painted elided: {self.whole[text]!r}")
            elif text.strip() and _is_painted_cut(painter, arguments, text):
                found.append(f"painted clipped: {text[:60]!r}")
            return draw(painter, *arguments)

        def paint_afresh(backdrop, *arguments):
            backdrop._key = None
            return paint(backdrop, *arguments)

        self.latest.clear()
        with (
            patch.object(QPainter, "drawText", draw_text),
            patch.object(Backdrop, "paint", paint_afresh),
        ):
            yield
        found += (f"painted elided: {text!r}" for text in self.latest)


def _is_painted_cut(painter, arguments, text):
    metrics, device = QFontMetricsF(painter.font()), painter.device()
    if isinstance(arguments[0], QRect | QRectF) and not isinstance(arguments[1], str):
        box, flags = QRectF(arguments[0]), int(getattr(arguments[1], "value", arguments[1]))
        taken = painter.boundingRect(box, flags, text)
        wider = taken.width() > box.width() + _SLACK
        taller = taken.height() > box.height() + 0.3 * metrics.height()
        if (wider or taller) and not flags & Qt.TextFlag.TextDontClip:
            return True
    elif isinstance(arguments[0], QPoint | QPointF):
        taken = metrics.boundingRect(text).translated(QPointF(arguments[0]))
    else:
        return False
    if isinstance(device, QWidget) and isinstance(device.parent(), QAbstractScrollArea):
        return False  # what is scrolled out of sight can be scrolled back
    ratio = device.devicePixelRatioF() if isinstance(device, QImage) else 1
    if isinstance(device, QImage) and device.width() < 150 * ratio:
        return False  # a glyph, to be stamped elsewhere
    room = QRectF(0, 0, device.width() / ratio, device.height() / ratio)
    # A line has some empty height above and below its letters.
    blank = 0.2 * metrics.height()
    ink = painter.transform().mapRect(taken.adjusted(_SLACK, blank, -_SLACK, -blank))
    return not ink.isEmpty() and not room.contains(ink)


def _name(widget):
    """A widget's class, after that of the nearest of ours that holds it."""
    ours = widget
    while ours.parentWidget() and not type(ours).__module__.startswith("gridstudio"):
        ours = ours.parentWidget()
    return ".".join(dict.fromkeys([type(ours).__name__, type(widget).__name__]))


def _cut_off_by(widget):
    """The ancestor that hides part of a widget, in a direction in which it cannot be scrolled."""
    rect, child = widget.rect(), widget
    while not child.isWindow():
        holder = child.parentWidget()
        rect.translate(child.pos())
        area = holder.parentWidget()
        if isinstance(area, QAbstractScrollArea) and holder is area.viewport():
            across, down = _scrolls(area)
            if across:
                rect = QRect(0, rect.y(), 1, rect.height())
            if down:
                rect = QRect(rect.x(), 0, rect.width(), 1)
        if not rect.isEmpty() and not holder.rect().adjusted(-2, -2, 2, 2).contains(rect):
            return holder
        child = holder
    return None


def _scrolls(area):
    return (
        area.horizontalScrollBarPolicy() != _OFF and area.horizontalScrollBar().maximum() > 0,
        area.verticalScrollBarPolicy() != _OFF and area.verticalScrollBar().maximum() > 0,
    )


def _lacking(metrics, text, room, wraps=False):
    """How many pixels of width or height a text needs beyond its room."""
    needed = metrics.boundingRect(QRect(0, 0, room.width(), 10_000), _WRAP if wraps else 0, text)
    blank = 0.2 * metrics.height()
    return max(needed.width() - room.width(), needed.height() - blank - room.height())


def _label(label):
    if not (text := label.text()):
        return
    room = label.contentsRect().size() - QSize(2, 2) * label.margin()
    rich = label.textFormat() == Qt.TextFormat.RichText or "</" in text
    if rich and label.textFormat() != Qt.TextFormat.PlainText:
        document = QTextDocument(defaultFont=label.font(), documentMargin=0)
        document.setHtml(text)
        document.setTextWidth(room.width() if label.wordWrap() else -1)
        wanted = label.heightForWidth(label.width()) if label.wordWrap() else 0
        lacking = max(document.idealWidth() - room.width(), wanted - label.height())
        yield document.toPlainText(), lacking
    else:
        yield text, _lacking(label.fontMetrics(), text, room, label.wordWrap())


def _button(button):
    icon = 0 if button.icon().isNull() else button.iconSize().width() + 2
    if isinstance(button, QToolButton):
        style = button.toolButtonStyle()
        if icon and style == Qt.ToolButtonStyle.ToolButtonIconOnly:
            yield "", 0
        else:
            # Its hint has two spaces to spare.
            spare = 2 * button.fontMetrics().horizontalAdvance(" ")
            yield button.text(), button.sizeHint().width() - spare - button.width()
    elif button.text():
        margin = 20 if isinstance(button, QCheckBox | QRadioButton) else 4 * (not icon)
        own = type(button).paintEvent is not QAbstractButton.paintEvent and "paintEvent" in vars(
            type(button)
        )
        needed = button.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, button.text())
        across = needed.width() + (0 if own else icon + margin) - button.width()
        yield button.text(), max(across, 0.8 * needed.height() - button.height())


def _combo(box):
    """Every item counts, since any may be chosen."""
    option = QStyleOptionComboBox()
    box.initStyleOption(option)
    parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
    room = box.style().subControlRect(*parts, box).width() - 2
    for index in range(min(box.count(), _MOST_ROWS)):
        if box.model().flags(box.model().index(index, 0)) & Qt.ItemFlag.ItemIsSelectable:
            text = box.itemText(index)
            icon = 0 if box.itemIcon(index).isNull() else box.iconSize().width() + 4
            yield text, box.fontMetrics().horizontalAdvance(text) + icon - room


def _line_edit(field):
    text, margins = field.displayText() or field.placeholderText(), field.textMargins()
    room = field.width() - margins.left() - margins.right() - (8 if field.hasFrame() else 2)
    yield text, field.fontMetrics().horizontalAdvance(text) - room


def _tabs(bar):
    scrolls = any(
        button.isVisible() and button.arrowType() != Qt.ArrowType.NoArrow
        for button in bar.findChildren(QToolButton)
    )
    for index in filter(bar.isTabVisible, range(bar.count())):
        option = QStyleOptionTab()
        bar.initStyleOption(option, index)
        hidden = option.text != bar.tabText(index) or bar.tabRect(index).right() > bar.width()
        yield bar.tabText(index), math.inf if hidden or scrolls else 0


def _header(header):
    model, across = header.model(), header.orientation() == Qt.Orientation.Horizontal
    for section in range(min(header.count(), _MOST_ROWS)):
        text = str(model.headerData(section, header.orientation()) or "")
        if text and not header.isSectionHidden(section):
            size = header.sectionSize(section)
            room = QSize(size - 4, header.height()) if across else QSize(header.width() - 4, size)
            # A header that elides takes all the lines of a text for one.
            elides = header.textElideMode() != Qt.TextElideMode.ElideNone
            measured = text.replace("\n", " ") if elides else text
            yield text, _lacking(header.fontMetrics(), measured, room)


def _items(view):
    model, (across, down) = view.model(), _scrolls(view)
    if model is None:
        return
    table = isinstance(view, QTableView)
    for row in range(min(model.rowCount(), _MOST_ROWS)):
        for column in range(min(model.columnCount(), 12) if table else 1):
            index = model.index(row, column)
            text, rect = str(index.data() or ""), view.visualRect(index)
            if not text or rect.isEmpty():
                continue
            beyond = max(
                0 if across else rect.right() - view.viewport().width(),
                0 if down else rect.bottom() - view.viewport().height(),
            )
            wraps = isinstance(view, QListView | QTableView) and view.wordWrap()
            taken = 6 if len(text) > 1 else 0
            taken += 20 * (index.data(Role.CheckStateRole) is not None)
            taken += 22 * (index.data(Role.DecorationRole) is not None)
            metrics = QFontMetrics((index.data(Role.FontRole) or view.font()).resolve(view.font()))
            room = rect.size() - QSize(taken, 0)
            if not table and not across:  # a list's row may run on, unseen and empty
                room.setWidth(room.width() - max(0, rect.right() - view.viewport().width()))
                beyond = 0 if down else rect.bottom() - view.viewport().height()
            # Qt elides a cell that lacks a single pixel.
            yield text, max(beyond - 1, _lacking(metrics, text, room, wraps) + _SLACK)


def _bar(bar):
    """What does not fit in a menu bar or a toolbar goes behind a button of Qt's."""
    more = [
        each for each in bar.findChildren(QToolButton) if each.objectName().endswith("_ext_button")
    ]
    yield "its last entries", math.inf if any(each.isVisible() for each in more) else 0


_CHECKS = {
    QLabel: _label,
    QAbstractButton: _button,
    QComboBox: _combo,
    QLineEdit: _line_edit,
    QTabBar: _tabs,
    QHeaderView: _header,
    QAbstractItemView: _items,
    QToolBar: _bar,
    QMenuBar: _bar,
}
