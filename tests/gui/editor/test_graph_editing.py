"""Editing a table MDP on its graph, with the mouse and with the keys."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from gridstudio.drawing.graph.diagram import Part, point
from gridstudio.drawing.graph.routing import along
from gridstudio.files.worlds.table_section import named_rows
from gridstudio.files.worlds.world_file import loads
from gridstudio.gui.editor.new_dialog import NewDialog
from tests.drawing.graph.mdps import robot
from tests.gui.studio import LEFT, NO_BUTTON, send_mouse, wait_until

WRITTEN = """format = 1  # mine
[table]
transitions = [
    ["a", "go", "b", "1/3", 1],  # luck
    ["a", "go", "a", "2/3", 0],
]
"""


class Graph:
    def __init__(self, app):
        self.app, self.pane = app, app.pane_area.world_pane

    @property
    def nodes(self):
        return self.pane.graph_nodes()

    @property
    def rows(self):
        world = self.app.document.world
        return [tuple(row[:5]) for row in named_rows(world, world.transitions)]

    def state(self, name):
        return self.nodes.middle(self.app.document.world.state_names.index(name))

    def plus(self, name):
        return self.state(name) + QPointF(0.36, 0.36) * self.nodes.size

    def node(self, state, action):
        world = self.app.document.world
        return self.nodes.node_of(Part(world.state_names.index(state), world.actions.index(action)))

    def empty(self):
        return self.nodes.bounds.topLeft() + QPointF(self.nodes.bounds.width() / 2, 45)

    def drag(self, start, end, release=True):
        send_mouse(self.pane, QEvent.Type.MouseMove, start, NO_BUTTON, NO_BUTTON)
        send_mouse(self.pane, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
        for at in ((start + end) / 2, end):
            send_mouse(self.pane, QEvent.Type.MouseMove, at, NO_BUTTON, LEFT)
            self.pane.repaint()
        if release:
            send_mouse(self.pane, QEvent.Type.MouseButtonRelease, end, LEFT, NO_BUTTON)

    def double_click(self, at):
        QTest.mouseDClick(self.pane, LEFT, pos=at.toPoint())
        return QApplication.activeModalWidget()

    def choose(self, at, text):
        QTest.mouseClick(self.pane, Qt.MouseButton.RightButton, pos=at.toPoint())
        menu = QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if each.text() == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())

    def finish(self, *entries):
        """Type into some fields of the dialog, and press Enter."""
        for field, text in entries:
            field.selectAll()
            QTest.keyClicks(field, text)
        QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Return)
        if not QApplication.activeModalWidget():
            self.app.activate()
            self.pane.setFocus()
            self.app.settle()


@pytest.fixture
def graph(studio):
    return Graph(studio(robot()))


def test_a_dragged_state_follows_the_pointer_and_the_run_goes_on_untouched(graph):
    app, home, other = graph.app, graph.state("high"), graph.state("low")
    app.run(steps=50)
    app.session.seek(20)
    app.settle()
    graph.drag(home, home + QPointF(30, -80))
    app.settle()
    assert (graph.state("high") - home).toTuple() == pytest.approx((30, -80), abs=1)
    assert graph.state("low").toTuple() == pytest.approx(other.toTuple(), abs=1)
    run = app.session.worker.live.main.run
    assert (run.ticks, app.session.frame.furthest, list(run.events)) == (20, 50, [])
    assert app.document.undo_stack.count() == 1
    app.keys("Ctrl+Z")
    assert (graph.state("high"), app.document.modified) == (home, False)


def test_escape_gives_a_drag_up_and_no_state_is_dropped_on_another(graph):
    home = graph.state("high")
    graph.drag(home, home + QPointF(0, 90), release=False)
    graph.app.keys("Esc")
    send_mouse(graph.pane, QEvent.Type.MouseButtonRelease, home, LEFT, NO_BUTTON)
    assert graph.state("high") == home
    graph.drag(home, graph.state("low") - QPointF(3, 0))
    assert (graph.state("high") - graph.state("low")).manhattanLength() > graph.nodes.size


def test_a_drag_ends_when_its_state_is_undone(graph):
    graph.drag(graph.state("low"), graph.state("low") + QPointF(0, 60))
    graph.finish((graph.double_click(graph.empty()).field, "new"))
    end = graph.state("low")
    graph.drag(graph.plus("new"), end, release=False)
    graph.app.keys("Ctrl+Z")
    graph.pane.repaint()
    send_mouse(graph.pane, QEvent.Type.MouseButtonRelease, end, LEFT, NO_BUTTON)
    assert (graph.app.document.world, QApplication.activeModalWidget()) == (robot(), None)


def test_positions_are_saved_beside_the_comments_and_come_back(studio, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(WRITTEN)
    graph = Graph(studio("garden"))
    graph.app.window.files.open_source(path)
    graph.app.settle()
    graph.drag(graph.state("b"), graph.empty())
    place = graph.state("b")
    graph.app.keys("Ctrl+S")
    graph.app.settle()
    saved = path.read_text()
    assert saved.startswith(WRITTEN.replace("format = 1", "format = 2"))
    assert Graph(studio(loads(saved))).state("b") == place


def test_a_transition_is_drawn_from_a_state_with_a_new_action(graph):
    before, places = graph.rows, (graph.state("high"), graph.state("low"))
    graph.drag(graph.plus("high"), graph.state("low"))
    dialog = QApplication.activeModalWidget()
    assert dialog.action.currentText() == "recharge"  # the one that it lacks
    graph.finish((dialog.action.lineEdit(), "sprint"), (dialog.rows[0].reward, "-2.5"))
    assert set(graph.rows) - set(before) == {("high", "sprint", "low", 1, -2.5)}
    for name, place in zip(("high", "low"), places, strict=True):
        assert (graph.state(name) - place).manhattanLength() < 1
    graph.app.keys("Ctrl+Z")
    assert (graph.rows, graph.app.document.world.positions) == (before, {})


def test_an_outcome_is_drawn_from_an_action_to_a_new_state(graph):
    graph.drag(point(graph.node("low", "search").at), graph.empty())
    dialog = QApplication.activeModalWidget()
    graph.finish((dialog.rows[2].probability, "0.1"), (dialog.rows[2].reward, "-9"))
    assert [row[2:] for row in graph.rows if row[:2] == ("low", "search")] == [
        *(("low", 0.5, 3), ("high", 0.4, -3), ("A", 0.1, -9))
    ]
    assert not graph.app.session.frame.problem
    assert graph.app.document.undo_stack.count() == 1


def test_a_double_click_changes_an_arrow_and_bad_numbers_are_refused(graph):
    arrow = graph.node("high", "search").arrows[1]
    dialog = graph.double_click(point(along(arrow.curve, 3)[1]))
    graph.finish((dialog.rows[1].probability, "7"))
    assert "Probability" in dialog.problem.text()
    graph.finish((dialog.rows[1].probability, "1/3"))
    assert [row[3] for row in graph.rows[:2]] == pytest.approx([2 / 3, 1 / 3])


def test_states_are_added_renamed_marked_and_deleted(graph):
    world = graph.app.document.world
    graph.finish((graph.double_click(graph.empty()).field, "broken"))
    dialog = graph.double_click(graph.state("low"))
    place = graph.state("low")
    graph.finish((dialog.field, "high"))
    assert dialog.problem.text() == "The name 'high' is taken."
    graph.finish((dialog.field, "flat"))
    assert (world.state_names, graph.state("flat")) == (("high", "flat", "broken"), place)
    graph.choose(graph.state("flat"), "Start")
    assert world.starts == (0, 1)
    graph.choose(graph.state("flat"), "Terminal")
    assert (world.starts, world.actions) == ((0,), ("search", "wait"))
    graph.choose(graph.state("flat"), "Delete")
    assert graph.rows == [("high", "search", "high", 1, 3), ("high", "wait", "high", 1, 1)]
    graph.choose(graph.state("high"), "Delete")
    assert world.state_names == ("high", "broken")  # refused: no transition would be left
    graph.app.activate()
    graph.app.keys(*["Ctrl+Z"] * 5)
    assert world == robot()


def test_a_new_mdp_is_made_by_the_keys_alone(studio):
    app = studio("garden")
    app.keys("Ctrl+N")
    wait_until(app.window.findChild(NewDialog).boxes[0].hasFocus)
    app.keys("Shift+Tab", "Down", "Tab", "Space", "Return")
    app.activate()
    app.settle()
    graph, world = Graph(app), app.document.world
    graph.pane.setFocus()
    app.keys("Shift+S")
    graph.finish()
    assert world.state_names == ("A", "B", "end", "C")
    assert any("“C” is terminal until" in each.text() for each in app.window.findChildren(QLabel))
    app.keys("Shift+T")
    graph.finish()
    assert graph.rows[-1] == ("C", "take", "A", 1, 0)
    place = graph.state("C")
    app.keys("Shift+Up" if place.y() > graph.pane.height() / 2 else "Shift+Down")
    assert abs((graph.state("C") - place).y()) == pytest.approx(12, abs=1)
    app.keys("Right", "Right", "Del")
    assert world.state_names == ("A", "end", "C")
    app.keys("Right", "Shift+Return")
    menu = QApplication.activePopupWidget()
    assert {"take", "wait", "Start"} < {each.text() for each in menu.actions()}
    menu.close()
    app.activate()
    app.keys("Shift+A")
    assert world.positions == {}
