import numpy as np

from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.edits import Paint, apply_edit
from gridstudio.world.grid import GridWorld


def test_what_was_found_follows_every_stroke():
    world, rng = GridWorld.from_rows("S..G"), np.random.default_rng(0)
    terrain, kinds = Terrain(world), [Kind.FLOOR, Kind.WALL, Kind.GOAL, Kind.PIT]
    for _ in range(60):
        paint = Paint(np.zeros(1, int), rng.integers(4, size=1), cells_of(rng.choice(kinds, 1)))
        apply_edit(world, paint)
        terrain.update(paint)
        for kind in kinds:
            assert terrain.find(kind).tolist() == world.find(kind).tolist()
