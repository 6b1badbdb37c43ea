"""Where the keys of a chart on the screen go, so that none lies on the data."""

from PySide6.QtCore import QRectF

from gridstudio.drawing.grid.frame import PADDING, Key, line_height, metrics_of
from gridstudio.drawing.style import Style

Placed = tuple[QRectF, list[Key]]  # a line of keys, and the box that it fills

_MOST_ROWS = 4
_LOW = 10  # text sizes; a lower chart has no row to spare
_WIDEST = 0.45  # the share of a low chart's width that its legend may take


def place_legend(rect: QRectF, keys: list[Key], style: Style) -> tuple[QRectF, list[Placed]]:
    """Return what is left for the plots, and the legend: above them, or beside a low one."""
    line, placed = line_height(style), []
    if rect.height() < _LOW * style.text_size:
        count = max(1, int(rect.height() // line))
        columns = [keys[first : first + count] for first in range(0, len(keys), count)]
        widths = [max(_room_for(key, style) for key in column) for column in columns]
        if sum(widths) <= _WIDEST * rect.width():
            left = rect.right() - sum(widths)
            for column, width in zip(columns, widths, strict=True):
                for index, key in enumerate(column):
                    box = QRectF(left, rect.top() + index * line, _room_for(key, style), line)
                    placed.append((box.adjusted(-PADDING, 0, PADDING, 0), [key]))
                left += width
            return rect.adjusted(0, 0, -sum(widths), 0), placed
    # Half of the height is the plots', whatever keys that leaves out.
    rows = in_rows(keys, rect.width() - PADDING, style)[: int(rect.height() / 2 // line)]
    for index, row in enumerate(rows):
        width = min(sum(_room_for(key, style) for key in row) + PADDING, rect.width())
        placed.append((QRectF(rect.right() - width, rect.top() + index * line, width, line), row))
    # A plot keeps half a line free above it anyway.
    return rect.adjusted(0, max(len(rows) - 0.4, 0) * line, 0, 0), placed


def in_rows(keys: list[Key], width: float, style: Style) -> list[list[Key]]:
    rows: list[list[Key]] = []
    used = width
    for key in keys:
        needed = _room_for(key, style)
        if used + needed > width:
            rows.append([])
            used = 0
        rows[-1].append(key)
        used += needed
    return rows[:_MOST_ROWS]


def _room_for(key: Key, style: Style) -> float:
    return metrics_of(style).horizontalAdvance(key.label) + 2 * style.text_size + 7
