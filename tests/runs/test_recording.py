import numpy as np
import pytest

from gridstudio.api.pictures import save_picture
from gridstudio.drawing.charts.live import Measure, Plotted, live_chart, progress_figure
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.events import SetParameters
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.recording import replayed_course
from gridstudio.runs.run import Run, Until


def play(history, steps, piece=10**9):
    until, pace = Until(steps=steps), Pace(0.01)
    while not history.run.reached(until):
        history.work(until._replace(ticks=history.run.ticks + piece), pace)
    return history


def begin(world, algorithm):
    return History(Run(load_preset(world), algorithm))


def points(history, measure):
    (series,) = live_chart([Plotted("", True, history.course)], measure, None).series
    return np.array([series.x, series.y])


def test_the_error_is_against_the_random_walks_true_values():
    steps, errors = points(play(begin("random-walk", "td0"), 1000), Measure.ERROR)
    assert (steps[0], steps[-1]) == (0, 1000)
    run = Run(load_preset("random-walk"), "td0")
    for step, error in zip(steps.astype(int), errors, strict=True):
        run.run_until(Until(steps=step))
        wrong = run.learner.estimates[run.mdp.playing] - np.arange(1, 6) / 6
        assert error == pytest.approx(np.sqrt(np.mean(wrong**2)))


def test_reward_per_step_is_the_mean_of_the_rewards():
    steps, means = points(play(begin("teleport-5x5", "q-learning"), 1024), Measure.REWARD)
    run, rewards = Run(load_preset("teleport-5x5"), "q-learning"), []
    for _ in range(1024):
        run.advance(1)
        rewards.append(run.agent.reward)
    assert means == pytest.approx(np.reshape(rewards, (len(steps), -1)).mean(axis=1))


@pytest.mark.parametrize(
    ("world", "algorithm", "measure"),
    [
        ("random-walk", "td0", Measure.ERROR),
        ("random-walk", "mc-prediction", Measure.ERROR),
        ("teleport-5x5", "dyna-q", Measure.REWARD),
        ("cliff-walking", "q-learning", Measure.RETURN),
    ],
)
def test_a_curve_is_the_same_at_any_speed_and_after_a_rewind(world, algorithm, measure):
    fast, slow = play(begin(world, algorithm), 3000), play(begin(world, algorithm), 3000, 7)
    whole = points(fast, measure)
    assert np.array_equal(points(slow, measure), whole)
    for tick in (500, 100):
        slow.seek(tick)
        assert np.array_equal(points(slow, measure), whole)
    play(slow, 5000, 13)
    assert np.array_equal(points(slow, measure), points(play(fast, 5000), measure))


def test_a_change_after_a_rewind_drops_the_old_future():
    rewound, direct = (
        play(begin("random-walk", "td0"), 3000),
        play(begin("random-walk", "td0"), 333),
    )
    rewound.seek(333)
    for history in (rewound, direct):
        history.change(SetParameters({**history.run.parameters, "alpha": 0.5}))
        assert history.course.steps[-1] == 333
        play(history, 2000)
    assert np.array_equal(points(rewound, Measure.ERROR), points(direct, Measure.ERROR))


@pytest.mark.parametrize(
    ("world", "algorithm", "label"),
    [("random-walk", "td0", "RMS error"), ("teleport-5x5", "q-learning", "Reward per step")],
)
def test_a_picture_from_python_has_the_windows_curve(tmp_path, world, algorithm, label):
    live = play(begin(world, algorithm), 2000)
    learners = [Plotted("", True, replayed_course(live.run))]
    (chart,) = progress_figure(learners, Measure(label), None)
    assert np.array_equal(chart.series[0].y, points(live, Measure(label))[1])
    save_picture(live.run, tmp_path / "a.svg", "progress")
    assert label in (tmp_path / "a.svg").read_text(encoding="utf-8")
