"""Each student's variant: true to its prose, sure of its answer, and silent about it."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError
from gridstudio.files.lessons.lesson_file import course
from gridstudio.mdp.reach import shortest_path
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.freedom import spread
from gridstudio.studies.teaching.assignments.quotes import reworded
from tests.assignments.classroom import EVERY_KIND, assigned, files_of, ids, write_lesson

VALUE = 'answer = { quantity = "value" }'
ROOM = '{ map = "S....\\n.....\\n..#..\\n....G", rules = { gamma = 0.9, slip = 0.2 } }'


def worlds(assignment, page=0):
    return {student: file.pages[page].page.world for student, file in files_of(assignment).items()}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_key_is_the_closed_form_of_the_numbers_that_the_student_reads(tmp_path):
    page = f'text = "The goal pays 8."\nquestion = "With γ = 0.5, what is S worth?"\n{VALUE}'
    made = assigned(tmp_path, page, count=60)
    for student, file in files_of(made).items():
        [shown] = file.pages
        pays = float(re.search(r"pays ([\d.]+)\.", shown.page.text["en"])[1])
        gamma = float(re.search(r"= ([\d.]+),", shown.asked.text["en"])[1])
        assert (shown.page.world.gamma, shown.page.world.rules.goal_reward) == (gamma, pays)
        # Never near the edge of rounding, which is at 0.005.
        assert abs(float(made.key[student]["q1"]) - gamma**2 * pays) < 0.00401
    assert len({key["q1"] for key in made.key.values()}) > 50


@pytest.mark.parametrize(
    ("text", "varies"),
    [
        ("Think.", ["rewards", "gamma"]),
        ("Each step back halves it.", ["rewards"]),
        ("每往回一步就减半。", ["rewards"]),
        ("The target is R + 0.5 V.", ["rewards"]),
        ("With γ = 0.99 it would be more.", ["rewards"]),
        ("The discount is 50%.", ["rewards"]),
        ("The goal pays eight.", ["gamma"]),
        ("The cell beside the goal is worth 8.", ["gamma"]),
        ("The middle cell is worth 4.", []),
        ("Run 200 episodes.", ["rewards", "gamma"]),
        (r"$G_t = R_{t+1} + \gamma^2 R_{t+3}$, with $\gamma = 0.5$.", ["rewards", "gamma"]),
    ],
)
def test_what_the_prose_may_quote_stays(tmp_path, text, varies):
    made = assigned(tmp_path, f"text = '{text}'\nquestion = 'V?'\n{VALUE}", count=3)
    assert made.varies == {"q1": varies}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("gamma = 0.9, and a discount of 0.9.", "gamma = 0.85, and a discount of 0.85."),
        (
            "It pays +10, or −10, in 10 steps from (10,1).",
            "It pays +12, or −12, in 10 steps from (10,1).",
        ),
        ("折扣因子为 0.9，终点得 10，共 10 步。", "折扣因子为 0.85，终点得 12，共 10 步。"),
        ("It is worth −10, with ε = 0.9.", "It is worth −10, with ε = 0.9."),
        (r"$\gamma=0.90$", r"$\gamma=0.85$"),
    ],
)
def test_only_a_number_that_is_plainly_a_setting_is_rewritten(before, after):
    assert reworded(before, {("gamma", 0.9): 0.85, ("reward", 10): 12.0}) == after


def test_a_page_that_leads_up_to_a_question_has_its_numbers(tmp_path):
    made = assigned(tmp_path, 'text = "Here γ = 0.5."', f'question = "V?"\n{VALUE}')
    for file in files_of(made).values():
        first, second = (each.page for each in file.pages)
        assert first.world == second.world
        assert first.text["en"] == f"Here γ = {second.world.gamma}."


def test_walls_move_but_spare_the_cell_that_is_asked_about_and_the_way_to_the_goal(tmp_path):
    page = 'question = "What is (1,2) worth?"\nanswer = { quantity = "value", state = "1,2" }'
    made = assigned(tmp_path, page, world=ROOM, count=20)
    assert len({world.kinds.tobytes() for world in worlds(made).values()}) > 12
    for student, world in worlds(made).items():
        assert shortest_path(world.to_mdp())
        exact = gridstudio.solve(world).values[1, 2]
        assert float(made.key[student]["q1"]) == pytest.approx(exact, abs=0.005)


@pytest.mark.parametrize("text", ["Go round the wall.", "It is 7 steps.", "See (2,2).", "向右走。"])
def test_walls_stay_where_the_prose_describes_the_map(tmp_path, text):
    made = assigned(tmp_path, f'text = "{text}"\nquestion = "V?"\n{VALUE}', world=ROOM, count=2)
    assert "layout" not in made.varies["q1"]


def test_the_seed_varies_unless_the_prose_tells_the_moves(tmp_path):
    answer = 'answer = { quantity = "learned", state = "0,2", steps = 30 }'
    free, told = (f'question = "{q}"\n{answer}' for q in ("Run it.", "It goes (0,0) → (0,1)."))
    made = assigned(tmp_path, free, told, learner='algorithm = "td0", alpha = 0.5')
    assert ["seed" in names for names in made.varies.values()] == [True, False]
    for student, file in files_of(made).items():
        page = file.pages[0].page
        _, parameters, seed = page.learners[0]
        run = gridstudio.train(page.world, "td0", steps=30, seed=seed, alpha=parameters["alpha"])
        assert float(made.key[student]["q1"]) == pytest.approx(run.values[0, 2], abs=0.005)


def test_a_table_world_varies_too(tmp_path):
    made = assigned(tmp_path, f'question = "V?"\n{VALUE}', world='"recycling-robot"')
    assert made.varies["q1"] == ["rewards", "gamma"]
    for student, world in worlds(made).items():
        exact = gridstudio.solve(world).start_value
        assert float(made.key[student]["q1"]) == pytest.approx(exact, abs=0.005)


def test_the_teacher_can_say_what_varies_and_how_far(tmp_path):
    page = f'question = "V?"\n{VALUE}'
    made = assigned(tmp_path, page, f"{page}\nvary = []", head="vary = { gamma = [0.9, 0.99] }")
    assert made.varies == {"q1": ["gamma"], "q2": []}
    assert all(0.9 <= world.gamma <= 0.99 for world in worlds(made).values())


def test_no_variant_has_an_infinite_answer_or_a_tie(tmp_path):
    endless = '{ map = "SG", rules = { gamma = 0.5, endless = true } }'
    page = f'question = "V?"\n{VALUE}\nvary = {{ gamma = [0.99, 1] }}'
    assert all(
        w.gamma < 1 for w in worlds(assigned(tmp_path, page, world=endless, count=40)).values()
    )
    # Left is worth 4 and right 8γ, so they tie at the very middle of the range.
    fork = '{ map = "GS.G", rules = { step_reward = 0, goal_reward = 8 }, rewards = { "0,0" = 4 } }'
    sides = ", ".join(f'{{ text = "{a}", with = {{ action = "{a}" }} }}' for a in ("left", "right"))
    page = f'question = "Which?"\n{VALUE}\nchoice = [{sides}]\nvary = {{ gamma = [0.495, 0.505] }}'
    made = assigned(tmp_path, page, world=fork, count=30)
    for student, file in files_of(made).items():
        [shown] = file.pages
        assert abs(shown.page.world.gamma - 0.5) > 0.001
        right = shown.asked.choices["AB".index(made.key[student]["q1"])]["en"]
        assert right == ("right" if shown.page.world.gamma > 0.5 else "left")


def test_a_run_that_turns_on_the_last_bit_of_exp_is_pointed_out(tmp_path):
    page = 'question = "R?"\nanswer = { quantity = "mean_return", episodes = 3000, decimals = 3 }'
    learner = 'algorithm = "reinforce", baseline = false'
    made = assigned(tmp_path, f"{page}\nvary = []", world=ROOM, learner=learner, count=1)
    calm = assigned(tmp_path, f"{page}\nvary = []", world=ROOM, count=1)
    assert ["another system" in " ".join(each.warnings) for each in (made, calm)] == [True, False]


def test_no_file_holds_an_answer_or_what_would_work_it_out(tmp_path):
    made = gridstudio.assign(EVERY_KIND, ids(12), tmp_path)
    for student, path in made.files.items():
        text = path.read_text("utf-8")
        assert not re.search(r"SECRET|\b(with|near|reply|hint|facts|answer|tool) =", text)
        for question in ("q1", "q2", "q5"):
            answer = made.key[student][question].lstrip("-")
            assert not re.search(rf"(?<![\d.]){re.escape(answer)}(?!\d)", text)
    assert {key["q3"] for key in made.key.values()} == {"A", "B", "C"}


def test_a_fact_that_is_an_earlier_answer_is_withheld(tmp_path):
    later = 'facts.start = { quantity = "value" }\ntext = "The start was worth {start}."'
    made = assigned(tmp_path, f'question = "V?"\n{VALUE}', later, head="vary = []", count=1)
    text = files_of(made)["000"].pages[1].page.text["en"]
    assert text == "The start was worth (your answer to question 1)."


def test_the_same_roster_gives_the_same_files_and_a_late_student_changes_nobody_s(tmp_path):
    for name, roster in (("a", ["ab", "7"]), ("b", ["ab", "7"]), ("b", ["late", "AB", "7", "ab"])):
        made = gridstudio.assign(EVERY_KIND, roster, tmp_path / name)
        if len(roster) == 2:
            assert contents(tmp_path / name) == contents(tmp_path / "a")
    assert contents(tmp_path / "a/students").items() < contents(tmp_path / "b/students").items()
    assert not made.warnings
    resit = gridstudio.assign(EVERY_KIND, ["ab"], tmp_path / "a", seed=1)
    assert resit.key["ab"] != made.key["ab"]
    assert "Hand their files out again" in resit.warnings[0]
    assert [path.name for path in (tmp_path / "a/students").iterdir()] == ["ab.toml"]


def test_draws_are_those_of_sha256_and_so_the_same_everywhere():
    assert [Draws("学号", 1).of(n).below(1000) for n in range(3)] == [895, 546, 850]


@given(st.floats(1e-6, 1e6), st.floats(1.01, 50))
def test_a_range_gives_some_round_numbers_within_it(low, factor):
    values = spread(low, low * factor)
    assert 9 <= len(values) <= 51
    assert all(low * 0.999 <= each <= low * factor * 1.001 for each in values)


@pytest.mark.parametrize("path", course(), ids=lambda path: path.stem)
def test_every_lesson_that_ships_can_be_assigned_by_name_and_its_key_has_full_marks(path, tmp_path):
    made = gridstudio.assign(path.stem.partition("-")[2], ids(4), tmp_path)
    assert len({tuple(key.values()) for key in made.key.values()}) > 1
    for file in files_of(made).values():
        texts = [
            words
            for each in file.pages
            for words in (*each.page.text.values(), *each.page.trial.values())
        ]
        assert not re.search("computing|Once you have answered|作答之后", " ".join(texts))
    marks = gridstudio.grade(tmp_path, tmp_path / "key.csv")
    assert (set(marks.scores.values()), marks.problems) == ({marks.out_of}, [])


def test_the_teacher_s_own_world_file_goes_into_each_file(tmp_path):
    (tmp_path / "maze.txt").write_text("S.G\n")
    lesson = write_lesson(tmp_path, f'question = "V?"\n{VALUE}')
    text = re.sub("(?m)^world = .*", 'world_file = "maze.txt"', lesson.read_text("utf-8"))
    lesson.write_text(text, "utf-8")
    made = gridstudio.assign(lesson, ["a"], tmp_path / "out")
    (tmp_path / "maze.txt").unlink()
    assert tomllib.loads(made.files["a"].read_text("utf-8"))["page"][0]["world"]["map"] == "S.G\n"
    assert gridstudio.grade(made.folder, made.folder / "key.csv").scores == {"a": 1}


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ('text = "Only words."', "asks nothing"),
        (f'question = "V?"\n{VALUE}\nvary = ["gama"]', "Did you mean 'gamma'"),
        (f'question = "V?"\n{VALUE}\nvary = {{ gamma = [0.5, 2] }}', "from 0 to 1"),
        (f'question = "V?"\n{VALUE}\ntask = {{ kind = "table" }}', "has no 'answer'"),
        ('question = "?"\ntask = { kind = "settings", wants = [] }', "with 'change'"),
        (
            'question = "?"\ntask = { kind = "settings", change = ["alpha"], '
            'wants = [{ quantity = "value" }] }',
            "page 1: No target could be found",
        ),
    ],
)
def test_a_lesson_that_cannot_be_homework_is_refused_and_nothing_is_written(
    tmp_path, page, message
):
    with pytest.raises(InputError, match=message):
        assigned(tmp_path, page)
    assert not (tmp_path / "out").exists()
