"""A lesson's page and the rest of the window are kept in step."""

from gridstudio.drawing.display import QView
from tests.gui.teaching.test_teaching import begin, click, type_answer


def test_a_page_that_is_reopened_beside_another_world_offers_its_own(studio):
    app = studio("cliff-walking")
    view = begin(app, 0).lesson
    assert not view.elsewhere.isVisible()
    app.click("teach.lessons")
    app.keys("Ctrl+Shift+N")
    app.settle()
    assert app.document.world.state_names == ("A", "end")
    app.click("teach.lessons")
    click(view.come_back)
    app.settle()
    assert app.document.world == view.lesson.pages[0].world
    assert not view.elsewhere.isVisible()


def test_a_page_does_not_inherit_the_q_table(studio):
    app = studio("cliff-walking")
    app.pane_area.q.q_views.choose(list(QView).index(QView.TABLE))
    begin(app, 0)
    assert app.pane_area.q.pane.display.q is QView.LOSS


def test_the_verdict_comes_right_below_the_answer(studio):
    app = studio("cliff-walking")
    page = begin(app, 0).lesson.page
    type_answer(page.answer, "11")
    assert page.verdict.isVisible()
    assert page.column.indexOf(page.verdict) == page.column.indexOf(page.answer) + 1
