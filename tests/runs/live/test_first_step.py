"""On a large world too, the first step and its frame wait for no kernel and no exact answer."""

import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core import compiler, kernel
from gridstudio.core.progress import no_progress
from gridstudio.engine import driver
from gridstudio.engine.compiling import requests
from gridstudio.mdp import policies
from gridstudio.mdp.solver import optimum
from gridstudio.runs.live.frames import Request
from gridstudio.runs.live.live_runs import LiveRuns, Services
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.snapshot import Region
from gridstudio.world.generators.catalogue import generate


@pytest.mark.parametrize(
    "name",
    ["value-iteration", "policy-iteration", "policy-evaluation", "td0", "reinforce", "rtdp", "dqn"],
)
def test_it_needs_neither(monkeypatch, name):
    for module in (kernel, driver):
        monkeypatch.setattr(module, "compiles_first", lambda: False)
    monkeypatch.setattr(requests, "_compilations", {})
    monkeypatch.setattr(policies._back_up, "_dispatcher", None)
    monkeypatch.setattr(policies._back_up, "_compilations", {})
    monkeypatch.setattr(compiler.Compilation, "start", lambda self: None)
    monkeypatch.setattr(compiler.Compilation, "result", None)
    monkeypatch.setattr(optimum, "find_optimum", None)
    world, algorithm = generate("obstacles", 80, 80), ALGORITHMS[name]
    world.rules = world.rules.changed(slip=0.2, gamma=1.0)
    live = LiveRuns(world, [Setup(algorithm, algorithm.resolve({}))], Services(None, None, str))
    live.catch_up(no_progress)
    live.finish(live.ahead(1), no_progress)
    (frame,) = live.frames(Request(Region(0, 0, 80, 80)), {}, running=False)
    assert (frame.ticks, live.main.course.ticks[-1]) == (1, 1)
