"""A user's agent is held against what it converges to, or against nothing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError
from gridstudio.api.pictures import save_picture
from gridstudio.runs.agents.policy_test import PolicyTest
from gridstudio.runs.reference import reference

ROWS = "S..\n..G"


class Td:
    def __init__(self, states, actions, gamma, rng, alpha=0.02):
        self.values, self.gamma, self.rng, self.alpha = np.zeros(states), gamma, rng, alpha

    def act(self, allowed):
        return allowed[self.rng.integers(len(allowed))]

    def learn(self, state, reward, next_state, terminated):
        target = reward if terminated else reward + self.gamma * self.values[next_state]
        self.values[state] += self.alpha * (target - self.values[state])


class DeclaredTd(Td):
    converges_to = "policy"


class Follower(DeclaredTd):
    def __init__(self, states, actions, gamma, rng, policy):
        super().__init__(states, actions, gamma, rng, alpha=0.5)
        self.policy = policy

    def act(self, state):
        return self.rng.choice(4, p=self.policy[state])


class Sarsa:
    def __init__(self, states, actions, gamma, rng, alpha=0.05, epsilon=0.5):
        self.q = np.zeros((states, actions))
        self.gamma, self.rng, self.alpha, self.epsilon = gamma, rng, alpha, epsilon

    def act(self, state):
        return self.rng.integers(4) if self.rng.random() < self.epsilon else self.q[state].argmax()

    def learn(self, s, a, r, s2, a2, done):
        self.q[s, a] += self.alpha * (
            r + (0 if done else self.gamma * self.q[s2, a2]) - self.q[s, a]
        )


def declaring(cls, converges_to):
    return type("Declared", (cls,), {"converges_to": converges_to})


@pytest.fixture
def world(tmp_path):
    (tmp_path / "world.txt").write_text(ROWS)
    return gridstudio.load(tmp_path / "world.txt", gamma=0.9)


def reference_of(result):
    return reference(result.run.compiled, result.run.algorithm, result.run.config)


def final_errors(comparison):
    return [curve.mean[-1] for curve in comparison.curves("error")]


def test_a_declared_td_has_the_error_of_ours():
    both = gridstudio.compare("random-walk", [DeclaredTd, "td0"], runs=8, episodes=600, alpha=0.02)
    assert max(final_errors(both)) < 0.06
    assert not both.warnings


@pytest.mark.parametrize("agent", [Td, Sarsa])
def test_an_agent_that_declares_nothing_is_not_scored(agent, world, tmp_path):
    both = gridstudio.compare(world, [agent, "td0"], runs=2, episodes=3)
    own, ours = final_errors(both)
    assert np.isnan(own)
    assert ours > 0
    assert any("converges_to" in warning for warning in both.warnings)
    with pytest.raises(InputError, match="converges_to"):
        save_picture(
            gridstudio.train(world, agent, steps=5).run,
            tmp_path / "a.png",
            pane="values",
            view="error",
        )


def test_an_unscored_comparison_exports(world, tmp_path):
    gridstudio.compare(world, [Td], runs=2, episodes=3, out=tmp_path / "out")
    assert (tmp_path / "out" / "error.png").exists()


def test_a_declared_sarsa_is_held_against_the_best_soft_policy(world):
    result = gridstudio.train(world, declaring(Sarsa, "soft-optimum"), steps=20_000)
    soft = reference_of(gridstudio.train(world, "sarsa", steps=1, epsilon=0.5))
    assert np.array_equal(reference_of(result).exact.q, soft.exact.q, equal_nan=True)
    learned, optimum = result.values[0, 0], gridstudio.solve(world).start_value
    assert abs(learned - soft.values[0]) < abs(learned - optimum) / 3
    optimal = gridstudio.train(world, declaring(Sarsa, "optimum"), steps=1)
    assert reference_of(optimal).values[0] == optimum


def test_a_decaying_epsilon_needs_its_floor(world):
    class Decaying(Sarsa):
        converges_to = "soft-optimum"

        def act(self, state):
            self.epsilon = max(0.9 * self.epsilon, 0.125)
            return super().act(state)

    class Floored(Decaying):
        def __init__(self, states, actions, gamma, rng, epsilon=0.5, epsilon_min=0.125):
            super().__init__(states, actions, gamma, rng, epsilon=epsilon)

    with pytest.raises(InputError, match="epsilon_min"):
        gridstudio.train(world, Decaying, steps=5)
    assert reference_of(gridstudio.train(world, Floored, steps=50)).label.endswith("0.125")


def test_an_agent_is_handed_the_policy_that_it_is_to_evaluate(world):
    result = gridstudio.train(world, Follower, episodes=60, policy="optimal")
    assert result.values[0, 0] == pytest.approx(-1 - 0.9 + 0.81 * 10)
    assert reference_of(result).values[0] == pytest.approx(result.values[0, 0])
    result.run.set_parameters(policy="random")
    assert result.advance(steps=300).run.learner.visits[0].all()


def test_an_agent_that_follows_another_policy_is_not_scored_against_ours(world):
    class Hasty(DeclaredTd):
        def act(self, state):
            return 2 if state == 2 else 1

    with pytest.raises(InputError, match="does not follow"):
        gridstudio.train(world, Hasty, steps=200)
    own = np.eye(4)[[1, 1, 2, 1, 1, 1]]
    assert gridstudio.train(world, Hasty, steps=200, policy=own).steps == 200


@pytest.mark.parametrize(
    ("cls", "converges_to", "message"),
    [
        (Td, "best", "must be one of"),
        (Td, ["policy"], "must be one"),
        (Td, "soft-optimum", "epsilon"),
    ],
)
def test_a_declaration_that_cannot_hold_is_refused(cls, converges_to, message, world):
    with pytest.raises(InputError, match=message):
        gridstudio.train(world, declaring(cls, converges_to), steps=1)


@given(st.integers(0, 10**6), st.integers(1, 50), st.sampled_from([0.02, 1, 50]))
def test_a_true_follower_is_never_accused(seed, states, evenness):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet([evenness] * 3, states)
    test, visited = PolicyTest(chances), rng.integers(states, size=300)
    assert not any(test.refuted_by(at, rng.choice(3, p=chances[at])) for at in visited.tolist())
