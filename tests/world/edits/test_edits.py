import numpy as np
from hypothesis import given

from gridstudio.world.cells import Kind
from gridstudio.world.edits import Replace, SetRules, apply_edit
from gridstudio.world.edits.resizing import resize
from tests.algorithms.samples import paint, random_table
from tests.strategies import worlds


@given(worlds())
def test_edits_are_undone_exactly_and_spare_a_copy(world):
    before = world.copy()
    undos = [
        apply_edit(world, paint(0, 0, Kind.GOAL)),
        apply_edit(world, SetRules(world.rules.changed(gamma=0.123))),
    ]
    undos.append(apply_edit(world, resize(world, (7, 7), (1, 2))))
    assert (world.kinds[1, 2], world.gamma, world.rows) == (Kind.GOAL, 0.123, 7)
    assert undos[-1].shift == (-1, -2)
    for undo in reversed(undos):
        apply_edit(world, undo)
    assert world == before


def test_a_replacement_is_not_shared_with_the_world():
    world, edit = random_table(0), Replace(random_table(1))
    apply_edit(world, edit)
    assert world == random_table(1)
    assert not np.shares_memory(world.transitions, edit.world.transitions)
