import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gridstudio.gui.code.code_edit import CodeEdit

KEYS = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab, "\b": Qt.Key.Key_Backspace}


@pytest.fixture
def edit(qtbot):
    qtbot.addWidget(edit := CodeEdit())
    return edit


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("if x:\ny\nz", "if x:\n    y\n    z"),
        ("if x:  # why\ny", "if x:  # why\n    y"),
        ("def f():\nreturn 1\nx", "def f():\n    return 1\nx"),
        ("if x:\nif y:\n\bz", "if x:\n    if y:\n    z"),
        ("ab\tc", "ab  c"),
        ("      \bx", "    x"),
    ],
)
def test_typing_indents_as_python_wants(edit, typed, text):
    for key in typed:
        QTest.keyClick(edit, KEYS.get(key, key))
    assert edit.toPlainText() == text


def test_tab_shifts_the_selected_lines_as_one_step(edit):
    edit.setPlainText("a\n  b\n")
    edit.selectAll()
    QTest.keyClick(edit, Qt.Key.Key_Tab)
    assert edit.toPlainText() == "    a\n      b\n"
    for _ in range(2):
        QTest.keyClick(edit, Qt.Key.Key_Backtab)
    assert edit.toPlainText() == "a\nb\n"
    edit.undo()
    assert edit.toPlainText() == "a\n  b\n"


def test_a_mark_stays_with_its_line(edit):
    edit.setPlainText("a\nb\nc")
    edit.mark(2, is_error=False)
    QTest.keyClick(edit, Qt.Key.Key_Return)
    assert edit.marked_line == 3
    edit.mark(99)
    assert edit.marked_line == 4


def test_colours_follow_strings_over_lines_and_wide_characters(edit):
    edit.setPlainText('x = """if\nif \'\'\'\n""" if y\n"😀" if y')

    def spans(line):
        formats = edit.document().findBlockByNumber(line).layout().formats()
        return [(each.start, each.length) for each in formats]

    assert [spans(line) for line in range(4)] == [
        [(4, 5)],
        [(0, 6)],
        [(0, 3), (4, 2)],
        [(0, 4), (5, 2)],
    ]
