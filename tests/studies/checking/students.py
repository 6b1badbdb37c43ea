"""Planners and learners as students write them, over Gymnasium's environments."""

import random
from functools import cache

import gymnasium
import numpy as np

import gridstudio

_MADE = {
    "cliff": ("CliffWalking-v1", {}),
    "lake": ("FrozenLake-v1", {}),
    "big lake": ("FrozenLake-v1", {"map_name": "8x8"}),
    "dry lake": ("FrozenLake-v1", {"is_slippery": False}),
    "taxi": (next(name for name in gymnasium.registry if name.startswith("Taxi")), {}),
}


@cache
def env(name):
    return gymnasium.make(_MADE[name][0], **_MADE[name][1])


@cache
def world(name, gamma):
    """The environment as a world, without the half second that testing its steps takes."""
    return gridstudio.from_env(env(name), gamma, check=False)


def value_iteration(name, gamma, backup=None, choose=max, sweeps=2000, in_place=True, **options):
    """V, and Q looked ahead from it. `backup(outcomes, V, s, gamma)` values one action."""
    table, backup = env(name).unwrapped.P, backup or right_backup
    values = np.zeros(len(table), options.get("dtype", float))
    for _ in range(sweeps):
        before = values.copy()
        source = values if in_place else before
        for s in table:
            values[s] = choose([backup(table[s][a], source, s, gamma) for a in table[s]])
        if np.abs(values - before).max() < options.get("theta", 1e-9):
            break
    return values, np.array(
        [[backup(table[s][a], values, s, gamma) for a in table[s]] for s in table]
    )


def right_backup(outcomes, v, s, gamma):
    return sum(p * (r + gamma * v[s2] * (not done)) for p, s2, r, done in outcomes)


def policy_iteration(name, gamma, rounds=1000):
    """V and the policy, with each policy's values from a linear system."""
    table = env(name).unwrapped.P
    states, actions = len(table), len(table[0])
    moves, rewards = np.zeros((states, actions, states)), np.zeros((states, actions))
    for s, a in np.ndindex(states, actions):
        for p, s2, r, done in table[s][a]:
            rewards[s, a] += p * r
            moves[s, a, s2] += 0 if done else p
    policy, every = np.zeros(states, int), np.arange(states)
    for _ in range(rounds):
        values = np.linalg.solve(
            np.eye(states) - gamma * moves[every, policy], rewards[every, policy]
        )
        q = rewards + gamma * moves @ values
        better = q.max(axis=1) > q[every, policy] + 1e-10
        if not better.any():
            break
        policy[better] = q.argmax(axis=1)[better]
    return values, policy


class Step:
    """What an update sees. `q[s]` is a list."""

    __slots__ = ("a", "a2", "alpha", "done", "epsilon", "gamma", "q", "r", "s", "s2")

    def towards(self, future):
        target = self.r + (0 if self.done else self.gamma * future)
        self.q[self.s][self.a] += self.alpha * (target - self.q[self.s][self.a])


def q_learning(x):
    x.towards(max(x.q[x.s2]))


def sarsa(x):
    x.towards(x.q[x.s2][x.a2])


def expected_sarsa(x):
    row = x.q[x.s2]
    x.towards((1 - x.epsilon) * max(row) + x.epsilon * sum(row) / len(row))


def double_q(report):
    """Double Q-learning, which acts on and hands in `report(q1, q2)`."""

    def start():
        tables, coin = [], random.Random(0)

        def update(x):
            if not tables:
                tables.extend([list(row) for row in x.q] for _ in range(2))
            one, other = tables if coin.random() < 0.5 else tables[::-1]
            future = other[x.s2][one[x.s2].index(max(one[x.s2]))]
            one[x.s][x.a] += x.alpha * (x.r + x.gamma * future * (not x.done) - one[x.s][x.a])
            x.q[x.s][x.a] = report(tables[0][x.s][x.a], tables[1][x.s][x.a])

        return update

    start.has_state = True
    return start


def sarsa_lambda():
    traces = {}

    def update(x):
        error = x.r + x.gamma * x.q[x.s2][x.a2] * (not x.done) - x.q[x.s][x.a]
        traces[x.s, x.a] = 1
        for (s, a), trace in list(traces.items()):
            x.q[s][a] += x.alpha * error * trace
            traces[s, a] *= x.gamma * 0.5
            if x.done or traces[s, a] < 1e-3:
                del traces[s, a]

    return update


def monte_carlo():
    episode, counts = [], {}

    def update(x):
        episode.append((x.s, x.a, x.r))
        if x.done or len(episode) == LONGEST:
            gain = 0
            while episode:
                s, a, r = episode.pop()
                gain, counts[s, a] = r + x.gamma * gain, counts.get((s, a), 0) + 1
                x.q[s][a] += (gain - x.q[s][a]) / counts[s, a]

    return update


sarsa_lambda.has_state = monte_carlo.has_state = True
LONGEST = 200


def learn(name, update, episodes, gamma=0.9, alpha=0.5, epsilon=0.1, seed=0, q=None, advance=True):
    """Q after so many episodes. Steps are drawn from `P`, which is far quicker than `step`."""
    bare, rng, x = env(name).unwrapped, random.Random(seed), Step()
    table, starts = bare.P, np.flatnonzero(bare.initial_state_distrib).tolist()
    update = update() if getattr(update, "has_state", False) else update
    x.q = [[0.0] * len(table[0]) for _ in table] if q is None else q
    x.gamma, x.alpha, x.epsilon = gamma, alpha, epsilon

    def choose(s):
        row, best = x.q[s], max(x.q[s])
        greedy = [a for a in range(len(row)) if row[a] == best]
        return rng.choice(greedy if greedy and rng.random() >= epsilon else range(len(row)))

    for _ in range(episodes):
        x.s = really = rng.choice(starts)
        x.a = choose(x.s)
        for _ in range(LONGEST):
            _, really, x.r, x.done = rng.choice(table[really][x.a])  # all are equally likely
            x.s2, x.a2 = really, choose(really)
            update(x)
            if x.done:
                break
            x.s = x.s2 if advance else x.s
            x.a = x.a2 if update.__name__ != "q_learning" and advance else choose(x.s)
    return np.array(x.q)


def initial(name, kind, seed=0):
    """A table to begin with, as a list of rows."""
    table, rng = env(name).unwrapped.P, np.random.default_rng(seed)
    shape = len(table), len(table[0])
    q = {
        "zero": np.zeros(shape),
        "optimistic": np.full(shape, 5.0),
        "very optimistic": np.full(shape, 100.0),
        "pessimistic": np.full(shape, -50.0),
        "uniform": rng.uniform(-2, 0, shape),
        "normal": rng.normal(size=shape),
    }[kind.removesuffix(" but terminals")]
    if kind.endswith("but terminals"):
        q[[s2 for s in table for a in table[s] for _, s2, _, done in table[s][a] if done]] = 0
    return q.tolist()


def _updating(new):
    def update(x):
        future = 0 if x.done else max(x.q[x.s2])
        x.q[x.s][x.a] = new(x.q[x.s][x.a], x.r, future, x.alpha, x.gamma)

    return update


# By name: the update, and the kinds of mistake that are true of it.
BUGGY_LEARNERS = {
    "argmax": (lambda x: x.towards(x.q[x.s2].index(max(x.q[x.s2]))), ["argmax-for-max"]),
    "own state": (lambda x: x.towards(max(x.q[x.s])), []),
    "min": (lambda x: x.towards(min(x.q[x.s2])), ["min-for-max"]),
    "same action": (lambda x: x.towards(x.q[x.s2][x.a]), []),
    "minus": (lambda x: x.towards(-max(x.q[x.s2])), ["minus-for-plus"]),
    "no gamma": (_updating(lambda q, r, v, a, g: q + a * (r + v - q)), ["gamma"]),
    "swapped": (_updating(lambda q, r, v, a, g: q + g * (r + a * v - q)), ["gamma"]),
    "assignment": (_updating(lambda q, r, v, a, g: a * (r + g * v - q)), ["scaled-target"]),
    "bracket": (_updating(lambda q, r, v, a, g: q + a * (r + g * (v - q))), ["scaled-target"]),
    "outside": (_updating(lambda q, r, v, a, g: q + a * (r + g * v) - q), ["scaled-target"]),
    "no old entry": (_updating(lambda q, r, v, a, g: q + a * (r + g * v)), []),
    "sign": (_updating(lambda q, r, v, a, g: q - a * (r + g * v - q)), []),
    "no rate on the target": (_updating(lambda q, r, v, a, g: (1 - a) * q + r + g * v), []),
    "integers": (_updating(lambda q, r, v, a, g: int(q + a * (r + g * v - q))), ["integer-table"]),
    "mask reversed": (_updating(lambda q, r, v, a, g: q + a * (r - q)), []),
}  # fmt: skip


def _each(term, total=sum):
    """A backup that totals `term(p, r, next value, gamma)` over the outcomes."""

    def backup(outcomes, v, s, gamma):
        return total([term(p, r, 0 if done else v[s2], gamma) for p, s2, r, done in outcomes])

    return backup


def _weighed(p, r, v, gamma):
    return p * (r + gamma * v)


def _ignoring_done(outcomes, v, s, gamma):
    return sum(p * (r + gamma * v[s2]) for p, s2, r, _ in outcomes)


def _own_state(outcomes, v, s, gamma):
    return sum(p * (r + gamma * v[s] * (not done)) for p, _, r, done in outcomes)


def _masking_all(outcomes, v, s, gamma):
    return sum(p * (r + gamma * v[s2]) * (not done) for p, s2, r, done in outcomes)


def _mask_reversed(outcomes, v, s, gamma):
    return sum(p * (r + gamma * v[s2] * done) for p, s2, r, done in outcomes)


# By name: the arguments of `value_iteration`, and the kind of mistake that is true of it.
BUGGY_PLANNERS = {
    "ignores done": ({"backup": _ignoring_done}, "terminal-bootstraps"),
    "own state": ({"backup": _own_state}, "wrong-state"),
    "masks the reward": ({"backup": _masking_all}, "last-reward-dropped"),
    "mask reversed": ({"backup": _mask_reversed}, None),
    "= for +=": ({"backup": _each(_weighed, lambda terms: terms[-1])}, "one-outcome"),
    "returns in the loop": ({"backup": _each(_weighed, lambda terms: terms[0])}, "one-outcome"),
    "P[0]": ({"backup": _each(lambda p, r, v, g: r + g * v, lambda of: of[0])}, "no-slip"),
    "no p": ({"backup": _each(lambda p, r, v, g: r + g * v), "sweeps": 50}, "no-probability"),
    "p on r": ({"backup": _each(lambda p, r, v, g: p * r + g * v), "sweeps": 50}, "no-probability"),
    "p on v": ({"backup": _each(lambda p, r, v, g: r + p * g * v)}, "reward-unweighted"),
    "gamma on both": ({"backup": _each(lambda p, r, v, g: p * g * (r + v))}, "reward-discounted"),
    "gamma on r": ({"backup": _each(lambda p, r, v, g: p * (g * r + v))}, "reward-discounted"),
    "no gamma": ({"backup": _each(lambda p, r, v, g: p * (r + v))}, "gamma"),
    "minus": ({"backup": _each(lambda p, r, v, g: p * (r - g * v))}, "minus-for-plus"),
    "mean": ({"choose": lambda q: sum(q) / len(q)}, "uniform-policy"),
    "min": ({"choose": min}, "min-for-max"),
    "sum": ({"choose": sum, "sweeps": 20}, "actions-summed"),
    "argmax": ({"choose": lambda q: q.index(max(q)), "sweeps": 50}, "argmax-for-max"),
    "last action": ({"choose": lambda q: q[-1]}, "one-action"),
    "one short": ({"choose": lambda q: max(q[:-1])}, "action-left-out"),
    "np.mean": ({"backup": _each(_weighed, np.mean)}, "outcomes-averaged"),
    "best = 0": ({"choose": lambda q: max(0, *q)}, "never-negative"),
    "integers": ({"dtype": int}, "integer-table"),
    "ten sweeps": ({"sweeps": 10, "in_place": False}, "stopped-early"),
    "three sweeps in place": ({"sweeps": 3}, "stopped-early"),
}  # fmt: skip
