"""An answered page never comes back blank."""

import pytest
from PySide6.QtTest import QTest

from gridstudio.gui.shell.language import apply_language
from tests.gui.teaching.test_teaching import OWN, begin, choose, click, type_answer
from tests.gui.window.test_language import switch

DISCOUNT = 1  # the lesson: two pages that ask for a number, and then one with choices


@pytest.fixture(autouse=True)
def _english_afterwards(qapp):
    yield
    apply_language("en")


def turn(app, button):
    click(getattr(app.window.teaching.panel.lesson, button))
    app.settle()


def left(app):
    page = app.window.teaching.panel.lesson.page
    verdict = page.verdict.heading.text() if page.verdict.isVisible() else ""
    covered = app.window.analysis.cover is not None
    return page.answer.field.text(), page.answer.choices.checkedId(), verdict, covered


def test_pages_come_back_as_they_were_left(studio):
    app = studio("cliff-walking")
    page = begin(app, DISCOUNT).lesson.page
    type_answer(page.answer, "-15")
    turn(app, "next")
    type_answer(page.answer, "7")
    turn(app, "next")
    choose(page.answer, 1)
    click(page.verdict.show_answer)
    turn(app, "next")
    click(page.answer.choices.button(2))
    states = [
        ("", 2, "", True),
        ("", 1, "The answer: Eat more pork", False),
        ("7", -1, "Not quite. Try again.", True),
        ("-15", -1, "Right.", False),
    ]
    for state in states[1:]:
        turn(app, "previous")
        assert left(app) == state
    for state in states[-2::-1]:
        turn(app, "next")
        assert left(app) == state
    turn(app, "erase")
    assert left(app) == ("", -1, "", True)


def test_a_lesson_reopens_where_it_was_left_in_a_later_window(studio):
    first = studio("cliff-walking")
    page = begin(first, DISCOUNT).lesson.page
    turn(first, "next")
    type_answer(page.answer, "3.88")
    first.window.shut_down()
    app = studio("cliff-walking")
    assert begin(app, DISCOUNT).lesson.index == 1
    assert left(app) == ("3.88", -1, "Right.", False)
    assert app.document.world.gamma == 0.6


def test_another_language_keeps_the_page_its_answer_and_its_run(studio):
    app = studio("cliff-walking")
    page = begin(app, DISCOUNT).lesson.page
    turn(app, "next")
    app.run(steps=20)
    page.answer.field.setFocus()
    QTest.keyClicks(page.answer.field, "3.8")
    switch(app, "Ctrl+Alt+6")
    panel = app.window.teaching.panel
    assert (panel.view, panel.lesson.index, app.main.steps) == (panel.lesson, 1, 20)
    assert panel.lesson.page.title.words == "越远的奖励分量越轻"
    assert left(app) == ("3.8", -1, "", True)
    type_answer(panel.lesson.page.answer, "3.88")
    switch(app, "Ctrl+Alt+5")
    assert left(app) == ("3.88", -1, "Right.", False)


def test_another_language_keeps_an_exercise(studio):
    app = studio("cliff-walking")
    app.keys("Ctrl+J")
    app.settle()
    old = app.window.teaching.panel.exercise
    tick = old.puzzle.tick
    QTest.keyClicks(old.answer.field, "-0.")
    switch(app, "Ctrl+Alt+6")
    exercise = app.window.teaching.panel.exercise
    assert exercise.isVisible()
    assert (exercise.puzzle.tick, exercise.answer.field.text()) == (tick, "-0.")


def test_an_answer_is_not_given_to_a_question_that_was_rewritten(studio, tmp_path):
    app, path = studio("cliff-walking"), tmp_path / "mine.toml"
    for text, typed in ((OWN, ""), (OWN, "5"), (OWN.replace("How much", "How little"), "")):
        path.write_text(text.replace("S#G", "S.G"))
        app.window.teaching.open_lesson(path)
        app.settle()
        assert left(app)[0] == typed
        type_answer(app.window.teaching.panel.lesson.page.answer, "5")
