import pytest
from PySide6.QtTest import QTest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.pseudocode import pseudocode
from gridstudio.drawing.language import in_language
from gridstudio.drawing.style import LIGHT
from gridstudio.drawing.textbook import Listing
from gridstudio.gui.live.setups import suggested_setup
from tests.gui.studio import LEFT


def test_the_light_follows_real_steps_planned_ones_and_rewinds(studio):
    app = studio("dyna-maze")
    app.choose_algorithm("dyna-q")
    view, tabs = app.window.side.textbook, app.window.side.tabBar()
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(app.window.side.indexOf(view)).center())
    assert (view.page.title, view.lit_lines) == ("Dyna-Q", [])
    formula = ALGORITHMS["dyna-q"].formula
    for key, line in ((".", "Take A"), (".", "Recall"), (",", "Take A")):
        app.keys(key)
        app.settle()
        told = [each for each in view.lit_lines if each.startswith(("Take A", "Recall"))]
        assert [each[: len(line)] for each in told] == [line]
        assert view.lit_lines.count(formula) == 1
    app.session.reset([suggested_setup(app.document.world, ALGORITHMS["value-iteration"])])
    app.settle()
    assert (view.page.title, view.lit_lines) == ("Value iteration", [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_formula_fits_the_side_panel(qapp, language):
    with in_language(language):
        for algorithm in ALGORITHMS.values():
            listing = Listing(pseudocode(algorithm, algorithm.resolve({})), 230, LIGHT)
            for row in listing.rows:
                assert all(piece.width <= row.rect.width() for piece in row.pieces), row.statement
