import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gridstudio.drawing.charts.live import Measure
from tests.gui.studio import LEFT


def test_a_rewound_race_keeps_both_curves_until_it_branches(studio):
    app = studio("cliff-walking")
    app.keys("Ctrl+K")
    app.run(steps=8000)
    plot = app.pane_area.plot
    plot.catch_up()
    whole = [each.y for each in plot.charts[0].series]
    QTest.mouseClick(plot, LEFT, pos=QPoint(round(plot.x_of(4000)), plot.height() // 2))
    app.settle()
    app.keys("Left")
    app.settle()
    plot.catch_up()
    (steps,) = {run.steps for run in app.session.frame.runs}
    assert 3880 < steps < 3960
    assert [np.array_equal(a.y, b) for a, b in zip(plot.charts[0].series, whole, strict=True)] == [
        True
    ] * 2

    app.paint((0, 5))
    app.settle()
    plot.catch_up()
    assert plot.charts[0].x_range == (0, steps)
    assert all(each.x.max() <= steps for each in plot.charts[0].series)
    assert set(plot.moment.changes) == {steps}


def test_a_planner_is_rewound_by_sweeps(studio):
    app = studio("cliff-walking")
    app.choose_algorithm("value-iteration")
    app.run()
    plot = app.pane_area.plot
    plot.catch_up()
    assert (plot.measure, plot.charts[0].x_label) == (Measure.CHANGE, "Sweep")
    QTest.mouseClick(plot, LEFT, pos=QPoint(round(plot.x_of(3 * 37)), plot.height() // 2))
    app.settle()
    assert (app.main.steps, app.main.episodes) == (3 * 37, 3)
