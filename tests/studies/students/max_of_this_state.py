# Mistake: own-state
from collections import defaultdict

import gymnasium as gym
import numpy as np

import gridstudio


class TaxiAgent:
    def __init__(self, env, learning_rate=0.1, discount_factor=0.95):
        self.env, self.lr, self.discount_factor = env, learning_rate, discount_factor
        self.q_values = defaultdict(lambda: np.zeros(env.action_space.n))

    def get_action(self, obs):
        if np.random.random() < 0.5:
            return self.env.action_space.sample()
        return int(np.argmax(self.q_values[obs]))

    def update(self, obs, action, reward, terminated, next_obs):
        future = (not terminated) * np.max(self.q_values[obs])
        error = reward + self.discount_factor * future - self.q_values[obs][action]
        self.q_values[obs][action] += self.lr * error


np.random.seed(0)
env = gridstudio.watch(
    gym.make("Taxi-v4"), q=lambda: agent.q_values, expect="q-learning", alpha=0.1, gamma=0.95
)
env.action_space.seed(0)
agent = TaxiAgent(env)
for episode in range(20):
    obs, info = env.reset(seed=episode)
    done = False
    while not done:
        action = agent.get_action(obs)
        next_obs, reward, terminated, truncated, info = env.step(action)
        agent.update(obs, action, reward, terminated, next_obs)
        done, obs = terminated or truncated, next_obs
env.close()
