# Mistake: old-not-subtracted
import gymnasium as gym
import numpy as np
import pandas as pd

import gridstudio

table = pd.DataFrame(np.zeros((48, 4)), columns=range(4))
env = gym.make("CliffWalking-v1", max_episode_steps=60)
env = gridstudio.watch(env, q=lambda: table, expect="q-learning", alpha=0.1, gamma=0.9)
np.random.seed(2)
for _ in range(8):
    observation, _ = env.reset()
    for _ in range(60):
        explore = np.random.uniform() > 0.9
        action = np.random.choice(4) if explore else table.loc[observation].idxmax()
        observation_, reward, done, cut, _ = env.step(action)
        q_target = reward if done else reward + 0.9 * table.loc[observation_].max()
        table.loc[observation, action] += 0.1 * q_target
        observation = observation_
        if done or cut:
            break
