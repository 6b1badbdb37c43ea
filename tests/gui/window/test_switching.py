"""Choosing another algorithm loses none of the user's parameters."""

from dataclasses import replace

import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.setups import changed, new_grid, suggested_setup, switched

Q = ALGORITHMS["q-learning"]


def test_alpha_is_as_it_was_left_after_a_visit_to_a_planner(studio):
    app = studio("garden")
    panel = app.window.side.algorithm
    app.type_into(panel.form, "alpha", "0.37")
    app.choose_algorithm("value-iteration")
    app.choose_algorithm("q-learning")
    assert panel.form.values()["alpha"] == app.main.config.parameters["alpha"] == 0.37


def another_value(parameter, value):
    if parameter.choices:
        return next(each for each in parameter.choices if each != value)
    if isinstance(value, str):
        return f"{value}x3"
    if isinstance(value, bool):
        return not value
    return value + 1 if value is not None and value + 1 <= parameter.high else parameter.high / 4


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_every_parameter_survives_a_tour_of_all_algorithms(algorithm):
    world = load_preset("blocking-maze")
    setup = suggested_setup(world, algorithm)
    chosen = algorithm.resolve(
        {p.name: another_value(p, setup.parameters[p.name]) for p in algorithm.parameters}
    )
    setup = type(setup)(algorithm, chosen)
    for visited in [*ALGORITHMS.values()] * 2 + [algorithm]:
        setup = switched(setup, visited, world)
    assert setup.parameters == chosen
    assert len(setup.earlier) < len(ALGORITHMS)


@pytest.mark.parametrize(("features", "scale"), [("table", 1), ("fourier", 1 / 16)])
def test_an_alpha_that_nobody_chose_is_not_carried_to_a_predictor(features, scale):
    world = new_grid(4, 4)
    setup = suggested_setup(world)
    setup = replace(setup, parameters=changed(Q, setup.parameters, {"features": features}))
    predictor = switched(setup, ALGORITHMS["td0"], world)
    assert predictor.parameters["alpha"] == pytest.approx(0.1 * scale, rel=0.02)
    assert switched(predictor, Q, world).parameters == setup.parameters


def test_a_chosen_alpha_outlives_an_algorithm_whose_own_it_is():
    world = new_grid(4, 4)
    setup = suggested_setup(world)
    setup = replace(setup, parameters=changed(Q, setup.parameters, {"alpha": 0.1}))
    for name in ("td0", "sarsa", "q-learning"):
        setup = switched(setup, ALGORITHMS[name], world)
        assert setup.parameters["alpha"] == 0.1
