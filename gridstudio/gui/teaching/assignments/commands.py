"""The teacher's commands for homework. Their dialogs load only when they are wanted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.shell.commands import Command

# Calls back with the file of the lesson that is being written or taken, if any, once it is saved.
WithLesson = Callable[[Callable[[Path | None], object]], object]


def assignment_commands(
    window: QWidget, jobs: Jobs, settings: QSettings, with_lesson: WithLesson
) -> list[Command]:
    def hand_out(lesson: Path | None) -> None:
        from gridstudio.gui.teaching.assignments.assign_dialog import AssignDialog

        AssignDialog(lesson, jobs, settings, window).open()

    def mark() -> None:
        from gridstudio.gui.teaching.assignments.grade_dialog import GradeDialog

        GradeDialog(jobs, settings, window).open()

    return [
        Command(
            "teach.assign",
            tr("Hand out an assignment…"),
            tr("Give each student of a class their own variant of a lesson, as homework."),
            "Ctrl+Shift+H",
            lambda: with_lesson(hand_out),
            "account-multiple-outline",
        ),
        Command(
            "teach.grade",
            tr("Mark submissions…"),
            tr("Mark what the class has handed in, and name each student's mistakes."),
            "Ctrl+Shift+B",
            mark,
            "clipboard-check-outline",
        ),
    ]
