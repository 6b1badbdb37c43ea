"""Maps of the Moving AI pathfinding benchmarks (N. Sturtevant, 2012)."""

import math
import re

from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_size
from gridstudio.core.text import tr
from gridstudio.files.importers.file_format import FileFormat
from gridstudio.files.importers.legend import Meanings, kinds_of
from gridstudio.files.importers.symbol_rows import characters
from gridstudio.files.importers.symbols import map_lines
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules

_TYPE = re.compile(r"\s*+type[ \t]++octile\b", re.IGNORECASE)
_HEADER = re.compile(r"(?:\s*+(?:height|width)\s++\d{1,9}\b){2}\s*+map\b", re.IGNORECASE)
# G and S are ground and swamp here, not goal and start.
_TERRAIN = dict.fromkeys(".GS", Kind.FLOOR) | dict.fromkeys("@OTW", Kind.WALL)
# Under these, minus the start's value is the benchmark's path length.
_RULES = Rules(moves="king", diagonal_cost=math.sqrt(2)).changed(goal_reward=None)


def read_moving_ai(text: str, legend: Meanings, notes: list[str]) -> GridWorld:
    opening = _TYPE.match(text)
    header = opening and _HEADER.match(text, opening.end())
    words = header.group().lower().split() if header else []
    if not header or words[0] == words[2]:
        raise InputError(tr("A Moving AI map begins with the lines type, height, width and map."))
    rows, cols = (int(words[words.index(name) + 1]) for name in ("height", "width"))
    check_size(rows, cols)
    lines = [row for line in map_lines(text[header.end() :]) if (row := line.strip())]
    if len(lines) != rows or any(len(line) != cols for line in lines):
        raise InputError(
            tr(
                "The map is not {rows} rows of {cols} cells, as its header says.",
                rows=rows,
                cols=cols,
            )
        )
    kinds = kinds_of(characters(lines), _TERRAIN | legend, notes)
    return GridWorld(cells_of(kinds), rules=_RULES)


FILE_FORMAT = FileFormat(
    suffixes=(".map",),
    recognises=lambda file: bool(_TYPE.match(file.text)),
    read=lambda file: read_moving_ai(file.text, file.legend, file.notes),
)
