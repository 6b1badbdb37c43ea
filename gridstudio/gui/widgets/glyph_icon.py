"""Icons from qtawesome's Material Design font, in the palette's colours."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication


@cache
def _typeface() -> tuple[str, dict[str, str]]:
    """Read directly: importing qtawesome wraps all of Qt, a quarter of the time of a launch."""
    spec = find_spec("qtawesome")
    assert spec is not None
    folder = Path(str(spec.origin)).with_name("fonts")
    font, codes = (next(folder.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    # From bytes, since FreeType cannot open every path on Windows, such as a Chinese one.
    added = QFontDatabase.addApplicationFontFromData(font.read_bytes())
    families = QFontDatabase.applicationFontFamilies(added)
    return families[0], json.loads(codes.read_bytes())


class GlyphIcon(QIconEngine):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._glyph = chr(int(_typeface()[1][name], 16))
        self._pixmaps: dict[tuple[int, int, int], QPixmap] = {}

    def clone(self) -> QIconEngine:
        return GlyphIcon(self._name)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        size = rect.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        if size.isEmpty():
            return QPixmap()
        groups, roles = QPalette.ColorGroup, QPalette.ColorRole
        group = groups.Disabled if mode == QIcon.Mode.Disabled else groups.Active
        role = roles.HighlightedText if mode == QIcon.Mode.Selected else roles.WindowText
        colour = QApplication.palette().color(group, role)
        key = size.width(), size.height(), colour.rgba()
        if key not in self._pixmaps:
            pixmap = self._pixmaps[key] = QPixmap(size)
            pixmap.fill(Qt.GlobalColor.transparent)
            font = QFont(_typeface()[0])
            font.setPixelSize(max(round(size.height() * 0.9), 1))
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            with QPainter(pixmap) as painter:
                painter.setFont(font)
                painter.setPen(colour)
                painter.drawText(QRect(QPoint(), size), Qt.AlignmentFlag.AlignCenter, self._glyph)
        return QPixmap(self._pixmaps[key])
