"""Keys and trackpads as macOS and Windows have them."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from gridstudio.gui.shell import shortcuts
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests.drawing.samples import maze
from tests.gui.studio import NO_BUTTON, PLAIN

CONTROL = Qt.KeyboardModifier.ControlModifier
# What each system keeps for itself, in Qt's names, and the keys that a Mac laptop lacks.
TAKEN = {
    "darwin": """
        Ctrl+M Ctrl+Alt+M Ctrl+H Ctrl+Alt+H Ctrl+W Ctrl+Alt+W Ctrl+, Ctrl+` Ctrl+Tab Ctrl+Space
        Ctrl+Alt+Space Meta+Space Ctrl+Meta+Space Ctrl+Alt+D Ctrl+Alt+Esc Ctrl+Meta+F Ctrl+Meta+Q
        Ctrl+Meta+D Ctrl+Shift+Q Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+/ Ctrl+Alt+8
        Ctrl+Alt+= Ctrl+Alt+- Ctrl+F5 F11 F12 Meta+Up Meta+Down Meta+Left Meta+Right Del Ins
    """,
    "win32": """
        Alt+F4 Alt+Tab Alt+Esc Alt+Space Ctrl+Esc Ctrl+Shift+Esc Ctrl+Alt+Del Ctrl+Alt+Tab F10
        Shift+F10 Print Ctrl+Space Shift+Space Ctrl+Shift+0 Ctrl+Shift+F Ctrl+Alt+Up Ctrl+Alt+Down
        Ctrl+Alt+Left Ctrl+Alt+Right
    """,
}


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(shortcuts, "SYSTEM", "darwin")


@pytest.mark.parametrize("system", TAKEN)
def test_no_shortcut_is_the_system_s_own_or_another_command_s(studio, monkeypatch, system):
    monkeypatch.setattr(shortcuts, "SYSTEM", system)
    keys = [action.shortcut().toString() for action in studio().window.menus.actions.values()]
    assert set(keys) & {QKeySequence(each).toString() for each in TAKEN[system].split()} == set()
    assert len(set(keys)) == len(keys)
    assert all(keys)


def test_a_mac_enlarges_and_presents_by_its_own_keys(mac, studio):
    app = studio()
    app.keys("Ctrl+M", "F11")
    assert (app.pane_area.enlarged, app.window.presenting.is_on) == (None, False)
    app.keys("Ctrl+Shift+Return", "Ctrl+Meta+S")
    assert app.pane_area.enlarged is app.pane_area.values
    assert app.window.side.isHidden()
    app.keys("Ctrl+Shift+F")
    assert app.window.presenting.is_on


@pytest.mark.parametrize("system", ["darwin", "win32"])
@pytest.mark.parametrize("key", ["Backspace", "Del"])
def test_either_delete_key_clears_a_selection(studio, monkeypatch, system, key):
    monkeypatch.setattr(shortcuts, "SYSTEM", system)
    app = studio(GridWorld.from_rows("##S", "##G"))
    app.keys("B", "Backspace")
    assert app.document.world == GridWorld.from_rows(".#S", "##G")
    app.keys("Ctrl+A")
    app.window.side.algorithm.form.fields["alpha"].findChild(QLineEdit).setFocus()
    app.keys(key)
    assert (app.document.world.kinds == Kind.WALL).sum() == 3, "a field keeps its own key"
    app.pane_area.world_pane.setFocus()
    app.keys(key)
    assert (app.document.world.kinds == Kind.FLOOR).all()


def turn(pane, angles, at_ms, modifiers=PLAIN, pixels=(0, 0)):
    """Wheel events with no phase. Returns how far the cells moved, and how much they grew."""
    point = QPointF(pane.rect().center())
    before, zoom = pane.cell_geometry().rect(100, 100), pane.viewport.view.zoom
    for index, angle in enumerate(angles):
        phase = Qt.ScrollPhase.NoScrollPhase
        deltas = QPoint(*pixels), QPoint(*angle)
        event = QWheelEvent(point, point, *deltas, NO_BUTTON, modifiers, phase, False)
        event.setTimestamp(at_ms + 10 * index)
        QApplication.sendEvent(pane, event)
    after = pane.cell_geometry().rect(100, 100)
    return (after.topLeft() - before.topLeft()).toTuple(), pane.viewport.view.zoom / zoom


def test_a_windows_trackpad_pans_and_pinches_and_a_wheel_still_zooms(studio):
    pane = studio(maze(200)).pane_area.world_pane
    assert turn(pane, [(0, 120)] * 12, 1000)[1] > 8
    moved, grown = turn(pane, [(0, 4), (0, 30), (0, 120), (-22, 6)], 2000)
    assert (moved, grown) == (pytest.approx((-11, 80), abs=1), 1)
    # Windows sends a pinch as Ctrl and the wheel.
    assert turn(pane, [(0, 37), (0, 83)], 3000, CONTROL)[1] == pytest.approx(1.25)
    assert turn(pane, [(0, 15)] * 8, 4000)[1] == pytest.approx(1.25)
    # A Mac's wheel speeds up, and gives pixels too.
    assert turn(pane, [(0, -122)], 5000, pixels=(0, -6))[1] == pytest.approx(1.25 ** (-122 / 120))
