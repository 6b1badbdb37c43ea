"""Choosing a representation in the form, and painting its groups."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import gridstudio
from tests.algorithms.samples import grid


def choose(app, features):
    field = app.window.side.algorithm.form.fields["features"]
    box, wanted = field.box, list(field.parameter.choices).index(features)
    QTest.mouseClick(box, Qt.MouseButton.LeftButton)
    box.view().setCurrentIndex(box.model().index(wanted, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    app.settle()


@pytest.fixture
def app(studio):
    app = studio(grid("S.#.", "...G", gamma=0.9))
    app.choose_algorithm("td0")
    return app


def test_a_new_representation_begins_a_run_with_a_rate_to_suit(app):
    form = app.window.side.algorithm.form
    app.type_into(form, "alpha", "0.16")
    app.run(steps=20)
    assert not form.fields["order"].isVisible()
    choose(app, "fourier")
    assert (app.main.steps, form.values()["alpha"]) == (0, 0.01)
    app.type_into(form, "order", "1")
    app.run(steps=20)
    assert app.main.config.parameters["alpha"] == 0.04
    app.choose_algorithm("dyna-q")
    assert app.window.side.algorithm.form.values()["alpha"] == 0.16
    app.choose_algorithm("td0")
    assert app.main.config.parameters["alpha"] == 0.04


def test_value_leaks_through_a_wall_within_a_painted_group(app):
    brush = app.window.tools.buttons["cell.group"]
    assert not brush.isVisible()
    choose(app, "groups")
    app.type_into(app.window.side.algorithm.form, "block", "1")
    QTest.mouseClick(brush, Qt.MouseButton.LeftButton)
    app.drag((0, 1), (0, 3))
    app.run(steps=60)
    values = app.window.session.worker.live.main.run.learner.estimates
    assert values[1] == values[3] != values[0]


def test_features_come_from_a_file(app, tmp_path):
    np.savetxt(path := tmp_path / "x.csv", np.full((8, 1), 2.0))
    app.type_into(app.window.side.algorithm.form, "alpha", "0.1")
    choose(app, "matrix")
    app.choose_file(path)
    app.run(steps=20)
    assert app.main.config.parameters["alpha"] == 0.025
    assert app.window.session.worker.live.main.run.learner.weights.shape == (1, 1)


def test_the_short_corridor_is_judged_by_its_chances_and_not_by_a_greedy_route(studio):
    app = studio(gridstudio.load("short-corridor"))
    app.run(episodes=5)
    right = app.window.session.worker.live.main.run.learner.own_policy(np.array([0]))[0, 1]
    exact = (2 * right - 4) / (right * (1 - right))
    assert f"it earns −{-exact:.3g}; the best earns −3" in app.verdict
