import inspect
import json
import signal
import subprocess
import sys
import time

import pytest

import gridstudio
from gridstudio.cli.main import main
from gridstudio.core.progress import Cancelled
from gridstudio.files.experiments.journal import Journal
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.experiments.launch import launch
from gridstudio.studies.experiments.plan import make_plan
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from tests.experimenting import Wanderer, cancelling_at, journals  # noqa: F401

CLIFF = "compare cliff-walking --algorithm sarsa --algorithm q-learning --runs 6 --episodes 40"


def facts(capsys, line, *more):
    assert main([*line.split(), *map(str, more), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_holds_the_numbers_of_python(capsys):
    results = facts(capsys, f"{CLIFF} --alpha 0.1,0.5")["results"]
    algorithms = ["sarsa", "q-learning"]
    python = gridstudio.compare("cliff-walking", algorithms, 6, episodes=40, alpha=[0.1, 0.5])
    assert [
        (each["algorithm"], each["parameters"]["alpha"], each["mean_return"], tuple(each["ci95"]))
        for each in results
    ] == [
        (each.algorithm, each.parameters["alpha"], each.mean_return, each.ci95)
        for each in python.results
    ]


def test_a_person_gets_a_table(capsys):
    assert main([*CLIFF.split(), "--suggested", "--epsilon", "0.1,0.2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "Mean return" in lines[1]
    assert [line.split()[0] for line in lines[2:6]] == ["Sarsa,"] * 2 + ["Q-learning,"] * 2
    assert lines[-1].endswith("alpha 0.5, epsilon 0.2")


def test_an_agent_runs_beside_ours(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(f"import numpy as np\n{inspect.getsource(Wanderer)}")
    line = "compare sutton-4x4 --algorithm sarsa --runs 1 --episodes 5 --alpha 0.2 --agent"
    ours, theirs = facts(capsys, line, tmp_path / "mine.py")["results"]
    assert (theirs["algorithm"], theirs["parameters"]["alpha"]) == ("Wanderer", 0.2)
    assert ours["ci95"] is None


def test_a_figure_is_written(capsys, tmp_path):
    (result,) = facts(capsys, "figure 6.5 --runs 5 --format svg --out", tmp_path)["results"]
    assert 140 < result["episodes"] < 176
    assert "Sarsa in the wind" in (tmp_path / "example-6.5.svg").read_text()
    assert "figure-8.5" in facts(capsys, "figure")["figures"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("compare cliff-walking --episodes 5", "Give --algorithm"),
        (f"{CLIFF} --alpha 0.1,fast", "not 'fast'"),
        ("figure 6.5 --runs none", "runs must be a number"),
    ],
)
def test_bad_input(capsys, line, words):
    assert main(line.split()) == 2
    assert words in capsys.readouterr().err


def test_a_dask_cluster_gives_the_same_numbers(capsys, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "scheduler_port": 0}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
        **local,
    ) as cluster:
        assert facts(capsys, CLIFF, "--scheduler", cluster.scheduler_address) == facts(
            capsys, CLIFF
        )
        assert cluster.scheduler.n_tasks >= 2


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (9, -9)])
def test_it_goes_on_after_ctrl_c_or_a_kill(tmp_path, stop, status):

    line = "compare cliff-walking --algorithm q-learning --runs 9000 --episodes 20000 --out"
    program = "import sys; from gridstudio.cli.main import main; sys.exit(main())"
    with subprocess.Popen([sys.executable, "-c", program, *line.split(), tmp_path]) as process:
        while process.poll() is None and not any(
            path.stat().st_size > 10**5 for path in tmp_path.glob("*.unfinished")
        ):
            time.sleep(0.02)
        process.send_signal(stop)
    assert process.returncode == status
    plan = make_plan(
        CompiledWorld.of(gridstudio.load("cliff-walking")), ["q-learning"], {}, 9000, 20000
    )
    journal = Journal(results := Results(plan), tmp_path)
    with pytest.raises(Cancelled):
        launch(results, Detail.ERRORS, journal, progress=cancelling_at(0))
    assert results.resumed > 0
    number = results.records[0]["detail"].argmax()
    alone = gridstudio.train("cliff-walking", "q-learning", episodes=20000, seed=number)
    assert results.records[0]["steps"][number] == alone.steps


def test_a_figure_with_nowhere_to_go_says_how_to_get_its_picture(capsys):
    assert main(["figure", "6.5", "--runs", "1"]) == 0
    assert "--out DIR" in capsys.readouterr().err
