"""Many seeds: how they scale over cores, against one long run and JAX, and in memory."""

import inspect
import tracemalloc
from functools import partial

import numpy as np

import gridstudio
from tests.benchmarks.bench_learning import ALPHA, EPSILON, in_jax, ours, rates
from tests.benchmarks.measure import Row, best_seconds

SEEDS, EPISODES, STEPS = 1000, 500, 10_000


def compare(world, workers, runs=SEEDS, **length):
    given = {"workers": workers, "alpha": ALPHA, "epsilon": EPSILON, **length}
    return gridstudio.compare(world, ["q-learning"], runs, **given)


def seeds_in_jax(mdp):
    """The step of the single run's JAX loop, over all seeds by vmap and by a scan."""
    single = inspect.getclosurevars(in_jax(mdp, sarsa=False)).nonlocals
    parts = inspect.getclosurevars(single["learn"].__wrapped__).nonlocals
    import jax
    import jax.numpy as jnp

    def episodes(model, seed):
        table, pair = jnp.zeros(mdp.states * 4), 4 * parts["start"]
        first = table, pair, jnp.float32(0), 1 + seed * STEPS, jnp.int32(0)
        return jax.lax.scan(partial(parts["step"], model), first, length=STEPS)[0][-1]

    def one_by_one(model, seeds):
        return jax.lax.map(partial(episodes, model), seeds)

    given = single["model"], jnp.arange(SEEDS, dtype="uint32")
    ways = jax.jit(jax.vmap(episodes, (None, 0))), jax.jit(one_by_one)
    return [lambda way=way: np.asarray(way(*given)) for way in ways]


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def rows():
    world = gridstudio.load("cliff-walking")
    for runs, episodes in ((100, 20_000), (SEEDS, EPISODES)):
        one, two = (partial(compare, world, count, runs, episodes=episodes) for count in (1, 2))
        comparison = one()
        assert comparison.results == two().results
        steps = comparison.steps
        alone, both, long = best_seconds(
            one, two, partial(ours, comparison.plan.compiled, "q-learning", steps), repeats=9
        )
        work = f"{runs} runs of {episodes:,} episodes on the cliff"
        detail = rates(steps, both, alone)
        yield Row(f"{work}, on two cores", "on one", alone / both, 1.8, detail=detail)
    detail = rates(steps, alone, long)
    yield Row(f"{work}, on one core", "one long run", long / alone, 0.7, detail=detail)

    own, peers = partial(compare, world, 2, steps=STEPS), seeds_in_jax(world.to_mdp())
    for peer in peers:
        np.testing.assert_allclose(peer().mean(), own().records.records[0]["episodes"].mean(), 0.1)
    seconds, *theirs = best_seconds(own, *peers)
    yield Row(
        f"{SEEDS} seeds of {STEPS:,} steps, on both cores",
        "JAX, the better of vmap and scan",
        min(theirs) / seconds,
        4,
        detail=rates(SEEDS * STEPS, seconds, *theirs),
    )

    short, long = (
        peak_bytes(partial(compare, world, 1, 20, episodes=count)) for count in (10**4, 10**6)
    )
    detail = f"{long / 2**20:.1f} against {short / 2**20:.1f} MB"
    work = "peak memory of an experiment at 100 times the steps"
    yield Row(work, "at one time", long / short, at_most=1.1, detail=detail)
