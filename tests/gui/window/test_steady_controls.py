"""Controls stay where they are, and say what they hold."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.algorithms.samples import grid
from tests.gui.window.test_representations import choose


@pytest.fixture
def app(studio):
    return studio(grid("S.#.", "...G", gamma=0.9))


def test_step_stays_under_the_pointer_when_more_layouts_are_offered(app):
    def shown():
        QApplication.processEvents()
        return [button for button in app.window.menus.buttons.values() if button.isVisible()]

    before, place = len(shown()), app.button("run.step").geometry()
    choose(app, "tiles")
    assert len(shown()) == before + 3
    assert app.button("run.step").geometry() == place


def test_a_block_width_that_is_left_to_the_world_says_so(app):
    choose(app, "tiles")
    form = app.window.side.algorithm.form
    line = form.fields["block"].line
    assert (line.text(), line.placeholderText()) == ("", "automatic")
    app.type_into(form, "block", "2")
    assert (line.text(), form.values()["block"]) == ("2", 2)
    line.setFocus()
    line.selectAll()
    for key in (Qt.Key.Key_Delete, Qt.Key.Key_Return):
        QTest.keyClick(line, key)
    assert (line.text(), form.values()["block"]) == ("", 0)
    app.type_into(form, "block", "0")
    assert (line.text(), form.values()["block"]) == ("", 0)
