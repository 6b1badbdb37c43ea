"""From a map's text to its grid of symbols, however its cells are laid out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_SIDE, check_size
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import SEPARATORS, find_separator, read_rows
from gridstudio.files.importers.drawn_maze import maze_cells
from gridstudio.files.importers.legend import Meanings, SymbolGrid, stated_kind
from gridstudio.files.importers.symbol_rows import MOST_LINES, Rows, all_wall, names_floor
from gridstudio.files.rows.nested import is_scalar, items_of, nested_of
from gridstudio.files.rows.printed import Flat
from gridstudio.files.rows.source import Sheet
from gridstudio.world.cells import Kind

_MOST_TITLE_LINES = 10
_LONGEST_TITLE = 200
# As "3,6", "dim: 3 x 6", "5" for a square, or each on a line of its own.
_SIZE = re.compile(
    r"""[ \t"]*+(?:(?:dim|size|rows?|height)[ :=]*+)?([1-9]\d{0,3})
    (?:(?:[ \t,;x×*，"]++|[ \t,;]*+\n[ \t]*+)(?:(?:cols?|width)[ :=]*+)?([1-9]\d{0,3}))?
    [ \t,;"]*+\n(?=[\s\S]*\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_INVISIBLE = re.compile("[\u200b\ufe0e\ufe0f\ufeff\x1a]")
_WORD = re.compile(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}")
_SPACED_CELL = re.compile(r"\S|-?\d\d?|-?\d+\.\d*(e[-+]?\d+)?", re.IGNORECASE)
_SPACED_LINE = re.compile(r"\S(?: \S)*+|\S(?:  \S)*+")
_SAMPLE_LINES = 30
_APART = re.compile(r"\S[^\S\n]{1,2}(?=\S)")
_TOUCHING = re.compile(r"\S(?=\S)")
_QUOTED = re.compile(r'"[^"]*"')
_WIDEST_ROOM = 8  # in characters, with its wall


def map_lines(text: str, blank: str | None = None) -> list[str]:
    """The lines from the first to the last that has more than `blank`, by default white space."""
    text = text.rstrip(blank)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    first = text.rfind("\n", 0, len(text) - len(text.lstrip(blank))) + 1
    if (count := text.count("\n", first) + 1) > MOST_LINES:
        raise LimitError(
            tr(
                "The map has {count:,} lines; the limit is {limit} x {limit} cells.",
                count=count,
                limit=MAX_SIDE,
            )
        )
    return text[first:].split("\n")


def read_symbols(
    sheet: Sheet, legend: Meanings, notes: list[str], progress: Progress
) -> SymbolGrid:
    if sheet.keyed:
        raise InputError(tr("This is a dict, but no map or table of transitions."))
    if sheet.array is not None:
        array = sheet.array if sheet.array.dtype.kind in "SU" else np.atleast_2d(sheet.array)
        if array.ndim not in (1, 2):
            raise InputError(tr("A map must be one list of rows."))
        check_size(len(array), array[0].size)
        return Rows(_listed_rows(list(array)), legend, notes).grid()
    if sheet.listed is not None:
        rows = [sheet.listed] if isinstance(sheet.listed, Flat) else items_of(sheet.listed)
        return Rows(_listed_rows(rows), legend, notes).grid()
    text = sheet.text
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    # A mark that the legend names is a cell.
    separators = "".join(mark for mark in SEPARATORS if mark not in legend)
    if not text.strip(separators + " \r\n"):
        raise InputError(tr("The map is empty."))
    # Lines of only tabs or spaces are kept, since they may be rows of floor.
    lines = _without_title(map_lines(text, "\r\n"), separators, legend, notes)
    if size := _SIZE.match("\n".join(line[:100] for line in lines[:4])):
        assumed = [tr("The size above the map was left out.")]
        below = map_lines("\n".join(lines[size[0].count("\n") :]), "\n")
        grid = _read_lines(below, separators, legend, assumed, progress)
        if _is_size_of(size, grid):
            notes += assumed
            return grid
    return _read_lines(lines, separators, legend, notes, progress)


def _listed_rows(rows: list[Any]) -> Iterator[Sequence[str]]:
    """Yield the cells of each row, which is a text or a list."""
    for row in rows:
        row = nested_of(row) if hasattr(row, "dtype") else row
        if isinstance(row, Flat) and row.count(",") > MAX_SIDE:
            check_size(len(rows), row.count(",") + 1)
        if isinstance(row, dict) or not all(map(is_scalar, cells := items_of(row))):
            raise InputError(tr("A map must be one list of rows."))
        yield _INVISIBLE.sub("", cells[0]) if is_scalar(row) else cells


def _is_size_of(size: re.Match[str], grid: SymbolGrid) -> bool:
    """Whether the numbers above a map are its size. Raises if they can only be another size."""
    typed = [number for number in size.groups() if number]
    stated, (rows, cols) = [int(number) for number in typed], grid.codes.shape
    lines = size[0].split()
    # In a map of digits they may be its first rows: "2,1" above two columns, "11" above "01".
    as_cells = size[0].count("\n") == 1 and len(typed) == cols and max(stated) < 10
    as_rows = size[0].count("\n") == len(lines) and {len(line) for line in lines} == {cols}
    if (as_cells or as_rows) and any(symbol.isdecimal() for symbol in grid.symbols):
        return False
    if sorted(stated) in ([rows], sorted([rows, cols])):
        return True
    if len(stated) == 2 and min(stated) > 1 and size[0].count("\n") == 1 and cols > 2:
        raise InputError(
            tr(
                "The size above the map is {stated}, but the map is {rows} x {cols}.",
                stated="{} x {}".format(*stated),
                rows=rows,
                cols=cols,
            )
        )
    return False


def _read_lines(
    lines: list[str], separators: str, legend: Meanings, notes: list[str], progress: Progress
) -> SymbolGrid:
    inked = map_lines("\n".join(lines))
    separator = find_separator("\n".join(inked[:100]), separators)
    if not separator and all(len(line.strip()) < 2 and "\t" in line for line in lines):
        separator = "\t"  # a sheet with symbols in its first column only
    if separator and not (separator == "\t" and _is_indented_by_tabs(inked)):
        return _read_sheet(lines, separator, legend, notes, progress)
    return _read_characters(lines, [line.rstrip() for line in inked], legend, notes)


def _is_indented_by_tabs(lines: list[str]) -> bool:
    """Whether tabs only stand before rows of several cells, rather than between cells."""
    rows = [line.strip() for line in lines if line.strip()]
    return all(len(row) > 1 and "\t" not in row for row in rows) and all(
        line.startswith("\t") for line in lines[1:] if line.strip()
    )


def _read_sheet(
    lines: list[str], separator: str, legend: Meanings, notes: list[str], progress: Progress
) -> SymbolGrid:
    lines = map_lines("\n".join(lines), " \n" if separator == "\t" else None)
    _check_sheet([line.rstrip(separator + ' "') for line in lines], separator)
    cells = (row.cells for row in read_rows("\n".join(lines), separator, progress))
    width = max(_QUOTED.sub("", line).count(separator) for line in lines) + 1
    return Rows(cells, legend, notes).sheet(width)


def _read_characters(
    typed: list[str], lines: list[str], legend: Meanings, notes: list[str]
) -> SymbolGrid:
    """Return the grid of a map that has no separator but perhaps spaces.

    `lines` are those that were `typed`, without white space at their ends or around them.
    """
    if spaced := _spaced_rows(lines, legend):
        notes.append(tr("The spaces were read as gaps between the cells."))
        return Rows(spaced, legend, notes).grid()
    height, width = sum(map(bool, lines)) or 1, max(map(len, lines)) or 1
    # An indent or wide rooms may yet bring the width within the limit.
    if height > MAX_SIDE or width > _WIDEST_ROOM * MAX_SIDE // 2:
        check_size(height, width)
    # A legend that names the space says that every space is a cell.
    if "" not in legend:
        bare = _without_indent(lines)
        if stated_kind("#", legend) is Kind.WALL and (rooms := maze_cells(bare)):
            notes.append(
                tr(
                    "The drawing was read as {rows} x {cols} cells, one for each room and each "
                    'stretch of wall. For a cell a character, use --legend "space=floor".',
                    rows=len(rooms),
                    cols=len(rooms[0]),
                )
            )
            return Rows(rooms, legend, notes).grid()
        edge = {line[0] for line in bare if line}
        if names_floor(set().union(*bare), legend) or all_wall(edge, legend):
            if bare != lines:
                notes.append(tr("The indent of the lines was left out."))
            return Rows(bare, legend, notes).grid()
    if _is_padded(typed, legend):
        lines = typed
    if any(line.strip() for line in lines) and not any(line[:1].strip() for line in lines):
        notes.append(tr("The spaces before every line were read as floor."))
    return Rows(lines, legend, notes).grid()


def _without_indent(lines: list[str]) -> list[str]:
    indents = [len(line) - len(line.lstrip()) for line in lines if line]
    # Copied out of a program, the first line often loses the indent that the others keep.
    if len(set(indents[1:])) == 1 and len({len(line.strip()) for line in lines if line}) == 1:
        return [line.lstrip() for line in lines]
    shared = min(indents, default=0)
    return [line[shared:] for line in lines]


def _is_padded(lines: list[str], legend: Meanings) -> bool:
    """Whether spaces fill uneven lines out to a rectangle, and so are floor even at its edges."""
    inked = [line.rstrip() for line in lines]
    return (
        len(set(map(len, lines))) == 1 < len(set(map(len, inked)))
        and not any("\t" in line for line in lines)
        and not all_wall({line[-1] for line in inked if line}, legend)
    )


def _check_sheet(lines: list[str], separator: str) -> None:
    """Refuse an oversized sheet before parsing it. A row and a column may prove to be numbering."""
    rows, cols = sum(map(bool, lines)), max(line.count(separator) for line in lines) + 1
    if max(rows, cols) > MAX_SIDE + (str(min(cols, MAX_SIDE) - 2) in lines[0]):
        check_size(rows, cols)


def _without_title(
    lines: list[str], separators: str, legend: Meanings, notes: list[str]
) -> list[str]:
    first = 0
    for index, line in enumerate(lines[: min(len(lines) - 1, _MOST_TITLE_LINES)]):
        title = line.strip(separators + ' "')
        if not title:
            # An empty row of a spreadsheet holds cells, unless it is below a title.
            first += bool(first)
            continue
        if len(line) == len(lines[-1]) and len(title) == len(line) and " " not in title:
            break
        one_cell = _QUOTED.fullmatch(line.strip(separators + " "))
        if not one_cell and any(mark in title for mark in separators if mark in lines[-1]):
            break
        if not _is_title(title, lines[-1], legend):
            break
        notes.append(tr("The line '{text}' was taken for a title and left out.", text=title))
        first = index + 1
    return lines[first:]


def _is_title(text: str, map_row: str, legend: Meanings) -> bool:
    """Whether it has words, made of letters that are not the map's."""
    if len(text) > _LONGEST_TITLE or not _WORD.search(text) or text.lower().startswith("sep="):
        return False
    letters = {letter for letter in text.upper() if letter.isalpha()} - set(map_row.upper())
    strange = [letter for letter in letters if stated_kind(letter, legend) is None]
    return len(strange) > 1 and stated_kind(text, legend) is None


def _spaced_rows(lines: list[str], legend: Meanings) -> Iterable[Sequence[str]] | None:
    """The cells of a map with spaces between them, even if a space is missing or doubled."""
    if _is_spaced(lines, legend):
        return map(str.split, lines)
    sample = "\n".join(line[: 3 * MAX_SIDE] for line in lines[:_SAMPLE_LINES])
    mostly_apart = len(_APART.findall(sample)) > len(_TOUCHING.findall(sample))
    if "" in legend or not mostly_apart or not names_floor(set(sample), legend):
        return None
    check_size(sum(map(bool, lines)), max(map(len, lines)) // 3 or 1)
    rows = ["".join(line.split()) for line in lines]
    usual = Counter(map(len, filter(None, rows))).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) not in (0, usual):
            raise InputError(
                tr(
                    "The line '{text}' has {count} cells, but another has {usual}. Put one space "
                    'between cells, or use --legend "space=floor" if the spaces are cells.',
                    text=line.strip()[:_LONGEST_TITLE],
                    count=len(row),
                    usual=usual,
                )
            )
    return rows


def _is_spaced(lines: list[str], legend: Meanings) -> bool:
    """Whether spaces stand between the cells, rather than for floor."""
    filled = [line for line in lines if line]
    if not any(" " in line.strip() for line in filled):
        return False
    counts, symbols = set(), set[str]()
    for line in filled:
        cells = line.split(maxsplit=MAX_SIDE + 1)[: MAX_SIDE + 1]
        if not all(_SPACED_CELL.fullmatch(cell) for cell in set(cells) - symbols):
            return False
        check_size(len(filled), len(cells))
        counts.add(len(cells))
        symbols.update(cells)
    # Where no symbol could be floor, the spaces are.
    if not {stated_kind(symbol, legend) for symbol in symbols} & {None, Kind.FLOOR}:
        return False
    if any(len(symbol) > 1 for symbol in symbols):
        return len(counts) == 1
    indents = {len(line) - len(line.lstrip()) for line in filled}
    return len(indents) == 1 and all(_SPACED_LINE.fullmatch(line.lstrip()) for line in filled)
