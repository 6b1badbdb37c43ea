"""What a newcomer meets: the speed, clicks that do no harm, New, keys, and presenting."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridstudio.core.text import tr
from gridstudio.gui.live import speed
from gridstudio.runs.live import worker
from gridstudio.world.cells import Kind
from tests.gui.studio import LEFT, wait_until


def steps_after(seconds, states):
    steps = 0.0
    for _ in range(seconds * 60):
        steps += speed.automatic_rate(int(steps), states) / 60
    return steps


def test_the_first_speed_is_slow_enough_to_watch_and_soon_fast_enough_for_a_maze():
    garden = 9 * 13 * 4
    assert steps_after(3, garden) < 400
    assert 1500 < steps_after(10, garden) < 6000
    assert steps_after(30, 15 * 15) > 200_000
    assert speed.automatic_rate(10**12, garden) <= 10**5, "a small world never takes a whole core"
    assert speed.automatic_rate(10**9, 10**6) == worker.UNTHROTTLED


def test_the_speed_gathers_pace_until_the_user_sets_it(studio):
    app = studio()
    control = app.window.speed
    first = control.rate
    app.run(steps=1000)
    assert control.rate == app.session.worker.rate > 5 * first
    app.run(steps=40_000)
    wait_until(lambda: "found a best" in app.verdict)
    app.click("run.step")
    app.settle()
    assert control.rate <= 1000, "what is learned needs no haste"
    QTest.keyClick(control.slider, Qt.Key.Key_Left)
    chosen = control.rate
    app.click("run.reset")
    app.settle()
    assert (control.rate, control.automatic.isChecked()) == (chosen, False)
    QTest.mouseClick(control.automatic, LEFT)
    assert control.rate == first


@pytest.mark.parametrize("algorithm", ["q-learning", "dyna-q", "mc-control"])
def test_the_speed_counts_the_steps_that_the_counter_shows(studio, monkeypatch, algorithm):
    app = studio("cliff-walking")
    app.choose_algorithm(algorithm)
    app.run(episodes=1)
    before, clock = app.main.steps, [0.0]
    monkeypatch.setattr(
        worker,
        "time",
        type("Clock", (), {"perf_counter": lambda: clock[0], "monotonic": lambda: 0}),
    )
    app.session.worker._frame_due = 0
    app.window.speed.set_rate(1000)
    app.click("run.toggle")
    for turn in range(30):
        wait_until(lambda due=before + 1 + turn * 31: app.session.worker.live.main.run.steps >= due)
        clock[0] += 1 / 32
    wait_until(lambda: app.session.worker.live.main.run.steps >= before + 938)
    app.click("run.toggle")
    app.settle()
    assert app.main.steps == before + 938


def test_a_learner_that_cannot_keep_up_shows_its_real_speed(studio, monkeypatch):
    control, clock = studio().window.speed, iter([0, 2, 4])
    control.set_rate(10**6)
    monkeypatch.setattr(speed, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    control._count(0)
    control._count(2_000_100)
    assert control.label.text() == "1,000,000 steps/s"
    control._count(2_000_100 + 24_690)
    assert control.label.text() == "12,000 steps/s"


def test_a_running_equation_shows_no_numbers_of_another_moment(studio):
    app = studio("cliff-walking")
    strip = app.window.strip
    app.window.speed.set_rate(1000)
    app.click("run.toggle")
    wait_until(lambda: app.main.steps > 50)
    assert (strip.equations.boxes, strip.formula.formulas) == (
        [],
        [app.main.algorithm.shown_formula],
    )
    app.click("run.toggle")
    app.settle()
    assert strip.equations.boxes[0].term.state == app.main.snapshot.updated[0]


def test_a_click_inspects_unless_the_user_paints_on_purpose(studio):
    app = studio("cliff-walking")
    drawing = app.document.world.copy()
    app.drag((1, 1))
    assert (app.document.world, app.window.side.inspector.cell) == (drawing, 13)
    app.paint((1, 2))
    assert app.document.world.kinds[1, 2] == Kind.WALL
    app.run(steps=10)
    app.drag((1, 3))
    assert (app.document.world.kinds[1, 3], app.window.side.inspector.cell) == (Kind.FLOOR, 15)
    app.paint((1, 4))
    app.run(steps=10)
    app.drag((1, 5))
    assert (app.document.world.kinds[1, 4:6] == Kind.WALL).all()
    app.pane_area.world_pane.setFocus()
    app.keys("Esc")
    app.drag((1, 6))
    assert app.document.world.kinds[1, 6] == Kind.FLOOR


def test_new_asks_for_a_size_and_is_ready_to_be_drawn_in(studio):
    app = studio()
    app.new_grid(15, 7)
    assert app.document.world.kinds.shape == (15, 7)
    app.drag((3, 3))
    assert app.document.world.kinds[3, 3] == Kind.WALL


@pytest.mark.parametrize("keys", [["Return", "Space"], ["Space"]])
def test_space_runs_after_a_number_is_typed(studio, keys):
    app = studio("cliff-walking")
    line = app.window.side.rules.discount.fields["gamma"].line
    line.setFocus()
    line.selectAll()
    QTest.keyClicks(line, "0.8")
    app.keys(*keys)
    assert (line.text(), app.document.world.gamma, app.session.running) == ("0.8", 0.8, True)


def test_after_enter_a_full_stop_steps_but_a_wrong_number_keeps_the_focus(studio):
    app = studio("cliff-walking")
    line = app.window.side.algorithm.form.fields["alpha"].line
    for typed, steps in (("7", 0), ("0.25", 1)):
        line.setFocus()
        line.selectAll()
        QTest.keyClicks(line, typed)
        app.keys("Return", ".")
        app.settle()
        assert (app.main.steps, line.hasFocus()) == (steps, not steps)


def test_presenting_hides_the_menus_names_the_learner_and_ends_on_escape(studio):
    app = studio("cliff-walking")
    window, size = app.window, QApplication.font().pointSizeF()
    app.keys("F11")
    app.activate()
    banner = window.presenting.banner.text
    assert banner.text().split() == f"{tr('Q-learning')} α = 0.5 ε = 0.1 γ = 1".split()
    wait_until(lambda: banner.font().pointSizeF() == 1.5 * size)
    hidden = window.menuBar(), window.side, window.tools, app.button("file.save")
    assert not np.any([each.isVisible() for each in hidden])
    app.keys(".")
    app.settle()
    assert app.main.steps == 1
    app.keys("Esc")
    wait_until(lambda: all(each.isVisible() for each in hidden))
    assert not app.button("edit.redo").isEnabled()
    assert (banner.isVisible(), QApplication.font().pointSizeF()) == (False, size)


def test_a_rewound_run_offers_the_way_back_and_a_new_rule_says_what_it_does(studio):
    app = studio("cliff-walking")
    app.run(steps=500)
    link = app.window.status.rewound
    app.session.seek(100)
    wait_until(link.isVisible)
    QTest.mouseClick(link, LEFT)
    wait_until(link.isHidden)
    assert app.main.steps == 500
    app.keys(",")
    app.settle()
    app.type_into(app.window.side.rules.discount, "gamma", "0.9")
    assert "Reset begins afresh. The later steps are kept" in app.message
