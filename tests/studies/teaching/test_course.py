"""What the lessons say, held against hand calculation, the books and the engine."""

import re
from functools import cache

import pytest

from gridstudio.files.lessons.lesson_file import course, load_lesson
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.lesson import FIELD, Quantity
from gridstudio.studies.teaching.marking import solve_page
from gridstudio.studies.teaching.quantities import measure

# By lesson and page: the number that the explanation derives, or the choice that it defends.
ANSWERS = {
    1: [12 - 1 - 2, 6 * -0.04 + 1, 0.8 + 0.1, "Left"],
    2: [10 - 5 - 20, 10 - 0.36 * 5 - 0.216 * 20, "Eat", "Exercise"],
    3: [0.8 - 0.2 * 0.04, "Value iteration", "About what"],
    4: ["48", -3, 5 / 6],
    5: [-0.1, -0.1 + 0.1 * (-1 - 0.37 + 0.1), "−22", "α = 0.05"],
    6: [-7 / 4, -3, -2, "Value iteration"],
    7: [5, 0.5 * 0.9 * 5, 0.9**3 * 10, None],
    8: ["The optimum", "Sarsa", "The optimum", "The optimum", -(1 - 0.9**12) / 0.1],
    9: ["The near", "ε = 0.5", 10, 0.9**4 * 10],
    10: ["By the upper two", 1 / (1 - 0.9), "Cheaper"],
    11: [1, "20", "Dyna-Q+", 0.95**12],
    12: [8.1 / 2, "15", "The one with rollouts"],
    13: ["10", 0.1, "The groups", "The table", 0.5 * 8],
    14: [(3 + 6 + 12) / 3, 12 / (3 - 2 * 0.5), "Exactly 0", "About −12"],
    15: [1 + 0.01 * 7 * (0.99 * 12 - 3), "It is many", *["It is nearly 0"] * 3, "It is smaller"],
    16: ["The one with replay", "Far worse", -1 - 0.9, "No target", "Far above", "Still large"],
}
ON_SCREEN = "states", "value"  # in the rules panel, and in the status line
PAGES = [(lesson, page + 1) for lesson, pages in ANSWERS.items() for page in range(len(pages))]


@cache
def lesson_of(number):
    return load_lesson(course()[number - 1])


def page_of(lesson, number):
    return lesson_of(lesson).pages[number - 1]


def run_of(lesson, number, learner=0):
    page = page_of(lesson, number)
    run = Run(page.world, *page.learners[learner])
    run.advance(**(page.begin or {"steps": 0}))
    return run


def stories(run, count):
    told = []
    for _ in range(count):
        run.advance(ticks=1)
        told.append(explain(run).story[0])
    return told


def shortest(page):
    world = page.world.copy()
    world.rules = world.rules.changed(gamma=1, step_reward=-1, goal_reward=-1)
    return -measure(Quantity("value", world, page.learners[0]))


def test_every_page_is_accounted_for():
    assert [len(load_lesson(path).pages) for path in course()] == list(map(len, ANSWERS.values()))


@pytest.mark.parametrize(("lesson", "number"), PAGES)
def test_the_engine_gives_the_answer_that_the_prose_derives(lesson, number):
    page, expected = page_of(lesson, number), ANSWERS[lesson][number - 1]
    solution = solve_page(page)
    if isinstance(expected, str):
        (right,) = solution.right_choices
        assert page.question.choices[right].text["en"].startswith(expected)
    else:
        assert solution.answer == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("lesson", "number"), PAGES)
def test_both_languages_say_it_with_the_same_numbers(lesson, number):
    page, whole = page_of(lesson, number), lesson_of(lesson)
    texts = [whole.title, whole.summary, page.title, page.text, page.trial]
    if question := page.question:
        assert question.explanation
        texts += [question.text, question.hint, question.explanation]
        texts += [text for choice in question.choices for text in (choice.text, choice.reply)]
    for text in filter(None, texts):
        if "zh" not in text:
            assert not re.search("[a-z]{3}", re.sub("Sarsa|Dyna", "", text["en"]))
            continue
        assert re.search("[\u4e00-\u9fff]", text["zh"])
        for pattern in (FIELD, r"[−+]?\d+\.\d+|\(\d+,\d+\)|[−+]\d+"):
            en, zh = (re.sub(r"\\text\{\w+\}", "", text[code]) for code in ("en", "zh"))
            assert set(re.findall(pattern, en)) == set(re.findall(pattern, zh))


def test_the_moves_that_pages_foretell_are_the_ones_made():
    assert stories(run_of(3, 1), 3)[-1] == "Working on (0,2)."
    walk = ["(1,0) right → (1,1)", "(1,1) up → (0,1)", "(0,1) left → (0,0)"]
    told = stories(run_of(4, 2), 6)
    assert [story[: len(move)] for story, move in zip(told, walk, strict=False)] == walk
    assert told[-1] == "Working on (1,0)."
    assert stories(run_of(5, 1), 1)[0].startswith(walk[0])
    assert stories(run_of(5, 2), 1)[0].startswith("(2,0) up → (1,0)")
    assert stories(run_of(6, 1), 1) == ["Working on (0,1)."]
    assert stories(run_of(12, 1), 3) == [f"Working on (0,0) {a}." for a in ("left", *["right"] * 2)]


def test_the_routes_are_as_described():
    assert [shortest(page_of(*place)) for place in ((11, 2), (12, 2))] == pytest.approx([14, 8])
    lengths = [len(choice.score.actions) for choice in page_of(10, 1).question.choices]
    assert lengths == [9, 11, 13]
    rows = []
    for learner in (0, 1):
        run = run_of(8, 1, learner)
        run.advance(episodes=500)
        route = views.snapshot(run, None).route.states
        rows.append({int(state) // 12 for state in route if 0 < state % 12 < 11})
    assert 2 not in rows[0]
    assert rows[1] == {2}


def test_the_rivals_for_the_best_rate_take_the_same_steps():
    told = [stories(run_of(5, 4, learner), 50) for learner in range(3)]
    assert told[0] == told[1] == told[2]


def test_the_figures_filled_in_are_the_published_ones():
    assert solve_page(page_of(4, 2)).fields["truth"] == "−14"
    assert solve_page(page_of(6, 4)).fields["choice1"] == str(60 + 72 + 44 + 12 + 1)
    assert solve_page(page_of(3, 3)).answer == pytest.approx(0.7453, abs=0.02)
    assert solve_page(page_of(10, 2)).fields["pacing"] == "6.56"


@pytest.mark.parametrize(("lesson", "number"), PAGES)
def test_no_number_to_predict_is_already_on_the_screen(lesson, number):
    page = page_of(lesson, number)
    if page.question and not page.question.choices and page.question.answer.state is None:
        shown = [measure(Quantity(kind, page.world, page.learners[0])) for kind in ON_SCREEN]
        assert pytest.approx(solve_page(page).answer, abs=1e-3) not in shown
