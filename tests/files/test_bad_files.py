import io
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gridstudio import load
from gridstudio.core.errors import InputError
from gridstudio.files.toml_text import from_toml
from gridstudio.files.worlds.world_file import dumps, loads, to_toml
from tests.files.oversized import CASES, refusal

HERE = Path(__file__).parent / "worlds"


def picture(kind):
    pixels = np.pad(np.eye(5, dtype=bool), 1).repeat(9, 0).repeat(9, 1)
    Image.fromarray(pixels).convert("RGB").save(data := io.BytesIO(), kind)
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


def assert_usable(world):
    assert dumps(loads(dumps(world))) == dumps(world)
    with suppress(InputError):
        mdp = world.to_mdp()
        assert np.isfinite(mdp.reward).all()
        assert mdp.next_state.max() < mdp.states


@pytest.mark.parametrize("name", SAMPLES)
@given(CUTS)
def test_a_mangled_file_gives_a_world_or_our_own_error(tmp_path, name, cuts):
    data = SAMPLES[name]
    for share, length, insert in cuts:
        at = int(share * len(data))
        data = data[:at] + insert + data[at + length :]
    (tmp_path / name).write_bytes(data)
    try:
        world = load(tmp_path / name)
    except InputError:
        return
    assert_usable(world)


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
