import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.files.worlds.presets import load_preset
from gridstudio.files.worlds.world_file import loads
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run, Until
from gridstudio.studies.teaching.answers import agrees, in_full, parse_answer, written
from gridstudio.studies.teaching.puzzle import next_puzzle
from gridstudio.studies.teaching.worksheet import make_worksheet


@pytest.mark.parametrize(
    "typed",
    ["-1.25", "−1.25", " – 1.25 ", "－１．２５", "-5/4", "5／-4", "-1,25", "-1。25", "-125%"],
)
def test_a_number_is_read_however_it_is_typed(typed):
    assert parse_answer(typed) == -1.25


@pytest.mark.parametrize(
    "typed", ["", "a", "nan", "1/0", "1½", "1 1/2", "3²", "1,250", "1.2.3", "9" * 999, "1e999"]
)
def test_what_is_no_number_or_is_ambiguous_is_refused(typed):
    with pytest.raises(InputError):
        parse_answer(typed)


@given(st.floats(-1e5, 1e5), st.integers(0, 4))
def test_the_printed_answer_is_accepted_and_one_two_units_off_is_not(value, decimals):
    answer = parse_answer(written(value, decimals))
    assert agrees(answer, value, decimals)
    assert not agrees(answer + 2 * 10**-decimals, value, decimals)


def test_a_half_may_be_rounded_either_way_but_a_near_miss_is_a_miss():
    assert agrees(1.12, 1.125, 2)
    assert agrees(1.13, 1.125, 2)
    assert not agrees(0.85, 0.9, 1)
    assert in_full(-1.125, 2) == "−1.13"
    assert in_full(-0.001, 2) == "0.00"


def by_python(working):
    _, expression, result = re.split(" ← | = ", working.translate(str.maketrans("−×[]", "-*()")))
    return eval(expression, {"max": lambda *values: max(values)}), float(result)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_poses_its_own_next_update(name):
    run = Run(load_preset("russell-norvig-4x3"), name, seed=1)
    for ahead in (0, 3):
        run.advance(ticks=ahead)
        before = run.ticks
        puzzle = next_puzzle(run)
        assert run.ticks == before
        run.run_until(Until(ticks=puzzle.tick))
        assert explain(run).lines[-1].result.value == puzzle.value
        assert float(puzzle.key) == pytest.approx(puzzle.value, abs=0.5 * 10**-puzzle.decimals)
        assert puzzle.accepts(parse_answer(puzzle.key_text))
        assert not puzzle.accepts(0)
        # Each number in the working was given, or was found on an earlier line.
        known = {"1"} | {item.split(" = ")[1] for row in puzzle.givens for item in row.items}
        for line in puzzle.working:
            value, printed = by_python(line)
            assert value == pytest.approx(printed, abs=1e-9)
            expression, result = line.split(" ← ")[1].split(" = ")
            assert set(re.findall(r"−?[\d.]+", expression)) <= known
            known.add(result)


def test_updates_of_zero_are_passed_over():
    puzzle = next_puzzle(Run(load_preset("dyna-maze"), "q-learning"))
    assert (puzzle.key, puzzle.tick > 13) == (Fraction(1, 10), True)


def test_where_nothing_pays_the_very_next_update_is_posed():
    world = loads('format = 1\nmap = "S.G"\n[rules]\nstep_reward = 0\ngoal_reward = 0')
    assert next_puzzle(Run(world, "q-learning")).tick == 1


def test_a_finished_planner_has_nothing_to_ask():
    run = Run(load_preset("sutton-4x4"), "value-iteration")
    run.advance()
    with pytest.raises(InputError, match="Reset"):
        next_puzzle(run)


@pytest.mark.parametrize("name", ["q-learning", "sarsa"])
def test_the_key_follows_from_the_printed_givens_by_the_book_s_rule(name):
    run = Run(load_preset("discount-grid"), name, {"alpha": 0.3}, seed=4)
    for puzzle in make_worksheet(run, 12).puzzles:
        items = dict(item.replace("−", "-").split(" = ") for g in puzzle.givens for item in g.items)
        taken = items.pop("A′", None)
        known = {symbol: Fraction(number) for symbol, number in items.items()}
        nexts = [known[symbol] for symbol in known if "S′" in symbol]
        future = known[f"Q(S′,{taken})"] if taken else max(nexts)
        old = known["Q(S,A)"]
        new = old + known["α"] * (known["R"] + known["γ"] * future - old)
        assert puzzle.key == new


def test_a_seed_fixes_the_sheet():
    def sheet(seed):
        return make_worksheet(Run(load_preset("cliff-walking"), "q-learning", seed=seed), 5).puzzles

    assert sheet(1) == sheet(1) != sheet(2)
    assert len({puzzle.key_text for puzzle in sheet(1)}) == 5


def test_too_many_questions_for_a_short_run_are_refused():
    with pytest.raises(InputError, match=r"only \d+ updates"):
        make_worksheet(Run(load_preset("sutton-4x4"), "value-iteration"), 100)
