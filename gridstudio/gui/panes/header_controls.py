"""Small controls for the header of a card."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QStyle, QStyleOptionToolButton, QToolButton

from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import as_tooltip, describe


class HeaderButton(QToolButton):
    """A flat button one line high, which is square if it has an icon."""

    def __init__(self, name: str, tooltip: str, glyph: str = "") -> None:
        super().__init__(autoRaise=True)
        describe(self, name, tooltip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if glyph:
            self.setIcon(icon(glyph))

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        side = metrics.height() + 4
        wide = metrics.horizontalAdvance(self.text()) + 10 if self.icon().isNull() else side
        return QSize(wide, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionToolButton()
        self.initStyleOption(option)
        option.features &= ~QStyleOptionToolButton.ToolButtonFeature.HasMenu  # it has no room
        option.iconSize = QSize(1, 1) * (min(self.width(), self.height()) - 4)
        with QPainter(self) as painter:
            self.style().drawComplexControl(
                QStyle.ComplexControl.CC_ToolButton, option, painter, self
            )


class HeaderChoice(HeaderButton):
    """A button that opens a list. Without an icon it shows the choice, and is only that wide."""

    chosen = Signal(int)

    def __init__(self, name: str, tooltip: str, glyph: str = "") -> None:
        super().__init__(name, tooltip, glyph)
        self.index = 0
        self.texts: list[str] = []
        self._menu, self._group = QMenu(self, toolTipsVisible=True), QActionGroup(self)
        self._menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
        self._group.triggered.connect(lambda action: self.choose(action.data()))
        self.setMenu(self._menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def set_items(self, texts: Sequence[str], tooltips: Sequence[str] = ()) -> None:
        self._menu.clear()
        self.texts = list(texts)
        for index, text in enumerate(texts):
            action = self._group.addAction(self._menu.addAction(text))
            action.setCheckable(True)
            action.setData(index)
            action.setToolTip(as_tooltip(tooltips[index]) if index < len(tooltips) else "")
        self.show_index(0)

    def set_offered(self, index: int, offered: bool) -> None:
        self._menu.actions()[index].setVisible(offered)

    def show_index(self, index: int) -> None:
        self.index = index
        self._menu.actions()[index].setChecked(True)
        self.setText(f"{self.texts[index]} ▾")

    def choose(self, index: int) -> None:
        if index != self.index:
            self.show_index(index)
            self.chosen.emit(index)
