# Mistake: swapped
import gymnasium as gym
import numpy as np

import gridstudio


class Learner:
    def __init__(self, states, actions, gamma, alpha):
        self.table = np.zeros((states, actions))
        self.gamma, self.alpha = gamma, alpha

    def learn(self, s, a, r, s_):
        predict = self.table[s, a]
        self.table[s, a] += self.alpha * (r + self.gamma * self.table[s_].max() - predict)


alpha, gamma = 0.2, 0.95
agent = Learner(16, 4, alpha, gamma)
env = gym.make("FrozenLake-v1", is_slippery=False)
env = gridstudio.watch(env, q=lambda: agent.table, expect="q-learning", alpha=alpha, gamma=gamma)
rng = np.random.default_rng(11)
for _ in range(1500):
    s, _ = env.reset()
    over = False
    while not over:
        a = int(rng.integers(4))
        s_, r, ended, cut, _ = env.step(a)
        agent.learn(s, a, r, s_)
        s, over = s_, ended or cut
