"""A student who has only the printed rule and givens arrives at the key, for any user's rule."""

import re
from fractions import Fraction

import pytest

import gridstudio
from gridstudio.studies.teaching.puzzle import next_puzzle
from gridstudio.studies.teaching.worksheet import make_worksheet
from tests.engine.ten_rules import TEN


@gridstudio.rule
def named_like_a_planner(q, s, a, r, s2, alpha, p=0.5):
    gain = p * r + 0.123456 * max(q[s2])
    q[s, a] += alpha * (gain - q[s, a])


@gridstudio.rule
def two_draws(q, s, a, r, s2, a2, alpha, rng):
    noise = rng.random() - 2 * rng.random()
    q[s, a] += alpha * (r + noise + max(q[s2]) - q[s2, a2] + q[s2, 0] - 2 * q[s2, 1])


@gridstudio.rule
def tiny_divisor(q, s, a, r, visits, tiny=1e-12):
    q[s, a] += r * tiny / tiny if visits[s, a] == 1 else r


def on_paper(puzzle):
    known = {}
    for row in puzzle.givens:
        for name, text in (item.rsplit(" = ", 1) for item in row.items):
            assert known.setdefault(name, text) == text, f"{name} is given twice"
    taken = known.pop("A′", None)
    known = {name: Fraction(text.replace("−", "-")) for name, text in known.items()}
    if row := [item.split(" = ")[0] for each in puzzle.givens[1:] for item in each.items]:
        known.setdefault("max Q(S′,a)", max(known[name] for name in row))
        known.setdefault("Q(S′,A′)", known.get(f"Q(S′,{taken})"))
    for rule in puzzle.rules:
        name, expression = rule.split(" ← ")
        symbols = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        code = re.sub(
            rf"(m(?:ax|in)\()(?![^()]*…)|({symbols})|(\d[\d.]*)",
            lambda found: found[1] or f"F('{known[found[2]] if found[2] else found[3]}')",
            expression,
        )
        known[name] = eval(code.translate(str.maketrans("−×[]", "-*()")), {"F": Fraction})
    return known[puzzle.asked]


@pytest.mark.parametrize(
    "rule", [*TEN, named_like_a_planner, two_draws, tiny_divisor], ids=lambda rule: rule.__name__
)
def test_the_key_follows_from_what_is_printed(rule):
    run = gridstudio.train("russell-norvig-4x3", rule, steps=0, seed=1).run
    for puzzle in (next_puzzle(run), *make_worksheet(run, 4).puzzles):
        assert puzzle.asked[0] in "QV"
        assert on_paper(puzzle) == puzzle.key
        assert float(puzzle.key) == pytest.approx(puzzle.value, abs=10**-puzzle.decimals)
        assert re.search("[+×/] | − ", " ".join(puzzle.rules)), "the answer is given away"
