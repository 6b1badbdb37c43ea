"""Batch updating against the book's example, and against presenting a batch literally."""

import numpy as np
import pytest

from gridstudio.runs.events import Dictate, EditWorld
from gridstudio.runs.run import Run
from gridstudio.world.edits import SetRules
from tests.algorithms.samples import preset, table


@pytest.mark.parametrize(("name", "value_of_a"), [("batch-td0", 0.75), ("batch-mc", 0)])
def test_you_are_the_predictor(name, value_of_a):
    """Example 6.4: A, 0, B, 0; then B, 1 six times; then B, 0."""
    rows = ("A", "go", "B", 1, 0), ("B", "go", "won", 0.5, 1), ("B", "go", "lost", 0.5, 0)
    run = Run(table(*rows, starts=("A", "B"), gamma=1), name)
    (onward,), ends = run.mdp.outcomes(0, 0), run.mdp.outcomes(1, 0)
    lost, won = sorted(ends, key=lambda outcome: run.mdp.reward[outcome])
    steps = [(0, onward), (-1, lost), *[(1, won)] * 6, (1, lost)]
    run.change(Dictate(np.array([[start, 0, each, 0] for start, each in steps]), steered=False))
    run.advance(episodes=8)
    assert run.learner.values[:2] == pytest.approx([value_of_a, 0.75])


@pytest.mark.parametrize("name", ["batch-td0", "batch-mc"])
@pytest.mark.parametrize("world", ["random-walk", "maximization-bias"])
def test_it_ends_where_small_summed_increments_do(name, world):
    run, steps, returns, begin = Run(preset(world), name, {"initial_value": 0.5}), [], [], 0
    while run.episodes < 12:
        run.advance(1)
        agent = run.agent
        steps.append((agent.state, agent.reward, agent.next_state, agent.ended))
        if agent.ended:
            returns += np.cumsum([each[1] for each in steps[begin:]][::-1])[::-1].tolist()
            begin = len(steps)
    states, rewards, onward, ended = map(np.array, zip(*steps, strict=True))
    v = np.full(run.mdp.states, 0.5)
    for _ in range(8000):
        targets = rewards + np.where(ended, 0, v[onward]) if name == "batch-td0" else returns
        v += 0.01 * np.bincount(states, targets - v[states], len(v))
    assert run.learner.values[states] == pytest.approx(v[states], abs=1e-4)


@pytest.mark.parametrize("name", ["batch-td0", "batch-mc"])
def test_an_edit_empties_the_batch_and_a_parameter_does_not(name):
    run = Run(preset("random-walk"), name)
    run.advance(episodes=20)
    run.set_parameters(step_cap=500)
    assert run.learner.batch_visits.sum() == run.steps
    run.change(EditWorld((SetRules(run.world.rules.changed(goal_reward=-8)),)))
    run.advance(episodes=400)
    assert run.learner.values[3] == pytest.approx(-4, abs=0.7)
    assert run.learner.batch_visits.sum() < run.steps
