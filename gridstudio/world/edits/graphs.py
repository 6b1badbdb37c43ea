"""The changes that are made on a table MDP's graph. Each leaves the probabilities summing to 1.

An action's first outcome stands for "otherwise": it gives up the probability that another gains,
and takes what another loses. So outcomes that are drawn one by one keep the numbers typed for them.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.world.edits.tables import labels_for, name_meant, with_only
from gridstudio.world.table import TableWorld
from gridstudio.world.table_rows import widened


class Outcome(NamedTuple):
    next_state: int
    probability: float
    reward: float = 0.0
    ends: bool = False
    reward_sd: float = 0.0


def balanced(probabilities: Sequence[float], yielding: Sequence[int] | None = None) -> list[float]:
    """These probabilities made to sum to 1. Those at `yielding` give way, in that order."""
    result = list(probabilities)
    for index in range(len(result)) if yielding is None else yielding:
        if abs(lacking := 1 - sum(result)) > 1e-11:
            result[index] = max(0.0, round(result[index] + lacking, 12))
    return result


def rows_of(world: TableWorld, state: int, action: int) -> Ints:
    rows = world.transitions
    return np.flatnonzero((rows["state"] == state) & (rows["action"] == action))


def outcomes_of(world: TableWorld, state: int, action: int) -> list[Outcome]:
    return [Outcome(*row[2:]) for row in world.transitions[rows_of(world, state, action)].tolist()]


def unused_state_name(world: TableWorld) -> str:
    """The next number if the states are numbered, and else the first letter that is free."""
    names = set(world.state_names)
    letters = "" if all(name.isdigit() for name in names) else ascii_uppercase
    return next(name for name in chain(letters, map(str, count(len(names)))) if name not in names)


def action_to_offer(world: TableWorld, state: int) -> str:
    """The label of the first action that a state lacks, or a new name if it has them all."""
    for action in range(len(world.actions)):
        if not len(rows_of(world, state, action)):
            return labels_for(world, "action")[action]
    names = (f"a{number}" for number in count(len(world.actions) + 1))
    return next(name for name in names if name not in world.actions)


def with_state(world: TableWorld, name: str, position: tuple[float, float] | None) -> TableWorld:
    """The table with one more state, which is terminal until it is given an action."""
    if name_meant(world, "state", name) in world.state_names:
        raise InputError(tr("The name '{name}' is taken.", name=name.strip()))
    placed = {**world.positions, name.strip(): position} if position else world.positions
    return replace(world, state_names=(*world.state_names, name.strip()), positions=placed)


def without_state(world: TableWorld, state: int) -> TableWorld:
    rows = world.transitions
    world = _without(
        world, np.flatnonzero((rows["state"] == state) | (rows["next_state"] == state))
    )
    return with_only(world, np.delete(np.arange(len(world.state_names)), state))


def without_transitions(world: TableWorld, rows: Ints) -> TableWorld:
    """The table without these rows. Every state stays."""
    return with_only(_without(world, rows), np.arange(len(world.state_names)))


def made_terminal(world: TableWorld, state: int) -> TableWorld:
    """The table in which a state has no action, and so is no start either."""
    starts = {each: weight for each, weight in world.weights_by_start.items() if each != state}
    own = np.flatnonzero(world.transitions["state"] == state)
    return without_transitions(world.starting_in(starts), own)


def with_outcomes(
    world: TableWorld, state: int, typed: str, outcomes: Sequence[Outcome], was: int | None = None
) -> TableWorld:
    """The table in which the action named `typed` has these outcomes in a state.

    It takes the place of the action `was`, if given. Outcomes that cannot happen are dropped.
    """
    name = name_meant(world, "action", typed)
    actions = world.actions if name in world.actions else (*world.actions, name)
    action = actions.index(name)
    if was not in (None, action) and len(rows_of(world, state, action)):
        problem = tr(
            "'{state}' already has the action '{action}'.",
            state=world.state_label(state),
            action=typed.strip(),
        )
        raise InputError(problem)
    shares = balanced([outcome.probability for outcome in outcomes])
    new = [
        (state, action, outcome.next_state, share, *outcome[2:])
        for outcome, share in zip(outcomes, shares, strict=True)
        if share > 0
    ]
    # The old rows are written over where they stand, beside the comments that their file has.
    rows, old = widened(world.transitions), rows_of(world, state, action if was is None else was)
    reused, added = old[: len(new)], np.array(new[len(old) :], rows.dtype)
    rows[reused] = np.array(new[: len(old)], rows.dtype)
    kin = old if len(old) else np.flatnonzero(rows["state"] == state)
    rows = np.insert(rows, kin[-1] + 1 if len(kin) else len(rows), added)
    changed = replace(world, actions=actions, transitions=np.delete(rows, old[len(new) :]))
    return with_only(changed, np.arange(len(world.state_names)))


def _without(world: TableWorld, gone: Ints) -> TableWorld:
    pairs = set(world.transitions[gone][["state", "action"]].tolist())
    world = replace(world, transitions=np.delete(world.transitions, gone))
    probabilities = world.transitions["probability"]
    for state, action in pairs:
        rows = rows_of(world, state, action)
        probabilities[rows] = balanced(probabilities[rows].tolist())
    return world
