"""MDPs of many kinds and any size, for the solver's tests and its benchmark.

Each takes a size and a seed. The seed also moves the discount and the chances a little, so that
kinds with no random layout differ too.
"""

import numpy as np
from scipy.stats import poisson

from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld


def near(value, seed):
    return value * np.random.default_rng(seed).uniform(0.9, 1.1)


def discount(horizon, seed):
    return 1 - 1 / near(horizon, seed)


def generated(layout, side, seed, **rules):
    world = generate(layout, side, side, seed)
    return GridWorld(world.cells, rules=world.rules.changed(**rules)).to_mdp()


def scattered(kind, count, side, seed, **rules):
    kinds = np.zeros(side * side, int)
    kinds[1 + np.random.default_rng(seed).choice(side * side - 2, count, replace=False)] = kind
    kinds[0], kinds[-1] = Kind.START, Kind.GOAL
    return GridWorld(cells_of(kinds.reshape(side, side)), rules=Rules().changed(**rules)).to_mdp()


def tabled(gamma, *blocks):
    """From blocks of (state, action, next state, probability, reward), which are broadcast."""
    parts = []
    for block in blocks:
        columns = np.broadcast_arrays(*block)
        parts.append(np.zeros(columns[0].size, TRANSITION))
        for name, column in zip(TRANSITION.names, columns, strict=False):
            parts[-1][name] = column.ravel()
    rows = np.concatenate(parts)
    states = tuple(map(str, range(1 + max(rows["state"].max(), rows["next_state"].max()))))
    actions = tuple(map(str, range(1 + rows["action"].max())))
    return TableWorld(states, actions, rows, (), rules=Rules(gamma=gamma)).to_mdp()


def maze(side, seed):
    return generated("maze", side, seed, gamma=discount(1000, seed))


def obstacles(side, seed):
    return generated("obstacles", side, seed, gamma=discount(100, seed), moves="king")


def open_floor(side, seed):
    return generated("empty", side, seed, gamma=discount(1000, seed), slip=near(0.2, seed))


def icy_floor(side, seed):
    return generated("empty", side, seed, gamma=discount(100, seed), slip=2 / 3)


def caves(side, seed):
    return generated("caves", side, seed, gamma=discount(100, seed), slip=near(0.2, seed))


def rooms(side, seed):
    return generated("rooms", side, seed, gamma=discount(1000, seed), slip=near(0.1, seed))


def lake(side, seed):
    return generated("lake", side, seed)


def endless(side, seed):
    return generated("obstacles", side, seed, gamma=discount(100, seed), slip=0.2, endless=True)


def cliffs(side, seed):
    return scattered(Kind.CLIFF, side * side // 20, side, seed, gamma=0.99, slip=0.1)


def regrowing(side, seed):
    return scattered(Kind.FLOWER, side // 5, side, seed, gamma=0.99, slip=0.2, flowers="regrow")


def flowers(count, seed, gamma=0.99):
    return scattered(Kind.FLOWER, count, 10, seed, gamma=gamma, slip=0.2)


def random_table(states, seed, gamma=0.99, actions=4, successors=5, terminals=0):
    rng, shape = np.random.default_rng(seed), (states, actions, successors)
    state, action, _ = np.indices(shape)
    chances = rng.dirichlet(np.ones(successors), shape[:2])
    after = rng.integers(states + terminals, size=shape)
    return tabled(gamma, (state, action, after, chances, -rng.random((states, actions, 1))))


def car_rental(cars, seed):
    """Sutton & Barto's example 4.2, with room for so many cars at each of the two places."""
    count = np.arange(cars + 1)

    def day(asked, returned):
        chances, rented = np.zeros((cars + 1, cars + 1)), np.zeros(cars + 1)
        for held in count:
            taken = np.append(poisson.pmf(count[:held], asked), poisson.sf(held - 1, asked))
            rented[held] = taken @ count[: held + 1]
            for left, chance in zip(held - count, taken, strict=False):
                chances[held, left:-1] += chance * poisson.pmf(count[: cars - left], returned)
                chances[held, -1] += chance * poisson.sf(cars - left - 1, returned)
        return chances, rented

    (here, rented_here), (there, rented_there) = day(near(3, seed), 3), day(4, near(2, seed))
    blocks = []
    for one, other, action in np.ndindex(cars + 1, cars + 1, 11):
        if -other <= (moved := action - 5) <= one:
            a, b = min(one - moved, cars), min(other + moved, cars)
            chances = np.outer(here[a], there[b]).ravel()
            reward = 10 * (rented_here[a] + rented_there[b]) - 2 * abs(moved)
            state = one * (cars + 1) + other
            blocks.append((state, action, np.arange(len(chances)), chances, reward))
    return tabled(0.9, *blocks)


def gambler(goal, seed, gamma=0.999):
    capital, stake = np.indices((goal, goal // 2 + 1))
    allowed = (stake > 0) & (stake <= np.minimum(capital, goal - capital))
    capital, stake, heads = capital[allowed], stake[allowed], near(0.4, seed)
    return tabled(
        gamma,
        (capital, stake - 1, capital + stake, heads, capital + stake == goal),
        (capital, stake - 1, capital - stake, 1 - heads, 0),
    )


def cards(limit, seed, gamma=0.999):
    """As blackjack, up to `limit`: draw or stick against one of ten cards. No state comes twice."""
    total, shown, card = np.indices((limit, 10, 10))
    state, over = total * 10 + shown, limit * 10
    bust, chance = total + card + 1 >= limit, np.where(card == 9, 4, 1) / 13
    wins = (total / limit) ** 4 * np.random.default_rng(seed).uniform(0.6, 1, (10, 1))
    return tabled(
        gamma,
        (state, 0, np.where(bust, over, state + 10 * (card + 1)), chance, -1.0 * bust),
        (state[..., 0], 1, over, wins[..., 0], 1),
        (state[..., 0], 1, over, 1 - wins[..., 0], -1),
    )


def random_walk(states, seed, gamma=0.999):
    """Sutton & Barto's example 9.1: jumps of up to 100 either way, with no choice."""
    state, jump = np.arange(states)[:, None], np.delete(np.arange(-100, 101), 100)
    reward = near(1, seed) * (state + jump >= states) - (state + jump < 0)
    return tabled(gamma, (state, 0, np.where(reward, states, state + jump), 1 / 200, reward))


def forest(ages, seed):
    """Wait, at the risk of a fire, or cut."""
    age, fire = np.arange(ages), near(0.1, seed)
    oldest = age == ages - 1
    return tabled(
        discount(25, seed),
        (age, 0, np.minimum(age + 1, ages - 1), 1 - fire, 4 * oldest),
        (age, 0, 0, fire, 4 * oldest),
        (age, 1, 0, 1, np.where(oldest, 2, age > 0)),
    )


def river_swim(length, seed):
    """A little at the near bank, and much at the far one, against the current."""
    place, gain = np.arange(length), near(0.35, seed)
    down, up = np.maximum(place - 1, 0), np.minimum(place + 1, length - 1)
    far = 1.0 * (place == length - 1)
    return tabled(
        discount(100, seed),
        (place, 0, down, 1, 0.005 * (place == 0)),
        (place, 1, up, gain, far),
        (place, 1, place, 0.95 - gain, far),
        (place, 1, down, 0.05, 0),
    )


def gusty(side, seed):
    """A gusting wind from the south, across the middle third."""
    cells = generate("empty", side, side, seed).cells.copy()
    cells["wind_strength"][:, side // 3 : -side // 3] = 1
    return GridWorld(cells, rules=Rules(gamma=discount(100, seed), gusts=True)).to_mdp()


def inventory(room, seed):
    """Order up to 15 items at a fixed cost, and sell to a random demand."""
    stock, order, demand = np.indices((room + 1, 16, 16))
    held, chances = np.minimum(stock + order, room), poisson.pmf(np.arange(16), near(5, seed))
    sold = np.minimum(held, demand)
    reward = 3 * sold - order - 4 * (order > 0) - 0.05 * held
    return tabled(0.98, (stock, order, held - sold, chances / chances.sum(), reward))


def queues(room, seed):
    """One server chooses between two queues, in which waiting costs."""
    one, other, served = np.indices((room, room, 2))
    state, cost, arrival = one * room + other, -(one + 1.5 * other) / room, near(0.2, seed)
    leaving = np.where(served, other > 0, room * (one > 0))
    return tabled(
        0.99,
        (state, served, state + room * (one < room - 1), arrival, cost),
        (state, served, state + (other < room - 1), 0.25, cost),
        (state, served, state - leaving, 0.75 - arrival, cost),
    )
