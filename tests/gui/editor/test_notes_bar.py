import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gridstudio.gui.editor.notes_bar import NotesBar
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes import find_notes
from tests.gui.desk import LEFT


@pytest.fixture
def noted(desk):
    window = desk("S#G")
    bar = NotesBar(window.document)
    window.layout().addWidget(bar)
    return window, bar, find_notes(window.document.world)


def test_a_fix_is_an_undoable_edit(noted, qtbot):
    window, bar, notes = noted
    assert not bar.isVisible()
    with qtbot.waitSignal(bar.flagged) as flagged:
        bar.show_notes(notes)
    assert list(flagged.args[0]) == list(notes[0].cells)
    QTest.mouseClick(bar.rows[0].button, LEFT)
    assert window.map == ["S.G"]
    window.run("edit.undo")
    assert window.map == ["S#G"]


def test_a_fix_for_an_earlier_world_waits(noted):
    window, bar, notes = noted
    bar.show_notes(notes)
    window.drag((0, 0))
    assert not bar.rows[0].button.isEnabled()


def test_a_message_is_plain_text_and_goes_when_dismissed_or_outdated(noted):
    window, bar, _ = noted
    for send_away in (bar.dismiss.click, lambda: window.document.open(GridWorld.from_rows("S"))):
        bar.show_message("<b>maze</b>.txt")
        assert bar.isVisible()
        assert bar.message.label.textFormat() == Qt.TextFormat.PlainText
        send_away()
        assert not bar.isVisible()
