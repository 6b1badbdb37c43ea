from pathlib import Path

import pytest

from gridstudio.core import text
from gridstudio.core.errors import InputError
from gridstudio.files.lessons.lesson_file import load_lesson, parse_lesson
from gridstudio.studies.teaching.lesson import read
from gridstudio.studies.teaching.marking import solve_page

# Teachers have files like this one. It must go on opening, so do not change it.
FORMAT_1 = """format = 1
title = "A corridor"
summary = { zh = "走廊" }

[[page]]
title = { en = "Value", zh = "价值" }
world = { map = "S..G", rules = { gamma = 0.5, step_reward = 0, goal_reward = 8 } }
learners = [{ algorithm = "sarsa", alpha = 0.5, seed = 3 }, { algorithm = "value-iteration" }]
begin = { steps = 2 }
speed = "full"
lens = "error"
tool = "exercise"
facts.near = { quantity = "value", state = "0,2" }
text = "The last cell is worth {near}."
question = "And the start?"
answer = { quantity = "value", decimals = 1 }
try = "Press Run."
hint = "Halve it twice."
explanation = "It is {answer}."

[[page]]
rules = { gamma = 1, step_reward = -1 }
question = "Which is worse?"
answer = { quantity = "value", state = [0, 1] }
pick = "lowest"
choice = [
    { text = "Left", with = { action = "left" } },
    { text = "Right", with = { action = "Right" }, reply = "That earns {choice2}." },
]

[[page]]
question = "How many sweeps?"
answer = { quantity = "episodes", learner = 2 }
choice = [{ text = "A few", near = 4 }, { text = "Many", near = 100 }]
"""


def test_the_first_format_opens_and_is_answered_by_the_engine():
    first, second, third = parse_lesson(FORMAT_1).pages
    assert first.learners[0].parameters["alpha"] == 0.5
    assert first.learners[0].seed == 3
    assert (first.begin, first.lens, first.tool) == ({"steps": 2}, "error", "exercise")
    solution = solve_page(first)
    assert solution.answer == pytest.approx(8 / 4)
    assert read(first.text, solution.fields) == "The last cell is worth 8."
    assert solve_page(second).right_choices == (0,)
    assert solve_page(second).fields == {"choice1": "5", "choice2": "7"}
    assert solve_page(third).right_choices == (0,)
    assert (first.world.gamma, third.world.gamma, third.learners) == (0.5, 1, first.learners)


def test_a_text_falls_back_on_the_language_that_it_has(monkeypatch):
    lesson = parse_lesson(FORMAT_1)
    assert read(lesson.summary) == "走廊"
    monkeypatch.setattr(text, "_language", "zh")
    assert (read(lesson.title), read(lesson.pages[0].title)) == ("A corridor", "价值")


def test_a_file_from_notepad_reads_the_same(tmp_path):
    (tmp_path / "a.toml").write_bytes(FORMAT_1.replace("\n", "\r\n").encode("utf-8-sig"))
    assert solve_page(load_lesson(tmp_path / "a.toml").pages[0]).answer == pytest.approx(2)


def test_tied_choices_are_all_right():
    tied = FORMAT_1.replace('action = "left"', 'action = "up"').replace('"Right" }', '"down" }')
    assert solve_page(parse_lesson(tied).pages[1]).right_choices == (0, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("format = 1", "format = 3", "format 3"),
        ("format = 1", "", "'format' is missing"),
        ("summary", "sumary", "'sumary'.*'summary'"),
        ("hint =", "hints =", "page 1.*'hints'.*'hint'"),
        ("alpha", "alhpa", "learners.*'alhpa'.*'alpha'"),
        ('"sarsa"', '"sarza"', "Did you mean 'sarsa'"),
        ('quantity = "episodes"', 'quantity = "episode"', "page 3: answer.*'episodes'"),
        ('quantity = "episodes"', 'quantiy = "episodes"', "'quantiy'.*'quantity'"),
        ("decimals = 1", "decimal = 1", "'decimal'.*'decimals'"),
        ("decimals = 1", "decimals = 99", "from 0 to 9"),
        ("learner = 2", "learner = 3", "from 1 to 2"),
        ("learner = 2", "learner = 1", "how far"),
        ('"0,2"', '"5,5"', "facts.near"),
        ('"left"', '"lefft"', "choice 1.*'left'"),
        ("{near}.", "{naer}.", "'naer'.*'near'"),
        ("And the start?", "Is it {answer}?", "no fact 'answer'"),
        ("near = 100", "with = {}", "every choice"),
        ('zh = "价值"', 'chinese = "价值"', "language code"),
        ('lens = "error"', 'lens = "eror"', "'error'"),
        ("goal_reward = 8", "goal_rewrd = 8", "world.*'goal_reward'"),
        ("gamma = 1,", "gamma = 2,", "page 2: rules"),
        ('question = "How many sweeps?"', "", "'question' is missing"),
        ('text = "Left"', "text = 3", "must be text"),
        ("steps = 2", "step = 2", "begin.*'steps'"),
        ('title = "A corridor"', 'map = "SG"', "a world, not a lesson"),
    ],
)
def test_a_slip_is_named_with_its_place(right, wrong, message):
    assert right in FORMAT_1
    with pytest.raises(InputError, match=message):
        parse_lesson(FORMAT_1.replace(right, wrong, 1))


def test_any_value_of_the_wrong_kind_is_refused_cleanly():
    lines = FORMAT_1.splitlines()
    refused = 0
    for index, line in enumerate(lines):
        for value in ("3", "true", '"x"', "[]", "[1]", "{}", "[{}]", "nan") * (" = " in line):
            changed = [*lines[:index], f"{line.split(' = ')[0]} = {value}", *lines[index + 1 :]]
            try:
                parse_lesson("\n".join(changed))
            except InputError:
                refused += 1
    assert refused > 150


def test_the_manual_s_example_is_a_lesson():
    manual = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
    first, second = parse_lesson(manual.split("```toml")[1].split("```")[0]).pages
    assert (solve_page(first).fields["answer"], solve_page(second).right_choices) == ("2", (1,))
