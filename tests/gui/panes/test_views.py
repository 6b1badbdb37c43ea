import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridstudio.drawing.grid.sheet import FORMAT, argb, blank_image, pixels_of
from gridstudio.drawing.pane import paint_pane
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.style import DARK, LIGHT
from gridstudio.gui.panes.canvas import Preview
from gridstudio.gui.panes.views import ValuesPane
from gridstudio.gui.shell.theme import apply_theme, icon, is_dark
from gridstudio.runs.snapshot import Region
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.edits import Replace
from gridstudio.world.grid import Paint
from tests.drawing.samples import maze, noise, table_world

LEFT, MIDDLE, RIGHT = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.MiddleButton,
    Qt.MouseButton.RightButton,
)
PLAIN = Qt.KeyboardModifier.NoModifier
WALL = Paint(np.array([0]), np.array([2]), cells_of(np.array([Kind.WALL])))


class Recorder:
    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda argument: self.calls.append((name, argument))


def middle(pane, row, col):
    return pane.cell_geometry().rect(row, col).center().toPoint()


def shot(pane):
    return pane.grab().toImage().convertToFormat(FORMAT)


def scroll(pane, at, notches=0, fingers=None):
    phase = Qt.ScrollPhase.ScrollUpdate if fingers else Qt.ScrollPhase.NoScrollPhase
    deltas = fingers or QPoint(), QPoint(0, 120 * notches)
    event = QWheelEvent(
        QPointF(at), QPointF(at), *deltas, Qt.MouseButton.NoButton, PLAIN, phase, False
    )
    QApplication.sendEvent(pane, event)


def run(viewport, name):
    next(command for command in viewport.commands() if command.id == name).run()


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize("button", [LEFT, RIGHT])
def test_a_drag_in_any_pane_reaches_the_editor_even_off_the_grid(trio, qtbot, index, button):
    pane, editor = trio.panes[index], Recorder()
    trio.viewport.set_listener(editor)
    qtbot.mousePress(pane, button, pos=middle(pane, 2, 1))
    qtbot.mouseMove(pane, middle(pane, -1, 3))
    qtbot.mouseRelease(pane, button, pos=middle(pane, -1, 3))
    assert [(name, *at[:3]) for name, at in editor.calls if name != "hover"] == [
        ("press", 2, 1, button),
        ("drag", -1, 3, button),
        ("release", -1, 3, button),
    ]
    assert trio.viewport.place_of((2, 1))[0] is pane


def test_a_second_button_does_not_break_a_stroke(trio, qtbot):
    pane, editor = trio.panes[0], Recorder()
    trio.viewport.set_listener(editor)
    window, at = trio.grid.windowHandle(), pane.mapTo(trio.grid, middle(pane, 0, 0))
    for act, button in zip(
        [QTest.mousePress] * 2 + [QTest.mouseRelease] * 2, (LEFT, RIGHT, RIGHT, LEFT), strict=True
    ):
        act(window, button, PLAIN, at)
    assert [name for name, _ in editor.calls if name in ("press", "release")] == [
        "press",
        "release",
    ]


def test_hover_is_shared_and_ends_on_leaving(trio, qtbot):
    pane, seen, before = trio.panes[2], [], shot(trio.panes[0])
    trio.viewport.hovered.connect(seen.append)
    QTest.mouseMove(trio.grid.windowHandle(), pane.mapTo(trio.grid, middle(pane, 1, 3)))
    assert shot(trio.panes[0]) != before
    QApplication.sendEvent(pane, QEvent(QEvent.Type.Leave))
    assert seen[-2:] == [(1, 3), None]


def test_the_wheel_zooms_about_the_pointer_in_every_pane(trio, qtbot):
    trio.document.open(maze(1000))
    viewport, (pane, other, _) = trio.viewport, trio.panes
    assert viewport.region().stride > 1
    at = pane.cell_geometry().shown.center().toPoint() + QPoint(20, -30)
    before = pane.cell_geometry().locate(QPointF(at))
    with qtbot.waitSignal(viewport.region_changed):
        scroll(pane, at, 20)
    assert pane.cell_geometry().locate(QPointF(at)) == pytest.approx(before, abs=0.2)
    assert other.cell_geometry().detailed
    assert viewport.region().stride == 1
    run(viewport, "view.zoom_fit")
    assert (viewport.region().top, viewport.region().right) == (0, 1000)


def test_the_middle_button_two_fingers_and_arrows_pan(trio, qtbot):
    trio.document.open(maze(200))
    pane = trio.panes[0]
    at = middle(pane, 100, 100)
    scroll(pane, at, 12)
    start = middle(pane, 100, 100)
    qtbot.mousePress(pane, MIDDLE, pos=at)
    qtbot.mouseMove(pane, at + QPoint(30, 10))
    qtbot.mouseRelease(pane, MIDDLE, pos=at + QPoint(30, 10))
    scroll(pane, at, fingers=QPoint(0, 7))
    qtbot.keyClick(pane, Qt.Key.Key_Right)
    assert middle(pane, 100, 100) - start == QPoint(-30, 17)


def test_reveal_brings_a_cell_into_view(trio):
    trio.document.open(maze(200))
    for _ in range(6):
        run(trio.viewport, "view.zoom_in")
    trio.viewport.reveal((190, 150))
    pane, rect = trio.viewport.place_of((190, 150))
    assert pane.cell_geometry().shown.contains(QRectF(rect))


@pytest.mark.parametrize("with_values", [False, True])
def test_an_edit_shows_at_once_and_undo_takes_it_away(trio, with_values):
    for pane in trio.panes:
        pane.show_snapshot(noise(trio.document.world) if with_values else None)
    before = list(map(shot, trio.panes))
    trio.document.edit(WALL, "wall")
    assert all(shot(pane) != old for pane, old in zip(trio.panes, before, strict=True))
    trio.document.undo_stack.undo()
    assert list(map(shot, trio.panes)) == before


@pytest.mark.parametrize(
    "show",
    [
        lambda viewport: viewport.show_preview(Preview(paint=WALL)),
        lambda viewport: viewport.show_preview(Preview(selection=QRect(1, 1, 2, 2))),
        lambda viewport: viewport.show_preview(Preview(cursor=(1, 1))),
        lambda viewport: viewport.show_preview(Preview(link=((0, 0), (2, 2)))),
        lambda viewport: viewport.set_flagged([3, 10**6]),
        lambda viewport: viewport.set_highlight([(3, 1), (4, None)]),
        lambda viewport: viewport.set_breakpoint_cells([3]),
    ],
)
def test_previews_and_accents_show_in_every_pane(trio, show):
    before = list(map(shot, trio.panes))
    show(trio.viewport)
    assert all(shot(pane) != old for pane, old in zip(trio.panes, before, strict=True))


def test_a_snapshot_of_a_stale_region_is_drawn_where_it_belongs(trio):
    trio.document.open(maze(101))
    pane = trio.panes[1]
    scroll(pane, middle(pane, 50, 50), 10)
    pane.show_snapshot(noise(trio.document.world))
    cell = pane.cell_geometry().rect(50, 50).toRect()
    whole = shot(pane).copy(cell)
    pane.show_snapshot(noise(trio.document.world, Region(30, 45, 80, 101)))
    assert shot(pane).copy(cell) == whole


def test_a_resized_world_drops_the_old_snapshot(trio):
    trio.panes[1].show_snapshot(noise(trio.document.world))
    trio.document.edit(Replace(maze(9)), "resize")
    assert trio.panes[1].snapshot is None
    assert trio.viewport.region() == Region(0, 0, 9, 9)


def test_the_agent_glides_over_a_single_step_only(trio):
    pane, world = trio.panes[0], trio.document.world

    def agent_column():
        xs = np.nonzero(pixels_of(shot(pane)) == argb(LIGHT.agent))[1]
        return int(pane.cell_geometry().locate(QPointF(xs.mean(), 0))[1])

    trio.viewport.set_glide(1000)
    for trail, column in (([1], 1), ([1, 2], 1), ([2, 3, 4], 4)):
        pane.show_snapshot(noise(world, agent=trail[-1], trail=np.array(trail)))
        assert agent_column() == column


def test_racing_panes_share_a_scale(trio, qtbot):
    scale, rival = ColourScale(), ValuesPane(trio.viewport)
    qtbot.addWidget(rival)
    for pane, shift in ((trio.panes[1], 0), (rival, 500)):
        snapshot = noise(trio.document.world)
        snapshot.tables.values[:] += shift
        pane.set_scale(scale)
        pane.show_snapshot(snapshot)
    assert scale.low < 0 < 480 < scale.high


def test_the_parts_of_a_pane_paint_its_picture_again(trio):
    pane = trio.panes[2]
    pane.show_snapshot(noise(trio.document.world))
    image = blank_image(pane.width(), pane.height())
    with QPainter(image) as painter:
        paint_pane(painter, QRectF(pane.rect()), *pane.picture_parts())
    assert (pixels_of(image) != pixels_of(shot(pane))).mean() < 0.01


def test_a_table_reports_states_by_mouse_and_key(trio, qtbot):
    trio.document.open(table_world(3))
    pane, clicked = trio.panes[2], []
    trio.viewport.state_clicked.connect(clicked.append)
    qtbot.mouseClick(pane, LEFT, pos=pane.rect().center())
    trio.viewport.set_hover((1, 0))
    qtbot.keyClick(pane, Qt.Key.Key_Down)
    qtbot.keyClick(pane, Qt.Key.Key_Return)
    assert clicked == [1, 2]
    assert trio.viewport.region() is None


def test_a_double_click_on_a_title_enlarges_its_pane_and_back(trio, qtbot):
    card = trio.grid.panes[1]
    for shown in ([False, True, False], [True] * 3):
        qtbot.mouseDClick(card, LEFT, pos=QPoint(40, 12))
        assert [pane.isVisible() for pane in trio.panes] == shown


def test_panes_and_icons_follow_the_theme(trio, qapp):
    play = icon("play")
    for choice, style in (("dark", DARK), ("light", LIGHT), ("system", LIGHT)):
        apply_theme(qapp, choice)
        qapp.processEvents()
        assert is_dark(trio.panes[0]) == style.dark
        assert shot(trio.panes[0]).pixelColor(1, 1).name() == style.paper
        assert play.pixmap(32).toImage().pixelColor(16, 16).name() == style.ink
