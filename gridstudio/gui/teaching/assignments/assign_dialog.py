"""Handing a lesson out as homework."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from gridstudio.api.assign import Assignment, assign
from gridstudio.core.progress import Progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr
from gridstudio.files.assignments.assignment_folder import KEY, STUDENTS
from gridstudio.files.lessons.lesson_file import course, text_in
from gridstudio.files.safe import read_text
from gridstudio.files.toml_text import from_toml
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.storage.choosing import choose_folder, choose_to_read
from gridstudio.gui.teaching.assignments.work_dialog import (
    PathField,
    WorkDialog,
    report_view,
    roster_field,
)
from gridstudio.gui.widgets.controls import describe, push_button
from gridstudio.studies.teaching.lesson import read

LAST_FOLDER = "assignment_folder"  # in the settings


class AssignDialog(WorkDialog):
    def __init__(
        self, lesson: Path | None, jobs: Jobs, settings: QSettings, parent: QWidget
    ) -> None:
        """It offers `lesson` first: the one that is being written or taken."""
        about = tr(
            "Each student gets a file with their own variant of the lesson, and no answers. This "
            "is homework, not a secure exam: Grid Studio can work the answers out."
        )
        super().__init__(tr("Hand out an assignment"), about, jobs, parent)
        self._settings = settings
        self.lessons = describe(QComboBox(), tr("Lesson"), tr("The lesson to hand out."))
        self.lessons.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.lessons.setMaxVisibleItems(20)
        for number, path in enumerate(course(), 1):
            title = read(text_in(from_toml(read_text(path)), "title"))
            self.lessons.addItem(f"{number}. {title}", str(path))
        self.browse = push_button(
            tr("Choose…"), tr("Hand out a lesson of your own."), self._choose_lesson
        )
        self.roster = roster_field(self, tr("A table with the column student"))
        self.folder = PathField(tr("Folder"), tr("Where the files and the key go"))
        self.folder.add_button(tr("Choose…"), tr("Choose where to write it."), self._choose_folder)
        row = QHBoxLayout()
        row.addWidget(self.lessons, 1)
        row.addWidget(self.browse)
        self.form.addRow(tr("Lesson"), row)
        for field in (self.roster, self.folder):
            self.form.addRow(field.name, field)
        self.report = report_view(tr("Result"), tr("What was written, and what varies."))
        self.body.addWidget(self.report, 1)
        self.report.hide()
        self.add_main_button(
            tr("Hand out"), tr("Write each student's file, and the key."), self._assign
        )
        self._proposed: Path | None = None
        self.roster.line.textChanged.connect(self._propose)
        self.lessons.currentIndexChanged.connect(self._propose)
        if lesson:
            self._offer(lesson)
        self.size_in_lines(36, 13)

    def _offer(self, lesson: Path) -> None:
        if self.lessons.findData(str(lesson)) < 0:
            self.lessons.insertItem(0, lesson.name, str(lesson))
        self.lessons.setCurrentIndex(self.lessons.findData(str(lesson)))

    def _choose_lesson(self) -> None:
        choose_to_read(self, tr("Open a lesson"), {".toml": tr("Lessons")}, self._offer)

    def _choose_folder(self) -> None:
        choose_folder(self, tr("Hand out an assignment"), self.folder.folder, self.folder.set_path)

    def _propose(self) -> None:
        """Keep the folder beside the roster, and named after the lesson, until another is given."""
        if self.roster.path and self.folder.path in (None, self._proposed):
            self._proposed = self.roster.folder / Path(self.lessons.currentData()).stem
            self.folder.set_path(self._proposed)

    def _assign(self) -> None:
        lesson, roster, folder = self.lessons.currentData(), self.roster.path, self.folder.path
        encoding = self.roster.encoding
        if self.is_filled(self.roster, self.folder) and roster and folder:

            def work(progress: Progress, overwrite: bool) -> Assignment:
                return assign(
                    lesson,
                    roster,
                    folder,
                    encoding=encoding,
                    overwrite=overwrite,
                    progress=progress,
                )

            self.report.clear()
            self.work(work, self._show_result, expanded(folder), self.roster)

    def _show_result(self, made: Assignment) -> None:
        self._settings.setValue(LAST_FOLDER, str(made.folder.absolute()))
        advice = tr(
            "Files written: {count:,}. Send each student their own, from the folder “{students}”. "
            "Keep all the rest to yourself: {key} has the answers, and marking needs the folder.",
            count=len(made.files),
            students=STUDENTS,
            key=KEY,
        )
        parts = [advice, "\n".join(made.questions), "\n".join(made.warnings)]
        self.report.setPlainText("\n\n".join(filter(None, parts)))
        if self.report.isHidden():
            self.report.show()
            self.grow_to(36, 26)
