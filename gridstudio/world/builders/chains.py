"""Problems whose states lie along one axis."""

from collections.abc import Iterable

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.world.builders.constants import chance, reward
from gridstudio.world.table_builder import Builder, Table
from gridstudio.world.table_coordinates import Axis, every_position
from gridstudio.world.table_rows import TRANSITION, make_rows


def _along(
    axis: Axis,
    actions: tuple[str, ...] | Axis,
    rows: Array,
    starts: Iterable[int] = (),
    ends: tuple[str, ...] = (),
) -> Table:
    """The table whose states are an axis's values, and then `ends`, which have no position."""
    amounts = actions if isinstance(actions, Axis) else None
    names = (*map(str, axis.values), *ends)
    choices = tuple(map(str, amounts.values if amounts else actions))
    coordinates = every_position([axis], action_axis=amounts).extended(len(names), len(choices))
    return Table(names, choices, rows[rows["probability"] > 0], tuple(starts), (), coordinates)


def _gambler(heads: float, target: int) -> Table:
    """Sutton & Barto, Example 4.3. A stake of 0 would never end, so there is none."""
    capital, stake, toss = np.meshgrid(
        np.arange(1, target), np.arange(1, target // 2 + 1), [1, -1], indexing="ij"
    )
    after = capital + toss * stake
    rows = make_rows(capital, stake - 1, after, [heads, 1 - heads], after == target)
    affordable = (stake <= np.minimum(capital, target - capital)).ravel()
    stakes = Axis("stake", tuple(range(1, target // 2 + 1)))
    return _along(Axis("capital", tuple(range(target + 1))), stakes, rows[affordable])


GAMBLER = Builder(
    "gambler",
    (
        chance("heads", later("Chance of heads"), later("Heads wins the stake."), 0.4),
        Parameter("target", later("Target"), later("The capital that pays 1."), 100, 2, 2000),
    ),
    _gambler,
)


def _random_walk(states: int, jump: int) -> Table:
    """Sutton & Barto, Examples 7.1 and 9.1. Their walks are the random policy's."""
    state, action, distance = np.meshgrid(
        np.arange(states), [0, 1], np.arange(1, jump + 1), indexing="ij"
    )
    room = np.where(action == 0, state, states - 1 - state)
    leaves = distance > room
    after = np.where(leaves, states + action, state + (2 * action - 1) * distance)
    # All jumps past an end are one outcome, that of the shortest.
    ways = np.where(leaves, np.where(distance == room + 1, jump - room, 0), 1)
    rows = make_rows(state, action, after, ways / jump, np.where(leaves, 2 * action - 1, 0))
    axis = Axis("position", tuple(range(1, states + 1)))
    return _along(axis, ("left", "right"), rows, [(states - 1) // 2], ("left end", "right end"))


def _length(default: int, low: int, high: int) -> Parameter:
    help = later("How many states lie in the row.")
    return Parameter("states", later("States"), help, default, low, high)


RANDOM_WALK = Builder(
    "random-walk",
    (
        _length(19, 1, 5000),
        Parameter(
            "jump",
            later("Longest jump"),
            later("A move goes from 1 to this many states, each as likely."),
            1,
            low=1,
            high=200,
        ),
    ),
    _random_walk,
)


def _river_swim(states: int, current: float, bank_reward: float, source_reward: float) -> Table:
    """Strehl & Littman's RiverSwim, with the numbers of Stanford's CS234."""
    last, back, on = states - 1, round(0.09 * current, 12), round(0.4 - 0.09 * current, 12)
    rows = []
    for state in range(states):
        rows.append((state, 0, max(state - 1, 0), 1.0, 0 if state else bank_reward, False))
        moves = {0: [(1, 0.4)], last: [(-1, 0.4)]}.get(state, [(-1, back), (1, on)])
        paid = source_reward if state == last else 0
        rows += [(state, 1, state + by, odds, paid, False) for by, odds in [(0, 0.6), *moves]]
    axis = Axis("position", tuple(range(states)))
    return _along(axis, ("left", "right"), np.array(rows, TRANSITION), [0])


RIVER_SWIM = Builder(
    "river-swim",
    (
        _length(6, 2, 5000),
        Parameter(
            "current",
            later("Current"),
            later("Swimming right drifts back with 0.09 times this chance."),
            1.0,
            low=0,
            high=4,
        ),
        reward("bank_reward", later("Left reward"), later("Paid for left, at the far left."), 5e-3),
        reward(
            "source_reward", later("Right reward"), later("Paid for right, at the far right."), 1.0
        ),
    ),
    _river_swim,
)


def _forest(states: int, fire: float, wait_reward: float, cut_reward: float) -> Table:
    """The forest of the MDP toolbox."""
    oldest, rows = states - 1, []
    for age in range(states):
        kept, sold = (wait_reward, cut_reward) if age == oldest else (0, min(age, 1))
        rows += [
            (age, 0, 0, fire, kept, False),
            (age, 0, min(age + 1, oldest), 1 - fire, kept, False),
            (age, 1, 0, 1.0, sold, False),
        ]
    axis = Axis("age", tuple(range(states)))
    return _along(axis, ("wait", "cut"), np.array(rows, TRANSITION), [0])


FOREST = Builder(
    "forest",
    (
        _length(3, 2, 100_000),
        chance("fire", later("Chance of fire"), later("A fire takes the forest to age 0."), 0.1),
        reward("wait_reward", later("Waiting reward"), later("Paid at the oldest age."), 4.0),
        reward("cut_reward", later("Cutting reward"), later("Paid at the oldest age."), 2.0),
    ),
    _forest,
)
