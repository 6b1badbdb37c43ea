from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.gui.editor.generator_dialog import GeneratorDialog
from gridstudio.gui.editor.resize_dialog import ResizeDialog
from gridstudio.gui.editor.table_editor import TableEditor
from gridstudio.world.edits.tables import first_table
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.moves import OFFSETS
from tests.gui.desk import LEFT


def type_in(view, row, column, text):
    view.setCurrentIndex(view.model().index(row, column))
    QTest.keyClick(view, Qt.Key.Key_F2)
    line = next(line for line in view.findChildren(QLineEdit) if line.isVisible())
    line.setText(text)
    QTest.keyClick(line, Qt.Key.Key_Return)
    QTest.qWait(1)


def table(desk):
    window = desk(first_table())
    window.choose("world.table")
    return window, window.findChild(TableEditor)


def test_resize_about_an_anchor(desk):
    window = desk("S#G")
    window.run("world.resize")
    dialog = window.findChild(ResizeDialog)
    for box in dialog.boxes:
        box.setValue(2)
    QTest.mouseClick(dialog.pad.buttons[OFFSETS.index((1, 1))], LEFT)
    assert "cut off: 1" in dialog.effect.text()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    assert window.map == ["..", "#G"]
    window.run("edit.undo")
    assert window.map == ["S#G"]


def test_the_generator_gives_the_world_for_the_last_settings(desk):
    window = desk("S")
    window.run("file.generate")
    dialog = window.findChild(GeneratorDialog)
    dialog.form.fields["seed"].line.setText("7")
    dialog.form.commit()
    dialog.kinds.setCurrentIndex(dialog.kinds.findData("caves"))
    dialog.form.fields["rows"].line.setText("9")
    dialog.accept()
    window.settle()
    assert window.document.world == generate("caves", 9, 21, 7)


def test_the_generator_explains_a_world_that_cannot_be(desk):
    window = desk("S")
    window.run("file.generate")
    dialog = window.findChild(GeneratorDialog)
    for name in ("rows", "cols"):
        dialog.form.fields[name].line.setText("1")
    dialog.accept()
    window.settle()
    assert "two cells" in dialog.problem.text()
    assert dialog.isVisible()


def test_a_half_edited_table_is_kept_explained_and_saved(desk):
    window, editor = table(desk)
    world = window.document.world
    type_in(editor.transitions, 1, 3, "1/4")
    assert "sum to 0.75" in editor.problem.text()
    assert loads(dumps(world)) == world
    QTest.qWaitForWindowActive(editor)
    QTest.keyClick(editor.transitions, Qt.Key.Key_Insert)
    QTest.qWait(200)
    type_in(editor.transitions, 2, 2, "红烧肉")
    assert not editor.problem.isVisible()
    assert world.transitions[2].tolist() == (0, 1, 3, 0.25, 0, False)
    assert world.state_names[3] == "红烧肉"
    window.document.undo_stack.setIndex(0)
    assert world == first_table()
    assert editor.transitions.model().rowCount() == 4


def test_bad_entries_in_a_table_are_refused(desk):
    window, editor = table(desk)
    type_in(editor.transitions, 0, 3, "2")
    assert "Probability must be from 0 to 1" in editor.problem.text()
    type_in(editor.states, 0, 0, "B")
    assert "taken" in editor.problem.text()
    assert not window.document.modified


def test_starts_are_ticked_and_the_table_closes_with_its_world(desk):
    window, editor = table(desk)
    editor.states.setCurrentIndex(editor.states.model().index(1, 1))
    QTest.keyClick(editor.states, Qt.Key.Key_Space)
    assert window.document.world.starts == (0, 1)
    window.document.open(generate("empty", 2, 2))
    assert not editor.isVisible()
    window.drag((0, 1))
    assert window.steps == 1
