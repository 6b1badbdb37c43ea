"""Rewards with normal noise: what is drawn, and that every algorithm copes with it."""

import math

import numpy as np
import pytest
from scipy import stats

from gridstudio.api.environments_world import WorldEnv
from gridstudio.engine.compiling.requests import Obstacle
from gridstudio.engine.parts.random_numbers import (
    RandomStream,
    _log_of_share,
    seeded,
    standard_normal,
)
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from tests.algorithms.samples import everything, grid, worked_out


def noisy(*rows, noise=2.0, **rules):
    return CompiledWorld.of(grid(*rows, reward_sd=noise, **rules))


def normal_draws(seed, count):
    stream = RandomStream.create()
    stream.rng = seeded(seed)
    with np.errstate(over="ignore"):
        return np.array([standard_normal(stream) for _ in range(count)])


def test_the_draws_are_normal_and_independent():
    draws = normal_draws(0, 10_000)
    assert stats.kstest(draws, "norm").pvalue > 0.01
    assert abs(np.corrcoef(draws[1:], draws[:-1])[0, 1]) < 0.03
    assert (np.abs(draws) > 3).sum() in range(12, 45)


def test_the_draws_are_the_same_on_every_system():
    assert normal_draws(0, 3).tolist() == [
        -0.5549986075120685,
        -1.4205737857576046,
        0.8803732967677935,
    ]


def test_our_logarithm_is_the_usual_one():
    for share in [2.0**-63, 1 - 2.0**-53, 0.7, *np.random.default_rng(0).random(500) ** 9]:
        assert _log_of_share(share) == pytest.approx(math.log(share), rel=1e-15)


def test_returns_have_the_stated_mean_and_spread():
    run = Run(noisy("SG", moves="two"), "q-learning", {"step_cap": 1, "epsilon": 0, "alpha": 0})
    run.advance(20_000)
    returns = run.learner.episode_returns[:20_000][~run.learner.episode_cuts[:20_000]]
    assert stats.kstest(returns, "norm", (10, 2)).pvalue > 0.01


@pytest.mark.parametrize("name", ["q-learning", "dyna-q", "mcts"])
def test_python_and_the_kernel_agree_and_the_explanation_uses_what_was_drawn(name):
    compiled = noisy("S.", ".G", gamma=0.9)
    whole, ticked = Run(compiled, name), Run(compiled, name)
    whole.advance(ticks=300)
    ticked.driver.obstacle = Obstacle("", 0, "")  # so it is interpreted
    for _ in range(300):
        ticked.advance(ticks=1)
        lines = explain(ticked).lines
        assert lines or name == "mcts"
        for line in lines:
            assert worked_out(line) == pytest.approx(line.result.value)
    assert everything(whole) == everything(ticked)


def test_a_model_keeps_the_reward_that_it_saw_and_the_story_names_the_noise():
    run = Run(noisy("S.G"), "dyna-q", {"planning_steps": 0})
    run.advance(1)
    learner = run.learner
    assert learner.model_reward[learner.state, learner.action] == learner.reward != -1
    assert "its mean is −1, its standard deviation 2." in explain(run).as_text()


def test_planners_use_the_mean():
    calm, rough = (Run(noisy("S.G", noise=noise), "value-iteration") for noise in (0, 5))
    for run in (calm, rough):
        run.advance(100)
    assert everything(calm) == everything(rough)
    assert (calm.mdp.repeatable, rough.mdp.repeatable) == (True, False)


def test_tree_search_samples_its_rewards():
    run = Run(noisy("SG", moves="two", gamma=0), "mcts", {"simulations": 400})
    run.advance(1)
    assert 0 < abs(run.learner.q[0, 0] - 10) < 0.5


def test_an_environment_draws_the_noise_from_its_seed_and_lists_the_mean():
    def rewards():
        env, found = WorldEnv(noisy("SG", moves="two")), []
        env.reset(seed=1)
        assert env.P[0][0] == [(1.0, 1, 10.0, True)]
        for _ in range(2000):
            found.append(env.step(0)[1])
            env.reset()
        return found

    assert stats.kstest(rewards(), "norm", (10, 2)).pvalue > 0.01
    assert rewards() == rewards()
