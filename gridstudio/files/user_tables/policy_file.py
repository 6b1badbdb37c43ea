"""Reading a policy: actions or probabilities by state, or a grid or a list of actions."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, from_tensor
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError, parse_name
from gridstudio.files.places import PLACE_HEADINGS
from gridstudio.files.rows.columns import Columns, header_cells, header_names, read_columns
from gridstudio.files.rows.nested import ENTRY
from gridstudio.files.rows.source import RowFile, Sheet, object_sheets, read_sheets
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.files.user_tables.cells import check_cell_count
from gridstudio.files.user_tables.policy_shapes import shaped_columns
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policy_validation import PolicyError, check_policy, normalised
from gridstudio.world.edits import World

_HEADINGS = PLACE_HEADINGS | dict.fromkeys(
    (ENTRY, "a", "action", "best_action", "optimal_action", "policy", "pi", "动作", "策略"),
    "actions",
)


class _Job(NamedTuple):
    mdp: Mdp
    places: ActionOrder
    partial: bool
    progress: Progress


def read_policy(
    path: PathLike,
    world: World,
    mdp: Mdp,
    progress: Progress = no_progress,
    order: ActionOrder | None = None,
    partial: bool = False,
) -> Floats:
    """Return the policy in a file, or in an export's folder, as (states, actions) probabilities.

    Tied actions share evenly, and so do all where none is named. What is said of a state in which
    the agent does not act is passed over. Every other must be there, or with `partial` gets zeros.
    """
    folder, places = expanded(path), order or ActionOrder(world)
    job = _Job(mdp, places, partial, progress)

    def parse(sheet: Sheet) -> Floats:
        policy = _read_sheet(sheet, job)
        places.refuse_doubt()
        return policy

    file = RowFile(folder / "policy.csv" if folder.is_dir() else path, progress)
    return file.read(parse, places.file_notes)


def policy_from_object(
    policy: Any, world: World, mdp: Mdp, order: ActionOrder | None = None, partial: bool = False
) -> Floats:
    """Return as `read_policy` does the policy in a dict, list, array, DataFrame or text of arrows.

    Its numbers follow the world's own tables, so only a lake leaves room for doubt.
    """
    places, policy = order or ActionOrder(world), from_tensor(policy)
    if not isinstance(policy, Mapping | list | tuple | str | np.ndarray) and not hasattr(
        policy, "to_csv"
    ):
        raise InputError(tr("Give a policy as a list, an array or a dict by state."))
    if isinstance(policy, list | tuple):
        with suppress(ValueError):  # its rows may differ in length
            policy = array if (array := np.array(policy)).dtype.kind in "biuf" else policy
    places.by_number |= isinstance(policy, np.ndarray) and policy.dtype.kind in "biuf"
    places.by_number |= not any(map(str.isdecimal, world.action_names))
    job = _Job(mdp, places, partial, no_progress)
    table = read_sheets(object_sheets(policy), lambda sheet: _read_sheet(sheet, job), [])
    places.numbers_read &= places.in_doubt or places.stated
    return table


def _read_sheet(sheet: Sheet, job: _Job) -> Floats:
    mdp, places, _, progress = job
    check_cell_count(sheet.items, mdp.states * (mdp.actions + 4))
    sheet, places.numbers_read = places.coordinates.as_states(sheet), False
    if sheet.array is not None and (found := _numeric_array(sheet.array, job)):
        return _checked(*found, job)
    weights, lines = np.zeros(mdp.allowed.shape), np.zeros(mdp.states, int)
    numeric = layered = False
    for states, table in _by_state(sheet, places, progress):
        layered |= "picked" in table or bool((states >= places.space.places).any())
        acts = mdp.playing[states]
        table, states, numeric = table.only(acts), states[acts], "actions" not in table
        given = _probabilities(table, places) if numeric else _chosen(table, places)
        _enter(given, states, table, weights, lines, places.world)
    if not layered:
        weights, lines = (
            places.space.in_every_layer(each[: places.space.places]) for each in (weights, lines)
        )
    return _checked(weights, lines, numeric, job)


def _numeric_array(array: Array, job: _Job) -> tuple[Floats, Ints, bool] | None:
    """Return what `_checked` takes, for a faultless array of actions' numbers or of probabilities.

    Any other array gives None, and is read as text, which is slow but names the fault.
    """
    mdp, places, space = job.mdp, job.places, job.places.space
    shapes = [(mdp.states,), (space.places,), *([places.grid] if places.grid else [])]
    numeric = array.shape[:-1] in shapes and array.shape[-1] == mdp.actions
    if array.dtype.kind not in "biuf" or not (numeric or array.shape in shapes):
        return None
    if not numeric and places.are_names and not places.by_number:
        return None
    rows = array.reshape(-1, mdp.actions) if numeric else array.reshape(-1, 1) == range(mdp.actions)
    rows = np.tile(rows[:, np.argsort(places.order)], (mdp.states // len(rows), 1))
    weights = np.where(mdp.playing[:, None], rows, 0.0)
    if not np.isfinite(weights).all() or not (numeric or weights[mdp.playing].any(axis=1).all()):
        return None
    places.numbers_read = True
    return weights, np.where(mdp.playing, np.arange(mdp.states) + 1, 0), numeric


def _by_state(
    sheet: Sheet, places: ActionOrder, progress: Progress
) -> Iterator[tuple[Ints, Columns]]:
    """Yield blocks of states, each with its `actions`, or with a column for each action."""
    text, names, wanted = sheet.text, places.world.action_names, ("row", "col", "state", "actions")
    header, found = header_cells(text, wanted, _HEADINGS), header_names(text, wanted, _HEADINGS)
    headed = {cell: places.action_headed(cell) for cell in header[-len(names) - 1 :]}
    aliases = {cell: names[action] for cell, action in headed.items() if action is not None}
    places.numbers_read, numbers_read = False, places.numbers_read
    numeric = len(set(aliases.values())) >= (len(names) if "actions" in found else 1)
    # In a grid of actions, "S" is south or the start, and heads nothing.
    if found <= {"actions"} or (found == {"state"} and "s" in map(str.lower, header)):
        if sheet.keyed:
            raise InputError(tr("The dict's keys name no states or actions of this world."))
        yield from shaped_columns(sheet, places, progress)
        return
    by_cell = places.grid and ("state" not in found or {"row", "col"} <= found)
    keys = ("row", "col") if by_cell else ("state",)
    if numeric and header[-2:] != ["state", "actions"]:
        entries, places.numbers_read = names, numbers_read
    else:
        entries, aliases = ("actions",), {}
    for table in read_columns(text, [*keys, *entries], ["picked"], _HEADINGS | aliases, progress):
        yield places.read(table), table


def _chosen(table: Columns, places: ActionOrder) -> Floats:
    """Return 1 for each action that a row names."""
    kinds: list[list[int]] = []

    def kind(text: str) -> int:
        kinds.append(places.actions(parse_name(text), 0))
        return len(kinds) - 1

    codes = table.coded(table.texts("actions"), kind)
    weights = np.zeros((len(kinds), len(places.order)))
    for row, actions in zip(weights, kinds, strict=True):
        row[actions] = 1
    return weights[codes]


def _probabilities(table: Columns, places: ActionOrder) -> Floats:
    weights = np.zeros((len(table.lines), len(places.order)))
    for action, name in enumerate(places.world.action_names):
        filled = table.filled(name)
        weights[filled, action] = table.only(filled).numbers(name)
    return weights


def _enter(
    given: Floats, states: Ints, table: Columns, weights: Floats, lines: Ints, world: World
) -> None:
    """Write some rows into `weights` and `lines`. A state may come again only with the same."""
    first = np.unique(states, return_index=True)[1]
    new = first[lines[states[first]] == 0]
    weights[states[new]], lines[states[new]] = given[new], table.lines[new]
    if (other := (weights[states] != given).any(axis=1)).any():
        state = int(states[other][0])
        problem = tr(
            "{state} has other actions on line {line}. Give its tied actions on one line.",
            state=world.state_label(state),
            line=lines[state],
        )
        table.refuse(other, problem)


def _checked(weights: Floats, lines: Ints, numeric: bool, job: _Job) -> Floats:
    """Return the policy. `weights` are probabilities if `numeric`, and else 1 for each action."""
    mdp, world = job.mdp, job.places.world
    policy = normalised(mdp, weights)
    try:
        given = np.where(lines[:, None] > 0, weights, policy) if numeric else policy
        check_policy(mdp, given, world.state_label, world.action_label)
    except PolicyError as error:
        hint = tr("For Q values, give policy.csv.") if numeric else ""
        raise LineError(lines[error.state], f"{error} {hint}".rstrip()) from None
    missing = np.flatnonzero(mdp.playing & (lines == 0))
    if len(missing) and not job.partial:
        raise InputError(
            tr(
                "The policy says nothing of {state}. States that are missing in all: {count:,}.",
                state=world.state_label(int(missing[0])),
                count=len(missing),
            )
        )
    if mdp.playing.any() and not weights.any():
        raise InputError(tr("The policy names no action in any state."))
    policy[missing] = 0
    return policy
