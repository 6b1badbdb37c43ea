"""What the window holds a user's agent against."""

import numpy as np
import pytest

from gridstudio.drawing.lenses import Lens
from gridstudio.runs.agents.algorithm import as_algorithm
from tests.gui.studio import wait_until
from tests.runs.agents.test_agent_scoring import DeclaredTd, Td


def test_a_predictor_that_declares_nothing_is_shown_no_error(studio):
    app = studio("sutton-4x4", as_algorithm(Td))
    app.run(episodes=3)
    app.pane_area.values.set_lens(Lens.ERROR)
    app.settle()
    wait_until(lambda: "not scored" in app.verdict)
    assert "best" not in app.verdict
    assert app.pane_area.values.pane.snapshot.blank
    assert not app.message


def test_a_declared_predictor_is_held_against_its_policy(studio):
    app = studio("sutton-4x4", as_algorithm(DeclaredTd))
    app.run(episodes=3)
    app.pane_area.values.set_lens(Lens.EXACT)
    app.settle()
    # Sutton & Barto, figure 4.1.
    assert np.nanmin(app.pane_area.values.pane.snapshot.tables.values) == pytest.approx(-22)
