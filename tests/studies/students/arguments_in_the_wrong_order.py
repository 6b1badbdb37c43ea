# Mistake: swapped, cut-ends
import gymnasium as gym
import numpy as np

import gridstudio


def q_learning(env, q, episodes, gamma, alpha, rng):
    for _ in range(episodes):
        state, _ = env.reset(seed=int(rng.integers(1000)))
        done = False
        while not done:
            action = rng.integers(6) if rng.random() < 0.2 else q[state].argmax()
            next_state, reward, terminated, truncated, _ = env.step(action)
            done = terminated or truncated
            target = reward if done else reward + gamma * q[next_state].max()
            q[state, action] += alpha * (target - q[state, action])
            state = next_state


alpha, gamma, table = 0.2, 0.99, np.zeros((500, 6))
taxi = gridstudio.watch(gym.make("Taxi-v4"), q=table, expect="q-learning", alpha=alpha, gamma=gamma)
q_learning(taxi, table, 25, alpha, gamma, np.random.default_rng(0))
taxi.close()
