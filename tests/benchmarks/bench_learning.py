"""Steps per second of Q-learning and Sarsa, against C, JAX and bettermdptools."""

import ctypes
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row, best_seconds

STEPS = 5_000_000
ALPHA, EPSILON = 0.5, 0.1
PRECISIONS = {"float64": "on the same float64 tables", "float32": "in float32"}
# Without this, XLA interprets the body of a loop over a large table, many times slower.
WHOLE_LOOPS = "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000"


def ours(compiled, name, steps=STEPS):
    run = Run(compiled, name, {"alpha": ALPHA, "epsilon": EPSILON})
    run.advance(steps)
    return run


def yardstick(folder, *flags):
    library = Path(folder, f"yardstick{''.join(flags)}.so")
    source = Path(__file__).with_name("yardstick.c")
    options = "-O3", "-march=native", "-shared", "-fPIC", *flags
    subprocess.run(["cc", *options, source, "-o", library], check=True)
    return ctypes.CDLL(str(library))


def in_c(library, fresh):
    """The table that a run at its beginning would learn."""
    mdp, q = fresh.mdp, np.zeros_like(fresh.learner.q)
    getattr(library, fresh.algorithm.name.replace("-", "_"))(
        *(array.ctypes for array in (q, mdp.next_state, mdp.reward, mdp.ends)),
        int(mdp.starts[0]),
        *map(ctypes.c_double, (ALPHA, EPSILON, mdp.gamma)),
        *map(ctypes.c_int64, (fresh.learner.cap, fresh.learner.rng, STEPS)),
    )
    return q


def in_jax(mdp, sarsa, dtype="float32"):
    """No step cap, uneven ties and random bits by hashing the step, all in its favour."""
    os.environ["XLA_FLAGS"] = f"{os.environ.get('XLA_FLAGS', '')} {WHOLE_LOOPS}"
    import jax
    import jax.numpy as jnp

    start = jnp.uint32(mdp.starts[0])
    precision = partial(jax.enable_x64, dtype == "float64")
    with precision():
        model = jnp.asarray(mdp.next_state), jnp.asarray(mdp.reward, dtype), jnp.asarray(mdp.ends)

    def at(array, index):
        return array.at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)

    def row_of(q, state):
        return jax.lax.dynamic_slice(q, (4 * state,), (4,), allow_negative_indices=False)

    def choose(row, count):
        bits = count * jnp.uint32(0x9E3779B9)
        bits = (bits ^ bits >> 16) * jnp.uint32(0x7FEB352D)
        bits = (bits ^ bits >> 15) * jnp.uint32(0x846CA68B)
        # The first of the best, going round from a random action: cheaper than an even draw.
        turn = bits >> 8 & 3
        ranks = (jnp.arange(4, dtype="uint32") - turn) & 3
        greedy = (jnp.where(row == row.max(), ranks, 4).min() + turn) & 3
        return jnp.where(bits >> 16 < round(EPSILON * 2**16), turn, greedy)

    def step(model, carried, _):
        q, pair, old, count, episodes = carried
        onward, reward, ended = (at(column, pair) for column in model)
        state = jnp.where(ended, start, onward)
        row = row_of(q, state)
        action = choose(row, count)
        future = jnp.where(ended, 0, at(row, action) if sarsa else row.max())
        new = old + ALPHA * (reward + mdp.gamma * future - old)
        q = jax.lax.dynamic_update_slice(q, new[None], (pair,), allow_negative_indices=False)
        pair = 4 * state + (action if sarsa else choose(row_of(q, state), count))
        # Reading the next entry after the write spares XLA a copy of the table.
        return (q, pair, at(q, pair), count + 1, episodes + ended), None

    @jax.jit
    def learn(model):
        q = jnp.zeros(mdp.states * 4, dtype)
        first = q, 4 * start, q[0], jnp.uint32(1), jnp.int32(0)
        return jax.lax.scan(partial(step, model), first, length=STEPS)[0]

    def work():
        with precision():
            q, *_, episodes = learn(model)
        return np.asarray(q), int(episodes)

    return work


def in_bettermdptools(episodes):
    import gymnasium
    from bettermdptools.algorithms.rl import RL

    constant = {"init_alpha": ALPHA, "min_alpha": ALPHA}
    constant |= {"init_epsilon": EPSILON, "min_epsilon": EPSILON}
    env, counted = gymnasium.make("CliffWalking-v1").unwrapped, [0]
    learner = RL(env)
    learner.callbacks.on_env_step = lambda caller: counted.append(counted.pop() + 1)
    values = learner.q_learning(gamma=1, n_episodes=episodes, seed=0, **constant)[1]
    return values, counted[0]


def rates(steps, *seconds):
    return " against ".join(f"{steps / each / 1e6:.3g}" for each in seconds) + " million steps/s"


def rows():
    os.environ["TQDM_DISABLE"] = "1"
    cliff = CompiledWorld.of(load_preset("cliff-walking"))
    maze = CompiledWorld.of(generate("maze", 100, 100, loops=0.1))
    with tempfile.TemporaryDirectory() as folder:
        fastest, unfused = yardstick(folder), yardstick(folder, "-ffp-contract=off")
    for name in ("q-learning", "sarsa"):
        for title, compiled in (("the cliff", cliff), ("a 100x100 maze", maze)):
            fresh, run = ours(compiled, name, 0), ours(compiled, name)
            assert np.array_equal(in_c(unfused, fresh), run.learner.q)
            scans = {dtype: in_jax(compiled.mdp, name == "sarsa", dtype) for dtype in PRECISIONS}
            for dtype, scan in scans.items():
                q, episodes = scan()
                assert q.dtype == dtype
                np.testing.assert_allclose(episodes, run.episodes, rtol=0.2, atol=5)
                np.testing.assert_allclose(np.median(q), np.median(run.learner.q), rtol=0.3)
            own, c, *scanned = best_seconds(
                partial(ours, compiled, name), partial(in_c, fastest, fresh), *scans.values()
            )
            work = f"{name} on {title}, steps per second"
            for dtype, jax in zip(scans, scanned, strict=True):
                against = f"a jitted JAX scan, {PRECISIONS[dtype]}"
                yield Row(work, against, jax / own, 2, detail=rates(STEPS, own, jax))
            yield Row(work, "a plain C loop", c / own, 0.75, detail=rates(STEPS, own, c))

    values, steps = in_bettermdptools(2000)
    assert abs(values[36] - ours(cliff, "q-learning").learner.q[36].max()) < 1e-3
    own, theirs = best_seconds(
        partial(ours, cliff, "q-learning"), partial(in_bettermdptools, 2000), repeats=3
    )
    theirs *= STEPS / steps
    work = "q-learning on the cliff, steps per second"
    yield Row(work, "bettermdptools", theirs / own, 1000, detail=rates(STEPS, own, theirs))
