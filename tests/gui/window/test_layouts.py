"""Where the panes are, and that they stay there."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest

import gridstudio
from gridstudio.drawing.lenses import Lens
from gridstudio.runs.view_choices import PaneLayout
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.gui.studio import LEFT, NO_BUTTON, send_mouse, wait_until

LAPTOP = (1366, 698)  # 1366x768, less a title bar and a task bar


def cells_on_screen(app):
    return [
        (pane.mapTo(app.window, QPoint()), pane.cell_geometry().rect(0, 0))
        for pane in (heatmap.pane for heatmap in app.pane_area.heatmaps)
    ]


def titles(app):
    return [card.title for card in app.pane_area.panes if card.isVisible()]


@pytest.mark.parametrize("algorithm", ["q-learning", "value-iteration", "sarsa-lambda"])
def test_a_15x15_world_has_26_pixels_a_cell_on_a_laptop(studio, algorithm):
    app = studio(
        GridWorld.from_rows("S.*" + "." * 12, *["." * 15] * 13, "." * 14 + "G"), size=LAPTOP
    )
    app.choose_algorithm(algorithm)
    app.run(steps=500)
    assert app.window.size().toTuple() == LAPTOP
    assert [min(cell.width(), cell.height()) >= 26 for _, cell in cells_on_screen(app)] == [
        True
    ] * 2


@pytest.mark.parametrize("layout", ["usual", "single", "four", "exact"])
def test_nothing_that_appears_moves_the_cells(studio, layout):
    app = studio(
        GridWorld.from_rows("S..*....", *["........"] * 6, "......#G", slip=0.2), size=LAPTOP
    )
    app.choose_algorithm("rtdp")  # its equation is long
    app.click(f"layout.{layout}")
    app.settle()
    before = cells_on_screen(app)
    for appear in (
        lambda: app.click("run.step"),
        lambda: app.run(steps=300),
        lambda: (app.paint((6, 7)), wait_until(lambda: app.window.notes.rows)),
        lambda: app.window.notes.show_message("A long message. " * 50),
        lambda: app.keys("Ctrl+D"),
    ):
        appear()
        app.settle()
        assert cells_on_screen(app) == before
    assert app.window.notes.rows[0].isVisible()


def test_each_layout_is_one_click_away(studio):
    app = studio("garden")
    assert titles(app) == ["World and values", "Q values"], "an empty plot takes no room"
    app.run(steps=2000)
    for layout, shown in (
        ("single", ["World and values", "Progress"]),
        ("four", ["World", "Values", "Q values", "Progress"]),
        ("exact", ["Learned values", "Exact values", "Progress"]),
        ("usual", ["World and values", "Q values", "Progress"]),
    ):
        app.click(f"layout.{layout}")
        app.settle()
        assert titles(app) == shown
        assert app.button(f"layout.{layout}").isChecked()
        assert all(heatmap.pane.snapshot for heatmap in app.pane_area.heatmaps)


def test_learned_stands_beside_exact_on_one_scale(studio):
    app = studio("cliff-walking")
    app.click("layout.exact")
    app.run(episodes=5)
    learned, exact = app.pane_area.heatmaps
    wait_until(lambda: exact.pane.snapshot)
    assert (learned.lens, exact.lens) == (Lens.LEARNED, Lens.EXACT)
    assert exact.pane.snapshot.value_at((3, 0)) == -13
    assert learned.pane.snapshot.value_at((3, 0)) > -13
    assert learned.pane.scale is exact.pane.scale


def test_a_planner_s_last_three_sweeps_stand_side_by_side(studio):
    app = studio("sutton-4x4")
    app.choose_algorithm("policy-evaluation")
    assert app.button("run.episode").text() == "Sweep"
    app.click("layout.side_by_side")
    for _ in range(3):
        app.click("run.episode")
        app.settle()
    # Sutton & Barto's Figure 4.1, beside the terminal corner, at k = 1, 2 and 3.
    shown = [heatmap.pane.snapshot.value_at((0, 1)) for heatmap in app.pane_area.heatmaps]
    assert shown == pytest.approx([-1, -1.75, -2.4375])
    app.choose_algorithm("q-learning")
    assert app.button("run.episode").text() == "Episode"
    assert app.pane_area.layout_on_show is PaneLayout.USUAL, "there is nothing to set side by side"


def test_the_values_with_and_without_a_flower_stand_side_by_side(studio):
    world = GridWorld.from_rows("S.*.G", gamma=0.9)
    app = studio(world)
    app.run(episodes=200)
    app.click("layout.side_by_side")
    app.settle()
    learned = gridstudio.train(
        world, "q-learning", episodes=200, **app.session.setups[0].parameters
    )
    shown = [heatmap.pane.snapshot.value_at((0, 1)) for heatmap in app.pane_area.heatmaps]
    assert sorted(shown) == sorted(learned.tables.values.reshape(2, 5)[:, 1])
    assert len(set(titles(app))) == 3


def test_every_racer_has_a_pane_with_its_own_agent(studio):
    app = studio("cliff-walking")
    app.keys("Ctrl+K", "Ctrl+K")
    app.run(steps=777)
    assert titles(app) == [*app.session.run_names, "Progress"]
    agents = [heatmap.pane.snapshot.agent for heatmap in app.pane_area.heatmaps]
    assert agents == [run.snapshot.agent for run in app.session.frame.runs]


def test_the_divider_gives_the_dock_more_room_and_a_double_click_takes_it_back(studio):
    app = studio(generate("maze", 15, 15), size=LAPTOP)
    app.run(steps=100)
    divider, plot = app.pane_area.divider, app.pane_area.progress
    before = plot.height()
    send_mouse(divider, QEvent.Type.MouseButtonPress, QPoint(9, 0), LEFT, LEFT)
    send_mouse(divider, QEvent.Type.MouseMove, QPoint(9, -100), NO_BUTTON, LEFT)
    send_mouse(divider, QEvent.Type.MouseButtonRelease, QPoint(9, 0), LEFT, NO_BUTTON)
    assert plot.height() == pytest.approx(before + 100, abs=2)
    QTest.mouseDClick(divider, LEFT)
    assert plot.height() == before


def test_the_first_window_fits_the_screen_with_its_frame(studio):
    window = studio(size=None).window
    screen = window.screen().availableGeometry()
    assert window.isMaximized()
    assert window.normalGeometry().height() <= screen.height() - 40


def test_another_world_does_not_open_side_by_side(studio):
    app = studio("sutton-4x4")
    app.choose_algorithm("value-iteration")
    app.click("layout.side_by_side")
    app.window.files.open_source("braised-pork")
    app.settle()
    assert titles(app) == ["World and values", "Q values"]
