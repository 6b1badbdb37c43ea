"""`gridstudio tune` gives what `gridstudio.tune` gives."""

import json

import pytest

import gridstudio
from gridstudio.cli.main import main
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld

STUCK = ["tune", "dyna-maze", "--algorithm", "q-learning", "--steps", "20000", "--epsilon", "0"]


def test_json_holds_what_python_gives(capsys):
    assert main([*STUCK, "--gamma", "0.9", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    tuned = gridstudio.tune(gridstudio.load("dyna-maze", gamma=0.9), "q-learning", 20000, epsilon=0)
    for name in ("parameters", "solved", "advice", "causes", "trials"):
        assert facts[name] == getattr(tuned, name)
    assert facts["solved"] >= 0.9


def test_the_printed_flags_make_train_learn(capsys):
    assert main(STUCK) == 0
    best = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("Best"))
    assert main(["train", *STUCK[1:6], *best.partition(": ")[2].split(), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["greedy_return"] == pytest.approx(0.95**13)


def test_a_users_rule_has_its_own_parameters_tried():
    @gridstudio.rule
    def timid(q, s, a, r, s2, done, gamma, pace=0.004):
        q[s, a] += pace * (r + (0.0 if done else gamma * max(q[s2])) - q[s, a])

    tuned = gridstudio.tune(GridWorld.from_rows("S....", "....G"), timid, 1500)
    assert 0.016 in [
        each["parameters"]["pace"] for each in tuned.trials if "pace" in each["parameters"]
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (STUCK[:4], "--steps"),
        ([*STUCK[:5], "0"], "steps must be at least 1"),
        ([*STUCK[:5], "1e15"], "can be tuned for up to"),
        (["tune", "dyna-maze", "--steps", "10"], "--algorithm"),
    ],
)
def test_bad_input_is_named(capsys, words, said):
    assert main(words) == 2
    assert said in capsys.readouterr().err


def test_too_large_a_world_is_refused():
    with pytest.raises(gridstudio.InputError, match="up to 50,000"):
        gridstudio.tune(generate("empty", 250, 250), "q-learning", 10**9)
