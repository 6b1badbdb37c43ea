from pathlib import Path

import pytest

from gridstudio.core.errors import InputError
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.world.edits import MoveStates, apply_edit

SAMPLE = (Path(__file__).parent / "format_2_table.toml").read_text("utf-8")
WRITTEN = """# My commute
format = 1  # keep me

[table]
transitions = [
    ["home", "walk", "work", "1/3", -30],  # on a good day
    ["home", "walk", "home", "2/3", -1],
]

[rules]  # last
gamma = 0.5
"""


def test_the_frozen_sample_opens_and_is_what_we_write():
    world = loads(SAMPLE)
    assert world.positions == {"home": (0, 0.8), "bus stop": (0.5, 0.125), "work": (1, 0.8)}
    world.source_text = ""
    assert dumps(world) == SAMPLE
    world.positions = {}
    assert dumps(world).startswith("format = 1\n")


def test_positions_join_a_file_and_leave_the_rest_as_it_was_typed():
    world = loads(WRITTEN)
    undo = apply_edit(world, MoveStates({"home": (0.25, 0.5), "work": (1.0, 0.0)}))
    saved = dumps(world)
    assert loads(saved).positions == world.positions
    assert set(WRITTEN.replace("format = 1", "format = 2").splitlines()) < set(saved.splitlines())
    apply_edit(world, undo)
    assert dumps(world) == WRITTEN
    again = loads(saved)
    again.positions = {}
    assert "positions" not in dumps(again)


def test_the_position_of_a_state_that_was_deleted_by_hand_is_passed_over():
    assert len(loads(SAMPLE + "gym = [0.5, 0.5]\n").positions) == 3


@pytest.mark.parametrize("typed", ["[2, 0]", "[0.5]", "3", '["a", 0]', "[nan, 0]", "[[0], 0]"])
def test_a_bad_position_is_refused_by_name(typed):
    with pytest.raises(InputError, match=r"positions.*home"):
        loads(SAMPLE.replace("[0.0, 0.8]", typed))
