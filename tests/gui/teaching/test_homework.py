"""Handing out, doing and marking homework in the window, with real mouse and key events."""

import csv
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QFileDialog,
    QLineEdit,
)

import gridstudio
from gridstudio.files.assignments.student_file import load_student_file
from gridstudio.gui.teaching.assignments.assign_dialog import AssignDialog
from gridstudio.gui.teaching.assignments.grade_dialog import GradeDialog
from gridstudio.gui.teaching.worksheet_dialog import WorksheetDialog
from gridstudio.world.cells import map_rows
from gridstudio.world.grid import GridWorld
from tests.assignments.classroom import EVERY_KIND, ids, log_file, table_file
from tests.gui.studio import LEFT, wait_until
from tests.gui.teaching.authoring import write_a_lesson


class Student:
    def __init__(self, app):
        self.app = app

    @property
    def view(self):
        return self.app.window.teaching.panel.assignment

    def open(self, path, keys="Ctrl+Shift+L"):
        self.app.keys(keys)
        self.app.choose_file(path)
        self.app.settle()
        assert self.view.homework.path == path

    def click(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)
        self.app.settle()

    def type(self, text):
        field = self.view.task.field if self.view.task.isVisible() else self.view.answer.field
        QTest.mouseClick(field, LEFT)
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, letter):
        self.click(self.view.answer.choices.button(ord(letter) - ord("A")))

    def attach(self, path):
        self.click(self.view.task.choose)
        self.app.choose_file(path)
        self.app.settle()

    def turn_to(self, index):
        while self.view.index != index:
            self.click(self.view.next if self.view.index < index else self.view.previous)
            assert not self.app.question()

    def save(self, path):
        self.click(self.view.save)
        # Qt's own dialog would go by a selected file, and not by the name that is typed.
        for files in QApplication.activeModalWidget().findChildren(QAbstractItemView):
            files.clearSelection()
        self.app.choose_file(path)
        self.app.settle()


def pick(app, dialog, field, path):
    QTest.mouseClick(field.buttons[0], LEFT)
    chooser = next(each for each in dialog.findChildren(QFileDialog) if each.isVisible())
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def press(app, dialog):
    QTest.mouseClick(dialog.go, LEFT)
    app.settle()


@pytest.fixture
def week(tmp_path):
    return gridstudio.assign(EVERY_KIND, ["007"], tmp_path / "week")


def test_a_lesson_is_written_assigned_to_sixty_answered_by_three_and_marked(studio, tmp_path):
    app = studio(GridWorld.from_rows("S...", ".#..", "...G", gamma=0.9))
    write_a_lesson(app, tmp_path / "week1.toml")
    roster = "".join(f"{student},学生{student}\n" for student in ids(60))
    (tmp_path / "roster.csv").write_text(f"student,name\n{roster}", "utf-8")
    app.keys("Ctrl+Shift+H")
    dialog = app.window.findChild(AssignDialog)
    pick(app, dialog, dialog.roster, tmp_path / "roster.csv")
    press(app, dialog)
    assert "Files written: 60." in dialog.report.toPlainText()
    assert "not a secure exam" in dialog.about.text()
    dialog.close()
    app.activate()

    folder, student = tmp_path / "week1", Student(app)
    key = {(s, q): a for s, q, a in csv.reader((folder / "key.csv").read_text().splitlines())}
    assert len({key[each, "q1"] for each in ids(60)}) > 45
    (tmp_path / "in").mkdir()
    for name, gamma, right in (("003", None, True), ("017", 1, True), ("042", None, False)):
        student.open(folder / "students" / f"{name}.toml")
        # They work from the world on show, and not from the key.
        exact = gridstudio.solve(gridstudio.load(app.document.world, gamma=gamma))
        student.type(f"{exact.values[0, 0]:.2f}")
        student.turn_to(1)
        texts = [each.accessibleName() for each in student.view.answer.choices.buttons()]
        student.choose(next(text[0] for text in texts if ("Right" in text) == right))
        student.save(tmp_path / "in" / f"upload {name}.toml")
    shutil.make_archive(tmp_path / "in", "zip", tmp_path / "in")

    app.keys("Ctrl+Shift+B")
    dialog = app.window.findChild(GradeDialog)
    QTest.keyClicks(dialog.submissions.line, str(tmp_path / "in.zip"))
    press(app, dialog)
    rows = list(csv.reader((folder / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 61
    assert [row for row in rows if row[3]] == [
        ["student", "score", "out_of", "q1", "q2", "name"],
        ["003", "2", "2", "1", "1", "学生003"],
        ["017", "1", "2", "0", "1", "学生017"],
        ["042", "1", "2", "1", "0", "学生042"],
    ]
    table = dialog.table
    table.scrollToItem(table.item(17, 0))
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(17, 0)).center())
    assert "The discount is left out" in dialog.feedback.toPlainText()
    assert "1 × The discount is left out" in dialog.report.toPlainText()
    assert "Missing (57)" in dialog.problems.toPlainText()


def test_a_student_does_every_kind_saves_reopens_and_goes_on(studio, week, tmp_path, monkeypatch):
    app, key = studio(), week.key["007"]
    student = Student(app)
    student.open(week.files["007"], "Ctrl+O")
    view = student.view
    assert f"{app.document.world.gamma}" in view.numbers.text()
    assert "not a secure exam" in view.notice.text()
    student.type("no idea")
    assert view.answer.problem.isVisible()
    student.type(key["q1"])
    # Nothing says whether that was right, and the exact values stay hidden.
    buttons = [each.text() for each in view.findChildren(QAbstractButton) if each.isVisible()]
    assert not {"Check", "Show the answer"} & {*buttons}
    assert app.window.analysis.cover
    assert not app.window.menus.commands["teach.exercise"].enabled()
    student.turn_to(3)
    assert (app.window.tools.isVisible(), app.window.analysis.cover) == (True, None)
    app.paint((0, 1))
    student.turn_to(4)
    assert app.window.tools.isHidden()
    app.type_into(app.window.side.rules.discount, "gamma", key["q5"].removeprefix("gamma="))
    student.save(tmp_path / "mine.toml")
    assert "without an answer: 2, 3, 6, 7." in app.message
    app.window.close()

    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path / "another computer"))
    student = Student(app := studio(path=tmp_path / "mine.toml"))
    assert student.view.index == 1
    student.type(key["q2"])
    student.turn_to(2)
    student.choose(key["q3"])
    student.turn_to(3)
    assert map_rows(app.document.world.cells)[0].startswith("S#")
    student.turn_to(5)
    student.attach(table_file(app.document.world, tmp_path / "table"))
    student.turn_to(6)
    student.attach(log_file(student.view.task.page, tmp_path / "log.csv"))
    student.save(tmp_path / "final.toml")
    assert student.view.tally.text() == "Answered: 7 of 7.\nSaved."
    assert gridstudio.grade(week.folder, tmp_path / "final.toml").scores == {"007": 8}


def test_answers_that_were_never_saved_are_there_next_time(studio, week):
    student = Student(app := studio(path=week.files["007"]))
    student.type("1.5")
    app.window.close()
    QApplication.processEvents()
    student = Student(studio(path=week.files["007"]))
    student.turn_to(0)
    assert student.view.answer.field.text() == "1.5"
    assert "Not saved yet." in student.view.tally.text()
    assert not load_student_file(week.files["007"]).submission.answers


def test_another_world_is_never_taken_for_the_drawing(studio, week):
    student = Student(app := studio(path=week.files["007"]))
    student.turn_to(3)
    app.new_grid(3, 4)
    app.paint((0, 1))
    student.view.commit()
    assert (student.view.elsewhere.isVisible(), student.view.homework.answers) == (True, {})


def test_in_a_plain_lesson_a_task_is_judged_at_once(studio):
    app = studio(path=EVERY_KIND)
    panel, click = app.window.teaching.panel, Student(app).click
    for _ in range(3):
        click(panel.lesson.next)
    app.paint((1, 0))
    click(panel.task.check)
    assert panel.lesson.page.verdict.heading.text() == "Not quite. Try again."
    app.keys("Ctrl+Z")
    app.paint((0, 1))
    click(panel.task.check)
    assert panel.lesson.page.verdict.heading.text() == "Right."
    click(panel.lesson.next)
    assert "≈" in panel.task.terms.text()


def test_handing_out_asks_for_an_encoding_and_before_it_replaces_a_changed_file(studio, tmp_path):
    app = studio()
    (tmp_path / "roster.csv").write_bytes("学号\n李明\n".encode("gbk"))
    app.keys("Ctrl+Shift+H")
    dialog = app.window.findChild(AssignDialog)
    press(app, dialog)
    assert "Roster" in dialog.problem.text()
    pick(app, dialog, dialog.roster, tmp_path / "roster.csv")
    press(app, dialog)
    asking = QApplication.activeModalWidget()
    asking.encoding = "gbk"
    asking.accept()
    app.settle()
    own = dialog.folder.path / "students" / "李明.toml"
    written = own.read_bytes()
    own.write_text("mine")
    press(app, dialog)
    assert own.read_text() == "mine"
    app.answer("Replace")
    app.settle()
    assert own.read_bytes() == written


def test_worksheets_are_made_for_a_roster(studio, tmp_path):
    app = studio("cliff-walking")
    (tmp_path / "roster.csv").write_text("student\na\nb\n")
    app.keys("Ctrl+Shift+J")
    dialog = app.window.findChild(WorksheetDialog)
    dialog.questions.setValue(2)
    pick(app, dialog, dialog.roster, tmp_path / "roster.csv")
    QTest.mouseClick(dialog.save, LEFT)
    app.choose_file(tmp_path / "quiz.pdf")
    wait_until(lambda: "quiz-key.pdf" in app.message)
    assert (tmp_path / "quiz-key.pdf").read_bytes().startswith(b"%PDF")
