"""The look of the window: Fusion, in a light or a dark palette that matches the pictures."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleOption, QToolTip, QWidget

from gridstudio.drawing.style import Style, faded, style_for
from gridstudio.gui.widgets.glyph_icon import GlyphIcon

Role = QPalette.ColorRole
_OUTLINED = (QStyle.PrimitiveElement.PE_IndicatorCheckBox, QStyle.PrimitiveElement.PE_FrameLineEdit)
_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}


def apply_theme(app: QApplication, choice: str) -> None:
    """Set the theme: "system", "light" or "dark". Call it again to change."""
    theme = app.findChild(_Theme) or _Theme(app)
    theme.choice = choice
    app.styleHints().setColorScheme(_SCHEMES[choice])
    theme.refresh()


def is_dark(widget: QWidget | None = None) -> bool:
    palette = widget.palette() if widget else QApplication.palette()
    return palette.color(Role.Window).lightness() < 128


def style_of(widget: QWidget) -> Style:
    """The drawing style that suits a widget's palette and font."""
    return style_for(is_dark(widget)).with_font(widget.font())


def changes_style(event: QEvent) -> bool:
    return event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange)


def icon(name: str) -> QIcon:
    """A Material Design icon that follows the palette."""
    return QIcon(GlyphIcon(name))


class _Theme(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.choice = "system"
        app.setStyle(_FlatFusion("Fusion"))
        app.styleHints().colorSchemeChanged.connect(self.refresh)

    def refresh(self) -> None:
        # Some platforms ignore a requested scheme, so only "system" asks what it is.
        system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        palette = _palette(
            style_for(system_dark if self.choice == "system" else self.choice == "dark")
        )
        QApplication.setPalette(palette)
        QToolTip.setPalette(palette)


def _palette(style: Style) -> QPalette:
    window, button = ("#15181e", "#2c323d") if style.dark else ("#eff1f5", "#fbfcfd")
    palette = QPalette(QColor(button), QColor(window))
    for colour, roles in (
        (style.ink, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (style.paper, (Role.Base, Role.ToolTipBase)),
        (style.blank, (Role.AlternateBase,)),
        (style.dim, (Role.PlaceholderText,)),
        (style.line, (Role.Mid, Role.Midlight)),
        (style.accent, (Role.Highlight, Role.Accent, Role.Link, Role.LinkVisited)),
        ("#0e1420" if style.dark else "#ffffff", (Role.HighlightedText,)),
        (style.warning, (Role.BrightText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText, Role.Highlight, Role.Accent):
        disabled = QColor("#626b7a" if style.dark else "#a6adba")
        palette.setColor(QPalette.ColorGroup.Disabled, role, disabled)
    return palette


class _FlatFusion(QProxyStyle):
    """Fusion with flat tool buttons. A style sheet would stop widgets following the palette."""

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if element != QStyle.PrimitiveElement.PE_PanelButtonTool:
            super().drawPrimitive(element, option, painter, widget)
            if (
                element in _OUTLINED
                and is_dark()
                and not option.state & QStyle.StateFlag.State_HasFocus
            ):
                _outline(option, painter)
            return
        chosen = bool(option.state & (QStyle.StateFlag.State_On | QStyle.StateFlag.State_Sunken))
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        # The button that a newcomer must find is tinted even at rest.
        chosen |= bool(widget and widget.property("primary") and widget.isEnabled())
        colour = option.palette.color(Role.Highlight if chosen else Role.WindowText)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(faded(colour, 0.8 if chosen else 0))
        painter.setBrush(faded(colour, 0.18 if chosen else 0.11 if hovered else 0.06))
        painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.restore()


def _outline(option: QStyleOption, painter: QPainter) -> None:
    """Draw a control's outline. Fusion's own is lost on a dark window."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(faded(option.palette.color(Role.WindowText), 0.35))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)
    painter.restore()
