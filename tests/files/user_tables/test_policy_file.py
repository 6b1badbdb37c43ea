import numpy as np
import pytest

from gridstudio.core.errors import InputError
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.world.grid import GridWorld

WORLD = GridWorld.from_rows("S.", "#G")
EXPECTED = [[0, 1, 0, 0], [0, 0.5, 0.5, 0]]


def read(tmp_path, text, world=WORLD):
    (tmp_path / "policy.csv").write_bytes(text.encode())
    return read_policy(tmp_path / "policy.csv", world, world.to_mdp())


@pytest.mark.parametrize(
    "text",
    [
        "row,col,actions\n0,0,right\n0,1,right down\n1,1,\n",
        "\ufeffMy policy\r\n\r\nRow;Col;Action\r\n0;0;RIGHT\r\n0;1;Down, Right\r\n;;\r\n",
        ',action,col,row\n0,1,0.0,0\n1,"[1, 2]",1,0\n2,0,0,1\n',
        "行,列,动作\n0,0,右\n0,1,右、下\n",
        "row,col,up,right,down,left\n0,0,0,1,0,0\n0,1,,50%,1/2,\n",
        "→,→↓\n#,G\n",
        "R  RD\n#  G\n",
    ],
)
def test_a_policy_as_people_write_it(tmp_path, text):
    np.testing.assert_array_equal(read(tmp_path, text)[:2], EXPECTED)


def test_without_a_picked_column_every_layer_is_alike(tmp_path):
    chances = read(tmp_path, ">>G\n", GridWorld.from_rows("S*G"))
    assert list(chances[[0, 1, 3, 4], 1]) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row,col,actions\n0,0,right\n", r"says nothing of \(0,1\)"),
        ("row,col,actions\n0,0,rigth\n0,1,up\n", "Line 2: .*Did you mean 'right'"),
        ("row,col,actions\n0,0,stay\n0,1,up\n", "no action 'stay'"),
        ("row,col,actions\n1,1,up\n1,2,up\n", "Line 3: .*count from 0"),
        ("row,col,actions\n0,0,up\n0,0,down\n", "Line 3: .*on line 2"),
        ("row,col,up,right,down,left\n0,0,-2,-1,-2,-2\n", "Line 2: .*Q values"),
        ("row,col\n0,0\n", "'actions' is missing"),
        ("row,col,actions\n0,0,\n0,1,\n", "no action in any state"),
        ("", "needs the header"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"^policy.csv: .*{message}"):
        read(tmp_path, text)
