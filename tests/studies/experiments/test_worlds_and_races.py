"""Experiments over several worlds, and races of planners and learners."""

import csv
import math
import pickle
from concurrent.futures import Executor, Future

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.core.errors import LimitError
from gridstudio.core.progress import Cancelled, no_progress
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.drawing.charts.options import PlotOptions
from gridstudio.drawing.charts.panels import panel_rows
from gridstudio.mdp.exact import evaluate
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions
from gridstudio.runs.run import Run
from gridstudio.runs.views import greedy_policy
from gridstudio.studies.experiments.greedy import GreedyJudge
from tests.experimenting import cancelling_at, every_byte, journals  # noqa: F401

RACERS = ["value-iteration", "policy-iteration", "q-learning"]


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Elsewhere(Executor):
    """Sends work and results through pickle, as a cluster does."""

    def submit(self, work):
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))())))
        return future


def test_each_world_gives_what_it_gives_alone():
    names, slips = ["cliff-walking", "sutton-4x4"], [0, 0.2]
    found = gridstudio.compare(names, "sarsa", 2, 10, gamma=[0.9, 1], rules={"slip": slips})
    alone = [
        gridstudio.compare(gridstudio.load(name, gamma=gamma, slip=slip), "sarsa", 2, 10)
        for name in names
        for gamma in (0.9, 1)
        for slip in slips
    ]
    assert [each.ci95 for each in found.results] == [each.results[0].ci95 for each in alone]
    errors = [each.curves("error")[0].mean.tolist() for each in alone]
    assert [each.mean.tolist() for each in found.curves("error")] == errors
    assert found.results[1].world == {"world": "Cliff walking", "gamma": 0.9, "slip": 0.2}
    assert found.results[1].label == "Sarsa, Cliff walking, γ = 0.9, slip = 0.2"


def test_a_built_worlds_constants_make_a_grid():
    found = gridstudio.compare("bandit-10", "q-learning", 30, 20, rules={"arms": [1, 2]}, epsilon=1)
    one, two = (each.scores["optimal_share"] for each in found.results)
    assert (one, two) == (1, pytest.approx(0.5, abs=0.08))


def test_value_iteration_in_a_corridor_learns_one_cell_a_sweep():
    found = gridstudio.compare("empty", "value-iteration", sizes=["1x5", (1, 9)])
    for result, cells in zip(found.results, (4, 8), strict=True):
        assert result.runs == 1
        # The goal's reward reaches the start's neighbour one sweep before the start, and one more
        # sweep shows that nothing changes.
        assert result.scores["sweeps"] == cells + 1
        assert result.scores["backups"] == cells * (cells + 1)
        assert result.scores["updates_until_optimal"] == cells * (cells - 1)
        assert 0 < result.scores["seconds_until_optimal"] < result.scores["seconds_to_converge"]


def test_sweeps_grow_with_gamma_as_the_contraction_says():
    world = gridstudio.from_arrays(np.ones((1, 1, 1)), np.ones((1, 1)), gamma=0.5)
    found = gridstudio.compare(world, "value-iteration", gamma=[0.5, 0.9, 0.99], theta=1e-6)
    wanted = [2 + math.floor(math.log(1e-6, gamma)) for gamma in (0.5, 0.9, 0.99)]
    assert [each.scores["sweeps"] for each in found.results] == wanted


@pytest.mark.parametrize("world", ["cliff-walking", "russell-norvig-4x3", "forest"])
@pytest.mark.parametrize("algorithm", ["policy-iteration", "q-learning", "rtdp"])
def test_a_run_is_optimal_where_the_race_says(world, algorithm):
    found = gridstudio.compare(world, algorithm, 1, measures="until-optimal", within=0)
    run = Run(gridstudio.load(world), algorithm)
    assert not Decisions.of(run.compiled.optimum(), greedy_policy(run)).optimal
    run.advance(ticks=int(found.results[0].scores["updates_until_optimal"]))
    assert Decisions.of(run.compiled.optimum(), greedy_policy(run)).optimal


@pytest.mark.parametrize("world", ["frozen-lake-4x4", "russell-norvig-4x3", "gambler"])
def test_within_is_a_share_of_the_optimum_or_of_its_lead_over_chance(world):
    compiled, chance = CompiledWorld.of(gridstudio.load(world)), np.random.default_rng(0)
    judge, mdp, best = GreedyJudge(compiled), compiled.mdp, compiled.optimum().start_value
    stake = min(abs(best), best - gridstudio.solve(world, policy="random").start_value)
    for noise in np.geomspace(1e-3, 1, 12):
        q = np.nan_to_num(judge.optimum.q) + noise * chance.normal(size=mdp.allowed.shape)
        greedy = np.where(mdp.allowed, q, -np.inf).argmax(axis=1)
        value = evaluate(mdp, np.eye(mdp.actions)[greedy]).start_value
        if value and (loss := (best - value) / stake) > 1e-4:
            assert judge.is_optimal(q, 1.01 * loss, no_progress)
            assert not judge.is_optimal(q, 0.99 * loss, no_progress)


def test_only_a_world_with_chance_is_lenient_unasked():
    within = [
        gridstudio.compare("windy", "value-iteration", **given).plan.measuring.within
        for given in ({}, {"rules": {"slip": [0, 0.1]}}, {"rules": {"slip": 0.1}, "within": 0})
    ]
    assert within == [None, 0.05, 0]


def test_policy_evaluation_is_ranked_by_its_sweeps():
    found = gridstudio.compare("sutton-4x4", "policy-evaluation", sweep=["synchronous", "in-place"])
    assert "sweeps to converge" in repr(found)
    assert found.results[0].scores["sweeps"] > found.results[1].scores["sweeps"]


def test_a_learner_that_does_not_always_arrive_has_no_mean():
    found = gridstudio.compare("cliff-walking", RACERS, 3, steps=100)
    assert [each.scores["updates_until_optimal"] is None for each in found.results] == [0, 0, 1]
    assert any("never became optimal in 3" in note for note in found.warnings)


def test_within_lets_sarsas_safe_way_count():
    given = {"steps": 60_000, "measures": "until-optimal"}
    strict = gridstudio.compare("cliff-walking", "sarsa", 2, **given)
    lenient = gridstudio.compare("cliff-walking", "sarsa", 2, within=0.35, **given)
    assert strict.results[0].scores["updates_until_optimal"] is None
    assert lenient.results[0].scores["updates_until_optimal"] < 60_000


def test_a_discount_that_hides_the_goal_is_noted():
    found = gridstudio.compare(
        "empty", "q-learning", 1, sizes="1x60", gamma=0.5, measures="until-optimal", steps=2000
    )
    assert any("says little" in note for note in found.warnings)


KINDS = {
    "race": ("maze", RACERS, {"sizes": [5, 7], "gamma": [0.9, 1]}),
    "bandit": ("bandit-10", ["sarsa"], {"episodes": 20, "rules": {"noise": [1, 2]}}),
    "measures": (["windy", "garden"], ["sarsa"], {"steps": 90, "measures": ["action=up", "error"]}),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_the_same_elsewhere_after_a_stop_and_when_rerun(kind, tmp_path):
    world, algorithms, given = KINDS[kind]

    def compare(**more):
        return gridstudio.compare(world, algorithms, 8, kinds=[], **given, **more)

    first = compare(out=tmp_path / "first")
    assert every_byte(compare(executor=Elsewhere())) == every_byte(first)
    with pytest.raises(Cancelled):
        compare(workers=1, progress=cancelling_at(0.2))
    resumed = compare()
    assert resumed.resumed
    assert every_byte(resumed) == every_byte(first)
    again = gridstudio.rerun(tmp_path / "first")
    again.export(tmp_path / "again", [])
    for table in (tmp_path / "first").glob("*.csv"):
        same = table.read_bytes() == (tmp_path / "again" / table.name).read_bytes()
        assert same == (table.name != "times.csv")


def test_a_race_has_a_panel_for_each_gamma_and_keeps_time_apart(tmp_path):
    found = gridstudio.compare("maze", RACERS, 2, sizes=[5, 7, 9], gamma=[0.9, 1])
    chart = experiment_chart(found.records, "until-optimal")
    (row,) = panel_rows(chart)
    assert [each.title for each in row] == ["γ = 0.9", "γ = 1"]
    assert [each.x.tolist() for each in row[1].series] == [[5, 7, 9]] * 3
    assert row[1].series[2].y[2] == found.results[-1].scores["updates_until_optimal"]
    turned = experiment_chart(found.records, "sweeps", PlotOptions(against="gamma"))
    assert [each.title for each in turned.panels] == ["5 × 5", "7 × 7", "9 × 9"]
    assert {each.label for each in turned.series} == {"Value iteration", "Policy iteration"}
    found.export(tmp_path, [])
    results, times = rows_of(tmp_path / "results.csv"), rows_of(tmp_path / "times.csv")
    assert (results[-1]["size"], results[-1]["gamma"]) == ("9", "1.0")
    assert not any("seconds" in name for name in results[0])
    assert all(float(each["seconds_until_optimal"]) > 0 for each in times)


def test_each_line_can_go_against_its_own_parameter():
    entries = [("sarsa", {"alpha": [0.2, 0.4, 0.8]}), ("sarsa", {"epsilon": [0.05, 0.3]})]
    found = gridstudio.compare("sutton-4x4", entries, 2, 5)
    chart = experiment_chart(found.records, "parameters", PlotOptions(against="each"))
    assert [each.x.tolist() for each in chart.series] == [[0.2, 0.4, 0.8], [0.05, 0.3]]


def test_a_starting_table_is_one_setting_and_is_kept(tmp_path):
    table = np.full((7, 10, 4), -3.0)
    found = gridstudio.compare("windy", "sarsa", 1, 3, initial=table, out=tmp_path, kinds=[])
    constant = gridstudio.compare("windy", "sarsa", 1, 3, initial_value=-3)
    assert [each.mean_return for each in found.results] == [constant.results[0].mean_return]
    assert gridstudio.rerun(tmp_path).results[0].mean_return == constant.results[0].mean_return
    assert len(gridstudio.compare("windy", "sarsa", 1, 3, initial="zero,random").results) == 2
    with pytest.raises(InputError, match="states differ"):
        gridstudio.compare(["windy", "garden"], "sarsa", 1, 3, initial=table)


def never(share):
    pytest.fail("It began to work.")


@pytest.mark.parametrize(
    "given",
    [
        {"sizes": [2000, 2001, 2002]},
        {"sizes": 5000},
        {"sizes": range(5, 60), "gamma": [0.5, 0.6, 0.7, 0.8]},
        {"sizes": 5, "rules": {"slip": np.linspace(0, 1, 900), "step_reward": range(900)}},
    ],
)
def test_too_many_worlds_are_refused_before_any_is_made(given):
    with pytest.raises(LimitError):
        gridstudio.compare("maze", RACERS, progress=never, **given)


@pytest.mark.parametrize(
    ("world", "algorithms", "given", "words"),
    [
        ([], RACERS, {}, "at least one world"),
        ("windy", RACERS, {"sizes": 5}, "Sizes are for a generator"),
        ("maze", RACERS, {"sizes": "big"}, "ROWSxCOLS"),
        ("windy", RACERS, {"gamma": [0.9, 2]}, "gamma must be from 0 to 1"),
        ("windy", RACERS, {"rules": {"slipp": 0}}, "slip"),
        ("windy", ["value-iteration", "td0"], {}, "only predicts"),
        ("blocking-maze", RACERS, {}, "schedule"),
        ("windy", "sarsa", {}, "length of a run"),
    ],
)
def test_bad_input_is_named(world, algorithms, given, words):
    with pytest.raises(InputError, match=words):
        gridstudio.compare(world, algorithms, 2, **given)
