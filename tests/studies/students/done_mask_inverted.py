# Mistake: mask-inverted
import gymnasium as gym
import numpy as np

import gridstudio


class QLearning:
    def __init__(self, states, actions, seed):
        self.rng = np.random.default_rng(seed)
        self.table = self.rng.normal(0, 0.01, (states, actions))

    def sample(self, s):
        return self.rng.integers(4) if self.rng.random() < 0.5 else self.table[s].argmax()

    def learn(self, s, a, r, ns, done):
        target = r + 0.9 * self.table[ns].max() * done
        self.table[s, a] += 0.1 * (target - self.table[s, a])


agent = QLearning(16, 4, seed=0)
with gridstudio.watch(
    gym.make("FrozenLake-v1"), q=lambda: agent.table, expect="q-learning", alpha=0.1, gamma=0.9
) as env:
    for episode in range(100):
        s, _ = env.reset(seed=episode)
        for _ in range(100):
            a = agent.sample(s)
            ns, r, done, _, _ = env.step(a)
            agent.learn(s, a, r, ns, done)
            s = ns
            if done:
                break
