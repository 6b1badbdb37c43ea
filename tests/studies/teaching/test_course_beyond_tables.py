"""What lessons 13 to 16 claim besides their answers, and the quantities that they use."""

from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.files.lessons.lesson_file import format_needed, lesson_from_dict
from gridstudio.mdp.exact import evaluate
from gridstudio.studies.teaching.marking import solve_page
from gridstudio.studies.teaching.quantities import NEWER_KINDS, measure
from gridstudio.studies.teaching.quantity_words import in_words
from tests.studies.teaching.test_course import page_of, run_of, shortest, stories


def with_parameters(quantity, seed=0, **changes):
    learner = quantity.learner
    changed = learner._replace(parameters={**learner.parameters, **changes}, seed=seed)
    return replace(quantity, learner=changed)


def test_the_first_walk_leaves_on_the_right_without_meeting_the_last_state():
    table, grouped = run_of(13, 3), run_of(13, 3, 1)
    for run in (table, grouped, first := run_of(13, 2)):
        run.advance(episodes=1)
    assert (table.agent.visits == grouped.agent.visits).all()
    assert not first.agent.visits[999].any()
    assert first.learner.weights_for("values").tolist() == [0] * 9 + [0.1]


def test_the_table_ends_below_what_any_staircase_can_do():
    values = solve_page(page_of(13, 4)).values
    assert values["choice1"] < values["floor"] < values["choice2"]
    truth = gridstudio.solve("random-walk-1000", policy="random").values[:1000].reshape(10, 100)
    assert np.sqrt(truth.var(axis=1).mean()) == pytest.approx(values["floor"], abs=0.005)


def test_painting_the_near_side_of_the_wall_stops_the_leak():
    page = page_of(13, 5)
    fields = solve_page(page).values
    assert (fields["moved"], fields["truth"]) == (5, pytest.approx(8 * 0.8**11))
    world = page.world.copy()
    world.cells["group"][:, 5] = 1
    assert measure(replace(page.question.answer, world=world)) == 0


def test_monte_carlo_heads_for_the_best_fit_and_td_for_its_limit():
    for number, limit in ((1, 7), (2, 6)):
        (run := run_of(14, number)).advance(episodes=1000)
        assert run.learner.estimates[0] == pytest.approx(limit, abs=0.1)


def test_the_corridor_is_best_crossed_by_going_right_59_times_in_100():
    mdp = run_of(14, 4).mdp

    def worth(*chances):
        right = np.resize(chances, 4)
        return evaluate(mdp, np.column_stack([1 - right, right])).start_value

    assert max(range(1, 100), key=lambda percent: worth(percent / 100)) == 59
    fields = solve_page(page_of(14, 4)).fields
    assert (fields["answer"], fields["table"]) == ("−12", "−3")
    assert (worth(0.0), worth(1.0), worth(1.0, 0, 1)) == (None, None, pytest.approx(-3))


def test_bairds_first_step_and_its_slower_divergence():
    assert stories(run_of(15, 1), 1)[0].startswith("4 solid → 7")
    asked = page_of(15, 2).question.answer
    gentle = with_parameters(asked, alpha=0.001)
    assert 5 < measure(gentle) < measure(asked) / 10 < measure(replace(gentle, steps=10_000))


def test_each_page_of_the_triad_takes_away_one_thing():
    pages = [page_of(15, number) for number in range(2, 7)]
    legs = [
        (
            page.learners[0].parameters["features"] == "book",
            page.world.gamma == 0.99,
            page.learners[0].parameters.get("behaviour") == "book",
        )
        for page in pages
    ]
    assert legs == [(1, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 0), (1, 1, 1)]
    values = solve_page(pages[2]).values
    assert values["seventh"] == pytest.approx(-2 * values["eighth"], abs=0.05)
    assert values["seventh"] > 5
    (run := run_of(15, 6)).advance(10_000)
    before = run.learner.estimates
    run.advance(10_000)
    assert np.ptp(before) < 0.1
    assert 0.9 * before.mean() < run.learner.estimates.mean() < before.mean()


def test_each_copy_of_the_target_network_is_a_sweep_of_value_iteration():
    run = run_of(16, 3)
    for steps, values in ((490, [-1, -1, 10]), (500, [-1.9, 8, 10]), (500, [6.2, 8, 10])):
        run.advance(steps)
        assert run.learner.estimates[:3].max(axis=1) == pytest.approx(values, abs=0.01)
    assert shortest(page_of(16, 4)) == pytest.approx(14)


@pytest.mark.parametrize("number", [1, 2, 4, 5, 6])
def test_what_dqn_shows_is_no_luck_of_a_seed(number):
    """Another system rounds otherwise, which sends a network as far astray as another seed."""
    page = page_of(16, number)
    question = page.question
    choices = [
        replace(c, score=c.score and with_parameters(c.score, 100)) for c in question.choices
    ]
    answer = question.answer and with_parameters(question.answer, 100)
    other = replace(page, facts={}, question=replace(question, answer=answer, choices=choices))
    assert solve_page(other).right_choices == solve_page(page).right_choices


def test_the_networks_are_as_described():
    page = page_of(16, 5)
    values = solve_page(page).values
    assert values["steady"] < 3 < 100 < values["answer"]
    assert not run_of(16, 4).learner.state_inputs.any()  # one-hot inputs are implied
    every_update = page_of(16, 4).question.choices[0].score
    without = with_parameters(every_update, target_network=False)
    assert measure(without) == pytest.approx(measure(every_update), rel=0.25)
    assert solve_page(page_of(16, 6)).values["loss"] < 0.01


def lesson_asking(quantity, learner, file_format=2):
    world = {"map": "S..G", "rules": {"gamma": 0.5, "step_reward": 0, "goal_reward": 8}}
    page = {"world": world, "learners": [learner], "question": "?", "answer": quantity}
    return {"format": file_format, "title": "Asking", "page": [page]}


def asking(quantity, **learner):
    return lesson_from_dict(lesson_asking(quantity, learner)).pages[0].question.answer


@pytest.mark.parametrize("kind", NEWER_KINDS)
@pytest.mark.parametrize(
    "learner",
    [
        {"algorithm": "td0"},
        {"algorithm": "value-iteration"},
        {"algorithm": "sarsa", "features": "groups"},
        {"algorithm": "dqn"},
    ],
    ids=lambda learner: learner["algorithm"],
)
def test_any_learner_gives_a_number_or_a_reason(kind, learner):
    asked = asking({"quantity": kind, "steps": 20}, **learner)
    assert "_" not in in_words(asked)
    has_weights = learner["algorithm"] in ("sarsa", "dqn")
    refused = {"weight": True, "weights": "features" not in learner}
    refused |= dict.fromkeys(("td_limit", "td_limit_error"), "features" not in learner)
    refused |= {"loss": learner["algorithm"] != "dqn", "largest": False, "moved": False}
    if refused.get(kind, not has_weights):
        with pytest.raises(InputError):
            measure(asked)
    else:
        assert np.isfinite(measure(asked))


def test_weights_by_hand():
    learner = {"algorithm": "td0", "policy": "optimal", "alpha": 0.5, "features": "groups"}

    def value(kind, **keys):
        return measure(asking({"quantity": kind, "steps": 3, **keys}, **learner))

    # The groups are the first two cells, and the third; the true values are 2, 4 and 8.
    assert [value("weight", feature=n) for n in (1, 2)] == [0, 4]
    assert (value("weights"), value("largest")) == (2, 4)
    assert [value("moved", steps=n) for n in (0, 2, 4)] == [0, 1, 2]
    assert (value("best_fit"), value("td_limit")) == pytest.approx((3, 8 / 3))
    assert value("best_fit", state="0,1", action="right") == pytest.approx(0.5 * 8)
    assert value("weighted_error") == pytest.approx(np.sqrt((4 + 16 + 16) / 3))
    with pytest.raises(InputError, match="last feature is number 2"):
        value("weight", feature=3)


def test_a_newer_quantity_needs_the_newer_format():
    quantity, learner = {"quantity": "largest", "steps": 1}, {"algorithm": "td0"}
    assert format_needed(lesson_asking(quantity, learner)) == 2
    with pytest.raises(InputError, match="format = 2"):
        lesson_from_dict(lesson_asking(quantity, learner, 1))
