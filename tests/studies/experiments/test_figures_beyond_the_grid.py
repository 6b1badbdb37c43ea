"""The figures of bandits, walks and finer mazes, with fewer runs, against the book's numbers."""

from dataclasses import replace

import numpy as np
import pytest

from gridstudio.api.comparison import run_plan
from gridstudio.api.figure import figure, figure_plan
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.mdp.exact import solve
from tests.experimenting import journals  # noqa: F401


def only(plan, keep):
    return replace(plan, variants=tuple(filter(keep, plan.variants)))


def test_figure_2_2():
    comparison = run_plan(figure_plan("figure-2.2", runs=200))
    # The best of ten arms varies by 0.59, so 200 bandits leave a standard error of 0.04.
    rewards = [curve.mean[-200:].mean() for curve in comparison.curves()]
    assert rewards == pytest.approx([1.36, 1.29, 1.03], abs=0.12)
    assert rewards == sorted(rewards, reverse=True)
    shares = [curve.mean[-1] for curve in comparison.curves("optimal-actions")]
    assert shares == pytest.approx([0.8, 0.6, 0.35], abs=0.09)
    chart = experiment_chart(comparison.records, "return")
    assert (chart.x_label, chart.y_label) == ("Time step", "Average reward")


def test_figure_2_6():
    best = {}
    for result in run_plan(figure_plan("figure-2.6", runs=60)).results:
        best.setdefault(result.algorithm, []).append(result.mean_return)
    assert all(0 < np.argmax(means) < len(means) - 1 for means in best.values())
    assert max(best, key=lambda name: max(best[name])) == "ucb"
    assert min(best, key=lambda name: max(best[name])) == "sample-average"
    peaks = max(best["sample-average"]), max(best["ucb"])
    assert peaks == pytest.approx((1.3, 1.5), abs=0.2)  # the standard error is 0.075


def test_figure_6_2():
    td, monte_carlo = figure("figure-6.2").curves()
    assert td.mean[0] == monte_carlo.mean[0] == pytest.approx((1 / 18) ** 0.5)
    assert (td.mean[3:] < monte_carlo.mean[3:]).all()
    assert td.high[-1] < monte_carlo.low[-1] < 0.07


def test_figure_6_5():
    q_learning, double_q = run_plan(figure_plan("figure-6.5", runs=200)).curves()
    assert q_learning.mean[15:25].mean() == pytest.approx(0.95, abs=0.03)
    assert 0.05 < double_q.mean[-50:].mean() < q_learning.mean[-50:].mean() < 0.17
    assert double_q.mean[10:].max() < 0.5


def test_figure_7_2():
    comparison = run_plan(only(figure_plan("figure-7.2", 40), lambda v: v.parameters["n"] <= 16))
    table = comparison.to_frame()
    assert table[table.alpha == 0].mean_error.tolist() == pytest.approx([0.3**0.5] * 5)
    best = table.loc[table.mean_error.idxmin()]
    assert (best.n, best.mean_error) == (4, pytest.approx(0.27, abs=0.02))


def test_example_8_4():
    plan = figure_plan("example-8.4", runs=2)
    mdps = [each.compiled.mdp for each in plan.worlds]
    assert [each.standable.sum() for each in mdps] == [47 * 2**step for step in range(8)]
    assert solve(mdps[0]).start_value == pytest.approx(0.95**13)
    plan = replace(plan, swept=plan.swept[:4], variants=plan.variants[:8])
    updates = run_plan(plan).to_frame().updates_until_optimal.to_numpy().reshape(4, 2)
    assert (updates[:, 0] > 3 * updates[:, 1]).all()
    assert (np.diff(updates, axis=0) > 0).all()
