"""Each rule on a case small enough to work by hand, and the identities between rules."""

import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gridstudio.core.errors import InputError
from gridstudio.engine.overlays import OverlayStyle
from gridstudio.runs import views
from gridstudio.runs.run import Run
from tests.algorithms.samples import accepted, follow, grid, preset, random_table, run_to

# States 0 and 1, then the goal. The actions are right and left.
CORRIDOR = grid("S.G", moves="two", gamma=0.5, step_reward=-1, goal_reward=8)


def learned(name, *episodes, **parameters):
    """From tables of 2, with alpha a half."""
    usual = accepted(name, alpha=0.5, initial_value=2)
    return follow(Run(CORRIDOR, name, usual | parameters), *episodes)


def marks(run, focus=None):
    return {mark.style: mark for mark in views.snapshot(run, None, focus=focus).overlays}


@pytest.mark.parametrize(
    ("name", "parameters", "moves", "values"),
    [
        # 2 + ½(−1 + ½·2 − 2) and 2 + ½(8 − 2)
        ("td0", {}, "rr", [1, 5]),
        # G = −1 + ½·8 = 3
        ("n-step-td", {"n": 2}, "rr", [2.5, 5]),
        # G = −1 − ½ + ¼·2 = −1 makes 0.5; then G = 3 makes 1.75
        ("n-step-td", {"n": 2}, "lrr", [1.75, 5]),
        # The second δ, 6, reaches back with z = ¼.
        ("td-lambda", {"lambda": 0.5}, "rr", [1.75, 5]),
        # δ = −2, −1, 6, with z(0) = 1, 1, ¼ or else 1, 1¼, 5/16
        ("td-lambda", {"lambda": 0.5, "trace": "replacing"}, "lrr", [1.25, 5]),
        ("td-lambda", {"lambda": 0.5, "trace": "accumulating"}, "lrr", [1.3125, 5]),
        # The returns from state 0 are ½ and, later, 3.
        ("mc-prediction", {"alpha_schedule": "1/n", "visit": "first"}, "lrr", [0.5, 8]),
        ("mc-prediction", {"alpha_schedule": "1/n", "visit": "every"}, "lrr", [1.75, 8]),
        ("rtdp", {}, "rr", [0, 8]),
    ],
)
def test_values(name, parameters, moves, values):
    assert learned(name, moves, **parameters).learner.values[:2].tolist() == values


@pytest.mark.parametrize(
    ("name", "parameters", "moves", "q"),
    [
        # In the second episode the step right sees [5, 2]: 1 + ½(−1 + ½·5 − 1).
        ("q-learning", {}, "rr rl", [[1.25, 2], [5, 1]]),
        # Sarsa counts on the 2 that it then takes: 1 + ½(−1 + ½·2 − 1).
        ("sarsa", {}, "rr rlrr", [[1, 2], [6.5, 0.625]]),
        # With ε = ½, [5, 2] averages 4¼: 1 + ½(−1 + ½·4¼ − 1).
        ("expected-sarsa", {"epsilon": 0.5}, "rr r", [[1.0625, 2], [5, 2]]),
        ("n-step-sarsa", {"n": 2}, "lrr", [[2.5, 0.5], [5, 2]]),
        # δ = −2, −2, 6, and traces fade by ¼.
        ("sarsa-lambda", {"lambda": 0.5}, "lrr", [[1.75, 0.9375], [5, 2]]),
        ("q-lambda", {"lambda": 0.5}, "lrr", [[1.75, 0.9375], [5, 2]]),
        # Going left from state 1 is not greedy, so its δ of −2 does not reach the step before.
        ("q-lambda", {"lambda": 0.5}, "rr rl", [[1.625, 2], [5, 1]]),
        ("mc-control", {}, "lrr", [[2.5, 1.25], [5, 2]]),
        ("off-policy-mc", {"epsilon": 1}, "lrr", [[3, 0.5], [8, 2]]),
        # Each greedy step back doubles W: 2·3 and 4·½.
        ("off-policy-mc", {"epsilon": 1, "sampling": "ordinary"}, "lrr", [[6, 2], [8, 2]]),
        # The pass stops at the step left, which is not greedy: its return is ½.
        ("off-policy-mc", {"epsilon": 1}, "rlrr", [[3, 2], [8, 0.5]]),
        # One real update and two imagined ones, each halfway to 0.
        ("dyna-q", {"planning_steps": 2}, "r", [[0.25, 2], [2, 2]]),
        # Finding the goal sweeps back to the start at once.
        ("prioritized-sweeping", {"alpha": 1}, "rr", [[3, 2], [8, 2]]),
    ],
)
def test_action_values(name, parameters, moves, q):
    assert learned(name, *moves.split(), **parameters).learner.q[:2].tolist() == q


@pytest.mark.parametrize(
    ("name", "sweep", "first", "second"),
    [
        ("value-iteration", "synchronous", [-1, 8], [3, 8]),
        ("policy-evaluation", "synchronous", [-1, 3.5], [-0.375, 3.25]),
        ("policy-evaluation", "in-place", [-1, 3.25], [-0.4375, 3.390625]),
    ],
)
def test_two_sweeps(name, sweep, first, second):
    run = Run(CORRIDOR, name, {"sweep": sweep})
    for values in (first, second):
        run.advance(episodes=1)
        assert run.learner.values[:2].tolist() == values


def test_policy_iteration_improves_on_the_uniform_policy():
    run = Run(CORRIDOR, "policy-iteration", {"evaluation_sweeps": 1})
    run.advance(episodes=1)
    assert run.learner.values[:2].tolist() == [-1, 3.5]
    assert run.learner.policy_table[:2].tolist() == [[1, 0], [1, 0]]
    run.advance()
    assert run.learner.values[:2].tolist() == [3, 8]


def test_a_planner_gives_up_when_told_to():
    run = Run(preset("teleport-5x5"), "value-iteration", {"max_sweeps": 3})
    run.advance()
    assert (run.finished, run.episodes) == (True, 3)


def test_shortest_path_settles_the_nearest_first_and_shows_its_frontier():
    run = Run(grid("S.G.", gamma=0.5, goal_reward=8), "shortest-path")
    run.advance(1)
    assert sorted(marks(run)[OverlayStyle.OUTLINE].states) == [1, 3]
    run.advance()
    assert run.learner.values.tolist() == [3, 8, 0, 8]


def test_double_q_picks_with_one_table_and_values_with_the_other():
    seen = set()
    for seed in range(8):
        run = Run(CORRIDOR, "double-q", {"alpha": 0.5}, seed)
        run.learner.own_q1[1], run.learner.own_q2[1] = (4, 6), (10, 2)
        learner = follow(run, "r").learner
        seen.add((learner.own_q1[0, 0], learner.own_q2[0, 0], learner.q[0, 0]))
    # ½(−1 + ½·2) in the first table, or ½(−1 + ½·4) in the second.
    assert seen == {(0, 0, 0), (0, 0.5, 0.25)}


def test_dyna_q_plus_plans_untried_actions_as_staying_and_pays_for_staleness():
    run = learned("dyna-q-plus", "r", alpha=1, kappa=3, planning_steps=200)
    # Left is imagined as staying for 0 + 3·√1, for ever; the real step earns no bonus.
    assert run.learner.q[0] == approx([0, 6])
    assert set(marks(run)[OverlayStyle.OUTLINE].states) == {0}


def test_actor_critic_pushes_by_the_td_error():
    learner = learned("actor-critic", "rr", policy_alpha=0.5, normalise=False).learner
    assert learner.values[:2].tolist() == [1, 5]
    # β γᵗ δ (1 − ½) with δ = −2, then 6.
    assert learner.preferences[:2].tolist() == [[-0.5, 0.5], [0.75, -0.75]]


def test_normalising_divides_by_the_root_mean_square():
    learner = learned("actor-critic", "rr", policy_alpha=0.5).learner
    assert learner.preferences[:2, 0] == approx([-0.5 / 2, 0.75 / math.sqrt((4 + 36) / 2)])


@pytest.mark.parametrize(("baseline", "pushes"), [(False, [0.75, 1]), (True, [0.25, 0.75])])
def test_reinforce_pushes_by_the_return(baseline, pushes):
    run = learned("reinforce", "rr", policy_alpha=0.5, normalise=False, baseline=baseline)
    assert run.learner.preferences[:2].tolist() == [[push, -push] for push in pushes]
    assert views.all_tables(run).probabilities[0, 0] == approx(1 / (1 + math.exp(-2 * pushes[0])))


def test_successor_rows_are_discounted_visits():
    run = learned("successor-representation", "rr", "rr", alpha=1)
    assert run.learner.q[:2, 0].tolist() == [-1 + 0.5 * 8, 8]
    glow = marks(run, focus=0)[OverlayStyle.GLOW]
    assert (glow.states.tolist(), glow.strengths**2) == ([0, 1], approx([1, 0.5]))


def test_successor_rows_that_are_full_still_give_the_right_values():
    run = Run(preset("cliff-walking"), "successor-representation", {"alpha": 0.5, "epsilon": 0.5})
    run.learner.row_limit = 3
    run.advance(100_000)
    assert run.learner.row_length.max() == 3
    assert run.learner.q[36].max() == approx(-13, abs=1e-3)


def test_successor_rows_refuse_a_world_that_they_cannot_hold():
    with pytest.raises(InputError, match="limit is 1,048,576"):
        Run(grid(*["." * 513] * 513), "successor-representation")


def test_mcts_tries_each_action_once_and_takes_the_best():
    run = Run(CORRIDOR, "mcts", {"simulations": 2, "rollout_depth": 0, "initial_value": 2})
    run.learner.q[1] = 6
    run.advance(ticks=2)
    tree = marks(run)[OverlayStyle.LINKS]
    assert (tree.states.tolist(), sorted(tree.targets)) == ([0, 0], [0, 1])
    run.advance(1)
    assert run.learner.q[0].tolist() == [-1 + 0.5 * 6, -1 + 0.5 * 2]
    assert run.learner.next_state == 1


def test_traces_glow_behind_the_agent():
    glow = marks(learned("sarsa-lambda", "lrr", lambda_=0.5))[OverlayStyle.GLOW]
    assert (glow.states.tolist(), glow.actions.tolist()) == ([0, 0, 1], [1, 0, 0])
    assert glow.strengths.tolist() == [1 / 16, 1 / 4, 1]


def test_steps_that_wait_for_their_return_are_marked():
    assert marks(learned("n-step-td", "llr", n=3))[OverlayStyle.OUTLINE].states.tolist() == [0, 0]
    assert marks(learned("mc-control", "rlr"))[OverlayStyle.PATH].states.tolist() == [0, 1, 0]


def test_the_queue_is_shown_in_the_order_in_which_it_is_served():
    run = run_to(Run(preset("windy"), "prioritized-sweeping", {"planning_steps": 3}), 500)
    served = 0
    for _ in range(40):
        learner, queue = run.learner, marks(run)[OverlayStyle.RANKED]
        places = learner.queue_place[queue.states * 4 + queue.actions] - 1
        largest = np.sort(learner.priorities[: learner.queued])[::-1][: len(places)]
        assert learner.priorities[places].tolist() == largest.tolist()
        busy = learner.busy
        run.advance(ticks=1)
        if busy:
            assert learner.updated_state == queue.states[0]
            served += 1
    assert served > 20


def test_rates_decay_by_episode_down_to_their_floor():
    run = Run(grid("SG"), "td0", {"alpha": 0.8, "alpha_decay": 0.5, "alpha_min": 0.15})
    for rate in (0.8, 0.4, 0.2, 0.15):
        run.advance(episodes=1)
        assert run.learner.rate == rate


def test_softmax_follows_its_temperature():
    run = Run(grid("SG", moves="two"), "q-learning", {"alpha": 0, "temperature": 2})
    run.learner.q[0] = 2 * math.log(3), 0
    run.advance(40_000)
    assert run.learner.visits[0] / run.steps == approx([0.75, 0.25], abs=0.01)


def test_ucb_adds_its_bonus():
    run = Run(grid("SG", moves="two"), "q-learning", {"alpha": 0, "confidence": 1})
    run.learner.q[0], tries = (0.5, 0), np.ones(2)
    for _ in range(98):
        tries[np.argmax(np.array([0.5, 0]) + np.sqrt(np.log(tries.sum()) / tries))] += 1
    run.advance(100)
    assert run.learner.visits[0].tolist() == tries.tolist()


@pytest.mark.parametrize(
    ("name", "parameters", "twin"),
    [
        ("n-step-sarsa", {"n": 1}, "sarsa"),
        ("sarsa-lambda", {"lambda": 0}, "sarsa"),
        ("n-step-td", {"n": 1}, "td0"),
        ("td-lambda", {"lambda": 0}, "td0"),
        ("q-lambda", {"lambda": 0}, "q-learning"),
        ("dyna-q", {"planning_steps": 0}, "q-learning"),
        ("dyna-q-plus", {"planning_steps": 0}, "q-learning"),
        ("expected-sarsa", {"target": "greedy"}, "q-learning"),
    ],
)
@pytest.mark.parametrize("shared", [{}, {"alpha_schedule": "1/n", "step_cap": 9}])
def test_identities(name, parameters, twin, shared):
    rounding = 1e-12 if name == "expected-sarsa" else 0
    shared = shared | {"initial": "random"}
    for world in (preset("garden"), preset("windy-gusts"), random_table(2)):
        runs = Run(world, name, parameters | shared), Run(world, twin, shared)
        for run in runs:
            run.advance(5000)
        np.testing.assert_allclose(*(views.all_tables(run).q for run in runs), rounding)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("td-lambda", {"alpha": 1, "lambda": 1, "trace": "accumulating"}),
        ("sarsa-lambda", {"alpha": 1, "lambda": 1, "trace": "accumulating", "epsilon": 1}),
    ],
)
def test_overflow_stops_the_run_and_names_the_cause(name, parameters):
    run = Run(preset("windy"), name, parameters)
    with pytest.raises(InputError, match=r"overflowed at step .*trace = accumulating"):
        run.advance(10**6)
    assert run.finished
    assert np.isfinite(views.all_tables(run).q[run.mdp.playing]).all()
