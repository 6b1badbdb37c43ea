"""On a large world too, the first step and its frame wait for no kernel and no exact answer."""

import numpy as np
import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core import compiler, kernel
from gridstudio.core.progress import no_progress
from gridstudio.engine import driver
from gridstudio.engine.approximation import layers
from gridstudio.engine.compiling import requests
from gridstudio.mdp import policies
from gridstudio.mdp.solver import optimum
from gridstudio.runs.live.frames import Request
from gridstudio.runs.live.live_runs import LiveRuns, Services
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.snapshot import Region
from gridstudio.world.generators.catalogue import generate


@pytest.fixture(autouse=True)
def nothing_compiled(monkeypatch):
    for module in (kernel, driver):
        monkeypatch.setattr(module, "compiles_first", lambda: False)
    monkeypatch.setattr(requests, "_compilations", {})
    for each in (policies._back_up, layers._fill_outputs):
        monkeypatch.setattr(each, "_dispatcher", None)
        monkeypatch.setattr(each, "_compilations", {})
    monkeypatch.setattr(compiler.Compilation, "start", lambda self: None)
    monkeypatch.setattr(compiler.Compilation, "result", None)
    monkeypatch.setattr(optimum, "find_optimum", None)


def after_a_step(name, side):
    world, algorithm = generate("obstacles", side, side), ALGORITHMS[name]
    world.rules = world.rules.changed(slip=0.2, gamma=1.0)
    live = LiveRuns(world, [Setup(algorithm, algorithm.resolve({}))], Services(None, None, str))
    live.catch_up(no_progress)
    live.finish(live.ahead(1), no_progress)
    return live


@pytest.mark.parametrize(
    "name",
    ["value-iteration", "policy-iteration", "policy-evaluation", "td0", "reinforce", "rtdp", "dqn"],
)
def test_it_needs_neither(name):
    live = after_a_step(name, 80)
    (frame,) = live.frames(Request(Region(0, 0, 80, 80)), {}, running=False)
    assert (frame.ticks, live.main.course.ticks[-1]) == (1, 1)


def test_a_glance_at_a_network_waits_for_no_kernel_on_any_world():
    live = after_a_step("dqn", 500)
    with kernel.glancing():
        (frame,) = live.frames(Request(Region(0, 0, 500, 500), change=True), {}, running=False)
    assert frame.snapshot.tables.change.any()


def test_a_glance_leaves_no_trace_in_what_is_read_later():
    glanced, untouched = (after_a_step("dqn", 110).main.run.learner for _ in range(2))
    with kernel.glancing():
        rough = glanced.estimates
    assert glanced.estimates.tobytes() == untouched.estimates.tobytes()
    np.testing.assert_allclose(rough, untouched.estimates, atol=1e-6)
