"""Seeds that are played side by side give the records of those that are played alone."""

import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.runs.pace import Pace
from gridstudio.studies.experiments import cohort
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.seed_runner import Batch, SeedRunners
from tests.algorithms.samples import accepted, each_walker, preset

RUNS = 7


@pytest.fixture
def copies(monkeypatch):
    """How many copies each cohort began with."""
    counts, begin = [], cohort.Cohort.begin

    def counting(self, states):
        counts.append(len(states))
        begin(self, states)

    monkeypatch.setattr(cohort.Cohort, "begin", counting)
    return counts


def plan_of(world, algorithm, length, by_steps, **parameters):
    algorithm = ALGORITHMS[algorithm] if isinstance(algorithm, str) else algorithm
    variant = Variant(algorithm, algorithm.resolve(parameters), RUNS, length)
    return Plan(preset(world), (variant,), by_steps, seed=5)


def play(plan, first, size, detail=Detail.ERRORS, **options):
    sampling = Results(plan).samplings[0]
    return SeedRunners(plan).play(Batch(0, first, size), sampling, detail, **options).records


def assert_as_alone(plan, detail=Detail.ERRORS):
    together = play(plan, 1, RUNS - 1, detail)
    for number, record in enumerate(together, 1):
        assert record.tobytes() == play(plan, number, 1, detail).tobytes()
    return together


@each_walker
def test_every_algorithm_by_steps_and_by_episodes(name, copies):
    brief = accepted(name, step_cap=25, simulations=6, planning_steps=3)
    assert_as_alone(plan_of("cliff-walking", name, 130, True, **brief), Detail.CURVES)
    assert_as_alone(plan_of("frozen-lake-4x4", name, 12, False, **brief), Detail.CURVES)
    assert sum(copies) == 2 * (RUNS - 1) or name in ("successor-representation", "dqn")


@pytest.mark.parametrize("name", ["q-learning", "sarsa", "double-q", "td0", "dyna-q"])
@pytest.mark.parametrize(("length", "by_steps"), [(3000, True), (40, False), (2500, False)])
def test_errors_and_binned_curves_in_short_pieces(name, length, by_steps, copies, monkeypatch):
    monkeypatch.setattr(Pace, "learn", lambda *_: None)
    monkeypatch.setattr(cohort, "_MOST_BYTES", 100_000)
    assert_as_alone(plan_of("frozen-lake-4x4", name, length, by_steps))
    assert len(copies) > 1


def test_tables_that_must_grow_are_played_alone(copies):
    assert_as_alone(plan_of("four-rooms", "successor-representation", 12, False), Detail.CURVES)
    assert len(copies) == 1


def unlucky(q, s, a, r, rng):
    if rng.random() < 0.0005:
        q[s + 1000, a] = r
    q[s, a] = r


def test_a_mistake_names_the_first_seed_that_makes_it(copies):
    rule = gridstudio.rule(unlucky)

    def fails(seed):
        try:
            gridstudio.train("cliff-walking", rule, steps=500, seed=seed)
        except InputError:
            return True
        return False

    plan = gridstudio.compare("cliff-walking", [rule], RUNS, steps=1, seed=5).plan
    first = next(filter(fails, range(5, 5 + RUNS)))
    assert first > 5
    copies.clear()
    with pytest.raises(InputError, match=f"with the seed {first}"):
        play(plan_of("cliff-walking", plan.algorithms[0], 500, True), 0, RUNS, Detail.TOTALS)
    assert copies


def test_endless_runs_can_be_cancelled(copies):
    calls = []

    def progress(share):
        calls.append(share)
        if len(calls) > 8:
            raise Cancelled

    with pytest.raises(Cancelled):
        play(
            plan_of("cliff-walking", "q-learning", 10**15, True),
            0,
            4,
            Detail.TOTALS,
            progress=progress,
        )
    assert copies == [4]


@pytest.mark.parametrize("detail", [Detail.CURVES, Detail.ERRORS])
def test_learners_with_weights(detail, copies):
    assert_as_alone(plan_of("cliff-walking", "sarsa", 400, True, features="tiles"), detail)
    assert bool(copies) == (detail is Detail.CURVES)  # their values are in no table
