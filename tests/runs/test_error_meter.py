"""A predictor's error curve is the same whether or not the run waited for the exact values."""

import numpy as np
import pytest

import gridstudio
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs import error_meter
from gridstudio.runs.events import SetParameters
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run, Until


@pytest.fixture
def pair(monkeypatch):
    """Two histories of one run, of which the second does not wait."""
    monkeypatch.setattr(error_meter, "_FEW_STATES", 0)
    world = load_preset("sutton-4x4")
    return [History(Run(world, "td0"), solved_elsewhere=each) for each in (False, True)]


def go(history, steps):
    while not history.run.reached(Until(steps=steps)):
        history.work(Until(steps=steps), Pace(0.01))


def solve_for(history):
    run = history.run
    reference(run.compiled, run.algorithm, run.config)


def test_the_curve_is_filled_in_when_the_answer_comes(pair):
    usual, early = pair
    for each in pair:
        go(each, 300)
    assert np.isnan(early.course.errors).all()
    solve_for(early)
    assert np.isfinite(usual.course.errors).sum() > 250
    np.testing.assert_array_equal(early.course.errors, usual.course.errors)
    for each in pair:
        go(each, 400)
    np.testing.assert_array_equal(early.course.errors, usual.course.errors)


def test_a_change_after_a_rewind_drops_what_was_put_aside(pair):
    for each in pair:
        go(each, 100)
        each.seek(40)
        each.change(SetParameters({**each.run.parameters, "alpha": 0.9}))
        go(each, 70)
    solve_for(pair[1])
    np.testing.assert_array_equal(pair[1].course.errors, pair[0].course.errors)


def test_it_solves_for_itself_before_it_has_put_too_much_aside(pair, monkeypatch):
    monkeypatch.setattr(error_meter, "_MOST_ENTRIES", 20)
    for each in pair:
        go(each, 100)
    np.testing.assert_array_equal(pair[1].course.errors, pair[0].course.errors)


def test_states_that_no_agent_can_be_in_leave_no_error():
    world = gridstudio.load(["S.F#..", "...D..", "K..#.G"], legend="F=flower", gamma=0.9)
    history = History(Run(world, "lstd"))
    go(history, 5_000_000)
    errors = history.course.errors[np.isfinite(history.course.errors)]
    assert errors[-1] < 0.03 * errors[0]
