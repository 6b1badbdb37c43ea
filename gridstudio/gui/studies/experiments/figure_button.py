"""The button of one of the book's figures. Unlike Qt's own, its title wraps."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import describe, heading_label, quiet_label
from gridstudio.studies.experiments.catalogue import Figure
from gridstudio.studies.experiments.worked_figures import WorkedFigure


class FigureButton(QPushButton):
    def __init__(self, figure: Figure | WorkedFigure) -> None:
        super().__init__(autoDefault=False)
        describe(self, tr(figure.title), tr("Run this experiment from the book."))
        self.setAccessibleDescription(tr(figure.summary))
        play, title = QLabel(), heading_label(tr(figure.title))
        play.setPixmap(icon("play-circle-outline").pixmap(round(1.3 * self.fontMetrics().height())))
        title.setWordWrap(True)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 6)
        grid.setVerticalSpacing(2)
        grid.addWidget(play, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(title, 0, 1)
        grid.addWidget(quiet_label(tr(figure.summary)), 1, 1)
        grid.setColumnStretch(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    # A button is otherwise as large as its own text, of which this has none.
    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QWidget.minimumSizeHint(self)
