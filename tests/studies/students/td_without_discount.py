# Mistake: no-discount
import gymnasium as gym

import gridstudio

GAMMA, STEP_SIZE = 0.9, 0.1
V = dict.fromkeys(range(16), 0)
env = gridstudio.watch(
    gym.make("FrozenLake-v1"), v=lambda: V, expect="td0", alpha=STEP_SIZE, gamma=GAMMA
)
env.action_space.seed(0)
env.reset(seed=0)
for _ in range(500):
    state, _ = env.reset()
    done = False
    while not done:
        next_state, reward, done, _, _ = env.step(env.action_space.sample())
        V[state] = V[state] + STEP_SIZE * (reward + V[next_state] - V[state])
        state = next_state
env.close()
