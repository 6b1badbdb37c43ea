"""Advice on runs whose states share weights."""

import pytest

import gridstudio
from tests.algorithms.samples import grid
from tests.studies.advice.test_causes import thrifty  # noqa: F401 - a fixture

pytestmark = pytest.mark.usefixtures("thrifty")


def test_a_group_that_needs_two_actions_is_blamed_and_a_table_offered():
    world = grid("S..", "##.", "G..", gamma=0.9)
    tuned = gridstudio.tune(world, "q-learning", steps=500, features="groups", block=3)
    assert tuned.causes[0] == "features-too-coarse"
    assert tuned.parameters["features"] == "groups", "only the trials may change that"
    assert tuned.trials[0]["parameters"].get("features", "table") == "table"
    assert tuned.trials[0]["solved"] == 1


def test_no_step_size_is_blamed_for_bairds_divergence():
    book = dict.fromkeys(("features", "policy", "behaviour"), "book")
    assert gridstudio.tune("baird", "off-policy-td", 1000, **book).causes[0] == "deadly-triad"


def test_features_that_could_hold_the_values_are_not_blamed_for_a_large_step_size():
    tuned = gridstudio.tune("forbidden-5x5", "td0", 3000, features="fourier", alpha=1)
    assert tuned.causes == ["settings", "halted"]
    assert tuned.parameters["features"] == "fourier"
    assert tuned.parameters["alpha"] < 0.05
