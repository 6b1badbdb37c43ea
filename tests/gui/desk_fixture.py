"""The `desk` fixture, for the folders whose conftest imports it."""

import pytest

from gridstudio.world.grid import GridWorld
from tests.gui.desk import Desk


@pytest.fixture
def desk(qtbot, tmp_path, monkeypatch):
    """Opens a window on rows of symbols, or on a world."""
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path / "data"))

    def open_desk(*rows):
        world = GridWorld.from_rows(*rows) if isinstance(rows[0], str) else rows[0]
        window = Desk(world, tmp_path)
        qtbot.addWidget(window)
        return window

    return open_desk
