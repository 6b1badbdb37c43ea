"""Writing traced numbers out as lines of symbols and operators."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from gridstudio.engine.explaining.lines import EXTREMES, Line, Term, Token, spaced, symbols_of
from gridstudio.engine.explaining.numbers import SUBSCRIPTS, Named, Traced

_BINDING = {"+": 0, "−": 0, "×": 1, "/": 1}
_WHOLE = 2  # binds tighter than any operator
_LONGEST_SYMBOL = 40
_SPELLINGS = {"lambda": "lamda", "lam": "lamda", "eps": "epsilon"}


def symbol_of(name: str) -> str:
    """Return how the book would write a variable: delta is δ, q1 is Q₁, and alpha_q1 is α."""
    if re.fullmatch(r"q\d+", name):
        return name.upper().translate(SUBSCRIPTS)
    word = "alpha" if re.fullmatch(r"alpha_q\d+", name) else name.rstrip("_")
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK SMALL LETTER {_SPELLINGS.get(word, word)}")
    return name


class Typesetter:
    """Collects `lines`. A number that has a line of its own gets it before its first use."""

    def __init__(self, literals: Collection[object]) -> None:
        """A plain number is written as itself if it is whole, or one of the code's `literals`."""
        self._literals = literals
        self.lines: list[Line] = []
        self._set_out: list[Traced] = []
        # By identity, with the number itself, so that no other can take its id.
        self._constants: dict[int, tuple[str, float]] = {}
        self._written: dict[tuple[str, int | None, int | None], Traced] = {}

    def name_constants(self, variables: Mapping[str, Any]) -> None:
        """Let the plain floats among these variables be shown under their names."""
        for name, value in variables.items():
            if isinstance(value, float) and not isinstance(value, Traced):
                self._constants.setdefault(id(value), (symbol_of(name), value))

    def add_line(
        self, result: Term, value: Any, stored: tuple[str, tuple[int, ...]] | None = None
    ) -> None:
        self.lines.append(Line(result, self._tokens(value)[0], stored))

    def replace_entry(self, entry: Traced) -> None:
        """From here on, the entry's symbol means this value, and an earlier one is marked "old"."""
        self._written[entry.symbol, entry.state, entry.action] = entry

    def set_out(self, value: Traced) -> None:
        """Give a named number its line, unless it has it already."""
        if value.has_line and not any(value is each for each in self._set_out):
            self._set_out.append(value)
            self.lines.append(Line(_term(value), self._working(value)[0]))

    def _tokens(self, value: Any) -> tuple[list[Token], int]:
        """Return how `value` is written inside an expression, and how tightly that binds."""
        if isinstance(value, Named):
            return [Term(value.symbol, float(value))], _WHOLE
        if not isinstance(value, Traced):
            is_literal = isinstance(value, int) or value in self._literals
            unnamed = f"{value:g}".replace("-", "−") if is_literal else "…"
            symbol, _ = self._constants.get(id(value), (unnamed, value))
            return [Term(symbol, float(value))], _WHOLE
        if value.symbol:
            self.set_out(value)
            term = _term(value)
            if self._written.get((term.symbol, term.state, term.action), value) is not value:
                term = term._replace(symbol=re.sub(r"(?=\()|$", "_old", term.symbol, count=1))
            return [term], _WHOLE
        return self._working(value)

    def _working(self, value: Traced) -> tuple[list[Token], int]:
        operation = value.operation or ""
        parts = [self._tokens(operand) for operand in value.operands]
        if not operation:
            return parts[0]
        if operation in EXTREMES:
            listed = [token for tokens, _ in parts for token in (",", *tokens)]
            return [operation, *listed[1:], ")"], _WHOLE
        if operation in _BINDING:
            binding, (left, right) = _BINDING[operation], parts
            tokens = [*_enclosed(*left, binding), operation, *_enclosed(*right, binding + 1)]
            return tokens, binding
        texts = [spaced(symbols_of(tokens)) for tokens, _ in parts]
        if not operation.endswith((")", "|")):
            bare = (binding == _WHOLE for _, binding in parts)
            texts = [
                text if whole else f"({text})" for text, whole in zip(texts, bare, strict=True)
            ]
        symbol = operation.format(*texts)
        if len(symbol) > _LONGEST_SYMBOL:
            symbol = operation.format(*"…" * len(texts))[:_LONGEST_SYMBOL]
        return [Term(symbol, float(value))], _WHOLE


def _term(value: Traced) -> Term:
    return Term(value.symbol, float(value), value.state, value.action)


def _enclosed(tokens: list[Token], binding: int, needed: int) -> list[Token]:
    return tokens if binding >= needed else ["[", *tokens, "]"]
