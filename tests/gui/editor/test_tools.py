import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.gui.editor.reward_field import RewardField
from gridstudio.world import moves
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.edits import SetRules
from gridstudio.world.edits.resizing import resize
from gridstudio.world.edits.tables import first_table
from gridstudio.world.grid import GridWorld
from tests.gui.desk import LEFT, RIGHT, SHIFT
from tests.strategies import worlds

EMPTY = ["....."] * 4


def test_a_fast_drag_leaves_no_gap_and_undoes_as_one(desk):
    window = desk(*EMPTY)
    window.drag((0, 0), (0, 4), (2, 2))
    assert window.map == ["#####", "...##", "..##.", "....."]
    window.keys("Ctrl+Z")
    assert window.map == EMPTY
    window.keys("Ctrl+Shift+Z")
    assert (window.map[0], window.steps) == ("#####", 1)


def test_a_stroke_that_changes_nothing_is_no_step(desk):
    window = desk("##.")
    window.drag((0, 0), (0, 1))
    window.drag((0, 2), button=RIGHT)
    assert not window.document.modified


def test_a_wide_brush_is_clipped_and_a_drag_may_leave_the_grid(desk):
    window = desk(*EMPTY)
    window.keys("]", "]")
    window.drag((0, 0), (-9, 0))
    assert window.map == ["##...", "##...", ".....", "....."]


@pytest.mark.parametrize(
    ("tool", "modifiers", "expected"),
    [
        ("line", None, ["#....", ".##..", "...#.", "....."]),
        ("line", SHIFT, ["#....", ".#...", "..#..", "...#."]),
        ("rectangle", None, ["####.", "#..#.", "####.", "....."]),
        ("filled_rectangle", None, ["####.", "####.", "####.", "....."]),
        ("filled_rectangle", SHIFT, ["###..", "###..", "###..", "....."]),
    ],
)
def test_shapes_paint_what_they_previewed(desk, tool, modifiers, expected):
    window = desk(*EMPTY)
    window.choose(f"tool.{tool}")
    held = {"modifiers": modifiers} if modifiers else {}
    window.drag((0, 0), (3, 4), (2, 3), release=False, **held)
    shown = window.viewport.preview.paint
    assert window.map == EMPTY
    window.drag((0, 0), (2, 3), **held)
    assert window.map == expected
    assert sorted(shown.rows * 5 + shown.cols) == list(window.document.world.find(Kind.WALL))


def test_escape_gives_up_a_shape(desk):
    window = desk(*EMPTY)
    window.keys("R")
    window.drag((0, 0), (2, 2), release=False)
    window.keys("Esc")
    window.editor.strokes.release()
    assert window.map == EMPTY


def test_fill_previews_and_stops_at_a_diagonal_wall(desk):
    window = desk("..#", ".#.", "#..")
    window.choose("tool.fill", "cell.cliff")
    window.hover((0, 0))
    assert len(window.viewport.preview.paint.rows) == 3
    window.drag((0, 0))
    assert window.map == ["CC#", "C#.", "#.."]


def test_a_huge_fill_runs_off_the_gui_thread_and_later_strokes_follow_it(desk):
    window = desk(GridWorld(blank_cells(300, 300)))
    window.choose("tool.fill")
    window.drag((5, 5))
    assert not window.cells["kind"].any()
    window.choose("tool.brush", "cell.goal")
    window.drag((150, 150))
    window.document.edit(SetRules(window.document.world.rules.changed(gamma=0.5)), "")
    window.settle()
    assert np.bincount(window.cells["kind"].ravel()).tolist() == [0, 0, 1, 300 * 300 - 1]
    assert (window.document.world.gamma, window.steps) == (0.5, 3)


def test_undo_takes_back_a_fill_that_has_not_landed(desk):
    window = desk(GridWorld(blank_cells(300, 300)))
    window.drag((9, 9))
    window.choose("tool.fill")
    window.drag((150, 150))
    window.run("edit.undo")
    QTest.qWait(100)
    assert np.count_nonzero(window.cells["kind"]) == 1


def test_wind_is_a_layer_that_the_right_button_takes_off_alone(desk):
    window = desk("SG")
    window.choose("cell.wind")
    QTest.mouseClick(window.tools.pad.buttons[moves.LEFT], LEFT)
    window.tools.strength_box.setValue(3)
    window.drag((0, 0), (0, 1))
    window.drag((0, 1), button=RIGHT)
    assert window.cells[["wind_direction", "wind_strength"]].tolist() == [[(3, 3), (0, 0)]]
    assert window.map == ["SG"]
    window.choose("tool.eraser")
    window.drag((0, 0))
    assert window.document.world == GridWorld.from_rows(".G")


def test_arrows_are_painted_as_a_set(desk):
    window = desk("..")
    window.choose("cell.arrows")
    QTest.mouseClick(window.tools.pad.buttons[moves.UP], LEFT)
    window.drag((0, 0))
    window.run("cell.turn")
    window.drag((0, 1))
    assert window.cells["arrows"].tolist() == [[0b0011, 0b0110]]


def test_pick_takes_the_ink_and_returns_to_the_tool(desk):
    window = desk("C..")
    window.choose("tool.line", "tool.pick")
    window.drag((0, 0))
    assert window.tools.buttons["tool.line"].isChecked()
    window.drag((0, 1), (0, 2))
    assert window.map == ["CCC"]


def test_a_teleport_is_dragged_to_its_target(desk):
    window = desk("..#", "...")
    window.choose("cell.teleport")
    window.drag((0, 0))
    window.drag((0, 0), (0, 2))
    assert not window.document.modified
    assert "wall" in window.messages[-1]
    window.drag((0, 0), (1, 2), release=False)
    assert window.viewport.preview.link == ((0, 0), (1, 2))
    window.drag((0, 0), (1, 2))
    mdp = window.document.world.to_mdp()
    assert mdp.next_state[:4].tolist() == [5] * 4


def test_a_reward_is_typed_in_place(desk):
    window = desk(".G.")
    window.choose("cell.reward")
    window.drag((0, 1))
    field = window.findChild(RewardField)
    assert field.geometry().contains(window.viewport.place_of((0, 1))[1].center())
    QTest.keyClicks(field, "lots")
    window.keys("Return")
    assert "must be a number" in window.messages[-1]
    QTest.keyClicks(field, "-2/3")
    window.keys("Return")
    assert (window.cells["reward"][0, 1], window.map, window.steps) == (-2 / 3, [".G."], 1)
    assert window.pane.hasFocus()
    window.keys("5", "Return")
    assert window.document.world == GridWorld.from_rows(".H.")


def test_a_maze_is_drawn_from_the_keyboard(desk):
    window = desk(*EMPTY)
    window.keys("2", "Return", "Right", "1", "Shift+Down", "Shift+Down", "Right", "Right")
    window.keys("L", "Return", "Up", "Up", "Return", "B", "3", "End", "PgDown", "Return")
    assert window.map == ["S#.#.", ".#.#.", ".#.#.", "....G"]
    assert (window.steps, window.viewport.preview.cursor) == (4, (3, 4))
    window.keys("Backspace", "S", "Home", "PgUp", "Shift+Right", "Ctrl+Down", "X")
    assert window.map == ["...#.", "#S.#.", ".#.#.", "....."]


def test_shortcuts_are_distinct(desk):
    commands = desk("S").commands.values()
    keys = {QKeySequence(command.shortcut).toString() for command in commands}
    assert len(keys - {""}) == len(commands)


def test_a_table_mdp_offers_its_table_and_no_painting(desk):
    window = desk("S.G")
    window.run("edit.select_all")
    window.document.open(first_table())
    enabled = {command.id for command in window.editor.commands() if command.enabled()}
    assert enabled == {"world.table", "world.add_state", "world.add_transition"}
    assert window.tools.buttons["world.table"].isVisible()
    assert not window.tools.buttons["tool.brush"].isVisible()


def test_any_edits_all_undone_give_the_first_world(desk):
    window = desk("S")
    prefixes = ("edit.", "tool.", "cell.")
    names = [name for name in window.commands if name.startswith(prefixes)]
    cell = st.tuples(st.integers(-1, 5), st.integers(-1, 5))
    keys = ["Up", "Left", "Shift+Down", "Shift+Right", "Ctrl+Down", "Ctrl+Left", "Return", "Esc"]
    action = st.one_of(
        st.tuples(st.just("run"), st.sampled_from(names)),
        st.tuples(st.sampled_from([LEFT, LEFT, RIGHT]), st.lists(cell, min_size=1, max_size=3)),
        st.tuples(st.just("key"), st.sampled_from(keys)),
        st.tuples(st.just("resize"), cell),
        st.tuples(st.just("gamma"), st.floats(0, 1)),
    )

    @given(worlds(), st.lists(action, min_size=15, max_size=40))
    @settings(max_examples=40)
    def check(first, actions):
        document, stack = window.document, window.document.undo_stack
        document.open(first.copy())
        for kind, detail in actions:
            if kind == "run":
                window.run(detail)
            elif kind == "key":
                window.keys(detail)
            elif kind == "resize":
                document.edit(resize(document.world, (detail[0] + 2, detail[1] + 2), (1, -1)), "")
            elif kind == "gamma":
                document.edit(SetRules(document.world.rules.changed(gamma=detail)), "")
            else:
                window.drag(*detail, button=kind)
            window.settle()
        last, steps = document.world.copy(), window.steps
        assert loads(dumps(last)) == last
        stack.setIndex(0)
        assert document.world == first
        stack.setIndex(steps)
        assert document.world == last

    check()
