import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gridstudio.core import text
from gridstudio.drawing.lenses import Lens
from gridstudio.files.lesson_file import LENSES, MOST_LEARNERS, course
from gridstudio.gui.live.session import MOST_LANES
from gridstudio.gui.rice.dialog import RiceDialog
from gridstudio.gui.teaching.prose import rich_text
from gridstudio.gui.teaching.worksheet_dialog import WorksheetDialog
from gridstudio.runs.teaching.lesson import read
from tests.gui.studio import LEFT, Studio

OWN = """format = 1
title = "<img src='x.png'> mine"
[[page]]
world = { map = "S#G" }
learners = [{ algorithm = "q-learning" }]
question = "How much?"
answer = { quantity = "value" }
"""


@pytest.fixture
def studio(qapp, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path / "data"))
    made = Studio("cliff-walking")
    yield made
    made.close()


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT)


def type_answer(card, typed):
    click(card.field)
    card.field.selectAll()
    QTest.keyClicks(card.field, typed.replace("−", "-"))
    QTest.keyClick(card.field, Qt.Key.Key_Return)


def choose(card, index):
    click(card.choices.button(index))
    click(card.check)


def begin(studio, row):
    studio.click("teach.lessons")
    panel = studio.window.teaching.panel
    lessons = panel.contents.list
    QApplication.processEvents()
    QTest.mouseClick(
        lessons.viewport(), LEFT, pos=lessons.visualItemRect(lessons.item(row)).center()
    )
    studio.settle()
    return panel


@pytest.mark.parametrize("row", range(len(course())))
def test_a_lesson_is_walked_to_its_end_with_a_wrong_and_a_right_answer(studio, monkeypatch, row):
    monkeypatch.setattr(text, "_language", ("en", "zh")[row % 2])
    panel = begin(studio, row)
    view, shown = panel.lesson, panel.lesson.page
    for page in view.lesson.pages:
        solution, question = shown.solution, page.question
        assert studio.document.world == page.world
        assert [setup.parameters for setup in studio.session.setups] == [
            learner.parameters for learner in page.learners
        ]
        assert shown.text.words == read(page.text, solution.fields)
        assert bool(studio.main.ticks) == bool(page.begin)
        if question and question.choices:
            right = solution.right_choices[0]
            choose(shown.answer, (right + 1) % len(question.choices))
        elif question:
            type_answer(shown.answer, "12345")
        if question:
            assert shown.verdict.heading.text().startswith("Not quite")
            assert shown.verdict.prose.words
            if question.choices:
                choose(shown.answer, right)
            else:
                type_answer(shown.answer, solution.fields["answer"])
            assert shown.verdict.heading.text() == "Right."
            assert shown.verdict.prose.words == read(question.explanation, solution.fields)
        assert studio.window.width() == 1366
        assert studio.board.width() > 600
        click(view.next)
        studio.settle()
    assert panel.contents.isVisible()
    assert panel.contents.done == {course()[row].stem}


def test_it_is_hidden_at_first_and_gives_the_palette_its_place_back(studio):
    window = studio.window
    assert window.tools.isVisible()
    studio.keys("Ctrl+L")
    assert window.teaching.panel.isVisible()
    assert not window.tools.isVisible()
    assert all(
        b.accessibleName() for b in window.teaching.panel.contents.findChildren(QAbstractButton)
    )
    click(window.teaching.panel.shut)
    assert window.tools.isVisible()
    assert not window.menus.actions["teach.lessons"].isChecked()


def test_a_lesson_is_taken_by_keyboard_alone(studio):
    studio.keys("Ctrl+L", "Down", "Return")
    studio.settle()
    view = studio.window.teaching.panel.lesson
    studio.keys("Tab", "-", "1", "5", "Return")
    assert view.page.verdict.heading.text() == "Right."
    for _ in range(2):
        while not view.next.hasFocus():
            studio.keys("Tab")
        studio.keys("Return")
        studio.settle()
    studio.keys("Tab", "Down", "Return")
    assert view.page.verdict.heading.text().startswith("Not quite")
    studio.keys("Up", "Return")
    assert view.page.verdict.heading.text() == "Right."


def test_skipped_questions_leave_it_undone_and_done_is_remembered(studio):
    panel = begin(studio, 8)
    for _ in panel.lesson.lesson.pages:
        click(panel.lesson.next)
        studio.settle()
    assert not panel.contents.done
    panel.contents.mark_done(course()[0].stem)
    later = Studio()
    try:
        assert later.window.teaching.panel.contents.list.currentRow() == 1
    finally:
        later.close()


def test_a_drawing_is_not_lost_without_asking(studio):
    studio.ink("wall")
    studio.drag((1, 1), (1, 3))
    drawing = studio.document.world.copy()
    panel = begin(studio, 0)
    studio.answer("Cancel")
    assert studio.document.world == drawing
    assert panel.contents.isVisible()


def test_giving_up_shows_the_answer_and_a_word_is_no_answer(studio):
    page = begin(studio, 0).lesson.page
    type_answer(page.answer, "eleven")
    assert "Type a number" in page.answer.problem.text()
    assert not page.verdict.isVisible()
    type_answer(page.answer, "12")
    click(page.verdict.show_answer)
    assert page.verdict.heading.text() == "The answer: 11"


def test_the_rice_opens_on_the_lesson_s_shape(studio):
    click(begin(studio, 3).lesson.page.tool)
    assert studio.window.findChild(RiceDialog).rice.true_area == 48


def test_a_teacher_s_file_opens_and_its_faults_are_told(studio, tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN.replace("question", "qestion"))
    for expected in ("Did you mean 'question'", ""):
        studio.keys("Ctrl+Shift+L")
        studio.choose_file(path)
        studio.settle()
        assert expected in studio.message
        path.write_text(OWN)
    view = studio.window.teaching.panel.lesson
    assert view.name.textFormat() == Qt.TextFormat.PlainText
    assert "no finite value" in view.page.problem.text()


def test_text_is_never_markup():
    shown = rich_text("<img src='a.png'> **b** <a href='c'>\n\n> <i>\n\n一行\n两行")
    assert "<img" not in shown
    assert "<a" not in shown
    assert "<i>" not in shown
    assert "<b>b</b>" in shown
    assert "一行两行" in shown


def test_files_know_the_window_s_lenses_and_lanes():
    assert [lens.name.lower() for lens in Lens] == list(LENSES)
    assert MOST_LEARNERS == MOST_LANES


def pose(studio):
    studio.keys("Ctrl+J")
    studio.settle()
    return studio.window.teaching.panel.exercise


@pytest.mark.parametrize("racing", [False, True])
def test_the_step_is_made_only_after_the_right_answer(studio, racing):
    if racing:
        studio.keys("Ctrl+K")
    studio.run(steps=300)
    exercise = pose(studio)
    for _ in range(2):
        puzzle = exercise.puzzle
        type_answer(exercise.answer, "999")
        studio.settle()
        assert studio.main.ticks == puzzle.tick - 1
        type_answer(exercise.answer, puzzle.key_text)
        studio.settle()
        assert studio.main.ticks == puzzle.tick
        assert studio.main.explanation.lines[-1].result.value == puzzle.value
        assert exercise.verdict.prose.words == puzzle.working[0]
        studio.keys("Return")
        studio.settle()
        assert exercise.puzzle.tick > puzzle.tick


def test_no_step_is_made_in_a_run_that_has_changed(studio):
    exercise = pose(studio)
    studio.click("run.reset")
    type_answer(exercise.answer, "-0.5")
    studio.settle()
    assert exercise.verdict.heading.text() == "Right."
    assert studio.main.ticks == 0
    assert "has changed" in exercise.problem.text()


def test_a_planner_s_lookahead_is_covered_meanwhile(studio):
    studio.choose_algorithm("value-iteration")
    exercise = pose(studio)
    assert not studio.board.q.pane.isVisible()
    type_answer(exercise.answer, "-1")
    assert studio.board.q.pane.isVisible()
    pose(studio)
    click(studio.window.teaching.panel.shut)
    assert studio.board.q.pane.isVisible()


def test_a_worksheet_is_written_and_the_run_is_untouched(studio, tmp_path):
    studio.run(steps=5)
    studio.keys("Ctrl+Shift+J")
    click(studio.window.findChild(WorksheetDialog).save)
    studio.choose_file(tmp_path / "sheet")
    studio.settle()
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert studio.main.steps == 5
