"""What a teacher says in their own words is still true of each student's numbers."""

import pytest

from gridstudio.studies.teaching.assignments.quotes import reworded
from tests.assignments.classroom import assigned, files_of

ASK = 'question = "V?"\nanswer = { quantity = "value" }'
RULES = "gamma = 0.9, slip = 0.2, step_reward = -1, goal_reward = 20, pit_reward = -10"
YARD = f'{{ map = "S...\\n.H..\\n...G", rules = {{ {RULES} }} }}'
REWARDS = {"step_reward", "goal_reward", "pit_reward"}
ALL = REWARDS | {"gamma", "slip"}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The goal pays twice what the pit takes.", REWARDS),
        ("终点的奖励是陷阱惩罚的两倍。", REWARDS),
        ("With probability 0.1 it explores.", {"slip"}),
        ("The horizon is long.", {"gamma"}),
        ("折扣为九折。", {"gamma"}),
        ("Ten steps give -10.", ALL),
        ("走十步扣10分。", ALL),
        ("The goal is five steps off and pays +20.", set()),
        ("Problem 3 (5 points), after Exercise 3.14.", set()),
        ("4. 第 7 题（15分）", set()),
    ],
)
def test_what_a_text_rests_on_stays_and_the_rest_varies(tmp_path, text, kept):
    made = assigned(tmp_path, f'text = "{text}"\n{ASK}', world=YARD, count=3)
    rules = [file.pages[0].page.world.rules for file in files_of(made).values()]
    assert {name for name in ALL if len({getattr(each, name) for each in rules}) == 1} == kept


def test_settings_are_known_by_everyday_words():
    text = "We discount by {0}, so γ equals {0}. It earns {1}, or loses {1}. 折扣率{0}，罚 {1} 分。"
    new = {("gamma", 0.9): 0.85, ("reward", 10): 12.0}
    assert reworded(text.format(0.9, 10), new) == text.format(0.85, 12)


def test_an_answer_that_is_called_positive_stays_so(tmp_path):
    made = assigned(tmp_path, f'text = "It is positive."\n{ASK}', world=YARD, count=25)
    assert min(float(key["q1"]) for key in made.key.values()) > 0


def test_questions_about_one_world_have_one_set_of_numbers(tmp_path):
    asked = (ASK.replace('"value"', f'"value", state = "0,{col}"') for col in range(4))
    made = assigned(tmp_path, *asked, world=YARD, head='vary = ["gamma", "rewards"]', count=12)
    for file in files_of(made).values():
        assert all(each.page.world == file.pages[0].page.world for each in file.pages)


def test_choices_that_name_letters_keep_their_order(tmp_path):
    words = ["Little", "Some", "A and B"]
    choices = ", ".join(f'{{ text = "{each}", near = {at} }}' for at, each in enumerate(words))
    for file in files_of(assigned(tmp_path, f"{ASK}\nchoice = [{choices}]")).values():
        assert [each["en"] for each in file.pages[0].asked.choices] == words


def test_a_table_s_own_probability_is_no_result(tmp_path):
    rows = '[["a", "go", "end", 0.6, 10.0], ["a", "go", "a", 0.4, -3.0]]'
    world = f"{{ rules = {{ gamma = 0.9 }}, table = {{ transitions = {rows} }} }}"
    made = assigned(tmp_path, f'text = "It ends 60% of the time."\n{ASK}', world=world, count=2)
    assert made.varies == {"q1": ["rewards", "gamma"]}
