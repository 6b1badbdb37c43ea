"""A table of transitions whose states are named by whole numbers has them in numeric order."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError, check, load

HEADER = "state,action,next_state,probability,reward\n"
ROWS = "0,0,2,1,1\n1,0,0,1,5\n2,0,3,1,2\n"


def world_of(folder, rows):
    (folder / "mdp.csv").write_text(HEADER + rows)
    return load(folder / "mdp.csv")


def test_a_bare_vector_is_by_number(tmp_path):
    world = world_of(tmp_path, ROWS)
    (tmp_path / "v.csv").write_text("3\n8\n2\n0\n")
    assert check(world, tmp_path / "v.csv").right
    assert list(gridstudio.solve(world).values) == [3, 8, 2, 0]


@settings(max_examples=20, derandomize=True)
@given(st.permutations(range(22)), st.sampled_from(["{}", "{}.0", "{:02}"]), st.integers(-3, 1))
def test_the_order_of_the_rows_decides_only_the_start(tmp_path_factory, shuffled, style, low):
    names = [style.format(low + state) for state in range(12)]
    moves = [divmod(row, 2) for row in shuffled]
    rows = "".join(f"{names[s]},{a},{names[s + 1]},1,{a + 1}\n" for s, a in moves)
    world = world_of(tmp_path_factory.mktemp("rows"), rows)
    assert (world.state_names, world.action_names) == (tuple(names), ("0", "1"))
    assert world.starts == (moves[0][0],)
    expected = [[2 * left + 1, 2 * left + 2] for left in range(10, -1, -1)]
    np.testing.assert_allclose(gridstudio.solve(world).q[:11], expected)


def test_one_number_spelt_in_two_ways_is_refused(tmp_path):
    with pytest.raises(InputError, match="one number"):
        world_of(tmp_path, "0,a,1.0,1,1\n1,a,2.0,1,1\n")


@pytest.mark.parametrize("declared", ["", 'states = ["0", "2", "1", "3"]\n'])
def test_a_world_file_and_its_runs_keep_their_own_order(tmp_path, declared):
    rows = "[0, 0, 2, 1, 1], [1, 0, 0, 1, 5], [2, 0, 3, 1, 2]"
    (tmp_path / "w.toml").write_text(f"format = 1\n[table]\n{declared}transitions = [{rows}]\n")
    run = gridstudio.train(tmp_path / "w.toml", "td0", steps=20)
    run.save(tmp_path / "run.gsrun")
    run.export(tmp_path / "out")
    for kept in (
        run,
        gridstudio.open_run(tmp_path / "run.gsrun"),
        gridstudio.rerun(tmp_path / "out"),
    ):
        assert kept.compiled.world.state_names == ("0", "2", "1", "3")
        np.testing.assert_array_equal(kept.values, run.values)
