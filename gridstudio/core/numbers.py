"""Numbers as text: the one parser of what users type, and how numbers are written for them."""

import re
import unicodedata
from collections.abc import Iterable

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

_SIGNS = str.maketrans("−–—‐‑‒﹣负。⁄∕÷", "--------.///")
# Closing the gap, or normalising, would turn 1 1/2 and 1½ into 11/2, and 3² into 32.
_SEVERAL_NUMBERS = re.compile(r"\d\s*[¼-¾⅐-⅞]|[\d.,]\s+[\d.,]|[²³¹⁰-₉]")
# Spreadsheets group digits with spaces that do not break.
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*+(?:(?!\1)[.,]\d*+)?")
_DECIMAL = re.compile(r"[-+]?\d++(?:[.,]\d{3})*([.,])\d++")
_LONGEST = 100


class AmbiguousNumber(InputError):
    """A number such as 1,200, whose mark could be for decimals or for thousands."""


def number(value: float, digits: int = 6) -> str:
    """Return a number as the user reads it: with a true minus sign, and never as −0."""
    return f"{value + 0:.{digits}g}".replace("-", "−")


def digits_apart(one: float, other: float, least: int, most: int) -> int | None:
    """Return the fewest significant digits that tell two numbers apart, if `most` are enough."""
    counts = range(least, most + 1)
    return next((n for n in counts if number(one, n) != number(other, n)), None)


def split_noise(text: str) -> tuple[str, str | None]:
    """Return both parts of "5 ± 2", "5 +- 2" or "5 +/- 2". A plain "5" has None as its second."""
    mean, *noise = re.split(r"±|[+＋]\s*/?\s*[-−－]", text, maxsplit=1)
    return mean, noise[0] if noise else None


def parse_number(typed: str, decimal_marks: str = ".") -> float:
    """Return the number that was typed. It may be NaN or infinite.

    Besides what Python reads, it takes any minus sign, full-width digits, a decimal comma, marks
    for thousands, a fraction and a percentage. One such as 1,200 is read only if its mark is among
    the `decimal_marks`.
    """
    if "." in decimal_marks or "." not in typed:
        try:
            return float(typed)
        except ValueError:
            pass
    top, slash, bottom = standard_spelling(typed, decimal_marks).partition("/")
    try:
        if slash:
            return float(top) / float(bottom)
        return float(top[:-1]) / 100 if top.endswith("%") else float(top)
    except (ValueError, ZeroDivisionError):
        raise InputError(tr("'{text}' is not a number.", text=typed[:40])) from None


def standard_spelling(typed: str, decimal_marks: str = ".,") -> str:
    """Return a number's text with ASCII signs, a decimal point, and no marks for thousands.

    It is empty for what cannot be one number.
    """
    closed = _THOUSANDS_SPACE.sub("", typed)
    if len(closed) > _LONGEST or _SEVERAL_NUMBERS.search(closed):
        return ""
    text = "".join(unicodedata.normalize("NFKC", closed).lower().translate(_SIGNS).split())
    # A spreadsheet marks text with an apostrophe, and a student may begin with an equals sign.
    parts = re.split("([/%])", text.removeprefix("'").removeprefix("="))
    for index, part in enumerate(parts):
        if doubtful := _EITHER_WAY.fullmatch(part):
            if doubtful[1] not in decimal_marks:
                raise AmbiguousNumber(
                    tr(
                        "The mark in '{text}' could be for decimals or for thousands. Write "
                        "numbers with decimal points only, and no mark for thousands.",
                        text=typed,
                    )
                )
        elif grouped := _GROUPED.fullmatch(part):
            parts[index] = part.replace(grouped[1], "")
    return "".join(parts).replace(",", ".")


def decimal_marks_of(cells: Iterable[str], separator: str) -> str:
    """Return the `decimal_marks` for a file, going by its separator and its unambiguous numbers."""
    possible = ".," if separator == ";" else "."
    seen = {
        found[1]
        for cell in cells
        if (found := _DECIMAL.fullmatch(cell))
        and not _EITHER_WAY.fullmatch(cell)
        and cell.count(found[1]) == 1
    }
    if len(seen) != 1:
        return possible
    return "".join(seen.intersection(possible))
