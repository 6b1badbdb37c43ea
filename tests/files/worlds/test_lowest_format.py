"""A world file states the lowest format that holds all of it."""

import pytest

from gridstudio.files.worlds.world_file import world_to_dict
from gridstudio.world.grid import GridWorld


@pytest.mark.parametrize(("noise", "group", "needed"), [(0, 0, 1), (1, 0, 2), (0, 1, 3), (1, 1, 3)])
def test_with_noisy_rewards_and_painted_groups(noise, group, needed):
    world = GridWorld.from_rows("S.G", reward_sd=noise)
    world.cells["group"][0, 1] = group
    assert world_to_dict(world)["format"] == needed
