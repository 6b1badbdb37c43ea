"""Changes to a table MDP. Each gives a new world, and leaves the old one as it was."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.world.preset_names import shown_name
from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld
from gridstudio.world.table_rows import noise_of, with_noise


def smallest_table() -> TableWorld:
    """The least that is an MDP, to build on: a start, whose one action ends the episode."""
    rows = np.array([(0, 0, 1, 1, 0, 0)], TRANSITION)
    return TableWorld(("A", tr("end")), (tr("go"),), rows, (0,), rules=Rules(gamma=0.9))


def first_table() -> TableWorld:
    """A small MDP to start from: a sure gain now, or a gamble on a larger one later."""
    rows = [(0, 0, 2, 1, 1, 0), (0, 1, 1, 0.5, 0, 0), (0, 1, 2, 0.5, 0, 0), (1, 0, 2, 1, 3, 0)]
    names, actions = ("A", "B", tr("end")), (tr("take"), tr("wait"))
    return TableWorld(names, actions, np.array(rows, TRANSITION), (0,), rules=Rules(gamma=0.9))


def names_for(world: TableWorld, column: str) -> tuple[str, ...]:
    return world.actions if column == "action" else world.state_names


def labels_for(world: TableWorld, column: str) -> list[str]:
    """The names of the actions or the states, as the user reads them."""
    return [shown_name(world.name, name) for name in names_for(world, column)]


def name_meant(world: TableWorld, column: str, typed: str) -> str:
    """The name of the action or state that is shown as `typed`, or else `typed` as a new name."""
    if not (typed := typed.strip()):
        raise InputError(tr("A name cannot be empty."))
    labels = labels_for(world, column)
    return names_for(world, column)[labels.index(typed)] if typed in labels else typed


def with_value(world: TableWorld, row: int, column: str, value: object) -> TableWorld:
    if world.transitions[column][row] == value:
        return world.copy()
    rows = world.transitions.copy()
    rows[column][row] = value
    return replace(world, transitions=rows)


def with_reward(world: TableWorld, row: int, reward: float, reward_sd: float) -> TableWorld:
    world, noise = with_value(world, row, "reward", reward), noise_of(world.transitions).copy()
    if noise[row] == reward_sd:
        return world
    noise[row] = reward_sd
    return replace(world, transitions=with_noise(world.transitions, noise))


def with_name(world: TableWorld, row: int, column: str, name: str) -> TableWorld:
    """Point a row at the state or action of this name, which is added if it is new."""
    name, names = name_meant(world, column, name), names_for(world, column)
    if name not in names:
        names = (*names, name)
    changed = with_value(_named(world, column, names), row, column, names.index(name))
    return _without_abandoned(changed, world)


def renamed(world: TableWorld, column: str, index: int, name: str) -> TableWorld:
    name, names = name_meant(world, column, name), list(names_for(world, column))
    if name in names and names[index] != name:
        raise InputError(tr("The name '{name}' is taken.", name=shown_name(world.name, name)))
    if column != "action" and names[index] in world.positions:
        world = replace(world, positions={**world.positions, name: world.positions[names[index]]})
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
    kept = replace(world, transitions=np.delete(world.transitions, rows))
    return _without_abandoned(kept, world)


def with_only(world: TableWorld, states: Ints) -> TableWorld:
    """The table with these states, which include all of its rows', and the actions in use."""
    rows = with_noise(world.transitions, noise_of(world.transitions))
    if not len(rows):
        raise InputError(tr("A table MDP needs at least one transition."))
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
        coordinates=world.coordinates and world.coordinates.keeping(states, actions),
    ).starting_in({numbers[state]: weight for state, weight in starts if state in numbers})


def _named(world: TableWorld, column: str, names: tuple[str, ...]) -> TableWorld:
    return (
        replace(world, actions=names) if column == "action" else replace(world, state_names=names)
    )


def _without_abandoned(world: TableWorld, before: TableWorld) -> TableWorld:
    """The table without the states that the rows of `before` used, and its own do not."""

    def used(table: TableWorld) -> Ints:
        return np.union1d(table.transitions["state"], table.transitions["next_state"])

    states = np.arange(len(world.state_names))
    # A grid keeps the cells that nothing leads to, or all later ones would move.
    if not world.columns:
        states = np.delete(states, np.setdiff1d(used(before), used(world)))
    return with_only(world, states)
