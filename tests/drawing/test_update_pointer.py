"""The arrowhead that marks the latest update hides no number of Q."""

import itertools

import pytest
from PySide6.QtCore import QRectF

from gridstudio.drawing.grid import wedges
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.grid.ways import GridPlaces
from tests.algorithms.samples import grid


@pytest.mark.parametrize("side", [50, 64, 150])
def test_it_covers_no_number_within_the_grid_or_at_its_edge(qapp, side):
    world = grid("S.", ".G")
    geometry = Geometry.fit(2, 2, QRectF(0, 0, 2 * side, 2 * side), View(), 1)
    places, cell = GridPlaces(geometry, Terrain(world), world.directions), geometry.cell
    room, middles = wedges._number_places(world.directions)
    for row, col, (x, y) in itertools.product(range(2), range(2), middles):
        box = QRectF((x - room / 2) * cell, (y - 0.08) * cell, room * cell, 0.16 * cell)
        box.translate(geometry.rect(row, col).topLeft())
        for state, action in itertools.product(range(4), range(4)):
            assert not places.pointer(state, action).intersects(box), (state, action)
