"""DQN's updates a second against a wholly jitted JAX loop, and its defaults on fresh mazes.

Speeds are by the processor time of the whole process, since JAX works on threads of its own.
"""

import os
import time
from importlib.metadata import version

import numpy as np

from gridstudio.mdp.exact import evaluate
from gridstudio.mdp.policies import uniform
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.benchmarks.measure import Row, Table
from tests.engine.approximation.network_samples import flat_layers, stirred

SEED = int(os.environ.get("GRIDSTUDIO_SEED", "41"))
STEPS = 50_000
RULES = {
    "−1 a step, γ 1": {},
    "−1 a step, γ 1, slip 0.2": {"slip": 0.2},
    "−100 a step, γ 0.99": {"step_reward": -100, "goal_reward": 0, "gamma": 0.99},
    "only 1 at the goal, γ 0.95": {"step_reward": 0, "goal_reward": 1, "gamma": 0.95},
    "only 0.01 at the goal, γ 0.9": {"step_reward": 0, "goal_reward": 0.01, "gamma": 0.9},
}
MAZES = 20


def open_field(side):
    """Episodes begin anywhere, so on a large one a batch seldom has a state twice."""
    rows = ["." * side] * (side - 1) + ["." * (side - 1) + "G"]
    return CompiledWorld.of(GridWorld.from_rows(*rows, gamma=0.95))


def speed_row(side, double_q):
    from tests.benchmarks import dqn_in_jax

    settings = {"hidden": "64x64", "batch": 32, "inputs": "coordinates", "double_q": double_q}
    compiled = open_field(side)
    checked = stirred(Run(compiled, "dqn", settings | {"first_update": 200}))
    expected = np.concatenate([np.ravel(x) for pair in dqn_in_jax.follow(checked, 3) for x in pair])
    gap = np.abs(flat_layers(checked.learner) - expected).max()
    assert gap < 1e-5, gap

    fresh = Run(compiled, "dqn", settings)
    network = fresh.learner.state_inputs, fresh.learner.weights_of(0)
    theirs = dqn_in_jax.learner(compiled.mdp, *network, fresh.parameters, STEPS)
    works, best = (lambda: Run(compiled, "dqn", settings).advance(STEPS), theirs), [np.inf] * 2
    for _ in range(4):
        for index, work in enumerate(works):
            began = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - began)
    rates = " against ".join(f"{STEPS / seconds:,.0f}" for seconds in best)
    return Row(
        f"{'double ' * double_q}DQN on {side}x{side}",
        f"JAX {version('jax')}",
        best[1] / best[0],
        at_least=2,
        detail=f"{rates} updates/s; weights within {gap:.0e}",
    )


def drawn_maze(rng, rules):
    """From 5 to 11 cells a side: a third are corridors with one way through, the rest scattered."""
    rows, cols = rng.integers(5, 12, 2).tolist()
    if rng.random() < 1 / 3:
        world = generate("maze", rows, cols, seed=int(rng.integers(2**31)))
        world.rules = GridWorld.from_rows("SG", **rules).rules
        return CompiledWorld.of(world)
    while True:
        cells = np.where(rng.random((rows, cols)) < 0.28, "#", ".")
        cells[0, 0], cells[-1, -1] = "S", "G"
        lines = ["".join(row) for row in cells]
        if CompiledWorld.of(GridWorld.from_rows(*lines)).optimum().start_value is not None:
            return CompiledWorld.of(GridWorld.from_rows(*lines, **rules))


def is_solved(run):
    """Whether its greedy policy loses under a tenth of the best return, and of the gain on luck."""
    best = run.compiled.optimum().start_value
    earned = evaluate(run.mdp, views.greedy_policy(run)).start_value
    aimless = evaluate(run.mdp, uniform(run.mdp)).start_value
    size = max(abs(best), run.mdp.reward.max() if run.mdp.gamma == 1 else 0)
    return earned is not None and best - earned <= 0.1 * min(size, best - aimless) + 1e-12


def mazes_table():
    learners = {
        "`dqn`": ("dqn", {}),
        "`dqn`, coordinates": ("dqn", {"inputs": "coordinates"}),
        "`q-learning`": ("q-learning", {}),
    }
    rng, found = np.random.default_rng(SEED), []
    for title, rules in RULES.items():
        solved = np.zeros((len(learners), 2), int)
        for _ in range(MAZES):
            compiled, seed = drawn_maze(rng, rules), int(rng.integers(2**31))
            for counts, (name, settings) in zip(solved, learners.values(), strict=True):
                run = Run(compiled, name, settings, seed)
                for stage, more in enumerate((20_000, 30_000)):
                    run.advance(more)
                    counts[stage] += is_solved(run)
        found.append([title, *(f"{early}, {late}" for early, late in solved)])
    return Table((f"Solved of {MAZES} mazes, at 20,000 and 50,000 steps", *learners), found)


def rows():
    for side, double_q in (5, False), (50, False), (100, False), (50, True):
        yield speed_row(side, double_q)
    yield mazes_table()
