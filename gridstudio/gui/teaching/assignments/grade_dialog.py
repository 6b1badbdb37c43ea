"""Marking a class's submissions, and looking through the marks."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QSplitter,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from gridstudio.api.grade import Marks, grade
from gridstudio.core.progress import Progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr
from gridstudio.drawing.style import faded
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.storage.choosing import choose_folder, choose_to_read, choose_to_write
from gridstudio.gui.storage.encoding_dialog import when_readable
from gridstudio.gui.teaching.assignments.assign_dialog import LAST_FOLDER
from gridstudio.gui.teaching.assignments.work_dialog import PathField, WorkDialog, report_view
from gridstudio.gui.widgets.controls import as_tooltip, describe
from gridstudio.studies.teaching.assignments import reports
from gridstudio.studies.teaching.assignments.grading import ClassMarks

_WRONG = "#e08a1e"


class GradeDialog(WorkDialog):
    def __init__(self, jobs: Jobs, settings: QSettings, parent: QWidget) -> None:
        about = tr(
            "Writes the marks as a spreadsheet, feedback for each student, and a report on the "
            "class. No student's code is run."
        )
        super().__init__(tr("Mark submissions"), about, jobs, parent)
        self.marks: Marks | None = None
        self.folder = PathField(tr("Assignment"), tr("The folder that has key.csv"))
        self.folder.add_button(
            tr("Choose…"),
            tr("The folder that has key.csv"),
            lambda: self._choose_folder(self.folder),
        )
        self.submissions = PathField(tr("Submissions"), tr("A folder, a zip, or a form's table"))
        self.submissions.add_button(
            tr("Folder…"),
            tr("Mark all that is in a folder."),
            lambda: self._choose_folder(self.submissions),
        )
        self.submissions.add_button(
            tr("File…"), tr("Mark a zip, a form's table, or one submission."), self._choose_file
        )
        self.out = PathField(tr("Marks"), tr("The file to write"))
        self.out.add_button(tr("Choose…"), tr("Choose where to write it."), self._choose_out)
        for field in (self.folder, self.submissions, self.out):
            self.form.addRow(field.name, field)
        self._make_results()
        self.add_main_button(
            tr("Mark"), tr("Mark the submissions, and write the results."), self._grade
        )
        self._proposed: Path | None = None
        self.folder.line.textChanged.connect(self._propose)
        self.folder.line.setText(str(settings.value(LAST_FOLDER, "")))
        self.size_in_lines(36, 13)

    def _make_results(self) -> None:
        self.table = describe(
            QTableWidget(), tr("Marks"), tr("Click a student to read their feedback.")
        )
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.currentCellChanged.connect(self._show_feedback)
        self.feedback = report_view(
            tr("Feedback"), tr("What this student's file of feedback says.")
        )
        self.report = report_view(
            tr("The class"), tr("What the class got wrong, the worst question first.")
        )
        self.problems = report_view(
            tr("Problems"), tr("What is missing, doubled, damaged or foreign.")
        )
        self._students = QSplitter(childrenCollapsible=False)
        self._students.addWidget(self.table)
        self._students.addWidget(self.feedback)
        self.tabs = describe(
            QTabWidget(), tr("Result"), tr("The marks, the class and any problems.")
        )
        self.tabs.addTab(self._students, tr("Students"))
        self.tabs.addTab(self.report, tr("The class"))
        self.tabs.addTab(self.problems, tr("Problems"))
        self.body.addWidget(self.tabs, 1)
        self.tabs.hide()

    def _choose_folder(self, field: PathField) -> None:
        choose_folder(self, field.name, field.folder, field.set_path)

    def _choose_file(self) -> None:
        def chosen(path: Path) -> None:
            if path.suffix.lower() in (".csv", ".tsv", ".txt"):
                when_readable(path, self.parentWidget() or self, self.submissions.set_path)
            else:
                self.submissions.set_path(path)

        kinds = dict.fromkeys((".zip", ".toml", ".csv", ".xlsx"), tr("Submissions"))
        choose_to_read(self, tr("Submissions"), kinds, chosen, self.submissions.folder)

    def _choose_out(self) -> None:
        proposed, kinds = self.out.folder / "marks", {".csv": "CSV", ".xlsx": "Excel"}
        choose_to_write(self, tr("Marks"), proposed, kinds, self.out.set_path)

    def _propose(self) -> None:
        if self.folder.path and self.out.path in (None, self._proposed):
            self._proposed = self.folder.path / "marks.csv"
            self.out.set_path(self._proposed)

    def _grade(self) -> None:
        folder, source, out = self.folder.path, self.submissions.path, self.out.path
        encoding = self.submissions.encoding
        if self.is_filled(self.folder, self.submissions, self.out) and folder and source and out:

            def work(progress: Progress, overwrite: bool) -> Marks:
                return grade(
                    folder, source, out, encoding=encoding, overwrite=overwrite, progress=progress
                )

            self.work(work, self._show_marks, expanded(out).parent, self.submissions)

    def _show_marks(self, marks: Marks) -> None:
        self.marks, details = marks, marks.details
        wrote = tr("Wrote {path}.", path=", ".join(path.name for path in marks.written))
        self.about.setText(f"{reports.overview(details)} {wrote}")
        self._fill_table(details)
        self.report.setPlainText("\n".join(reports.question_lines(details)).strip())
        problems = "\n".join(reports.problem_lines(details)).strip()
        self.problems.setPlainText(problems or tr("There are none."))
        self.tabs.setTabText(2, f"{tr('Problems')} ({len(marks.problems)})")
        if self.tabs.isHidden():
            self.tabs.show()
            self.grow_to(56, 36)
            self._students.setSizes([1000, 1000])

    def _fill_table(self, marks: ClassMarks) -> None:
        table, names = self.table, list(marks.questions)
        table.clear()
        table.setRowCount(len(marks.students))
        table.setColumnCount(2 + len(names))
        table.setHorizontalHeaderLabels([tr("Student"), tr("Score"), *names])
        for row, marked in enumerate(marks.students):
            table.setItem(row, 0, QTableWidgetItem(marked.student.label))
            table.setItem(row, 1, _number(marked.score if marked.submission else None))
            for column, name in enumerate(names, 2):
                table.setItem(row, column, item := _number(marked.points.get(name)))
                if (verdict := marked.verdicts.get(name)) and not verdict.is_right:
                    item.setBackground(QColor(faded(_WRONG, 0.25)))
                    item.setToolTip(as_tooltip(verdict.text))
        table.resizeColumnsToContents()
        table.setCurrentCell(0, 0)

    def _show_feedback(self, row: int) -> None:
        texts = list(self.marks.feedback.values()) if self.marks else []
        self.feedback.setPlainText(texts[row] if 0 <= row < len(texts) else "")


def _number(points: float | None) -> QTableWidgetItem:
    item = QTableWidgetItem("–" if points is None else f"{points:g}")
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    return item
