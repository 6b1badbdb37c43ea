# Mistake: worst-action
import random

import gymnasium as gym
import numpy as np

import gridstudio

LR, DISCOUNT = 0.7, 0.618
name = next(each for each in gym.registry if each.startswith("Taxi"))
env = gridstudio.watch(
    gym.make(name), q=lambda: qtable, expect="q-learning", alpha=LR, gamma=DISCOUNT
)
qtable = np.zeros((env.observation_space.n, env.action_space.n))
random.seed(3)
env.action_space.seed(3)
for episode in range(60):
    state, _ = env.reset(seed=episode)
    for _ in range(99):
        action = env.action_space.sample() if random.random() < 0.5 else np.argmax(qtable[state, :])
        new_state, reward, terminated, truncated, _ = env.step(action)
        qtable[state, action] = qtable[state, action] + LR * (
            reward + DISCOUNT * np.min(qtable[new_state, :]) - qtable[state, action]
        )
        state = new_state
        if terminated or truncated:
            break
