"""A planner at gamma 1 begins before its unbounded states are known, and ends as if they were."""

import numpy as np
import pytest

import gridstudio
from gridstudio.core.progress import no_progress
from gridstudio.files.runs.run_file import copy_to_write, open_run, save_run
from gridstudio.mdp.exact import evaluate, solve
from gridstudio.mdp.policies import share_evenly
from gridstudio.mdp.solver import loops, optimum
from gridstudio.runs.run import Run
from gridstudio.runs.unbounded import unbounded_states

PLANNERS = ["value-iteration", "policy-iteration", "policy-evaluation"]


def random_table(seed):
    """A few states with traps, loops that gain, free loops and ends, with or without chance."""
    rng = np.random.default_rng(seed)
    states, fan = int(rng.integers(2, 9)), int(rng.integers(1, 3))
    rewards = [[-1], [-1, 0], [-2, -1, 0, 1], [0]][seed % 4]
    table = {
        (state, action): [
            (1 / fan, int(rng.integers(states)), float(rng.choice(rewards)), rng.random() < 0.1)
            for _ in range(fan)
        ]
        for state in range(states)
        for action in "ab"
    }
    return gridstudio.from_function(lambda s, a: table[s, a], 0, ["a", "b"], gamma=1), rng


def walled_off():
    """The first states of the sweep can never end, and theirs are the largest changes."""
    moves = {0: (1, -7.0, False), 1: (1, -9.0, False), 2: (3, -1.0, False), 3: (3, -2.0, True)}
    chances = np.zeros((1, 5, 5))
    for state, (onward, _, ends) in moves.items():
        chances[0, state, 4 if ends else onward] = 1
    chances[0, 4, 4] = 1
    rewards = np.array([[reward] for _, reward, _ in moves.values()] + [[0.0]])
    return gridstudio.from_arrays(chances, rewards, gamma=1)


def same(one, other):
    (numbers, tables), (others, other_tables) = one.learner.save(), other.learner.save()
    np.testing.assert_equal([dict(numbers), dict(tables)], [dict(others), dict(other_tables)])


@pytest.mark.parametrize("seed", range(60))
def test_they_are_those_of_the_exact_answer(seed):
    world, rng = random_table(seed)
    mdp = world.to_mdp()
    policy = share_evenly(mdp, rng.random(mdp.allowed.shape) < 0.5)
    for given, exact in ((None, solve(mdp)), (policy, evaluate(mdp, policy))):
        found = unbounded_states(mdp, given, no_progress)
        assert found.tolist() == (exact.losing | exact.gaining).tolist()


@pytest.mark.parametrize("planner", PLANNERS)
def test_the_first_backups_wait_for_nothing_and_no_sweep_for_a_solution(monkeypatch, planner):
    monkeypatch.setattr(optimum, "find_optimum", None)
    with monkeypatch.context() as patch:
        patch.setattr(loops, "find_fates", None)
        run = Run(walled_off(), planner, hurried=True)
        run.advance(3)
    run.advance()
    assert run.finished
    assert run.learner.unbounded[:4].tolist() == [True, True, False, False]
    assert run.learner.episode_returns[0] == 2


@pytest.mark.parametrize("sweep", ["synchronous", "in-place"])
@pytest.mark.parametrize("planner", PLANNERS)
@pytest.mark.parametrize("then", ["goes on", "is rewound", "is saved", "is retuned", "skips on"])
def test_a_hurried_run_has_the_same_bits(tmp_path, planner, sweep, then):
    usual, run = (Run(walled_off(), planner, {"sweep": sweep}, hurried=each) for each in (0, 1))
    usual.advance(2)
    run.advance(2)
    if then == "is rewound":
        early = run.checkpoint()
        run.advance(5)
        run.restore(early)
    elif then == "is saved":
        save_run(copy_to_write(run), tmp_path / "run.gsrun")
        run = open_run(tmp_path / "run.gsrun")
    elif then == "is retuned":
        usual.set_parameters(theta=0.5)
        run.set_parameters(theta=0.5)
    elif then == "skips on":
        ahead = run.again()
        ahead.advance(5)
        run.restore(ahead.checkpoint())
    usual.advance()
    run.advance()
    same(run, usual)
