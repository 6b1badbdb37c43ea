from dataclasses import replace

import numpy as np
import pytest

from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from tests.algorithms.samples import table


def test_episodes_begin_by_the_chances_of_the_starts():
    world = table(*((name, "go", "end", 1, 0) for name in "abcde"), starts="abcde")
    chances = np.array([0.5, 0.05, 0.25, 0.01, 0.19])
    mdp = replace(world.to_mdp(), start_probabilities=chances)
    run = Run(CompiledWorld(world, mdp), "td0")
    run.advance(100_000)
    assert run.learner.visits[mdp.starts, 0] / run.steps == pytest.approx(chances, abs=0.005)
    values = np.arange(mdp.states, dtype=float)
    assert mdp.mean_at_starts(values) == pytest.approx(chances @ values[mdp.starts])
