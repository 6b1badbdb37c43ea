"""--encoding and `encoding=`, on everything that reads a text file."""

import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.cli.main import main
from gridstudio.files.worlds.world_file import save_world

MDP = "状态,动作,下一状态,概率,奖励\r\n家,走,店,1,2\r\n店,走,终,1,3\r\n"
FILES = {
    "mdp.csv": MDP,
    "v.csv": "状态,价值\r\n家,5\r\n店,3\r\n",
    "policy.csv": "状态,动作\r\n家,走\r\n店,走\r\n",
    "log.csv": "回合,状态,动作,下一状态\r\n1,家,走,店\r\n1,店,走,终\r\n",
}
COMMANDS = [
    "solve mdp.csv --policy policy.csv",
    "train mdp.csv --algorithm td0 --policy policy.csv --episodes 2",
    "check mdp.csv v.csv --policy policy.csv",
    "replay mdp.csv log.csv --algorithm q-learning",
    "compare mdp.csv --algorithm td0 --policy policy.csv --episodes 2 --runs 2",
]


@pytest.fixture
def saved_as(tmp_path, monkeypatch):
    def saved_as(encoding):
        for name, text in FILES.items():
            (tmp_path / name).write_bytes(text.encode(encoding))

    monkeypatch.chdir(tmp_path)
    return saved_as


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_asks_for_the_encoding_and_takes_it(saved_as, capsys, command, encoding):
    saved_as(encoding)
    assert main(command.split()) == 2
    assert "mdp.csv: The file is not UTF-8 text. Name its encoding" in capsys.readouterr().err
    assert main([*command.split(), "--encoding", encoding]) == 0, capsys.readouterr().err


def test_an_export_is_made_again_without_the_files(saved_as, tmp_path):
    saved_as("gbk")
    assert main([*COMMANDS[1].split(), "--encoding", "gbk", "--out", "first"]) == 0
    for name in FILES:
        (tmp_path / name).unlink()
    assert main(["rerun", "first/run.toml", "--out", "second"]) == 0
    first, second = ((tmp_path / name / "values.csv").read_bytes() for name in ("first", "second"))
    assert first == second
    assert "家" in second.decode()


def test_files_may_differ_in_encoding(saved_as, tmp_path, capsys):
    saved_as("gbk")
    (tmp_path / "mdp.csv").write_bytes(MDP.encode())
    save_world(gridstudio.load("mdp.csv"), "world.toml")
    assert main(["check", "world.toml", "v.csv", "--encoding", "gbk"]) == 0
    assert main(["check", "mdp.csv", "v.csv", "--encoding", "v.csv=gbk"]) == 0
    assert main(["check", "mdp.csv", "v.csv", "--encoding", "mdp.csv=utf-8,gbk"]) == 0
    for encoding, said in (
        ("gbk", "mdp.csv (gbk): "),
        ("q.csv=gbk", "q.csv, which is not read here"),
        ("klingon", "no text encoding 'klingon'"),
        ("zlib", "no text encoding 'zlib'"),
    ):
        assert main(["check", "mdp.csv", "v.csv", "--encoding", encoding]) == 2
        assert said in capsys.readouterr().err


def test_the_calls_take_it_too(saved_as, tmp_path):
    saved_as("gbk")
    with pytest.raises(InputError, match="not UTF-8"):
        gridstudio.load("mdp.csv")
    world, policy, gbk = tmp_path / "mdp.csv", tmp_path / "policy.csv", {"encoding": "gbk"}
    assert gridstudio.load(world, **gbk).state_names == ("家", "店", "终")
    assert gridstudio.solve(world, policy=policy, **gbk).start_value == 5
    assert gridstudio.solve("cliff-walking", policy="optimal", **gbk).start_value == -13
    assert gridstudio.train(world, "td0", episodes=2, policy=policy, **gbk).steps == 4
    assert gridstudio.check(world, "v.csv", policy, **gbk).right
    assert gridstudio.replay(world, "log.csv", "q-learning", **gbk).steps == 2
    assert gridstudio.compare(world, "td0", runs=2, episodes=2, policy=policy, **gbk) is not None
