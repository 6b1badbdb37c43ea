# Mistake: none
import gymnasium as gym
import numpy as np

import gridstudio


def updated(q, s, a, target):
    new = dict(q)
    new[s] = list(q.get(s, [0] * 6))
    new[s][a] += 0.4 * (target - new[s][a])
    return new


def policy(s):
    return int(rng.integers(6) if rng.random() < 0.2 else np.argmax(q.get(s, [0] * 6)))


name = next(each for each in gym.registry if each.startswith("Taxi"))
q, rng = {}, np.random.default_rng(9)
env = gridstudio.watch(gym.make(name), q=lambda: q, expect="sarsa", alpha=0.4, gamma=0.9)
for episode in range(12):
    s, _ = env.reset(seed=episode)
    a, cut, ended = policy(s), False, False
    while not (ended or cut):
        s2, r, ended, cut, _ = env.step(a)
        a2 = policy(s2)
        q = updated(q, s, a, r if ended else r + 0.9 * q.get(s2, [0] * 6)[a2])
        s, a = s2, a2
