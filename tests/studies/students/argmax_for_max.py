# Mistake: argmax
import gymnasium as gym
import numpy as np

import gridstudio

env = gym.make("FrozenLake-v1")
qtable = np.zeros((16, 4))
env = gridstudio.watch(env, q=lambda: qtable, expect="q-learning", alpha=0.7, gamma=0.95)
np.random.seed(0)
env.action_space.seed(0)
for episode in range(400):
    state = env.reset(seed=episode)[0]
    epsilon = 0.05 + 0.95 * np.exp(-0.001 * episode)
    for _ in range(99):
        if np.random.uniform(0, 1) > epsilon:
            action = np.argmax(qtable[state])
        else:
            action = env.action_space.sample()
        new_state, reward, terminated, truncated, info = env.step(action)
        qtable[state][action] += 0.7 * (
            reward + 0.95 * np.argmax(qtable[new_state]) - qtable[state][action]
        )
        if terminated or truncated:
            break
        state = new_state
env.close()
