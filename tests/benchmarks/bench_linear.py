"""Updates per second of TD(0) with features, against JAX and C."""

import ctypes
import os
import tempfile
from functools import partial

import numpy as np

from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.bench_learning import WHOLE_LOOPS, rates, yardstick
from tests.benchmarks.measure import Row, best_seconds

STEPS = 2_000_000
REPRESENTATIONS = {
    "groups": {"features": "groups"},
    "8 tilings": {"features": "tiles"},
    "9 Fourier features": {"features": "fourier", "order": 2},
    "64 Fourier features": {"features": "fourier", "order": 7},
}


def ours(compiled, parameters, steps=STEPS):
    run = Run(compiled, "td0", parameters)
    run.advance(steps)
    return run


def in_c(folder, fresh):
    """It is compiled for this very number of features and actions, and may sum in any order."""
    mdp, learner, basis = fresh.mdp, fresh.learner, fresh.learner.basis
    shape = {"ACTIONS": mdp.actions, "ACTIVE": basis.active, "DENSE": basis.active == basis.count}
    flags = [f"-D{name}={value:d}" for name, value in shape.items()]
    library = yardstick(
        folder, "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math", *flags
    )
    model = basis.ids, basis.values, mdp.next_state, mdp.reward, mdp.ends, mdp.starts

    def work():
        weights = np.zeros(basis.count)
        library.td0(
            *(array.ctypes for array in (weights, *model)),
            *map(ctypes.c_double, (fresh.parameters["alpha"], mdp.gamma)),
            *map(ctypes.c_int64, (len(mdp.starts), learner.cap, learner.rng, STEPS)),
        )
        return weights

    return work


def in_jax(fresh):
    """The uniform policy by hashing the step, and no step cap, both in its favour."""
    os.environ["XLA_FLAGS"] = f"{os.environ.get('XLA_FLAGS', '')} {WHOLE_LOOPS}"
    import jax
    import jax.numpy as jnp

    mdp, basis, alpha = fresh.mdp, fresh.learner.basis, fresh.parameters["alpha"]
    is_dense, start = basis.active == basis.count, jnp.uint32(mdp.starts[0])
    with jax.enable_x64(True):
        arrays = mdp.next_state, mdp.reward, mdp.ends, basis.values if is_dense else basis.ids
        model = tuple(map(jnp.asarray, arrays))

    def at(array, index):
        return array.at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)

    def value(w, x):
        return (w * x).sum() if is_dense else at(w, x).sum()

    def step(model, carried, _):
        w, state, count, old = carried
        bits = count * jnp.uint32(0x9E3779B9)
        bits = (bits ^ bits >> 16) * jnp.uint32(0x7FEB352D)
        bits = (bits ^ bits >> 15) * jnp.uint32(0x846CA68B)
        pair = mdp.actions * state + ((bits >> 16) * mdp.actions >> 16)
        onward, reward, ended = (at(each, pair) for each in model[:3])
        x, later = at(model[3], state), jnp.where(ended, 0, value(w, at(model[3], onward)))
        change = alpha * (reward + mdp.gamma * later - old)
        if is_dense:
            w = w + change * x
        else:
            # A scatter is many times slower than a write for each tile.
            for tile in x:
                moved = (at(w, tile) + change)[None]
                w = jax.lax.dynamic_update_slice(w, moved, (tile,), allow_negative_indices=False)
        state = jnp.where(ended, start, onward)
        # Reading the next value after the write spares XLA a copy of the weights.
        return (w, state, count + 1, value(w, at(model[3], state))), None

    @jax.jit
    def learn(model):
        first = jnp.zeros(basis.count), start, jnp.uint32(1), jnp.float64(0)
        return jax.lax.scan(partial(step, model), first, length=STEPS)[0][0]

    def work():
        with jax.enable_x64(True):
            return np.asarray(learn(model))

    return work


def race(folder, compiled, parameters):
    """The seconds of ours, JAX and C."""
    fresh, learned = ours(compiled, parameters, 0), ours(compiled, parameters).learner
    scan, loop = in_jax(fresh), in_c(folder, fresh)
    np.testing.assert_allclose(loop(), learned.weights[0], atol=1e-9)
    theirs = learned.basis.times(scan()[:, None])
    np.testing.assert_allclose(theirs.mean(), learned.estimates.mean(), rtol=0.35)
    return best_seconds(partial(ours, compiled, parameters), scan, loop)


def rows():
    room = generate("empty", 50, 50)
    room.rules = room.rules.changed(gamma=0.9)
    with tempfile.TemporaryDirectory() as folder:
        for title, world in (("5x5", load_preset("forbidden-5x5")), ("50x50", room)):
            for name, parameters in REPRESENTATIONS.items():
                own, scanned, looped = race(folder, CompiledWorld.of(world), parameters)
                work = f"td0 with {name}, {title}"
                yield Row(
                    work, "a jitted JAX scan", scanned / own, 2, detail=rates(STEPS, own, scanned)
                )
                yield Row(work, "a plain C loop", looped / own, detail=rates(STEPS, own, looped))
