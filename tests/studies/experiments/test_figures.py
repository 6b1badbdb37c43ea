"""The figures against the numbers in Sutton & Barto."""

from dataclasses import replace

import numpy as np
import pytest

from gridstudio.api.comparison import run_plan
from gridstudio.api.figure import figure, figure_plan
from gridstudio.core.errors import InputError
from tests.experimenting import journals  # noqa: F401


def by_label(comparison):
    return {curve.label: curve for curve in comparison.curves()}


def test_example_6_2():
    curves = by_label(figure("example-6.2"))
    assert all(curve.mean[0] == pytest.approx((1 / 18) ** 0.5) for curve in curves.values())
    assert curves["TD(0), α = 0.05"].mean[-1] == pytest.approx(0.034, abs=0.005)
    assert curves["Monte Carlo prediction, α = 0.01"].mean[-1] == pytest.approx(0.097, abs=0.008)


def test_example_6_5():
    (curve,) = figure("Example 6.5").curves()
    assert (curve.x[-1], curve.mean[-1]) == (8000, pytest.approx(160, abs=4))


def test_example_6_6():
    sarsa, q_learning = (curve.mean[300:].mean() for curve in figure("6.6").curves())
    assert q_learning == pytest.approx(-50.8, abs=1.5)
    assert -30 < sarsa < -22


def test_figure_6_3():
    plan = figure_plan("figure-6.3")
    half = tuple(variant for variant in plan.variants if variant.parameters["alpha"] == 0.5)
    means = [result.mean_return for result in run_plan(replace(plan, variants=half)).results]
    assert means[:3] == pytest.approx([-72, -81, -56], abs=2.5)
    assert means[4:] == pytest.approx([-50.80, -20.71], abs=0.5)


def test_figure_8_2():
    curves = figure("figure-8.2").curves()
    settled = [curve.x[np.argmax(curve.mean <= 25)] for curve in curves]
    assert settled == pytest.approx([25, 5, 3], rel=0.25)
    assert np.mean([curve.mean[0] for curve in curves]) == pytest.approx(868.7, rel=0.15)


@pytest.mark.parametrize(("name", "end"), [("figure-8.4", 3000), ("figure-8.5", 6000)])
def test_curiosity_is_ahead_once_the_maze_has_changed(name, end):
    curves = by_label(run_plan(figure_plan(name, runs=15)))
    assert curves["Dyna-Q+"].x[-1] == end
    assert curves["Dyna-Q+"].low[-1] > curves["Dyna-Q"].high[-1]


def test_an_unknown_figure_is_named():
    with pytest.raises(InputError, match=r"Did you mean 'figure-8\.2'"):
        figure("figur-8.2")
