import subprocess
import sys

import numpy as np
import pytest

from gridstudio.drawing.grid.sheet import argb, pixels_of
from gridstudio.drawing.style import LIGHT
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.runs.views import Curve

EPISODES = np.arange(1, 1025)


def named(name, episodes, returns, steps=None):
    return name, Curve(episodes, returns, steps)


@pytest.fixture
def plot(qtbot):
    widget = ProgressPlot()
    qtbot.addWidget(widget)
    widget.show()
    return widget


def drawn(qtbot, plot):
    qtbot.waitUntil(lambda: plot.plots is not None and plot.plots.isVisible())
    return plot.plots


def test_making_the_plot_does_not_load_pyqtgraph():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from gridstudio.gui.panes.progress_plot import ProgressPlot; ProgressPlot().show();"
        "print('pyqtgraph' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_first_awful_episodes_do_not_flatten_four_curves(qtbot, plot):
    steps = 17 + 9000 / EPISODES**2
    plot.show_curves([named(str(n), EPISODES, -steps - n, steps + n) for n in range(4)], -13)
    low, high = drawn(qtbot, plot).upper.viewRange()[1]
    assert -60 < low < -20 < -13 < high
    pixels = pixels_of(plot.plots.grab().toImage())
    assert all((pixels == argb(colour)).any() for colour in LIGHT.series)
    assert plot.plots.keys[-1].label == "optimal policy: −13"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("returns", [[0.0], [np.nan, -np.inf], [1e12, 1e12], [-1e-9, 1e-9]])
def test_odd_curves_get_a_finite_range(qtbot, plot, returns):
    x = EPISODES[: len(returns)]
    plot.show_curves([named("", x, np.array(returns), x)], np.nan)
    low, high = drawn(qtbot, plot).upper.viewRange()[1]
    plot.grab()
    assert -np.inf < low < high < np.inf


def test_sweeps_are_logarithmic_and_a_change_of_zero_is_named(qtbot, plot):
    plot.show_sweeps([named("", EPISODES[:3], np.array([10, 1e-3, 0]))])
    plots = drawn(qtbot, plot)
    assert plots.lower.lines[0].getData()[1] == pytest.approx([1, -3])
    assert [key.label for key in plots.keys] == ["no change in sweep 3"]


def test_the_last_of_many_quick_updates_is_the_one_shown(qtbot, plot):
    plot.show_curves([named("", EPISODES, -EPISODES, EPISODES)], None)
    plots = drawn(qtbot, plot)
    plot.show_curves([named("", EPISODES, EPISODES, EPISODES)], None)
    plot.show_curves([], None)
    qtbot.waitUntil(plots.isHidden)
    assert plot.empty


def test_new_curves_reach_the_screen(qtbot, plot):
    def on_screen():
        return plot.screen().grabWindow(plot.winId()).toImage()

    plot.show_curves([named("", EPISODES, -EPISODES, EPISODES)], None)
    drawn(qtbot, plot)
    qtbot.wait(30)
    before = on_screen()
    plot.show_curves([named("", EPISODES, EPISODES, EPISODES)], None)
    qtbot.waitUntil(lambda: on_screen() != before, timeout=2000)
