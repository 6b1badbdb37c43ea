"""Compare a user's agent with q-learning in fresh processes, whose threads all load numba at once.

python tests/benchmarks/fresh_compare.py [PROCESSES]
"""

import subprocess
import sys

PROGRAM = """
import numpy as np
import gridstudio

class MyAgent:
    converges_to = "optimum"

    def __init__(self, states, actions, gamma, rng):
        self.q, self.gamma, self.rng = np.zeros((states, actions)), gamma, rng

    def act(self, state):
        return self.rng.integers(4) if self.rng.random() < 0.1 else self.q[state].argmax()

    def learn(self, state, action, reward, next_state, terminated):
        future = 0 if terminated else self.gamma * self.q[next_state].max()
        self.q[state, action] += 0.5 * (reward + future - self.q[state, action])

print(gridstudio.compare("cliff-walking", [MyAgent, "q-learning"], runs=4, episodes=5, workers=4))
"""


def main(count):
    command, results, died = [sys.executable, "-c", PROGRAM], set(), 0
    for _ in range(count):
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
        if done.returncode:
            died += 1
            print(done.stderr[-300:])
        else:
            results.add(done.stdout)
    print(f"{died} of {count} processes died. Distinct results among the rest: {len(results)}.")
    return 0 if not died and len(results) == 1 else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 50))
