"""Changes to a table MDP. Each gives a new world, and leaves the old one as it was."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld


def first_table() -> TableWorld:
    """A small MDP to start from: a sure gain now, or a gamble on a larger one later."""
    rows = [(0, 0, 2, 1, 1, 0), (0, 1, 1, 0.5, 0, 0), (0, 1, 2, 0.5, 0, 0), (1, 0, 2, 1, 3, 0)]
    names, actions = ("A", "B", tr("end")), (tr("take"), tr("wait"))
    return TableWorld(names, actions, np.array(rows, TRANSITION), (0,), rules=Rules(gamma=0.9))


def names_for(world: TableWorld, column: str) -> tuple[str, ...]:
    return world.actions if column == "action" else world.state_names


def with_value(world: TableWorld, row: int, column: str, value: object) -> TableWorld:
    world = world.copy()
    world.transitions[column][row] = value
    return world


def with_name(world: TableWorld, row: int, column: str, name: str) -> TableWorld:
    """Point a row at the state or action of this name, which is added if it is new."""
    name, names = _checked(name), names_for(world, column)
    if name not in names:
        names = (*names, name)
    world = with_value(_named(world, column, names), row, column, names.index(name))
    return _without_unused(world)


def renamed(world: TableWorld, column: str, index: int, name: str) -> TableWorld:
    name, names = _checked(name), list(names_for(world, column))
    if name in names and names[index] != name:
        raise InputError(tr("The name '{name}' is taken.", name=name))
    names[index] = name
    return _named(world, column, tuple(names))


def with_start(world: TableWorld, state: int, is_start: bool) -> TableWorld:
    """The table with a start added or removed. A new one gets the others' mean weight."""
    weights = world.weights_by_start
    usual = float(f"{np.mean(world.start_weights or 1):.6g}")
    return with_start_weight(world, state, weights.get(state, usual) if is_start else 0)


def with_start_weight(world: TableWorld, state: int, weight: float) -> TableWorld:
    """The table with this weight for a start. A state of weight 0 is no start."""
    return world.starting_in(dict(sorted((world.weights_by_start | {state: weight}).items())))


def with_row_after(world: TableWorld, row: int) -> TableWorld:
    """The table with a copy of a row, holding the probability that its pair still lacks."""
    rows = world.transitions
    new = rows[row : row + 1].copy()
    siblings = (rows["state"] == new["state"]) & (rows["action"] == new["action"])
    new["probability"] = max(0, round(1 - rows["probability"][siblings].sum(), 12))
    return replace(world, transitions=np.insert(rows, row + 1, new))


def without_rows(world: TableWorld, rows: Sequence[int]) -> TableWorld:
    kept = np.delete(world.transitions, rows)
    if not len(kept):
        raise InputError(tr("A table needs at least one row."))
    return _without_unused(replace(world, transitions=kept))


def _checked(name: str) -> str:
    if not name.strip():
        raise InputError(tr("A name cannot be empty."))
    return name.strip()


def _named(world: TableWorld, column: str, names: tuple[str, ...]) -> TableWorld:
    return (
        replace(world, actions=names) if column == "action" else replace(world, state_names=names)
    )


def _without_unused(world: TableWorld) -> TableWorld:
    rows = world.transitions.copy()
    states = np.union1d(rows["state"], rows["next_state"])
    # A grid keeps the cells that nothing leads to, or all later ones would move.
    states = np.arange(len(world.state_names)) if world.columns else states
    actions = np.unique(rows["action"])
    for column, used in (("state", states), ("next_state", states), ("action", actions)):
        rows[column] = used.searchsorted(rows[column])
    numbers = {state: number for number, state in enumerate(states.tolist())}
    starts = world.weights_by_start.items()
    return replace(
        world,
        state_names=tuple(world.state_names[state] for state in states),
        actions=tuple(world.actions[action] for action in actions),
        transitions=rows,
    ).starting_in({numbers[state]: weight for state, weight in starts if state in numbers})
