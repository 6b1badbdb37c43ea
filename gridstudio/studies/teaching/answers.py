"""Numbers as students type them, and as they are shown to students."""

import math
import re
import unicodedata
from fractions import Fraction

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

_SIGNS = str.maketrans("−–—‐‑‒﹣负。⁄∕÷", "--------.///")
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(rf"=?([-+]?{_DECIMAL})(?:/([-+]?{_DECIMAL})|(%))?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_LONGEST = 60


def parse_answer(typed: str) -> float:
    """Takes any minus sign, full-width digits, a decimal comma, a fraction or a percentage."""
    # Normalising would turn 1½ into 11/2.
    mixed = re.search(r"\d\s*[¼-¾⅐-⅞]|\d\s+\d|[²³¹⁰-⁹]", typed)
    text = "".join(unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS).split())
    if _THOUSANDS.fullmatch(text):
        if text.count(",") == 1 and "." not in text:
            raise InputError(
                tr("'{text}' can be read two ways. Use a point, or leave the comma out.", text=text)
            )
        text = text.replace(",", "")
    found = _NUMBER.fullmatch(text.replace(",", "."))
    if found and not mixed and len(text) <= _LONGEST:
        top, bottom, percent = found.groups()
        if divisor := float(bottom or (100 if percent else 1)):
            return float(top) / divisor
    raise InputError(tr("Type a number, such as −1.25 or 3/4."))


def agrees(answer: float, truth: float, decimals: int) -> bool:
    """Whether it is the truth rounded to so many places, or better. A half may go either way."""
    slack = 1e-6 if round(answer, decimals) == answer else -1e-6
    return abs(answer - truth) * 10.0**decimals <= 0.5 + slack


def rounded(value: float | Fraction, decimals: int) -> Fraction:
    """As by hand: a half goes away from zero."""
    exact = Fraction(f"{value:.13g}") if isinstance(value, float) else Fraction(value)
    size = Fraction(math.floor(abs(exact) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if exact >= 0 else -size


def in_full(value: float | Fraction, decimals: int) -> str:
    return f"{float(rounded(value, decimals)):.{decimals}f}".replace("-", "−")


def written(value: float | Fraction, decimals: int) -> str:
    """Without zeros at the end."""
    text = in_full(value, decimals)
    return text.rstrip("0").rstrip(".") if decimals else text


def precision_wanted(decimals: int) -> str:
    if not decimals:
        return tr("a whole number")
    if decimals == 1:
        return tr("to 1 decimal place")
    return tr("to {count} decimal places", count=decimals)
