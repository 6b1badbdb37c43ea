"""Slow, dense solutions that share no code with the solver, and random table MDPs."""

import itertools

import numpy as np

from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld


def table(rows, gamma=1.0, starts=()):
    """From (state, action, next state, probability, reward) rows."""
    transitions = np.array([(*row, False) for row in rows], TRANSITION)
    states = 1 + max(transitions["state"].max(), transitions["next_state"].max())
    names = tuple(f"s{state}" for state in range(states))
    actions = tuple(f"a{action}" for action in range(1 + transitions["action"].max()))
    return TableWorld(names, actions, transitions, starts, rules=Rules(gamma=gamma))


def random_table(seed, gamma=1.0):
    """Small whole rewards, so that loops often cancel exactly. Some actions are missing."""
    rng = np.random.default_rng(seed)
    states, ways = rng.integers(1, 6), rng.integers(1, 3)
    rewards = [[-1, 0, 1], [-2, -1, -1, 0, 1], [-1, 0, 0], [0]][rng.integers(4)]
    height = rng.integers(-2, 3, states + 1) * rng.integers(2)
    rows = []
    for state in range(states):
        for action in rng.permutation(3)[: rng.integers(1, 4)]:
            count = rng.integers(1, ways + 1)
            for after in rng.integers(states + 1, size=count):
                reward = rng.choice(rewards) + height[state] - height[after]
                rows.append((state, action, after, 1 / count, reward))
    world = table(rows, gamma)
    world.transitions["ends"] = rng.random(len(rows)) < 0.05
    return world


def dense(mdp):
    moves = np.zeros((mdp.states, mdp.actions, mdp.states))
    pays = np.zeros((mdp.states, mdp.actions))
    state, action = mdp.pair_of(np.arange(len(mdp.reward)))
    np.add.at(moves, (state, action, mdp.next_state), mdp.probability * ~mdp.ends)
    np.add.at(pays, (state, action), mdp.probability * mdp.reward)
    return moves, pays


def policy_values(mdp, chances, model=None):
    """-inf where some loop that loses can be reached; else +inf where one that gains can."""
    moves, pays = model or dense(mdp)
    step, pay = np.einsum("sa,sat->st", chances, moves), (chances * pays).sum(axis=1)
    identity = np.eye(mdp.states)
    if mdp.gamma < 1:
        return np.linalg.solve(identity - mdp.gamma * step, pay)
    reaches = np.linalg.matrix_power((step > 0) | (identity > 0), mdp.states)
    leaks = reaches @ (step.sum(axis=1) < 1 - 1e-12)
    recurrent = ~leaks & (reaches <= reaches.T).all(axis=1)
    values, gains = np.zeros((2, mdp.states))
    for loop in {tuple(np.flatnonzero(row)) for row in reaches[recurrent]}:
        loop = list(loop)
        inner = (identity - step)[np.ix_(loop, loop)]
        shares = np.linalg.solve(inner.T + 1, np.ones(len(loop)))
        gains[loop] = shares @ pay[loop]
        values[loop] = np.linalg.solve(inner + shares, pay[loop])
    passing = np.ix_(~recurrent, ~recurrent)
    values[~recurrent] = np.linalg.solve(
        (identity - step)[passing], (pay + step @ values)[~recurrent]
    )
    values[reaches @ (gains > 1e-9)] = np.inf
    values[reaches @ (gains < -1e-9)] = -np.inf
    return values


def choices(mdp):
    """Each state's distinct actions."""
    moves, pays = dense(mdp)
    return [
        list({(*moves[state, a], pays[state, a]): a for a in np.flatnonzero(row)}.values())
        for state, row in enumerate(mdp.allowed)
    ]


def softened(mdp, actions, epsilon):
    anything = mdp.allowed / mdp.allowed.sum(axis=1, keepdims=True)
    return (1 - epsilon) * np.eye(mdp.actions)[list(actions)] + epsilon * anything


def best_of_every_policy(mdp, epsilon=0.0):
    model = dense(mdp)
    policies = (softened(mdp, each, epsilon) for each in itertools.product(*choices(mdp)))
    return np.max([policy_values(mdp, chances, model) for chances in policies], axis=0)


def discounted_optimum(mdp, epsilon=0.0):
    moves, pays = model = dense(mdp)
    actions, states = mdp.allowed.argmax(axis=1), np.arange(mdp.states)
    while True:
        values = policy_values(mdp, softened(mdp, actions, epsilon), model)
        q = np.where(mdp.allowed, pays + mdp.gamma * moves @ values, -np.inf)
        better = q.max(axis=1) > q[states, actions] + 1e-11
        if not better.any():
            return values
        actions = np.where(better, q.argmax(axis=1), actions)
