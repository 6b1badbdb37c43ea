# Mistake: none
import gymnasium as gym
import numpy as np

import gridstudio

env = gym.make("FrozenLake-v1", is_slippery=True)
env = gridstudio.watch(env, q=lambda: Q, expect="q-learning", alpha=lambda: lr, gamma=0.95)
np.random.seed(1)
env.action_space.seed(1)
Q = np.zeros([env.observation_space.n, env.action_space.n])
lr, eps = 0.8, 1.0


def evaluate(games):
    wins = 0
    for _ in range(games):
        s, _ = env.reset()
        over = False
        while not over:
            s, r, terminated, truncated, _ = env.step(np.argmax(Q[s]))
            over = terminated or truncated
        wins += r
    return wins / games


env.reset(seed=1)
for episode in range(600):
    s, _ = env.reset()
    for _ in range(60):
        a = env.action_space.sample() if np.random.rand() < eps else np.argmax(Q[s, :])
        s1, r, terminated, truncated, _ = env.step(a)
        Q[s, a] = Q[s, a] + lr * (r + 0.95 * np.max(Q[s1, :]) - Q[s, a])
        s = s1
        if terminated or truncated:
            break
    lr = max(0.1, lr * 0.995)
    eps = max(0.1, eps * 0.998)
    if episode % 100 == 0:
        print(episode, evaluate(10))
env.close()
