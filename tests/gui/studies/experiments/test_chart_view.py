import numpy as np

from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.studies.experiments.chart import Chart, Interval, Series


def test_a_chart_whose_shown_series_have_no_finite_point_is_drawn(qtbot):
    x = np.arange(1.0, 4.0)
    blank = Series("blank", x, Interval(*np.full((3, 3), np.nan)), 0)
    hidden = Series("hidden", x, Interval(x, x, x), 1, shown=False)
    view = ChartView()
    qtbot.addWidget(view)
    view.show_chart(Chart("curves", "x", "y", (blank, hidden)), "")
    assert view.drawn == [blank]
