# Mistake: other-action
import random
from collections import defaultdict

import gymnasium as gym

import gridstudio

random.seed(7)
Q = defaultdict(float)


def epsilon_greedy(state, epsilon=0.2):
    if random.random() < epsilon:
        return random.choice(range(4))
    return max(range(4), key=lambda action: Q[state, action])


env = gridstudio.watch(gym.make("CliffWalking-v1"), q=Q, expect="sarsa", alpha=0.5, gamma=1.0)
for _ in range(20):
    state, _ = env.reset()
    done = False
    while not done:
        action = epsilon_greedy(state)
        next_state, reward, done, _, _ = env.step(action)
        next_action = epsilon_greedy(next_state)
        Q[state, action] += 0.5 * (reward + Q[next_state, next_action] - Q[state, action])
        state = next_state
env.close()
