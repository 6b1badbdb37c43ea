import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gridstudio.drawing.charts.axes import overshoots, x_axis, y_axis
from gridstudio.drawing.charts.live import Measure, Plotted
from gridstudio.drawing.grid.sheet import argb, pixels_of
from gridstudio.drawing.style import LIGHT
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.gui.panes.timeline import Moment
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.recording import Course
from gridstudio.runs.run import Run, Until
from gridstudio.runs.views import Curve

EPISODES = np.arange(1.0, 1025)
LEFT = Qt.MouseButton.LeftButton


def learner(returns, steps=None, name="", moves=True):
    returns = np.array(returns, float)
    steps = np.ones(len(returns)) if steps is None else steps
    ends, unknown = np.array([0, steps.sum()]), np.full(2, np.nan)
    curve = Curve(EPISODES[: len(returns)], returns, steps)
    return Plotted(name, moves, Course(curve, ends, ends, unknown, unknown, False, False, False))


def played(world, algorithm, steps):
    history, until = History(Run(load_preset(world), algorithm)), Until(steps=steps)
    while not history.run.reached(until):
        history.work(until, Pace(0.01))
    return history


def follow(plot, history):
    def show():
        run, course = history.run, history.course
        moment = Moment(course, run.ticks, run.steps, (), True)
        plot.show_runs([Plotted("", run.algorithm.moves, course)], None, moment)
        plot.catch_up()

    plot.seek_requested.connect(lambda tick: (history.seek(tick), show()))
    show()


@pytest.fixture
def plot(qtbot):
    widget = ProgressPlot()
    qtbot.addWidget(widget)
    widget.resize(900, 90)
    widget.show()
    return widget


def drawn(plot, *learners, optimum=None):
    plot.show_runs(learners, optimum)
    plot.catch_up()
    return plot.charts[0]


def test_the_plot_does_not_load_matplotlib():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from gridstudio.gui.panes.progress_plot import ProgressPlot; ProgressPlot().show();"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_first_awful_episodes_neither_flatten_four_curves_nor_vanish(plot):
    plot.resize(440, 260)
    steps = 17 + 9000 / EPISODES**2
    chart = drawn(plot, *(learner(-steps - n, steps + n, str(n)) for n in range(4)), optimum=-13)
    low, high = chart.y_range
    assert -60 < low < -20 < -13 < high
    pixels = pixels_of(plot.grab().toImage())
    assert all((pixels == argb(colour)).any() for colour in LIGHT.series)
    assert chart.level == ("optimal policy: −13", -13)
    signs = overshoots(chart, x_axis(chart), y_axis(chart))
    assert [sign.label for sign in signs] == ["", "", "", "−9020"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("returns", [[], [0.0], [np.nan, -np.inf], [1e12, 1e12], [-1e-9, 1e-9]])
def test_odd_curves_get_a_finite_range(plot, returns):
    low, high = drawn(plot, learner(returns), optimum=np.nan).y_range
    plot.grab()
    assert -np.inf < low < high < np.inf


def test_sweeps_are_logarithmic_and_a_change_of_zero_is_named(plot):
    chart = drawn(plot, learner([10, 1e-3, 0], np.full(3, 14.0), moves=False))
    assert y_axis(chart).positions(chart.series[0].y) == pytest.approx([1, -3, np.nan], nan_ok=True)
    assert (chart.x_label, chart.series[0].x.tolist()) == ("Sweep", [1, 2, 3])
    assert chart.remarks == ("no change in sweep 3",)


def test_a_low_plot_shows_the_chosen_measure_and_a_high_one_two(plot):
    drawn(plot, learner(-EPISODES))
    assert [chart.name for chart in plot.charts] == ["return"]
    plot.set_measure(Measure.STEPS)
    assert [chart.name for chart in plot.charts] == ["steps"]
    plot.resize(440, 260)
    assert [chart.name for chart in plot.charts] == ["steps", "return"]


@pytest.mark.parametrize(
    ("world", "algorithm", "first"),
    [
        ("cliff-walking", "q-learning", Measure.RETURN),
        ("dyna-maze", "q-learning", Measure.STEPS),
        ("blackjack", "q-learning", Measure.RETURN),
        ("random-walk", "td0", Measure.ERROR),
        ("teleport-5x5", "q-learning", Measure.REWARD),
        ("cliff-walking", "value-iteration", Measure.CHANGE),
    ],
)
def test_the_first_measure_suits_the_task(plot, world, algorithm, first):
    follow(plot, played(world, algorithm, 5000))
    assert plot.measure is first
    assert not plot.charts[0].empty
    assert not plot.figure()[0].empty


def test_racers_are_averaged_over_the_same_steps_and_keep_their_colours(plot):
    short, long = learner(np.ones(1024), np.full(1024, 8.0)), learner([1] * 256, np.full(256, 32.0))
    chart = drawn(plot, short, learner([1], moves=False), long)
    assert [(each.colour, len(each.x)) for each in chart.series] == [(0, 64), (2, 64)]


def test_a_drag_rewinds_inside_the_first_episode(plot):
    history = played("cliff-walking", "q-learning", 20)
    follow(plot, history)
    assert not history.run.episodes
    QTest.mousePress(plot, LEFT, pos=QPoint(round(plot.x_of(15)), 40))
    assert history.run.steps == 15
    QTest.mouseMove(plot, QPoint(round(plot.x_of(4)), 40))
    QTest.mouseRelease(plot, LEFT, pos=QPoint(round(plot.x_of(4)), 40))
    assert history.run.steps == 4
    for key, steps in ((Qt.Key.Key_Left, 3), (Qt.Key.Key_End, 20), (Qt.Key.Key_Home, 0)):
        QTest.keyClick(plot, key)
        assert history.run.steps == steps


@pytest.mark.parametrize("algorithm", ["dyna-q", "mc-control"])
def test_a_click_finds_its_step_where_ticks_are_not_steps(plot, algorithm):
    history = played("dyna-maze", algorithm, 6000)
    follow(plot, history)
    whole = plot.charts[0].series[0].y
    QTest.mouseClick(plot, LEFT, pos=QPoint(round(plot.x_of(3000)), 40))
    assert history.run.steps == pytest.approx(3000, abs=70)
    assert np.array_equal(plot.charts[0].series[0].y, whole)


def test_the_last_of_many_quick_updates_is_the_one_shown(qtbot, plot):
    drawn(plot, learner(-EPISODES))
    plot.show_runs([learner(EPISODES)])
    plot.show_runs([])
    qtbot.waitUntil(lambda: not plot.charts)
    assert plot.empty


def test_new_curves_reach_the_screen(qtbot, plot):
    def on_screen():
        return plot.screen().grabWindow(plot.winId()).toImage()

    drawn(plot, learner(-EPISODES))
    qtbot.wait(30)
    before = on_screen()
    plot.show_runs([learner(EPISODES)])
    qtbot.waitUntil(lambda: on_screen() != before, timeout=2000)
