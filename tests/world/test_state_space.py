import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.world.edits.resizing import resize
from gridstudio.world.grid import GridWorld
from gridstudio.world.state_space import NamedSpace

MAPS = st.integers(1, 3).flatmap(
    lambda cols: st.lists(st.text("..*#", min_size=cols, max_size=cols), min_size=1, max_size=2)
)


def meaning(space, state, shift=(0, 0)):
    """Where the agent is and what it has picked, whatever the numbering."""
    places = [state, *space.picked(space.layer_of(state))]
    return [tuple(np.add(space.coordinates(place), shift)) for place in places]


def test_a_state_is_a_cell_and_the_flowers_picked():
    space = GridWorld.from_rows("S*.", ".*G").space
    assert (space.places, space.layers, space.size) == (6, 4, 24)
    state = space.state_of(space.place_at(1, 2), 2)
    assert (state, space.label(state)) == (17, "(1,2)")
    assert space.layer_label(space.layer_of(state)) == "Flower at (1,1) picked"
    assert GridWorld.from_rows("S*G", flowers="regrow", gamma=0.9).space.size == 3


def test_named_states_follow_their_names():
    old, new = NamedSpace(("a", "b", "c")), NamedSpace(("c", "a"))
    assert old.ids_in(new, (0, 0)).tolist() == [1, -1, 0]
    assert [column.tolist() for column in old.coordinate_columns(np.array([2, 0]))] == [["c", "a"]]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(MAPS, st.tuples(*[st.integers(1, 3)] * 2), st.tuples(*[st.integers(-1, 0)] * 2))
def test_a_state_means_the_same_after_a_resize(rows, shape, shift):
    world = GridWorld.from_rows(*rows)
    old, new = world.space, resize(world, shape, shift).world.space
    for state, moved in enumerate(old.ids_in(new, shift).tolist()):
        meant = meaning(old, state, shift)
        if all(0 <= row < shape[0] and 0 <= col < shape[1] for row, col in meant):
            assert meaning(new, moved) == meant
        else:
            assert moved == -1
