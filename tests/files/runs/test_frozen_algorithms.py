"""A run of every algorithm, stored by release 0.1.0, opens, goes on and reruns.

For each, the archive holds `run.gsrun`, its export `stopped`, and the tables that the release
made of it 20 episodes later, `continued`. Each run was edited, steered and retuned on its way.
"""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

import gridstudio

ARCHIVE = Path(__file__).parent / "format_1_runs" / "every_algorithm.zip"
with zipfile.ZipFile(ARCHIVE) as archive:
    NAMES = sorted({name.partition("/")[0] for name in archive.namelist()})
# These pass through exp, log or pow, whose last digit is the system's own.
INEXACT = ("reinforce", "actor-critic")


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return folder


def assert_exports(result, expected, folder, exact):
    result.export(folder)
    for name in ("policy.csv", "episodes.csv", "values.csv", "q.csv"):
        ours, theirs = ((place / name).read_bytes() for place in (folder, expected))
        if exact or name in ("policy.csv", "episodes.csv"):
            assert ours == theirs, name
        else:
            tables = (np.genfromtxt(io.BytesIO(data), delimiter=",") for data in (ours, theirs))
            np.testing.assert_allclose(*tables, rtol=1e-12)


def test_the_archive_holds_all_that_the_release_had():
    assert len(NAMES) == 25


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_run_opens_goes_on_and_reruns(frozen, tmp_path, name):
    stored, exact = frozen / name, name not in INEXACT
    opened = gridstudio.open_run(stored / "run.gsrun")
    assert_exports(opened, stored / "stopped", tmp_path / "opened", exact)
    assert_exports(opened.advance(episodes=20), stored / "continued", tmp_path / "further", exact)
    again = gridstudio.rerun(stored / "stopped")
    assert_exports(again, stored / "stopped", tmp_path / "again", exact)
