"""What a step of each algorithm costs, in steps of Q-learning, on a small and a large world."""

import time

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row

SECONDS = 0.25


def seconds_a_step(compiled, name):
    """From a fresh run, and from another whenever a planner finishes. Setting up is not timed."""
    spent, steps, ticks, pace = 0.0, 0, 0, Pace(0.01)
    # Episodes must end within the time, or the updates of Monte Carlo would go uncounted.
    parameters = {"step_cap": 10_000} if ALGORITHMS[name].moves else {}
    Run(compiled, name, parameters).advance(ticks=1)
    deadline = time.perf_counter() + 2 * SECONDS
    while spent < SECONDS and time.perf_counter() < deadline:
        run = Run(compiled, name, parameters)
        while spent < SECONDS and not run.finished:
            run.work(Until(), pace)
            spent += pace.took
        steps, ticks = steps + run.steps, ticks + run.ticks
    return spent / steps, ticks / steps


def rows():
    for side in (10, 500):
        world = generate("obstacles", side, side, density=0.1)
        world.rules = world.rules.changed(gamma=0.95)
        compiled = CompiledWorld.of(world)
        unit = min(seconds_a_step(compiled, "q-learning")[0] for _ in range(3))
        for name in ALGORITHMS:
            seconds, ticks = (unit, 1) if name == "q-learning" else seconds_a_step(compiled, name)
            detail = f"{1e-6 / seconds:.3g} million steps/s, {ticks:.3g} ticks a step"
            work = f"{name} on {side}x{side}, time a step"
            yield Row(work, "q-learning", seconds / unit, detail=detail)
