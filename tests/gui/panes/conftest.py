from types import SimpleNamespace

import pytest

from gridstudio.gui.document import Document
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.pane_grid import PaneGrid
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import QPane, ValuesPane, WorldPane
from gridstudio.world.grid import GridWorld


@pytest.fixture
def trio(qtbot):
    """The three panes, on show."""
    document = Document(GridWorld.from_rows("S....", ".#...", "....G"))
    viewport = Viewport(document)
    panes = [kind(viewport) for kind in (WorldPane, ValuesPane, QPane)]
    grid = PaneGrid()
    grid.set_panes([TitledPane(pane.title, pane) for pane in panes])
    qtbot.addWidget(grid)
    grid.resize(900, 600)
    with qtbot.waitExposed(grid):
        grid.show()
    return SimpleNamespace(document=document, viewport=viewport, panes=panes, grid=grid)
