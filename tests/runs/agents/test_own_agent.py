import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError, load
from gridstudio.runs import views
from gridstudio.runs.agents.algorithm import as_algorithm
from gridstudio.runs.agents.calls import AgentError
from gridstudio.runs.agents.loading import load_agent
from gridstudio.runs.run import Run
from gridstudio.world.edits import Replace
from gridstudio.world.grid import GridWorld

SOURCE = """
import random
import numpy as np

class Learner:
    def __init__(self, n_states, n_actions, gamma, alpha=0.5, epsilon=0.1):
        self.q = np.zeros((n_states, n_actions))
        self.gamma, self.alpha, self.epsilon = gamma, alpha, epsilon

    def act(self, state, allowed):
        if np.random.rand() < self.epsilon:
            return random.choice(allowed)
        return allowed[self.q[state, allowed].argmax()]

    def learn(self, s, a, r, s2, done):
        target = r if done else r + self.gamma * self.q[s2].max()
        self.q[s, a] += self.alpha * (target - self.q[s, a])
        assert self.alpha != 0.75, "planted"
"""


def agent_of(run):
    return run.algorithm.host.agent


@pytest.fixture
def learner(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    return load_agent(tmp_path / "mine.py")


class Walker:
    """Goes right, and counts its steps in a table that it rebinds each time."""

    def __init__(self, states, actions):
        self.values, self.seen = np.zeros(states, int), []

    def act(self, state):
        return 1

    def learn(self, here, did, got, there, over, truncated=None):
        self.values = self.values + (np.arange(len(self.values)) == here)
        self.seen.append((here, did, got, there, over, truncated))


def test_it_learns_the_cliffs_known_optimum(learner):
    result = gridstudio.train("cliff-walking", learner, episodes=300)
    assert result.greedy_return == -13
    assert np.shares_memory(result.run.learner.q, agent_of(result.run).q)


def test_a_seed_gives_one_run_however_it_is_cut_and_spares_the_global_generators(learner):
    before = random.getstate(), np.random.get_state()[1].copy()
    whole, cut, other = (Run(load("windy-gusts"), learner, seed=seed) for seed in (1, 1, 2))
    whole.advance(600)
    for _ in range(60):
        cut.advance(10)
        other.advance(10)
    assert np.array_equal(whole.learner.q, cut.learner.q)
    assert not np.array_equal(whole.learner.q, other.learner.q)
    assert random.getstate() == before[0]
    assert np.array_equal(np.random.get_state()[1], before[1])


def test_a_rebound_table_shows_and_learn_hears_the_truth():
    run = Run(GridWorld.from_rows("S.G"), as_algorithm(Walker))
    run.advance(episodes=2)
    assert views.all_tables(run).values.tolist() == [2, 2, 0]
    first = [(0, 1, -1.0, 1, False, False), (1, 1, 10.0, 2, True, False)]
    assert agent_of(run).seen == 2 * first
    assert [type(each) for each in agent_of(run).seen[1]] == [
        int,
        int,
        float,
        int,
        bool,
        bool,
    ]


def test_sarsa_takes_the_action_that_it_learned_from():
    class Sarsa:
        def __init__(self, rng):
            self.Q, self.rng, self.seen = np.zeros((4, 12, 4)), rng, []

        def act(self, state):
            return self.rng.integers(4)

        def learn(self, state, action, reward, next_state, next_action, done):
            self.seen.append((action, next_action))
            self.Q[divmod(state, 12)][action] = -1

    run = Run(load("cliff-walking"), as_algorithm(Sarsa))
    run.advance(30)
    taken, planned = zip(*agent_of(run).seen, strict=True)
    assert taken[1:] == planned[:-1]
    assert run.learner.q[36, taken[0]] == -1
    with pytest.raises(AgentError, match=r"shape \(70, 4\).*\(4, 12, 4\)"):
        Run(load("windy"), as_algorithm(Sarsa))


def test_an_exception_shows_its_traceback_and_loses_nothing(learner, tmp_path):
    result = gridstudio.train("cliff-walking", learner, steps=100)
    result.run.set_parameters(alpha=0.75)
    with pytest.raises(AgentError, match=r'(?s)mine.py", line \d+, in learn.*planted') as caught:
        result.advance(steps=100)
    assert "agent_host" not in str(caught.value)
    assert result.steps == result.run.ticks == 101
    result.export(tmp_path / "out")
    assert np.nanmin(np.genfromtxt(tmp_path / "out" / "values.csv", delimiter=",")) < 0
    result.run.set_parameters(alpha=0.5)
    assert result.advance(steps=9).steps == 110


@pytest.mark.parametrize("answer", [4, -1, 1.0, None, "up", True, [1], np.array([1, 2])])
def test_a_bad_action_is_refused(answer):
    run = Run(load("windy"), as_algorithm(type("Odd", (Walker,), {"act": lambda self, s: answer})))
    with pytest.raises(AgentError, match="must return one of: 0, 1, 2, 3"):
        run.advance(1)
    assert run.ticks == run.steps == 0


def test_it_keeps_to_the_actions_that_a_state_has(learner, tmp_path):
    lines = ["state,action,next_state,probability,reward", "a,go,b,1,-1", "b,stop,end,1,-2"]
    (tmp_path / "table.csv").write_text("\n".join(lines))
    result = gridstudio.train(tmp_path / "table.csv", learner, episodes=60)
    assert result.values[1] == pytest.approx(-2)
    assert np.isnan(result.q[1, 0])


def test_a_resized_world_keeps_the_table(learner):
    run = Run(GridWorld.from_rows("S.G"), learner)
    run.advance(50)
    before = run.learner.q.copy()
    run.edit(Replace(GridWorld.from_rows("S.G.", "....")))
    run.advance(1)
    assert agent_of(run).q.shape == (8, 4)
    assert np.array_equal(run.learner.q[1], before[1])


def test_it_runs_in_another_process_even_once_its_file_has_changed(learner, tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        far = gridstudio.compare("cliff-walking", [learner], runs=2, episodes=3, executor=pool)
    near = gridstudio.compare("cliff-walking", [learner], runs=2, episodes=3)
    assert repr(far) == repr(near)


@pytest.mark.parametrize(
    ("code", "suffix", "message"),
    [
        ("x = (", "", "SyntaxError"),
        ("raise SystemExit(3)", "", "SystemExit"),
        ("x = 1", "", "no class with act and learn"),
        (SOURCE + "class Other(Learner): pass", "", "It has: Learner, Other"),
        (SOURCE, ":Lerner", "It has: Learner"),
        (SOURCE.replace("self.q = ", "self.table = "), "", "a q or a values array"),
        (SOURCE.replace("gamma, alpha=", "gamma, maze, alpha="), "", "nothing to pass for 'maze'"),
    ],
    ids=range(7),
)
def test_a_bad_file_says_why(code, suffix, message, tmp_path):
    (tmp_path / "bad.py").write_text(code)
    with pytest.raises(InputError, match=message):
        Run(load("windy"), load_agent(f"{tmp_path / 'bad.py'}{suffix}"))
