from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.editor.test_dialogs import table, type_in


def test_starts_are_weighed_in_the_table_editor(desk):
    window, editor = table(desk)
    model = editor.states.model()

    def chances():
        return [model.index(row, 3).data() for row in range(3)]

    type_in(editor.states, 1, 2, "3")
    assert chances() == ["25%", "75%", ""]
    assert window.document.world.to_mdp().start_probabilities.tolist() == [0.25, 0.75]
    type_in(editor.states, 1, 2, "-1")
    assert "Weight must be from 0" in editor.problem.text()
    editor.states.setCurrentIndex(model.index(0, 1))
    QTest.keyClick(editor.states, Qt.Key.Key_Space)
    assert chances() == ["", "100%", ""]
    type_in(editor.states, 1, 2, "")
    assert chances() == ["50%", "50%", ""]
    window.document.undo_stack.setIndex(0)
    assert chances() == ["100%", "", ""]
