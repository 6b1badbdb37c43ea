import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio.core.errors import InputError, LimitError
from gridstudio.world.cells import Kind, blank_cells, differing
from gridstudio.world.edits import apply_edit, pieces
from gridstudio.world.edits import tables as table_edits
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.edits.pieces import Piece
from gridstudio.world.edits.resizing import anchored_shift, resize
from gridstudio.world.edits.shapes import Block, brushed, flood, line, trail
from gridstudio.world.grid import GridWorld, Scheduled
from gridstudio.world.moves import OFFSETS
from tests.strategies import worlds

cell = st.tuples(st.integers(0, 19), st.integers(0, 19))
TURNS = {
    np.fliplr: pieces.FLIP_ACROSS,
    np.flipud: pieces.FLIP_DOWN,
    np.rot90: pieces.ANTICLOCKWISE,
    lambda grid: np.rot90(grid, -1): pieces.CLOCKWISE,
}


def teleport(cells, source, target):
    return kind_ink(Kind.TELEPORT, target).paint(cells, line(source, source))


def targets(cells):
    places = np.argwhere(cells["kind"] == Kind.TELEPORT).tolist()
    return {(r, c): cells[["target_row", "target_col"]][r, c].item() for r, c in places}


@given(cell, cell)
def test_a_trail_can_be_walked_from_end_to_end(start, end):
    covered = np.zeros((20, 20), bool)
    covered[brushed(trail(start, end), 1, covered.shape)] = True
    assert covered[start]
    assert end in zip(*flood(covered, start), strict=True)
    assert covered.sum() == np.abs(np.subtract(start, end)).sum() + 1


@given(
    worlds(moves="king+stay", flowers="regrow", slip=0, gusts=False), st.sampled_from(list(TURNS))
)
def test_a_turned_world_moves_as_the_first_one_seen_turned(world, seen):
    world.kinds[world.kinds == Kind.CLIFF] = Kind.PIT  # a fall goes by reading order
    world.cells["arrows"] = 1 << 4
    piece = Piece(world.cells).turned(TURNS[seen])
    turned = GridWorld(piece.laid((0, 0), piece.shape), rules=world.rules)
    was = seen(np.arange(world.cells.size).reshape(world.cells.shape)).ravel()
    compass = seen(np.array([[7, 0, 4], [3, 8, 1], [6, 2, 5]]))
    action_was = [compass[down + 1, across + 1] for down, across in OFFSETS]
    before, after = world.to_mdp(), turned.to_mdp()
    was = (np.arange(0, before.states, len(was))[:, None] + was).ravel()  # with every set of keys
    slots = (was[:, None] * 9 + action_was).ravel()
    assert np.array_equal(was[after.next_state], before.next_state[slots])
    assert np.array_equal(after.reward, before.reward[slots])
    assert (turned.cells["arrows"] == 1 << action_was.index(4)).all()


def test_teleports_keep_their_targets_when_a_piece_moves():
    world = GridWorld(blank_cells(3, 3))
    for source, target in {(0, 0): (2, 2), (0, 1): (0, 2), (2, 0): (0, 2)}.items():
        apply_edit(world, teleport(world.cells, source, target))
    piece = Piece.lifted(world.cells, Block(0, 0, 1, 3)).turned(pieces.FLIP_ACROSS)
    moved = piece.moved(world.cells, (1, 0))
    assert targets(moved) == {(1, 2): (2, 2), (1, 1): (1, 0), (2, 0): (1, 0)}
    assert targets(piece.pasted(blank_cells(1, 3), (0, 0))) == {(0, 1): (0, 0)}


@given(worlds(), st.integers(0, 3), st.integers(0, 3), st.integers(0, 2), st.integers(0, 2))
def test_growing_then_shrinking_about_an_anchor_returns(world, down, across, high, wide):
    first = world.copy()
    for shape in ((world.rows + down, world.cols + across), first.cells.shape):
        shift = anchored_shift(world.cells.shape, shape, (high, wide))
        apply_edit(world, resize(world, shape, shift))
    assert world == first


def test_resizing_moves_the_schedule_and_drops_what_is_cut_off():
    world = GridWorld(blank_cells(2, 3))
    apply_edit(world, teleport(world.cells, (1, 1), (0, 0)))
    world.schedule = (
        Scheduled(5, teleport(world.cells, (0, 1), (1, 2))),
        Scheduled(9, teleport(world.cells, (0, 0), (1, 2))),
    )
    resized = resize(world, (3, 2), (1, -1)).world
    assert not differing(resized.cells, blank_cells(3, 2)).any()
    assert resized.schedule == (Scheduled(5, teleport(resized.cells, (1, 0), (2, 1))),)
    with pytest.raises(LimitError):
        resize(world, (2049, 1))


def test_removing_rows_drops_unused_names_and_keeps_the_starts():
    world = table_edits.with_start(table_edits.first_table(), 1, True)
    rest = table_edits.without_rows(world, [0, 1, 2])
    assert (rest.state_names, rest.actions, rest.starts) == (("B", "end"), ("take",), (0,))
    assert rest.transitions.tolist() == [(0, 0, 1, 1, 3, False)]
    with pytest.raises(InputError, match="at least one transition"):
        table_edits.without_rows(rest, [0])
