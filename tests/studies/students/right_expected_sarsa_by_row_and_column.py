# Mistake: none
import gymnasium as gym
import numpy as np

import gridstudio

EPSILON, ALPHA, GAMMA = 0.1, 0.5, 1
np.random.seed(4)


def probabilities(values):
    best = values == values.max()
    return EPSILON / 4 + (1 - EPSILON) * best / best.sum()


def episode(env, q_value):
    """Returns a new table, and leaves the old one as it was."""
    row, col = divmod(env.reset()[0], 12)
    while True:
        action = np.random.choice(4, p=probabilities(q_value[row, col]))
        state, reward, finished, _, _ = env.step(action)
        row2, col2 = divmod(state, 12)
        if finished:
            q_value[row2, col2] = 0
        target = reward + GAMMA * probabilities(q_value[row2, col2]) @ q_value[row2, col2]
        q_value[row, col, action] += ALPHA * (target - q_value[row, col, action])
        row, col = row2, col2
        if finished:
            return q_value.copy()


cliff = gridstudio.watch(
    gym.make("CliffWalking-v1").unwrapped,
    q=lambda: table,
    expect="expected-sarsa",
    alpha=ALPHA,
    gamma=GAMMA,
    epsilon=EPSILON,
)
table = np.random.rand(4, 12, 4)
for _ in range(30):
    table = episode(cliff, table)
