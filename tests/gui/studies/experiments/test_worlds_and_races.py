"""Several worlds, planners and extra measures in the window of experiments."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.runs.run import Until
from tests.experimenting import journals  # noqa: F401
from tests.gui.clipping import USABLE, Watch
from tests.gui.studies.experiments.test_window import LEFT, open_lab  # noqa: F401


def pick(live, button, *texts):
    """Click a button that has a menu, and then an entry of each menu down."""

    def click_entries():
        menu = button.menu()
        for text in texts:
            entry = next(each for each in menu.actions() if each.text() == text)
            live.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
            if menu := entry.menu():
                live.qtbot.waitUntil(menu.isVisible)

    def guarded():
        try:
            click_entries()
        finally:
            while popup := QApplication.activePopupWidget():
                popup.close()

    QTimer.singleShot(0, guarded)
    live.click(button)
    live.qtbot.wait(10)


def enter(live, name, number):
    live.type(live.form.counts.fields[name].line, str(number))
    live.qtbot.keyClick(live.form.counts.fields[name].line, Qt.Key.Key_Return)


def run(live):
    live.click(live.window.run_button)
    live.wait()


def set_up_race(live):
    for name in ("sarsa", "value-iteration", "policy-iteration"):
        live.tick(name)
    worlds = live.form.worlds
    pick(live, worlds.button, "Generated", "Maze")
    pick(live, worlds.button, "This world")
    live.type(worlds.sizes, "5, 7, 9")
    live.type(worlds.rules.inputs["gamma"], "0.9, 0.99")
    enter(live, "runs", 3)


def test_planners_race_a_learner_by_gamma_and_size(open_lab, qtbot):  # noqa: F811
    live = open_lab()
    live.window.resize(USABLE)
    set_up_race(live)
    assert live.form.counts.values()["unit"] == "race"
    assert not live.form.measures.isVisible()
    run(live)
    names = ["q-learning", "value-iteration", "policy-iteration"]
    wanted = gridstudio.compare("maze", names, 3, sizes=[5, 7, 9], gamma=[0.9, 0.99], alpha=0.5)
    assert {each.label: each.scores[0].mean for each in live.view.standings} == {
        each.label: each.scores["updates_until_optimal"] for each in wanted.results
    }
    assert [each.title for each in live.chart.panels] == ["γ = 0.9", "γ = 0.99"]
    live.click(live.results.tabs.buttons["time"])
    qtbot.keyClicks(live.results.plot_form.against, "D")
    live.wait(lambda: len(live.chart.panels) == 3)
    assert live.chart.x_names == ("0.9", "0.99")
    with Watch() as watch:
        live.window.grab()
        assert watch.faults(live.window) == []
    with qtbot.waitSignal(live.window.run_chosen) as opened:
        live.click(live.results.open)
    chosen, until = opened.args[0]
    assert chosen.world.rows == 5
    assert until == Until(ticks=live.view.standings[0].ticks[0])


def test_the_length_comes_back_when_the_last_planner_goes(open_lab):  # noqa: F811
    live = open_lab()
    live.tick("value-iteration")
    live.tick("value-iteration")
    assert live.form.counts.values()["unit"] == "episodes"


def test_a_file_and_a_preset_join_with_extra_measures(open_lab, tmp_path):  # noqa: F811
    live = open_lab()
    (tmp_path / "hall.txt").write_text("S..G\n")
    pick(live, live.form.worlds.button, "Presets", "Windy gridworld")
    pick(live, live.form.worlds.button, "Add a file…")
    live.choose_file(tmp_path / "hall.txt")
    measures = live.form.measures
    for text in ("Cumulative regret", "Share of the action"):
        pick(live, measures.choices, text)
    assert not live.window.run_button.isEnabled()
    live.type(measures.action, "up")
    live.run(runs=2, episodes=5)
    assert live.chart.name == "regret"
    assert [each.title for each in live.chart.panels] == [
        "Cliff walking",
        "Windy gridworld",
        "hall",
    ]
    live.qtbot.keyClicks(live.results.tabs.box, "A")
    assert live.chart.y_label == "Share of the action up"


def test_a_wrong_rule_is_named_before_anything_runs(open_lab):  # noqa: F811
    live = open_lab()
    live.type(live.form.worlds.rules.inputs["gamma"], "0.9, 7")
    assert "gamma must be from 0 to 1" in live.window.problem.text()
    assert not live.window.run_button.isEnabled()


def test_the_plot_that_tells_the_settings_apart_comes_up(open_lab):  # noqa: F811
    live = open_lab("dyna-maze")
    live.run(runs=3, episodes=5)
    assert live.chart.name == "steps"
    assert live.results.tabs.buttons["steps"].isChecked()
