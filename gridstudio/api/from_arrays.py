"""`gridstudio.from_arrays`."""

from collections.abc import Sequence
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.files.importers.table_layout import columns_by_moves
from gridstudio.world.python_states import name_of
from gridstudio.world.rules import Rules
from gridstudio.world.table import TableWorld
from gridstudio.world.table_arrays import numbers_in, rows_from_arrays


@checked
def from_arrays(
    P: Any,
    R: Any,
    gamma: float = 1.0,
    starts: Any = None,
    *,
    states: Sequence[Any] | None = None,
    actions: Sequence[Any] | None = None,
    name: str = "",
) -> TableWorld:
    """Return the world of arrays of probabilities and rewards, as pymdptoolbox takes them.

    A state that only stays and pays 0 is terminal. A row of zeros in `P`, or a reward of -inf, is
    an action that the state lacks.

    Parameters:
        P: (actions, states, states), dense or a list of sparse matrices.
        R: (states, actions); or (states,), paid on leaving; or shaped like `P`.
        gamma: the discount.
        starts: each state's chance of being the first. By default, any that is not terminal.
        states, actions: their names. By default, their numbers.
        name: the world's title.

    Example:
        wait = [[0.1, 0.9, 0], [0.1, 0, 0.9], [0.1, 0, 0.9]]
        cut = [[1, 0, 0], [1, 0, 0], [1, 0, 0]]
        gridstudio.from_arrays([wait, cut], [[0, 0], [0, 1], [4, 2]], gamma=0.9)
    """
    rules = Rules().changed(gamma=gamma)
    rows, state_count, action_count = rows_from_arrays(P, R)
    names = _names("states", states, state_count), _names("actions", actions, action_count)
    columns = columns_by_moves(rows, state_count) if states is None else 0
    world = TableWorld(*names, rows, columns=columns, name=name, rules=rules)
    return world if starts is None else _starting(world, starts)


def _names(what: str, given: Sequence[Any] | None, count: int) -> tuple[str, ...]:
    listed = list(range(count) if given is None else given)
    names = tuple(name_of(each) for each in listed if isinstance(each, str | Real | tuple | Enum))
    if not len(set(names)) == len(listed) == count:
        raise InputError(tr("{name} must list {count:,} different names.", name=what, count=count))
    return names


def _starting(world: TableWorld, starts: Any) -> TableWorld:
    chances, count = numbers_in("starts", starts), len(world.state_names)
    if chances.shape != (count,) or not ((chances >= 0).all() and 0 < chances.sum() < np.inf):
        raise InputError(
            tr("starts must give a chance, 0 or more, to each of {count:,} states.", count=count)
        )
    chances = chances / chances.sum()
    possible = np.flatnonzero(chances)
    weights = chances[possible] if np.ptp(chances[possible]) else np.ones(len(possible))
    world = world.starting_in(dict(zip(possible.tolist(), weights.tolist(), strict=True)))
    in_use = world.probabilities_of_starting()[possible] > 0
    if not in_use.any():
        raise InputError(tr("Every start is a terminal state."))
    if not in_use.all():
        world.import_notes = (
            tr("Starts in terminal states were left out, and the others scaled up."),
        )
    return world
