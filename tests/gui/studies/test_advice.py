"""Why is it not learning? In the window, with real clicks."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtTest import QTest

import gridstudio
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.cover import Cover
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.gui.widgets.link import Link
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.studies.advice.findings import Cause
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.gui.studio import LEFT, wait_until

DRAWN = Path(__file__).parents[2] / "studies" / "advice" / "drawn_maze.toml"


def run(app, steps):
    app.run(steps=steps)
    wait_until(lambda: (now := app.window.analysis.assessment) and now.steps == app.main.steps)
    app.settle()


def ask(app):
    app.activate()
    app.keys("Shift+F4")
    app.settle()
    return app.window.adviser.page


def flagged(app):
    marks = app.window.viewport.accents.flagged
    return [] if marks is None else np.flatnonzero(marks).tolist()


@pytest.fixture
def stuck(studio):
    """Q-learning that never explores, and has settled on a longer route."""
    app = studio("dyna-maze")
    app.choose_algorithm("q-learning")
    app.session.retune(0, {"epsilon": 0})
    run(app, 50_000)
    return app


def test_monte_carlo_on_a_drawn_maze_is_explained_and_a_method_that_learns_is_offered(studio):
    app = studio(gridstudio.load(DRAWN))
    app.choose_algorithm("mc-control")
    link = app.window.adviser.link
    assert not link.isVisible()
    run(app, 200_000)
    assert "its greedy route loops just now" in app.verdict
    assert link.isVisible()
    QTest.mouseClick(link, LEFT)
    app.settle()
    page = app.window.adviser.page
    assert app.window.side.currentWidget() is page
    assert page.advice.main.cause is Cause.METHOD
    assert flagged(app) == page.advice.symptoms[0].places.tolist() != []

    QTest.mouseClick(page.apply_buttons[0], LEFT)
    app.settle()
    wait_until(lambda: "found a best route" in app.verdict)
    assert app.main.algorithm.name == "q-learning"
    assert not link.isVisible()
    assert not flagged(app)
    assert page.status.text() == "This advice is of the run as it was."
    assert [each.text() for each in page.apply_buttons[:2]] == ["Applied", "Apply"]


def test_a_run_that_learns_well_is_never_offered_advice(studio):
    app = studio(gridstudio.load(DRAWN))
    for steps in (10_000, 22_000, 35_000, 70_000):
        run(app, steps)
        assert not app.window.adviser.link.isVisible()
    assert "found a best route" in app.verdict
    assert ask(app).advice.main.cause is Cause.LEARNED


def test_the_window_gives_what_tune_gives(stuck):
    assert "its route is 2 steps longer than the best" in stuck.verdict
    advice = ask(stuck).advice
    tuned = gridstudio.tune("dyna-maze", "q-learning", 50_000, epsilon=0)
    assert advice.main.cause == tuned.causes[0] == "epsilon-too-small"
    assert advice.winner.solved == tuned.solved
    assert [each.outcome for each in advice.trials] == [each["outcome"] for each in tuned.trials]


def test_each_finding_can_show_its_evidence_and_closing_takes_it_away(stuck):
    page = ask(stuck)
    assert flagged(stuck) == page.advice.causes[0].places.tolist()
    links = [each for each in page.findChildren(Link) if each.isVisible()]
    QTest.mouseClick(next(each for each in links if each.text() == "Show the evidence"), LEFT)
    assert flagged(stuck) == page.advice.symptoms[0].places.tolist()
    QTest.mouseClick(page.close_button, LEFT)
    assert not flagged(stuck)
    assert stuck.window.side.indexOf(page) < 0


def test_a_change_of_the_world_is_applied_and_can_be_undone(studio):
    app = studio(GridWorld.from_rows("H.S" + "." * 30 + "G"))
    run(app, 5000)
    assert app.window.adviser.link.isVisible()
    page = ask(app)
    assert page.advice.main.cause is Cause.GOAL_AVOIDED
    assert flagged(app) == [0]
    QTest.mouseClick(page.apply_buttons[0], LEFT)
    app.settle()
    wait_until(lambda: "found a best route" in app.verdict)
    assert not any(button.isEnabled() for button in page.apply_buttons)
    app.pane_area.world_pane.setFocus()
    app.keys("Ctrl+Z")
    assert app.document.world.rules == GridWorld.from_rows("SG").rules
    assert all(button.isEnabled() for button in page.apply_buttons)


def test_running_on_keeps_the_run(studio):
    app = studio("cliff-walking")
    run(app, 2000)
    page, restarts = ask(app), []
    app.session.restarted.connect(lambda: restarts.append(1))
    assert page.advice.main.cause is Cause.LONGER
    QTest.mouseClick(next(e for e in page.findChildren(Link) if "all" in e.text()), LEFT)
    QTest.mouseClick(next(each for each in page.apply_buttons if each.text() == "Run on"), LEFT)
    app.settle()
    wait_until(lambda: "found a best route" in app.verdict)
    assert not restarts


def test_a_users_class_is_run_again_only_when_asked(studio):
    made = []

    class Idle:
        def __init__(self, states, actions, alpha=0.1):
            self.q = np.zeros((states, actions))
            made.append(alpha)

        def act(self, state):
            return 0

        def learn(self, state, action, reward, next_state, done):
            self.q[state, action] = 1

    app = studio(GridWorld.from_rows("S.G"))
    app.session.reset([suggested_setup(app.document.world, to_algorithm(Idle))])
    run(app, 20_000)
    before = len(made)
    assert app.window.adviser.link.isVisible()
    page = ask(app)
    assert page.advice.main.cause is Cause.NEVER_REACHED
    assert len(made) == before
    QTest.mouseClick(page.allow, LEFT)
    wait_until(lambda: len(made) > before)


def test_cancelling_keeps_what_was_found(studio):
    app = studio(gridstudio.load(DRAWN))
    app.choose_algorithm("reinforce")
    run(app, 100_000)
    app.keys("Shift+F4")
    page = app.window.adviser.page
    wait_until(lambda: page.advice)
    app.window.jobs.cancel_all()
    wait_until(lambda: page.status.text() == "Stopped before all was tried.")
    assert page.advice.symptoms
    assert not page.advice.complete


def test_too_large_a_world_is_refused_on_the_page(studio):
    page = ask(studio(generate("empty", 250, 250)))
    assert "up to 50,000" in page.status.text()


def test_advice_gives_no_answer_away_and_leaves_with_its_world(stuck):
    page = ask(stuck)
    stuck.window.analysis.set_cover(Cover())
    assert stuck.window.side.indexOf(ask(stuck)) < 0
    assert not stuck.window.adviser.link.isVisible()
    stuck.window.analysis.set_cover(None)
    assert ask(stuck) is stuck.window.side.currentWidget()
    stuck.document.open(load_preset("windy"))
    assert stuck.window.side.indexOf(page) < 0
