"""Looking ahead never waits for the compiler, and has the kernel's bits meanwhile."""

import numpy as np
import pytest

import gridstudio
from gridstudio.core import compiler, kernel
from gridstudio.core.progress import no_progress
from gridstudio.mdp import policies


@pytest.mark.parametrize("preset", ["frozen-lake-8x8", "cliff-walking", "gambler", "blackjack"])
def test_whole_arrays_give_the_kernels_bits(monkeypatch, preset):
    mdp, rng = gridstudio.load(preset, gamma=0.93).to_mdp(), np.random.default_rng(0)
    values = np.where(rng.random(mdp.states) < 0.05, np.nan, rng.normal(size=mdp.states))
    states, policy = rng.permutation(mdp.states), mdp.allowed.argmax(axis=1)
    found = []
    for interpreted in (True, False):
        monkeypatch.setattr(kernel.Kernel, "interpreted", interpreted)
        gains = policies.advantages(mdp, values, states, policy, no_progress)
        found.append([policies.lookahead(mdp, values), gains])
    np.testing.assert_equal(*found)


def test_a_large_call_does_not_wait(monkeypatch):
    def twice(values):
        for index in range(len(values)):
            values[index] *= 2

    monkeypatch.delenv("GRIDSTUDIO_COMPILE_FIRST", raising=False)
    monkeypatch.setattr(compiler.Compilation, "start", None)
    monkeypatch.setattr(compiler.Compilation, "start_if_it_pays", lambda self: False)
    values = np.ones(100_000)
    kernel.kernel(meanwhile=lambda values: np.multiply(values, 2, out=values))(twice)(values)
    assert (values == 2).all()
