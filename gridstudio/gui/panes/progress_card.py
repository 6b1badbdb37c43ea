"""The progress plot as a card, with the choice of what it plots."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.gui.widgets.controls import describe


class ProgressCard(TitledPane):
    def __init__(self, plot: ProgressPlot, parent: QWidget) -> None:
        super().__init__(tr("Progress"), plot, parent)
        self._plot = plot
        self.measures = describe(
            QComboBox(frame=False), tr("What is plotted"), tr("Choose what the curve shows.")
        )
        self.measures.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.measures.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.add_control(self.measures)
        self.measures.activated.connect(lambda index: plot.set_measure(plot.measures[index]))
        plot.measures_changed.connect(self._list_measures)
        self._list_measures()

    def _list_measures(self) -> None:
        measures = self._plot.measures or [self._plot.measure]
        self.measures.clear()
        self.measures.addItems([tr(measure.value) for measure in measures])
        self.measures.setCurrentIndex(measures.index(self._plot.measure))
