"""Formulas, pseudocode and exercises stay true when updates move weights."""

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.backups import backup_diagram
from gridstudio.algorithms.textbook.formulas import formulas_of, update_formulas
from gridstudio.algorithms.textbook.pseudocode import as_text, pseudocode
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.puzzle import next_puzzle

REPRESENTABLE = [name for name, each in ALGORITHMS.items() if each.accepts("features")]


def formulas(name, **given):
    return formulas_of(ALGORITHMS[name], ALGORITHMS[name].resolve(given))


@pytest.mark.parametrize("features", ["tiles", "network"])
@pytest.mark.parametrize("name", REPRESENTABLE)
def test_no_page_writes_to_a_table_that_is_not_there(name, features):
    algorithm = ALGORITHMS[name]
    parameters = algorithm.resolve({"features": "tiles" if name == "lstd" else features})
    lines = [each.text for each in pseudocode(algorithm, parameters)]
    assert not [line for line in lines if line.startswith(("V(S", "Q(S", "Q₁(S", "u(S"))]
    assert any(line.startswith(("w ← w", "w₁ ← w₁")) for line in lines)
    assert set(formulas_of(algorithm, parameters)) <= set(lines)
    assert "share the weights" in backup_diagram(algorithm, parameters).caption


def test_the_formulas_are_the_books():
    assert formulas("td0") == ["V(S) ← V(S) + α [R + γ V(S′) − V(S)]"]
    assert formulas("tdc", features="tiles")[2:4] == [
        "w ← w + α ρ δ ∇V(S)",
        "w ← w − α ρ γ u(S) ∇V(S′)",
    ]
    assert formulas("td-lambda", features="tiles")[-1] == "w ← w + α δ Σ z(s) ∇V(s)"
    assert formulas("dqn", target_network=False)[0] == "y ← R + γ max Q(S′,a)"
    assert formulas("dqn", double_q=True)[0] == "y ← R + γ Q⁻(S′,A*)"
    tdc = ALGORITHMS["tdc"]
    assert "behaviour policy" in as_text(pseudocode(tdc, tdc.resolve({})))


@pytest.mark.parametrize(
    ("written", "step"),
    [
        ("(1 − α) × V(S) + α × R", "[(1 − α) × V(S) + α × R − V(S)]"),
        ("V(S) + α × R − α × V(S)", "[V(S) + α × R − α × V(S) − V(S)]"),
    ],
)
def test_any_write_becomes_a_step_by_its_difference(written, step):
    td0 = ALGORITHMS["td0"]
    told = update_formulas(td0, td0.resolve({"features": "tiles"}), f"V(S) ← {written}")
    assert told == [f"w ← w + {step} ∇V(S)"]


def test_the_line_of_a_weight_that_traces_share_ends_with_that_weight():
    run = Run(gridstudio.load("dyna-maze"), "td-lambda", {"features": "groups", "block": 9})
    run.advance(episodes=1)
    run.advance(20)
    line = explain(run).lines[-1]
    assert line.expression[-1].symbol == "Σ of other traces"
    assert line.result.value == pytest.approx(run.learner.weights_for("values")[0], rel=1e-12)


def test_an_exercise_gives_what_the_update_read_and_not_its_answer():
    run = Run(gridstudio.load("cliff-walking"), "q-learning", {"features": "groups", "block": 12})
    run.advance(200)
    puzzle = next_puzzle(run)
    run.advance(ticks=puzzle.tick - 1 - run.ticks)
    assert "is now" not in puzzle.story
    given = [float(item.split("= ")[1].replace("−", "-")) for item in puzzle.givens[1].items]
    assert given == pytest.approx(run.learner.estimates_at(np.array([0]))[0], abs=1e-3)
