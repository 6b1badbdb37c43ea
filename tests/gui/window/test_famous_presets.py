"""The presets that are known for their features open with them, and the figures that use them."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli.main import main
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.setups import new_grid, setup_for, suggested_setup, switched
from gridstudio.gui.studies.figure_dialog import FigureDialog
from gridstudio.mdp.exact import evaluate
from gridstudio.runs import views
from tests.gui.studio import LEFT, wait_until

PRESETS = "baird", "short-corridor", "random-walk-1000"


def trained(preset, algorithm=None, **length):
    setup = suggested_setup(world := load_preset(preset))
    setup = switched(setup, ALGORITHMS[algorithm], world) if algorithm else setup
    return gridstudio.train(world, setup.algorithm, **length, **setup.parameters)


def test_baird_diverges_until_the_user_picks_a_cure():
    assert trained("baird", steps=1000).weights[7] > 100
    for cure in ("tdc", "td0"):
        assert abs(trained("baird", cure, steps=20_000).values).max() < 3


def test_the_corridor_settles_on_a_toss_of_a_coin():
    run = trained("short-corridor", episodes=1000).run
    policy = views.own_policy(run)
    assert policy[:3, 1] == pytest.approx(2 - 2**0.5, abs=0.08)
    assert evaluate(run.mdp, policy).start_value == pytest.approx(-11.657, abs=0.3)


def test_the_long_walk_is_a_staircase():
    steps = trained("random-walk-1000", episodes=2000).weights
    assert len(steps) == 10
    assert (steps[1:] > steps[:-1]).all()


@pytest.mark.parametrize("preset", PRESETS)
def test_any_algorithm_can_follow_and_none_takes_the_suggestions_to_another_world(preset):
    world, grid = load_preset(preset), new_grid(5, 5)
    for name in ("tdc", "sarsa", "actor-critic", "dyna-q", "dqn"):
        setup = switched(suggested_setup(world), ALGORITHMS[name], world)
        gridstudio.train(world, name, steps=0, **setup.parameters)
        moved = setup_for(grid, setup)
        assert moved.parameters == suggested_setup(grid, ALGORITHMS[name]).parameters


def test_the_command_line_follows_the_suggestion(capsys):
    assert main(["train", "baird", "--suggested", "--steps", "100000"]) == 0
    assert "diverged" in "".join(capsys.readouterr())


def test_the_experiment_form_pits_td_against_tdc(studio):
    form = studio("baird").window.studies.show_experiments().form
    assert {each.algorithm.name for each in form.variants()} == {"off-policy-td", "tdc"}


def test_one_click_makes_a_figure_of_maps_and_charts(studio, tmp_path):
    app = studio("baird")
    app.window.studies.fill_figures_menu(menu := QMenu(app.window))
    menu.popup(QPoint())
    entry = next(each for each in menu.actions() if "8.12" in each.text())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
    wait_until(lambda: app.window.findChild(FigureDialog))
    dialog = app.window.findChild(FigureDialog)
    QTest.mouseClick(dialog.export_button, LEFT)
    app.choose_file(tmp_path)
    wait_until(lambda: dialog.remark.text().startswith("Exported"))
    written = {each.name.removeprefix("zhao-8.12") for each in tmp_path.glob("zhao*")}
    assert written == {".csv", "-errors.csv", ".png", ".pdf"}
