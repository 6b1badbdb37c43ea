"""How long the advice for each kind of stall takes, on worlds of 15x15."""

from functools import partial
from pathlib import Path

import gridstudio
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row, best_seconds

DRAWN = Path(__file__).parents[1] / "studies" / "advice" / "drawn_maze.toml"
SECONDS = 5


def rooms(**rules):
    world = generate("rooms", 15, 15, seed=5)
    world.rules = world.rules.changed(**rules)
    return world


def rows():
    stalls = (
        (DRAWN, "q-learning", 30_000, {}),
        (DRAWN, "q-learning", 100_000, {"step_cap": 20}),
        (gridstudio.load(DRAWN, gamma=0.1), "q-learning", 100_000, {}),
        (rooms(slip=0.3), "q-learning", 200_000, {"alpha": 0.9}),
        (rooms(step_reward=0, gamma=0.95), "q-learning", 100_000, {"epsilon": 0}),
        (DRAWN, "mc-control", 20_000_000, {}),
        (DRAWN, "off-policy-mc", 200_000, {}),
        (DRAWN, "reinforce", 200_000, {}),
    )
    for world, algorithm, steps, parameters in stalls:
        tune = partial(gridstudio.tune, world, algorithm, steps, **parameters)
        work = f"advice on {steps:,} steps of `{algorithm}`: `{tune().causes[0]}`"
        [seconds] = best_seconds(tune, repeats=1)
        yield Row(work, f"{SECONDS} s", seconds / SECONDS, at_most=1, detail=f"{seconds:.1f} s")
