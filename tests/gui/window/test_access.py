"""Everything can be found, named and reached, and nothing is clipped."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenuBar,
    QScrollBar,
    QTabBar,
    QToolBar,
    QWidget,
)

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.gui.shell.help import ShortcutSheet

CONTROLS = (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QAbstractItemView,
    QTabBar,
)
WHOLES = (QAbstractSpinBox, QComboBox, QAbstractItemView, QTabBar, QMenuBar)


def controls_of(window):
    """Those on show, without the inner parts that Qt builds its own controls from."""
    for widget in window.findChildren(QWidget):
        inner = isinstance(widget, QScrollBar | QHeaderView) or isinstance(widget.parent(), WHOLES)
        if isinstance(widget, CONTROLS) and widget.isVisible() and not inner:
            yield widget


def test_every_command_has_a_tooltip_and_keys_of_its_own(studio):
    commands = studio().window.menus.commands.values()
    keys = Counter(QKeySequence(command.shortcut).toString() for command in commands)
    assert [command.id for command in commands if not (command.tooltip and command.shortcut)] == []
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_control_has_a_name_and_is_reached_by_tab(studio):
    app = studio()
    app.run(steps=10)
    app.keys("Ctrl+D")
    for page in range(app.window.side.count()):
        app.window.side.inspect(0)
        app.window.side.setCurrentIndex(page)
        app.settle()
        reached = set()
        for _ in range(200):
            app.keys("Tab")
            reached.add(QApplication.focusWidget())
        controls = [each for each in controls_of(app.window) if each.isEnabled()]
        assert [each for each in controls if not each.accessibleName()] == []
        assert [each.accessibleName() for each in controls if each not in reached] == []


def test_the_sheet_lists_every_shortcut(studio):
    app = studio()
    app.keys("F1")
    sheet = app.window.findChild(ShortcutSheet).page.toPlainText()
    assert all(command.title in sheet for command in app.window.menus.commands.values())


def test_nothing_is_clipped_on_a_small_screen(studio):
    app = studio(size=(1366, 700))
    assert (app.window.width(), app.window.height()) == (1366, 700)
    toolbar = app.window.findChild(QToolBar)
    assert toolbar.sizeHint().width() <= toolbar.width()
    scroll = app.window.side.widget(0)
    for algorithm in ALGORITHMS.values():
        app.window.side.algorithm._show_algorithm(algorithm)
        app.window.side.algorithm.form.more.setChecked(True)
        QApplication.processEvents()
        assert scroll.widget().minimumSizeHint().width() <= scroll.viewport().width(), (
            algorithm.name
        )


def test_presenting_fills_the_screen_in_large_type_and_goes_back(studio):
    app = studio()
    plain = app.window.strip.story.font().pointSizeF()
    app.keys("F11")
    QApplication.processEvents()
    assert app.window.windowState() & Qt.WindowState.WindowFullScreen
    assert app.window.strip.story.font().pointSizeF() > 1.4 * plain
    app.activate()
    app.keys("F11")
    QApplication.processEvents()
    assert app.window.strip.story.font().pointSizeF() == plain
    assert app.window.side.isVisible()


def test_the_layout_and_theme_are_remembered(studio):
    first = studio(size=(780, 590))
    first.keys("Ctrl+Alt+3")
    first.window.close()
    window = studio(size=None).window
    assert window.size() == first.window.size()
    assert window.palette().window().color().lightness() < 128
    window.menus.actions["theme.system"].trigger()
