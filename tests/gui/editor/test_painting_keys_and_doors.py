"""Painting keys, doors, one-way cells, weights and noise, with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridstudio.gui.editor.reward_field import RewardField
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import DOWN
from tests.gui.desk import LEFT, RIGHT

grid = GridWorld.from_rows


def test_keys_and_doors_share_the_chosen_colour_and_undo(desk):
    desk = desk(grid("....."))
    desk.choose("cell.key")
    desk.drag((0, 0))
    QTest.mouseClick(desk.tools.colour_buttons[2], LEFT)
    desk.drag((0, 1))
    desk.keys("9")
    desk.drag((0, 2))
    desk.keys("D")
    desk.drag((0, 3))
    assert (desk.map, desk.cells["variant"].tolist()) == (["KKDD."], [[0, 2, 2, 3, 0]])
    assert [button.isChecked() for button in desk.tools.colour_buttons] == [0, 0, 0, 1]
    desk.drag((0, 1), button=RIGHT)
    desk.keys("2")
    desk.drag((0, 2))
    assert (desk.map, desk.cells["variant"].tolist()) == (["K.SD."], [[0, 0, 0, 3, 0]])
    assert not desk.tools.colour_buttons[0].isVisible()
    desk.keys("Ctrl+Z", "Ctrl+Z")
    assert desk.cells["variant"].tolist() == [[0, 2, 2, 3, 0]]


def test_one_way_cells_take_their_direction_from_the_pad_and_turn_with_a_selection(desk):
    desk = desk(grid("..", ".."))
    desk.keys("O")
    desk.drag((0, 0))
    QTest.mouseClick(desk.tools.pad.buttons[DOWN], LEFT)
    desk.drag((0, 1))
    desk.keys("D")
    desk.drag((1, 1))
    assert desk.map == [">v", ".<"]
    desk.keys("Ctrl+A", "Z")
    assert desk.map == [".v", "^<"]
    desk.keys("X")
    assert desk.map == ["v.", ">^"]


def test_pick_takes_the_colour_the_direction_and_the_weight(desk):
    world = grid("D<S", "...")
    world.cells["variant"][0] = 1, 3, 4
    desk = desk(world)
    for col in range(3):
        desk.keys("I")
        desk.drag((0, col))
        desk.drag((1, col))
    assert desk.cells[0].tobytes() == desk.cells[1].tobytes()
    assert desk.tools.weight_box.value() == 5


def test_a_start_is_painted_with_the_typed_weight(desk):
    desk = desk(grid("S.G"))
    desk.choose("cell.start")
    desk.tools.weight_box.selectAll()
    QTest.keyClicks(desk.tools.weight_box, "3")
    desk.drag((0, 1))
    assert desk.document.world.to_mdp().start_probabilities.tolist() == [0.25, 0.75]


def test_the_clipboard_keeps_everything_and_gives_other_programs_the_symbols(desk):
    world = grid("K<S", "...")
    world.cells["variant"][0], world.cells["reward_sd"][0, 0] = (2, 3, 6), 0.1
    desk = desk(world)
    desk.keys("S")
    desk.drag((0, 0), (0, 2))
    desk.keys("Ctrl+C")
    data = QApplication.clipboard().mimeData()
    assert data.text() == "K<S\n"
    assert "<td>&lt;</td>" in data.html()
    desk.hover((1, 0))
    desk.keys("Ctrl+V")
    desk.settle()
    assert desk.cells[0].tobytes() == desk.cells[1].tobytes()


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("5 +- 2", (5, 2)),
        ("-1+/-1/2", (-1, 0.5)),
        ("+-2", (np.nan, 2)),
        ("+5", (5, np.nan)),
        ("5 +- -2", (np.nan, np.nan)),
        ("5 +-", (np.nan, np.nan)),
    ],
)
def test_a_reward_is_typed_with_its_noise(desk, typed, stored):
    desk = desk(grid("S.G"))
    desk.keys("V")
    desk.drag((0, 1))
    QTest.keyClicks(desk.pane.findChild(RewardField), typed)
    desk.keys("Return")
    np.testing.assert_equal(desk.cells[["reward", "reward_sd"]][0, 1].item(), stored)


def test_the_palette_fits_a_small_screen_and_the_heatmap_offers_the_keys(studio):
    app = studio("key-and-door", size=(1366, 698))
    for ink in ("key", "one-way", "start", "wind", "arrows", "reward"):
        app.ink(ink)
        QApplication.processEvents()
        assert not app.window.tools.verticalScrollBar().maximum()
    app.run(steps=50)
    choice = app.pane_area.findChild(Heatmap).layers
    assert choice.texts[1:] == ["With no key", "With the yellow key"]
