"""A run's steps as CSV: `episode,row,col,action,next_row,next_col,reward,value`."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import standard_spelling
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.episode import LookingBack
from gridstudio.files.csv_text import CsvTable, Row, line_error, read_table, write_blocks
from gridstudio.files.places import PLACE_HEADINGS, Places
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.runs.debug.steering import check_steerable
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.run import Run, Until
from gridstudio.studies.replay.logged_moves import StepLog
from gridstudio.world.edits import World

_OTHER_HEADINGS = {
    "episode": "ep 回合",
    "action": "a 动作",
    "next_row": "new_row 下一行",
    "next_col": "next_column new_col 下一列",
    "next_state": "s' new_state 下一状态",
    "reward": "奖励",
    "value": "q v q_value new_value 价值",
}
_HEADINGS = PLACE_HEADINGS | {
    other: name for name, others in _OTHER_HEADINGS.items() for other in others.split()
}
_BLOCK = 1 << 11
_VALUE = -2


def _columns(world: World) -> list[str]:
    place = world.space.axes
    return ["episode", *place, "action", *(f"next_{name}" for name in place)]


def export_log(run: Run, path: PathLike, progress: Progress = no_progress) -> None:
    """`value` is the step's own entry after its update, and empty if that is still to come."""
    check_steerable(run)
    header = [*_columns(run.world), "reward", "value", "ended"]
    write_blocks(path, header, _blocks(run, progress), not run.world.has_map)


def _blocks(original: Run, progress: Progress) -> Iterator[list[list[Any]]]:
    """The run is played again. Rows wait until no update can be theirs any more."""
    run, rows, written, episode = original.again(progress), list[list[Any]](), 0, 0
    agent, looks_back, compiled = run.agent, isinstance(run.learner, LookingBack), None
    for moved, step, value in follow(run, Until(ticks=original.ticks), progress):
        if moved:
            if compiled is not run.compiled:
                compiled, world = run.compiled, run.world
                place, actions = world.space.coordinates, world.action_names
            episode += (begins := agent.episode_steps == 1)
            if len(rows) >= _BLOCK and (begins or not looks_back):
                yield from _in_blocks(rows)
                rows, written = [], written + len(rows)
            ended = "terminal" if agent.ended else "truncated" if agent.truncated else None
            move = *place(agent.state), actions[agent.action], *place(agent.next_state)
            rows.append([episode, *move, agent.reward + 0.0, None, ended])
        if step >= 0:
            rows[step - written][_VALUE] = value + 0.0
    yield from _in_blocks(rows)


def _in_blocks(rows: list[list[Any]]) -> Iterator[list[list[Any]]]:
    return (rows[begin : begin + _BLOCK] for begin in range(0, len(rows), _BLOCK))


def read_log(
    path: PathLike, world: World, progress: Progress = no_progress, order: ActionOrder | None = None
) -> StepLog:
    """Whether its moves can happen is for `runs.replay.begin_replay` to say."""
    path = Path(path).expanduser()
    text, required = read_text(path), _columns(world)
    order = order or ActionOrder(world)
    with at(path.name):
        table = read_table(text, required, ("reward", "value", "ended"), _HEADINGS, progress)
        moves, rewards, values = _read_rows(table, required, order)
    lines, places, actions, next_places, begins, stops = moves
    cut = np.append(begins[1:], 0) | stops > 0
    columns = lines, places, actions, next_places, cut, *rewards, *values
    return StepLog(path.name, *columns, order.notes)


def _read_rows(
    table: CsvTable, required: Sequence[str], places: Places
) -> tuple[Any, tuple[Floats, Floats], tuple[Floats, Floats]]:
    moves, known, episode = array("q"), dict[Any, tuple[int, int, int]](), None
    rewards, values = _Numbers(table, "reward"), _Numbers(table, "value")
    indexes = [table.columns[name] for name in required[1:]]
    typed_move, width, seen = itemgetter(*indexes), max(indexes), set[str]()
    for row in table.rows:
        # Most moves come again and again, and are parsed once.
        typed = typed_move(row.cells) if len(row.cells) > width else None
        if (move := known.get(typed)) is None:
            move = known[typed] = _move(table, row, places)
        number = table.text(row, "episode") or episode or table.name(row, "episode")
        if (begins := number != episode) and number in seen and not _restarts(number):
            problem = tr("Episode {number} came before. Keep the steps in order.", number=number)
            raise line_error(row.line, problem)
        if begins:
            episode, seen = number, set[str]() if number in seen else seen
            seen.add(number)
        moves.extend((row.line, *move, begins, table.text(row, "ended").lower() == "truncated"))
        rewards.read(row)
        values.read(row)
    if not moves:
        raise InputError(tr("The log has no steps."))
    return np.array(moves).reshape(-1, 6).T, rewards.finish(), values.finish()


def _restarts(number: str) -> bool:
    """Logs that were joined count their episodes anew."""
    return number in ("0", "1")


def _move(table: CsvTable, row: Row, places: Places) -> tuple[int, int, int]:
    actions = places.actions(table.name(row, "action"), row.line)
    if len(actions) != 1:
        raise line_error(row.line, tr("A step has one action."))
    return places.read(table, row), actions[0], places.read(table, row, "next_")


class _Numbers:
    """An optional column, and how far its digits may have been rounded."""

    def __init__(self, table: CsvTable, column: str) -> None:
        self._table, self._column = table, column
        self._numbers, self._decimals, self._digits = array("d"), -math.inf, 0

    def read(self, row: Row) -> None:
        text = self._table.text(row, self._column)
        if not text or text.lower() in ("nan", "none"):
            self._numbers.append(math.nan)
            return
        # An infinite value is a wrong one, which the replay is to point out.
        infinite = text.lower().lstrip("+-") in ("inf", "infinity")
        self._numbers.append(float(text) if infinite else self._table.number(row, self._column))
        if self._digits < 15:
            decimals, digits = _precision(text)
            self._decimals, self._digits = max(self._decimals, decimals), max(self._digits, digits)

    def finish(self) -> tuple[Floats, Floats]:
        """Programs drop trailing zeros, so the longest numbers say how all were rounded."""
        numbers = np.array(self._numbers)
        with np.errstate(divide="ignore"):
            leading = np.floor(np.log10(np.abs(numbers)))
        last = np.fmax(leading + 1 - self._digits, -self._decimals)
        return numbers, 0.5 * 10.0 ** np.minimum(last, 300)


@lru_cache(maxsize=1 << 10)
def _precision(text: str) -> tuple[int, int]:
    """A number's decimal places, and its significant digits."""
    mantissa, _, exponent = standard_spelling(text).partition("e")
    whole, _, fraction = ("".join(filter(str.isdecimal, part)) for part in mantissa.partition("."))
    shift = int(exponent) if exponent.strip("+-").isdecimal() else 0
    decimals = len(fraction) - shift + (2 if "%" in text else 0)
    digits = len((whole + fraction).lstrip("0"))
    # Nobody rounds to whole numbers, and a fraction is exact.
    if "/" in text:
        return 17, 17
    return (decimals, digits) if exponent or fraction else (1, digits + 1)
