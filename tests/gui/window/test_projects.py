"""Saving, coming back, and getting back a run that was replaced."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMenu

import gridstudio
from gridstudio.cli.main import main
from gridstudio.files.runs.project_file import open_project, open_saved_run
from gridstudio.files.worlds.loading import read_world
from gridstudio.files.worlds.world_file import save_world
from gridstudio.gui.app import open_window
from gridstudio.gui.storage import autosave
from gridstudio.runs.agents.loading import load_agent
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.world.cells import Kind
from gridstudio.world.edits.tables import first_table
from tests.eventful import assert_same_run
from tests.files.runs.test_project_file import AGENT, FROZEN, sample
from tests.gui import studio as studio_module
from tests.gui.studio import wait_until

MAZE = """# Homework 2
format = 1
map = '''
S...
.#..
...G
'''

[rules]
gamma = 0.9  # as in the lecture
"""


@pytest.fixture
def maze(tmp_path):
    (tmp_path / "maze.toml").write_text(MAZE)
    return tmp_path / "maze.toml"


def runs_of(app):
    return [history.run for history in app.session.worker.live.histories]


def set_alpha(app, text):
    app.type_into(app.window.side.algorithm.form, "alpha", text)
    app.settle()


def trained(app):
    app.run(steps=300)
    set_alpha(app, "0.37")
    app.run(steps=200)
    return runs_of(app)


def press(app, *keys):
    app.activate()
    app.keys(*keys)
    app.settle()


def quit_(app):
    app.keys("Ctrl+Q")
    assert not app.window.isVisible()


def earlier(app):
    """The entries of Run > Earlier runs, newest first."""
    written = []
    app.window.files.earlier.perform(lambda: written.append(True))
    wait_until(lambda: written)
    menu = QMenu(app.window)
    app.window.files.earlier.fill_menu(menu)
    return [action for action in menu.actions() if action.isEnabled()]


def go_back(app, index=0):
    earlier(app)[index].trigger()
    app.settle()


def assert_shows(app, runs):
    for shown, run in zip(runs_of(app), runs, strict=True):
        assert_same_run(shown, run)
    assert app.main.steps == runs[0].steps


@pytest.mark.parametrize("read_beforehand", [False, True])
def test_a_world_file_stays_plain_and_its_learning_comes_back(
    studio, maze, monkeypatch, read_beforehand
):
    app = studio(path=maze)
    app.paint((0, 2))
    first = app.session.setups[0].parameters
    runs = trained(app)
    press(app, "Ctrl+S")
    assert not app.window.isWindowModified()
    assert maze.read_text() == MAZE.replace("S...", "S.#.")
    assert "maze.toml.gsproj" in app.message
    quit_(app)

    if read_beforehand:  # as the command line does

        def opener(application, loaded, path, agent):
            return open_window(application, read_world(path), path)

        monkeypatch.setattr(studio_module, "open_window", opener)
    app = studio(path=maze)
    assert_shows(app, runs)
    assert app.window.side.algorithm.form.values()["alpha"] == 0.37
    assert (app.document.path, app.window.isWindowModified(), app.message) == (maze, False, "")
    app.session.seek(100)
    app.settle()
    assert app.window.side.algorithm.form.values()["alpha"] == first["alpha"]
    assert app.window.isWindowModified()
    assert_same_run(runs_of(app)[0], gridstudio.train(maze, "q-learning", steps=100, **first).run)


def test_a_world_with_no_learning_gets_no_companion(studio, maze):
    app = studio(gridstudio.load(maze))
    app.paint((0, 2))
    app.window.files.saver.write(maze)
    app.settle()
    assert [path.name for path in maze.parent.glob("maze*")] == ["maze.toml"]


def test_a_race_on_a_preset_is_saved_as_one_file(studio, tmp_path):
    app = studio("cliff-walking")
    press(app, "Ctrl+K")
    runs = trained(app)
    app.session.retune(1, seed=9)
    app.session.set_breakpoints(armed := Breakpoints((3,), (5, 1), error_above=50.0))
    app.session.seek(400)
    app.settle()
    app.keys("Ctrl+S")
    app.choose_file(tmp_path / "race")
    app.settle()
    quit_(app)
    app = studio(path=tmp_path / "race.gsproj")
    assert_shows(app, runs)
    assert ([each.seed for each in app.session.setups], app.session.breakpoints) == ([0, 9], armed)
    assert (app.main.ticks, app.session.frame.furthest) == (400, 500)
    assert_same_run(open_saved_run(tmp_path / "race.gsproj", 1), runs[1])


def test_the_frozen_project_opens_in_the_window(studio):
    app = studio(path=FROZEN)
    assert [run.ticks for run in runs_of(app)] == [*(run.ticks for run in sample().runs), 0]
    assert_same_run(runs_of(app)[0], sample().runs[0])


def test_runs_meet_what_was_edited_by_hand(studio, maze):
    app = studio(path=maze)
    trained(app)
    press(app, "Ctrl+S")
    quit_(app)
    maze.write_text(MAZE.replace("S...", "S#.."))
    for app in (studio(), studio(path=maze)):
        assert (app.main.steps, app.main.compiled.world.kinds[0, 1]) == (500, Kind.WALL)
        assert "has changed since" in app.message


def test_runs_of_another_kind_of_world_are_set_aside(studio, maze):
    app = studio(path=maze)
    runs = trained(app)
    press(app, "Ctrl+S")
    quit_(app)
    save_world(first_table(), maze)
    app = studio(path=maze)
    assert (app.main.steps, app.main.compiled.world) == (0, first_table())
    assert "Earlier runs" in app.message
    go_back(app)
    assert_shows(app, runs)


def test_a_damaged_companion_costs_neither_the_world_nor_itself(studio, maze):
    companion = maze.with_name("maze.toml.gsproj")
    companion.write_bytes(b"PK half a file")
    app = studio(path=maze)
    assert "not its learners and runs" in app.message
    runs = trained(app)
    press(app, "Ctrl+S")
    assert maze.with_name("maze.toml.gsproj.old").read_bytes() == b"PK half a file"
    assert_same_run(open_project(companion).runs[0], runs[0])


def test_saving_over_another_windows_runs_keeps_them(studio, maze):
    first, second = studio(path=maze), studio(path=maze)
    first.run(steps=77)
    press(first, "Ctrl+S")
    second.run(steps=5)
    second.window.files.saver.write(maze)
    second.settle()
    assert open_saved_run(maze).steps == 5
    go_back(second)
    assert second.main.steps == 77


def test_a_launch_comes_back_to_where_the_user_quit(studio, maze):
    app = studio(path=maze)
    runs = trained(app)
    quit_(app)
    for _ in range(2):
        app = studio()
        assert_shows(app, runs)
        assert (app.document.path, app.message, app.question()) == (maze, "", None)
        assert app.window.isWindowModified()
        quit_(app)
    app = studio("windy")
    assert not app.window.files.offer_recovery()
    go_back(app)
    assert_shows(app, runs)


def test_quitting_before_the_last_work_is_back_keeps_its_place(studio, qapp):
    app = studio("cliff-walking")
    runs = trained(app)
    quit_(app)
    open_window(qapp).close()
    assert_shows(studio(), runs)


def test_the_command_line_and_python_take_a_project(studio, tmp_path, capsys):
    app, path = studio("cliff-walking"), tmp_path / "cliff.gsproj"
    press(app, "Ctrl+K")
    runs = trained(app)
    app.window.files.saver.write(path)
    app.settle()
    assert gridstudio.load(path) == app.document.world
    assert_same_run(gridstudio.open_run(path, 1).run, runs[1])
    assert main(["solve", str(path)]) == 0
    assert "-13" in capsys.readouterr().out


def test_the_settings_of_an_algorithm_that_was_left_come_back_too(studio):
    app = studio("cliff-walking")
    set_alpha(app, "0.37")
    app.choose_algorithm("value-iteration")
    quit_(app)
    app = studio()
    app.choose_algorithm("q-learning")
    assert app.session.setups[0].parameters["alpha"] == 0.37


def test_a_launch_comes_back_after_a_crash(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_MS", 10)
    monkeypatch.setattr(autosave, "_REST_PER_WRITE", 0)
    app = studio("cliff-walking")
    app.paint((0, 2))
    runs = trained(app)
    path = app.window.files.autosave.draft.path
    wait_until(lambda: path.with_suffix(".toml.gsproj").exists())
    wait_until(lambda: open_saved_run(path).steps == 500)
    # The disk as a crash would leave it. Its lock names a process that lives: this one.
    crashed = tmp_path / "crashed"
    (crashed / "autosave").mkdir(parents=True)
    for each in path.parent.glob(f"{path.stem}*"):
        shutil.copy(each, crashed / "autosave")
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(crashed))
    app = studio()
    assert_shows(app, runs)
    assert (app.document.modified, app.document.world.kinds[0, 2]) == (True, Kind.WALL)
    assert "recovered" in app.message


def test_refusing_to_save_drops_the_drawing_but_not_the_run(studio, maze):
    app = studio(path=maze)
    app.paint((0, 2))
    runs = trained(app)
    app.keys("Ctrl+Q")
    app.answer("Don't save")
    app = studio()
    assert (app.document.path, app.document.world) == (maze, gridstudio.load(maze))
    go_back(app)
    assert_shows(app, runs)


def start_a_lesson(app):
    lessons = Path(gridstudio.__file__).parents[1] / "resources" / "lessons"
    app.window.teaching.open_lesson(min(lessons.glob("*.toml")))


@pytest.mark.parametrize(
    "replace",
    [
        lambda app: app.window.files.open_source("windy"),
        lambda app: app.new_grid(5, 6),
        lambda app: app.keys("Ctrl+Shift+N"),
        lambda app: app.keys("Ctrl+R"),
        lambda app: app.keys("Ctrl+K"),
        lambda app: app.keys("Ctrl+Shift+K"),
        lambda app: app.choose_algorithm("expected-sarsa"),
        start_a_lesson,
    ],
    ids=["preset", "new", "table", "reset", "rival", "end-race", "algorithm", "lesson"],
)
def test_whatever_replaces_a_race_leaves_a_way_back(studio, replace):
    app = studio("cliff-walking")
    press(app, "Ctrl+K")
    runs, world = trained(app), app.document.world.copy()
    replace(app)
    app.settle()
    assert app.question() is None
    assert runs_of(app)[0] is not runs[0]
    (entry,) = earlier(app)
    assert "Q-learning / Sarsa" in entry.text()
    assert "steps: 500" in entry.text()
    go_back(app)
    assert_shows(app, runs)
    assert (app.document.world, app.session.setups[0].parameters["alpha"]) == (world, 0.37)
    press(app, "Ctrl+R")
    assert sum("steps: 500" in each.text() for each in earlier(app)) == 1


@pytest.mark.parametrize(
    "turn",
    [
        lambda app: app.paint((0, 2)),
        lambda app: set_alpha(app, "1"),
        lambda app: app.session.steer(0),
    ],
    ids=["paint", "retune", "steer"],
)
def test_going_another_way_after_a_rewind_keeps_the_first_way(studio, turn):
    app = studio("cliff-walking")
    trained(app)
    at_end = app.session.capture().result().runs[0].learner.tables["q"]
    app.session.seek(100)
    app.settle()
    turn(app)
    app.settle()
    assert app.session.frame.furthest <= 101
    assert "rewound to step 100" in earlier(app)[0].text()
    app.document.undo_stack.setClean()
    go_back(app)
    app.session.seek(500)
    app.settle()
    assert (runs_of(app)[0].learner.q == at_end).all()
    assert app.document.world == gridstudio.load("cliff-walking")


def test_an_own_agent_is_said_to_be_unsaved_and_kept_until_quitting(studio, maze):
    (source := maze.with_name("mine.py")).write_text(AGENT)
    app = studio(path=maze, agent=load_agent(str(source)))
    app.run(steps=20)
    press(app, "Ctrl+S")
    assert "without the run of Mine" in app.message
    app.choose_algorithm("sarsa")
    assert "until you quit" in earlier(app)[0].text()
    go_back(app)
    app.run(steps=5)
    assert (app.main.steps, earlier(app)) == (25, [])
    quit_(app)
    app = studio()
    assert "Mine was your own agent" in app.message
    assert not app.session.setups[0].algorithm.is_agent
