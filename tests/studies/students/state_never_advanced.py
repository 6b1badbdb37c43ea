# Mistake: state-never-advanced
import gymnasium as gym
import numpy as np

import gridstudio

np.random.seed(0)
env = gym.make("Taxi-v4")
q_table = np.zeros([env.observation_space.n, env.action_space.n])
env = gridstudio.watch(env, q=lambda: q_table, expect="q-learning", alpha=0.1, gamma=0.6)
env.action_space.seed(0)
for i in range(5):
    state, _ = env.reset(seed=i)
    terminated = truncated = False
    while not terminated and not truncated:
        explore = np.random.rand() < 0.1
        action = env.action_space.sample() if explore else np.argmax(q_table[state])
        next_state, reward, terminated, truncated, info = env.step(action)
        old_value, next_max = q_table[state, action], np.max(q_table[next_state])
        q_table[state, action] = (1 - 0.1) * old_value + 0.1 * (reward + 0.6 * next_max)
