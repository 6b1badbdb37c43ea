"""The bandit methods against the book's equations, worked out apart from the engine."""

import math
from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.mdp.policies import lookahead
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from tests.algorithms.samples import BANDITS, preset, random_table


def pulls(name, count=200, **parameters):
    """Yield the run, the arm and the reward after each pull."""
    run = Run(preset("bandit-10"), name, parameters, seed=4)
    for _ in range(count):
        run.advance(1)
        yield run, run.learner.action, run.learner.reward


def test_a_sample_average_is_the_mean_of_the_rewards():
    rewards = [[] for _ in range(10)]
    for run, arm, reward in pulls("sample-average"):
        rewards[arm].append(reward)
        assert run.learner.q[0, arm] == pytest.approx(np.mean(rewards[arm]))
        assert f"= 1/{len(rewards[arm])}," in explain(run).as_text()


def test_optimism_is_greedy_and_tries_every_arm_first():
    q, taken = np.full(10, 5.0), []
    for run, arm, reward in pulls("optimistic"):
        assert q[arm] == q.max()
        q[arm] += 0.1 * (reward - q[arm])
        taken.append(arm)
        assert run.learner.q[0] == pytest.approx(q)
    assert sorted(taken[:10]) == list(range(10))


def test_ucb_takes_the_highest_bound():
    sums, counts = np.zeros(10), np.zeros(10)
    for t, (run, arm, reward) in enumerate(pulls("ucb", confidence=1.5), 1):
        if t <= 10:
            assert not counts[arm]
        else:
            bounds = sums / counts + 1.5 * np.sqrt(math.log(t) / counts)
            assert arm == bounds.argmax()
            assert f"√(ln {t} / {counts[arm]:.0f}) = {bounds.max():.3g}" in explain(run).as_text()
        sums[arm] += reward
        counts[arm] += 1


@pytest.mark.parametrize("baseline", [True, False])
def test_the_gradient_bandit_follows_equation_2_12(baseline):
    h, rewards = np.zeros(10), []
    for run, arm, reward in pulls("gradient-bandit", alpha=0.4, baseline=baseline):
        rewards.append(reward)
        advantage = reward - np.mean(rewards) if baseline else reward
        h += 0.4 * advantage * (np.eye(10)[arm] - np.exp(h) / np.exp(h).sum())
        assert run.learner.preferences[0] == pytest.approx(h)


def test_thompsons_belief_is_the_posterior_and_its_draws_come_from_it():
    sums, counts, standardised = np.zeros(10), np.zeros(10), []
    mean, precision = np.full(10, 1.0), np.full(10, 1 / 9)
    for run, arm, reward in pulls("thompson", 400, prior_sd=3, noise_sd=2, initial_value=1):
        standardised.append((run.learner.scores - mean) * np.sqrt(precision))
        assert arm == run.learner.scores.argmax()
        sums[arm] += reward
        counts[arm] += 1
        precision = 1 / 9 + counts / 4
        mean = (1 / 9 + sums / 4) / precision
        assert run.learner.q[0] == pytest.approx(mean)
    assert (np.mean(standardised), np.std(standardised)) == pytest.approx((0, 1), abs=0.06)


@pytest.mark.parametrize("name", BANDITS)
def test_elsewhere_it_seeks_the_best_next_reward_and_says_so(name):
    world = random_table(1)
    run = Run(world, name, {"alpha": 0.02} if name == "optimistic" else {})
    run.advance(50_000)
    paid = lookahead(run.mdp, np.zeros(run.mdp.states), np.arange(run.mdp.states))
    often = run.agent.visits.sum(axis=1) > 1000
    chosen = views.greedy_policy(run).argmax(axis=1)
    assert (np.nanmax(paid, axis=1) - paid[np.arange(len(paid)), chosen])[often].max() < 0.15
    assert "no bandit" in run.notes[0]
    assert not Run(replace(world, rules=world.rules.changed(gamma=0)), name).notes
    assert not gridstudio.train("bandit-10", name, steps=10).warnings
