"""What the teacher's dialogs share: fields for paths, and work that is done while they are open."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QTextEdit,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.reading import EncodedPath
from gridstudio.core.text import tr
from gridstudio.files.overwriting import OverwriteError
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.storage.choosing import choose_rows
from gridstudio.gui.storage.encoding_dialog import ask_encoding
from gridstudio.gui.storage.replacing import ask_to_replace
from gridstudio.gui.widgets.controls import Dialog, ProblemLabel, describe, push_button, text_label

Result = TypeVar("Result")


class PathField(QWidget):
    """A path to type, with buttons that choose one."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        self.name, self.buttons = name, list[QPushButton]()
        self.line = describe(QLineEdit(placeholderText=hint), name, hint)
        self._encoded: EncodedPath | None = None
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self.line, 1)
        self.setFocusProxy(self.line)

    def add_button(self, text: str, tooltip: str, choose: Callable[[], object]) -> None:
        self.buttons.append(push_button(text, tooltip, choose))
        self._row.addWidget(self.buttons[-1])

    @property
    def path(self) -> Path | None:
        # Windows' "Copy as path" puts quotes around it.
        typed = self.line.text().strip().strip('"').replace("\0", "")
        return Path(typed) if typed else None

    @property
    def encoding(self) -> str | None:
        """The one that the user has named for this very file."""
        named, path = self._encoded, self.path
        return named.encoding if named and path and Path(named).name == path.name else None

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def set_path(self, path: Path | EncodedPath) -> None:
        self._encoded = path if isinstance(path, EncodedPath) else None
        self.line.setText(str(path))


def roster_field(dialog: QWidget, hint: str) -> PathField:
    field = PathField(tr("Roster"), hint)
    field.add_button(
        tr("Choose…"),
        tr("A CSV or xlsx file with the column student, and perhaps name."),
        lambda: choose_rows(dialog, tr("Choose the roster"), field.set_path, field.folder),
    )
    return field


def report_view(name: str, tooltip: str) -> QTextEdit:
    return describe(
        QTextEdit(readOnly=True, tabChangesFocus=True, acceptRichText=False), name, tooltip
    )


class WorkDialog(Dialog):
    """A form whose main button does the work, and leaves the dialog open to show the result."""

    def __init__(self, title: str, about: str, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(title, parent)
        self._jobs, self._job, self._written = jobs, None, Path()
        self.about, self.form, self.problem = text_label(about), QFormLayout(), ProblemLabel()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.bar = describe(
            QProgressBar(textVisible=False), tr("Progress"), tr("How much is done.")
        )
        self.body.addWidget(self.about)
        self.body.addLayout(self.form)
        self.body.addWidget(self.problem)
        self.body.addWidget(self.bar)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.show_folder = push_button(
            tr("Show the folder"), tr("Open the folder that was written."), self._open_folder
        )
        self._buttons.addButton(self.show_folder, QDialogButtonBox.ButtonRole.ResetRole)
        for widget in (self.bar, self.show_folder):
            widget.hide()
        self._watching = QTimer(self, interval=50)
        self._watching.timeout.connect(self._show_progress)

    _job: Job | None

    def add_main_button(self, text: str, tooltip: str, run: Callable[[], object]) -> None:
        self.go = push_button(text, tooltip, run)
        self._buttons.addButton(self.go, QDialogButtonBox.ButtonRole.ActionRole)
        self.go.setDefault(True)
        self.add_reject(tr("Close"), tr("Close this window, and stop any work."))

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

    def is_filled(self, *fields: PathField) -> bool:
        """Whether each field has a path. If not, the first that lacks one is pointed out."""
        for field in fields:
            if field.path is None:
                self.problem.say(tr("Fill in “{name}” first.", name=field.name))
                field.setFocus()
                return False
        return True

    def work(
        self,
        do: Callable[[Progress, bool], Result],
        done: Callable[[Result], object],
        folder: Path,
        source: PathField,
        overwrite: bool = False,
    ) -> None:
        """Call `do(progress, overwrite)`, which reads `source` among others and writes `folder`."""

        def succeeded(result: Result) -> None:
            self._show_progress()
            self._written = folder.absolute()
            self.show_folder.show()
            done(result)

        def refused(error: InputError) -> None:
            self._show_progress()
            if isinstance(error, OverwriteError):
                ask_to_replace(
                    self, folder, error.paths, lambda: self.work(do, done, folder, source, True)
                )
            elif not ask_encoding(error, self, lambda path: self._again(source, path)):
                self.problem.say(str(error))

        self.problem.say("")
        self._job = self._jobs.start(
            self.windowTitle(), lambda progress: do(progress, overwrite), succeeded, refused, True
        )
        self._watching.start()
        self._show_progress()

    def grow_to(self, across: int, down: int) -> None:
        """Make room for a result, about the same middle."""
        middle, screen = self.geometry().center(), self.screen().availableGeometry()
        self.size_in_lines(across, down)
        box = self.rect().translated(middle - self.rect().center())
        box.moveTop(max(min(box.top(), screen.bottom() - box.height()), screen.top() + 32))
        box.moveLeft(max(min(box.left(), screen.right() - box.width()), screen.left()))
        self.setGeometry(box)

    def _again(self, source: PathField, path: EncodedPath) -> None:
        source.set_path(path)
        self.go.click()

    def _show_progress(self) -> None:
        job = self._job if self._job and self._job.active else None
        self.go.setEnabled(job is None)
        self.bar.setVisible(job is not None)
        if job is None:
            self._watching.stop()
        elif job.share is not None:
            self.bar.setValue(round(100 * job.share))

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._written)))
