"""Marks, named mistakes, and tasks that the engine judges."""

import sys

import numpy as np
import pytest

import gridstudio
from gridstudio.api import judge_task
from tests.assignments.classroom import (
    EVERY_KIND,
    assigned,
    files_of,
    hand_in,
    ids,
    log_file,
    right_answers,
    table_file,
)

HALL = '{ map = "S...G", rules = { gamma = 0.8, step_reward = -1, goal_reward = 10 } }'


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return gridstudio.assign(EVERY_KIND, ids(3), tmp_path_factory.mktemp("week"))


def verdict(made, tmp_path, student="000", **answer):
    marks = gridstudio.grade(made.folder, hand_in(made, student, tmp_path / "in.toml", **answer))
    return marks.mistakes[student].get(*answer, "right"), marks.feedback[student]


def test_a_student_who_does_everything_has_full_marks(week, tmp_path):
    path = hand_in(week, "001", tmp_path / "in.toml", **right_answers(week, "001", tmp_path))
    marks = gridstudio.grade(week.folder, path)
    assert (marks.scores, marks.out_of) == ({"000": 0, "001": 8, "002": 0}, 8)


# Left from (0,1): −1 − 0.8 − 0.64 − 0.512 + 10 × 0.8⁴ = 1.144. The cell itself is worth 4.6.
@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        *[(right, "right") for right in ("1.14", "1,14", "１．１４", "1.144", "143/125", "1,144")],
        ("6", "no-discount"),
        ("-1.14", "sign"),
        ("-0.08", "step-too-many"),
        ("2.68", "step-too-few"),
        ("4.6", "v-for-q"),
        ("0.92", "discount-too-many"),
        ("0.73", "last-step-twice"),
        ("-1", "reward-only"),
        ("1.1", "rounding"),
        ("1.15", "rounding"),
        ("77", "other"),
        ("about one", "unreadable"),
        ("nan", "unreadable"),
    ],
)
def test_a_wrong_number_is_named(tmp_path, typed, kind):
    page = 'question = "Q?"\nanswer = { quantity = "value", state = "0,1", action = "left" }'
    made = assigned(tmp_path, page, world=HALL, head="vary = []", count=1)
    found, feedback = verdict(made, tmp_path, q1=typed)
    assert found == kind
    assert ("The answer: 1.14" in feedback) == (kind != "right")


def test_the_best_action_in_sarsa_s_target_is_named(tmp_path):
    given = {"alpha": 0.5, "epsilon": 1}
    world = gridstudio.load(["S...G"], gamma=0.8, step_reward=-1, goal_reward=10)
    run = gridstudio.train(world, "sarsa", steps=60, **given)
    while True:
        before = run.run.learner.estimates.copy()
        run.advance(steps=1)
        agent = run.run.agent
        entry = agent.state, agent.action
        target = agent.reward + 0.8 * before[agent.next_state].max()
        by_max = (before[entry] + target) / 2
        if not agent.ended and abs(by_max - agent.estimates[entry]) > 0.1:
            break
    asked = f'quantity = "update", steps = {agent.steps - 1}, decimals = 3'
    page = f'question = "Q?"\nanswer = {{ {asked} }}'
    learner = 'algorithm = "sarsa", alpha = 0.5, epsilon = 1'
    made = assigned(tmp_path, page, world=HALL, learner=learner, head="vary = []", count=1)
    found, feedback = verdict(made, tmp_path, q1=f"{by_max:.3f}")
    assert (found, "as Q-learning does" in feedback) == ("best-action", True)


def test_another_student_s_answers_are_named_but_only_to_the_teacher(week, tmp_path):
    copied = {name: week.key["002"][name] for name in ("q1", "q2")}
    marks = gridstudio.grade(week.folder, hand_in(week, "000", tmp_path / "in.toml", **copied))
    assert marks.mistakes["000"]["q2"] == "other-student"
    assert "numbers of 002" in next(each.text for each in marks.problems if each.kind == "copied")
    assert "002" not in marks.feedback["000"]


def test_a_choice_is_its_letter_or_its_words_and_a_wrong_one_gets_its_reply(week, tmp_path):
    assert verdict(week, tmp_path, q3=week.key["000"]["q3"].lower())[0] == "right"
    assert verdict(week, tmp_path, q3=" RIGHT ")[0] == "right"
    assert verdict(week, tmp_path, q3="Z")[0] == "unreadable"
    assert "That leads away." in verdict(week, tmp_path, q3="Left")[1]


def test_an_explanation_is_given_only_where_it_is_still_true(tmp_path):
    ask = 'question = "V?"\nanswer = { quantity = "value" }\nexplanation = '
    made = assigned(
        tmp_path, f'{ask}"Two halvings leave {{answer}}."', f'{ask}"With γ = 0.5, {{answer}}."'
    )
    feedback = gridstudio.grade(made.folder, hand_in(made, "000", tmp_path / "a", q1=99)).feedback[
        "000"
    ]
    assert "halvings" not in feedback
    assert f"With γ = {files_of(made)['000'].pages[1].page.world.gamma}," in feedback


@pytest.mark.parametrize(
    ("drawing", "kind", "said"),
    [
        ("S#../.#../...G", "right", "Right."),
        ("S.../.#../...G", "unmet", "Yours: "),
        ("S#G/...", "unreadable", "3 rows and 4 columns"),
        ("S#../?#../...G", "unreadable", "'?'"),
        ('map = "S...\\n.#..\\n...G"\n[rewards]\n"1,0" = 5', "unreadable", "reward of its own"),
        ('map = "S...\\n.#..\\n...G"\n[rules]\nmoves = "two"', "unmet", "Yours: "),
        ('[table]\nbuilder = "gambler"', "unreadable", "same kind"),
        ("S" * 300_000, "unjudged", "too large"),
    ],
    ids=range(8),
)
def test_a_drawing_is_judged_under_the_page_s_rules(week, tmp_path, drawing, kind, said):
    found, feedback = verdict(week, tmp_path, q4=drawing)
    assert (found, said in feedback) == (kind, True)


def test_each_student_has_a_target_of_their_own_that_can_be_reached(week, tmp_path):
    targets = set()
    for student, file in files_of(week).items():
        page = file.pages[4].page
        gamma = float(week.key[student]["q5"].removeprefix("gamma="))
        exact = gridstudio.solve(gridstudio.load(page.world, gamma=gamma)).start_value
        assert page.task.wants[0].equals == pytest.approx(exact, abs=0.005)
        targets.add(page.task.wants[0].equals)
    assert len(targets) == 3
    for typed, kind in {f"γ = {gamma}": "right", gamma: "right", 0.9: "unmet"}.items():
        assert verdict(week, tmp_path, student, q5=typed)[0] == kind
    for typed in ("gamma=2", "goal_reward=3", "gamma=0.5 please", "=="):
        assert verdict(week, tmp_path, student, q5=typed)[0] == "unreadable"


def test_a_world_s_target_is_reached_by_the_example_in_the_key(tmp_path):
    made = assigned(
        tmp_path, 'question = "?"\ntask = { kind = "world", wants = [{ quantity = "value" }] }'
    )
    assert set(gridstudio.grade(made.folder, made.folder / "key.csv").scores.values()) == {1}


def test_a_table_and_a_log_get_the_mistakes_of_check_and_replay(week, tmp_path):
    table, log = (each.page for each in files_of(week)["000"].pages[5:])
    found, feedback = verdict(week, tmp_path, q6=table_file(table.world, tmp_path / "t", gamma=0.5))
    assert (found, "values for gamma = 0.5" in feedback) == ("gamma", True)
    np.savetxt(tmp_path / "whole.txt", np.nan_to_num(gridstudio.solve(table.world).values), "%.0f")
    assert verdict(week, tmp_path, q6=tmp_path / "whole.txt")[0] != "right"
    assert (
        verdict(week, tmp_path, q7=log_file(log, tmp_path / "l.csv", "q-learning", 300))[0]
        == "best-action"
    )
    assert verdict(week, tmp_path, q7=log_file(log, tmp_path / "l.csv", steps=5))[0] == "short-log"


def test_a_policy_must_be_optimal_from_the_start(tmp_path):
    made = assigned(tmp_path, 'question = "?"\ntask = { kind = "policy" }', count=1)
    for arrows, kind in (("right,right,right,", "right"), ("right,left,right,", "not-optimal")):
        (tmp_path / "policy.csv").write_text(arrows)
        assert verdict(made, tmp_path, q1=tmp_path / "policy.csv")[0] == kind


def test_nothing_that_a_student_names_is_imported(week, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise SystemExit('it ran')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    np.save(tmp_path / "q.npy", np.array([{}], object))
    for answer in (
        {"q4": "gym:trap:Trap-v0"},
        {"q4": 'map = "S...\\n.#..\\n...G"\n[suggested]\nalgorithm = "trap.py:rule"'},
        {"q5": "algorithm=trap.py:rule"},
        {"q6": tmp_path / "trap.py"},
        {"q6": tmp_path / "q.npy"},
        {"q7": "trap.py"},
    ):
        assert verdict(week, tmp_path, **answer)[0] != "right"
    path = hand_in(week, "000", tmp_path / "in.toml", q1=week.key["000"]["q1"])
    path.write_text(path.read_text("utf-8").replace('"sarsa"', '"trap.py:rule"'), "utf-8")
    assert gridstudio.grade(week.folder, [path, tmp_path / "trap.py"]).scores["000"] == 1
    assert "trap" not in sys.modules


def test_an_answer_that_would_take_too_long_is_reported_and_stops_nothing(tmp_path, monkeypatch):
    wants = '[{ quantity = "mean_steps", episodes = 20, at_most = 4 }]'
    task = f'kind = "settings", change = ["planning_steps"], wants = {wants}'
    page = f'question = "?"\ntask = {{ {task} }}'
    made = assigned(tmp_path, page, learner='algorithm = "dyna-q"', count=1)
    monkeypatch.setattr(judge_task, "MOST_SECONDS", -1)
    marks = gridstudio.grade(made.folder, hand_in(made, "000", tmp_path / "a", q1=1000))
    assert marks.mistakes["000"] == {"q1": "unjudged"}
    assert "too long" in marks.problems[0].text


def test_the_report_counts_the_class_s_mistakes_with_the_worst_question_first(tmp_path):
    page = 'question = "V?"\nanswer = { quantity = "value" }'
    made = assigned(tmp_path, page, page, count=5)
    rows = [
        f"{s},1,{key['q1']}\n{s},2,{'-' * (s > '001')}{key['q2']}\n" for s, key in made.key.items()
    ]
    (tmp_path / "form.csv").write_text("student,question,answer\n" + "".join(rows))
    report = gridstudio.grade(made.folder, tmp_path / "form.csv").report
    assert "q2: 2 of 5 right\n    3 × The sign is wrong.\n\nq1: 5 of 5 right" in report


def test_a_fault_in_judging_one_answer_is_reported_and_stops_nothing(week, tmp_path, monkeypatch):
    monkeypatch.setattr(judge_task, "unmet", None)
    path = hand_in(week, "000", tmp_path / "a", q1=week.key["000"]["q1"], q5="0.5")
    marks = gridstudio.grade(week.folder, path)
    assert (marks.scores["000"], "q5" in marks.problems[0].text) == (1, True)
