"""A preset's constants, noisy rewards and starting tables, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gridstudio import load, solve
from gridstudio.gui.editor.rules_panel import RulesPanel
from gridstudio.gui.editor.table_editor import TableEditor
from tests.gui.studio import LEFT, wait_until


def rules_of(app):
    panel = app.window.findChild(RulesPanel)
    QTest.mouseClick(panel.unfold, LEFT)
    return panel


def choose_last(form, name):
    if not form.more.isChecked():
        QTest.mouseClick(form.more, LEFT)
    QTest.keyClick(form.fields[name].box, Qt.Key.Key_End)


def test_a_constant_builds_the_world_again_and_is_undone(studio):
    app = studio("gambler")
    form = rules_of(app).constants.form
    app.type_into(form, "heads", "0.5")
    app.type_into(form, "target", "10")
    app.run()
    assert app.document.world == load("gambler", heads=0.5, target=10)
    assert app.session.worker.live.main.run.learner.values[3] == pytest.approx(0.3, abs=0.01)
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert app.document.world == load("gambler")
    assert form.values() == {"heads": 0.4, "target": 100}


def test_a_large_table_is_built_once_for_a_drag(studio):
    app = studio(load("forest", states=10_000))
    slider, edits = rules_of(app).constants.form.fields["fire"].slider, []
    app.document.edited.connect(edits.append)
    middle = slider.height() // 2
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 10 + 4, middle))
    slider.setSliderDown(True)
    for position in (3, 4, 5):
        slider.setSliderPosition(slider.maximum() * position // 10)
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() // 2, middle))
    wait_until(lambda: edits)
    assert app.document.world.constants["fire"] == pytest.approx(0.5, abs=0.05)
    assert len(edits) <= 2


def test_typing_noise_into_a_row_makes_it_a_plain_table(studio):
    app = studio("recycling-robot")
    panel = rules_of(app)
    app.keys("T")
    model = app.window.findChild(TableEditor).transitions.model()
    model.setData(model.index(0, 4), "2 +- 0.5")
    assert model.data(model.index(0, 4), Qt.ItemDataRole.DisplayRole) == "2 ± 0.5"
    assert app.document.world.to_mdp().reward_sd[0] == 0.5
    assert not panel.constants.isVisible()
    app.document.undo_stack.undo()
    assert panel.constants.isVisible()


def test_a_learner_starts_from_files_which_another_world_does_not_get(studio, tmp_path):
    best = solve("russell-norvig-4x3")
    best.export(tmp_path)
    app = studio("russell-norvig-4x3")
    app.choose_algorithm("policy-iteration")
    for name, file in (("initial", "values.csv"), ("initial_policy", "policy.csv")):
        choose_last(app.window.side.algorithm.form, name)
        app.choose_file(tmp_path / file)
        wait_until(lambda name=name: app.session.setups[0].parameters[name] == "table")
    app.settle()
    run = app.session.worker.live.main.run
    playing = run.mdp.playing
    assert run.learner.values[playing] == pytest.approx(best.tables.values[playing])
    assert np.array_equal(run.learner.policy_table[playing], best.greedy_policy[playing])
    app.new_grid(3, 3)
    app.run(steps=5)
    assert app.session.setups[0].parameters["initial"] == "zero"
    assert app.main.steps == 5


def test_long_numbers_are_shown_rounded_and_edited_whole(studio):
    app = studio(load("jacks-car-rental", cars=2))
    app.keys("T")
    model = app.window.findChild(TableEditor).transitions.model()
    shown, typed = (model.data(model.index(0, 3), role) for role in (0, Qt.ItemDataRole.EditRole))
    assert shown == "0.0067379"
    assert float(typed) == app.document.world.transitions["probability"][0]
