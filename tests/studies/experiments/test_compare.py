import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.engine.parts.random_numbers import seeded
from gridstudio.runs import views
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.record import Detail, Sampling
from gridstudio.studies.experiments.results import ERROR, RETURN, REWARD, interval
from gridstudio.studies.experiments.seeds import seeded_all
from tests.experimenting import Wanderer, every_byte, journals  # noqa: F401

MOVING = [name for name, algorithm in ALGORITHMS.items() if algorithm.moves]


def assert_runs_equal_train(world, algorithm, **given):
    comparison = gridstudio.compare(world, [algorithm], runs=3, seed=7, workers=1, **given)
    results = comparison.records
    for number, record in enumerate(results.records[0]):
        run = gridstudio.train(world, algorithm, seed=7 + number, **given).run
        curve, (log,) = views.curve(run), views.episode_log(run)
        assert (record["steps"], record["episodes"]) == (run.steps, run.episodes)
        assert record["cut"] == log.truncated.sum()
        assert results.run_scores(0, RETURN)[number] == pytest.approx(log.returns.mean(), 1e-12)
        if "episodes" in given:
            assert np.array_equal(results.run_curves(0, RETURN)[number], curve.returns)
            assert np.array_equal(results.positions(0, RETURN), curve.episodes)


@pytest.mark.parametrize("name", MOVING)
def test_each_run_is_that_of_train_though_memory_is_reused(name):
    assert_runs_equal_train("frozen-lake-4x4", name, episodes=30)


@pytest.mark.parametrize(
    ("world", "algorithm", "given"),
    [
        ("cliff-walking", "q-learning", {"episodes": 2500}),
        ("cliff-walking", "q-learning", {"episodes": 20, "initial": "random"}),
        ("cliff-walking", "q-learning", {"steps": 3000, "step_cap": 40}),
        ("four-rooms", "successor-representation", {"episodes": 12}),
        ("blocking-maze", "dyna-q", {"steps": 2500, "alpha": 1}),
        ("blocking-maze", "dyna-q", {"episodes": 40, "alpha": 1}),
        ("braised-pork", "sarsa", {"episodes": 10, "step_cap": 30}),
        ("sutton-4x4", "td0", {"episodes": 10, "policy": "optimal"}),
        ("sutton-4x4", "td0", {"episodes": 10, "policy": np.full((4, 4), 3), "step_cap": 9}),
        ("sutton-4x4", Wanderer, {"episodes": 10}),
    ],
)
def test_each_run_is_that_of_train_in_special_cases(world, algorithm, given):
    assert_runs_equal_train(world, algorithm, **given)


@given(st.integers(0, 2**32 - 5))
def test_seeds_hashed_together_are_as_one_by_one(first):
    assert seeded_all(first, 5).tolist() == [seeded(first + each) for each in range(5)]


def test_results_do_not_depend_on_who_plays_the_runs():
    def played(**place):
        algorithms = ["sarsa", "q-learning", Wanderer]
        given = {"runs": 9, "episodes": 12, "alpha": [0.1, 0.5]}
        return every_byte(gridstudio.compare("sutton-4x4", algorithms, **given, **place))

    alone = played(workers=1)
    assert played(workers=5) == alone
    with ThreadPoolExecutor(3) as threads:
        assert played(executor=threads) == alone
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert played(executor=processes) == alone


def test_errors_are_measured_only_when_read_and_change_nothing_else():
    comparison = gridstudio.compare("cliff-walking", ["q-learning"], 4, episodes=250, alpha=0.5)
    before, compiled = comparison.results, comparison.plan.compiled
    assert comparison.records.count(Detail.ERRORS) == 0
    assert not compiled._known
    (curve,) = comparison.curves("error")
    assert comparison.results == before
    exact = gridstudio.solve("cliff-walking").values.ravel()[compiled.mdp.playing]
    for point in (0, 5, -1):
        errors = []
        for seed in range(4):
            run = comparison.plan.single_run(0, seed)
            run.advance(episodes=int(curve.x[point]))
            errors.append(
                np.sqrt(np.mean((run.learner.q.max(1)[compiled.mdp.playing] - exact) ** 2))
            )
        assert curve.mean[point] == pytest.approx(np.mean(errors))
    assert curve.x[-1] == 250


def test_the_error_follows_a_world_that_changes():
    comparison = gridstudio.compare("blocking-maze", ["dyna-q"], runs=1, steps=1500, alpha=1)
    comparison.curves("error")
    run = gridstudio.train("blocking-maze", "dyna-q", steps=1500, alpha=1).run
    gaps = (run.learner.q.max(1) - run.compiled.optimum().values)[run.mdp.playing]
    assert comparison.records.score(0, ERROR).mean == pytest.approx(np.sqrt(np.mean(gaps**2)))


def test_reward_by_steps_counts_the_unfinished_episode():
    comparison = gridstudio.compare("windy", ["sarsa"], runs=3, steps=1234)
    (curve,) = comparison.curves("reward")
    assert np.array_equal(curve.mean, -curve.x)
    assert comparison.records.score(0, REWARD).mean == -1234


def test_intervals_are_students():
    samples = np.array([3.0, 1.0, 4.0, 1.5])
    assert interval(samples)[1:] == pytest.approx(
        stats.ttest_1samp(samples, 0).confidence_interval()
    )


def test_intervals_cover_a_known_mean_95_times_in_100():
    # A random walk from the middle ends on the paying side half the time.
    comparison = gridstudio.compare("random-walk", ["td0"], runs=6000, episodes=40, alpha=0.1)
    _, low, high = interval(comparison.records.run_scores(0, RETURN).reshape(4, -1))
    assert np.mean((low <= 0.5) & (high >= 0.5)) == pytest.approx(0.95, abs=0.017)


def test_one_run_has_no_interval():
    comparison = gridstudio.compare("cliff-walking", "sarsa", runs=1, episodes=5)
    assert comparison.results[0].mean_return < 0
    assert comparison.results[0].ci95 is None
    assert np.isnan(comparison.curves()[0].low).all()


def test_a_grid_goes_to_the_algorithms_that_have_a_use_for_it():
    comparison = gridstudio.compare(
        "dyna-maze",
        ["q-learning", "dyna-q", ("sarsa-lambda", {"lambda_": "0.5, 0.8", "alpha": 0.3})],
        runs=1,
        episodes=1,
        alpha=np.array([0.1, 0.2, 0.1]),
        planning_steps=range(2),
    )
    assert [result.label for result in comparison.results] == [
        *(f"Q-learning, α = {alpha}" for alpha in (0.1, 0.2)),
        *(f"Dyna-Q, α = {alpha}, n = {n}" for alpha in (0.1, 0.2) for n in (0, 1)),
        *(f"Sarsa(λ), α = 0.3, λ = {each}" for each in (0.5, 0.8)),
    ]
    lines = experiment_chart(comparison.records, report.PARAMETERS).series
    assert [line.x.tolist() for line in lines] == [[0.1, 0.2]] * 3 + [[0.3]] * 2


def test_an_overflow_blanks_only_its_own_setting():
    given = {"alpha": [0.001, 1], "lambda_": 1, "trace": "accumulating"}
    comparison = gridstudio.compare("sutton-4x4", ["td-lambda"], runs=3, episodes=3000, **given)
    calm, wild = comparison.results
    assert calm.mean_return == pytest.approx(-18.3, abs=1)
    assert (wild.mean_return, wild.ci95) == (None, None)
    assert "α = 1: The values overflowed in 3" in comparison.warnings[0]


def test_runs_that_finish_no_episode_have_no_mean_return():
    comparison = gridstudio.compare("teleport-5x5", ["q-learning"], runs=2, steps=100)
    assert comparison.results[0].mean_return is None
    assert "No episode came to an end" in comparison.warnings[-1]


@given(st.booleans(), st.integers(1, 10**12), st.integers(1, 10**6))
def test_a_record_is_small_however_long_the_run(by_steps, length, runs):
    sampling = Sampling(by_steps, length, runs)
    assert sampling.dtype.itemsize < 18_000
    assert len(sampling.ends) * runs <= 2**24
    assert sampling.spans.sum() == length
    assert set(sampling.error_ends[1:]) <= set(sampling.ends)


def test_a_great_many_runs_have_wider_points(monkeypatch):
    (fine,) = gridstudio.compare("cliff-walking", ["sarsa"], runs=2, episodes=30).curves()
    monkeypatch.setattr("gridstudio.studies.experiments.record._MOST_POINTS", 16)
    (wide,) = gridstudio.compare("cliff-walking", ["sarsa"], runs=2, episodes=30).curves()
    assert wide.mean == pytest.approx([fine.mean[at : at + 4].mean() for at in range(0, 30, 4)])
    assert wide.x[[0, -1]].tolist() == [2.5, 29.5]


@pytest.mark.parametrize(
    ("algorithms", "given", "words"),
    [
        ([], {}, "at least one"),
        (("sarsa", {"alpha": 1}), {}, "paired with a dict"),
        (["sarsaa"], {}, "Did you mean 'sarsa'"),
        (["value-iteration"], {"measures": "regret"}, "without playing episodes"),
        (["sarsa"], {"alpah": 0.1}, "Did you mean 'alpha'"),
        (["sarsa"], {"alpha": [0.1, 7]}, "not 7"),
        (["sarsa"], {"alpha": []}, "at least one value"),
        (["sarsa"], {"runs": 0}, "runs must be from 1"),
        (["sarsa"], {"steps": 5}, "either in episodes or in steps"),
        (["sarsa"], {"workers": 0}, "workers must be"),
        (["sarsa"], {"seed": 2**32 - 2}, "seeds would go past"),
        (["sarsa"], {"step_cap": range(10**9)}, "at most 1,000 settings"),
        (["sarsa", "q-learning"], {"runs": 10**6}, "2,000,000 runs"),
    ],
)
def test_bad_input_is_named(algorithms, given, words):
    with pytest.raises(InputError, match=words):
        gridstudio.compare("cliff-walking", algorithms, **{"episodes": 5, **given})


def test_a_failing_agent_shows_its_traceback():
    class Broken(Wanderer):
        def act(self, state):
            return 1 // 0

    with pytest.raises(InputError, match="ZeroDivisionError"):
        gridstudio.compare("sutton-4x4", ["sarsa", Broken], runs=3, episodes=5)
