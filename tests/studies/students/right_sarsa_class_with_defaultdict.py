# Mistake: none
import random
from collections import defaultdict

import gymnasium

import gridstudio


class Sarsa:
    def __init__(self, n_actions):
        self.q = defaultdict(lambda: [random.uniform(-0.1, 0.1) for _ in range(n_actions)])
        self.n_actions = n_actions

    def take_action(self, state):
        if random.random() < 0.1:
            return random.randrange(self.n_actions)
        return self.q[state].index(max(self.q[state]))

    def update(self, s0, a0, r, s1, a1, done):
        td_target = r + (0 if done else 0.9 * self.q[s1][a1])
        self.q[s0][a0] += 0.5 * (td_target - self.q[s0][a0])


def main():
    random.seed(0)
    env = gymnasium.make("CliffWalking-v1", max_episode_steps=150)
    env = gridstudio.watch(env, q=lambda: agent.q, expect="sarsa", alpha=0.5, gamma=0.9)
    for run in range(3):
        agent = Sarsa(env.action_space.n)
        for _ in range(15):
            state, _ = env.reset(seed=run)
            action = agent.take_action(state)
            done = truncated = False
            while not (done or truncated):
                next_state, reward, done, truncated, _ = env.step(action)
                next_action = agent.take_action(next_state)
                agent.update(state, action, reward, next_state, next_action, done)
                state, action = next_state, next_action


main()
