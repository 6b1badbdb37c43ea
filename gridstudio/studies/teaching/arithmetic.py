"""Working an equation out in exact fractions, as a student does on paper."""

import operator
from collections import deque
from collections.abc import Callable, Iterable
from fractions import Fraction

Tokens = deque[Fraction | str]
_LEVELS = ({"+": operator.add, "−": operator.sub}, {"×": operator.mul, "/": operator.truediv})


def work_out(expression: Iterable[Fraction | str]) -> Fraction:
    """Return the value of numbers and operators, which are as in `explaining.lines.Token`."""
    return _chain(deque(expression), 0)


def _chain(tokens: Tokens, level: int) -> Fraction:
    if level == len(_LEVELS):
        return _operand(tokens)
    value = _chain(tokens, level + 1)
    while tokens and tokens[0] in _LEVELS[level]:
        apply: Callable[[Fraction, Fraction], Fraction] = _LEVELS[level][str(tokens.popleft())]
        value = apply(value, _chain(tokens, level + 1))
    return value


def _operand(tokens: Tokens) -> Fraction:
    first = tokens.popleft()
    if isinstance(first, Fraction):
        return first
    # A pair of brackets is the max of one thing.
    inside = [_chain(tokens, 0)]
    while tokens.popleft() == ",":
        inside.append(_chain(tokens, 0))
    return min(inside) if first == "min(" else max(inside)
