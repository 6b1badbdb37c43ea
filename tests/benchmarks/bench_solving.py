"""`solve` against QuantEcon and mdpsolver on many kinds of world, and `evaluate` against scipy.

Our time runs from a built `Mdp` to its values, with compiled kernels. It includes finding the
structure, the expected rewards and the error bound. For the rivals, see `solving_rivals`.
"""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib.metadata import version

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.stats import gmean

from gridstudio.core.kernel import Kernel
from gridstudio.mdp.exact import evaluate, solve
from gridstudio.mdp.policies import soften, uniform
from tests.benchmarks.measure import Row, Table, best_seconds
from tests.benchmarks.solving_rivals import TOLERANCE, best_method, by_pair
from tests.mdp import kinds

SEED = int(os.environ.get("GRIDSTUDIO_SEED", "60251"))
TURNS = 2
SQUARE, COUNT = "{0}x{0}", "{0:,}"
MAPS = [
    (kinds.maze, "maze", SQUARE, 61, 151),
    (kinds.obstacles, "obstacles, king's moves", SQUARE, 60, 200),
    (kinds.open_floor, "open floor, slip 0.2", SQUARE, 60, 200),
    (kinds.icy_floor, "open floor, slip 2/3", SQUARE, 60, 150),
    (kinds.caves, "caves with slip", SQUARE, 60, 200),
    (kinds.rooms, "rooms with slip", SQUARE, 60, 200),
    (kinds.lake, "lake", SQUARE, 60, 200),
    (kinds.endless, "endless, with slip", SQUARE, 60, 150),
    (kinds.cliffs, "scattered cliffs with slip", SQUARE, 60, 150),
    (kinds.gusty, "wind and gusts", SQUARE, 60, 150),
    (kinds.regrowing, "regrowing flowers with slip", SQUARE, 60, 150),
    (kinds.flowers, "10x10 with slip, by flowers", COUNT, 6, 10),
]
TABLES = [
    (kinds.random_table, "random table, by states", COUNT, 2500, 20_000),
    (kinds.car_rental, "Jack's car rental, by cars", COUNT, 10, 20),
    (kinds.gambler, "the gambler, by goal", COUNT, 100, 1000),
    (kinds.cards, "drawing cards, by limit", COUNT, 21, 1000),
    (kinds.random_walk, "random walk, 200 next states", COUNT, 1000, 4000),
    (kinds.forest, "forest, by ages", COUNT, 1000, 100_000),
    (kinds.river_swim, "river swim, by length", COUNT, 100, 2000),
    (kinds.inventory, "inventory, by items", COUNT, 100, 2000),
    (kinds.queues, "two queues, by length", COUNT, 50, 150),
]


def rivals_best(kind, size, values):
    return best_method(kind(size, SEED), values)


def race(pool, kind, size):
    """Our milliseconds, and how many times as fast that is."""
    mdp = kind(size, SEED)
    exact = solve(mdp)
    assert exact.converged
    ours = theirs = np.inf
    # In turns, since a shared machine's speed drifts by more than some of these ratios.
    for _ in range(TURNS):
        theirs = min(theirs, pool.submit(rivals_best, kind, size, exact.values).result()[0])
        # A copy knows nothing that an earlier turn worked out.
        ours = min(ours, *best_seconds(lambda: solve(replace(mdp)), repeats=9))
    return ours * 1e3, theirs / ours


def solving_rows():
    rivals = f"QuantEcon {version('quantecon')} and mdpsolver {version('mdpsolver')}"
    lines, ratios = [], {}
    # Only a fresh process is safe to fork: other benchmarks leave threads in this one.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for kind, title, form, *sizes in (*MAPS, *TABLES):
            lines.append([title])
            for size in sizes:
                lines[-1] += [form.format(size), *race(pool, kind, size)]
                ratios[f"{title}: {form.format(size)}"] = lines[-1][-1]
    yield Table(("World", *("Size", "ms", "Times as fast") * 2), lines)
    found, worst = list(ratios.values()), min(ratios, key=ratios.get)
    maps, tables = gmean(found[: 2 * len(MAPS)]), gmean(found[2 * len(MAPS) :])
    detail = f"{maps:.3g} on maps, {tables:.3g} on tables"
    yield Row("`solve`, the geometric mean", rivals, gmean(found), at_least=10, detail=detail)
    yield Row("`solve`, the worst row", "the same", ratios[worst], at_least=2, detail=worst)


def chain_of(mdp, chances):
    """The discounted chances of moving between states, and the expected rewards."""
    moves, pays = by_pair(mdp)
    pairs = np.arange(len(pays))
    weights = sparse.csr_matrix((chances.ravel(), (pairs // mdp.actions, pairs)))
    return mdp.gamma * (weights @ moves), weights @ pays


def evaluating_row(name, mdp, chances, against, *methods):
    assert np.abs(evaluate(mdp, chances).values - methods[0]()).max() <= 2 * TOLERANCE
    ours, *theirs = best_seconds(lambda: evaluate(replace(mdp), chances), *methods, repeats=3)
    detail = f"{ours * 1e3:.3g} ms against {min(theirs) * 1e3:.3g} ms"
    return Row(f"`evaluate` {name}", against, min(theirs) / ours, at_least=1, detail=detail)


def against_elimination(name, mdp, chances):
    moves, pays = chain_of(mdp, chances)
    matrix = (sparse.identity(mdp.states) - moves).tocsc()
    matrix.eliminate_zeros()
    methods = [lambda by=by: spsolve(matrix, pays, by) for by in ("COLAMD", "MMD_AT_PLUS_A")]
    return evaluating_row(f"{name} on 300x300", mdp, chances, "scipy's spsolve", *methods)


def against_iteration(mdp):
    moves, pays = chain_of(mdp, uniform(mdp))

    def iterate():
        values, change = pays, np.inf
        while change > TOLERANCE * (1 - mdp.gamma):
            values, before = pays + moves @ values, values
            change = np.abs(values - before).max()
        return values

    name = f"the uniform policy on a random table of {mdp.states:,} states"
    return evaluating_row(name, mdp, uniform(mdp), "plain iteration with scipy", iterate)


def evaluating_rows():
    mdp = kinds.generated("empty", 300, SEED, gamma=0.999)
    greedy = np.eye(mdp.actions)[solve(mdp).route]
    yield against_elimination("the uniform policy", mdp, uniform(mdp))
    yield against_elimination("an epsilon-greedy policy", mdp, soften(mdp, greedy, 0.1))
    yield against_elimination("a deterministic policy", mdp, greedy)
    yield against_iteration(kinds.random_table(20_000, SEED, gamma=0.95))


def growth_row(title, small, large):
    solve(small)
    (little,), began = best_seconds(lambda: solve(small), repeats=2), time.perf_counter()
    assert solve(large).converged
    much, times = time.perf_counter() - began, large.states / small.states
    detail = f"{much:.3g} s against {little:.3g} s, for {times:.3g} times the states"
    return Row(title, "the smaller, per state", much / little / times, at_most=1.5, detail=detail)


def growth_rows():
    lakes = (kinds.generated("lake", side, SEED, gamma=1) for side in (316, 1000))
    yield growth_row("`solve` a lake at gamma 1, 1000x1000 and 316x316", *lakes)
    gardens = (kinds.flowers(count, SEED, gamma=1) for count in (10, 15))
    yield growth_row("`solve` 10x10 with slip at gamma 1, 15 and 10 flowers", *gardens)


def rows():
    before, Kernel.interpreted = Kernel.interpreted, False
    try:
        yield from solving_rows()
        yield from evaluating_rows()
        yield from growth_rows()
    finally:
        Kernel.interpreted = before
