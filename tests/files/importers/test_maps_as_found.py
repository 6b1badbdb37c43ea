"""Maps with a size above them, lakes, arrays, deep pictures, and names with a stray mark."""

import numpy as np
import pytest
from PIL import Image

import gridstudio
from gridstudio import InputError, load
from gridstudio.files.importers.maps import format_map, read_map
from gridstudio.files.worlds.loading import read_world
from gridstudio.world.rules import Rules

TRACK = ["######", "#S..G#", "######"]
WALLS = np.array([[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1], [1, 1, 1, 1, 1]])


def rows_of(text, legend=None):
    return format_map(read_map(text, legend)[0]).split()


@pytest.mark.parametrize("gap", ["", " ", ","])
@pytest.mark.parametrize(
    "size", ["3,6", "6 3", "3x6", "dim: 3,6", "3\r\n6", "3", "3,6,,,,", "3, 6\n", "A track\n3;6"]
)
def test_a_size_above_the_map_is_no_row(size, gap):
    text = "\n".join([size, *map(gap.join, TRACK)])
    assert rows_of(text) == TRACK
    assert "left out" in read_map(text)[1][0]


def test_digits_above_digits_are_a_size_only_if_they_cannot_be_a_row():
    assert rows_of("2 3\n0 1 0\n0 0 0") == [".#.", "..."]
    assert rows_of("1,2\n0,0", "2=goal") == ["#G", ".."]
    assert rows_of("11\n10\n00") == ["##", "#.", ".."]
    assert rows_of("1\n0") == ["#", "."]


def test_a_bracket_that_the_legend_names_is_a_cell():
    assert rows_of("[S.]\n[.G]", "[=wall,]=wall") == ["#S.#", "#.G#"]


def test_a_wrong_size_is_named():
    with pytest.raises(InputError, match="above the map is 4 x 6, but the map is 3 x 6"):
        read_map("\n".join(["4,6", *TRACK]))


@pytest.mark.parametrize("text", ["SFFF\nFHFH\nFFFH\nHFFG", '["SFFF", "FHFH", "FFFH", "HFFG"]'])
def test_a_lake_has_a_lakes_rules_unless_told_otherwise(text, tmp_path):
    (path := tmp_path / "lake.txt").write_text(text)
    lake = read_world(path)
    assert gridstudio.solve(lake.world).start_value == pytest.approx(0.542026, abs=1e-6)
    assert any("Gymnasium's rules" in note for note in lake.notes)
    assert gridstudio.solve(load(path, slip=0, gamma=1)).start_value == 1
    assert load(path, like="dyna-maze").rules == load("dyna-maze").rules
    assert load(path, legend="F=floor").rules == Rules()


def test_a_saved_array_is_a_map(tmp_path):
    letters = np.array(list(map(list, TRACK)))
    drawn = ["".join(".#"[wall] for wall in row) for row in WALLS]
    for array, rows in (
        (WALLS, drawn),
        (WALLS > 0, drawn),
        (WALLS.astype("f4"), drawn),
        (np.array(TRACK), TRACK),
        (letters, TRACK),
        (letters.astype("S"), TRACK),
    ):
        np.save(tmp_path / "map.npy", array)
        assert format_map(load(tmp_path / "map.npy").cells).split() == rows
        assert rows_of(repr(array)) == rows_of(str(array)) == rows


@pytest.mark.parametrize(
    ("name", "dtype", "low", "high"),
    [
        ("full.png", "u2", 0, 65535),
        ("twelve-bits.png", "u2", 0, 4095),
        ("ones.png", "u2", 0, 1),
        ("deep.pgm", "u2", 300, 60000),
        ("long.tif", "i4", -5, 100_000),
        ("float.tif", "f4", 0, 1),
        ("holes.tif", "f4", -1, 255),
        ("colour.ppm", "u1", 0, 255),
    ],
)
def test_a_picture_of_any_depth(name, dtype, low, high, tmp_path):
    tones = np.where(WALLS.repeat(4, 0).repeat(4, 1), low, high).astype(dtype)
    if name == "holes.tif":
        tones[4:8, 4:8] = np.nan
    image = Image.fromarray(tones)
    (image.convert("RGB") if name == "colour.ppm" else image).save(tmp_path / name)
    assert format_map(load(tmp_path / name).cells).split() == ["#####", "#...#", "###.#", "#####"]


@pytest.mark.parametrize("typo", ["home.", "home。", '"home,"', "home ."])
def test_a_stray_mark_makes_no_second_state(typo, tmp_path):
    header, path = "state,action,next_state,probability,reward\n", tmp_path / "mdp.csv"
    path.write_text(f"{header}home,go,work,1,1\nwork,go,{typo},1,1\n", "utf-8")
    with pytest.raises(InputError, match=r"'home' and 'home.*differ only in a mark"):
        load(path)
    path.write_text(f"{header}x..,go,xo.,1,1\nxo.,go,s,1,1\ns,go,s',1,1\n")
    assert len(load(path).state_names) == 4
