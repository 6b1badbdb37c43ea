"""Painting the three panes: a frame against the 60th of a second, and a stroke by world size."""

from itertools import count

import numpy as np
from PySide6.QtWidgets import QApplication

from gridstudio.gui.document import Document
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.pane_grid import PaneGrid
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import QPane, ValuesPane, WorldPane
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import Paint
from tests.benchmarks.measure import Row, best_seconds
from tests.drawing.samples import maze, noise


class Studio:
    def __init__(self, side):
        self.document = Document(maze(side))
        viewport = Viewport(self.document)
        self.panes = [kind(viewport) for kind in (WorldPane, ValuesPane, QPane)]
        self.grid = PaneGrid()
        self.grid.set_panes([TitledPane("", pane) for pane in self.panes])
        self.grid.resize(910, 620)
        self.grid.show()
        QApplication.processEvents()
        walk = {"agent": 9, "trail": np.arange(10), "updated": (8, 1)}
        world, region = self.document.world, viewport.region()
        self.snapshots = [noise(world, region, seed, **walk) for seed in range(2)]
        self.turns = count()
        self.frame()

    def frame(self):
        snapshot = self.snapshots[next(self.turns) % 2]
        for pane in self.panes:
            pane.show_snapshot(snapshot)
        QApplication.processEvents()

    def stroke(self):
        cells = cells_of(np.full(10, Kind.WALL * (next(self.turns) % 2)))
        self.document.edit(Paint(np.full(10, 4), np.arange(10), cells), "stroke")
        QApplication.processEvents()


def rows():
    app = QApplication.instance() or QApplication([])
    studios = {side: Studio(side) for side in (20, 30, 60, 200, 1000)}
    for side, studio in studios.items():
        (seconds,) = best_seconds(studio.frame, repeats=20)
        work, detail = f"painting three panes of {side}x{side}", f"{1000 * seconds:.1f} ms"
        yield Row(work, "a 60th of a second", 60 * seconds, at_most=1, detail=detail)
    large, small = best_seconds(studios[1000].stroke, studios[20].stroke, repeats=20)
    detail = f"{1000 * large:.1f} ms, {1000 * small:.1f} ms"
    yield Row(
        "a stroke and its repaint on 1000x1000", "on 20x20", large / small, at_most=2, detail=detail
    )
    app.closeAllWindows()
