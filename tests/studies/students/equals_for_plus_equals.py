# Mistake: set-to-error
import gymnasium as gym
import numpy as np
import pandas as pd

import gridstudio

ACTIONS = ["up", "right", "down", "left"]
np.random.seed(2)
q_table = pd.DataFrame(columns=ACTIONS, dtype=np.float64)


def check_state_exist(state):
    if state not in q_table.index:
        q_table.loc[state] = [0.0] * 4


env = gym.make("CliffWalking-v1", max_episode_steps=60)
env = gridstudio.watch(env, q=lambda: q_table, expect="q-learning", alpha=0.1, gamma=0.9)
for _ in range(3):
    observation, _ = env.reset()
    while True:
        s = str(observation)
        check_state_exist(s)
        action = q_table.loc[s].idxmax() if np.random.rand() < 0.7 else np.random.choice(ACTIONS)
        observation, r, done, truncated, _ = env.step(ACTIONS.index(action))
        check_state_exist(str(observation))
        q_target = r if done else r + 0.9 * q_table.loc[str(observation)].max()
        q_table.loc[s, action] = 0.1 * (q_target - q_table.loc[s, action])
        if done or truncated:
            break
env.close()
