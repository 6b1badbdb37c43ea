import numpy as np

from gridstudio.drawing.graph.labels import outcome_text
from gridstudio.world.table import TRANSITION


def test_a_probability_never_stands_without_its_reward():
    rows = np.array([(0, 0, 1, 0.3, 0, 0), (0, 1, 1, 1, 0, 0)], TRANSITION)
    assert [outcome_text(row, zeros=False) for row in rows] == ["0.3, 0", ""]
