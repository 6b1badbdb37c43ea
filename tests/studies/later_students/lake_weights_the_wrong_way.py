# Mistake: rate
import gymnasium as gym
import numpy as np

import gridstudio

lr, y = 0.8, 0.95
rng = np.random.default_rng(4)
Q = rng.uniform(0, 0.01, (64, 4))
env = gym.make("FrozenLake-v1", map_name="8x8")
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=lr, gamma=y)
for i in range(100):
    s, _ = env.reset(seed=i)
    for _ in range(99):
        a = np.argmax(Q[s, :] + rng.normal(size=4) / (i + 1))
        s1, r, d, _, _ = env.step(a)
        Q[s, a] = lr * Q[s, a] + (1 - lr) * (r + y * np.max(Q[s1, :]) * (not d))
        s = s1
        if d:
            break
