import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.drawing.display import Feature, QView
from gridstudio.drawing.lenses import Lens
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.panes.pictures import page_of
from gridstudio.gui.panes.views import QPane, WorldValuesPane
from gridstudio.gui.shell.language import apply_language
from gridstudio.world.cells import blank_cells
from gridstudio.world.grid import GridWorld
from tests.drawing.samples import DRAWN_MAZE
from tests.gui.studio import LEFT, NO_BUTTON, PLAIN, send_mouse, wait_until


def pick(app, choice, index):
    """Open a list of a header with the mouse, and click one of its entries."""
    menu = choice.menu()

    def click():
        at = menu.actionGeometry(menu.actions()[index]).center()
        for step in range(-8, 1):  # a menu ignores a click until the pointer has moved
            send_mouse(menu, QEvent.Type.MouseMove, at + QPoint(step, 0), NO_BUTTON, NO_BUTTON)
        QTest.mouseClick(menu, LEFT, pos=at)
        menu.close()

    menu.aboutToShow.connect(
        lambda: QTimer.singleShot(0, click), Qt.ConnectionType.SingleShotConnection
    )
    QTest.mouseClick(choice, LEFT)
    wait_until(lambda: not menu.isVisible())
    assert choice.index == index
    app.activate()
    app.settle()


def test_a_step_shows_the_agent_s_flowers_and_the_list_shows_any(studio):
    app = studio(GridWorld.from_rows("S*.G"))
    values, q = app.pane_area.heatmaps
    app.session.steer(1)
    app.settle()
    assert (values.pane.snapshot.region.layer, values.note) == (1, "Flower at (0,1) picked")
    pick(app, q.layers, 1)
    for card in (values, q):
        assert (card.pane.snapshot.states.max(), card.note) == (3, "No flower picked")
        assert card.layers.index == 1
    pick(app, values.layers, 0)
    app.run(episodes=50)
    assert values.pane.snapshot.states[0, :3].tolist() == [0, 5, 6]


def test_layers_are_switched_by_a_click_and_numbers_follow_the_room_until_then(studio):
    app = studio(gridstudio.load(DRAWN_MAZE))
    app.run(episodes=50)
    card = app.pane_area.heatmaps[0]
    pane, geometry = card.pane, card.pane.cell_geometry()
    assert Feature.NUMBERS not in pane.display
    app.window.viewport.zoom(pane, 2)
    assert Feature.NUMBERS in pane.display
    app.window.viewport.zoom(pane, 0)
    assert card.features[Feature.GROUPS].isHidden(), "a table has none"
    for feature, button in list(card.features.items())[:-1]:
        before, had = pane.grab().toImage(), feature in pane.display
        QTest.mouseClick(button, LEFT)
        assert (feature in pane.display) != had
        assert pane.grab().toImage() != before
    app.run(episodes=1)
    assert Feature.NUMBERS in pane.display
    assert pane.cell_geometry() == geometry


def test_nothing_that_appears_moves_the_cells_and_both_panes_have_them_alike(studio):
    app = studio(gridstudio.load(DRAWN_MAZE))
    cards = app.pane_area.heatmaps
    seen = {card.pane.cell_geometry() for card in cards}
    app.run(episodes=20)
    for lens in Lens:
        for card in cards:
            card.set_lens(lens)
        app.settle()
        seen |= {card.pane.cell_geometry() for card in cards}
    assert len(seen) == 1
    assert seen.pop().cell >= 26


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("kind", [WorldValuesPane, QPane])
def test_the_header_fits_one_row_of_a_card_430_wide(studio, qtbot, kind, language):
    app = studio(GridWorld.from_rows("S*.G"))
    apply_language(language)
    try:
        card = Heatmap(kind(app.window.viewport))
        qtbot.addWidget(card)
        card.resize(430, 430)
        card.show()
        card.show_run(app.main, None, None)
        for lens in Lens:
            card.set_lens(lens)
            QApplication.processEvents()
            assert card.layers.isVisible()
            assert not card.is_crowded(430)
            assert card.pane.y() <= 28
    finally:
        apply_language("en")


def test_v_and_q_share_a_scale_and_the_padlock_holds_it_over_a_reset(studio):
    app = studio("cliff-walking")
    values, q = app.pane_area.heatmaps
    app.run(episodes=5)
    assert not q.lock.isVisible()
    pick(app, q.q_views, list(QView).index(QView.VALUE))
    assert q.pane.scale is values.pane.scale
    QTest.mouseClick(values.lock, LEFT)
    scale = values.pane.scale
    ends = scale.low, scale.high
    assert q.lock.isChecked()
    app.click("run.reset")
    app.settle()
    app.run(episodes=2000)
    assert (scale.low, scale.high) == ends
    QTest.mouseClick(q.lock, LEFT)
    assert scale.low <= -13 < ends[0]


def test_the_q_table_scrolls_through_a_million_cells_and_a_click_inspects_a_row(studio):
    app = studio(GridWorld(blank_cells(1000, 1000)))
    app.run(steps=3_000_000)
    card, run = app.pane_area.heatmaps[1], app.session.worker.live.main.run
    pane = card.pane
    pick(app, card.q_views, list(QView).index(QView.TABLE))

    def rows():
        app.settle()
        places, snapshot = pane.table().places, pane.snapshot
        assert np.isin(places, snapshot.states).all()
        assert (snapshot.tables.q == run.learner.estimates[snapshot.states]).all()
        return places

    assert rows()[0] == 0
    at = QPointF(pane.rect().center())
    turn = QPoint(), QPoint(0, -120), NO_BUTTON, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(pane, QWheelEvent(at, at, *turn))
    assert rows()[0] == 3
    QTest.keyClick(pane, Qt.Key.Key_End)
    assert rows()[-1] == 999_999
    app.window.viewport.set_hover((500, 7))
    assert 500_007 in rows()
    QTest.mouseClick(pane, LEFT, pos=pane.table().box(2, 1).center().toPoint())
    app.settle()
    assert app.main.inspection.state == rows()[2]
    assert b"(500,7)" in page_of(pane).encoded("svg")
