import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from gridstudio.core.errors import InputError
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import GENERATORS, generate

SIDES = st.integers(1, 8) | st.integers(1, 60)
SIZES = st.tuples(SIDES, SIDES).filter(lambda size: size != (1, 1))


def loops_in(world):
    """In a connected graph, each edge beyond those of a tree closes a loop."""
    floor = world.kinds != Kind.WALL
    edges = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    return edges - floor.sum() + 1


@pytest.mark.parametrize("kind", GENERATORS)
@given(SIZES, st.integers(0, 2**64), st.data())
def test_the_goal_can_be_reached_at_any_size_and_setting(kind, size, seed, data):
    settings = {
        each.name: data.draw(
            st.floats(each.low, each.high) if each.kind is float else st.integers(each.low, 12)
        )
        for each in GENERATORS[kind].parameters
    }
    world = generate(kind, *size, seed, **settings)
    assert world.cells.shape == size
    assert world == generate(kind, *size, seed, **settings)
    (start,), (goal,) = world.find(Kind.START), world.find(Kind.GOAL)
    regions, count = ndimage.label(~np.isin(world.kinds, [Kind.WALL, Kind.PIT]))
    assert regions.flat[start] == regions.flat[goal]
    assert count == 1 or kind == "lake"


@given(st.integers(3, 40), st.integers(1, 40), st.integers(0, 99))
def test_a_perfect_maze_has_no_loop(rows, cols, seed):
    assert loops_in(generate("maze", rows, cols, seed)) == 0


def test_loops_opens_its_share_of_the_spare_walls():
    spare = loops_in(generate("maze", 201, 201, loops=1))
    assert spare == 99 * 99
    assert loops_in(generate("maze", 201, 201, loops=0.2)) / spare == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("kind", sorted(set(GENERATORS) - {"empty"}))
def test_the_seed_matters(kind):
    assert generate(kind, 30, 30, seed=1) != generate(kind, 30, 30, seed=2)


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (("maz", 5, 5), {}, "Did you mean 'maze'"),
        (("maze", 1, 1), {}, "two cells"),
        (("maze", 5, 2049), {}, "limit"),
        (("maze", 5, 5, -1), {}, "seed"),
        (("maze", 5, 5), {"loops": 2}, "from 0 to 1"),
        (("maze", 5, 5), {"holes": 0.1}, "no setting 'holes'"),
    ],
)
def test_bad_arguments_are_named(arguments, settings, message):
    with pytest.raises(InputError, match=message):
        generate(*arguments, **settings)
