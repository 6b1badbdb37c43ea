import json
import re

import pytest
from PIL import Image

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.backups import Shape, backup_diagram
from gridstudio.algorithms.textbook.pseudocode import Work, pseudocode, work_of
from gridstudio.cli.main import main
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from gridstudio.world.grid import GridWorld
from tests.experimenting import Wanderer

SIGNS = {Shape.STATE: "o", Shape.ACTION: ".", Shape.END: "#"}


def spelt(node):
    """A tree as text: o is a state, . an action, # the end, and ~ any number of steps."""
    below = " ".join(map(spelt, node.children))
    below = f"{node.over}({below})" if len(node.children) > 1 else below
    return "~" * node.skips + SIGNS[node.shape] + below


def trees(algorithm, **parameters):
    algorithm = to_algorithm(algorithm)
    diagram = backup_diagram(algorithm, algorithm.resolve(parameters))
    return diagram and [spelt(root) for root, _ in diagram.trees]


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("td0", {}, ["o.o"]),
        ("actor-critic", {}, ["o.o"]),
        ("sarsa", {}, [".o."]),
        ("q-learning", {}, [".omax(. . .)"]),
        ("double-q", {}, [".omax(. . .)"]),
        ("dyna-q-plus", {}, [".omax(. . .)"]),
        ("successor-representation", {}, [".omax(. . .)"]),
        ("expected-sarsa", {}, [".oπ(. . .)"]),
        ("expected-sarsa", {"target": "greedy"}, [".omax(. . .)"]),
        ("n-step-td", {"n": 1}, ["o.o"]),
        ("n-step-td", {"n": 3}, ["o.o.o.o"]),
        ("n-step-sarsa", {"n": 2}, [".o.o."]),
        ("n-step-sarsa", {"n": 9}, [".o~.o."]),
        ("mc-prediction", {}, ["o.o~.#"]),
        ("mc-control", {}, [".o~.#"]),
        ("td-lambda", {}, ["o.o", "o.o.o", "o.o.o.o", "o.o.o.o~.#"]),
        ("policy-evaluation", {}, ["oπ(.(o o) .(o o) .(o o))"]),
        ("value-iteration", {}, ["omax(.(o o) .(o o) .(o o))"]),
    ],
)
def test_the_diagrams_are_the_books(name, parameters, expected):
    assert trees(name, **parameters) == expected


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_tick_lights_its_lines_and_every_line_is_reached(name):
    algorithm = ALGORITHMS[name]
    brief = {each: 3 for each in ("simulations", "evaluation_sweeps") if algorithm.accepts(each)}
    run = Run(GridWorld.from_rows("S.G"), algorithm, brief)
    statements, seen = pseudocode(algorithm, run.parameters), Work.NONE
    formulas = {each.text for each in statements if each.is_formula}
    assert formulas >= set(algorithm.shown_formula.split(";  "))
    assert trees(name)
    while run.ticks < 150 and not run.finished:
        before = run.steps
        run.advance(ticks=1)
        told = explain(run)
        seen |= (work := work_of(told.moved, told.lines))
        lit = [each for each in statements if each.runs_in & work]
        took = any(each.text.startswith("Take A") for each in lit)
        assert lit
        assert took == (algorithm.moves and run.steps > before)
        if told.lines and not (name == "mcts" and took):
            assert any(each.is_formula for each in lit)
    assert all(each.runs_in & seen for each in statements if each.runs_in)


def test_a_users_rule_gets_both_from_its_code():
    @gridstudio.rule
    def gloomy(q, s, a, r, s2, done, alpha, gamma, baseline=False):
        q[s, a] += alpha * ((r if done else r + gamma * min(q[s2])) - q[s, a])

    @gridstudio.rule
    def shortsighted(q, s, a, r):
        q[s, a] = r

    text = gridstudio.describe(gloomy, exploration="softmax").pseudocode
    assert all(words in text for words in ("min Q(S′,a)", "softmax"))
    assert "baseline" not in text
    assert trees(gloomy) == [".omin(. . .)"]
    assert trees(shortsighted) is trees(Wanderer) is None
    assert "agent's learn" in str(gridstudio.describe(Wanderer))
    with pytest.raises(gridstudio.InputError, match="No backup diagram"):
        gridstudio.describe(shortsighted).save_picture(diagram_only=True)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_chinese_has_the_same_lines_and_formulas(name):
    english, chinese = (gridstudio.describe(name, language=code) for code in ("en", "zh"))
    for one, other in zip(str(english).split("\n"), str(chinese).split("\n"), strict=True):
        assert re.match(" *", one)[0] == re.match(" *", other)[0]
        assert one.count("←") == other.count("←")


def test_the_command_line_prints_and_draws(qapp, tmp_path, capsys):
    assert main(["list", "sarsa", "--json", "--picture", str(tmp_path / "both.png")]) == 0
    assert json.loads(capsys.readouterr().out)["pseudocode"] == str(gridstudio.describe("sarsa"))
    assert main(["list", "sarsa", "--picture", str(tmp_path / "one.png"), "--diagram-only"]) == 0
    with Image.open(tmp_path / "both.png") as both, Image.open(tmp_path / "one.png") as one:
        assert both.width > 2 * one.width
    assert main(["list", "garden", "--picture", str(tmp_path / "no.png")]) != 0
    assert "draws an algorithm" in capsys.readouterr().err
