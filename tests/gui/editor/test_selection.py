import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from gridstudio.gui.editor.legend_dialog import LegendDialog
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.grid import GridWorld
from tests.strategies import random_world


def selected(window, corner, opposite):
    window.choose("tool.select")
    window.drag(corner, opposite)
    return window


def pasted(window, cell=(0, 0)):
    window.hover(cell)
    window.run("edit.paste")
    window.settle()
    return window


def test_what_a_moved_selection_passes_over_comes_back(desk):
    window = selected(desk("SG.#H.."), (0, 0), (0, 1))
    window.drag((0, 0), (0, 3))
    assert window.map == ["...SG.."]
    window.drag((0, 3), (0, 20))
    assert (window.map, window.steps) == (["...#HSG"], 2)
    window.keys("Ctrl+Z")
    assert window.map == ["...SG.."]


def test_flip_and_rotate(desk):
    window = selected(desk("...", "S#G", "..."), (1, 0), (1, 2))
    window.keys("Z")
    assert window.map == [".S.", ".#.", ".G."]
    window.keys("Y", "Shift+Z")
    assert window.map == ["...", "G#S", "..."]


def test_a_rotation_that_cannot_fit_is_refused(desk):
    window = desk("S#G")
    window.keys("Ctrl+A", "Z")
    assert window.map == ["S#G"]
    assert "would not fit" in window.messages[-1]


def test_cut_gives_other_programs_a_map_and_a_table(desk):
    window = selected(desk("S#.", ".G*"), (0, 1), (1, 2))
    window.keys("Ctrl+X")
    data = QApplication.clipboard().mimeData()
    assert (window.map, data.text()) == (["S..", "..."], "#.\nG*\n")
    assert "<tr><td>G</td><td>*</td></tr>" in data.html()


@pytest.mark.parametrize("seed", [1, 4, 7])
@pytest.mark.parametrize("side", [6, 60])
def test_the_clipboard_keeps_everything_between_windows(desk, seed, side):
    world = random_world(seed, max_side=side)
    world.cells["arrows"][0, 0] = 0b101
    source = desk(world)
    source.run("edit.select_all")
    source.run("edit.copy")
    source.settle()
    target = pasted(desk("."))
    assert target.document.world == GridWorld(world.cells)
    assert target.steps == 1


@pytest.mark.parametrize("text", ["S#\n.G\n", "s\t#\r\n\tg\r\n", "S,1\n0,G"])
def test_a_map_from_another_program_pastes(desk, text):
    QApplication.clipboard().setText(text)
    assert pasted(desk("CCC", "CCC"), (1, 2)).map == ["CS#", "C.G"]


def test_unclear_symbols_are_asked_about(desk):
    QApplication.clipboard().setText("SQG")
    window = pasted(desk("..."))
    dialog = window.findChild(LegendDialog)
    assert not dialog.ok.isEnabled()
    dialog.boxes["Q"].setCurrentIndex(Kind.PIT)
    dialog.ok.click()
    window.settle()
    assert window.map == ["SHG"]


def test_damaged_cells_on_the_clipboard_change_nothing(desk):
    data = QMimeData()
    data.setData("application/x-gridstudio-cells", b"cells = 3")
    QApplication.clipboard().setMimeData(data)
    window = pasted(desk("S.G"))
    QApplication.clipboard().clear()
    assert not window.document.modified
    assert window.messages[-1].startswith("Nothing was pasted")


def test_quick_nudges_in_a_huge_world_all_land(desk):
    world = GridWorld(blank_cells(200, 200))
    world.kinds[0, 0] = Kind.GOAL
    window = desk(world)
    window.keys("S", "Shift+Right", "Ctrl+Down", "Ctrl+Down", "Ctrl+Right")
    window.settle()
    assert world.find(Kind.GOAL).tolist() == [401]
