"""A table MDP as CSV: `state,action,next_state,probability,reward`."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.progress import Progress
from gridstudio.core.text import first_few, tr
from gridstudio.files.csv_text import CsvTable, Row, header_names, line_error, read_table, write_csv
from gridstudio.files.importers.file_format import FileFormat
from gridstudio.files.importers.table_layout import columns_by_moves
from gridstudio.files.importers.table_starts import (
    START_COLUMN,
    START_HEADINGS,
    StartWeights,
    weights_to_write,
)
from gridstudio.files.safe import PathLike
from gridstudio.files.worlds.table_section import Names, named_rows
from gridstudio.world.table import TRANSITION, TableWorld

COLUMNS = ("state", "action", "next_state", "probability", "reward")
_OTHER_HEADINGS = {
    "state": "from 状态",
    "action": "动作",
    "next_state": "to next s' 下一状态 下一个状态",
    "probability": "prob 概率",
    "reward": "奖励",
    "ends": "done terminated terminal",
    START_COLUMN: START_HEADINGS,
}
_ALIASES = {other: name for name, others in _OTHER_HEADINGS.items() for other in others.split()}
_LETTERS = {"s": "state", "a": "action", "p": "probability", "r": "reward"}
_ENDS = dict.fromkeys(("1", "true", "yes"), True) | dict.fromkeys(("", "0", "false", "no"), False)
_CHUNK = 1 << 12
_WHOLE = re.compile(r"[-+]?\d{1,18}(\.0*)?")


def read_transitions(text: str, notes: list[str], progress: Progress) -> TableWorld:
    table = read_table(text, COLUMNS, ("ends", START_COLUMN), _ALIASES | _LETTERS, progress)
    states, actions, starts = Names(), Names(), StartWeights(table)
    rows = (_transition(table, row, states, actions) for row in starts.noting(table.rows))
    transitions = np.fromiter(rows, TRANSITION)
    state_names = _put_in_order(states, transitions, "state", "next_state")
    action_names = _put_in_order(actions, transitions, "action")
    world = TableWorld(state_names, action_names, transitions)
    if state_names == tuple(map(str, range(len(state_names)))):
        world.columns = columns_by_moves(transitions, len(state_names))
    _check_spelling(world.state_names)
    _check_spelling(world.actions)
    terminals = [world.state_names[state] for state in np.flatnonzero(world.to_mdp().terminal)[:9]]
    world = starts.given_to(world, notes)
    if terminals:
        names = first_few(terminals)
        notes.append(tr("States with no row of their own end the episode: {names}.", names=names))
    return world


def _put_in_order(names: Names, transitions: Array, *columns: str) -> tuple[str, ...]:
    """The names as they were met, or by value if all are whole numbers. Renumbers the columns."""
    met = tuple(names.numbers)
    if not all(map(_WHOLE.fullmatch, met)):
        return met
    order = np.argsort([int(name.partition(".")[0]) for name in met], kind="stable")
    for column in columns:
        transitions[column] = np.argsort(order)[transitions[column]]
    return tuple(met[number] for number in order.tolist())


def _transition(table: CsvTable, row: Row, states: Names, actions: Names) -> tuple[Any, ...]:
    state = states.number(table.name(row, "state"))
    action = actions.number(table.name(row, "action"))
    following = states.number(table.name(row, "next_state"))
    check_states(len(states.numbers))
    check_outcomes(len(states.numbers) * len(actions.numbers))
    probability, reward = table.number(row, "probability"), table.number(row, "reward")
    if not 0 <= probability <= 1:
        raise line_error(row.line, tr("A probability must be from 0 to 1."))
    if abs(reward) > MAX_REWARD:
        raise line_error(row.line, tr("A reward must be within ±{limit:g}.", limit=MAX_REWARD))
    ends = _ENDS.get(table.text(row, "ends").lower())
    if ends is None:
        raise line_error(row.line, tr("'ends' must be true or false."))
    return state, action, following, probability, reward, ends


def _check_spelling(names: tuple[str, ...]) -> None:
    """A name typed in two ways would silently become a second state, and a terminal one."""
    spellings: dict[str, str] = {}
    known = set(names)
    for name in names:
        if "." in name and _WHOLE.fullmatch(name) and (bare := name.partition(".")[0]) in known:
            raise InputError(
                tr(
                    "'{first}' and '{second}' are one number. Spell them alike.",
                    first=bare,
                    second=name,
                )
            )
        first = spellings.setdefault(" ".join(normalize("NFKC", name).casefold().split()), name)
        # Short symbols often do differ by case, as Aa and aa.
        if first != name and len(name) > 2:
            raise InputError(
                tr(
                    "'{first}' and '{second}' differ only in case, width or spacing. Spell them "
                    "alike, or give them different names.",
                    first=first,
                    second=name,
                )
            )


def write_transitions(world: TableWorld, path: PathLike, progress: Progress) -> None:
    header = (*COLUMNS, "ends") if world.transitions["ends"].any() else COLUMNS
    weights = weights_to_write(world)

    def rows() -> Iterator[list[Any]]:
        for begin in range(0, len(world.transitions), _CHUNK):
            progress(begin / len(world.transitions))
            for row in named_rows(world, world.transitions[begin : begin + _CHUNK]):
                # A state's weight is written once, in its first row.
                yield row[: len(header)] + ([] if weights is None else [weights.pop(row[0], None)])

    write_csv(path, rows(), header if weights is None else (*header, START_COLUMN))


FILE_FORMAT = FileFormat(
    suffixes=(".csv", ".tsv"),
    recognises=lambda file: len(header_names(file.text, COLUMNS, _ALIASES)) > 1,
    read=lambda file: read_transitions(file.text, file.notes, file.progress),
)
