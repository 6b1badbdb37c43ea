"""What the tests of experiments share."""

import numpy as np
import pytest

from gridstudio.core.progress import Cancelled
from gridstudio.files.experiments import journal as experiment_journal

HOPEFUL = """import gridstudio

@gridstudio.rule(converges_to="soft-optimum")
def hopeful(q, s, a, r, s2, a2, done, alpha, gamma, hope=0.5):
    future = 0.0 if done else hope * max(q[s2]) + (1 - hope) * q[s2, a2]
    q[s, a] += alpha * (r + gamma * future - q[s, a])
"""


@pytest.fixture(autouse=True)
def journals(tmp_path, monkeypatch):
    """Where unfinished experiments are kept, in place of the user's cache."""
    folder = tmp_path / "journals"
    monkeypatch.setattr(experiment_journal, "cache_folder", lambda: folder)
    return folder


def every_byte(comparison):
    return [records.tobytes() for records in comparison.records.records]


def cancelling_at(share):
    def progress(done):
        if done is not None and done >= share:
            raise Cancelled

    return progress


class Wanderer:
    """Q-learning that explores by the global generator, as many students' agents do."""

    optimism = 0.0

    def __init__(self, states, actions, alpha=0.5):
        self.q, self.alpha = np.full((states, actions), self.optimism), alpha

    def act(self, state):
        explores = np.random.random() < 0.3
        return np.random.randint(self.q.shape[1]) if explores else int(self.q[state].argmax())

    def learn(self, state, action, reward, next_state, terminated):
        target = reward + (0 if terminated else self.q[next_state].max())
        self.q[state, action] += self.alpha * (target - self.q[state, action])
