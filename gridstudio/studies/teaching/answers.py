"""Numbers as students type them, and as they are shown to students."""

import math
import re
from fractions import Fraction

from gridstudio.core.errors import InputError
from gridstudio.core.numbers import AmbiguousNumber, parse_number
from gridstudio.core.text import tr

_LEAD = re.compile(
    r"\A(?:.*(?:[=＝≈]|\\approx|(?<!\d)[:：]))?[\s$]*(?:about|approx\w*\.?|[~～]|大?约为?)?",
    re.IGNORECASE,
)
_UNITS = ("points", "point", "steps", "step", "states", "cells", "分", "步", "个", "格")


def bare_number(typed: str) -> str:
    """Return the number in an answer such as "V ≈ 1.25." or "约 3 步", still as text."""
    text = _LEAD.sub("", typed).rstrip(" \t\r\n$.。")
    return next((text.removesuffix(unit) for unit in _UNITS if text.endswith(unit)), text)


def parse_answer(typed: str) -> float:
    """Return the finite number that a student typed."""
    try:
        if math.isfinite(number := parse_number(bare_number(typed))):
            return number
    except AmbiguousNumber:
        raise
    except InputError:
        pass
    raise InputError(tr("Type a number, such as −1.25 or 3/4."))


def agrees(answer: float, truth: float, decimals: int) -> bool:
    """Whether it is the truth rounded to so many places, or better. A half may go either way."""
    slack = 1e-6 if round(answer, decimals) == answer else -1e-6
    return abs(answer - truth) * 10.0**decimals <= 0.5 + slack


def rounded(value: float | Fraction, decimals: int) -> Fraction:
    """Return `value` rounded as by hand: a half goes away from zero."""
    exact = Fraction(f"{value:.13g}") if isinstance(value, float) else Fraction(value)
    size = Fraction(math.floor(abs(exact) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if exact >= 0 else -size


def in_full(value: float | Fraction, decimals: int) -> str:
    return f"{float(rounded(value, decimals)):.{decimals}f}".replace("-", "−")


def written(value: float | Fraction, decimals: int) -> str:
    """Return `value` as text, rounded, and without zeros at the end."""
    text = in_full(value, decimals)
    return text.rstrip("0").rstrip(".") if decimals else text


def precision_wanted(decimals: int) -> str:
    if not decimals:
        return tr("a whole number")
    if decimals == 1:
        return tr("to 1 decimal place")
    return tr("to {count} decimal places", count=decimals)
