"""One of the book's figures that is no plain experiment, in a window of its own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget
from shiboken6 import isValid

from gridstudio.api.figures.result import WorkedFigureResult
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.export.slide import Cells, paint_cells
from gridstudio.files.overwriting import OverwriteError
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.storage.choosing import choose_folder
from gridstudio.gui.storage.replacing import ask_to_replace
from gridstudio.gui.widgets.controls import Dialog, describe, push_button, text_label
from gridstudio.studies.experiments.worked_figures import WorkedFigure


def show_worked_figure(figure: WorkedFigure, jobs: Jobs, window: QWidget) -> None:
    """Work a figure out, which the user can cancel, and then show it."""
    jobs.start(
        tr(figure.title),
        partial(WorkedFigureResult, figure, 0),
        lambda result: FigureDialog(result, jobs, window).show(),
    )


class _Cells(QWidget):
    def __init__(self, rows: Cells) -> None:
        super().__init__()
        self.rows = rows
        self.setMinimumSize(max(200 * max(map(len, rows)), 560), 220 * len(rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), style.paper)
            paint_cells(painter, QRectF(self.rect()), self.rows, style)


class FigureDialog(Dialog):
    def __init__(self, figure: WorkedFigureResult, jobs: Jobs, parent: QWidget) -> None:
        title, summary = tr(figure.figure.title), tr(figure.figure.summary)
        super().__init__(title, parent)
        self.figure, self._jobs = figure, jobs
        self.picture = describe(_Cells(figure.cells()), title, summary)
        self.picture.setToolTip("")
        self.remark = text_label(summary)
        self.export_button = push_button(
            tr("Export…"), tr("Write the figure and its numbers to a folder."), self._choose
        )
        foot = QHBoxLayout()
        foot.addWidget(self.remark, 1)
        foot.addWidget(self.export_button)
        foot.addWidget(push_button(tr("Close"), tr("Close this window."), self.reject))
        self.body.addWidget(self.picture, 1)
        self.body.addLayout(foot)
        self._buttons.hide()
        self.size_in_lines(72, 46 if len(self.picture.rows) > 1 else 34)

    def _choose(self) -> None:
        choose_folder(self, tr("Choose a folder for the tables"), Path(), self.export_to)

    def export_to(self, folder: Path, overwrite: bool = False) -> None:
        def done(_: None) -> None:
            if isValid(self):
                self.remark.setText(tr("Exported {name}.", name=folder.absolute()))

        def refused(error: InputError) -> None:
            if not isValid(self):
                self._jobs.refused.emit(str(error))
            elif isinstance(error, OverwriteError):
                ask_to_replace(self, folder, error.paths, partial(self.export_to, folder, True))
            else:
                self.remark.setText(str(error))

        export = partial(self.figure.export, folder, ("png", "pdf"), overwrite=overwrite)
        title = tr("Exporting {name}", name=folder.name)
        self._jobs.start(title, lambda progress: export(), done, refused, writes=True)
