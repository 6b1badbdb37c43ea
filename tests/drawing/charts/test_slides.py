import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import stats

import gridstudio
from gridstudio.api.comparison import plot_options
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError
from gridstudio.core.text import language
from gridstudio.drawing.charts.axes import overshoots, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.drawing.charts.fitting import fitted
from gridstudio.drawing.charts.options import Ranges, parse_limits
from gridstudio.drawing.charts.series import Series
from gridstudio.studies.experiments.results import RETURN


@pytest.fixture(scope="module")
def cliff():
    algorithms = ["sarsa", "q-learning"]
    return gridstudio.compare("cliff-walking", algorithms, 5, episodes=120, alpha=[0.1, 0.3, 0.5])


@pytest.fixture(scope="module")
def diverging():
    traces = {"trace": "accumulating", "lambda": 0.95}
    return gridstudio.compare("random-walk", "td-lambda", 5, 200, alpha=[0.05, 0.1, 1], **traces)


def chart_of(comparison, name, **choices):
    return experiment_chart(comparison.records, name, plot_options(comparison.plan, name, choices))


def test_each_run_is_smoothed_before_the_interval_is_taken(cliff):
    chart = chart_of(cliff, "return", smooth=11)
    runs = cliff.records.run_curves(0, RETURN)[:, 45:56].mean(axis=1)
    ends = stats.t.interval(0.95, len(runs) - 1, runs.mean(), stats.sem(runs))
    assert [end[50] for end in chart.series[0].interval] == pytest.approx(ends)
    assert "Smoothed over 11 episodes." in chart.caption
    assert np.array_equal(chart_of(cliff, "return", smooth=1).series[0].y, cliff.curves()[0].mean)


def test_six_curves_differ_without_colour(cliff):
    chart = chart_of(cliff, "return")
    assert len({each.marker for each in chart.shown}) == 6
    assert len({each.x[chart.markers_of(each)][0] for each in chart.shown}) == 6


@pytest.mark.parametrize(
    ("hide", "left"),
    [
        ("Sarsa", [3, 4, 5]),
        ("alpha=0.30", [0, 2, 3, 5]),
        ([1, "6"], [1, 2, 3, 4]),
        ("Q-learning, α = 0.1", [0, 1, 2, 4, 5]),
        ("sarsa,ALPHA = .5", [0, 1, 3, 4, 5]),
    ],
)
def test_hidden_curves_leave_the_others_their_colours(cliff, hide, left):
    # Sarsa's first curve and Q-learning's have the two colours of the plot of parameters.
    colours = [[0, 2, 3, 1, 4, 5][row] for row in left]
    assert [each.colour for each in chart_of(cliff, "return", hide=hide).shown] == colours
    assert sum(len(each.x) for each in chart_of(cliff, "parameters", hide=hide).shown) == len(left)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"hide": "dyna"}, "no curve 'dyna'"),
        ({"hide": ["sarsa", "q-learning"]}, "every curve"),
        ({"y_range": (0, -100)}, "smaller number"),
        ({"x_range": 5}, "two numbers"),
        ({"x_range": (0, float("nan"))}, "must be a number"),
        ({"smooth": 0.6}, "whole number"),
        ({"size": "slides"}, "slide"),
        ({"smoth": 3}, "Did you mean 'smooth'"),
        ({"title": "x" * 121}, "120 characters"),
        ({"language": "fr"}, "language"),
    ],
)
def test_a_bad_choice_is_named(cliff, tmp_path, choices, words):
    with pytest.raises(InputError, match=words):
        cliff.save_plot(tmp_path / "a.png", **choices)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["error", "parameters"])
def test_a_diverging_setting_is_marked_and_flattens_nothing(diverging, name):
    chart = chart_of(diverging, name)
    assert y_axis(chart).high < 1
    words = [*(each.label for each in chart.shown), *chart.remarks]
    assert [each for each in words if "diverges" in each] == ["TD(λ), α = 1 (diverges)"]
    assert [sign.above for sign in overshoots(chart, x_axis(chart), y_axis(chart))] == [True]


def test_a_diverging_setting_alone_is_logarithmic(diverging):
    assert chart_of(diverging, "error", hide=[1, 2]).log_y


ENDS = st.none() | st.floats(-1e100, 1e100)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(st.floats(), min_size=3, max_size=3), max_size=4),
    st.tuples(ENDS, ENDS),
    st.tuples(*[st.booleans()] * 4),
)
def test_any_curves_and_limits_give_a_usable_axis(curves, limits, switches):
    points, diverges, lower, learning = switches
    try:
        limits = parse_limits("y", limits)
    except InputError:
        limits = None, None
    series = tuple(Series("", np.arange(3.0), np.array(y), diverges=diverges) for y in curves)
    with np.errstate(all="ignore"):
        chart = fitted(
            Chart("", "", "", series, points=points), Ranges(limits, limits), lower, learning
        )
    for axis in (x_axis(chart), y_axis(chart)):
        assert -np.inf < axis.low < axis.high < np.inf
        assert len(axis.ticks(5)) < 30


def test_a_title_stays_text_in_either_language(cliff, tmp_path):
    cliff.save_plot(tmp_path / "a.svg", title=r"$\nonsense$ 悬崖", size="column", language="zh")
    written = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(text in written for text in (r"$\nonsense$ 悬崖", "回合", 'width="252pt"'))
    assert language() == "en"


def test_the_command_line_shapes_the_plots(tmp_path, capsys):
    command = ["compare", "cliff-walking", "--algorithm", "sarsa,q-learning", "--runs", "2"]
    command += ["--episodes", "9", "--plot-size", "slide", "--y-range", "-100,auto"]
    assert main([*command, "--hide", "sarsa"]) != 0
    assert "--out" in capsys.readouterr().err
    assert main([*command, "--hide", "sarsa", "--out", str(tmp_path / "out")]) == 0
    with Image.open(tmp_path / "out" / "return.png") as picture:
        assert picture.size == (2400, 1350)


def test_a_plot_without_a_path_is_returned(cliff):
    assert cliff.save_plot(size="column").png.startswith(b"\x89PNG")


def test_the_frame_has_a_row_for_each_setting(cliff):
    pytest.importorskip("pandas")
    frame = cliff.to_frame()
    assert frame["mean_return"].tolist() == [each.mean_return for each in cliff.results]
    assert frame["alpha"].tolist() == [0.1, 0.3, 0.5] * 2
