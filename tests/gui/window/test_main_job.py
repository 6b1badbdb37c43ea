"""Paint a world, watch it learn, export the tables."""

import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli.main import main as command_line
from gridstudio.files.worlds.world_file import save_world
from gridstudio.runs.live.worker import UNTHROTTLED
from gridstudio.runs.snapshot import Region
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests.gui.studio import LEFT, SHARED_THREADS, wait_until

TABLES = ("values.csv", "q.csv", "policy.csv", "episodes.csv")


def read_all(folder):
    return [(folder / name).read_bytes() for name in TABLES]


def test_a_painted_maze_exports_what_the_command_line_gives(studio, tmp_path):
    app = studio(GridWorld.from_rows(*["......"] * 4))
    for ink, cells in (("start", [(3, 0)]), ("goal", [(0, 5)]), ("wall", [(1, 2), (3, 2)])):
        app.ink(ink)
        app.drag(*cells)
    app.ink("cliff")
    app.drag((3, 4), pane=app.pane_area.q.pane)
    app.type_into(app.window.side.algorithm.form, "alpha", "0.4")
    app.type_into(app.window.side.algorithm.form, "seed", "7")
    app.click("run.toggle")
    wait_until(lambda: app.main and app.main.episodes >= 3)
    app.keys("Space")
    app.settle()
    paused_at = app.main.steps
    app.click("run.step", "run.step", "run.step")
    app.settle()
    assert app.main.steps == paused_at + 3

    app.click("export.tables")
    app.choose_file(tmp_path / "window")
    app.settle()
    save_world(app.document.world, tmp_path / "maze.toml")
    flags = f"--algorithm q-learning --steps {app.main.steps} --alpha 0.4 --seed 7".split()
    assert (
        command_line(["train", str(tmp_path / "maze.toml"), *flags, "--out", str(tmp_path / "cli")])
        == 0
    )
    assert (app.document.world.kinds[1:, 2] == Kind.WALL).all()
    assert read_all(tmp_path / "window") == read_all(tmp_path / "cli")


def test_one_click_shows_learning_on_the_garden(studio):
    app = studio()
    app.window.speed.set_rate(10**5)
    app.click("run.toggle")
    wait_until(lambda: app.window.analysis.judgement.greedy is not None)
    # The exact answer can come before the agent has found any reward.
    wait_until(lambda: app.main.steps > 20_000)
    assert app.window.windowTitle().startswith("Garden")
    assert np.nanmax(app.pane_area.values.pane.snapshot.tables.values) > 0
    assert not app.pane_area.plot.empty


def test_painting_during_a_run_keeps_what_was_learned_and_reruns(studio, tmp_path):
    app = studio("cliff-walking")
    app.click("run.toggle")
    wait_until(lambda: app.main.steps > 200)
    app.paint((1, 3), (2, 3))
    wait_until(lambda: app.main.compiled.world.kinds[2, 3] == Kind.WALL)
    painted_at = app.main.steps
    wait_until(lambda: app.main.steps > painted_at + 100)
    app.click("run.toggle")
    app.window.exports.tables_to(tmp_path / "out")
    app.settle()
    assert painted_at > 200
    assert (
        command_line(
            ["rerun", str(tmp_path / "out" / "run.toml"), "--out", str(tmp_path / "again")]
        )
        == 0
    )
    assert read_all(tmp_path / "out") == read_all(tmp_path / "again")


def test_the_numbers_are_the_same_at_any_speed(studio):
    app, tables = studio("windy"), []
    for rate in (3000, UNTHROTTLED):
        app.click("run.reset")
        app.window.speed.set_rate(rate)
        app.session.start(steps=900)
        app.settle()
        tables.append(app.main.snapshot.tables.q)
    expected = gridstudio.train("windy", "sarsa", steps=900, alpha=0.5, epsilon=0.1).q
    assert all(np.array_equal(table, expected) for table in tables)


def test_episode_runs_one_episode_and_reset_forgets(studio):
    app = studio("random-walk")
    app.click("run.episode")
    app.settle()
    assert (app.main.episodes, app.session.running) == (1, False)
    assert "The episode ends." in app.window.strip.story.text()
    app.click("run.reset")
    app.settle()
    assert app.main.steps == 0


def test_a_planner_finishes_and_goes_on_after_an_edit(studio):
    app = studio("cliff-walking")
    app.choose_algorithm("value-iteration")
    app.run()
    assert app.main.snapshot.value_at((3, 0)) == -13
    assert not app.button("run.toggle").isEnabled()
    app.paint((2, 5))
    app.settle()
    app.click("run.toggle")
    app.settle()
    assert app.main.snapshot.value_at((3, 0)) == -15


def test_every_algorithm_runs_on_a_grid_and_on_a_table(studio):
    for world in ("garden", "braised-pork"):
        app = studio(world)
        for name in ALGORITHMS:
            app.choose_algorithm(name)
            app.run(ticks=400)
            app.window.grab()
            assert (app.main.algorithm.name, app.message) == (name, " ".join(app.main.notes))
            assert not app.message or "no bandit" in app.message
            assert app.main.ticks == 400 or app.main.finished


def test_a_world_that_cannot_run_says_why_and_loses_nothing(studio):
    app = studio(GridWorld.from_rows("S" + "." * 29, *["." * 30] * 3, "." * 29 + "G"))
    app.run(steps=500)
    learned = app.main.snapshot.tables.q
    app.ink("flower")
    app.drag((2, 0), (2, 29))
    wait_until(lambda: app.window.notes.rows)
    app.settle()
    assert "flower" in app.window.notes.rows[0].label.text()
    assert not app.button("run.toggle").isEnabled()
    app.keys("Ctrl+Z")
    app.settle()
    assert app.main.steps == 500
    assert np.array_equal(app.main.snapshot.tables.q, learned)
    assert app.button("run.toggle").isEnabled()


def test_an_algorithm_that_does_not_fit_says_so(studio):
    app = studio("teleport-5x5")
    app.choose_algorithm("shortest-path")
    assert "needs a goal" in app.window.notes.problem.label.text()
    app.choose_algorithm("value-iteration")
    assert not app.window.notes.isVisible()


def test_a_note_appears_while_painting_and_its_fix_works(studio):
    app = studio(GridWorld.from_rows("S.G"))
    app.paint((0, 1))
    wait_until(lambda: app.window.notes.rows)
    assert "cannot be reached" in app.window.notes.rows[0].label.text()
    QTest.mouseClick(app.window.notes.rows[0].button, LEFT)
    wait_until(lambda: not app.window.notes.rows)
    assert app.document.world.kinds[0, 1] == Kind.FLOOR


def test_a_scheduled_edit_shows_without_touching_the_drawing(studio):
    app = studio("blocking-maze")
    app.run(steps=1001)
    assert app.window.viewport.world.kinds[3, 8] == Kind.WALL
    assert app.document.world.kinds[3, 8] == Kind.FLOOR
    assert not app.document.modified
    app.click("run.reset")
    app.settle()
    assert app.window.viewport.world.kinds[3, 8] == Kind.FLOOR


def test_prediction_evaluates_the_last_runs_greedy_policy(studio):
    app = studio("cliff-walking")
    app.choose_algorithm("q-learning")
    app.run(episodes=2000)
    app.choose_algorithm("policy-evaluation")
    app.session.retune(0, {"policy": "last-run"})
    app.run()
    assert app.main.snapshot.value_at((3, 0)) == -13


def test_exporting_over_earlier_tables_asks_first(studio, tmp_path):
    (tmp_path / "values.csv").write_text("mine")
    app = studio("cliff-walking")
    app.window.exports.tables_to(tmp_path)
    app.answer("Cancel")
    app.settle()
    assert (tmp_path / "values.csv").read_text() == "mine"


def test_quitting_asks_about_the_drawing_and_then_ends_the_worker(studio):
    app = studio("cliff-walking")
    app.paint((0, 0))
    app.window.speed.set_rate(UNTHROTTLED)
    app.keys("Space", "Ctrl+Q")
    app.answer("Cancel")
    assert app.window.isVisible()
    app.window.close()
    app.answer("Don't save")
    wait_until(lambda: not app.window.isVisible())
    names = {thread.name for thread in threading.enumerate()} - SHARED_THREADS
    assert not [name for name in names if name.startswith("gridstudio")]


def test_closing_during_a_run_exits_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path))
    program = """
import sys
from PySide6.QtCore import QTimer
from gridstudio.cli.main import main
from gridstudio.gui import app

def open_and_run(*arguments, real=app.open_window):
    window = real(*arguments)
    session = window.session
    window.side.rules.discount.changed.emit("gamma", 0.9)
    window.document.undo_stack.setClean()
    session.frame_ready.connect(lambda: session.frame.furthest > 10**6 and window.close())
    session.start(flat_out=True)
    return window

app.open_window = open_and_run
sys.exit(main(["cliff-walking"]))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


def test_a_fault_in_painting_is_reported_and_does_not_crash(studio, qtbot):
    app = studio("cliff-walking")
    pane = app.pane_area.world_pane
    pane.snapshot = replace(pane.snapshot, overlays=None)
    with qtbot.captureExceptions() as raised:
        app.window.grab()
    pane.snapshot = None
    assert [kind for kind, *_ in raised] == [TypeError]


def test_a_frame_fits_its_world_though_it_was_asked_for_another(studio):
    for world, stale in (
        ("braised-pork", Region(0, 0, 9, 9)),
        ("windy", None),
        ("windy", Region(0, 0, 99, 99)),
    ):
        app = studio(world)
        app.session.look(region=stale)
        app.settle()
        assert app.main.snapshot.value_at((0, 0)) == 0
        assert np.isnan(app.main.snapshot.value_at((50, 0)))
