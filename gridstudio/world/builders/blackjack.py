"""Blackjack from an infinite deck: Sutton & Barto, Example 5.1.

Chances are exact fractions. Below 12 a player cannot lose by hitting, so those cards are part of
the deal. A natural is the same state as any other 21 with a usable ace, and pays the same.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.world.table_builder import Builder, Table
from gridstudio.world.table_coordinates import Axis, every_position, position_name
from gridstudio.world.table_rows import TRANSITION

Hand = tuple[int, bool]  # its sum, and whether an ace counts as 11 in that
_CARDS = {card: Fraction(4 if card == 10 else 1, 13) for card in range(1, 11)}
_EMPTY: Hand = (0, False)
_STICK, _HIT = range(2)
_ENDS = {1: "win", 0: "draw", -1: "lose"}


def _with_card(hand: Hand, card: int) -> Hand:
    total, usable = hand
    hard = total - (10 if usable else 0) + card
    usable = (usable or card == 1) and hard <= 11
    return (hard + 10 if usable else hard), usable


@cache
def _drawing_to(hand: Hand, enough: int) -> dict[Hand, Fraction]:
    """The chance of each final hand, for one who hits until the sum is `enough`."""
    if hand[0] >= enough:
        return {hand: Fraction(1)}
    finals: dict[Hand, Fraction] = defaultdict(Fraction)
    for card, chance in _CARDS.items():
        for final, onward in _drawing_to(_with_card(hand, card), enough).items():
            finals[final] += chance * onward
    return finals


def _blackjack(dealer_sticks: int) -> Table:
    axes = [
        Axis("player's sum", tuple(range(12, 22))),
        Axis("dealer's card", ("A", *map(str, range(2, 11)))),
        Axis("usable ace", ("no", "yes")),
    ]
    states = {each: n for n, each in enumerate(product(range(12, 22), _CARDS, (False, True)))}
    ends = {reward: len(states) + number for number, reward in enumerate(_ENDS)}
    rows = []
    for (total, shown, usable), state in states.items():
        chances: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
        for (dealer, _), chance in _drawing_to(_with_card(_EMPTY, shown), dealer_sticks).items():
            reward = 1 if dealer > 21 or dealer < total else 0 if dealer == total else -1
            chances[_STICK, ends[reward], reward] += chance
        for card, chance in _CARDS.items():
            new_total, new_usable = _with_card((total, usable), card)
            if new_total > 21:
                chances[_HIT, ends[-1], -1] += chance
            else:
                chances[_HIT, states[new_total, shown, new_usable], 0] += chance
        rows += [
            (state, action, after, float(chance), reward, False)
            for (action, after, reward), chance in sorted(chances.items())
        ]
    dealt = _drawing_to(_EMPTY, 12)
    weights = [float(dealt[total, usable] * _CARDS[shown]) for total, shown, usable in states]
    names = (*map(position_name, product(*(axis.values for axis in axes))), *_ENDS.values())
    sticks = np.array([total >= 20 for total, _, _ in states] + [True] * len(ends))
    return Table(
        names,
        ("stick", "hit"),
        np.array(rows, TRANSITION),
        tuple(states.values()),
        tuple(weights),
        every_position(axes).extended(len(names), 2),
        {"stick-on-20": np.column_stack([sticks, ~sticks]).astype(float)},
    )


BLACKJACK = Builder(
    "blackjack",
    (
        Parameter(
            "dealer_sticks",
            later("Dealer sticks on"),
            later("The dealer hits until the sum is at least this."),
            17,
            low=12,
            high=21,
        ),
    ),
    _blackjack,
)
