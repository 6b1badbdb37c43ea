"""The verdict on a policy, whether it is given or is a table's greedy one."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import gridstudio
from gridstudio import InputError, check
from gridstudio.cli.main import main
from gridstudio.world.grid import GridWorld
from tests.studies.checking.students import env, policy_iteration, world

UP, RIGHT, DOWN, LEFT = range(4)
SAFE = ["→" * 11 + "↓", "↑" * 11 + "↓", "↑" * 11 + "↓", "↑" * 12]
NUMBERS = np.array([["↑→↓←".index(arrow) for arrow in row] for row in SAFE])


@pytest.mark.parametrize(
    "policy",
    [
        SAFE,
        "\n".join(SAFE),
        NUMBERS,
        NUMBERS.ravel().astype(float),
        np.eye(4)[NUMBERS.ravel()],
        dict(enumerate(NUMBERS.ravel().tolist())),
        {place: int(NUMBERS[place]) for place in np.ndindex(4, 12)},
    ],
    ids=["rows", "text", "grid", "floats", "probabilities", "by state", "by cell"],
)
def test_a_policy_is_taken_in_any_form(policy):
    for result in (check("cliff-walking", policy), check("cliff-walking", policy=policy)):
        assert (result.kind, result.right, result.policy_optimal) == ("policy", False, False)
        assert (result.greedy_return, result.optimal_value) == (-17, -13)
        wrong = [(each.place, each.action, each.cost) for each in result.wrong_decisions()]
        assert wrong == [("(2,0)", UP, 2), ("(1,0)", UP, 2)]


def test_wrong_decisions_off_the_way_cost_nothing():
    policy = NUMBERS.copy()
    policy[2, :11] = RIGHT
    result = check("cliff-walking", policy)
    assert result.right
    assert "never comes to" in repr(result)
    seen = {(3, 0): UP, (2, 11): DOWN} | {(2, col): RIGHT for col in range(11)}
    assert check("cliff-walking", policy=seen).right


def test_a_loop_is_named():
    policy = NUMBERS.copy()
    policy[0, 5] = LEFT
    result = check("cliff-walking", policy)
    assert (result.greedy_return, result.policy_optimal) == (None, False)
    assert "From state (0,5) it goes round for ever" in repr(result)


def test_a_tie_with_a_bad_action_is_not_optimal_and_argmax_is_told_apart():
    corridor = GridWorld.from_rows("S.G", gamma=0.9)
    q = gridstudio.solve(corridor).tables.q.copy()
    q[1, LEFT] = q[1, RIGHT]
    result = check(corridor, q)
    assert result.policy_optimal is False
    assert result.wrong_decisions()[0].chance == 0.5
    # Half the time it goes back: V1 = (10 + (-1 + 0.9 V0)) / 2, and V0 = -1 + 0.9 V1.
    assert result.greedy_return == pytest.approx(3.05 / 0.595)
    assert "as np.argmax does, earns 8." in repr(result)


def test_best_actions_that_never_end_the_episode_are_not_optimal():
    lake = gridstudio.load("frozen-lake-4x4", gamma=1, slip=0)
    result = check(lake, gridstudio.solve(lake).q)
    assert result.right
    assert result.policy_optimal
    assert "as np.argmax does, earns 0." in repr(result)
    bumping = check(lake, policy=["↑↑↑↑"] * 4)
    assert (bumping.policy_optimal, bumping.wrong_decisions()) == (False, [])


def test_rounding_a_right_table_makes_no_wrong_decision():
    lake = gridstudio.load("frozen-lake-4x4", gamma=0.9)
    assert check(lake, gridstudio.solve(lake).q.round(2)).policy_optimal


def test_a_policy_with_its_actions_renumbered_is_named():
    policy = policy_iteration("big lake", 0.99)[1]
    result = check(world("big lake", 0.99), 3 - policy)
    assert [(each.kind, each.detail) for each in result.mistakes] == [
        ("action-order", ["3", "2", "1", "0"])
    ]


@settings(max_examples=20, derandomize=True)
@given(st.lists(st.integers(0, 3), min_size=16, max_size=16))
def test_the_costs_add_up_to_what_is_lost(actions):
    """Each wrong decision's cost, times its discounted visits, by Gymnasium's own table."""
    moves = np.zeros((16, 16))
    for state, action in enumerate(actions):
        for chance, onward, _, done in env("lake").unwrapped.P[state][action]:
            moves[state, onward] += 0 if done else chance
    visits = np.linalg.inv(np.eye(16) - 0.9 * moves)[0]
    result = check(world("lake", 0.9), policy=actions)
    lost = sum(visits[each.state] * each.cost for each in result.wrong_decisions())
    assert lost == pytest.approx(result.optimal_value - result.greedy_return, abs=1e-6)
    assert not result.mistakes


def test_a_check_draws_itself_and_makes_a_frame(tmp_path, qapp):
    run = gridstudio.train("cliff-walking", "q-learning", episodes=20)
    for result in (check("cliff-walking", run), check("cliff-walking", SAFE)):
        result.picture(tmp_path / "check.svg")
        assert "Yours − exact" in (tmp_path / "check.svg").read_text("utf-8")
        result.picture(ax=(ax := Figure().subplots()))
        assert len(ax.images) == 1
        assert result.to_frame()["wrong"].sum() == result.wrong.sum()


def test_wrong_values_do_not_pass_for_a_policy():
    corridor = GridWorld.from_rows("S......G", gamma=1, step_reward=0, goal_reward=1)
    result = check(corridor, [1, 1, 1, 0, 1, 1, 1, 0])
    assert (result.kind, result.right) == ("values", False)
    dry = world("dry lake", 1)
    assert check(dry, policy_iteration("dry lake", 0.9)[1]).kind == "policy"


def test_nothing_to_check_is_refused():
    with pytest.raises(InputError, match="table or a policy"):
        check("cliff-walking")


def test_the_command_leads_with_the_policy(tmp_path, capsys, qapp):
    (tmp_path / "safe.txt").write_text("\n".join(SAFE), "utf-8")
    path, picture = str(tmp_path / "safe.txt"), tmp_path / "check.png"
    assert main(["check", "cliff-walking", path, "--picture", str(picture)]) == 1
    assert capsys.readouterr().out.startswith(
        "Your policy is not optimal: it earns -17, and the best earns -13."
    )
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert main(["check", "cliff-walking", "--policy", path, "--json"]) == 1
    facts = json.loads(capsys.readouterr().out)
    keys = "greedy_return", "optimal_value", "policy_optimal"
    assert [facts[key] for key in keys] == [-17, -13, False]
    assert facts["wrong_decisions"][0]["best"] == [RIGHT]
    assert main(["check", "cliff-walking", "--policy", "optimal"]) == 0
    assert main(["check", "cliff-walking"]) == 2


@pytest.mark.parametrize("gamma", [0, 0.05])
def test_a_loss_that_gamma_hides_from_the_start_is_not_told_in_equal_numbers(gamma):
    corridor = GridWorld.from_rows("S" + "." * 14 + "G", gamma=gamma)
    result = check(corridor, policy=["→" * 14 + "←←"])
    assert result.policy_optimal is False
    assert "and the best earns" not in result.verdict
    assert "γ hides" in result.verdict


def test_a_state_is_named_with_the_key_that_the_agent_holds():
    result = check("key-and-door", policy="random")
    held = [each for each in result.wrong_decisions() if each.state >= result.compiled.space.places]
    assert held
    assert all("With the" in each.place and "picked =" not in each.place for each in held)


@pytest.mark.parametrize(("length", "gamma"), [(60, 0.5), (400, 0.9)])
def test_walking_into_a_wall_is_not_optimal_however_far_the_goal(length, gamma):
    corridor = GridWorld.from_rows("S" + "." * length + "G", gamma=gamma)
    result = check(corridor, policy=["←" * (length + 2)])
    assert result.policy_optimal is False
    assert "goes round for ever" in repr(result)
    assert check(corridor, policy=["→" * (length + 2)]).policy_optimal
    assert check(corridor, gridstudio.solve(corridor).q).policy_optimal


def test_going_round_is_optimal_where_it_truly_is():
    indifferent = GridWorld.from_rows("S..G", gamma=0.5, step_reward=0, goal_reward=0)
    far_and_costly = GridWorld.from_rows("S" + "." * 60 + "G", gamma=0.5, goal_reward=-50)
    for world_ in (indifferent, far_and_costly):
        assert check(world_, policy=["←" * world_.cols]).policy_optimal
