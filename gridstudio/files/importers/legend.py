"""What the symbols of an imported map mean. Whatever is assumed is said in a note."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import parse_number
from gridstudio.core.text import did_you_mean, first_few, later, tr
from gridstudio.world.cells import KIND_NAMES, MAP_SYMBOLS, SYMBOLS, Kind, cells_of

Legend = str | Mapping[Any, Any] | None
Meanings = dict[str, Kind]

_NAMES = [kind.traits.name for kind in SYMBOLS.values()]
_KINDS = {
    word.upper(): kind
    for kind in SYMBOLS.values()
    for word in (kind.traits.name, *kind.traits.words.split())
} | SYMBOLS
_KNOWN = _KINDS | dict.fromkeys(["", *"。·・□⬜"], Kind.FLOOR) | dict.fromkeys("■█▓⬛", Kind.WALL)
# The symbols that say a variant as well as a kind, as a one-way cell's say its direction.
_VARIANTS = {symbol.upper(): meaning for symbol, meaning in MAP_SYMBOLS.items()}
_KNOWN |= {symbol: kind for symbol, (kind, _) in _VARIANTS.items()}
# Sets of symbols with a customary meaning, which holds only if the map gives none of these kinds
# another symbol.
_CUSTOMS = (
    ({"0": Kind.FLOOR, "1": Kind.WALL}, later("0 was read as floor and 1 as wall.")),
    ({"A": Kind.START, "B": Kind.GOAL}, later("A was read as the start and B as the goal.")),
    (dict.fromkeys("+-|", Kind.WALL), later("Lines drawn with +, - and | were read as walls.")),
)
_ENTRY = re.compile(r"\s*(.[^=,;]*?|)\s*[=:]\s*([^=,;\s]+)\s*(?:[,;]|\s|$)")
_MOST_NAMED = 8


class SymbolGrid(NamedTuple):
    """A map before its symbols have a meaning. A blank cell's symbol is the empty string."""

    codes: Array  # (rows, cols), indices into `symbols`
    symbols: list[str]  # each is used

    @classmethod
    def of(cls, codes: Array, symbols: Sequence[str]) -> "SymbolGrid":
        """Return a grid of these codes, without those of the `symbols` that no cell has."""
        used = np.zeros(len(symbols), bool)
        for row in codes:
            used[row] = True
        renumbered = (used.cumsum() - 1).astype(codes.dtype)
        return cls(renumbered[codes], list(compress(symbols, used)))


class UnclearSymbols(InputError):
    """The map can be read once a legend says what `symbols` mean.

    `known` holds the kinds of the map's other symbols.
    """

    def __init__(self, symbols: list[str], layout: SymbolGrid, known: Meanings) -> None:
        super().__init__(
            tr(
                "The meaning of these symbols is unclear: {symbols}. Say what each is, as in "
                '--legend "{example}". The kinds are: {kinds}.',
                symbols=first_few((repr(symbol[:20]) for symbol in symbols), _MOST_NAMED),
                example=_example(symbols, layout, known),
                kinds=", ".join(_NAMES),
            )
        )
        self.symbols = tuple(symbols)
        self.known = known
        self._layout = layout

    @property
    def grid(self) -> Array:
        """The symbol of each cell, as (rows, cols)."""
        grid: Array = np.array(self._layout.symbols, object)[self._layout.codes]
        return grid


def _example(unclear: list[str], layout: SymbolGrid, known: Meanings) -> str:
    """A likely legend: a symbol that occurs once may be the start or goal that the map lacks."""
    lacking = [kind for kind in (Kind.START, Kind.GOAL) if kind not in known.values()]
    entries = []
    for symbol in unclear[:2]:
        single = np.count_nonzero(layout.codes == layout.symbols.index(symbol)) == 1
        if single and lacking:
            entries.append(f"{symbol[:20]}={KIND_NAMES[lacking.pop(0)]}")
    return ",".join(entries) or f"{unclear[0][:20]}=wall"


def plain(symbol: str) -> str:
    """Return one spelling of a symbol, whatever its case, its width or its way with numbers."""
    folded = unicodedata.normalize("NFKC", symbol).strip().upper()
    with suppress(InputError):
        if math.isfinite(number := parse_number(symbol, ".,")):
            return f"{number + 0:.15g}"
    return {"FALSE": "0", "TRUE": "1"}.get(folded, folded)


def parse_legend(legend: Legend) -> Meanings:
    if isinstance(legend, str):
        legend = _entries(unicodedata.normalize("NFKC", legend))
    meanings = {}
    for symbol, name in (legend or {}).items():
        word = name.name if isinstance(name, Kind) else plain(str(name))
        if word not in _KINDS:
            problem = tr("The legend names '{kind}', which is no kind of map cell.", kind=name)
            raise InputError(f"{problem} {did_you_mean(word, _NAMES)}")
        meanings["" if symbol == "space" else str(symbol).strip()] = _KINDS[word]
    return meanings


def _entries(text: str) -> dict[str, str]:
    entries, position, text = {}, 0, text.strip()
    while position < len(text):
        match = _ENTRY.match(text, position)
        if not match:
            raise InputError(
                tr("A legend is written as in F=goal,2=start, not '{text}'.", text=text)
            )
        entries[match[1]], position = match[2], match.end()
    return entries


def stated_kind(symbol: str, legend: Meanings) -> Kind | None:
    """A symbol's meaning by the legend, or else as one of ours."""
    if symbol in legend:
        return legend[symbol]
    folded = plain(symbol)
    return next((kind for key, kind in legend.items() if plain(key) == folded), _KNOWN.get(folded))


def map_cells(grid: SymbolGrid, legend: Meanings, notes: list[str]) -> Array:
    """The cells that a map's symbols stand for."""
    cells = cells_of(kinds_of(grid, legend, notes))
    for code, symbol in enumerate(grid.symbols):
        kind, variant = _VARIANTS.get(plain(symbol), (Kind.FLOOR, 0))
        if variant:
            cells["variant"][(grid.codes == code) & (cells["kind"] == kind)] = variant
    return cells


def kinds_of(grid: SymbolGrid, legend: Meanings, notes: list[str]) -> Array:
    known = {
        symbol: kind for symbol in grid.symbols if (kind := stated_kind(symbol, legend)) is not None
    }
    customary = _customary(grid, known, notes)
    known = {s: customary[plain(s)] for s in grid.symbols if plain(s) in customary} | known
    notes += _doubts(known, legend)
    if unclear := [symbol for symbol in grid.symbols if symbol not in known]:
        raise UnclearSymbols(unclear, grid, known)
    kinds: Array = np.array([known[symbol] for symbol in grid.symbols], np.uint8)[grid.codes]
    return kinds


def _doubts(known: Meanings, legend: Meanings) -> Iterator[str]:
    """Yield notes where the map lacks a start or a goal, and one of our symbols may mean it."""
    kinds, unnamed = set(known.values()), _VARIANTS.keys() - set(map(plain, legend))
    ours = {kind: symbol for symbol, kind in known.items() if plain(symbol) in unnamed}
    if Kind.DOOR in ours and not {Kind.GOAL, Kind.KEY} & kinds:
        yield tr('D was read as a door. If it is the destination, use --legend "D=goal".')
    if Kind.ONE_WAY in ours and Kind.START not in kinds:
        yield tr(
            '{arrow} was read as a one-way cell. If it is the agent, use --legend "{arrow}=start".',
            arrow=ours[Kind.ONE_WAY],
        )


def is_lake(grid: SymbolGrid, legend: Meanings) -> bool:
    """Whether it is spelt as Gymnasium's lakes are, and no legend says what F is."""
    present = {plain(symbol) for symbol in grid.symbols}
    return {"F", "G"} <= present <= set("SFHG") and stated_kind("F", legend) is None


def _customary(grid: SymbolGrid, known: Meanings, notes: list[str]) -> Meanings:
    present = {plain(symbol) for symbol in grid.symbols}
    unknown = {plain(symbol) for symbol in grid.symbols if symbol not in known}
    meanings = {}
    if is_lake(grid, known):
        notes.append(tr("The map was read as a lake, in which F is floor."))
        meanings["F"] = Kind.FLOOR
    for custom, note in _CUSTOMS:
        open_symbols = unknown & set(custom)
        # A and B, and the line marks, are told by coming together. A map may lack 0 or 1.
        if not open_symbols or not (present >= set(custom) or "0" in custom):
            continue
        taken = {kind for symbol, kind in known.items() if symbol and plain(symbol) not in custom}
        contrary = any(custom.get(plain(symbol), kind) != kind for symbol, kind in known.items())
        if not contrary and not taken & {custom[symbol] for symbol in open_symbols}:
            notes.append(tr(note))
            meanings |= custom
    return meanings
