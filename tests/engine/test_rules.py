"""Users' rules: the same thing as ours, with guards."""

import random
import re
from collections import deque
from dataclasses import replace

import numpy as np
import pytest
from numpy.random import randint

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.runs.agents.loading import load_rule
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from tests.algorithms.samples import everything, grid, meadow, random_table, run_to, worked_out
from tests.engine.ten_rules import TEN, count_bonus, maxmin, r_learning, shaped, true_online

RULES = ("td0", "sarsa", "expected-sarsa", "q-learning", "double-q")
each_of_ten = pytest.mark.parametrize("rule", TEN, ids=lambda rule: rule.__name__)


@gridstudio.rule
def hopeful(q, s, a, r, s2, a2, done, alpha, gamma, hope=0.5):
    future = 0.0 if done else hope * max(q[s2]) + (1 - hope) * q[s2, a2]
    q[s, a] += alpha * (r + gamma * future - q[s, a])


def interpreted(rule):
    algorithm = rule.as_algorithm() if hasattr(rule, "as_algorithm") else rule
    return replace(algorithm, interpreted=True)


def written(*body, arguments="q, s, a, r, s2, done, alpha, gamma", above=""):
    """A rule whose body begins at line 5."""
    head = f"import math, random, numpy as np, gridstudio\n{above}\n@gridstudio.rule\n"
    return load_rule(f"{head}def mine({arguments}):\n" + "".join(f"    {line}\n" for line in body))


@pytest.mark.parametrize("name", RULES)
def test_a_copy_of_a_built_in_gives_its_bits_and_its_explanation(name):
    copy = load_rule(ALGORITHMS[name].text)
    settings = {"initial": "random", "alpha_schedule": "1/n"}
    ours, theirs = (run_to(Run(meadow(), each, settings), 20_000) for each in (name, copy))
    assert theirs.driver.obstacle is None
    assert ours.learner.estimates.tobytes() == theirs.learner.estimates.tobytes()
    assert [line[:2] for line in explain(ours).lines] == [
        line[:2] for line in explain(theirs).lines
    ]
    assert copy.shown_formula == ALGORITHMS[name].shown_formula


def test_without_hope_it_is_sarsa():
    sarsa = gridstudio.train("cliff-walking", "sarsa", episodes=500)
    np.testing.assert_array_equal(
        gridstudio.train("cliff-walking", hopeful, 500, hope=0).q, sarsa.q
    )


def test_the_explanation_has_the_rules_own_terms():
    world = grid("S.G", moves="two", gamma=0.5)
    run = gridstudio.train(world, hopeful, steps=1, hope=0.75, initial_value=2, alpha=0.5)
    assert run.explain().splitlines()[1:3] == [
        "future ← hope × max Q(S′,a) + [1 − hope] × Q(S′,A′) = 0.75 × 2 + [1 − 0.75] × 2 = 2",
        "Q(S,A) ← Q(S,A) + α × [R + γ × future − Q(S,A)] = 2 + 0.5 × [−1 + 0.5 × 2 − 2] = 1",
    ]


@each_of_ten
def test_ten_other_methods_compile_explain_themselves_and_match_python(rule):
    world = replace(meadow(), schedule=())
    run, plain = Run(world, rule.as_algorithm()), Run(world, interpreted(rule))
    for _ in range(30):
        run.advance(ticks=7)
        lines = explain(run).lines
        assert any(line.stored and line.expression[0].symbol != "…" for line in lines)
        for line in lines:
            assert worked_out(line) == pytest.approx(line.result.value, rel=1e-9, abs=1e-12)
    assert run.driver.obstacle is None
    np.testing.assert_allclose(run.learner.estimates, run_to(plain, 210).learner.estimates, 1e-9)


@each_of_ten
def test_each_of_the_ten_is_under_fifteen_lines(rule):
    text = rule.as_algorithm().text
    code = [line for line in text[text.index("def ") :].splitlines() if line.strip()]
    assert len(code) < 15


@pytest.mark.parametrize("rule", [maxmin, shaped], ids=["maxmin", "shaped"])
def test_they_find_the_route_along_the_cliff(rule):
    assert gridstudio.train("cliff-walking", interpreted(rule), 400, alpha=1).greedy_return == -13


def test_true_online_td_finds_the_random_walks_values():
    run = gridstudio.train("random-walk", true_online, episodes=50_000, alpha=0.002)
    np.testing.assert_allclose(run.values[0, 1:6], np.arange(1, 6) / 6, atol=0.04)


def test_r_learning_finds_the_average_reward():
    world = gridstudio.load("teleport-5x5")  # the best loop earns 10 in five steps
    run = gridstudio.train(world, r_learning, steps=300_000, beta=0.001, epsilon=0.3)
    assert run.run.learner.own_rho[0] == pytest.approx(2, abs=0.05)


def test_a_whole_default_takes_a_fraction_and_still_counts():
    run = gridstudio.train("windy", interpreted(count_bonus), steps=1, beta=0.5)
    assert "β / √N(S,A) = 0.5 / 1" in run.explain()
    repeated = written("for _ in range(n):", "    q[s, a] += 1", arguments="q, s, a, n=2")
    run = gridstudio.train("windy", repeated, steps=10, n=3)
    assert (np.nansum(run.q), run.run.driver.obstacle) == (30, None)


def test_defaults_of_alpha_and_epsilon_are_the_forms():
    rule = written("q[s, a] += alpha", arguments="q, s, a, alpha=0.25, epsilon=1")
    assert rule.resolve({}).items() >= {("alpha", 0.25), ("epsilon", 1)}


def test_a_default_for_gamma_is_not_passed_over_in_silence():
    rule = interpreted(written("q[s, a] = gamma", arguments="q, s, a, gamma=0.9"))
    run = gridstudio.train("windy", rule, steps=1)
    assert np.nanmax(run.q) == 1
    assert any("gamma is the world's, 1," in note for note in run.warnings)


def test_it_is_scored_only_if_it_says_what_it_converges_to():
    assert [each.as_algorithm().scored for each in (hopeful, maxmin)] == [False, True]


def test_a_constant_that_changes_between_runs_is_followed():
    def make(bonus):
        @gridstudio.rule
        def paid(q, s, a):
            q[s, a] += bonus

        return interpreted(paid)

    first, second = make(1.5), make(2.5)
    assert first.code_key != second.code_key
    assert np.nansum(gridstudio.train("windy", second, steps=4).q) == 10


MISTAKES = {
    "index": (["x = 1", "q[s, a + 7] = 0"], 6, "IndexError"),
    "read": (["x = q[s + 10**12, a]", "q[s, a] = x"], 5, "IndexError"),
    "nan": (["q[s, a] = 1", "q[s, a] += (r - r) / (r - r)"], 6, "NaN"),
    "raise": (["if r < 0:", "    raise ValueError('no')"], 6, "ValueError: no"),
    "loop": (["while r < 0:", "    q[s, a] += 0"], 5, "loop"),
    "name": (["q[s, a] = rewrd"], 5, "NameError"),
    "unset": (["if done:", "    t = r", "q[s, a] = t"], 7, "UnboundLocalError"),
    "diverges": (["q[s, a] = 1e200 * (1 + abs(max(q[s])))"], 5, "diverges"),
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_a_mistake_is_named_at_its_line_and_leaves_a_run_that_can_be_read(kind):
    body, line, words = MISTAKES[kind]
    run = Run(grid("S..G"), written(*body))
    with pytest.raises(gridstudio.RuleError, match=words) as caught:
        run.advance(1000)
    assert caught.value.line == line
    assert body[line - 5].strip() in str(caught.value)
    assert run.finished
    assert np.isfinite(run.learner.estimates).all()
    assert kind == "diverges" or not run.learner.estimates.any()
    explain(run)


@pytest.mark.parametrize("kind", ["index", "nan", "loop"])
def test_an_interpreted_mistake_is_named_alike(kind):
    body, line, words = MISTAKES[kind]
    with pytest.raises(gridstudio.RuleError, match=words) as caught:
        gridstudio.train("windy", interpreted(written(*body)), steps=10)
    assert caught.value.line == line


@pytest.mark.parametrize("returned", ["9", "None", "0.5", "1"])
def test_a_choice_must_be_an_action_of_the_state(returned):
    text = f"import gridstudio\ndef pick(s):\n    return {returned}\n"
    text += "@gridstudio.rule(choose=pick)\ndef mine(q, s, a):\n    q[s, a] += 1\n"
    with pytest.raises(gridstudio.RuleError, match="must return the number") as caught:
        Run(random_table(0), interpreted(load_rule(text))).advance(1000)
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("q, state", "nothing to pass for 'state'"),
        ("s, a", "takes q or v"),
        ("q, v", "takes q or v"),
        ("v, a2", "neither a2"),
        ("q, seed=1", "cannot be called"),
        ("q, *rest", "nothing to pass"),
    ],
)
def test_a_signature_that_cannot_work_is_refused_at_its_line(arguments, words):
    with pytest.raises(gridstudio.RuleError, match=words) as caught:
        written("pass", arguments=arguments)
    assert caught.value.line == 4


def test_a_function_without_the_decorator_is_told_of_it():
    with pytest.raises(InputError, match=r"Put @gridstudio\.rule above"):
        gridstudio.train("windy", hopeful.py_func, steps=1)


STYLES = {
    "q[s][a] += alpha * (r + gamma * (1 - done) * np.max(q[s2, :]) - q[s][a])": True,
    "q[s, a] += alpha * (r + gamma * (not done) * q[s2].max() - q[s, a])": True,
    "q[s, a] += alpha * (r + (0 if done else gamma * max(x for x in q[s2])) - q[s, a])": False,
    "q[s] += (np.arange(4) == a) * alpha * (r + gamma * (1 - done) * max(q[s2]) - q[s, a])": True,
    "q[[s], a] += alpha * (r + gamma * (1 - done) * max(q[s2]) - q[s, a])": False,
}


@pytest.mark.parametrize("line", STYLES)
def test_other_ways_to_write_q_learning_agree_and_say_if_they_are_interpreted(line):
    ours = gridstudio.train("cliff-walking", "q-learning", steps=1500)
    theirs = gridstudio.train("cliff-walking", written("x = 0", line), steps=1500)
    np.testing.assert_array_equal(ours.q, theirs.q)
    notes = [note for note in theirs.warnings if "plain Python" in note]
    assert [note[:18] for note in notes] == ([] if STYLES[line] else ["Line 6 of rule.py "])
    assert f"{ours.run.learner.new:.6g}".replace("-", "−") in theirs.explain()


@pytest.mark.parametrize("draw", ["random.random()", "np.random.rand()"])
def test_pythons_own_generators_repeat_with_the_seed_and_are_left_alone(draw):
    rule, before = written(f"q[s, a] += {draw}"), random.getstate()
    whole = gridstudio.train("windy", rule, steps=60)
    assert "take the argument rng" in " ".join(whole.warnings)
    cut = gridstudio.train("windy", rule, steps=25).advance(steps=35)
    np.testing.assert_array_equal(whole.q, cut.q)
    assert len(set(whole.q[whole.q > 0].tolist())) > 5
    assert random.getstate() == before


def test_explaining_neither_prints_nor_touches_the_users_records(capsys):
    seen = []

    @gridstudio.rule
    def noting(q, s, a, r):
        seen.append(r)
        print("step")
        q[s, a] += r

    assert "Q(S,A) ← Q(S,A) + R" in gridstudio.train("windy", noting, steps=3).explain()
    assert (seen, capsys.readouterr().out) == ([-1] * 3, "step\n" * 3)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_breakpoint_sees_a_write_to_another_state(compiled):
    rule = true_online.as_algorithm() if compiled else interpreted(true_online)
    world = replace(meadow(), schedule=())
    run, changes = Run(world, rule), []
    for _ in range(100):
        before = run.learner.values[0]
        run.advance(ticks=1)
        changes += [run.ticks] * bool(run.learner.values[0] != before)
    history, stops = History(Run(world, rule)), []
    history.set_breakpoints(Breakpoints(entry=(0, None)))
    while not history.run.reached(Until(ticks=100)):
        stops += [history.run.ticks] if history.work(Until(ticks=100), Pace(1)) else []
    assert stops == changes
    assert len(changes) > run.learner.visits[0].sum()


def test_a_hurried_run_begins_at_once_and_ends_as_the_kernel_alone_would():
    rule = written(f"q[s, a] += alpha * (r + np.exp(-q[s2, 0] ** 2) * {random.random()} - q[s, a])")
    hurried = Run(grid("S...G"), rule)
    hurried.driver.hurried = True
    hurried.advance(50)
    assert hurried.provisional
    hurried.set_parameters(alpha=0.3)
    while hurried.provisional:
        hurried.advance(5)
    assert everything(hurried) == everything(run_to(hurried.again(), hurried.ticks))


class Walker:
    def __init__(self, states, actions):
        self.q = np.zeros((states, actions))

    def act(self, state):
        return random.randrange(4)

    def learn(self, state, action, reward):
        self.q[state, action] += reward


@pytest.mark.parametrize("algorithm", [hopeful, Walker, "dyna-q", "mc-control", "value-iteration"])
def test_any_run_rewinds_explains_and_goes_on_as_before(algorithm):
    run = gridstudio.train("windy", algorithm, steps=300)
    short, end = gridstudio.train("windy", algorithm, steps=100), run.q
    assert run.rewind(to=100).steps == 100
    np.testing.assert_array_equal(run.q, short.q)
    assert run.explain() == short.explain() != ""
    np.testing.assert_array_equal(run.rewind(to=0).rewind(to=200).advance(steps=100).q, end)
    with pytest.raises(InputError, match="from 0 to 300"):
        run.rewind(to=301)


def test_a_maximum_of_numbers_shows_its_candidates():
    @gridstudio.rule
    def best_so_far(q, s, a, r, s2, gamma):
        q[s, a] = min(0.0, max(q[s, a], r + gamma * max(q[s2])))

    text = gridstudio.train("windy", interpreted(best_so_far), steps=1).explain()
    assert "← min(0, max(Q(S,A), R + γ × max Q(S′,a))) = min(0, max(0, −1 + 1 × 0)) = 0" in text


def test_an_entry_that_was_read_before_it_was_written_is_marked_as_old():
    @gridstudio.rule
    def twice(q, s, a, r):
        before = q[s, a]
        q[s, a] += r
        q[s, a] += q[s, a] - before

    assert gridstudio.train("windy", interpreted(twice), steps=1).explain().splitlines()[1:] == [
        "Q(S,A) ← Q(S,A) + R = 0 + (−1) = −1",
        "Q(S,A) ← Q(S,A) + [Q(S,A) − Q_old(S,A)] = −1 + [−1 − 0] = −2",
    ]


@pytest.mark.parametrize("total", ["sum_of(q)", "q.sum()"])
def test_an_endless_loop_with_slow_rounds_is_ended_and_named(total):
    helper = "def sum_of(q):\n t = 0.0\n for x in q.ravel(): t += x\n return t"
    rule = written(f"while {total} <= 0:", "    q[s, a] -= 1", above=helper)
    run = Run(grid(*["." * 300] * 300), rule)
    with pytest.raises(gridstudio.RuleError, match="loop") as caught:
        run.advance(1)
    assert caught.value.line == 8
    assert run.driver.obstacle is None


def test_a_whole_number_to_a_negative_power_is_a_fraction():
    line = "q[s, a] = 2**-k + visits[s, a] ** -1 + pow(2, -k) + k**2"
    run = gridstudio.train("windy", written(line, arguments="q, s, a, visits, k=3"), steps=1)
    assert np.nanmax(run.q) == 1 / 8 + 1 + 1 / 8 + 9
    assert run.run.driver.obstacle is None
    assert "= 0.125 + 1 + 0.125 + 9 = 10.25" in run.explain()


def test_a_hurried_run_divides_by_zero_as_its_kernel_does():
    rule = written("q[s, a] = min(7.0, 1 / episodes)", arguments="q, s, a, episodes")
    run = Run(grid("S..G"), rule)
    run.driver.hurried = True
    run.advance(1)
    assert run.learner.q.max() == 7


def test_a_note_follows_its_line_when_comments_are_added():
    for comments in (0, 10):
        run = Run(grid("S.G"), written("print(end='')", above="#\n" * comments))
        run.advance(1)
        assert run.notes[0].startswith(f"Line {5 + comments} ")


def test_the_mean_of_estimates_follows_any_number_of_writes():
    tables = "q1=gridstudio.estimates(), q2=gridstudio.estimates(), z=gridstudio.table(1)"
    body = "for _ in range(100_000):", "    z[0] += 1", "q1[s, a] = 8"
    run = Run(grid("S..G"), written(*body, arguments=f"s, a, {tables}"))
    run.advance(1)
    assert run.learner.q.max() == 4


def test_explaining_and_saving_leave_any_kind_of_record_alone(tmp_path):
    seen, nested = deque(), {"steps": []}

    @gridstudio.rule
    def noting(q, s, a, r, counts={}):  # noqa: B006
        seen.append(s)
        nested["steps"].append(s)
        counts[s] = counts.get(s, 0) + 1
        q[s, a] += r

    run = gridstudio.train("windy", noting, steps=20)
    assert "Q(S,A) ← Q(S,A) + R" in run.explain()
    run.save(tmp_path / "noting.gsrun")
    assert len(seen) == len(nested["steps"]) == sum(noting.py_func.__defaults__[0].values()) == 20
    assert any("cannot be saved" in note for note in run.warnings)


mean = object()


def average(*numbers, weight=1):
    return weight * sum(numbers) / len(numbers)


def test_the_text_of_a_rule_is_the_same_program():
    @gridstudio.rule
    def varied(q, s, a, r, s2, *, alpha):
        q[s, a] += alpha * (r + average(q[s2].mean(), q[s2, randint(0, 4)], weight=0.5) - q[s, a])

    text = varied.as_algorithm().text
    first, second = (
        gridstudio.train("windy", each, steps=99) for each in (varied, load_rule(text))
    )
    np.testing.assert_array_equal(first.q, second.q)


def test_a_rule_that_never_returns_has_no_formula():
    rule = written("q[s, a] = r", "while True: time.sleep(0.01)", above="import time")
    assert rule.shown_formula == ""


def traces(reset="z[:] = 0"):
    arguments = "q, s, a, r, s2, a2, done, truncated, alpha, gamma, lam=0.5, z=gridstudio.table()"
    error = "delta = (r if done else r + gamma * q[s2, a2]) - q[s, a]"
    body = "z[s, a] += 1", "q += alpha * delta * z", "z *= gamma * lam"
    return written(error, *body, "if done or truncated:", f"    {reset}", arguments=arguments)


@pytest.mark.parametrize(
    "rule", [traces(), interpreted(traces("z.fill(0)"))], ids=["kernel", "python"]
)
def test_the_books_traces_in_numpy_are_sarsa_lambda_and_explain_themselves(rule):
    settings = {"steps": 30, "step_cap": 7, "epsilon": 1, "initial": "random"}
    ours = gridstudio.train(
        "windy", "sarsa-lambda", trace="accumulating", **{"lambda": 0.5}, **settings
    )
    theirs = gridstudio.train("windy", rule, **settings)
    np.testing.assert_allclose(theirs.q, ours.q, rtol=1e-12)
    assert theirs.run.driver.obstacle is None
    assert 0 < theirs.table("z").sum() < 1
    text = theirs.explain()
    for line in (
        "δ ← R + γ × Q(S′,A′) − Q(S,A)",
        "Q(S,A) ← Q(S,A) + α × δ × z(S,A)",
        "z(S,A) × [γ × λ]",
    ):
        assert line in text


def test_rng_is_called_as_numpys_is():
    draws = "rng.choice(np.array([5, 7]))", "rng.choice(3, p=np.array([0, 0.25, 0.75]))"
    draws += "rng.integers(2, 5)", "rng.normal(10, 0.1)", "rng.choice(4)"
    body = (f"m[{at}] += {draw}" for at, draw in enumerate(draws))
    rule = written(*body, arguments="q, rng, m=gridstudio.table(5)")
    run = gridstudio.train("windy", rule, steps=4000)
    assert run.run.driver.obstacle is None
    assert run.table("m") / 4000 == pytest.approx([6, 1.75, 3, 10, 1.5], abs=0.07)
    np.testing.assert_allclose(
        gridstudio.train("windy", interpreted(rule), steps=4000).table("m"), run.table("m")
    )


@pytest.mark.parametrize(
    ("line", "words", "at"),
    [("q = q + alpha * r", "leaves the table q", 5), ("return q[s, a] + r", "is not used", 4)],
)
def test_a_rule_that_could_learn_nothing_is_refused(line, words, at):
    with pytest.raises(gridstudio.RuleError, match=words) as caught:
        written(line)
    assert caught.value.line == at


def test_a_fraction_is_no_count():
    rule = written("for _ in range(n):", "    q[s, a] += 1", arguments="q, s, a, n=2")
    with pytest.raises(gridstudio.RuleError, match="TypeError"):
        gridstudio.train("windy", rule, steps=1, n=2.5)


def test_a_list_that_outlives_the_run_is_named():
    rule = written("seen.append(s)", "q[s, a] = len(seen)", above="seen = []")
    assert "If the rule changes seen," in " ".join(
        gridstudio.train("windy", rule, steps=1).warnings
    )


@pytest.mark.parametrize(
    ("future", "arguments", "told"),
    [("q[s2, a2]", ", a2", True), ("max(q[s2])", "", True), ("max(q[s2])", ", a2", False)],
)
def test_the_action_in_the_target_is_told_only_where_the_code_shows_it(future, arguments, told):
    rule = written(f"q[s, a] = r + {future}", arguments="q, s, a, r, s2" + arguments)
    text = gridstudio.train("windy", interpreted(rule), steps=50).explain()
    assert bool(re.search("update (assumes|uses)|look equally good", text)) == told


@pytest.mark.parametrize(
    "line",
    ["q[q < -2] = 0", "q[np.array([s2])] += 1", "q[:, a] -= q[::-1, 0] / 9", "q[s, 1:] = q[s, :3]"],
)
def test_writing_many_entries_gives_what_numpy_gives(line):
    rule = written("q[s, a] += r", line)
    ours, numpys = (gridstudio.train("windy", each, steps=99) for each in (rule, interpreted(rule)))
    np.testing.assert_array_equal(ours.q, numpys.q)
    assert ours.explain() == numpys.explain()
