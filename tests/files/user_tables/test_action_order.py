"""Numbered actions, in policies, logs and Q tables."""

import json

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError, load
from gridstudio.cli.main import main
from gridstudio.files.user_tables.action_order import ActionOrder

LAKE_ORDER = ["left", "down", "right", "up"]
POLICY = [[2, 2, 1], [1, 0, 1], [2, 2, 0]]


@pytest.fixture
def lake(tmp_path):
    (tmp_path / "lake.txt").write_text("SFF\nFHF\nFFG\n")
    return load(tmp_path / "lake.txt", like="frozen-lake-4x4", slip=0, gamma=1)


@pytest.fixture
def policy(tmp_path):
    np.savetxt(tmp_path / "policy.csv", POLICY, "%d", ",")
    return tmp_path / "policy.csv"


def test_a_numbered_policy_on_a_lake_needs_its_order(lake, policy):
    with pytest.raises(InputError, match=r"ambiguous on a lake.*--actions gymnasium"):
        gridstudio.solve(lake, policy=policy)
    assert gridstudio.solve(lake, policy=policy, actions="up,right,down,left").start_value == 0


@pytest.mark.parametrize("actions", ["gymnasium", "Gymnasium", "L, D, R, U", "←↓→↑", LAKE_ORDER])
def test_every_call_takes_the_order(lake, policy, actions):
    for given in (policy, POLICY, np.eye(4)[POLICY]):
        options = {"policy": given, "actions": actions}
        assert gridstudio.solve(lake, **options).start_value == 1
        assert gridstudio.solve(lake, sweeps=9, **options).values[0, 0] == 1
        assert gridstudio.train(lake, "td0", 9, alpha=1, **options).values[0, 0] == 1


def test_what_was_assumed_is_said(lake, tmp_path):
    assert "--actions gymnasium" in gridstudio.solve(lake, policy=POLICY).warnings[-1]
    (tmp_path / "names.csv").write_text("R,R,D\nD,H,D\nR,R,G\n")
    assert "Numbered" not in str(gridstudio.solve(lake, policy=tmp_path / "names.csv").warnings)
    np.savetxt(tmp_path / "numbers.csv", np.zeros((4, 12)), "%d")
    cliff = gridstudio.solve(load("cliff-walking", gamma=0.9), policy=tmp_path / "numbers.csv")
    assert "0 up, 1 right, 2 down, 3 left" in cliff.warnings[0]


@pytest.mark.parametrize(
    ("preset", "name"), [("frozen-lake-4x4", "FrozenLake-v1"), ("cliff-walking", "CliffWalking-v1")]
)
def test_the_order_is_gymnasiums_own(preset, name):
    table = pytest.importorskip("gymnasium").make(name).unwrapped.P
    mdp, order = load(preset).to_mdp(), ActionOrder(load(preset), "gymnasium").order
    for state in np.flatnonzero(mdp.playing):
        for number, action in enumerate(order):
            ours = {mdp.next_state[each] for each in mdp.outcomes(state, action)}
            assert ours == {outcome[1] for outcome in table[state][number]}


def test_a_table_mdps_actions_can_be_numbered(tmp_path):
    (tmp_path / "mdp.csv").write_text("s,a,next_state,prob,reward\nx,stay,y,1,1\nx,go,y,1,2\n")
    (tmp_path / "policy.csv").write_text("state,action\nx,0\n")
    options = {"policy": tmp_path / "policy.csv", "actions": "go,stay"}
    assert gridstudio.solve(tmp_path / "mdp.csv", **options).start_value == 2


@pytest.mark.parametrize("actions", ["left,down", "up,up,down,left", "links", 3, [None] * 4])
def test_a_bad_order_is_refused(lake, policy, actions):
    with pytest.raises(InputError, match=r"each of these once: up,right,down,left|must be a list"):
        gridstudio.solve(lake, policy=policy, actions=actions)


def test_gymnasium_has_no_order_for_kings_moves():
    with pytest.raises(InputError, match="no one order"):
        ActionOrder(load("windy-king"), "gymnasium")


def test_a_numbered_log_is_read_in_the_order_that_is_given(lake, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("episode,row,col,action,next_row,next_col\n1,0,0,2,0,1\n1,0,1,1,1,1\n")
    with pytest.raises(InputError, match=r"cannot lead to.*--actions gymnasium"):
        gridstudio.replay(lake, log, "q-learning")
    assert gridstudio.replay(lake, log, "q-learning", actions="gymnasium").episodes == 1


def test_the_commands_take_the_order(lake, policy, tmp_path, capsys):
    world = [str(tmp_path / "lake.txt"), "--like", "frozen-lake-4x4", "--set", "slip=0"]
    given = [*world, "--gamma", "1", "--policy", str(policy), "--json"]
    assert main(["solve", *given]) == 2
    assert "ambiguous" in capsys.readouterr().err
    assert main(["solve", *given, "--actions", "gymnasium"]) == 0
    assert json.loads(capsys.readouterr().out)["start_value"] == 1
    np.savetxt(tmp_path / "v.csv", [[1, 1, 1], [1, 0, 1], [1, 1, 0]])
    assert main(["check", *given, str(tmp_path / "v.csv"), "--actions", "L,D,R,U"]) == 0
    learning = ["--algorithm", "td0", "--episodes", "2", "--actions", "gymnasium"]
    assert main(["train", *given, *learning]) == 0
    assert main(["compare", *given, *learning, "--runs", "2"]) == 0
