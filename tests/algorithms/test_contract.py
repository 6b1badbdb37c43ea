"""What every algorithm in the registry must do."""

import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from gridstudio.algorithms.registry import ALGORITHMS, find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from tests.algorithms.samples import (
    BANDITS,
    WALKERS,
    accepted,
    each_algorithm,
    each_walker,
    everything,
    grid,
    meadow,
    preset,
    random_change,
    random_table,
    run_to,
    variants,
    worked_out,
)
from tests.strategies import random_world

STAGES = CompiledWorld.of(meadow()), CompiledWorld.of(random_table(0))
MONTE_CARLO = ("mc-prediction", "mc-control", "off-policy-mc", "reinforce", "batch-mc")


def check_what_is_shown(run):
    """Everything drawn exists in the world, and each equation gives what was stored."""
    shown, mdp = views.snapshot(run, None), run.mdp
    assert not np.isinf(shown.tables.q).any()
    assert np.isnan(shown.tables.q[~mdp.allowed]).all()
    assert not shown.tables.values[mdp.terminal].any()
    assert mdp.standable[shown.trail].all()
    for mark in shown.overlays:
        assert ((mark.states >= 0) & (mark.states < mdp.states)).all()
        assert mark.actions is None or (mark.actions < mdp.actions).all()
        assert mark.strengths is None or ((mark.strengths >= 0) & (mark.strengths <= 1)).all()
    explanation = explain(run)
    for line in explanation.lines:
        assert worked_out(line) == pytest.approx(line.result.value, rel=1e-12, abs=1e-12)
        # One that is kept from before a change tells of the tables as they were then.
        if line.stored and run.learner.updated_at:
            assert run.learner.tables[line.stored[0]][line.stored[1]] == line.result.value
    assert "nan" not in explanation.as_text()
    return explanation


@pytest.mark.skipif("GRIDSTUDIO_UNCHECKED" in os.environ, reason="these kernels check nothing")
def test_the_suite_checks_bounds():
    run = Run(grid("SG"), "td0")
    run.learner.starts = np.array([99])
    with pytest.raises(IndexError):
        run.advance(1)


def test_the_registry_loads_nothing_heavy():
    code = "import sys, gridstudio, gridstudio.algorithms.registry; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gridstudio.algorithms.planning.mcts" in loaded
    assert not {"numba", "llvmlite", "scipy", "PySide6"} & set(loaded)


def test_a_name_is_found_however_it_is_typed():
    assert find_algorithm(" Q_Learning") is ALGORITHMS["q-learning"]
    with pytest.raises(InputError, match="Did you mean 'sarsa'"):
        find_algorithm("salsa")


@each_algorithm
def test_it_is_declared_in_full(name):
    algorithm = ALGORITHMS[name]
    assert all(
        (
            algorithm.title,
            algorithm.summary,
            algorithm.shown_formula,
            algorithm.equation.function.__doc__,
        )
    )
    defaults = algorithm.resolve({})
    assert len(defaults) == len(algorithm.parameters)
    assert algorithm.resolve(defaults) == defaults


@each_algorithm
def test_any_chunking_gives_the_same_bits(name):
    rng = np.random.default_rng(0)
    for parameters in variants(name):
        for compiled in STAGES:
            whole, cut = (Run(compiled, name, parameters, seed=3) for _ in range(2))
            whole.advance(ticks=600)
            for ticks, steps, episodes in rng.integers(1, [40, 20, 3], (12, 3)).tolist():
                cut.advance(steps, episodes=episodes, ticks=ticks)
            assert everything(run_to(cut, 600)) == everything(whole), parameters


@each_algorithm
def test_a_checkpoint_at_any_tick_resumes_exactly(name):
    parameters = variants(name)[0]
    whole, run = (Run(STAGES[0], name, parameters) for _ in range(2))
    for _ in range(60):
        run.advance(ticks=3)
        checkpoint, run = run.checkpoint(), Run(run.compiled, name, parameters, seed=1)
        run.restore(checkpoint)
    assert everything(run) == everything(run_to(whole, 180))


@each_walker
def test_another_seed_gives_other_numbers(name):
    first, second = (run_to(Run(STAGES[0], name, seed=seed), 3000) for seed in (0, 1))
    assert not np.array_equal(first.learner.visits, second.learner.visits)


@each_algorithm
def test_each_explanation_gives_the_stored_value(name):
    explained = 0
    for number, parameters in enumerate(variants(name)):
        for compiled in STAGES:
            run = run_to(Run(compiled, name, parameters), 11 * number)
            for ticks in [1] * 40 if number == 0 else [1, 1, 7, 20]:
                run.advance(ticks=ticks)
                explained += bool(check_what_is_shown(run).lines)
    assert explained >= 10


@each_algorithm
def test_it_runs_on_worlds_with_every_kind_of_cell(name):
    ran = 0
    for seed in range(16):
        try:
            run = Run(random_world(seed), name, accepted(name, step_cap=50), seed)
        except InputError:  # no start, or no goal to search from
            continue
        run.advance(ticks=2000)
        check_what_is_shown(run)
        ran += 1
    assert ran >= 6


@each_algorithm
@pytest.mark.parametrize("compiled", STAGES, ids=["grid", "table"])
def test_live_changes_are_survived_and_replayed_exactly(name, compiled):
    rng = np.random.default_rng(list(name.encode()))
    run = Run(compiled, name, variants(name)[0])
    for _ in range(30):
        run.advance(ticks=int(rng.choice([0, 1, 2, 5, 60, 400])))
        with suppress(InputError):
            run.change(random_change(run, rng))
        check_what_is_shown(run)
    run.advance(ticks=50)
    assert len(run.events) > 15
    assert everything(run_to(run.again(), run.ticks)) == everything(run)


@each_walker
def test_a_missing_action_is_never_taken(name):
    for parameters in variants(name):
        run = run_to(Run(STAGES[1], name, parameters), 3000)
        assert run.learner.visits.sum() == run.steps > 0
        assert not run.learner.visits[~run.mdp.allowed].any()


@each_walker
def test_the_cap_truncates_and_is_counted(name):
    run = Run(grid("S#G"), name, {"step_cap": 7})
    run.advance(episodes=3)
    (log,) = views.episode_log(run)
    assert (log.steps.tolist(), log.returns.tolist()) == ([7] * 3, [-7] * 3)
    assert log.truncated.all()
    assert run.learner.cut_episodes == 3


@pytest.mark.parametrize(("side", "cap"), [(2, 10**4), (20, 40_000), (101, 10**6)])
def test_the_default_cap_follows_the_states(side, cap):
    assert Run(grid(*["." * side] * side), "td0").learner.cap == cap


@pytest.mark.parametrize(
    "name", sorted(set(WALKERS) - {"mcts", "successor-representation", "dqn", "lstd", *BANDITS})
)
def test_a_truncated_update_bootstraps_unless_it_is_monte_carlo(name):
    settings = accepted(name, step_cap=1, initial_value=5, alpha=1, planning_steps=1)
    run = Run(grid("S..G"), name, settings)
    while not run.learner.updated_at:
        run.advance(ticks=1)
    assert run.learner.truncated
    target = -1 if name in MONTE_CARLO else -1 + 5
    # Double Q-learning shows the mean of the table that moved and the one that did not.
    assert run.learner.new == ((target + 5) / 2 if name == "double-q" else target)


@each_walker
def test_ties_break_evenly(name):
    world = grid(".G.", "GSG", ".G.", goal_reward=0, step_reward=0)
    run = Run(world, name, accepted(name, epsilon=0, simulations=4, kappa=0))
    run.advance(4000)
    # Four standard deviations.
    assert run.learner.visits[4] == pytest.approx([1000] * 4, abs=110)


def test_exploring_draws_from_all_actions():
    run = Run(grid("SG"), "q-learning", {"epsilon": 0.4})
    run.advance(100_000)
    assert run.learner.visits[0] / run.steps == pytest.approx([0.1, 0.7, 0.1, 0.1], abs=0.005)


@pytest.mark.parametrize("name", ["sarsa", "n-step-sarsa", "sarsa-lambda"])
def test_sarsa_takes_the_action_of_its_target(name):
    run = Run(preset("windy"), name, accepted(name, epsilon=0.5, n=1))
    run.advance(1)
    for _ in range(200):
        terms = [each for line in explain(run).lines for each in line.expression]
        (assumed,) = [each.action for each in terms if "A′" in str(each) or "Aₙ" in str(each)]
        run.advance(1)
        assert run.learner.action == assumed


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if ALGORITHMS[name].tuned])
@pytest.mark.parametrize("world", ["cliff-walking", "russell-norvig-4x3"])
def test_a_tuned_kernel_equals_the_general_one(name, world):
    general = replace(ALGORITHMS[name], tuned=False)
    runs = [run_to(Run(preset(world), algorithm), 50_000) for algorithm in (name, general)]
    assert runs[0].driver._kernel is not runs[1].driver._kernel
    assert everything(runs[0]) == everything(runs[1])


@each_algorithm
def test_an_update_keeps_its_explanation_when_parameters_change(name):
    run = run_to(Run(STAGES[0], name, variants(name)[0]), 50)
    while not explain(run).lines:
        run.advance(ticks=1)
    before = explain(run)
    for rate in (0.7, 0.8):
        run.set_parameters(**accepted(name, alpha=rate, policy_alpha=rate, kappa=rate, epsilon=1))
        assert explain(run) == before
