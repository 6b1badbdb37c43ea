"""The truth, the fits and the workings of a run whose states share weights."""

import numpy as np
import pytest

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.runs import views
from gridstudio.runs.four_maps import Moment, four_maps
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.runs.workings import UnitPages, UnitsWanted
from tests.algorithms.samples import grid

BAIRD = {"features": "book", "policy": "book", "behaviour": "book", "alpha": 0.01}
WALLED = ("S.#.", "..#.", "...G")


def run_of(world, algorithm, steps, **parameters):
    world = gridstudio.load(world) if isinstance(world, str) else world
    run = Run(world, algorithm, parameters)
    run.advance(steps)
    return run


def recorded(run, steps):
    history = History(run)
    while not run.reached(Until(steps=steps)):
        history.work(Until(steps=steps), Pace(0.02))
    return history


def test_a_corridor_with_one_group_has_the_fits_that_algebra_gives():
    """The walk is in its two cells as 2 to 1, and they are worth −12 and −8."""
    world = grid("S.G", gamma=1, step_reward=-1, goal_reward=-1)
    maps = four_maps(Moment.of(run_of(world, "td0", 0, features="groups", block=3)))
    assert maps.truth.estimates[:2, 0] == pytest.approx([-12, -8])
    assert maps.best.estimates[0, 0] == pytest.approx(-32 / 3)
    assert maps.td.estimates[0, 0] == pytest.approx(-12), "one step in twelve ends the episode"
    assert maps.best.error == pytest.approx(np.sqrt(32 / 9))
    assert maps.learned_error == pytest.approx(np.sqrt((2 * 144 + 64) / 3))


@pytest.mark.parametrize(("algorithm", "explores"), [("q-learning", False), ("sarsa", True)])
def test_a_control_learner_is_held_against_the_policy_that_it_has_now(algorithm, explores):
    run = run_of(grid(*WALLED, gamma=0.9), algorithm, 300, features="groups", block=1, epsilon=0.2)
    maps, policy, mdp = four_maps(Moment.of(run)), views.greedy_policy(run), run.mdp
    policy = 0.8 * policy + 0.05 if explores else policy
    q = np.zeros(mdp.allowed.shape)
    for _ in range(400):
        onward = np.where(mdp.ends, 0, (policy * q).sum(axis=1)[mdp.next_state])
        q = (mdp.reward + 0.9 * onward).reshape(q.shape)
    assert ("greedy" in maps.truth_title) != explores
    for each in (maps.truth, maps.best, maps.td):
        assert each.estimates[maps.weighed] == pytest.approx(q[maps.weighed], abs=1e-6)
    assert np.flatnonzero(mdp.playing & ~maps.weighed.any(axis=1)).tolist() == [3, 7]
    assert maps.best.error == 0 < maps.learned_error


def test_the_maps_of_a_predictor_are_worked_out_once():
    run = run_of(grid(*WALLED, gamma=0.9), "td0", 10, features="groups")
    first = four_maps(Moment.of(run))
    run.advance(200)
    later = four_maps(Moment.of(run), first)
    assert later.best is first.best
    assert later.learned_error == four_maps(Moment.of(run)).learned_error != first.learned_error


def test_td_has_nowhere_to_settle_in_bairds_world_but_tdc_has():
    td, tdc = (
        four_maps(Moment.of(run_of("baird", each, 0, **BAIRD))).td
        for each in ("off-policy-td", "tdc")
    )
    assert (td.estimates, td.diverges) == (None, True)
    assert not tdc.estimates.any()
    assert "diverges" in tdc.remark


@pytest.mark.parametrize(
    ("algorithm", "parameters", "words"),
    [
        ("td0", {}, "table"),
        ("reinforce", {"features": "groups"}, "learns a policy"),
        ("sarsa", {"features": "groups", "exploration": "ucb"}, "no fixed policy"),
    ],
)
def test_some_runs_have_no_maps(algorithm, parameters, words):
    with pytest.raises(InputError, match=words):
        Moment.of(run_of(grid(*WALLED), algorithm, 0, **parameters))


def test_every_feature_that_is_used_is_on_one_page():
    run = run_of("dyna-maze", "td0", 0, features="tiles")
    pages = UnitPages()
    count = pages.page(run, UnitsWanted()).pages
    tiles = [tile for page in range(count) for tile in pages.page(run, UnitsWanted(page)).tiles]
    assert count > 1
    assert all(np.nansum(tile.numbers) for tile in tiles)
    total = sum(tile.numbers for tile in tiles).ravel()
    assert np.array_equal(total, np.where(run.mdp.playing, 8, np.nan), equal_nan=True)


def test_a_few_weights_are_followed_through_a_rewind():
    history = recorded(run := run_of("baird", "off-policy-td", 0, **BAIRD), 200)
    course = history.course.weights
    assert course.values[0].tolist() == [1, 1, 1, 1, 1, 1, 10, 1]
    history.seek(50)
    assert np.array_equal(history.course.weights.values, course.values[:51])
    assert np.array_equal(course.values[50], run.learner.weights_for("values"))


def test_why_finds_the_update_that_leaked_into_a_cell():
    world = grid("S#.", ".##", "..G", gamma=0.9, step_reward=-1)
    history = recorded(run := run_of(world, "td0", 0, features="groups", block=3), 40)
    walled_off, values = 2, [0.0]
    replay = run.again()
    for _ in range(40):
        replay.advance(1)
        values.append(replay.learner.estimate_of(walled_off, 0))
    assert not run.agent.visits[walled_off].any()
    assert history.last_change((walled_off, None)) == np.flatnonzero(np.diff(values))[-1] + 1
    assert not views.all_tables(run).unvisited.any()


@pytest.mark.parametrize("reach", [2, 6, 12])
def test_a_route_from_nearby_estimates_is_the_whole_route(monkeypatch, reach):
    world = grid("S.#G....", *["........"] * 7, gamma=0.9, step_reward=-1)
    run = run_of(world, "q-learning", 0, features="groups", block=1, alpha=0.5)
    for _ in range(8):
        run.advance(150)
        whole = views.route_of(run)
        with monkeypatch.context() as patch:
            patch.setattr(views, "_ROUTE_REACHES", [reach])
            near = views.route_of(run)
        assert (whole and (whole.states.tolist(), whole.loop_from)) == (
            near and (near.states.tolist(), near.loop_from)
        )
    assert whole.states[-1] == 3
