"""Each algorithm comes near its own limit, and learns the first presets with its defaults."""

from functools import cache

import numpy as np
import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.mdp.exact import evaluate
from gridstudio.mdp.policies import uniform
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run
from tests.algorithms.samples import BANDITS, accepted, grid, preset, random_table

SWEEPERS = ("policy-evaluation", "policy-iteration", "value-iteration")
# Their tables hold no estimate of a limit, so their policies are judged.
SEARCHERS = ("mcts", "reinforce", "actor-critic")
# A model that holds one outcome for each action has a limit only where there is just one.
CERTAIN_ONLY = ("dyna-q", "dyna-q-plus", "prioritized-sweeping")
# Whole returns vary more than one-step targets do.
STEPS = {"mc-control": 10**6, "n-step-sarsa": 10**6, "off-policy-mc": 3 * 10**6}
# A gradient method nears its limit at about the square of 1 − γ, where TD does at 1 − γ.
STEPS["tdc"] = 3 * 10**6
SETTLING = {"alpha_power": 0.85, "epsilon": 0.4, "lambda": 0.5, "kappa": 0, "planning_steps": 1}
SETTLING |= {"learning_rate": 3e-5, "hidden": 16, "batch": 16, "features": "table"}


@cache
def small_worlds():
    """Rewards are within 2 of 0. There is no start, so that every state is visited."""
    stages = []
    for seed, slip in enumerate((0, 0, 0.2)):
        cells = "".join(np.random.default_rng(seed).permutation(list("G#......H")))
        rules = {"step_reward": -0.2, "goal_reward": 2, "pit_reward": -2, "gamma": 0.8}
        stages.append(CompiledWorld.of(grid(cells[:3], cells[3:6], cells[6:], slip=slip, **rules)))
    return [*stages, CompiledWorld.of(random_table(1))]


def largest_error(run):
    truth = reference(run.compiled, run.algorithm, run.config).exact
    tables, playing = views.all_tables(run), run.mdp.playing
    if run.learner.by_action:
        return np.nanmax(np.abs(tables.q - truth.q)[playing])
    return np.abs(tables.values - truth.values)[playing].max()


@pytest.mark.parametrize("sweep", ["synchronous", "in-place"])
@pytest.mark.parametrize("name", SWEEPERS)
def test_a_planner_stops_at_the_exact_values(name, sweep):
    for compiled in small_worlds():
        run = Run(compiled, name, {"sweep": sweep})
        run.advance()
        assert largest_error(run) < 1e-7


@pytest.mark.parametrize(
    "name", sorted(set(ALGORITHMS) - {*SWEEPERS, *SEARCHERS, *BANDITS, "shortest-path"})
)
def test_a_learner_comes_within_a_tenth_of_its_limit(name):
    for compiled in small_worlds()[: 2 if name in CERTAIN_ONLY else None]:
        run = Run(compiled, name, accepted(name, **SETTLING))
        run.advance(STEPS.get(name, 200_000))
        assert largest_error(run) < 0.1


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("td0", {"policy": "optimal"}),
        ("td-lambda", {"trace": "accumulating"}),
        ("mc-prediction", {"visit": "every"}),
        ("mc-control", {"exploring_starts": True}),
        ("off-policy-mc", {"sampling": "ordinary"}),
        ("expected-sarsa", {"target": "greedy"}),
        ("q-learning", {"exploration": "softmax"}),
        ("q-learning", {"initial": "random"}),
    ],
)
def test_so_does_a_variant(name, variant):
    run = Run(small_worlds()[3], name, accepted(name, **SETTLING) | variant)
    run.advance(2 * 10**6 if name == "mc-control" else 400_000)
    assert largest_error(run) < 0.1


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_searcher_finds_a_policy_within_a_tenth_of_the_best(name):
    for compiled in small_worlds():
        run = Run(compiled, name, accepted(name, simulations=1500, policy_alpha=0.02))
        run.advance(60 if name == "mcts" else 50_000)
        earned = evaluate(run.mdp, views.greedy_policy(run)).start_value
        assert earned > compiled.optimum().start_value - 0.1


@pytest.mark.parametrize("world", ["cliff-walking", "windy", "windy-king", "dyna-maze"])
def test_shortest_path_is_optimal_where_only_the_length_counts(world):
    run = Run(preset(world), "shortest-path")
    run.advance()
    assert largest_error(run) < 1e-12


def test_shortest_path_gives_no_value_where_no_route_is():
    run = Run(grid(".#SG"), "shortest-path")
    run.advance()
    np.testing.assert_array_equal(views.all_tables(run).values, [np.nan, np.nan, 10, 0])


@pytest.mark.parametrize("world", ["garden", "dyna-maze", "russell-norvig-4x3"])
@pytest.mark.parametrize(
    "name",
    [
        name
        for name in ALGORITHMS
        if ALGORITHMS[name].moves and not (ALGORITHMS[name].takes_policy or name in BANDITS)
    ],
)
def test_the_defaults_close_three_quarters_of_the_gap_from_random_play(name, world):
    compiled, earned = preset(world), []
    for seed in range(3):
        run = Run(compiled, name, seed=seed)
        run.advance(
            episodes={"off-policy-mc": 20_000, "reinforce": 2000, "mcts": 30}.get(name, 500)
        )
        earned.append(evaluate(run.mdp, views.greedy_policy(run)).start_value or -np.inf)
    aimless, best = (
        evaluate(compiled.mdp, uniform(compiled.mdp)).start_value,
        compiled.optimum().start_value,
    )
    assert np.median(earned) > aimless + 0.75 * (best - aimless)
