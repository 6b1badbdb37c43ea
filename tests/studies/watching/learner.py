"""One learner whose table, update and loop can each be swapped, for tests across all of them."""

from collections import defaultdict
from functools import cache
from types import SimpleNamespace

import gymnasium
import numpy as np
import pandas as pd

import gridstudio

ALPHA, GAMMA, EPSILON = 0.3, 0.9, 0.2
TAXI = max(name for name in gymnasium.registry if name.startswith("Taxi-"))
ENVIRONMENTS = {
    "cliff": lambda: gymnasium.make("CliffWalking-v1", max_episode_steps=300),
    "lake": lambda: gymnasium.make("FrozenLake-v1", desc=["SFF", "FHF", "FFG"]),
    "taxi": lambda: gymnasium.make(TAXI),
    "ours": lambda: gridstudio.make_env("windy", step_cap=200),
}


@cache
def best_actions(name):
    world = gridstudio.from_env(ENVIRONMENTS[name](), gamma=GAMMA, check=False)
    return np.nan_to_num(gridstudio.solve(world).q).argmax(axis=1)


class Tensor:
    """As much of torch's as is needed: it refuses to be an array until it is detached."""

    def __init__(self, array, detached=False):
        self.array, self.detached = array, detached

    def detach(self):
        return Tensor(self.array, True)

    def cpu(self):
        return self

    def numpy(self):
        assert self.detached
        return self.array


def by_row(table, key=lambda s: s):
    def write(s, a, value):
        table[key(s)][a] = value

    return SimpleNamespace(table=table, get=lambda s, a: table[key(s)][a], set=write)


def by_pair(table, key=lambda s, a: (s, a), default=None):
    def read(s, a):
        return table[key(s, a)] if default is None else table.get(key(s, a), default)

    def write(s, a, value):
        table[key(s, a)] = value

    return SimpleNamespace(table=table, get=read, set=write)


def shown_as(store, show):
    return SimpleNamespace(table=show(store.table), get=store.get, set=store.set)


def grid_lists(shape, actions):
    table = np.zeros((*shape, actions)).tolist()

    def row(s):
        entries = table
        for index in np.unravel_index(s, shape):
            entries = entries[index]
        return entries

    def write(s, a, value):
        row(s)[a] = value

    return SimpleNamespace(table=table, get=lambda s, a: row(s)[a], set=write)


def data_frame(states, actions):
    frame = pd.DataFrame(np.zeros((states, actions)))
    return shown_as(by_pair(frame.iat), lambda _: frame)


def place(s, shape):
    return tuple(map(int, np.unravel_index(s, shape)))


# Each is made from the numbers of states and actions, the grid's shape, and a random generator.
TABLES = {
    "array": lambda n, k, shape, rng: by_row(np.zeros((n, k))),
    "float32": lambda n, k, shape, rng: by_row(np.zeros((n, k), np.float32)),
    "random": lambda n, k, shape, rng: by_row(rng.uniform(-1, 1, (n, k))),
    "optimistic": lambda n, k, shape, rng: by_row(np.full((n, k), 5.0)),
    "rows x cols": lambda n, k, shape, rng: by_row(
        np.zeros((*shape, k)), lambda s: place(s, shape)
    ),
    "actions x states": lambda n, k, shape, rng: by_pair(np.zeros((k, n)), lambda s, a: (a, s)),
    "lists": lambda n, k, shape, rng: by_row([[0] * k for _ in range(n)]),
    "grid of lists": lambda n, k, shape, rng: grid_lists(shape, k),
    "dict of dicts": lambda n, k, shape, rng: by_row(
        {s: dict.fromkeys(range(k), 0) for s in range(n)}
    ),
    "defaultdict": lambda n, k, shape, rng: by_row(defaultdict(lambda: np.zeros(k))),
    "defaultdict of ones": lambda n, k, shape, rng: by_row(defaultdict(lambda: np.ones(k))),
    "random defaultdict": lambda n, k, shape, rng: by_row(defaultdict(lambda: rng.random(k))),
    "nested defaultdict": lambda n, k, shape, rng: by_row(defaultdict(lambda: defaultdict(float))),
    "dict by place": lambda n, k, shape, rng: by_row(
        defaultdict(lambda: [0.0] * k), lambda s: place(s, shape)
    ),
    "dict by text": lambda n, k, shape, rng: by_row(defaultdict(lambda: [0.0] * k), str),
    "pairs": lambda n, k, shape, rng: by_pair(defaultdict(float)),
    "random pairs": lambda n, k, shape, rng: by_pair(defaultdict(rng.random)),
    "pairs by get": lambda n, k, shape, rng: by_pair({}, default=0.0),
    "pairs by get, from 2": lambda n, k, shape, rng: by_pair({}, default=2.0),
    "pairs, action first": lambda n, k, shape, rng: by_pair({}, lambda s, a: (a, s), 0.0),
    "DataFrame": lambda n, k, shape, rng: data_frame(n, k),
    "tensor": lambda n, k, shape, rng: shown_as(by_row(np.zeros((n, k), np.float32)), Tensor),
}
SHAPES = {"cliff": (4, 12), "lake": (3, 3), "taxi": (5, 5, 5, 4), "ours": (7, 10)}


def toward(x, target):
    return x.q + ALPHA * (target - x.q)


def future(x, value):
    return 0 if x.terminated else GAMMA * value


def q_learning(x):
    return toward(x, x.r + future(x, max(x.row2)))


def sarsa(x):
    return toward(x, x.r + future(x, x.row2[x.a2]))


def expected_sarsa(x):
    return toward(x, x.r + future(x, (1 - EPSILON) * max(x.row2) + EPSILON * np.mean(x.row2)))


RIGHT = {"q-learning": q_learning, "sarsa": sarsa, "expected-sarsa": expected_sarsa}


def run(name, update, table="array", steps=1500, seed=0, entry=None, testing=0, **watching):
    """Return the closed environment. Every `testing`-th episode makes no updates."""
    rng, env, route = np.random.default_rng(seed), ENVIRONMENTS[name](), best_actions(name)
    actions = int(env.action_space.n)
    store = TABLES[table](int(env.observation_space.n), actions, SHAPES[name], rng)
    settings = {"expect": "q-learning", "alpha": ALPHA, "gamma": GAMMA, "epsilon": EPSILON}
    env = gridstudio.watch(env, q=lambda: store.table, show=False, **settings | watching)
    env.store, episode, total_steps, earlier_r = store, 0, 0, 0

    def row(s):
        return np.array([store.get(s, a) for a in range(actions)], float)

    def choose(s):
        # Every third episode is aimless, so that some are truncated.
        is_aimless = rng.random() < (0.4 if episode % 3 else 1)
        return int(rng.integers(actions) if is_aimless else route[s])

    while total_steps < steps:
        s, _ = env.reset(seed=seed if episode == 0 else None)
        episode, t, total, done, first = episode + 1, 0, 0, False, s
        a, earlier_s = choose(s), s
        while not done:
            s2, r, terminated, truncated, info = env.step(a)
            a2, done, total = choose(s2), terminated or truncated, total + r
            if not (testing and episode % testing == 1):
                x = SimpleNamespace(**locals())
                x.q, x.row, x.row2 = float(store.get(s, a)), row(s), row(s2)
                at = entry(x) if entry else (s, a)
                x.q = float(store.get(*at))
                store.set(*at, update(x))
            earlier_s, earlier_r, s, a, t, total_steps = s, r, s2, a2, t + 1, total_steps + 1
    env.close()
    return env
