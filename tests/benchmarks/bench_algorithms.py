"""What a step of each algorithm costs, in steps of Q-learning, on a small and a large world."""

import time

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Table

SECONDS = 0.25


def seconds_a_step(compiled, name):
    """From a fresh run, and from another whenever a planner finishes. Setting up is not timed."""
    spent, steps, pace = 0.0, 0, Pace(0.01)
    # Episodes must end within the time, or the updates of Monte Carlo would go uncounted.
    parameters = {"step_cap": 10_000} if ALGORITHMS[name].moves else {}
    Run(compiled, name, parameters).advance(ticks=1)
    deadline = time.perf_counter() + 2 * SECONDS
    while spent < SECONDS and time.perf_counter() < deadline:
        run = Run(compiled, name, parameters)
        while spent < SECONDS and not run.finished:
            run.work(Until(), pace)
            spent += pace.took
        steps += run.steps
    return spent / steps


def multiples(side):
    world = generate("obstacles", side, side, density=0.1)
    world.rules = world.rules.changed(gamma=0.95)
    compiled = CompiledWorld.of(world)
    unit = min(seconds_a_step(compiled, "q-learning") for _ in range(3))
    for name in ALGORITHMS:
        try:
            yield 1 if name == "q-learning" else seconds_a_step(compiled, name) / unit
        except InputError:
            yield "refused"


def rows():
    names = [f"`{name}`" for name in ALGORITHMS]
    cells = zip(names, multiples(10), multiples(500), strict=True)
    yield Table(("Algorithm", "10x10", "500x500"), list(cells))
