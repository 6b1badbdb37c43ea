import pytest
from PySide6.QtCore import QRectF

from gridstudio import from_env
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.picture import TablePicture
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import LIGHT
from gridstudio.files.worlds.world_file import dumps, loads


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("kind", [PaneKind.WORLD, PaneKind.VALUES])
@pytest.mark.parametrize("size", [(700, 300), (300, 700)])
@pytest.mark.parametrize("side", [4, 8])
def test_a_saved_lake_is_drawn_as_its_grid(kind, size, side):
    world = from_env("FrozenLake-v1", map_name=f"{side}x{side}", check=False)
    graph = StateGraph(loads(dumps(world)))
    places = TablePicture(kind, graph).arrange(QRectF(0, 0, *size), LIGHT)
    for state in range(side * side):
        offset = (places.middle(state) - places.middle(0)) / places.size
        assert (offset.y(), offset.x()) == pytest.approx(divmod(state, side))
        assert places.state_at(places.middle(state)) == state
    assert graph.goal.nonzero()[0].tolist() == [side * side - 1]
