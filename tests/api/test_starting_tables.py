"""Runs that begin from the user's own values or policy."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError, load, open_run, rerun, solve, train
from gridstudio.cli.main import main
from gridstudio.core.given_table import GivenTable

WORLD = "russell-norvig-4x3"


def test_q_starts_as_given_but_terminals_at_0():
    given = np.arange(48.0).reshape(12, 4)
    run = train(WORLD, "q-learning", steps=0, initial=given)
    playing = run.compiled.mdp.playing
    assert np.array_equal(run.run.learner.q[playing], given[playing])
    assert not run.run.learner.q[~playing].any()
    assert run.parameters["initial"] == "table"


def test_both_tables_of_double_q_start_as_given():
    best = solve(WORLD)
    assert train(WORLD, "double-q", steps=0, initial=best).values == pytest.approx(
        best.values, nan_ok=True
    )


def test_values_start_every_action_and_q_starts_values():
    values = np.arange(12.0).reshape(3, 4)
    assert train(WORLD, "sarsa", steps=0, initial=values).q[2, 1].tolist() == [9] * 4
    best = solve(WORLD)
    assert train(WORLD, "td0", steps=0, initial=best.q).values == pytest.approx(
        best.values, nan_ok=True
    )


def test_missing_actions_stay_missing():
    run = train("gambler", "q-learning", steps=2000, initial=np.ones((101, 50)))
    assert np.array_equal(np.isfinite(run.q[1:100]), run.compiled.mdp.allowed[1:100])


def test_a_planner_that_starts_at_the_answer_is_done_at_once():
    assert solve(WORLD, algorithm="value-iteration", initial=solve(WORLD).values).sweeps == 1


def test_a_users_rule_starts_as_given():
    @gridstudio.rule
    def idle(q, s, a):
        q[s, a] += 0.0

    assert train(WORLD, idle, steps=5, initial=np.full((12, 4), 3.0)).values[2, 0] == 3


def test_policy_iteration_starts_from_a_policy():
    world = load("jacks-car-rental", cars=6, most_moved=2)
    first = solve(world, algorithm="policy-iteration", initial_policy="never-move", sweeps=5)
    assert first.values == pytest.approx(solve(world, policy="book", sweeps=5).values)
    assert solve(world, algorithm="policy-iteration", initial_policy=solve(world)).rounds == 1


def test_a_policy_gradient_starts_from_a_policy():
    policy = np.tile([0.05, 0.95], (4, 1))
    learner = train("short-corridor", "reinforce", steps=0, initial_policy=policy).run.learner
    assert learner.own_policy(np.arange(3)) == pytest.approx(policy[:3])


def test_it_is_kept_for_rewind_saving_and_rerun(tmp_path):
    given = np.random.default_rng(0).normal(size=(12, 4))
    straight = train(WORLD, "sarsa", steps=40, initial=given)
    run = train(WORLD, "sarsa", steps=60, initial=given)
    given[:] = 0
    run.run.set_parameters(alpha=0.3)
    run.advance(steps=40).save(tmp_path / "a.gsrun")
    run.export(tmp_path / "out")
    assert (tmp_path / "out" / "run.toml").read_text().count("table 12x4") == 1
    assert np.array_equal(rerun(tmp_path / "out").q, run.q, equal_nan=True)
    opened = open_run(tmp_path / "a.gsrun")
    assert np.array_equal(opened.rewind(to=40).q, straight.q, equal_nan=True)
    assert opened.advance(steps=60).run.parameters == run.run.parameters


def test_the_command_line_reads_files(tmp_path, capsys):
    solve(WORLD).export(tmp_path / "best")
    for flag, name, algorithm in (
        ("--initial", "q.csv", "value-iteration"),
        ("--initial", "", "value-iteration"),
        ("--initial-policy", "policy.csv", "policy-iteration"),
    ):
        words = ["solve", WORLD, "--algorithm", algorithm, flag, str(tmp_path / "best" / name)]
        assert main([*words, "--json"]) == 0
        printed = capsys.readouterr().out
        assert ('"rounds": 1,' if "policy" in flag else '"sweeps": 1,') in printed


def test_the_file_that_it_started_from_is_not_written_over(tmp_path):
    solve(WORLD).export(tmp_path)
    with pytest.raises(InputError, match=r"q\.csv"):
        train(WORLD, "sarsa", steps=10, initial=tmp_path / "q.csv").export(tmp_path)


@pytest.mark.parametrize(
    ("initial", "message"),
    [
        (np.zeros((5, 5)), "initial: The table is 5 x 5"),
        (np.full((12, 4), np.inf), "must be within"),
        ("zeros", "Did you mean 'zero'"),
        ("table", "give the table itself"),
        ("missing.csv", "missing.csv"),
        (GivenTable(np.zeros(3)), "other states or actions"),
    ],
)
def test_a_fault_is_named(initial, message):
    with pytest.raises(InputError, match=message):
        train(WORLD, "sarsa", steps=1, initial=initial)


def test_a_table_is_compared_pickled_and_stored_by_its_numbers():
    table = GivenTable(np.arange(6.0).reshape(3, 2))
    assert pickle.loads(pickle.dumps(table)) == GivenTable.from_stored(table.stored()) == table
    assert table != GivenTable(np.zeros((3, 2)))
    for old, new in (("3x2", "3x3"), ("3x2", "-3x-2"), ("3x2", "9" * 30), ("\n", "\nAAAA")):
        with pytest.raises(InputError, match="damaged"):
            GivenTable.from_stored(table.stored().replace(old, new))


def test_the_frozen_sample_reruns():
    run = rerun(Path(__file__).parents[1] / "files" / "runs" / "format_2_starting_tables.toml")
    # One sweep of the policy that always cuts, from the values 1, 2 and 3.
    assert run.values == pytest.approx([0.9, 1.9, 2.9])
