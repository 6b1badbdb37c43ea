import pytest

from gridstudio.core.progress import Cancelled, cancellable
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld


def test_building_a_large_mdp_can_be_cancelled_but_only_inside_the_block():
    def cancel(share):
        raise Cancelled

    world = generate("empty", 600, 600)
    with pytest.raises(Cancelled), cancellable(cancel):
        world.to_mdp()
    assert world.to_mdp().states == 600 * 600


def test_a_small_map_with_many_flowers_can_be_cancelled():
    world, asked = GridWorld.from_rows("S" + "*" * 13 + "G"), []
    with cancellable(asked.append):
        world.to_mdp()
    assert asked
