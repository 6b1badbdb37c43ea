# Mistake: best-action
import random
from collections import defaultdict

import gymnasium as gym

import gridstudio

Q = defaultdict(float)
env = gym.make("CliffWalking-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="sarsa", alpha=0.5, gamma=1.0)
random.seed(5)


def choose(s):
    if random.random() < 0.1:
        return random.randrange(4)
    return max(range(4), key=lambda a: Q[s, a])


for _ in range(30):
    s, _ = env.reset()
    a = choose(s)
    while True:
        s2, r, done, _, _ = env.step(a)
        a2 = choose(s2)
        Q[s, a] += 0.5 * (r + max(Q[s2, b] for b in range(4)) - Q[s, a])
        if done:
            break
        s, a = s2, a2
