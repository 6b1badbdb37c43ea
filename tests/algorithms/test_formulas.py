"""The formulas that are written by hand, and those beside an equation, against what runs."""

import re

import pytest

from gridstudio.algorithms.learned_model.successor_rows import occupancy
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from tests.algorithms.samples import each_algorithm, meadow


def greek_in(text):
    return set(re.findall("[α-ω]", text))


@each_algorithm
def test_the_formula_has_every_greek_letter_of_the_explanation(name):
    run, shown = Run(meadow(), name), set()
    for _ in range(40):
        run.advance(ticks=37)
        for line in explain(run).lines:
            shown |= greek_in(" ".join(getattr(term, "symbol", "") for term in line.expression))
    assert shown
    assert shown <= greek_in(ALGORITHMS[name].shown_formula)


def test_the_explained_successor_entry_is_the_stored_one():
    run = Run(meadow(), "successor-representation")
    for _ in range(100):
        run.advance(ticks=7)
        learner, explained = run.learner, explain(run).lines[0].result
        pair = learner.state * learner.actions + learner.action
        assert explained.symbol == "M(S,A;S,A)"
        assert explained.value == pytest.approx(occupancy(learner, pair, pair), rel=1e-12)
