"""What the window shows belongs together: the last update, and exact values."""

import re

import pytest

from gridstudio.world.grid import GridWorld
from tests.gui.studio import wait_until


def values_shown(app):
    text = app.verdict.replace("−", "-")
    found = re.search(r"greedy policy earns (\S+) and the best policy (\S+)\.[ <]", text)
    return found and (float(found[1]), float(found[2]))


@pytest.mark.parametrize(("rule", "typed"), [("gamma", "0.5"), ("goal_reward", "1")])
def test_a_greedy_value_of_the_old_world_is_not_shown_beside_the_new_optimum(
    studio, monkeypatch, rule, typed
):
    app = studio(GridWorld.from_rows("S..G", gamma=0.9))
    app.run(episodes=300)
    wait_until(lambda: values_shown(app) == (6.2, 6.2))
    # As while running, when the greedy policy is judged only now and then.
    with monkeypatch.context() as patch:
        patch.setattr(app.window.analysis, "_judge", lambda runs: None)
        rules = app.window.side.rules
        app.type_into(rules.discount if rule == "gamma" else rules.form, rule, typed)
        app.settle()
        wait_until(lambda: app.window.analysis.optimum.exact.start_value < 6)
        assert not values_shown(app)
    app.keys(".")
    wait_until(lambda: values_shown(app))
    assert values_shown(app) == ({"gamma": (1, 1), "goal_reward": (-1.09, -1.09)}[rule])


def test_rounding_never_puts_the_greedy_value_above_the_optimum(studio):
    app = studio(GridWorld.from_rows("S.G", step_reward=0, goal_reward=0))
    app.run(episodes=3)
    wait_until(lambda: values_shown(app))
    vars(app.window.analysis._greedy)["start_value"] = 3.7e-17
    assert app.window.analysis.judgement.greedy == 0


@pytest.mark.parametrize("algorithm", ["q-learning", "td0", "dyna-q"])
def test_the_last_update_keeps_its_numbers_when_alpha_changes(studio, algorithm):
    app = studio("garden")
    app.choose_algorithm(algorithm)
    strip, form = app.window.strip, app.window.side.algorithm.form
    app.type_into(form, "alpha", "0.25")
    app.keys(".")
    app.settle()
    story, update = strip.story.text(), strip.equations.accessibleDescription()
    assert "0.25" in update
    for typed in ("0.5", "0.75"):
        app.type_into(form, "alpha", typed)
        app.settle()
        assert app.main.config.parameters["alpha"] == float(typed)
        assert (strip.story.text(), strip.equations.accessibleDescription()) == (story, update)
    app.keys(".")
    app.settle()
    assert "0.75" in strip.equations.accessibleDescription()
    app.keys(",")
    app.settle()
    assert strip.equations.accessibleDescription() == update


def test_the_last_update_keeps_its_numbers_when_gamma_changes(studio):
    app = studio(GridWorld.from_rows("S..G", gamma=0.9))
    app.keys(".")
    app.settle()
    update = app.window.strip.equations.accessibleDescription().splitlines()[-1]
    app.type_into(app.window.side.rules.discount, "gamma", "0.5")
    app.settle()
    assert app.main.compiled.mdp.gamma == 0.5
    assert update in app.window.strip.equations.accessibleDescription()
    assert "0.9" in app.window.strip.equations.accessibleDescription()
