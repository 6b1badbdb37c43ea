"""One of the book's figures that is a picture of states, in a window of its own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget
from shiboken6 import isValid

from gridstudio.api.state_figure_result import StateFigureResult
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.export.figure import Panel
from gridstudio.drawing.grid import frame
from gridstudio.drawing.pane import paint_pane
from gridstudio.files.overwriting import OverwriteError
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.storage.choosing import choose_folder
from gridstudio.gui.storage.replacing import ask_to_replace
from gridstudio.gui.widgets.controls import Dialog, describe, push_button, text_label
from gridstudio.studies.experiments.state_figures import StateFigure


def show_state_figure(figure: StateFigure, jobs: Jobs, window: QWidget) -> None:
    """Work a figure out, which the user can cancel, and then show it."""
    jobs.start(
        tr(figure.title),
        partial(StateFigureResult, figure, 0),
        lambda result: StateFigureDialog(result, jobs, window).show(),
    )


class _Panels(QWidget):
    """Pictures in one row, or if there are more than three, in two."""

    def __init__(self, panels: list[Panel]) -> None:
        super().__init__()
        self._panels = panels
        self.rows = 1 if len(panels) <= 3 else 2
        self.cols = -(-len(panels) // self.rows)
        self.setMinimumSize(220 * self.cols, 200 * self.rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, wide, high = style_of(self), self.width() // self.cols, self.height() // self.rows
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), style.paper)
            for index, each in enumerate(self._panels):
                row, col = divmod(index, self.cols)
                heading = QRectF(col * wide, row * high + 3, wide, frame.line_height(style))
                rect = QRectF(heading.left(), heading.bottom(), wide, high - heading.height() - 5)
                parts = each.kind, each.world, each.snapshot, style, each.scale, each.view
                paint_pane(painter, rect, *parts, each.display)
                painter.setFont(style.font(bold=True))
                frame.write(painter, heading, frame.elided(painter, each.title, wide), style.ink)


class StateFigureDialog(Dialog):
    def __init__(self, figure: StateFigureResult, jobs: Jobs, parent: QWidget) -> None:
        title, summary = tr(figure.figure.title), tr(figure.figure.summary)
        super().__init__(title, parent)
        self.figure, self._jobs = figure, jobs
        self.picture = describe(_Panels(figure.panels()), title, summary)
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
        self.size_in_lines(max(24 * self.picture.cols, 56), 46 if self.picture.rows > 1 else 30)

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
