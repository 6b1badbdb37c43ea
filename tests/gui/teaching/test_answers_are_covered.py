"""Until a question is answered, the window does not give its answer away."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gridstudio.drawing.lenses import Lens
from gridstudio.files.lessons.lesson_file import course
from gridstudio.gui.panes.views import QPane
from gridstudio.gui.studies.rice.dialog import RiceDialog
from gridstudio.studies.teaching.answers import agrees
from gridstudio.studies.teaching.lesson import Part
from tests.gui.studio import wait_until
from tests.gui.teaching.test_teaching import begin, choose, click, type_answer

# By lesson and page: answers that equal a number which the page's own text gives.
GIVEN = {(9, 3)}


def numbers_in(text):
    text = re.sub(r"\(\d+,\d+\)|<[^>]*>", "", text).replace("−", "-")
    return [float(each) for each in re.findall(r"(?<![\w.+])-?\d+\.?\d*", text)]


def written_numbers(window):
    """In every label, tooltip and description of the parts that speak of the run."""
    parts = window.pane_area, window.status, window.strip, window.notes, window.side.inspector
    widgets = [each for part in parts for each in part.findChildren(QWidget) if each.isVisible()]
    texts = [each.text() for each in widgets if isinstance(each, QLabel)]
    texts += [f"{each.toolTip()} {each.accessibleDescription()}" for each in widgets]
    table = window.side.inspector.table
    texts += [table.item(row, col).text() for row in range(table.rowCount()) for col in (0, 1)]
    return numbers_in(" ".join(texts))


def drawn_numbers(pane_area):
    """What the panes paint, which is also what their pictures hold."""
    found = [] if pane_area.plot.optimum is None else [pane_area.plot.optimum]
    for heatmap in pane_area.heatmaps:
        if snapshot := heatmap.pane.picture_parts().snapshot:
            tables = snapshot.tables
            found += (tables.q if isinstance(heatmap.pane, QPane) else tables.values).flat
    return found


def look_everywhere(app, page):
    """Every number that a student can see without running: each lens, and each cell inspected."""
    window, found = app.window, []
    for lens in (Lens.LEARNED, Lens.EXACT, Lens.ERROR, Lens.WRONG):
        window.menus.actions[f"lens.{lens.name.lower()}"].trigger()
        app.settle()
        found += drawn_numbers(app.pane_area)
    asked = page.question.answer
    if Part.INSPECT in page.view.hidden:
        return [each for each in found + written_numbers(window) if np.isfinite(each)]
    for state in {*app.main.compiled.mdp.starts.tolist(), asked and asked.state} - {None}:
        window.side.inspect(state)
        wait_until(lambda s=state: app.main.inspection and app.main.inspection.state == s)
        app.settle()
        found += written_numbers(window)
    return [each for each in found if np.isfinite(each)]


def answer(shown, question):
    if question.choices:
        choose(shown.answer, shown.solution.right_choices[0])
    else:
        type_answer(shown.answer, shown.solution.fields["answer"])


@pytest.mark.parametrize("lesson", range(1, len(course()) + 1))
def test_no_page_shows_its_answer_until_it_is_given(studio, lesson):
    app = studio("cliff-walking")
    window, view = app.window, begin(app, lesson - 1).lesson
    for number, page in enumerate(view.lesson.pages, 1):
        if question := page.question:
            wait_until(lambda: not window.analysis._notes_timer.isActive())
            seen, fields = look_everywhere(app, page), view.page.solution.fields
            decimals = question.answer.decimals if question.answer else 2
            secrets = [text for name, text in fields.items() if name.startswith(("answer", "choi"))]
            for secret in numbers_in(" ".join(secrets).replace(",", "")):
                # Every table begins at 0.
                if secret and (lesson, number) not in GIVEN:
                    shown = [each for each in seen if agrees(secret, each, max(decimals, 2))]
                    assert not shown, f"page {number} shows {secret}"
            # Some answers are no number: the best action, where moves lead, or that a loop pays.
            assert not window.notes.rows
            if Part.INSPECT in page.view.hidden:
                assert not window.side.inspector.isVisible()
            else:
                assert not window.side.inspector.leads.text()
            window.menus.actions["lens.learned"].trigger()
            if not page.begin and not app.main.algorithm.state.by_action:
                assert not app.pane_area.values.pane.snapshot.tables.best.any()
                assert not app.pane_area.world_pane.snapshot.tables.best.any()
            answer(view.page, question)
            app.settle()
        assert window.analysis.cover is None
        assert window.analysis.optimum
        assert all(heatmap.pane.snapshot for heatmap in app.pane_area.heatmaps)
        assert bool(window.notes.rows) == (lesson == 10 and number > 1)
        click(view.next)
        app.settle()


def test_a_wrong_answer_uncovers_nothing_and_leaving_the_lesson_does(studio):
    app = studio("garden")
    panel = begin(app, 7)
    app.run(episodes=500)
    choose(panel.lesson.page.answer, (panel.lesson.page.solution.right_choices[0] + 1) % 2)
    assert not app.verdict
    assert app.pane_area.plot.optimum is None
    click(panel.shut)
    wait_until(lambda: "the best policy −13" in app.verdict)
    app.keys("Ctrl+L")
    assert not app.verdict
    click(panel.back)
    assert app.pane_area.plot.optimum == -13


def test_another_world_is_not_covered_by_a_lesson_s_question(studio):
    app = studio("garden")
    begin(app, 7)
    app.new_grid(3, 4)
    app.run(episodes=1)
    wait_until(lambda: "the best policy" in app.verdict)


def test_the_rice_chart_marks_the_true_area_only_once_it_is_answered(studio):
    app = studio("garden")
    shown = begin(app, 3).lesson.page
    click(shown.tool)
    dialog = app.window.findChild(RiceDialog)
    QApplication.processEvents()
    covered = dialog._chart.grab().toImage()
    assert dialog._chart.charts[0].level is None
    choose(shown.answer, 1)
    assert dialog._chart.charts[0].level is not None
    assert dialog._chart.grab().toImage() != covered
