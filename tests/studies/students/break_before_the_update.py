# Mistake: last-step-skipped
import gymnasium as gym
import numpy as np

import gridstudio

np.random.seed(0)
Q = np.zeros((48, 4))
env = gym.make("CliffWalking-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=0.5, gamma=0.99)
for _ in range(40):
    s, _ = env.reset()
    while True:
        a = np.random.randint(4) if np.random.rand() < 0.1 else Q[s].argmax()
        s2, r, done, _, _ = env.step(a)
        if done:
            break
        Q[s, a] += 0.5 * (r + 0.99 * Q[s2].max() - Q[s, a])
        s = s2
env.close()
