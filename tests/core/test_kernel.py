"""Inner loops that are interpreted or compiled, as pays."""

from typing import NamedTuple

import numpy as np
import pytest

import gridstudio
from gridstudio.core.kernel import Kernel, _example_of, _kind_of, kernel
from gridstudio.runs import views
from gridstudio.studies.experiments.distance import rms_errors
from gridstudio.world.generators.catalogue import generate


class Pair(NamedTuple):
    table: np.ndarray
    scale: float


@kernel
def _doubled(number):
    return 2 * number


@kernel
def total(pair):
    found = 0.0
    for entry in pair.table.flat:
        found += _doubled(entry) * pair.scale
    return found


def frozen(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "value",
    [
        *(1, 1.5, True, None, np.uint32(3), np.bool_(True)),
        *(np.ones((2, 4)), np.ones((2, 4)).T, np.ones((2, 4))[:, ::2], np.ones(9, bool)[::3]),
        *(np.ones((4, 1)), np.ones(0, np.uint8), frozen(np.ones(2)), Pair(np.ones(1), 2.0)),
    ],
)
def test_another_process_is_told_the_types_that_numba_sees(value):
    from numba import typeof

    assert typeof(_example_of(_kind_of(value))) == typeof(value)


def test_each_type_of_argument_gets_its_own_kernel(monkeypatch):
    monkeypatch.setattr(Kernel, "interpreted", False)
    tables = np.arange(4), np.arange(4) / 2, np.arange(8).reshape(2, 4).T
    assert [total(Pair(table, 0.5)) for table in tables] == [6, 3, 28]
    assert len(total._dispatcher.signatures) == 3


def test_mazes_routes_and_errors_are_the_same_interpreted(monkeypatch):
    run = gridstudio.train("cliff-walking", "q-learning", steps=20_000).run
    table, exact = np.random.default_rng(0).normal(size=(2, 3000, 4))
    found = []
    for interpreted in (True, False):
        monkeypatch.setattr(Kernel, "interpreted", interpreted)
        errors = [rms_errors(table[None, at : at + 1], exact[at, :1])[0] for at in range(3000)]
        found.append(
            (generate("maze", 21, 31, seed=3), views.route_of(run).states.tolist(), errors)
        )
    assert found[0] == found[1]
