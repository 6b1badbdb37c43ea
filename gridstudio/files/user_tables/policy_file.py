"""Reading a policy: our own `policy.csv`, a table of probabilities, or a grid of arrows."""

from array import array
from functools import cache
from pathlib import Path

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import (
    CsvTable,
    Row,
    find_separator,
    header_names,
    line_error,
    parse_name,
    read_rows,
    read_table,
)
from gridstudio.files.places import PLACE_HEADINGS, Places
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policy_validation import PolicyError, check_policy, normalised
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

_HEADINGS = PLACE_HEADINGS | dict.fromkeys(("action", "policy", "动作", "策略"), "actions")


def read_policy(
    path: PathLike,
    world: World,
    mdp: Mdp,
    progress: Progress = no_progress,
    order: ActionOrder | None = None,
) -> Floats:
    """Return the policy in a file, as (states, actions) probabilities.

    Tied actions share evenly, and so do all where none is named. Every state in which the agent
    acts must be there; what is said of any other is passed over.
    """
    text, places = read_text(Path(path).expanduser()), order or ActionOrder(world)
    with at(Path(path).name):
        found = header_names(text, [*places.columns, "actions"], _HEADINGS)
        if isinstance(world, GridWorld) and not found:
            numeric = False
            weights, lines = _read_grid(text, world, mdp, places, progress)
        else:
            numeric = "actions" not in found and bool(header_names(text, world.action_names))
            weights, lines = _read_lines(text, mdp, places, numeric, progress)
        places.refuse_doubt()
        weights = np.tile(weights, (mdp.states // len(weights), 1))
        return _checked(world, mdp, weights, np.tile(lines, mdp.states // len(lines)), numeric)


def _read_lines(
    text: str, mdp: Mdp, places: Places, numeric: bool, progress: Progress
) -> tuple[Floats, Ints]:
    names, cells = places.world.action_names, places.space.places
    required = [*places.columns, *(names if numeric else ["actions"])]
    table = read_table(text, required, ["picked"], _HEADINGS, progress)
    layered = "picked" in table.columns
    # A state holds the number of its row of weights, since most rows come again and again.
    kinds, lines = (array("q", [0]) * (mdp.states if layered else cells) for _ in range(2))
    playing, weights = mdp.playing.tobytes(), {(0.0,) * mdp.actions: 0}
    known: dict[str, int] = {}
    for row in table.rows:
        state = places.read(table, row)
        if layered:
            state = places.space.state_of(state, _layer(table, row, places.space.layers))
        if not playing[state]:
            continue
        if numeric:
            kind = weights.setdefault(_probabilities(table, row, names), len(weights))
        elif (kind := known.get(typed := table.text(row, "actions"), -1)) < 0:
            chosen = _named(places, parse_name(typed), row.line)
            kind = known[typed] = weights.setdefault(chosen, len(weights))
        if lines[state] and kinds[state] != kind:
            raise line_error(
                row.line,
                tr(
                    "{state} has other actions on line {line}. Give its tied actions on one line.",
                    state=places.world.state_label(state),
                    line=lines[state],
                ),
            )
        kinds[state], lines[state] = kind, row.line
    return np.array(list(weights))[np.asarray(kinds)], np.asarray(lines)


def _layer(table: CsvTable, row: Row, layers: int) -> int:
    layer = table.integer(row, "picked")
    if not 0 <= layer < layers:
        raise line_error(row.line, tr("'picked' must be from 0 to {most}.", most=layers - 1))
    return layer


def _named(places: Places, text: str, line: int) -> tuple[float, ...]:
    chosen = places.actions(text, line)
    return tuple(float(action in chosen) for action in range(len(places.world.action_names)))


def _probabilities(table: CsvTable, row: Row, names: tuple[str, ...]) -> tuple[float, ...]:
    return tuple(table.number(row, name) if table.text(row, name) else 0.0 for name in names)


def _read_grid(
    text: str, world: GridWorld, mdp: Mdp, places: Places, progress: Progress
) -> tuple[Floats, Ints]:
    separator = find_separator(text) or " "
    rows = [row for row in read_rows(text, separator, progress) if row.cells]
    if separator == " ":
        rows = [Row(line, list(cells[0]) if len(cells) == 1 else cells) for line, cells in rows]
    if len(rows) != world.rows or any(len(row.cells) > world.cols for row in rows):
        raise InputError(
            tr(
                "A policy needs the header row,col,actions, or else to be a grid of {rows} x "
                "{cols} actions and nothing more.",
                rows=world.rows,
                cols=world.cols,
            )
        )
    weights = np.zeros((world.cells.size, mdp.actions))
    lines = np.zeros(world.cells.size, int)
    named = cache(lambda cell, line: _named(places, cell, line))
    for down, row in enumerate(rows):
        progress(down / len(rows))
        for state, cell in enumerate(row.cells, down * world.cols):
            if cell and mdp.playing[state]:
                weights[state], lines[state] = named(cell, row.line), row.line
    return weights, lines


def _checked(world: World, mdp: Mdp, weights: Floats, lines: Ints, numeric: bool) -> Floats:
    """Return the policy. `weights` are probabilities if `numeric`, and else 1 for each action."""
    policy = normalised(mdp, weights)
    try:
        given = np.where(lines[:, None] > 0, weights, policy) if numeric else policy
        check_policy(mdp, given, world.state_label, world.action_label)
    except PolicyError as error:
        hint = tr("For Q values, give policy.csv.") if numeric else ""
        raise line_error(lines[error.state], f"{error} {hint}".rstrip()) from None
    if len(missing := np.flatnonzero(mdp.playing & (lines == 0))):
        raise InputError(
            tr(
                "The policy says nothing of {state}. States that are missing in all: {count:,}.",
                state=world.state_label(int(missing[0])),
                count=len(missing),
            )
        )
    if mdp.playing.any() and not weights.any():
        raise InputError(tr("The policy names no action in any state."))
    return policy
