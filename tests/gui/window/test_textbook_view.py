import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.pseudocode import pseudocode
from gridstudio.drawing.language import in_language
from gridstudio.drawing.style import LIGHT
from gridstudio.drawing.textbook import Listing
from gridstudio.gui.debugger.textbook_view import TextbookView


def test_the_light_follows_real_steps_planned_ones_and_rewinds(studio, qtbot):
    app = studio("dyna-maze")
    app.choose_algorithm("dyna-q")
    qtbot.addWidget(view := TextbookView(app.session))
    view.show()
    app.activate()
    assert (view.page.title, view.lit_lines) == ("Dyna-Q", [])
    formula = ALGORITHMS["dyna-q"].formula
    for key, line in ((".", "Take A"), (".", "Recall"), (",", "Take A")):
        app.keys(key)
        app.settle()
        told = [each for each in view.lit_lines if each.startswith(("Take A", "Recall"))]
        assert [each[: len(line)] for each in told] == [line]
        assert view.lit_lines.count(formula) == 1
    app.choose_algorithm("value-iteration")
    assert (view.page.title, view.lit_lines) == ("Value iteration", [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_formula_fits_the_side_panel(qapp, language):
    with in_language(language):
        for algorithm in ALGORITHMS.values():
            listing = Listing(pseudocode(algorithm, algorithm.resolve({})), 230, LIGHT)
            for row in listing.rows:
                assert all(piece.width <= row.rect.width() for piece in row.pieces), row.statement
