# Mistake: none
import random

import gymnasium as gym

import gridstudio


class Agent:
    """Learns from a step once it has been told of the one after it."""

    def __init__(self):
        self.Q, self.last = {}, None

    def value(self, s, a):
        return self.Q.get((s, a), 1.0)

    def act(self, s):
        if random.random() < 0.2:
            return random.randint(0, 3)
        return max(range(4), key=lambda a: self.value(s, a))

    def nudge(self, s, a, target):
        self.Q[s, a] = self.value(s, a) + 0.2 * (target - self.value(s, a))

    def observe(self, s, a, r, done):
        if self.last:
            s0, a0, r0 = self.last
            self.nudge(s0, a0, r0 + 0.9 * self.value(s, a))
        self.last = s, a, r
        if done:
            self.nudge(s, a, r)
            self.last = None


random.seed(5)
agent = Agent()
env = gym.make("FrozenLake-v1", map_name="8x8", is_slippery=False, max_episode_steps=10_000)
env = gridstudio.watch(env, q=lambda: agent.Q, expect="sarsa", alpha=0.2, gamma=0.9)
for i in range(60):
    s, done = env.reset(seed=i)[0], False
    while not done:
        a = agent.act(s)
        s2, r, done, _, _ = env.step(a)
        agent.observe(s, a, r, done)
        s = s2
env.close()
