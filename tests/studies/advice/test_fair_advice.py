"""Advice agrees with itself and with the screen, and accuses no run that is learning."""

import pytest

import gridstudio
from gridstudio.core.progress import no_progress
from gridstudio.runs.run import Run, Until
from gridstudio.studies.advice.advice import advise
from gridstudio.studies.advice.findings import Cause
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.stalling import has_stalled, patience
from gridstudio.studies.advice.standing import yardstick_for
from gridstudio.world.edits import SetRules
from gridstudio.world.grid import GridWorld
from tests.studies.advice.test_causes import DRAWN, judged


def stalled(run):
    yardstick = yardstick_for(run.compiled, run.algorithm, run.config, no_progress)
    return has_stalled(Observation.of(run), yardstick, no_progress)


@pytest.mark.parametrize("preset", ["garden", "windy", "windy-king", "windy-gusts"])
@pytest.mark.parametrize("seed", range(2))
def test_a_preset_that_learns_with_its_own_settings_has_not_stalled(preset, seed):
    world = gridstudio.load(preset)
    parameters = dict(world.suggested)
    run = Run(world, parameters.pop("algorithm"), parameters, seed)
    for doublings in range(5):
        run.run_until(Until(steps=patience(run.mdp) << doublings))
        assert not stalled(run), run.steps


def test_a_run_that_keeps_to_a_slightly_longer_route_has_stalled():
    run = Run(gridstudio.load("dyna-maze"), "q-learning", {"epsilon": 0})
    run.advance(50_000)
    assert judged(run)[1:] == ("its route is 2 steps longer than the best", True)


def test_a_greedy_route_into_a_pit_is_not_said_to_loop():
    run = Run(GridWorld.from_rows("HS.G"), "q-learning")
    run.learner.q[:, 3] = 1
    assert judged(run)[1] == "its greedy route misses the goal just now"


def test_a_table_from_before_a_change_is_blamed_and_the_remedy_is_to_begin_again():
    world = gridstudio.load(DRAWN)
    world.rules = world.rules.changed(gamma=1)
    run = Run(world, "q-learning", {"alpha": 0.5})
    run.advance(40_000)
    run.edit(SetRules(world.rules.changed(gamma=0.9)))
    run.advance(120_000)
    advice = advise(Observation.of(run))
    assert [each.cause for each in advice.causes] == [Cause.OLD_TABLE]
    assert "γ was changed at step 40,000." in advice.main.text
    (trial,) = advice.trials
    assert trial.works
    assert not trial.remedy.levers
    assert not trial.remedy.goes_on


def test_episodes_that_were_cut_short_are_counted_as_the_status_line_counts_them():
    run = Run(GridWorld.from_rows("S" + "." * 20 + "G"), "q-learning", {"step_cap": 10})
    run.advance(45)
    advice = advise(Observation.of(run), may_run=False)
    capped = next(each for each in advice.symptoms if each.cause is Cause.CAPPED)
    assert capped.text == "4 of its 4 episodes were cut short, at the cap of 10 steps."
