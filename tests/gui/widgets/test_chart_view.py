import numpy as np
import pytest

from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.plots import plot_bytes
from gridstudio.drawing.charts.series import ON_LIGHT, Series
from gridstudio.drawing.grid.sheet import argb, pixels_of
from gridstudio.gui.widgets.chart_view import ChartView

X = np.arange(1.0, 4.0)


def inked(qtbot, chart, size=(500, 300)):
    """For each of the first two colours, where it is on the screen."""
    view = ChartView()
    qtbot.addWidget(view)
    view.resize(*size)
    view.show_charts([chart])
    image = view.grab().toImage()
    return [np.argwhere(pixels_of(image) == argb(colour)) for colour in ON_LIGHT[:2]]


def test_a_hidden_series_is_neither_drawn_nor_framed(qtbot):
    series = Series("", X, X), Series("", X, 1e9 * X, colour=1)
    shown, hidden = inked(qtbot, Chart("curves", "x", "y", series, hidden=frozenset({1})))
    assert not len(hidden)
    assert np.ptp(shown[:, 0]) > 150
    assert np.corrcoef(shown.T)[0, 1] < -0.99  # it rises in a straight line


def test_a_missing_point_leaves_a_gap(qtbot):
    x = np.arange(21.0)
    line, _ = inked(
        qtbot, Chart("curves", "x", "y", (Series("", x, np.where(x == 10, np.nan, x)),))
    )
    assert np.diff(np.unique(line[:, 1])).max() > 30


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "y", [[np.nan] * 3, [0, 0, 0], [-1.7e308, np.inf, 1.7e308], [5e-324, 0, 1e-320], [1, 2, 4e111]]
)
def test_odd_numbers_are_drawn_at_any_size_and_on_paper(qtbot, y):
    y = np.array(y, float)
    series = (Series("<b>$mine", X, y, (y, y)),)
    charts = [
        Chart("curves", "x", "y", series),
        Chart("sweeps", "x", "y", series, log_y=True),
        Chart("scores", "", "y", series, points=True, x_names=("a long name " * 5,) * 4),
    ]
    for chart in charts:
        for size in ((1, 1), (300, 200)):
            inked(qtbot, chart, size)  # pytest-qt fails the test if painting raises
    assert plot_bytes(charts[:2], "svg").startswith(b"<?xml")
