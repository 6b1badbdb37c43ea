"""A run begins as plain Python, so that must give the kernel's very bits, with any settings."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.runs.debug.breakpoints import Breakpoints, arm
from gridstudio.runs.run import Run
from tests.algorithms.samples import (
    accepted,
    each_algorithm,
    everything,
    grid,
    meadow,
    random_change,
    random_table,
    run_to,
    variants,
)

WORLDS = (
    meadow(),
    random_table(1),
    grid("S..", "#.G", gamma=0),
    grid("S.", "CG", gamma=1, slip=0.3),
    grid("SKD", "..G", gamma=0.9, reward_sd=0.7),
    grid("S..", ".HG", gamma=0.999, step_reward=-1e9, slip=0.2),
)
# Each is another kernel to compile, so there is one algorithm for each shape of tick.
REPRESENTED = dict.fromkeys(
    ("n-step-td", "tdc", "lstd", "mc-control", "actor-critic"), ("groups", "tiles", "fourier") * 2
) | {"td-lambda": ("network", "polynomial") * 2}


def random_settings(algorithm, rng):
    """Each parameter at one of its limits, or at a value that rounds badly."""
    settings = {}
    for each in algorithm.parameters:
        if each.choices:
            options = sorted(set(each.choices) - {"last-run", "file", "painted"})
        elif each.kind is bool:
            options = [False, True]
        elif each.kind is float:
            options = [each.low, each.high, each.default, 0.37, 0.63, 1e-300]
        else:
            options = [each.low, each.default]
        with suppress(InputError):
            if (value := options[rng.integers(len(options))]) is not None:
                settings[each.name] = each.parse(value)
    return settings


def outcome(world, algorithm, settings, seed):
    rng = np.random.default_rng(seed)
    try:
        run = Run(world, algorithm, settings, seed)
    except InputError as refusal:
        return str(refusal)
    if seed % 3 == 0:
        arm(run, Breakpoints(entry=(0, None), error_above=0.1), stopping=False)
    run_to(run, 150)
    with suppress(InputError):
        run.change(random_change(run, rng))
    return everything(run_to(run, 250))


@each_algorithm
def test_python_gives_the_bits_of_the_kernel(name):
    algorithm, rng = ALGORITHMS[name], np.random.default_rng(5)
    assert algorithm.interprets_exactly
    plain = replace(algorithm, interpreted=True)
    tabular = accepted(name, features="table")
    tried = variants(name) + [random_settings(algorithm, rng) | tabular for _ in range(12)]
    for features in REPRESENTED.get(name, ()):
        tried.append(random_settings(algorithm, rng) | {"features": features})
    for seed, settings in enumerate(tried):
        world = WORLDS[seed % len(WORLDS)]
        found = outcome(world, plain, settings, seed)
        assert found == outcome(world, algorithm, settings, seed), settings


@each_algorithm
def test_the_ids_of_a_large_world_do_not_overflow_in_python(name):
    world = grid(*["." * 300] * 299, "." * 297 + "SG.", gamma=0.9)
    algorithms = ALGORITHMS[name], replace(ALGORITHMS[name], interpreted=True)
    settings = {"features": "groups"} if name == "lstd" else {}  # a table is past its limit
    compiled, plain = (everything(run_to(Run(world, each, settings), 300)) for each in algorithms)
    assert compiled == plain
