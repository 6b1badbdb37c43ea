"""A page chooses what the window shows, and sets its formulas in type."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.core.errors import InputError
from gridstudio.drawing.tex import broken, lines_of, outline
from gridstudio.files.lessons.lesson_file import PROSE_KEYS, course
from gridstudio.files.safe import read_text
from gridstudio.files.toml_text import from_toml
from gridstudio.gui.teaching.formulas import formula_problem
from gridstudio.gui.teaching.prose import Prose
from gridstudio.runs.view_choices import Feature, PaneLayout
from tests.gui.teaching.test_teaching import begin, click


def on_show(app):
    window, card = app.window, app.pane_area.values
    side = window.side
    parts = side, side.algorithm.equation, side.algorithm.form, side.rules, window.strip
    tabs = [side.isTabVisible(at) for at in range(side.count())]
    shown = [each.isVisible() for each in parts], tabs, side.currentIndex()
    return (
        shown,
        list(app.pane_area.panes),
        card.lens,
        card.pane.display.features - {Feature.NUMBERS},
    )


@pytest.mark.parametrize("leave", ["back", "shut"])
def test_the_first_lesson_shows_no_learning_and_gives_the_window_back(studio, leave):
    app = studio("cliff-walking")
    window = app.window
    click(app.pane_area.values.features[Feature.VISITS])
    app.click("layout.exact")
    before = on_show(app)
    panel = begin(app, 0)
    click(panel.lesson.next)
    app.click("run.step")
    app.settle()
    assert "reward −0.04" in window.strip.story.text()
    assert not window.strip.formula.formulas
    assert not window.strip.equations.accessibleDescription().count("←")
    assert not window.side.isVisible()
    assert app.pane_area.panes == [app.pane_area.values]
    assert app.pane_area.values.pane.display.features == {Feature.REWARDS}
    assert app.pane_area.values.height() > 0.65 * app.pane_area.height()
    click(panel.lesson.next)
    assert window.side.inspecting
    assert window.side.isVisible()
    click(getattr(panel, leave))
    app.settle()
    assert on_show(app) == before
    assert app.pane_area.chosen_layout is PaneLayout.EXACT
    if leave == "shut":
        app.keys("Ctrl+L")
        assert not window.side.algorithm.isVisible()


def test_every_formula_of_the_course_can_be_set(qapp):
    pages = [page for path in course() for page in from_toml(read_text(path))["page"]]
    texts = [page[key] for page in pages for key in PROSE_KEYS if key in page]
    words = [each for text in texts for each in text.values() if "$" in each]
    assert len(words) > 20
    assert [problem for each in words if (problem := formula_problem(each))] == []


@pytest.mark.parametrize(
    "tex",
    [
        r"\mathbb E_\pi\Big[\sum_{k=0}^\infty \gamma^k R_{t+k+1} \,\big|\, S_t=s\Big] \le \frac12",
        r"a \gets \operatorname*{argmax}_{a \in \mathcal A} q_*(s',a) \ne 50%",
        r"\begin{aligned} a &= b \\ V_{\text{旧}} &= \lVert w \rVert \end{aligned}",
        r"\pi = \begin{cases} 1 - \epsilon & \text{if it's best} \\ 0 & \text{else} \end{cases}",
    ],
)
def test_the_latex_that_teachers_type_is_set(qapp, tex):
    for display in (False, True):
        assert all(outline(line, display).boundingRect().width() > 1 for line in lines_of(tex))


def test_scripts_and_fractions_stand_where_they_should(qapp):
    plain, low, high, over = (
        outline(tex, True).boundingRect() for tex in ("x", "x_t", "x^t", r"\frac{x}{x}")
    )
    assert low.bottom() > plain.bottom() + 0.1
    assert high.top() < plain.top() - 0.1
    assert over.top() < plain.top() < plain.bottom() < over.bottom()


def test_a_formula_that_cannot_be_set_is_named_and_reads_as_typed(qtbot):
    with pytest.raises(InputError, match=r"\\foo is not known"):
        outline(r"\foo{x}")
    qtbot.addWidget(prose := Prose())
    prose.say(r"$\foo<img src=x>$ and $" + "{" * 400 + "x" + "}" * 400 + "$")
    assert "<img" not in prose.text()
    assert r"$\foo&lt;img" in prose.text()


def test_a_long_formula_is_broken_between_terms_and_follows_the_theme(qtbot):
    parts = broken(r"a = \frac{b + c}{d} + e", lambda tex: len(tex) < 19)
    assert parts == ["a ", r"= \frac{b + c}{d} ", "+ e"]
    qtbot.addWidget(holder := QWidget())
    prose = Prose()
    prose.setParent(holder)
    prose.resize(200, 200)
    prose.say("$$" + " + ".join(["x^2"] * 20) + "$$")
    holder.show()
    QApplication.processEvents()
    widths = [int(each.split('"')[0]) for each in prose.text().split(' width="')[1:]]
    assert len(widths) > 1
    assert max(widths) <= 200
    before, palette = prose.text(), prose.palette()
    palette.setColor(prose.foregroundRole(), "#ff0000")
    prose.setPalette(palette)
    assert prose.text() != before
