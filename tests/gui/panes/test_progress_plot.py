import subprocess
import sys

import numpy as np
import pytest

from gridstudio.drawing.charts.axes import y_axis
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
    qtbot.waitUntil(lambda: bool(plot.charts))
    return plot.charts[0]


def test_the_plot_does_not_load_matplotlib():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from gridstudio.gui.panes.progress_plot import ProgressPlot; ProgressPlot().show();"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_first_awful_episodes_do_not_flatten_four_curves(qtbot, plot):
    steps = 17 + 9000 / EPISODES**2
    plot.show_curves([named(str(n), EPISODES, -steps - n, steps + n) for n in range(4)], -13)
    low, high = drawn(qtbot, plot).y_range
    assert -60 < low < -20 < -13 < high
    pixels = pixels_of(plot.grab().toImage())
    assert all((pixels == argb(colour)).any() for colour in LIGHT.series)
    assert plot.charts[0].level == ("optimal policy: −13", -13)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("returns", [[0.0], [np.nan, -np.inf], [1e12, 1e12], [-1e-9, 1e-9]])
def test_odd_curves_get_a_finite_range(qtbot, plot, returns):
    x = EPISODES[: len(returns)]
    plot.show_curves([named("", x, np.array(returns), x)], np.nan)
    low, high = drawn(qtbot, plot).y_range
    plot.grab()
    assert -np.inf < low < high < np.inf


def test_sweeps_are_logarithmic_and_a_change_of_zero_is_named(qtbot, plot):
    plot.show_sweeps([named("", EPISODES[:3], np.array([10, 1e-3, 0]))])
    chart = drawn(qtbot, plot)
    assert y_axis(chart).positions(chart.series[0].y) == pytest.approx([1, -3, np.nan], nan_ok=True)
    assert chart.remarks == ("no change in sweep 3",)


def test_the_last_of_many_quick_updates_is_the_one_shown(qtbot, plot):
    plot.show_curves([named("", EPISODES, -EPISODES, EPISODES)], None)
    drawn(qtbot, plot)
    plot.show_curves([named("", EPISODES, EPISODES, EPISODES)], None)
    plot.show_curves([], None)
    qtbot.waitUntil(lambda: not plot.charts)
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
