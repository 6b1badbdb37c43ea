# Mistake: none
import gymnasium as gym
import numpy as np

import gridstudio

rng = np.random.default_rng(3)
q_table = np.zeros((500, 6), dtype=np.float32)
n = np.zeros((500, 6))
env = gym.wrappers.RecordEpisodeStatistics(gym.make("Taxi-v4"))
env = gridstudio.watch(
    env, q=lambda: q_table, expect="q-learning", alpha=lambda s, a: n[s, a] ** -0.6, gamma=0.99
)
obs, info = env.reset(seed=3)
for _ in range(5000):
    legal = np.flatnonzero(info["action_mask"])
    action = rng.choice(legal) if rng.random() < 0.3 else legal[q_table[obs, legal].argmax()]
    next_obs, reward, terminated, truncated, info = env.step(action)
    best_next = q_table[next_obs][info["action_mask"] == 1].max()
    n[obs, action] += 1
    alpha = n[obs, action] ** -0.6
    target = reward + 0.99 * best_next * (1 - terminated)
    q_table[obs, action] = (1 - alpha) * q_table[obs, action] + alpha * target
    obs = next_obs
    if terminated or truncated:
        obs, info = env.reset()
env.close()
