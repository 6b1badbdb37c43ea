"""Making a random world, with a live preview."""

import random
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SIDE
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.drawing.export.thumbnail import world_image
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.shell.theme import icon, is_dark
from gridstudio.gui.widgets.controls import Dialog, ProblemLabel, describe, push_button, quiet_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.world.generators.catalogue import GENERATORS, generate
from gridstudio.world.grid import GridWorld

_COMMON = (
    Parameter("rows", later("Rows"), later("The height, in cells."), 15, 1, MAX_SIDE),
    Parameter("cols", later("Columns"), later("The width, in cells."), 21, 1, MAX_SIDE),
    Parameter("seed", later("Seed"), later("The same seed gives the same world."), 0, 0, 2**32 - 1),
)


class GeneratorDialog(Dialog):
    generated = Signal(object)  # the world on show, when the user accepts it

    def __init__(self, jobs: Jobs, parent: QWidget | None = None) -> None:
        super().__init__(tr("Generate a world"), parent)
        self._jobs = jobs
        self._job: Job | None = None
        self._wanted = False  # accepted before the world was ready
        self._made: tuple[dict[str, Any], GridWorld] | None = None
        line = self.fontMetrics().height()
        self.kinds = describe(QComboBox(), tr("Kind"), tr("The kind of world to make."))
        self._about, self.problem = quiet_label(), ProblemLabel()
        self._about.setMinimumHeight(2 * line)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = QWidget()
        side.setFixedWidth(16 * line)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 8, 0)
        column.addWidget(self.kinds)
        column.addWidget(self._about)
        self._forms = [ParameterForm(_COMMON + each.parameters) for each in GENERATORS.values()]
        for generator, form in zip(GENERATORS.values(), self._forms, strict=True):
            self.kinds.addItem(tr(generator.title), generator.name)
            column.addWidget(form)
            form.changed.connect(self._settings_changed)
        self.shuffle = push_button(tr("Another"), tr("Try a seed chosen at random."), self._reseed)
        self.shuffle.setIcon(icon("dice-5-outline"))
        column.addWidget(self.shuffle)
        column.addWidget(self.problem)
        column.addStretch()
        self.preview = describe(QLabel(), tr("Preview"), tr("The world that will be made."))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(QSize(30, 22) * line)
        row = QHBoxLayout()
        row.addWidget(side)
        row.addWidget(self.preview)
        self.body.addLayout(row)
        self.add_accept(tr("Create"), tr("Open the world that is on show."))
        self.kinds.setCurrentIndex(self.kinds.findData("maze"))
        self.kinds.currentIndexChanged.connect(self._show_kind)
        self._show_kind()

    @property
    def form(self) -> ParameterForm:
        return self._forms[self.kinds.currentIndex()]

    def accept(self) -> None:
        if not self.form.commit():
            return
        if self._made and self._made[0] == self._settings():
            super().accept()
            self.generated.emit(self._made[1])
        else:
            self._wanted = self._job is not None

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

    def _settings(self) -> dict[str, Any]:
        return {"kind": self.kinds.currentData(), **self.form.values()}

    def _show_kind(self) -> None:
        for form in self._forms:
            form.setVisible(form is self.form)
        self._about.setText(tr(GENERATORS[self.kinds.currentData()].help))
        self._generate()

    def _settings_changed(self) -> None:
        shared = {each.name: self.form.values()[each.name] for each in _COMMON}
        for form in self._forms:
            if form is not self.form:
                form.set_values(shared)
        self._generate()

    def _reseed(self) -> None:
        self.form.set_values({"seed": random.randrange(100_000)})
        self._settings_changed()

    def _generate(self) -> None:
        """Start making a world, unless a job is at it; that one restarts if it is outdated."""
        if self._job:
            return
        settings, dark, ratio = self._settings(), is_dark(self), self.devicePixelRatioF()
        size = self.preview.size()

        def work(progress: Progress) -> tuple[GridWorld, QImage]:
            world = generate(**settings, progress=progress)
            return world, world_image(world, size, dark, ratio)

        def done(result: tuple[GridWorld, QImage]) -> None:
            self._made = settings, result[0]
            self.preview.setPixmap(QPixmap.fromImage(result[1]))
            self._finish(settings, "")

        def refused(error: InputError) -> None:
            self.preview.clear()
            self._finish(settings, str(error))

        self._job = self._jobs.start("", work, done, refused)
        QTimer.singleShot(300, self, self._show_busy)

    def _show_busy(self) -> None:
        if self._job:
            self.setCursor(Qt.CursorShape.BusyCursor)
            self.preview.setEnabled(False)

    def _finish(self, settings: dict[str, Any], problem: str) -> None:
        self._job = None
        self.problem.say(problem)
        if settings != self._settings():
            self._generate()
            return
        self.unsetCursor()
        self.preview.setEnabled(True)
        if self._wanted:
            self._wanted = False
            self.accept()
