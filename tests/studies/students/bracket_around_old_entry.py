# Mistake: old-discounted
import random

import gymnasium

import gridstudio

random.seed(2)
Q = [[0.0 for a in range(4)] for s in range(48)]
alpha, gamma = 0.1, 0.9
env = gymnasium.make("CliffWalking-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="sarsa", alpha=alpha, gamma=gamma)


def policy(s):
    return random.randrange(4) if random.random() < 0.1 else Q[s].index(max(Q[s]))


for _ in range(10):
    s, _ = env.reset()
    a = policy(s)
    done = False
    while not done:
        s_, r, done, _, _ = env.step(a)
        a_ = policy(s_)
        Q[s][a] += alpha * (r + gamma * (Q[s_][a_] - Q[s][a]))
        s, a = s_, a_
