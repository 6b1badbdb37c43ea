"""An update written out: the book's symbols, each with its number."""

from typing import NamedTuple


class Term(NamedTuple):
    """A number in an equation, and the table entry or cell that it comes from, if any."""

    symbol: str
    value: float
    state: int | None = None
    action: int | None = None


# The strings are operators and brackets: + − × / [ ] ( ) , and these two.
EXTREMES = ("max(", "min(")
Token = Term | str


class Line(NamedTuple):
    """`result` was set to the value of `expression`."""

    result: Term
    expression: list[Token]
    # The table and index that hold the result, unless it is only a step on the way.
    stored: tuple[str, tuple[int, ...]] | None = None
    remark: str = ""  # translated


class Assumption(NamedTuple):
    """The actions that a target counted on in a state, and the one really taken, once known."""

    state: int
    assumed: tuple[int, ...]
    taken: int | None
    earlier: bool = False  # whether it was the target of the update before this one


class Update(NamedTuple):
    """The entry that an update was about, its equations, and the actions that it assumed."""

    state: int
    action: int
    lines: list[Line]
    assumptions: list[Assumption]


def spaced(words: list[str]) -> str:
    """Join symbols and operators, with no space inside a bracket or before a comma."""
    text = " ".join(words)
    for loose in ("[ ", " ]", "( ", " )", " ,"):
        text = text.replace(loose, loose.strip())
    return text


def symbols_of(tokens: list[Token]) -> list[str]:
    return [token.symbol if isinstance(token, Term) else token for token in tokens]
