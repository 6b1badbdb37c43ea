"""Every parameter that may be a file is read in its encoding, and is never written over."""

import pytest

import gridstudio
from gridstudio.cli.main import main

WALK = "random-walk"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{state},{state}\n" for state in range(7))
    for file, header in (("features", "state,x"), ("initial", "state,value")):
        (tmp_path / f"{file}.csv").write_text(f"{header}\n{rows}", "utf-8")
        (tmp_path / f"{file}-16.csv").write_text(f"{header}\n{rows}", "utf-16")
    gridstudio.train(WALK, "td0", steps=5).export_log("log.csv")
    (tmp_path / "log-16.csv").write_text((tmp_path / "log.csv").read_text("utf-8-sig"), "utf-16")


@pytest.mark.parametrize("name", ["features", "initial"])
def test_its_encoding_can_be_named_in_every_call_and_command(name):
    given = {name: f"{name}-16.csv", "encoding": "utf-16"}
    plain = gridstudio.replay(WALK, "log.csv", "td0", **{name: f"{name}.csv"})
    assert (gridstudio.replay(WALK, "log-16.csv", "td0", **given).values == plain.values).all()
    assert gridstudio.compare(WALK, "td0", 1, steps=5, **given).steps == 5
    line = f"train {WALK} --algorithm td0 --steps 5 --{name} {name}-16.csv --encoding utf-16"
    assert main(line.split()) == 0


@pytest.mark.parametrize("name", ["features", "initial"])
def test_a_replay_never_writes_over_it(name):
    replayed = gridstudio.replay(WALK, "log.csv", "td0", **{name: f"{name}.csv"})
    with pytest.raises(gridstudio.InputError, match="is an input"):
        replayed.export_log(f"{name}.csv", overwrite=True)


@pytest.mark.parametrize("start", ["out", "out/q.csv"])
def test_a_command_never_writes_over_it(start, tmp_path, capsys):
    line = "train cliff-walking --algorithm sarsa --steps 50 --out out"
    assert main(line.split()) == 0
    before = (tmp_path / "out/q.csv").read_bytes()
    assert main([*line.split(), "--initial", start]) == 2
    assert "is an input" in capsys.readouterr().err
    assert (tmp_path / "out/q.csv").read_bytes() == before
