"""Stored runs with weights open, and go on as a fresh run would."""

from pathlib import Path

import numpy as np
import pytest

import gridstudio

FOLDER = Path(__file__).parent / "format_2_weights"
RUNS = {
    "dqn": {"hidden": 4, "batch": 4, "buffer": 30},
    "td-lambda": {"features": "network", "hidden": 4},
    "lstd": {"features": "polynomial", "order": 1},
    "tdc": {"features": "tiles", "tilings": 2},
}


def trained(name, steps):
    return gridstudio.train(
        gridstudio.load(["S..", "#.G"], gamma=0.9), name, steps=steps, **RUNS[name]
    )


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_opens_and_goes_on(name):
    opened = gridstudio.open_run(FOLDER / f"{name}.gsrun")
    assert opened.explain(3) == trained(name, 40).explain(3)
    np.testing.assert_allclose(opened.advance(steps=20).q, trained(name, 60).q, rtol=1e-4)
