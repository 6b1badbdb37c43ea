import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli import output
from gridstudio.cli.main import COMMANDS, main
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.runs.run import Run
from tests.eventful import files_in


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def facts(capsys):
    def run(line):
        assert main([*line.split(), "--json"]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out, parse_constant=pytest.fail)

    return run


def command(*words, **options):
    return subprocess.run([sys.executable, "-m", "gridstudio", *words], check=False, **options)


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help(name, capsys):
    assert main([*name.split(), "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: gridstudio {name}")


def test_list(facts, capsys):
    assert facts("list") == {"worlds": list(PRESETS), "algorithms": list(ALGORITHMS)}
    for line, shown in (("list", "q-learning, alpha 0.5"), ("list dyna-q", "--planning-steps")):
        main(line.split())
        assert shown in capsys.readouterr().out


def test_solve(facts, tmp_path):
    size = {"rows": 4, "cols": 12, "states": 38, "converged": True, "warnings": []}
    assert facts("solve cliff-walking") == size | {"start_value": -13, "shortest_path": 13}
    (tmp_path / "shut.txt").write_text("S#G\n")
    shut = facts("solve shut.txt")
    assert (shut["start_value"], shut["shortest_path"]) == (None, None)
    assert "cannot be reached" in shut["warnings"][0]
    assert facts("solve sutton-4x4 --policy random --sweeps 2")["changes"] == [1, 1]


def test_train_gives_what_python_gives(facts, tmp_path):
    line = "train windy --algorithm sarsa-lambda --episodes 2e2 --lambda 0.5 --seed 7 --out a/b"
    told = facts(f"{line} --initial-value -1e1")
    run = gridstudio.train("windy", "sarsa-lambda", 200, seed=7, lambda_=0.5, initial_value=-10)
    assert (told["steps"], told["episodes"], told["optimal_value"]) == (run.steps, 200, -15)
    np.testing.assert_array_equal(np.loadtxt("a/b/values.csv", delimiter=","), run.values)
    before = files_in(tmp_path / "a/b")
    (tmp_path / "a/b/q.csv").unlink()
    facts("rerun a/b/run.toml")
    assert files_in(tmp_path / "a/b") == before


def test_suggestions_apply_only_when_asked(facts):
    line = "train cliff-walking --episodes 1"
    assert facts(f"{line} --algorithm sarsa")["parameters"]["alpha"] == 0.1
    assert facts(f"{line} --suggested")["parameters"]["alpha"] == 0.5
    assert facts(f"{line} --suggested --alpha 0.3")["parameters"]["alpha"] == 0.3
    assert facts(f"{line} --suggested --algorithm td0")["parameters"]["epsilon"] == 0


def test_a_saved_run_goes_on_and_a_log_replays(facts):
    facts("train garden --algorithm q-learning --steps 300 --save a.gsrun --log a.csv")
    assert facts("train a.gsrun --steps 200") == facts(
        "train garden --algorithm q-learning --steps 500"
    )
    assert facts("replay garden a.csv --algorithm q-learning")["difference"] is None
    assert (
        facts("replay garden a.csv --algorithm q-learning --alpha 0.5")["difference"]["line"] == 2
    )


def test_an_own_agent_trains_but_is_neither_rerun_nor_saved(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    def __init__(self, states): self.values = [0.0] * states\n"
        "    def act(self, state): return 1\n"
        "    def learn(self, state): print('learning')\n"
    )
    line = ["train", "random-walk", "--agent", "mine.py:Mine", "--steps", "5", "--out", "out"]
    assert main([*line, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["steps"] == 5
    assert (main(["rerun", "out"]), main([*line, "--save", "a.gsrun"])) == (2, 2)
    out, err = capsys.readouterr()
    assert (out, "never runs code" in err, "cannot be saved" in err) == ("", True, True)


def test_a_person_sees_parameters_values_and_arrows(capsys):
    main(["solve", "sutton-4x4", "--algorithm", "value-iteration", "--alpha", "0.5"])
    out, err = capsys.readouterr()
    assert all(part in out for part in ("theta 1e-09", "4 sweeps", "0.00  -1.00  -2.00", "↑→↓←"))
    assert err == "Note: value-iteration has no alpha, so it is ignored.\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sovle garden", "Did you mean 'solve'"),
        ("gardn", "Did you mean 'garden'"),
        ("learn garden", "no command 'learn'"),
        ("--gamma 0.5", "Name the world"),
        ("solve", "WORLD"),
        ("solve garden windy", "too many"),
        ("solve garden --slip 0.2", "--set slip="),
        ("solve garden --sweeps -1", "sweeps must be"),
        ("solve garden --policy none.csv", "Cannot read none.csv"),
        ("solve garden --start -1,0", "start"),
        ("train garden --episodes 3", "--algorithm"),
        ("train garden --algorithm sarsa", "--episodes"),
        ("train garden --algorithm sarsa --episode 3", "Did you mean '--episodes'"),
        ("train garden --algorithm sarsa --episodes 3 --steps 3", "not allowed"),
        ("train garden --algorithm sarsa --episodes 3 --lambda 0.5", "no setting 'lambda'"),
        ("train garden --algorithm sarsa --episodes 1e15 --out file/x", "Cannot write"),
        ("train file.gsrun --steps 1", "Cannot read"),
        ("rerun file", "not a run.toml"),
        ("list nothing", "no algorithm or preset"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(line, message, capsys, tmp_path):
    (tmp_path / "file").touch()
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_the_window_gets_the_world_or_a_map_to_ask_about(monkeypatch, tmp_path):
    calls = []
    app = SimpleNamespace(main=lambda *given: calls.append(given) or 0)
    monkeypatch.setitem(sys.modules, "gridstudio.gui.app", app)
    (tmp_path / "odd.txt").write_text("S.Q\n.QG\n")
    assert [main(line.split()) for line in ("", "windy --gamma 0.5", "odd.txt")] == [0, 0, 0]
    assert calls[0] == (None, None, None)
    assert (calls[1][0].world.gamma, calls[1][1]) == (0.5, None)
    assert (calls[2][0], calls[2][1].name) == (None, "odd.txt")


def test_an_interrupt_ends_cleanly(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Run, "work", interrupt)
    assert main(["train", "garden", "--suggested", "--steps", "9"]) == 130
    assert capsys.readouterr() == ("", "gridstudio: Interrupted.\n")


def test_a_closed_pipe_ends_cleanly():
    reader, writer = os.pipe()
    os.close(reader)
    done = command("list", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_chinese_survives_an_ascii_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = command("list", "迷宫", capture_output=True, env=environment)
    assert (done.returncode, "迷宫" in done.stderr.decode()) == (2, True)


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def test_a_console_without_arrows_gets_plain_ones(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Terminal(shown := io.BytesIO(), "cp1252"))
    assert main(["solve", "sutton-4x4"]) == 0
    assert b"^>v<" in shown.getvalue()


@pytest.mark.parametrize(("quiet_seconds", "appears"), [(0, True), (1e9, False)])
def test_a_bar_appears_only_for_long_work(monkeypatch, quiet_seconds, appears):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(output, "_QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", Terminal(shown := io.BytesIO(), "utf-8"))
    with output.progress_bar("Training") as progress:
        progress(0.5)
    assert (b"50%" in shown.getvalue()) == appears


def test_a_greedy_policy_with_no_value_is_explained(facts):
    stuck = facts("train windy --algorithm sarsa --episodes 200 --alpha 0.5")
    assert stuck["greedy_return"] is None
    assert "Train for longer" in stuck["warnings"][-1]
    learned = facts("train windy --algorithm q-learning --episodes 500 --alpha 0.5")
    assert (learned["greedy_return"], learned["warnings"]) == (-15, [])


@pytest.mark.parametrize("world", ["windy", "braised-pork"])
def test_states_never_visited_show_no_value(world, capsys):
    assert main(["train", world, "--algorithm", "sarsa", "--steps", "1"]) == 0
    out = capsys.readouterr().out
    assert "never visited" in out
    assert out.count(" ?") > 2


def test_every_name_that_begins_so_is_offered(capsys):
    assert main(["solve", "cliff"]) == 2
    error = capsys.readouterr().err
    assert "cliff-walking" in error
    assert "cliff-pits" in error
