"""What watching costs a plain Gymnasium loop, with no window."""

from functools import partial

import gymnasium
import numpy as np

import gridstudio
from tests.benchmarks.measure import Row, best_seconds

STEPS = 200_000
WORLDS = {"lake": "FrozenLake-v1", "cliff": "CliffWalking-v1", "Taxi": "Taxi-v4"}


def q_learning(name, steps, watching=None):
    env, rng = gymnasium.make(name), np.random.default_rng(0)
    q = np.zeros((env.observation_space.n, env.action_space.n))
    if watching is not None:
        env = gridstudio.watch(env, q=lambda: q, alpha=0.1, gamma=0.99, show=False, **watching)
    env.action_space.seed(0)
    state, _ = env.reset(seed=0)
    for _ in range(steps):
        action = env.action_space.sample() if rng.random() < 0.3 else int(np.argmax(q[state]))
        onward, reward, terminated, truncated, _ = env.step(action)
        target = reward if terminated else reward + 0.99 * np.max(q[onward])
        q[state, action] += 0.1 * (target - q[state, action])
        state = env.reset()[0] if terminated or truncated else onward
    env.close()


def rows(steps=STEPS):
    for title, name in WORLDS.items():
        ways = None, {}, {"expect": "q-learning"}
        plain, *watched = best_seconds(*(partial(q_learning, name, steps, way) for way in ways))
        for work, seconds in zip(("watching", "watching with expect"), watched, strict=True):
            detail = f"{seconds / steps * 1e6:.3g} µs a step, against {plain / steps * 1e6:.3g}"
            yield Row(f"{work} on {title}", "the plain loop", seconds / plain, None, 1.3, detail)
