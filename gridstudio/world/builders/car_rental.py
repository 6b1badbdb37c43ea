"""Jack's car rental: Sutton & Barto, Example 4.2, and the changes of Exercise 4.7."""

from decimal import Context, Decimal
from itertools import product
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.world.builders.constants import amount
from gridstudio.world.table_builder import Builder, Table
from gridstudio.world.table_coordinates import Axis, every_position, position_name
from gridstudio.world.table_rows import NOISY_TRANSITION

# Less likely outcomes are a fifth of the rows, and change no value by as much as 0.0001.
_NEGLIGIBLE = 1e-9


class _Day(NamedTuple):
    """A day at one site. Each array is by (cars in the morning, cars in the evening)."""

    probability: Floats
    mean_rented: Floats
    variance: Floats  # of the cars rented


def _poisson(rate: float, most: int) -> list[float]:
    """The chances of 0 to `most`, the last with its whole tail. Any system gives the same bits."""
    chances = [float(Context(prec=30).exp(Decimal(-rate)))]
    for count in range(1, most + 200):
        chances.append(chances[-1] * rate / count)
    return [*chances[:most], float(np.cumsum(chances[most:][::-1])[-1])]


def _day(cars: int, requests: float, returns: float) -> _Day:
    moments = np.zeros((3, cars + 1, cars + 1))
    returned = [np.array(_poisson(returns, cars - left)) for left in range(cars + 1)]
    for morning in range(cars + 1):
        for rented, chance in enumerate(_poisson(requests, morning)):
            left = morning - rented
            moments[:, morning, left:] += np.outer([1, rented, rented**2], chance * returned[left])
    mean, square = moments[1:] / np.where(moments[0] > 0, moments[0], 1)
    return _Day(moments[0], mean, np.maximum(square - mean * mean, 0))


def _outcomes(first: _Day, second: _Day, morning: tuple[int, int], rent: float) -> Array:
    """The rows that follow a morning, one for each evening. The reward is the rent alone."""
    at_first, at_second = morning
    chance = np.outer(first.probability[at_first], second.probability[at_second]).ravel()
    mean = np.add.outer(first.mean_rented[at_first], second.mean_rented[at_second]).ravel()
    variance = np.add.outer(first.variance[at_first], second.variance[at_second]).ravel()
    kept = np.flatnonzero(chance > _NEGLIGIBLE)
    rows = np.zeros(len(kept), NOISY_TRANSITION)
    rows["next_state"], rows["probability"] = kept, chance[kept] / chance[kept].cumsum()[-1]
    rows["reward"], rows["reward_sd"] = rent * mean[kept], rent * np.sqrt(variance[kept])
    return rows


def _car_rental(
    cars: int,
    most_moved: int,
    rent: float,
    move_cost: float,
    requests_1: float,
    requests_2: float,
    returns_1: float,
    returns_2: float,
    free_moves: int,
    parking_cost: float,
) -> Table:
    """Days that end alike are one outcome, with the mean and the spread of their rewards."""
    first, second = _day(cars, requests_1, returns_1), _day(cars, requests_2, returns_2)
    counts, moves = tuple(range(cars + 1)), tuple(range(-most_moved, most_moved + 1))
    states = list(product(counts, counts))
    days = {morning: _outcomes(first, second, morning, rent) for morning in states}
    pairs = [
        (state, action, move, (min(here - move, cars), min(there + move, cars)))
        for state, (here, there) in enumerate(states)
        for action, move in enumerate(moves)
        if -there <= move <= here
    ]
    sizes = [len(days[morning]) for *_, morning in pairs]
    # Joined as bytes, since numpy copies rows field by field.
    rows = np.concatenate([days[each[-1]].view(np.uint8) for each in pairs]).view(NOISY_TRANSITION)
    costs = [
        move_cost * (max(move - free_moves, 0) if move > 0 else -move)
        + parking_cost * sum(parked > cars // 2 for parked in morning)
        for *_, move, morning in pairs
    ]
    rows["state"] = np.repeat(np.array([pair[0] for pair in pairs], np.int32), sizes)
    rows["action"] = np.repeat(np.array([pair[1] for pair in pairs], np.int32), sizes)
    rows["reward"] -= np.repeat(costs, sizes)
    axes = [Axis("cars at first site", counts), Axis("cars at second site", counts)]
    still = np.zeros((len(states), len(moves)))
    still[:, most_moved] = 1
    return Table(
        tuple(map(position_name, states)),
        tuple(f"{move:+}" if move else "0" for move in moves),
        rows,
        coordinates=every_position(axes, action_axis=Axis("cars moved", moves)),
        policies={"never-move": still},
    )


def _rate(name: str, label: str, default: float) -> Parameter:
    return Parameter(
        name, label, later("A day's mean at that site. The number is Poisson."), default, 0, 50
    )


CAR_RENTAL = Builder(
    "jacks-car-rental",
    (
        Parameter("cars", later("Cars at a site"), later("Any more are sent away."), 20, 1, 30),
        Parameter(
            "most_moved", later("Most cars moved"), later("In one night, either way."), 5, 0, 10
        ),
        amount("rent", later("Rent"), later("Paid for each car that is rented out."), 10.0),
        amount("move_cost", later("Cost of a move"), later("For each car that is moved."), 2.0),
        _rate("requests_1", later("Requests at 1"), 3.0),
        _rate("requests_2", later("Requests at 2"), 4.0),
        _rate("returns_1", later("Returns at 1"), 3.0),
        _rate("returns_2", later("Returns at 2"), 2.0),
        Parameter(
            "free_moves",
            later("Free moves"),
            later("So many cars go from the first site to the second for nothing."),
            0,
            low=0,
            high=10,
        ),
        amount(
            "parking_cost",
            later("Parking cost"),
            later("For each site that is more than half full after the move."),
            0.0,
        ),
    ),
    _car_rental,
)
