# Mistake: shared-rows
import random

import gymnasium as gym

import gridstudio

random.seed(1)
env = gym.make("FrozenLake-v1")
Q = [[0] * env.action_space.n] * env.observation_space.n
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=0.1, gamma=0.99)
for game in range(300):
    here, info = env.reset(seed=game)
    while True:
        move = random.choice([0, 1, 2, 3])
        there, reward, over, timeout, info = env.step(move)
        Q[here][move] = 0.9 * Q[here][move] + 0.1 * (reward + 0.99 * max(Q[there]))
        here = there
        if over or timeout:
            break
env.close()
