# Mistake: integer-table
import gymnasium as gym
import numpy as np

import gridstudio

env = gym.make("FrozenLake-v1", is_slippery=False)
Q = np.full((env.observation_space.n, env.action_space.n), 0)
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=0.5, gamma=0.9)
env.action_space.seed(0)
for _ in range(300):
    state, _ = env.reset()
    done = False
    while not done:
        action = np.argmax(Q[state]) if np.max(Q[state]) > 0 else env.action_space.sample()
        new_state, reward, done, _, _ = env.step(action)
        Q[state, action] += 0.5 * (reward + 0.9 * np.max(Q[new_state]) - Q[state, action])
        state = new_state
print(Q)
