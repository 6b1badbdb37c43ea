"""An update written out: the book's symbols, each with the number that the kernel recorded."""

from typing import NamedTuple


class Term(NamedTuple):
    """A number in an equation, and the table entry or cell that it comes from, if any."""

    symbol: str
    value: float
    state: int | None = None
    action: int | None = None


# The strings are operators and brackets: + − × / [ ] ( ) , and max(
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


def joined(groups: list[list[Token]], separator: str) -> list[Token]:
    return [token for group in groups for token in (separator, *group)][1:]
