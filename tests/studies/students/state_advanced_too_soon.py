# Mistake: next-state-updated
import gymnasium as gym
import numpy as np

import gridstudio

rng = np.random.default_rng(0)
env = gym.make("CliffWalking-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=0.5, gamma=0.9)
Q = {state: np.zeros(4) for state in range(48)}
for _ in range(5):
    state, _ = env.reset()
    for _ in range(200):
        action = rng.integers(4) if rng.random() < 0.3 else np.argmax(Q[state])
        state, reward, done, _, _ = env.step(action)
        Q[state][action] += 0.5 * (reward + 0.9 * max(Q[state]) - Q[state][action])
        if done:
            break
env.close()
