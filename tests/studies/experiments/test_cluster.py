"""A Dask cluster that goes away. Each test starts its own, in this process and on loopback."""

import pytest

import gridstudio
from gridstudio.studies.experiments import cluster as watching
from tests.experimenting import every_byte

distributed = pytest.importorskip("distributed")
EXPERIMENT = {"world": "sutton-4x4", "algorithms": "q-learning", "runs": 40, "episodes": 5}


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "_LOOK_SECONDS", 0)
    # One run a batch, so that some are finished and some are not.
    monkeypatch.setattr("gridstudio.studies.experiments.scheduler._PROCESS_SECONDS", (1e-9, 1e-9))
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
        host="127.0.0.1",
        protocol="tcp://",
        scheduler_port=0,
    ) as started:
        yield started


def compare_on(cluster, out, *mishaps):
    """Once a run is finished, each report of progress brings the next mishap."""
    to_come = iter(mishaps)

    def progress(share):
        if share:
            next(to_come, lambda: None)()

    with distributed.Client(cluster.scheduler_address, timeout=2, set_as_default=False) as client:
        executor = client.get_executor(pure=False)
        return gridstudio.compare(
            **EXPERIMENT, executor=executor, workers=1, out=out, kinds=(), progress=progress
        )


def remove_workers(cluster):
    cluster.scale(0)
    cluster.sync(cluster._correct_state)


def assert_it_goes_on(out):
    again = gridstudio.compare(**EXPERIMENT, out=out, kinds=())
    assert 0 < again.resumed < 40
    assert again.results == gridstudio.compare(**EXPERIMENT).results


def test_a_lost_scheduler_is_named_and_the_runs_are_kept(cluster, tmp_path):
    with pytest.raises(
        gridstudio.InputError, match=r"scheduler at tcp://127\.0\.0\.1:\d+ was lost"
    ):
        compare_on(cluster, tmp_path / "out", cluster.close)
    assert_it_goes_on(tmp_path / "out")


def test_losing_the_last_worker_is_told_and_then_ends_it(cluster, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(watching, "_PATIENCE_SECONDS", 0)
    with pytest.raises(gridstudio.InputError, match=r"has no workers\. The finished runs are kept"):
        compare_on(cluster, tmp_path / "out", lambda: None, lambda: remove_workers(cluster))
    assert "has lost its last worker" in caplog.text
    assert_it_goes_on(tmp_path / "out")


def test_a_worker_that_comes_back_finishes_it(cluster, tmp_path, caplog):
    mishaps = lambda: None, lambda: remove_workers(cluster), lambda: cluster.scale(1)
    comparison = compare_on(cluster, tmp_path / "out", *mishaps)
    assert "has lost its last worker" in caplog.text
    assert comparison.results == gridstudio.compare(**EXPERIMENT).results


def test_a_result_that_dask_takes_for_an_error_is_played_again(cluster, tmp_path, monkeypatch):
    """As when the worker leaves between the fetching of a result and the reading of its status."""
    from distributed import cfexecutor

    class Lost:
        status = "lost"

        def __init__(self, future):
            self._result = future._result

    cascade, wrappers = cfexecutor._cascade_future, [Lost]
    monkeypatch.setattr(
        cfexecutor,
        "_cascade_future",
        lambda future, ours: cascade(wrappers.pop()(future) if wrappers else future, ours),
    )
    assert compare_on(cluster, tmp_path / "out").results == gridstudio.compare(**EXPERIMENT).results
    assert not wrappers


def test_a_race_over_several_worlds_is_the_same_on_a_cluster(cluster):
    race = {"algorithms": ["value-iteration", "q-learning"], "runs": 3, "sizes": [5, 7]}
    with distributed.Client(cluster.scheduler_address, set_as_default=False) as client:
        there = gridstudio.compare("maze", executor=client.get_executor(pure=False), **race)
    assert every_byte(there) == every_byte(gridstudio.compare("maze", **race))
    assert there.results[1].scores["seconds_until_optimal"] > 0
