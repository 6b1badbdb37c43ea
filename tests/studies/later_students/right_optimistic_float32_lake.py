# Mistake: none
import gymnasium as gym
import numpy as np

import gridstudio


class Agent:
    def __init__(self):
        self.q = np.ones((16, 4), dtype=np.float32)
        self.lr = 0.5

    def update(self, obs, action, reward, terminated, next_obs):
        future = (not terminated) * np.max(self.q[next_obs])
        self.q[obs][action] = (1 - self.lr) * self.q[obs][action] + self.lr * (
            reward + 0.99 * future
        )


agent = Agent()
env = gym.wrappers.RecordEpisodeStatistics(gym.make("FrozenLake-v1", max_episode_steps=15))
env = gridstudio.watch(
    env, q=lambda: agent.q, expect="q-learning", alpha=lambda: agent.lr, gamma=0.99
)
for episode in range(300):
    obs, _ = env.reset(seed=episode)
    done = False
    while not done:
        action = int(np.argmax(agent.q[obs]))
        next_obs, reward, terminated, truncated, _ = env.step(action)
        agent.update(obs, action, reward, terminated, next_obs)
        obs, done = next_obs, terminated or truncated
    agent.lr = max(0.05, agent.lr * 0.99)
