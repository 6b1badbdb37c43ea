"""After an unforeseen exception anywhere, what the window shows is true and it goes on working."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

import gridstudio
from gridstudio.engine.driver import Driver
from gridstudio.files.runs.project_file import open_saved_run
from gridstudio.gui.editor import changes, generator_dialog
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live import analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage import drafts, earlier_runs, opening, saver
from gridstudio.gui.storage.exception_hook import install_exception_hook
from gridstudio.gui.storage.log import log_path
from gridstudio.gui.teaching import exercise_view
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.live import live_runs, viewer
from gridstudio.runs.live.live_runs import LiveRuns, drawing_of
from gridstudio.runs.run import Run, Until
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests.eventful import assert_same_run
from tests.gui.studio import wait_until

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def app(studio):
    app = studio("cliff-walking")
    app.run(steps=200)
    uninstall = install_exception_hook(app.window, app.window.files)
    yield app
    uninstall()


@pytest.fixture
def inject(monkeypatch):
    """Makes a function raise so many times, before or after it has done its work."""

    def inject(owner, name, times=1, after=False):
        real, left = getattr(owner, name), [None] * times

        def faulty(*arguments, **options):
            if not left:
                return real(*arguments, **options)
            left.pop()
            if after:
                real(*arguments, **options)
            raise MemoryError

        monkeypatch.setattr(owner, name, faulty)
        return left

    return inject


def go_on(app):
    wait_until(lambda: log_path().exists() and app.question())
    assert "MemoryError" in log_path().read_text("utf-8")
    app.settle()
    while app.question():
        app.question().reject()
    app.activate()
    app.settle()


def assert_true_state(app):
    """The run is in the world on show, with the settings on show, and is what its past makes it."""
    app.run(steps=50)
    shown, session = app.session.worker.live, app.session
    assert (session.frame.problem, app.main.compiled.world) == ("", app.document.world)
    assert shown.main.runner.breakpoints == session.breakpoints
    for history, setup in zip(shown.histories, session.setups, strict=True):
        run, replay = history.run, history.run.again()
        assert (run.algorithm, run.parameters) == (setup.algorithm, setup.parameters)
        assert drawing_of(run) == app.document.world
        replay.run_until(Until(ticks=run.ticks))
        assert (run.steps, run.learner.q.tobytes()) == (replay.steps, replay.learner.q.tobytes())


def paint(app):
    app.paint((0, 2))


def retune(app):
    app.session.retune(0, {"alpha": 0.25})


def open_windy(app):
    app.window.files.open_source("windy")


def arm(app):
    app.session.set_breakpoints(Breakpoints(error_above=1e9))


@pytest.mark.parametrize(
    ("act", "owner", "name", "after", "steps"),
    [
        (paint, live_runs, "apply_edit", False, 200),
        (paint, GridWorld, "to_mdp", False, 200),
        (paint, Driver, "_configure", False, 200),
        (paint, Driver, "change", True, 200),
        (paint, viewer, "run_frame", False, 200),
        (retune, LiveRuns, "retune", False, 200),
        (retune, Driver, "_configure", True, 200),
        (arm, LiveRuns, "set_breakpoints", False, 200),
        (open_windy, LiveRuns, "open", False, 0),
        (open_windy, LiveRuns, "_project", False, 0),
        (open_windy, Run, "_install", False, 0),
        (lambda app: app.keys("Ctrl+K"), LiveRuns, "reset", False, 0),
        (lambda app: app.session.start(steps=9), Driver, "advance", False, 200),
        (lambda app: app.keys("."), Driver, "advance", True, 201),
        (lambda app: app.keys(","), Driver, "_configure", False, None),
        (lambda app: app.session.steer(0), Driver, "dictate", False, 200),
        (lambda app: app.keys("."), analysis, "_fetch", False, 201),
        (paint, analysis, "_target", False, 200),
        (paint, analysis, "find_notes", False, 200),
    ],
)
def test_one_fault_leaves_a_true_state(app, inject, act, owner, name, after, steps):
    left = inject(owner, name, after=after)
    act(app)
    go_on(app)
    assert not left
    assert steps in (None, app.main.steps)
    assert_true_state(app)
    assert app.window.analysis.judgement.judged
    if act is retune:
        assert app.main.config.parameters["alpha"] == 0.25


def test_a_world_that_the_worker_was_never_sent_is_caught_up_with(app, inject):
    inject(GridWorld, "copy")
    app.document.open(gridstudio.load("windy"))
    go_on(app)
    assert_true_state(app)


def test_a_lasting_fault_stops_the_run_and_says_so_until_it_is_over(app, inject):
    left = inject(GridWorld, "to_mdp", times=1000)
    paint(app)
    go_on(app)
    assert len(left) > 990
    assert (app.main, app.session.frame.problem) == (None, "There was not enough memory.")
    assert not app.button("run.toggle").isEnabled()
    left.clear()
    app.paint((0, 3))
    app.settle()
    assert app.main.steps == 200
    assert_true_state(app)


def test_a_fault_between_two_racers_edits_both_once(app, inject):
    app.keys("Ctrl+K")
    app.run(steps=100)
    inject(app.session.worker.live.histories[1], "change")
    paint(app)
    go_on(app)
    assert_true_state(app)


def test_painting_goes_on_after_a_large_edit_has_failed(app, inject, monkeypatch):
    monkeypatch.setattr(changes, "QUICK_CELLS", 0)
    inject(changes, "apply_edit")
    paint(app)
    go_on(app)
    app.paint((1, 5))
    app.settle()
    assert app.document.world.kinds[1, 5] == Kind.WALL
    assert_true_state(app)


def test_no_old_greedy_value_stays_when_the_new_one_fails(app, inject):
    assert app.window.analysis.judgement.judged
    inject(analysis, "evaluate", times=1000)
    app.keys(".")
    go_on(app)
    assert not app.window.analysis.judgement.judged


@pytest.mark.parametrize(
    ("owner", "name", "file"),
    [
        (saver, "save_world", "w.toml"),
        (saver, "save_project", "w.toml"),
        (saver, "save_project", "w.gsproj"),
        (LiveRuns, "capture", "w.gsproj"),
    ],
)
def test_a_failed_save_is_not_taken_for_one_and_can_be_made_again(
    app, inject, tmp_path, owner, name, file
):
    paint(app)
    app.settle()
    app.window.files.autosave.close(keep=False)  # or it might meet the fault first
    inject(owner, name)
    app.window.files.saver.write(tmp_path / file)
    go_on(app)
    assert app.window.isWindowModified()
    app.window.files.saver.write(tmp_path / file)
    app.settle()
    assert not app.window.isWindowModified()
    assert_same_run(open_saved_run(tmp_path / file), app.session.worker.live.main.run)


def test_a_failed_opening_leaves_the_run(app, inject):
    inject(opening, "read_world")
    open_windy(app)
    go_on(app)
    assert (app.main.steps, app.message) == (200, "There was not enough memory.")
    assert_true_state(app)


def test_failing_to_keep_a_draft_or_an_earlier_run_is_said_and_logged(app, inject):
    inject(earlier_runs, "store_project")
    app.keys("Ctrl+R")
    wait_until(lambda: "could not be kept" in app.message)
    inject(drafts, "save_world")
    paint(app)
    app.window.files.autosave.write_now()
    wait_until(lambda: "Autosave failed" in app.message)
    assert log_path().read_text("utf-8").count("Traceback") == 2
    app.window.files.autosave.write_now()
    draft = app.window.files.autosave.draft
    wait_until(lambda: draft.path.exists() and draft.read() == app.document.world)


def test_an_exercise_that_cannot_be_found_says_so_and_offers_another(app, inject):
    inject(exercise_view, "next_puzzle")
    app.keys("Ctrl+J")
    go_on(app)
    exercise = app.window.teaching.panel.exercise
    assert exercise.problem.text() == "There was not enough memory."
    exercise.another.click()
    wait_until(lambda: exercise.puzzle)


def test_the_generator_goes_on_after_a_fault(app, inject):
    inject(generator_dialog, "generate")
    app.keys("Ctrl+G")
    go_on(app)
    dialog = app.window.findChild(generator_dialog.GeneratorDialog)
    assert dialog.problem.text() == "There was not enough memory."
    dialog._reseed()
    wait_until(lambda: not dialog.problem.text())
    dialog.reject()


def check_a_table(app, folder):
    (folder / "v.csv").write_text("0\n")
    app.window.studies.show_check().check_file(folder / "v.csv")


def paste(app, folder):
    QApplication.clipboard().setText("#.\n.#\n")
    app.window.editor.paste()


def ask_why(app, folder):
    app.window.side.inspect(36)
    app.window.side.inspector.ask_why()


def load_a_rule(app, folder):
    (folder / "mine.py").write_text("")
    app.window.code.open_file(folder / "mine.py", run=True)


OTHER_JOBS = {
    "check": check_a_table,
    "paste": paste,
    "why": ask_why,
    "tables": lambda app, folder: app.window.exports.tables_to(folder / "out"),
    "run": lambda app, folder: app.window.exports.run_to(folder / "run.gsrun"),
    "map": lambda app, folder: app.window.files.export_to(folder / "map.txt"),
    "replay": lambda app, folder: app.window.studies.replay(folder / "log.csv"),
    "agent": load_a_rule,
    "open-run": lambda app, folder: app.window.studies.open_run(folder / "run.gsrun"),
    "dropped": lambda app, folder: app.window.files.dropped.emit(folder / "map.txt"),
    "lesson": lambda app, folder: app.window.teaching.open_lesson(folder / "lesson.toml"),
    "experiment": lambda app, folder: app.window.studies._show_figure(next(iter(FIGURES))),
}


@pytest.mark.parametrize("name", OTHER_JOBS)
def test_any_other_job_can_fail_and_says_so(app, monkeypatch, tmp_path, name):
    def fail(*arguments):
        raise MemoryError

    def failing(start):
        return lambda owner, title, work, *rest, **options: start(
            owner, title, fail if title else work, *rest, **options
        )

    with monkeypatch.context() as patch:
        patch.setattr(Jobs, "start", failing(Jobs.start))
        patch.setattr(Session, "call", failing(Session.call))
        OTHER_JOBS[name](app, tmp_path)
    app.settle()
    wait_until(app.question)
    said = [label.text() for label in app.window.findChildren(QLabel) if label.isVisible()]
    assert "There was not enough memory." in " ".join([*said, app.window.status.message])
    go_on(app)
    assert app.main.steps == 200
    assert_true_state(app)
