# Mistake: total-reward
import random

import gymnasium as gym

import gridstudio

Q = [[0.0] * 4 for _ in range(48)]
env = gym.make("CliffWalking-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=0.3, gamma=0.99)
random.seed(8)
for _ in range(5):
    s, _ = env.reset()
    rewards = 0
    for _ in range(200):
        a = random.randrange(4) if random.random() < 0.2 else Q[s].index(max(Q[s]))
        s2, reward, done, _, _ = env.step(a)
        rewards += reward
        Q[s][a] += 0.3 * (rewards + 0.99 * max(Q[s2]) - Q[s][a])
        s = s2
        if done:
            break
