"""Worlds that are drawn by their coordinates, with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gridstudio.drawing.lenses import Lens
from gridstudio.gui.live.cover import Cover
from gridstudio.gui.studies.figure_dialog import FigureDialog
from gridstudio.runs.view_choices import PaneLayout
from tests.drawing.coordinates.odd_worlds import filled, world_named
from tests.gui.studio import LEFT, NO_BUTTON, PLAIN, send_mouse, wait_until


def choose_in_menu(pane, axis, text):
    QTest.mouseClick(pane, LEFT, pos=pane.plot().slice_boxes[axis].center().toPoint())
    menu = next(each for each in pane.findChildren(QMenu) if each.isVisible())
    entry = next(each for each in menu.actions() if each.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())


def test_a_slice_is_chosen_in_any_pane_and_its_states_are_inspected(studio):
    app = studio("blackjack", size=(1366, 698))
    values, q = (each.pane for each in app.pane_area.heatmaps)
    choose_in_menu(q, 0, "yes")
    assert values.plot().fixed == q.plot().fixed == (1,)
    state = app.document.world.state_names.index("(13,2,yes)")
    QTest.mouseClick(values, LEFT, pos=values.plot().middle(state).toPoint())
    app.settle()
    heading = app.window.side.inspector.heading
    assert heading.text() == "State (13,2,yes)"
    app.activate()
    values.setFocus()
    send_mouse(values, QEvent.Type.MouseMove, values.plot().middle(state), NO_BUTTON, NO_BUTTON)
    app.keys("PgDown", "Up", "Up", "Right", "Return")
    app.settle()
    assert heading.text() == "State (15,3,no)"


def test_the_slice_follows_a_step_and_holds_still_while_running(studio):
    app = studio(world_named("taxi").copy())
    pane, slicer, seen = app.pane_area.world_pane, app.window.viewport.slicer, []
    choose_in_menu(pane, 0, "in taxi")
    app.activate()
    chosen = pane.plot().fixed
    slicer.changed.connect(lambda: seen.append(slicer.shown))
    app.run(episodes=30)
    assert (seen, pane.plot().fixed) == ([], chosen)
    for command in ("run.step", "run.step", "run.back"):
        app.click(command)
        app.settle()
        assert pane.plot().fixed == slicer.slices.of(app.main.snapshot.agent) != chosen
    choose_in_menu(pane, 0, "Follow the agent when stepping")
    choose_in_menu(pane, 0, "in taxi")
    app.click("run.step")
    app.settle()
    assert pane.plot().fixed[0] == 4


def test_pointing_at_a_term_shows_its_slice_for_as_long(studio):
    app = studio("blackjack")
    app.choose_algorithm("value-iteration")
    app.click("run.step", "run.step")
    app.settle()
    pane, equations = app.pane_area.world_pane, app.window.strip.equations
    assert pane.plot().fixed == (1,)  # (12,A,yes), from which a ten leads to (12,A,no)
    slices = app.window.viewport.slicer.slices
    box = next(
        each
        for each in equations.boxes
        if each.term and each.term.state is not None and slices.of(each.term.state) == (0,)
    )
    send_mouse(equations, QEvent.Type.MouseMove, box.rect.center(), NO_BUTTON, NO_BUTTON)
    assert pane.plot().fixed == (0,)
    assert not pane.plot().outline(box.term.state).isEmpty()
    QApplication.sendEvent(equations, QEvent(QEvent.Type.Leave))
    assert pane.plot().fixed == (1,)


def test_a_short_chain_switches_between_its_graph_and_its_curve(studio):
    app = studio("river-swim")
    card = app.pane_area.values
    app.run(steps=200)
    assert card.pane.graph_nodes()
    QTest.mouseClick(card.as_graph, LEFT)
    wait_until(lambda: card.pane.snapshot and card.pane.snapshot.beside)
    assert (card.pane.graph_nodes(), app.main.steps) == (None, 200)
    assert card.pane.snapshot.beside[0][1][0] == pytest.approx(30.4266, abs=1e-4)
    app.window.analysis.cover = Cover()
    app.window.analysis.changed.emit()
    assert not card.pane.snapshot.beside
    app.keys("Ctrl+Shift+G")
    assert card.pane.graph_nodes()


def test_a_bandit_counts_its_pulls(studio):
    app = studio("bandit-10")
    app.run(steps=120)
    assert app.pane_area.q.pane.snapshot.tables.pair_visits[0].sum() == 120


def test_the_wheel_zooms_a_large_map_about_the_pointer(studio):
    app = studio(filled(120, 150))
    pane = app.pane_area.world_pane
    at = pane.plot().middle(state := 150 * 40 + 100)
    turn = QPoint(0, 1200), NO_BUTTON, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(pane, QWheelEvent(at, QPointF(), QPoint(), *turn))
    assert pane.plot().size > 15
    assert pane.plot().state_at(at) == state


@pytest.mark.parametrize("name", ["gambler", "blackjack", "bandit-10"])
def test_every_layout_and_lens_is_painted(studio, name):
    app = studio(name)
    app.run(episodes=3)
    for layout in PaneLayout:
        app.pane_area.choose_layout(layout)
        for lens in Lens if layout is PaneLayout.USUAL else [Lens.LEARNED]:
            for card in app.pane_area.heatmaps[: 2 if layout is PaneLayout.USUAL else 1]:
                card.set_lens(lens)
            app.settle()
            for card in app.pane_area.heatmaps:
                assert card.pane.plot()
                pixels = np.frombuffer((image := card.grab().toImage()).constBits(), np.uint32)
                assert len(np.unique(pixels)) > 10, image


def test_one_click_makes_a_figure_and_another_exports_it(studio, tmp_path):
    app = studio("cliff-walking")
    app.window.studies.fill_figures_menu(menu := QMenu(app.window))
    menu.popup(QPoint())
    entry = next(each for each in menu.actions() if each.text().startswith("Figure 4.3"))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
    wait_until(lambda: app.window.findChild(FigureDialog))
    dialog = app.window.findChild(FigureDialog)
    QTest.mouseClick(dialog.export_button, LEFT)
    app.choose_file(tmp_path)
    wait_until(lambda: dialog.remark.text().startswith("Exported"))
    assert {each.suffix for each in tmp_path.glob("figure-4.3.*")} == {".csv", ".png", ".pdf"}


def test_why_a_value_goes_to_the_last_update_of_its_greedy_action(studio):
    app = studio("bandit-10")
    app.choose_algorithm("q-learning")
    app.run(steps=100)
    while (last := app.main.snapshot.updated)[1] == app.main.snapshot.tables.q[0].argmax():
        app.run(steps=1)
    greedy, value = app.main.snapshot.tables.q[0].argmax(), app.main.snapshot.tables.values[0]
    pane = app.pane_area.world_pane
    QTest.mouseClick(pane, LEFT, pos=pane.plot().bounds.center().toPoint())
    app.settle()
    QTest.mouseClick(app.window.side.inspector.why, LEFT)
    app.settle()
    assert app.main.snapshot.updated == (0, greedy) != last
    assert app.main.snapshot.tables.q[0, greedy] == value


def test_the_experiment_window_offers_the_pictures_of_states_too(studio):
    experiments = studio("cliff-walking").window.studies.show_experiments()
    experiments.pages.setCurrentIndex(1)
    QTest.mouseClick(experiments.figure_buttons["figure-4.3"], LEFT)
    wait_until(lambda: experiments.findChild(FigureDialog))
    assert experiments.findChild(FigureDialog).windowTitle().startswith("Figure 4.3")
