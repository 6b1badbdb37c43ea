"""Explain, inspect, rewind, break, truth, race and drive, through the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

import gridstudio
from gridstudio.drawing.lenses import Lens
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.world.cells import Kind
from gridstudio.world.edits import Replace
from gridstudio.world.grid import GridWorld
from tests.gui.studio import LEFT, NO_BUTTON, send_mouse, wait_until


def shown_q(app):
    return app.pane_area.q.pane.snapshot.tables.q


def tick_box(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))


@pytest.fixture
def cliff(studio):
    app = studio("cliff-walking")
    app.choose_algorithm("q-learning")
    return app


def test_driving_off_the_cliff_is_explained_with_its_numbers(cliff):
    cliff.keys("Ctrl+D", "Right")
    cliff.settle()
    strip = cliff.window.strip
    assert "fell off the cliff at (3,1)" in strip.story.text()
    texts = [box.text for box in strip.equations.boxes]
    assert " ".join(texts) == "−50 ← 0 + 0.5 × [ −100 + 1 × 0 − 0 ]"
    assert (cliff.main.episodes, shown_q(cliff)[3, 0, 1]) == (0, -50)


def test_pointing_at_a_term_lights_its_entry(cliff):
    cliff.keys("Ctrl+D", "Up")
    cliff.settle()
    view = cliff.window.strip.equations
    for symbol, entry in (("max Q(S′,a)", (24, None)), ("Q(S,A)", (36, 0))):
        box = next(box for box in view.boxes if box.symbol == symbol)
        send_mouse(view, QEvent.Type.MouseMove, box.rect.center(), NO_BUTTON, NO_BUTTON)
        assert cliff.window.viewport.accents.highlight == (entry,)


def test_stepping_back_shows_exactly_what_was_there(cliff):
    cliff.run(steps=5000)
    before, story = shown_q(cliff), cliff.window.strip.story.text()
    cliff.keys(".", ".", ".", ",", ",", ",")
    cliff.settle()
    assert np.array_equal(shown_q(cliff), before, equal_nan=True)
    assert cliff.window.strip.story.text() == story


def test_the_timeline_rewinds_edits_too_and_the_run_can_branch(cliff):
    cliff.run(steps=1000)
    cliff.paint((0, 5))
    cliff.type_into(cliff.window.side.algorithm.form, "alpha", "0.25")
    cliff.run(steps=1000)
    timeline = cliff.pane_area.plot
    timeline.catch_up()
    QTest.mouseClick(timeline, LEFT, pos=QPoint(round(timeline.x_of(500)), timeline.height() // 2))
    cliff.settle()
    past = gridstudio.train("cliff-walking", "q-learning", steps=cliff.main.steps, alpha=0.5)
    assert 400 < cliff.main.steps < 600
    assert np.array_equal(shown_q(cliff), past.q, equal_nan=True)
    assert cliff.document.world.kinds[0, 5] == Kind.FLOOR
    assert cliff.window.side.algorithm.form.values()["alpha"] == 0.5

    timeline.setFocus()
    cliff.keys("End")
    cliff.settle()
    assert (cliff.main.steps, cliff.document.world.kinds[0, 5]) == (2000, Kind.WALL)

    cliff.keys("Home")
    cliff.settle()
    cliff.drag((1, 1))
    cliff.run(steps=1500)
    assert cliff.session.frame.furthest == 1500
    assert cliff.main.compiled.world == cliff.document.world
    assert cliff.document.world.find(Kind.WALL).tolist() == [13]


def test_scrubbing_back_and_forth_over_changes_keeps_the_future(cliff):
    for alpha in ("0.2", "0.3", "0.4"):
        cliff.run(steps=100)
        cliff.type_into(cliff.window.side.algorithm.form, "alpha", alpha)
    cliff.run(steps=100)
    cliff.session.frame_ready.connect(lambda: targets and cliff.session.seek(targets.pop()))
    targets = [400, 50, 350, 150, 250, 50]
    cliff.session.seek(150)
    wait_until(lambda: not targets)
    cliff.settle()
    assert (cliff.main.steps, cliff.session.frame.changes) == (400, (100, 200, 300))


def test_the_inspector_sets_the_learned_beside_the_exact_and_says_why(cliff):
    cliff.run(episodes=20)
    cliff.drag((2, 11), modifiers=Qt.KeyboardModifier.AltModifier)
    cliff.settle()
    inspector = cliff.window.side.inspector
    assert not cliff.document.modified
    assert [inspector.table.item(row, 1).text() for row in range(5)] == [
        "−1",
        "−3",
        "−2",
        "−1",
        "−3",
    ]
    assert inspector.table.item(3, 2).text() == "20"
    assert "down: 100% to (3,11), reward −1, the end" in inspector.leads.text()
    assert inspector.sparkline.points[0] == (0, 0)

    inspector.table.selectRow(1)
    learned = shown_q(cliff)[2, 11, 0]
    QTest.mouseClick(inspector.why, LEFT)
    cliff.settle()
    assert cliff.main.snapshot.updated == (35, 0)
    assert shown_q(cliff)[2, 11, 0] == learned
    cliff.keys(",")
    cliff.settle()
    assert shown_q(cliff)[2, 11, 0] != learned


def test_a_cell_breakpoint_stops_on_the_first_arrival(cliff):
    cliff.keys("Ctrl+I")
    cliff.drag((0, 11))
    cliff.settle()
    tick_box(cliff.window.side.breakpoints.entering)
    cliff.keys("F5")
    cliff.settle()
    assert cliff.main.snapshot.agent == 11
    assert cliff.main.inspection.visits.sum() == 0
    assert cliff.window.strip.story.text().startswith("Stopped: The agent entered")


def test_breaking_when_the_route_first_becomes_optimal(cliff):
    cliff.keys("Ctrl+I")
    tick_box(cliff.window.side.breakpoints.optimal)
    cliff.keys("F5")
    cliff.settle()
    returns = [
        gridstudio.train("cliff-walking", "q-learning", steps=steps, alpha=0.5).greedy_return
        for steps in (cliff.main.steps - 1, cliff.main.steps)
    ]
    assert returns[0] != -13
    assert returns[1] == pytest.approx(-13)


def test_the_exact_answer_is_labelled_and_follows_gamma(cliff):
    cliff.pane_area.values.set_lens(Lens.EXACT)
    cliff.settle()
    assert cliff.pane_area.values.pane.snapshot.value_at((3, 0)) == -13
    cliff.type_into(cliff.window.side.rules.discount, "gamma", "0.9")
    cliff.settle()
    assert cliff.pane_area.values.pane.snapshot.value_at((3, 0)) == pytest.approx(
        -(1 - 0.9**13) / 0.1
    )
    assert "optimum" in cliff.pane_area.values.note
    cliff.choose_algorithm("sarsa")
    assert "ε-greedy" in cliff.pane_area.values.note


def test_errors_visits_and_wrong_actions(cliff):
    cliff.run(steps=3000)
    learned, exact = cliff.main.snapshot.tables, gridstudio.solve("cliff-walking")
    seen = {}
    for lens, keys in ((Lens.ERROR, "Ctrl+5"), (Lens.VISITS, "Ctrl+6"), (Lens.WRONG, "Ctrl+7")):
        cliff.keys(keys)
        cliff.settle()
        seen[lens] = cliff.pane_area.values.pane.snapshot.tables
    assert np.allclose(seen[Lens.ERROR].values, learned.values - exact.values, equal_nan=True)
    assert np.nansum(seen[Lens.VISITS].values) == 3000
    wrong = learned.best & (exact.q < exact.values[..., None] - 1e-9)
    assert wrong.any()
    assert np.array_equal(seen[Lens.WRONG].best, wrong)


def test_the_cliff_race_is_two_clicks_away_and_stays_in_step(studio):
    app = studio()
    menu = app.window.menus.submenus["Race"]
    menu.popup(QPoint())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    wait_until(lambda: app.main and app.main.steps > 300)
    app.click("run.toggle")
    app.session.seek(200)
    app.settle()
    assert [heatmap.title for heatmap in app.pane_area.heatmaps] == ["Sarsa", "Q-learning"]
    assert len({id(heatmap.pane.scale) for heatmap in app.pane_area.heatmaps}) == 1
    for run in app.session.frame.runs:
        alone = gridstudio.train("cliff-walking", run.algorithm.name, steps=200, alpha=0.5)
        assert np.array_equal(run.snapshot.tables.q, alone.q, equal_nan=True)


def test_four_rivals_meet_the_same_edits(cliff):
    cliff.keys("Ctrl+K", "Ctrl+K", "Ctrl+K", "Ctrl+K")
    cliff.run(steps=300)
    cliff.paint((0, 5))
    cliff.run(steps=300)
    cliff.session.seek(100)
    cliff.settle()
    cliff.drag((1, 1))
    cliff.run(steps=300)
    runs = cliff.session.frame.runs
    assert [run.steps for run in runs] == [400] * 4
    assert all(run.compiled.world == cliff.document.world for run in runs)


def test_retuning_one_racer_in_the_past_keeps_all_on_one_world(cliff):
    cliff.keys("Ctrl+K")
    cliff.run(steps=300)
    cliff.paint((0, 5))
    cliff.run(steps=300)
    cliff.session.seek(100)
    cliff.settle()
    cliff.session.retune(1, {"alpha": 0.2})
    cliff.run(steps=400)
    assert all(run.compiled.world == cliff.document.world for run in cliff.session.frame.runs)


def test_breakpoints_do_not_wander_to_other_cells_on_a_resize(cliff):
    cliff.session.set_breakpoints(Breakpoints(cells=(27,), episode_end=True))
    cliff.document.edit(Replace(GridWorld.from_rows("S" + "." * 11 + "G")), "resize")
    assert cliff.session.breakpoints == Breakpoints(episode_end=True)


def test_an_exact_answer_that_is_outdated_does_not_stay_on_show(cliff):
    cliff.pane_area.values.set_lens(Lens.EXACT)
    cliff.settle()
    with cliff.window.analysis._referring._turn:
        cliff.type_into(cliff.window.side.rules.discount, "gamma", "0.5")
        wait_until(lambda: cliff.pane_area.values.pane.snapshot.blank)
    cliff.settle()
    assert cliff.pane_area.values.pane.snapshot.value_at((2, 10)) == -1.5


def test_racers_of_one_algorithm_are_named_by_what_differs(cliff):
    first = cliff.session.setups[0]
    cliff.session.reset([first, replace(first)])
    cliff.session.retune(1, {"epsilon": 0.5})
    titles = [heatmap.title for heatmap in cliff.pane_area.heatmaps]
    assert titles == ["ε = 0.1 · Q-learning", "ε = 0.5 · Q-learning"]


def test_driving_takes_the_arrow_keys_from_a_text_field(cliff):
    cliff.window.side.algorithm.form.fields["alpha"].findChild(QLineEdit).setFocus()
    cliff.keys("Ctrl+D", "Up", "Right")
    cliff.settle()
    assert cliff.main.snapshot.agent == 25


def test_the_inspector_survives_losing_the_action_that_was_chosen(studio):
    app = studio("windy-king")
    inspector = app.window.side.inspector
    app.window.side.inspect(0)
    app.settle()
    inspector.table.selectRow(8)
    app.document.open(GridWorld.from_rows("S.G"))
    app.window.side.inspect(0)
    app.settle()
    assert inspector.table.rowCount() == 5
