import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.core.errors import InputError
from gridstudio.files.lessons.lesson_file import course, lesson_from_dict, load_lesson, parse_lesson
from gridstudio.files.lessons.lesson_writing import lesson_to_toml, self_contained
from gridstudio.runs.view_choices import Feature, PaneLayout, QView
from gridstudio.studies.teaching.lesson import PageLook, Part, read
from gridstudio.studies.teaching.marking import solve_page
from gridstudio.studies.teaching.markup import escaped, pieces, plain
from tests.files.lessons.test_lesson_file import FORMAT_1

# Teachers have files like this one. It must go on opening, so do not change it.
FORMAT_2 = r"""format = 2
title = "A corridor"

[[page]]
world_file = "worlds/corridor.txt"
world = { map = "S..G" }
rules = { gamma = 0.5, step_reward = 0, goal_reward = 8 }
learners = [{ algorithm = "sarsa" }]
facts.last = { quantity = "value", state = "0,2" }
text = 'It costs \$5. $V_{\text{last}} = \frac{last}{1}$ and $\mathrm{max}_{ab}$.'
question = 'What is $v_*(s_0)$?'
answer = { quantity = "value" }

[page.view]
layout = "side-by-side"
layers = ["values", "arrows", "numbers", "wind", "rewards", "visits"]
q = "table"
graph = true
hide = [
    "algorithm", "equation", "parameters", "rules", "inspect", "pseudocode", "step", "progress",
    "score",
]

[[page]]
text = "The same view."

[[page]]
view = {}
"""


def test_the_second_format_opens():
    first, second, third = parse_lesson(FORMAT_2).pages
    assert (first.view.layout, first.view.q) == (PaneLayout.SIDE_BY_SIDE, QView.TABLE)
    assert first.view.graph
    assert Feature.VISITS in first.view.layers
    assert Part.EQUATION in first.view.hidden
    assert (second.view, third.view) == (first.view, PageLook())
    solution = solve_page(first)
    assert solution.answer == pytest.approx(2)
    assert plain(read(first.text, solution.fields)) == (
        r"It costs $5. $V_{\text{last}} = \frac{8}{1}$ and $\mathrm{max}_{ab}$."
    )


@pytest.mark.parametrize("slash", ["/", "\\\\"])
def test_a_world_file_is_read_and_its_copy_stands_in_when_it_is_not_sent(tmp_path, slash):
    path = tmp_path / "lesson.toml"
    path.write_text(FORMAT_2.replace("worlds/", f"worlds{slash}"))
    assert load_lesson(path).pages[2].world.cols == 4
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds" / "corridor.txt").write_text("S...G\n")
    assert solve_page(load_lesson(path).pages[0]).answer == pytest.approx(1)
    whole = self_contained(tomllib.loads(path.read_text()), tmp_path)
    assert "world_file" not in whole["page"][0]
    assert solve_page(parse_lesson(lesson_to_toml(whole)).pages[0]).answer == pytest.approx(1)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("format = 2", "format = 1", "'world_file' needs 'format = 2'"),
        ('world = { map = "S..G" }', "", "page 1.*'worlds/corridor.txt' is missing"),
        ('"worlds/', '"/worlds/', "from the lesson's folder"),
        ('"worlds/', '"C:/worlds/', "from the lesson's folder"),
        ('"side-by-side"', '"singel"', "page 1: view.*'single'"),
        ('"equation"', '"equations"', "'equation'"),
        ("graph = true", "graph = 7", "graph"),
        ("view = {}", "view = 3", "page 3.*'view'"),
        ("It costs", "{lats}", "'lats'.*'last'"),
    ],
)
def test_a_slip_is_named_with_its_place(right, wrong, message, tmp_path):
    with pytest.raises(InputError, match=message):
        parse_lesson(FORMAT_2.replace(right, wrong, 1), tmp_path)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"With $\gamma = 0.9$, the $n$th is $2^n$.", [r"\gamma = 0.9", "n", "2^n"]),
        (r"折扣$\gamma$和$ x $、$ \alpha $", [r"\gamma", "x", r"\alpha"]),
        ("$$\na + b\n$$ and \\[c\\] and \\(d\\)", ["a + b", "c", "d"]),
        ("$0.5$ and $-1$", ["0.5", "-1"]),
        ("It pays $5 when $x$ is, and $10 when $y = 1$.", ["x", "y = 1"]),
        ("花$5时$x$", ["x"]),
        ("From $5 to $10, or $5-$10, or $5/$6.", []),
        ("5$, or 6$. US$7 and CA$.", []),
        ("${low}/${high}", []),
        ("The $ sign, and another $ sign; $$ or $$$", []),
        ("A stray $here\n\nand there$.", []),
        (r"\$x\$", []),
    ],
)
def test_formulas_are_told_from_money(text, formulas):
    assert [piece.tex for piece in pieces(text) if piece.tex] == formulas


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("$\\[]()x5 \n'\"\t价", max_size=14))
def test_any_text_of_the_first_format_reads_as_it_did_and_is_written_whole(text):
    assert "".join(piece.source for piece in pieces(text)) == text
    assert plain(escaped(text)) == text
    assert not any(piece.tex for piece in pieces(escaped(text)))
    page = {"world": {"map": "SG"}, "learners": [{"algorithm": "sarsa"}], "text": f"a{text}a"}
    data = {"format": 1, "title": text, "page": [page]}
    for lesson in (lesson_from_dict(data), parse_lesson(lesson_to_toml(data))):
        assert plain(read(lesson.pages[0].text)) == f"a{text}a"
    assert tomllib.loads(lesson_to_toml(data))["title"] == text


def test_a_lesson_is_written_as_it_was_read_in_the_oldest_format_that_holds_it():
    for text in (FORMAT_1, FORMAT_2, *(path.read_text("utf-8") for path in course())):
        assert tomllib.loads(lesson_to_toml(tomllib.loads(text))) == tomllib.loads(text)
