# Mistake: table-reset
import gymnasium as gym
import numpy as np

import gridstudio


class Learner:
    def run_episode(self, env, rng):
        self.Q = np.zeros((500, 6))
        state, _ = env.reset(seed=int(rng.integers(999)))
        for _ in range(200):
            action = rng.integers(6) if rng.random() < 0.1 else self.Q[state].argmax()
            after, reward, done, _, _ = env.step(action)
            self.Q[state, action] += 0.3 * (
                reward + 0.9 * self.Q[after].max() - self.Q[state, action]
            )
            state = after
            if done:
                break


learner, rng = Learner(), np.random.default_rng(0)
env = gym.make("Taxi-v4")
env = gridstudio.watch(env, q=lambda: learner.Q, expect="q-learning", alpha=0.3, gamma=0.9)
for _ in range(6):
    learner.run_episode(env, rng)
env.close()
