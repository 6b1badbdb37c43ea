import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridstudio.core.parameters import Parameter
from gridstudio.gui.document import Document
from gridstudio.gui.editor.rules_panel import RulesPanel
from gridstudio.gui.widgets.fields import exact_text
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.world.edits.inks import ERASER
from gridstudio.world.edits.shapes import line
from gridstudio.world.edits.tables import first_table
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import RULES

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def form(qtbot):
    form = ParameterForm(RULES)
    qtbot.addWidget(form)
    form.reports = []
    form.changed.connect(lambda *report: form.reports.append(report))
    form.show()
    return form


def enter(form, name, text):
    line = form.fields[name].line
    line.selectAll()
    QTest.keyClick(line, Qt.Key.Key_Delete)
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)


def panel_for(qtbot, world):
    document = Document(world)
    panel = RulesPanel(document)
    qtbot.addWidget(panel)
    panel.resize(270, 500)
    panel.show()
    return document, panel


@given(st.floats(allow_nan=False, allow_infinity=False) | st.fractions(0, 9).map(float))
def test_shown_numbers_read_back_exactly(number):
    assert Parameter("x", "", "", 0.0).parse(exact_text(number)) == number


def test_being_shown_and_entered_rounds_nothing(form):
    exact = {"slip": 2 / 3, "gamma": 1e-4, "diagonal_cost": math.sqrt(2), "moves": "king"}
    form.set_values(exact)
    for name in ("slip", "gamma", "diagonal_cost"):
        QTest.keyClick(form.fields[name].line, Qt.Key.Key_Return)
    assert exact.items() <= form.values().items()
    assert (form.reports, form.fields["slip"].line.text()) == ([], "2/3")


def test_bad_text_is_explained_and_changes_nothing(form):
    enter(form, "gamma", "1.5")
    assert form.problems["gamma"].text() == "Discount γ must be from 0 to 1, not 1.5."
    assert (form.values()["gamma"], form.reports, form.commit()) == (1, [], False)
    QTest.keyClick(form.fields["gamma"].line, Qt.Key.Key_Escape)
    assert not form.problems["gamma"].isVisible()


def test_only_an_optional_value_can_be_unset(form):
    enter(form, "goal_reward", "")
    enter(form, "step_reward", "")
    assert form.reports == [("goal_reward", None)]


def test_advanced_and_irrelevant_settings_are_out_of_sight(form):
    assert not form.fields["gusts"].isVisible()
    QTest.mouseClick(form.more, LEFT)
    assert form.fields["gusts"].isVisible()
    assert not form.fields["diagonal_cost"].isVisible()
    QTest.keyClick(form.fields["moves"].box, Qt.Key.Key_End)
    assert form.fields["diagonal_cost"].isVisible()
    assert form.minimumSizeHint().width() <= 250


def test_the_wheel_passes_over_unfocused_fields(form):
    for control in (form.fields["moves"].box, form.fields["gamma"].slider):
        control.clearFocus()
        place, none = QPointF(4, 4), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        phase = Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(place, place, QPoint(), QPoint(0, -120), *none, phase, False)
        QApplication.sendEvent(control, wheel)
    assert form.reports == []


def test_each_slider_drag_is_one_undo_step(qtbot):
    document, panel = panel_for(qtbot, GridWorld.from_rows("S.G"))
    slider = panel.discount.fields["gamma"].slider
    middle = slider.height() // 2
    for drag in ((slider.width() - 5, 40, 20, 5), (5, 20, 30)):
        QTest.mousePress(slider, LEFT, pos=QPoint(drag[0], middle))
        for x in drag[1:]:
            QTest.mouseMove(slider, QPoint(x, middle))
        QTest.mouseRelease(slider, LEFT, pos=QPoint(drag[-1], middle))
    assert document.undo_stack.count() == 2
    assert 0 < document.world.gamma < 1
    document.undo_stack.setIndex(0)
    assert document.world.gamma == panel.discount.values()["gamma"] == 1


def test_the_state_count_follows_the_flowers(qtbot):
    document, panel = panel_for(qtbot, GridWorld.from_rows("S**#G"))
    assert f"States: {document.world.to_mdp().standable.sum()}. " in panel.states.text()
    QTest.mouseClick(panel.unfold, LEFT)
    assert panel.form.fields["goal_reward"].isVisible()
    assert not panel.form.fields["pit_reward"].isVisible()
    document.edit(ERASER.paint(document.world.cells, line((0, 1), (0, 2))), "")
    qtbot.waitUntil(lambda: panel.states.text() == "States: 4")
    document.open(GridWorld.from_rows("*" * 30))
    assert "past the limit" in panel.states.text()
    document.open(first_table())
    assert panel.discount.values() == {"gamma": 0.9}
    assert not panel.form.isVisible()
