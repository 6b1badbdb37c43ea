"""What belongs to a map, and what is only the way it was typed or drawn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import gridstudio
from gridstudio.files.importers.legend import UnclearSymbols
from gridstudio.files.importers.maps import format_map, read_map
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate

HAIRPIN = ["#######", "#S....#", "#####.#", "#G....#", "#######"]
WIDE = "+---+---+---+\n| S         |\n+---+---+   +\n| G         |\n+---+---+---+\n"


def rows_of(text, legend=None):
    return format_map(read_map(text, legend)[0]).split()


def opened(tmp_path, text, **options):
    (tmp_path / "map.txt").write_text(text, encoding="utf-8")
    return gridstudio.load(tmp_path / "map.txt", **options)


@pytest.mark.parametrize(
    "text",
    [
        WIDE,
        WIDE.replace("+", "o"),
        WIDE.replace("+", "."),
        WIDE.replace("\n", "  \r\n"),
        WIDE.replace("\n", "\n\n"),
        "My own maze\n" + "".join(f"    {line}\n" for line in WIDE.splitlines()),
        "+--+--+--+\n|S       |\n+--+--+  +\n| G      |\n+--+--+--+",
        "┌───────────┐\n│ S         │\n├───────┐   │\n│ G         │\n└───────────┘",
        "+---+---+---+\n|           |\n| S         |\n+---+---+   +\n|  G        |\n"
        "|           |\n+---+---+---+",
        "██████████████\n██S         ██\n██████████  ██\n██ G        ██\n██████████████",
    ],
)
def test_a_room_is_one_cell_however_wide_it_is_drawn(text, tmp_path):
    assert rows_of(text) == HAIRPIN
    assert gridstudio.solve(opened(tmp_path, text)).shortest_path == 10


@given(st.integers(0, 99), st.integers(2, 6), st.integers(2, 6), st.integers(2, 5))
def test_any_drawn_maze_reads_back(seed, down, across, width):
    rows = format_map(generate("maze", 2 * down + 1, 2 * across + 1, seed).cells).split()

    def drawn(row, col):
        symbol = rows[row][col].replace(".", " ")
        if col % 2:
            return "-" * width if symbol == "#" else symbol.center(width)
        return symbol.replace("#", "|" if row % 2 else "+")

    lines = ["".join(drawn(row, col) for col in range(len(rows[0]))) for row in range(len(rows))]
    assert rows_of("\n".join(lines)) == rows


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        ("+---+\n|S G|\n+---+", None, "##### #S.G# #####"),
        ("+---+---+\n|S..|..G|\n+---+---+", None, "######### #S..#..G# #########"),
        ("+--+--+\n|S   G|\n+--+--+", "space=floor", "####### #S...G# #######"),
        ("######\n#S  G#\n######", None, "###### #S..G# ######"),
        ("######\n##S ##\n##.G##\n######", None, "###### ##S.## ##.G## ######"),
    ],
)
def test_other_framed_maps_keep_a_cell_a_character(text, legend, rows):
    assert rows_of(text, legend) == rows.split()


@pytest.mark.parametrize("indent", [" ", "    ", "\t", "\t\t", "\u3000", "\xa0\xa0"])
@pytest.mark.parametrize("first_too", [True, False])
@pytest.mark.parametrize("rows", [["S#G", ".#.", ".#.", "..."], ["####", "#S #", "# G#", "####"]])
def test_an_indent_is_no_part_of_a_map(indent, first_too, rows):
    text = (indent if first_too else "") + f"\n{indent}".join(rows)
    assert rows_of(text) == [row.replace(" ", ".") for row in rows]


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        (" S#\n  G", None, ".S# ..G"),
        (" S#\n  F", "F=goal", ".S# ..G"),
        (" S.\n .G", "space=floor", ".S. ..G"),
        ("S   \n    \n  G \n    \n", None, "S... .... ..G. ...."),
        (",,,\n,S,.,#\n,.,.,G", None, "S.# ..G"),
        ("S,.,#,,\n.,.,G,,\n,,,,", None, "S.# ..G"),
        ("#,#,#,#,,\n#,S,G,#,,\n#,#,#,#,,\n,,,,,", None, "#### #SG# ####"),
        (",0,1,2\n0,S,,\n1,,G,\n2,,,", None, "S.. .G. ..."),
    ],
)
def test_blanks_at_the_edge_are_floor_only_where_floor_is_blank(text, legend, rows):
    assert rows_of(text, legend) == rows.split()


@pytest.mark.parametrize("separator", ",;\t")
@given(st.integers(2, 5), st.integers(2, 5), st.data())
def test_a_sheet_keeps_its_size_wherever_its_marks_are(separator, rows, cols, data):
    places = data.draw(st.permutations(range(rows * cols)))
    cells = np.full(rows * cols, "")
    cells[places[:2]] = "S", "G"
    sheet = cells.reshape(rows, cols).tolist()
    text = "".join(separator.join(row) + "\r\n" for row in sheet)
    assert rows_of(text) == ["".join(cell or "." for cell in row) for row in sheet]


def test_floor_at_the_edge_of_a_sheet_counts_in_the_value(tmp_path):
    world = opened(tmp_path, "S,,,\n,,,\n,,G,\n,,,\n", slip=0.2)
    assert gridstudio.solve(world).start_value == pytest.approx(5.8347, abs=5e-5)


def room_with_grey(tmp_path, tone, scale, suffix):
    light = np.zeros((5, 7), np.uint8)
    light[1:-1, 1:-1], light[1:3, 3] = 254, tone
    Image.fromarray(light.repeat(scale, 0).repeat(scale, 1)).save(tmp_path / f"map{suffix}")
    return tmp_path / f"map{suffix}"


@pytest.mark.parametrize("tone", [50, 128, 205, 230])
@pytest.mark.parametrize(("scale", "suffix"), [(1, ".pgm"), (9, ".png"), (20, ".jpg")])
def test_grey_of_any_tone_is_grey(tmp_path, tone, scale, suffix):
    path = room_with_grey(tmp_path, tone, scale, suffix)
    with pytest.raises(UnclearSymbols, match="grey"):
        gridstudio.load(path)
    for kind, states, steps in (("wall", 13, 8), ("floor", 15, 4)):
        world = gridstudio.load(path, legend=f"grey={kind}", start=(1, 1), goal=(1, 5))
        assert world.to_mdp().standable.sum() == states
        assert gridstudio.solve(world).shortest_path == steps


def test_a_legend_finds_even_a_faint_grey(tmp_path):
    world = gridstudio.load(room_with_grey(tmp_path, 244, 4, ".png"), legend="gray=pit")
    assert world.find(Kind.PIT).tolist() == [10, 17]


def test_pale_ruling_between_cells_is_no_cell(tmp_path):
    walls = generate("maze", 9, 11, seed=1).kinds == Kind.WALL
    light = np.full((90, 110), 255, np.uint8)
    light[::10] = light[:, ::10] = 210
    light[walls.repeat(10, 0).repeat(10, 1)] = 0
    Image.fromarray(light).save(tmp_path / "ruled.png")
    assert np.array_equal(gridstudio.load(tmp_path / "ruled.png").kinds == Kind.WALL, walls)
