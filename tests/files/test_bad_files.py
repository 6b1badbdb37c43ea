import io
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gridstudio import load
from gridstudio.core.errors import InputError
from gridstudio.files.runs.step_log import read_log
from gridstudio.files.toml_text import from_toml
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.files.user_tables.reading import read_user_table
from gridstudio.files.worlds.world_file import dumps, loads, to_toml
from gridstudio.world.grid import GridWorld
from tests.files.oversized import CASES, refusal

HERE = Path(__file__).parent / "worlds"


def picture(kind):
    pixels = np.pad(np.eye(5, dtype=bool), 1).repeat(9, 0).repeat(9, 1)
    Image.fromarray(pixels).convert("RGB").save(data := io.BytesIO(), kind)
    return data.getvalue()


def saved(save, array):
    save(data := io.BytesIO(), array)
    return data.getvalue()


SAMPLES = {
    "grid.toml": (HERE / "format_1_grid.toml").read_bytes(),
    "table.toml": (HERE / "format_1_table.toml").read_bytes(),
    "map.txt": b"A maze\n#S #\n#*HG\n",
    "spaced.txt": b"0 1 0\n1 0 0\n",
    "map.csv": b",0,1\n0,S,1\n1,0,G\n",
    "rows.py": b"m = [['S', 0], # a\n [1, \"G\"]]\n",
    "city.map": b"type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n",
    "table.csv": b"state,action,next_state,probability,reward\na,go,b,0.5,1\na,go,a,1/2,-1\n",
    "track.txt": b"2,3\nS.#\n..G\n",
    "rain.mdp": (
        b"discount: 0.5\nvalues: cost\nstates: a b\nactions: 2\nstart: 0.5 0.5\nT: 0 identity\n"
        b"T: 1 : *\n0.5 0.5\nT: 0 : a uniform\nR: * : a : * : * 1\nR: 1\n1 2 3 4\n"
    ),
    "keywords.txt": b"numStates 2\nnumActions 1\nstart 0\nend 1\ntransition 0 0 1 2 1\ndiscount 1",
    "p.txt": b"{0: {0: [(1.0, 1, -1, True)]}, 1: {0: [(1.0, np.int64(1), 0, True)]}}",
    "maze.npy": saved(np.save, np.eye(3, dtype="u1")),
    "maze.npz": saved(np.savez, np.eye(3, dtype="u1")),
    "maze.xlsx": saved(lambda file, cells: pd.DataFrame(cells).to_excel(file), np.eye(5)),
    "maze.png": picture("PNG"),
    "maze.jpg": picture("JPEG"),
    "maze.bmp": picture("BMP"),
}
MARKS = [
    *"\n\r\t\0 ,;\"'[](){}=#-.019\\S²\ufeff\u2028",
    "\\ud800",
    "1e999",
    "9" * 5000,
    "sep=",
    "```",
]
INSERTS = st.sampled_from([mark.encode() for mark in MARKS]) | st.binary(max_size=2)
CUTS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), INSERTS), min_size=1, max_size=4)
VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "0,0", "up", "wall", "饿"]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from("a0"), inner),
    max_leaves=6,
)


def mangled(data, cuts):
    for share, length, insert in cuts:
        at = int(share * len(data))
        data = data[:at] + insert + data[at + length :]
    return data


def assert_usable(world):
    assert dumps(loads(dumps(world))) == dumps(world)
    with suppress(InputError):
        mdp = world.to_mdp()
        assert np.isfinite(mdp.reward).all()
        assert mdp.next_state.max() < mdp.states


@pytest.mark.parametrize("name", SAMPLES)
@given(CUTS)
def test_a_mangled_file_gives_a_world_or_our_own_error(tmp_path, name, cuts):
    (tmp_path / name).write_bytes(mangled(SAMPLES[name], cuts))
    try:
        world = load(tmp_path / name)
    except InputError:
        return
    assert_usable(world)


ROWS = [
    b"row,col,up,right,down,left\n0,0,0,1,0,0\n0,1,0,0.5,0.5,0\n1,0,0,1,0,0\n",
    b"defaultdict(<class 'int'>, {((0, 0), 'up'): 1.5, ((1, 0), 'left'): np.float64(2.0)})",
    b'{"0": {"up": 1, "right": 0, "down": 0, "left": 0}, "1": [0, 1, 0, 0], "2": 1}',
    b"V = array([[1., 2.],\n  [1., 0.]], dtype=float32)\n",
    b"   0  1\n0  1  2\n1  1  0\n",
    b"State 0: [0 1 0 0]\nState 1: [0 0 1 0]\nState 2: [0 1 0 0]\n",
    b"episode,s,a,r,s2,value\n1,0,1,-1,1,0.5\n1,1,2,10,3,1e-3\n",
    b"State: (0, 0), Action: R, Next state: (0, 1)\nState: (0, 1), Action: D, Next state: (1, 1)",
]


@settings(max_examples=300)
@given(st.sampled_from(ROWS), CUTS)
def test_mangled_rows_give_a_table_policy_or_log_or_our_own_error(tmp_path, data, cuts):
    (path := tmp_path / "rows.txt").write_bytes(mangled(data, cuts))
    world = GridWorld.from_rows("S.", ".G")
    with suppress(InputError):
        assert len(read_user_table(path, world, world.to_mdp()).entries) == 4
    with suppress(InputError):
        assert read_policy(path, world, world.to_mdp())[:3].sum(axis=1) == pytest.approx(1)
    with suppress(InputError):
        assert read_log(path, world).next_places.max() < 4


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


@pytest.mark.parametrize("name", ["grid.toml", "table.toml"])
@settings(max_examples=150)
@given(st.integers(0, 999), VALUES)
def test_any_value_under_any_key_gives_a_world_or_our_own_error(name, index, value):
    data = from_toml(SAMPLES[name].decode())
    found = list(slots(data))
    holder, key = found[index % len(found)]
    holder[key] = value
    try:
        world = loads(to_toml(data))
    except InputError:
        return
    assert_usable(world)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, name):
    assert CASES[name][1] in refusal(name, tmp_path)[0]
