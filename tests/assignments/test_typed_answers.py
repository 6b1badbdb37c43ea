"""Answers as people type them and as forms export them, and who is suspected of copying."""

import zipfile

import pytest

import gridstudio
from tests.assignments.classroom import assigned, hand_in, write_lesson

VALUE = 'question = "V?"\nanswer = { quantity = "value" }'
SIDES = ", ".join(f'{{ text = "{a}", with = {{ action = "{a}" }} }}' for a in ("left", "right"))


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """The start is worth 2, and right is the better action."""
    pages = VALUE, f"{VALUE}\nchoice = [{SIDES}]"
    return assigned(tmp_path_factory.mktemp("week"), *pages, head="vary = []", count=2)


def graded(week, tmp_path, text):
    (tmp_path / "form.csv").write_text(text, "utf-8")
    return gridstudio.grade(week.folder, tmp_path / "form.csv")


def notes(marks):
    return [each.text for each in marks.problems if each.kind != "missing"]


@pytest.mark.parametrize(
    "typed",
    [
        "V = 2",
        "v*(0,0)≈2.0",
        "0.25 × 8 = 2.",
        "2.00。",
        "about 2",
        "约2分",
        "答案：2",
        "$2$",
        "2 points",
    ],
)
def test_a_number_may_stand_in_a_few_words(week, tmp_path, typed):
    assert graded(week, tmp_path, f'student,question,answer\n000,1,"{typed}"').scores["000"] == 1


@pytest.mark.parametrize("typed", ["1 or 2", "1:2", "not 2", "2 = V", "2k"])
def test_the_teacher_hears_of_an_answer_that_cannot_be_read(week, tmp_path, typed):
    marks = graded(week, tmp_path, f"student,question,answer\n000,1,{typed}")
    assert marks.scores["000"] == 0
    assert notes(marks) == [f"q1: '{typed}' could not be read, and has no points."]


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("{}. right", 1),
        ("Option {}", 1),
        ("选{}", 1),
        ("（{}）", 1),
        ("Right.", 1),
        ("{}. left", 0),
    ],
)
def test_a_choice_may_be_typed_as_the_window_shows_it(week, tmp_path, typed, score):
    row = f"000,2,{typed.format(week.key['000']['q2'])}"
    assert graded(week, tmp_path, f"student,question,answer\n{row}").scores["000"] == score


@pytest.mark.parametrize(
    "header",
    [
        "Time,Student ID,Q2,Q1: what is 1 + 1?",
        "Week 1\n时间,学号,第2题,第 1 题（价值）",
        ",id,Question 2,q1",
    ],
)
def test_a_form_may_have_a_column_for_each_question(week, tmp_path, header):
    marks = graded(week, tmp_path, f"{header}\nMon,000,right,2\nTue,001,,2\nWed,,left,1")
    assert marks.scores == {"000": 2, "001": 1}
    assert notes(marks) == ["It names no student or no question."]


def test_a_file_of_marks_is_no_form(week, tmp_path):
    marks = graded(week, tmp_path, "student,score,out_of,q1,q2\n000,4,4,2,2")
    assert [each.kind for each in marks.problems] == ["foreign", "missing", "missing"]


def test_a_number_without_quotes_counts_and_so_does_a_zip_of_the_folder_above(week, tmp_path):
    text = hand_in(week, "000", tmp_path / "a.toml", q1=2).read_text("utf-8")
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("../work/a.toml", text.replace('answer = "2"', "answer = 2.0"))
    assert gridstudio.grade(week.folder, tmp_path / "in.zip").scores["000"] == 1


def test_an_honest_mistake_that_gives_a_classmate_s_numbers_is_not_called_copying(tmp_path):
    pages = (f'question = "V?"\nanswer = {{ quantity = "value", state = "0,{n}" }}' for n in (0, 1))
    head = "vary = { gamma = [0.5, 0.5], rewards = [1.5, 6] }"
    made = assigned(tmp_path, *pages, head=head, count=30)
    # One discount too many halves each answer, as does a goal that pays half.
    halves = {s: {q: float(a) / 2 for q, a in key.items()} for s, key in made.key.items()}
    rights = [{q: float(a) for q, a in key.items()} for key in made.key.values()]
    assert any(each in rights for each in halves.values())
    rows = (f"{s},{own['q1']},{own['q2']}\n" for s, own in halves.items())
    assert notes(graded(made, tmp_path, "student,q1,q2\n" + "".join(rows))) == []


def test_a_roster_of_only_the_late_students_is_warned_of(tmp_path):
    lesson = write_lesson(tmp_path, VALUE)
    gridstudio.assign(lesson, ["early"], tmp_path / "out")
    [warning] = gridstudio.assign(lesson, ["late"], tmp_path / "out").warnings
    assert "will not be marked: early." in warning
