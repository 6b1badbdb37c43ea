from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gridstudio.core import text
from gridstudio.core.limits import MAX_RACERS
from gridstudio.files.lessons.lesson_file import MOST_LEARNERS, course
from gridstudio.gui.studies.rice.dialog import RiceDialog
from gridstudio.gui.teaching.prose import rich_text
from gridstudio.gui.teaching.worksheet_dialog import WorksheetDialog
from gridstudio.studies.teaching.lesson import read
from gridstudio.world.edits import SetRules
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
def classroom(studio):
    return studio("cliff-walking")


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


def begin(classroom, row):
    classroom.click("teach.lessons")
    panel = classroom.window.teaching.panel
    lessons = panel.contents.list
    QApplication.processEvents()
    QTest.mouseClick(
        lessons.viewport(), LEFT, pos=lessons.visualItemRect(lessons.item(row)).center()
    )
    classroom.settle()
    return panel


@pytest.mark.parametrize("row", range(len(course())))
def test_a_lesson_is_walked_to_its_end_with_a_wrong_and_a_right_answer(classroom, monkeypatch, row):
    monkeypatch.setattr(text, "_language", ("en", "zh")[row % 2])
    panel = begin(classroom, row)
    view, shown = panel.lesson, panel.lesson.page
    for page in view.lesson.pages:
        solution, question = shown.solution, page.question
        assert classroom.document.world == page.world
        assert [setup.parameters for setup in classroom.session.setups] == [
            learner.parameters for learner in page.learners
        ]
        assert shown.text.words == read(page.text, solution.fields)
        assert bool(classroom.main.ticks) == bool(page.begin)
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
        assert classroom.window.width() == 1366
        assert classroom.pane_area.width() > 600
        click(view.next)
        classroom.settle()
    assert panel.contents.isVisible()
    assert panel.contents.done == {course()[row].stem}


def test_it_is_hidden_at_first_and_gives_the_palette_its_place_back(classroom):
    window = classroom.window
    assert window.tools.isVisible()
    classroom.keys("Ctrl+L")
    assert window.teaching.panel.isVisible()
    assert not window.tools.isVisible()
    assert all(
        b.accessibleName() for b in window.teaching.panel.contents.findChildren(QAbstractButton)
    )
    click(window.teaching.panel.shut)
    assert window.tools.isVisible()
    assert not window.menus.actions["teach.lessons"].isChecked()


def test_a_lesson_is_taken_by_keyboard_alone(classroom):
    classroom.keys("Ctrl+L", "Down", "Return")
    classroom.settle()
    view = classroom.window.teaching.panel.lesson
    classroom.keys("Tab", "-", "1", "5", "Return")
    assert view.page.verdict.heading.text() == "Right."
    for _ in range(2):
        while not view.next.hasFocus():
            classroom.keys("Tab")
        classroom.keys("Return")
        classroom.settle()
    classroom.keys("Tab", "Down", "Return")
    assert view.page.verdict.heading.text().startswith("Not quite")
    classroom.keys("Up", "Return")
    assert view.page.verdict.heading.text() == "Right."


def test_skipped_questions_leave_it_undone_and_done_is_remembered(classroom):
    panel = begin(classroom, 8)
    for _ in panel.lesson.lesson.pages:
        click(panel.lesson.next)
        classroom.settle()
    assert not panel.contents.done
    panel.contents.mark_done(course()[0].stem)
    later = Studio()
    try:
        assert later.window.teaching.panel.contents.list.currentRow() == 1
    finally:
        later.close()


def test_a_drawing_is_not_lost_without_asking(classroom):
    classroom.ink("wall")
    classroom.drag((1, 1), (1, 3))
    drawing = classroom.document.world.copy()
    panel = begin(classroom, 0)
    classroom.answer("Cancel")
    assert classroom.document.world == drawing
    assert panel.contents.isVisible()


def test_a_click_in_a_lesson_inspects_until_the_page_is_turned(classroom):
    panel, side = begin(classroom, 4), classroom.window.side
    classroom.drag((2, 1), (2, 1))
    assert side.inspecting
    assert classroom.document.world == panel.lesson.lesson.pages[0].world
    click(panel.lesson.next)
    classroom.settle()
    assert not side.inspecting


def test_rules_tried_in_a_lesson_need_no_saving_but_a_drawing_does(classroom):
    panel, document = begin(classroom, 0), classroom.document
    document.edit(SetRules(replace(document.world.rules, gamma=0.5)), "")
    assert not classroom.window.isWindowModified()
    click(panel.lesson.next)
    classroom.settle()
    assert panel.lesson.index == 1
    click(panel.shut)
    classroom.ink("wall")
    classroom.drag((2, 1), (2, 1))
    classroom.keys("Ctrl+L")
    document.edit(SetRules(replace(document.world.rules, gamma=0.5)), "")
    assert classroom.window.isWindowModified()


def test_giving_up_shows_the_answer_and_a_word_is_no_answer(classroom):
    page = begin(classroom, 0).lesson.page
    type_answer(page.answer, "eleven")
    assert "Type a number" in page.answer.problem.text()
    assert not page.verdict.isVisible()
    type_answer(page.answer, "12")
    click(page.verdict.show_answer)
    assert page.verdict.heading.text() == "The answer: 9"


def test_the_rice_opens_on_the_lesson_s_shape(classroom):
    click(begin(classroom, 3).lesson.page.tool)
    assert classroom.window.findChild(RiceDialog).rice.true_area == 48


def test_a_teacher_s_file_opens_and_its_faults_are_told(classroom, tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN.replace("question", "qestion"))
    for expected in ("Did you mean 'question'", ""):
        classroom.keys("Ctrl+Shift+L")
        classroom.choose_file(path)
        classroom.settle()
        assert expected in classroom.message
        path.write_text(OWN)
    view = classroom.window.teaching.panel.lesson
    assert view.name.textFormat() == Qt.TextFormat.PlainText
    assert "no finite value" in view.page.problem.text()


def test_text_is_never_markup():
    shown = rich_text("<img src='a.png'> **b** <a href='c'>\n\n> <i>\n\n一行\n两行")
    assert "<img" not in shown
    assert "<a" not in shown
    assert "<i>" not in shown
    assert "<b>b</b>" in shown
    assert "一行两行" in shown


def test_files_know_the_window_s_racers():
    assert MOST_LEARNERS == MAX_RACERS


def pose(classroom):
    classroom.keys("Ctrl+J")
    classroom.settle()
    return classroom.window.teaching.panel.exercise


@pytest.mark.parametrize("racing", [False, True])
def test_the_step_is_made_only_after_the_right_answer(classroom, racing):
    if racing:
        classroom.keys("Ctrl+K")
    classroom.run(steps=300)
    exercise = pose(classroom)
    for _ in range(2):
        puzzle = exercise.puzzle
        type_answer(exercise.answer, "999")
        classroom.settle()
        assert classroom.main.ticks == puzzle.tick - 1
        type_answer(exercise.answer, puzzle.key_text)
        classroom.settle()
        assert classroom.main.ticks == puzzle.tick
        assert classroom.main.explanation.lines[-1].result.value == puzzle.value
        assert exercise.verdict.prose.words == puzzle.working[0]
        classroom.keys("Return")
        classroom.settle()
        assert exercise.puzzle.tick > puzzle.tick


def test_no_step_is_made_in_a_run_that_has_changed(classroom):
    exercise = pose(classroom)
    classroom.click("run.reset")
    type_answer(exercise.answer, "-0.5")
    classroom.settle()
    assert exercise.verdict.heading.text() == "Right."
    assert classroom.main.ticks == 0
    assert "has changed" in exercise.problem.text()


def test_a_planner_s_lookahead_is_covered_meanwhile(classroom):
    classroom.choose_algorithm("value-iteration")
    exercise = pose(classroom)
    assert classroom.pane_area.q.pane.snapshot is None
    assert not classroom.verdict
    type_answer(exercise.answer, "-1")
    assert classroom.pane_area.q.pane.snapshot.tables.q[0, 0, 0] == -1
    pose(classroom)
    click(classroom.window.teaching.panel.shut)
    assert classroom.pane_area.q.pane.snapshot


def test_a_worksheet_is_written_and_the_run_is_untouched(classroom, tmp_path):
    classroom.run(steps=5)
    classroom.keys("Ctrl+Shift+J")
    click(classroom.window.findChild(WorksheetDialog).save)
    classroom.choose_file(tmp_path / "sheet")
    classroom.settle()
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert classroom.main.steps == 5
