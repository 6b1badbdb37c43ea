"""The window's Save keeps what a teacher or a student is working on, and the panels guide them."""

import gridstudio
from gridstudio.files.lessons.lesson_file import load_lesson
from gridstudio.world.grid import GridWorld
from tests.assignments.classroom import assigned
from tests.gui.teaching.authoring import Author
from tests.gui.teaching.test_homework import Student


def test_the_writer_names_faults_by_its_labels_and_the_toolbar_saves_the_lesson(studio, tmp_path):
    app = studio(GridWorld.from_rows("S..", "..G"))
    author = Author(app)
    author.new("Week 1")
    author.add_page("A value", "It is {steps}.")
    assert author.says("page 1: Text: There is no fact 'steps'")
    author.type("Text", "Think.")
    author.ask("A number", "And this?")
    author.point((1, 1))
    assert author.says("Name (1,1) in the question.")
    author.type("Question", "(1, 1)?")
    assert not author.says("Name (1,1)")
    app.click("file.save")
    app.choose_file(tmp_path / "week1.toml")
    app.settle()
    assert load_lesson(tmp_path / "week1.toml").pages[0].question.text == {"en": "(1, 1)?"}


def test_a_student_is_told_which_numbers_changed_and_ctrl_s_saves_the_submission(studio, tmp_path):
    ask = 'question = "V?"\nanswer = { quantity = "value" }'
    made = assigned(tmp_path, ask, f'text = "Each step halves it."\n{ask}', count=1)
    student = Student(app := studio("garden"))
    student.open(made.files["000"])
    assert not student.view.changed.isVisible()
    student.turn_to(1)
    assert student.view.changed.isVisible()
    assert "Discount γ: 0.5" in " ".join(student.view.changed.text().split())
    student.type(f"V = {made.key['000']['q2']}")
    app.keys("Ctrl+S")
    app.choose_file(tmp_path / "mine.toml")
    app.settle()
    assert gridstudio.grade(made.folder, tmp_path / "mine.toml").scores == {"000": 1}
