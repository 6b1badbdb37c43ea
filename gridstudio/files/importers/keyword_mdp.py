"""MDPs as lines that begin with a keyword, such as numStates, transition and discount."""

import re
from array import array

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_outcomes, check_states
from gridstudio.core.progress import Progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.csv_text import LineError, number_in_cell, numbered_lines
from gridstudio.files.importers.file_format import FileFormat
from gridstudio.files.importers.numbered_mdp import discounted, table_world
from gridstudio.world.table import TableWorld

_OPENING = re.compile(r"^[ \t]*+num_?(?:states|actions)[ \t:=]++\d", re.IGNORECASE | re.MULTILINE)
_KEYWORDS = ("numStates", "numActions", "start", "end", "transition", "mdptype", "discount")
# The kind of task follows from the ends, and may stand alone on its line.
_PASSED_OVER = ("mdptype", "episodic", "continuing")


def read_keyword_mdp(text: str, notes: list[str], progress: Progress) -> TableWorld:
    known = {keyword.lower() for keyword in _KEYWORDS}
    said: dict[str, tuple[int, list[float]]] = {}
    listed = array("d")  # for each transition: its line, state, action, next, reward, probability
    for line, content in numbered_lines(text, progress):
        first, *words = content.partition("#")[0].replace(":", " ").replace("=", " ").split() or [
            ""
        ]
        keyword = first.lower().replace("_", "")
        if not keyword or keyword in _PASSED_OVER:
            continue
        if keyword not in known:
            if not said and not listed:  # a title
                continue
            problem = tr("'{word}' is no keyword of this format.", word=first[:40])
            raise LineError(line, f"{problem} {did_you_mean(first, _KEYWORDS)}")
        numbers = [number_in_cell(word, line, ".") for word in words]
        if keyword == "transition":
            if len(numbers) != 5:
                problem = tr("A transition is: state, action, next state, reward, probability.")
                raise LineError(line, problem)
            listed.extend((line, *numbers))
        elif keyword in said and keyword != "end":
            raise LineError(line, tr("'{word}' is given twice.", word=first))
        else:
            said[keyword] = line, said.get(keyword, (0, []))[1] + numbers
    states, actions = _count(said, "numStates"), _count(said, "numActions")
    check_states(states)
    check_outcomes(states * actions)
    starts, ends = (_states(said, keyword, states) for keyword in ("start", "end"))
    lines, state, action, onward, reward, probability = np.array(listed).reshape(-1, 6).T
    for ids, count in ((state, states), (action, actions), (onward, states)):
        if (wrong := ~np.isin(ids, np.arange(count))).any():
            raise _out_of_range(int(lines[wrong][0]), ids[wrong][0], count)
    kept = ~np.isin(state, ends)
    columns = (each[kept] for each in (state, action, onward, probability, reward))
    world = table_world(_numbers(states), _numbers(actions), *columns)
    world.starts = tuple(starts)
    if not starts:
        notes.append(tr("The file names no start, so an episode may begin in any state."))
    line, discount = said.get("discount", (0, []))
    return discounted(world, discount, line, notes)


def _numbers(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))


def _count(said: dict[str, tuple[int, list[float]]], keyword: str) -> int:
    _, numbers = said.get(keyword.lower(), (0, []))
    if len(numbers) != 1 or numbers[0] < 1 or not numbers[0].is_integer():
        raise InputError(tr("'{word}' must be given, as one whole number above 0.", word=keyword))
    return int(numbers[0])


def _states(said: dict[str, tuple[int, list[float]]], keyword: str, count: int) -> list[int]:
    """Return the states after a keyword, where -1 stands for none."""
    line, numbers = said.get(keyword, (0, []))
    for number in numbers:
        if not (-1 <= number < count and number.is_integer()):
            raise _out_of_range(line, number, count)
    return [int(number) for number in numbers if number >= 0]


def _out_of_range(line: int, number: float, count: int) -> LineError:
    problem = tr("{number:g} is no whole number from 0 to {most}.", number=number, most=count - 1)
    return LineError(line, problem)


FILE_FORMAT = FileFormat(
    suffixes=(".txt",),
    recognises=lambda file: bool(_OPENING.search(file.text[:10_000].replace("\r", "\n"))),
    read=lambda file: read_keyword_mdp(file.text, file.notes, file.progress),
)
