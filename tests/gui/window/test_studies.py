"""Saved runs, logs, tables, agents, pictures and experiments, reached from the window."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.files.resources import resource_folder
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.studies.checking.dialog import CheckDialog
from gridstudio.gui.studies.rice.dialog import RiceDialog
from gridstudio.runs.run import Run, Until
from tests.gui.studio import LEFT, PLAIN, wait_until

AGENT = """
import threading

import numpy as np

class Agent:
    def __init__(self, states, actions):
        self.q, self.steps = np.zeros((states, actions)), 0

    def act(self, state):
        return 0

    def learn(self, state, action, reward, next_state, terminated):
        self.q[state, action] += reward
        self.steps += 1
        return 1 / (50 - self.steps)
"""


def drop(app, path):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(path)])
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(9, 9), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(9, 9), copy, data, LEFT, PLAIN))
    app.settle()


def test_a_saved_run_goes_on_in_another_window_as_if_never_stopped(studio, tmp_path):
    first = studio("windy")
    first.run(steps=700)
    first.drag((0, 0))
    first.run(steps=300)
    first.keys("Ctrl+Alt+S")
    first.choose_file(tmp_path / "kept.gsrun")
    first.run(steps=500)
    second = studio()
    drop(second, tmp_path / "kept.gsrun")
    second.run(steps=500)
    assert second.document.world == first.document.world
    assert np.array_equal(
        second.main.snapshot.tables.q, first.main.snapshot.tables.q, equal_nan=True
    )
    second.session.seek(10)
    second.settle()
    assert (second.main.steps, second.document.world) == (10, load_preset("windy"))


def test_a_replayed_log_stops_at_the_first_wrong_value(studio, tmp_path):
    app, log = studio("cliff-walking"), tmp_path / "steps.csv"
    app.choose_algorithm("q-learning")
    app.run(steps=40)
    app.keys("Ctrl+Shift+E")
    app.choose_file(log)
    app.settle()
    lines = [line.split(",") for line in log.read_text().splitlines()]
    lines[25][lines[0].index("value")] = "12.5"
    log.write_text("\n".join(map(",".join, lines)))
    app.keys("Ctrl+Shift+R")
    app.choose_file(log)
    app.settle()
    assert "Line 26" in app.message
    assert (app.main.steps, app.session.frame.furthest) == (25, 40)


def test_a_dropped_table_is_checked_and_a_dropped_map_opens(studio, tmp_path):
    app = studio("cliff-walking")
    gridstudio.solve("cliff-walking").export(tmp_path)
    drop(app, tmp_path / "values.csv")
    dialog = app.window.findChild(CheckDialog)
    assert dialog.outcome is not None
    dialog.close()
    (tmp_path / "map.csv").write_text("S,.,#\n.,.,G\n")
    drop(app, tmp_path / "map.csv")
    assert app.document.world.cells.shape == (2, 3)


def test_an_agent_runs_only_by_command_and_its_exception_loses_nothing(studio, tmp_path):
    app, path, ran = studio("cliff-walking"), tmp_path / "mine.py", tmp_path / "ran"
    path.write_text(f"open({str(ran)!r}, 'w').close()\n{AGENT}")
    drop(app, path)
    assert not ran.exists()
    app.keys("Ctrl+Alt+A")
    app.choose_file(path)
    app.settle()
    app.run()
    assert "ZeroDivisionError" in app.message
    assert "mine.py" in app.message
    assert np.nansum(app.main.snapshot.tables.q) <= -49
    assert not app.button("run.back").isEnabled()


@pytest.mark.parametrize(
    ("pane", "name", "magic"), [("q", "q.svg", b"<svg"), ("progress", "plot.pdf", b"%PDF")]
)
def test_the_pane_last_clicked_saves_as_a_picture(studio, tmp_path, pane, name, magic):
    app = studio("cliff-walking")
    app.run(episodes=20)
    getattr(app.pane_area, pane).content.setFocus()
    app.keys("Ctrl+Shift+C", "Ctrl+P")
    app.choose_file(tmp_path / name)
    app.settle()
    assert magic in (tmp_path / name).read_bytes()[:400]
    assert QApplication.clipboard().image() != QImage()


def test_a_picture_of_errors_says_that_it_is(studio, tmp_path):
    app = studio("cliff-walking")
    app.keys("Ctrl+5")
    app.settle()
    app.window.exports.picture_to(tmp_path / "errors.svg", app.pane_area.values)
    app.settle()
    assert "Error" in (tmp_path / "errors.svg").read_text()


def test_a_saved_run_or_a_lesson_opens_however_it_arrives(studio, tmp_path):
    gridstudio.train("windy", "sarsa", steps=30).save(tmp_path / "kept.gsrun")
    app = studio(path=tmp_path / "kept.gsrun")
    assert app.main.steps == 30
    drop(app, next((resource_folder() / "lessons").glob("*.toml")))
    assert app.window.teaching.panel.isVisible()


def test_the_run_saves_as_a_gif(studio, tmp_path):
    app = studio("random-walk")
    app.run(steps=4)
    app.keys("Ctrl+Shift+P")
    app.choose_file(tmp_path / "run.gif")
    app.settle()
    assert (tmp_path / "run.gif").read_bytes().startswith(b"GIF89a")


def test_a_run_of_an_experiment_opens_in_the_main_window(studio):
    app = studio()
    run = Run(load_preset("windy"), "sarsa", {"alpha": 0.3}, seed=4)
    app.window.studies.show_experiments().run_chosen.emit((run, Until(episodes=12)))
    app.settle()
    alone = gridstudio.train("windy", "sarsa", episodes=12, alpha=0.3, seed=4)
    assert np.array_equal(app.main.snapshot.tables.q, alone.q)
    assert app.window.side.algorithm.form.values()["seed"] == 4


def test_the_rice_tool_opens_once(studio):
    app = studio()
    for _ in range(2):
        app.window.menus.actions["study.rice"].trigger()
    wait_until(lambda: app.window.findChild(RiceDialog).isVisible())
    assert len(app.window.findChildren(RiceDialog)) == 1


def test_an_opened_run_keeps_the_policy_that_it_evaluates(studio, tmp_path):
    app, table = studio("cliff-walking"), np.tile([0.0, 0.0, 0.0, 1.0], (48, 1))
    app.run(episodes=50)
    app.choose_algorithm("td0")
    app.window.studies.show_run(Run(app.document.world, "td0", {"policy": "last-run"}, 0, table))
    app.run(steps=10)
    app.session.retune(0, {"alpha": 0.3})
    for _ in range(2):
        app.run(steps=10)
        assert np.array_equal(app.main.config.policy_table, table)
        app.click("run.reset")


def test_quitting_waits_for_a_file_that_is_being_written(studio, tmp_path):
    app, go_on = studio("cliff-walking"), threading.Event()
    app.run(steps=100)
    app.session.worker.post(go_on.wait)
    app.window.exports.run_to(tmp_path / "kept.gsrun")
    app.window.close()
    assert app.window.isVisible()
    go_on.set()
    wait_until(lambda: not app.window.isVisible())
    assert gridstudio.open_run(tmp_path / "kept.gsrun").steps == 100
