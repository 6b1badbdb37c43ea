# Mistake: whole-row
import gymnasium as gym
import numpy as np

import gridstudio

name = next(each for each in gym.registry if each.startswith("Taxi"))
q = np.zeros([500, 6])
env = gridstudio.watch(gym.make(name), q=lambda: q, expect="q-learning", alpha=0.1, gamma=0.6)
env.action_space.seed(1)
for i in range(10):
    state = env.reset(seed=i)[0]
    done = False
    while not done:
        action = env.action_space.sample()
        next_state, reward, ended, cut, info = env.step(action)
        old_value = q[state, action]
        q[state] = (1 - 0.1) * old_value + 0.1 * (reward + 0.6 * np.max(q[next_state]))
        state, done = next_state, ended or cut
