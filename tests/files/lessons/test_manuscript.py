import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.lessons.capturing import learner_sections, world_keys
from gridstudio.files.lessons.lesson_file import course, parse_lesson, read_page
from gridstudio.files.lessons.manuscript import Manuscript, with_value
from gridstudio.files.worlds.presets import load_preset
from gridstudio.studies.teaching.lesson import LearnerSpec, read
from gridstudio.studies.teaching.markup import plain
from tests.files.lessons.test_lesson_file import FORMAT_1
from tests.files.lessons.test_lesson_format_2 import FORMAT_2

HERE = Path("lessons").absolute()


def meaning(page):
    return page.world, page.learners, page.speed, page.view, page.begin, page.lens, page.text


def test_a_lesson_that_is_not_changed_is_written_as_it_was_typed():
    for text in (FORMAT_1, FORMAT_2, *(path.read_text("utf-8") for path in course())):
        assert Manuscript.parse(text, HERE).text() == text


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 13), min_size=1, max_size=5))
def test_pages_mean_the_same_in_any_order_and_company(order):
    texts = [FORMAT_1, FORMAT_2, *(path.read_text("utf-8") for path in course()[:2])]
    sheets = [sheet for text in texts for sheet in Manuscript.parse(text, HERE).sheets]
    pages = [page for text in texts for page in parse_lesson(text).pages]
    mixed = Manuscript({"title": "x"}, tuple(sheets[at] for at in order))
    assert list(map(meaning, parse_lesson(mixed.text()).pages)) == [
        meaning(pages[at]) for at in order
    ]


def test_comments_move_with_their_pages_and_outlive_an_edit():
    text = "# Mine\n" + FORMAT_1.replace("[[page]]\nrules", "# The second\n[[page]]\nrules")
    text = text.replace('pick = "lowest"', 'pick = "lowest"  # on purpose')
    manuscript = Manuscript.parse(text.replace("\n", "\r\n"), HERE)
    first, second, third = manuscript.sheets
    second = replace(second, data=with_value(second.data, ("question",), r"$\gamma$?"))
    written = replace(manuscript, sheets=(second, third, first)).text()
    assert written.startswith("# Mine\nformat = 2")
    assert written.index("# The second") < written.index("# on purpose") < written.index("sweeps?")
    assert parse_lesson(written).pages[0].question.text == {"en": r"$\gamma$?"}


def test_a_file_that_cannot_be_cut_into_pages_keeps_its_comments_and_keys():
    text = FORMAT_1.replace("format = 1", "format = 2 # new") + "mine = 1\n\n[vary]\nseed = true\n"
    manuscript = Manuscript.parse(text, HERE)
    written = replace(manuscript, head=manuscript.head | {"title": "Other"}).text()
    assert "# new" in written
    assert tomllib.loads(written) == tomllib.loads(text) | {"title": "Other"}


def test_the_dollars_of_an_old_lesson_stay_dollars():
    text = FORMAT_1.replace("Press Run.", "From $a to b$.")
    page = parse_lesson(Manuscript.parse(text, HERE).text()).pages[0]
    assert plain(read(page.trial)) == "From $a to b$."
    assert read(page.trial) != "From $a to b$."


def test_a_world_file_stays_the_same_file_when_the_lesson_moves():
    moved = Manuscript.parse(FORMAT_2, HERE).moved_to(HERE / "week 2")
    assert tomllib.loads(moved.text())["page"][0]["world_file"] == "../worlds/corridor.txt"


@pytest.mark.parametrize("name", ["windy", "key-and-door", "shortcut-maze", "gambler", "forest"])
def test_a_world_comes_back_from_its_keys(name):
    world, learners = load_preset(name), [{"algorithm": "sarsa"}]
    world.rules = world.rules.changed(gamma=0.37)
    assert world_keys(world, {}) == {"world": name, "rules": {"gamma": 0.37}}
    world.description = "Mine"
    assert read_page(world_keys(world, {}) | {"learners": learners}).world == world


def test_every_algorithm_comes_back_from_its_section():
    for algorithm in ALGORITHMS.values():
        changes = [{}] + [
            {each.name: choice}
            for each in algorithm.parameters
            for choice in each.choices
            if choice not in ("file", "table")
        ]
        for change in changes:
            learner = LearnerSpec(algorithm, algorithm.resolve(change), 7)
            page = read_page({"world": {"map": "SG"}, "learners": learner_sections([learner])})
            assert page.learners == (learner,)
