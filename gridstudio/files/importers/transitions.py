"""A table MDP as CSV: `state,action,next_state,probability,reward`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any
from unicodedata import normalize

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.progress import Progress
from gridstudio.core.text import first_few, tr
from gridstudio.files.coordinate_columns import CoordinateColumns
from gridstudio.files.csv_text import write_csv
from gridstudio.files.importers.table_layout import columns_by_moves
from gridstudio.files.importers.table_starts import (
    START_COLUMN,
    START_HEADINGS,
    StartWeights,
    weights_to_write,
)
from gridstudio.files.importers.transition_coordinates import (
    ROLES,
    StatePositions,
    coordinate_headings,
)
from gridstudio.files.rows.columns import Columns, header_cells, header_names, read_columns
from gridstudio.files.safe import PathLike
from gridstudio.files.worlds.table_section import named_rows
from gridstudio.world.table import TRANSITION, TableWorld
from gridstudio.world.table_rows import NOISY_TRANSITION, is_noisy, with_noise

COLUMNS = ("state", "action", "next_state", "probability", "reward")
_OTHER_HEADINGS = {
    "state": "from 状态",
    "action": "动作",
    "next_state": "to next s' s2 s_prime s_next new_state 下一状态 下一个状态",
    "probability": "prob transition_probability 概率",
    "reward": "奖励",
    "reward_sd": "sd reward_std reward_noise",
    "ends": "done terminated terminal",
    START_COLUMN: START_HEADINGS,
}
_ALIASES = {other: name for name, others in _OTHER_HEADINGS.items() for other in others.split()}
_LETTERS = {"s": "state", "a": "action", "p": "probability", "r": "reward"}
_STRAY_MARKS = ".,;:。，；：、\u200b\ufeff"
_WORD = re.compile(r"\w\Z")
_CHUNK = 1 << 12
_WHOLE = re.compile(r"[-+]?\d{1,18}(\.0*)?")


def read_transitions(text: str, notes: list[str], progress: Progress) -> TableWorld:
    # Each numbers a name when it is first asked for.
    states, actions = (defaultdict[str, int](count().__next__) for _ in range(2))
    starts, blocks, rows, aliases = StartWeights(), [], 0, _ALIASES | _LETTERS
    positions = StatePositions(header_cells(text, COLUMNS, aliases))
    optional = ("ends", "reward_sd", START_COLUMN, *positions.headings)
    for table in read_columns(text, COLUMNS, optional, aliases, progress):
        blocks.append(_transitions(table, states, actions))
        starts.note(table)
        positions.note(table)
        rows += len(table.lines)
        check_states(len(states))
        check_outcomes(max(len(states) * len(actions), rows))
    transitions = np.concatenate(blocks or [np.zeros(0, TRANSITION)])
    del blocks
    if is_noisy(transitions) and not transitions["reward_sd"].any():
        transitions = with_noise(transitions, 0.0)
    state_names = _put_in_order(states, transitions, "state", "next_state")
    action_names = _put_in_order(actions, transitions, "action")
    world = TableWorld(state_names, action_names, transitions)
    world.coordinates = positions.coordinates(state_names, action_names)
    if not world.coordinates and state_names == tuple(map(str, range(len(state_names)))):
        world.columns = columns_by_moves(transitions, len(state_names))
    progress(None)
    _check_spelling(world.state_names)
    progress(None)
    _check_spelling(world.actions)
    terminals = [world.state_names[state] for state in np.flatnonzero(world.to_mdp().terminal)[:9]]
    world = starts.given_to(world, notes)
    if terminals:
        names = first_few(terminals)
        notes.append(tr("States with no row of their own end the episode: {names}.", names=names))
    return world


def _put_in_order(names: dict[str, int], transitions: Array, *columns: str) -> tuple[str, ...]:
    """The names as they were met, or by value if all are whole numbers. Renumbers the columns."""
    met = tuple(names)
    if not all(map(_WHOLE.fullmatch, met)):
        return met
    order = np.argsort([int(name.partition(".")[0]) for name in met], kind="stable")
    for column in columns:
        transitions[column] = np.argsort(order)[transitions[column]]
    return tuple(met[number] for number in order.tolist())


def _transitions(table: Columns, states: dict[str, int], actions: dict[str, int]) -> Array:
    rows = np.zeros(len(table.lines), NOISY_TRANSITION if "reward_sd" in table else TRANSITION)
    both = [""] * (2 * len(rows))
    both[::2], both[1::2] = table.names("state"), table.names("next_state")
    numbers = np.fromiter(map(states.__getitem__, both), np.int32, len(both))
    rows["state"], rows["next_state"] = numbers[::2], numbers[1::2]
    rows["action"] = np.fromiter(map(actions.__getitem__, table.names("action")), np.int32)
    rows["probability"] = chances = table.numbers("probability")
    table.refuse((chances < 0) | (chances > 1), tr("A probability must be from 0 to 1."))
    rows["reward"] = rewards = table.numbers("reward")
    too_large = tr("A reward must be within ±{limit:g}.", limit=MAX_REWARD)
    table.refuse(np.abs(rewards) > MAX_REWARD, too_large)
    if "ends" in table:
        rows["ends"] = table.flags("ends")
    if "reward_sd" in table:
        filled = table.filled("reward_sd")
        rows["reward_sd"][filled] = table.only(filled).numbers("reward_sd")
        wrong = (rows["reward_sd"] < 0) | (rows["reward_sd"] > MAX_REWARD)
        table.refuse(wrong, tr("'reward_sd' must be from 0 to {limit:g}.", limit=MAX_REWARD))
    return rows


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
        # Rows of a board, as "x.o" and "xo.", are equally long and so never match.
        if (
            name[-1] in _STRAY_MARKS
            and (bare := name[:-1].rstrip()) in known
            and _WORD.search(bare)
        ):
            raise InputError(
                tr(
                    "'{first}' and '{second}' differ only in a mark at the end. Spell them alike, "
                    "or give them different names.",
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
    transitions, weights = world.transitions, weights_to_write(world)
    extra = ["ends"] * bool(transitions["ends"].any()) + ["reward_sd"] * is_noisy(transitions)
    axes = [axis.name for axis in world.coordinates.axes] if world.coordinates else []
    header = [*COLUMNS, *extra, *[START_COLUMN] * (weights is not None), *coordinate_headings(axes)]
    coordinates = CoordinateColumns(world)

    def rows() -> Iterator[tuple[Any, ...]]:
        for begin in range(0, len(transitions), _CHUNK):
            progress(begin / len(transitions))
            some = transitions[begin : begin + _CHUNK]
            columns = [*zip(*named_rows(world, some), strict=True)][: len(COLUMNS)]
            columns += [some[name].tolist() for name in extra]
            if weights is not None:  # a state's is written once, in its first row
                columns.append(tuple(weights.pop(name, None) for name in columns[0]))
            columns += [each.tolist() for role in ROLES for each in coordinates.of(some[role])]
            yield from zip(*columns, strict=True)

    write_csv(path, rows(), header)


def has_transitions(text: str) -> bool:
    """Whether a text begins as a table of transitions."""
    return len(header_names(text, COLUMNS, _ALIASES)) > 1 or header_names(
        text, COLUMNS, _ALIASES | _LETTERS
    ) == set(COLUMNS)
