"""What rewinding and breakpoints cost."""

import time
from functools import partial

import numpy as np

from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row, best_seconds

STEPS = 2 * 10**7
LONG_RUN = 10**9


def plain(compiled):
    run = Run(compiled, "q-learning")
    run.advance(STEPS)
    return run


def watched(compiled, steps=STEPS):
    """With history on, and a breakpoint on a wall, which is never entered."""
    history = History(Run(compiled, "q-learning"))
    history.set_breakpoints(Breakpoints(cells=(int(compiled.world.find(Kind.WALL)[0]),)))
    until, pace = Until(steps=steps), Pace(0.005)
    while not history.run.reached(until):
        history.work(until, pace)
    return history


def rows():
    maze = CompiledWorld.of(generate("maze", 100, 100, loops=0.1))
    walled = load_preset("cliff-walking")
    walled.kinds[0, 11] = Kind.WALL
    cliff = CompiledWorld.of(walled)
    for title, compiled in (("the cliff", cliff), ("a 100x100 maze", maze)):
        assert np.array_equal(plain(compiled).learner.q, watched(compiled).run.learner.q)
        bare, armed = best_seconds(partial(plain, compiled), partial(watched, compiled), repeats=3)
        detail = f"{STEPS / armed / 1e6:.3g} against {STEPS / bare / 1e6:.3g} million steps/s"
        work = f"learning on {title} with history and a breakpoint"
        yield Row(work, "with neither", bare / armed, at_least=0.8, detail=detail)

    began = time.perf_counter()
    history = watched(maze, LONG_RUN)
    ten_million = (time.perf_counter() - began) * 10**7 / LONG_RUN
    last, seeks = history.run.learner.q.copy(), []
    for tick in [*np.random.default_rng(0).integers(LONG_RUN, size=60).tolist(), LONG_RUN]:
        seeks += best_seconds(partial(history.seek, tick), repeats=1)
    assert np.array_equal(history.run.learner.q, last)
    detail = f"{max(seeks) * 1e3:.0f} ms; the median seek {np.median(seeks) * 1e3:.0f} ms"
    work = f"the slowest of {len(seeks)} seeks after 10^9 steps on 100x100"
    yield Row(work, "10^7 steps", max(seeks) / ten_million, at_most=1, detail=detail)
    detail = f"{history.bytes / 2**20:.0f} MB"
    yield Row("that history's memory", "512 MB", history.bytes / 2**29, at_most=1, detail=detail)
