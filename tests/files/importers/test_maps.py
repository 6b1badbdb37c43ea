import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio import load
from gridstudio.core.errors import InputError
from gridstudio.files.importers.legend import UnclearSymbols
from gridstudio.files.importers.maps import export_map, format_map, read_map
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests.strategies import worlds


def parse_map(text, legend=None):
    return read_map(text, legend)[0]


def rows_of(text, legend=None):
    return format_map(parse_map(text, legend)).split()


@pytest.mark.parametrize(
    "text",
    [
        "S.#\n..G",
        "\n\ns.#  \r\n..g\r\n\r\n",
        "S.#\r..G\r",
        "S.#\r\r\n..G\r\r\n",
        "S #\n  G",
        "Ｓ．＃\n。。Ｇ",
        "Ｓ\u3000＃\n\u3000\u3000Ｇ",
        "起空墙\n空空终",
        "S⬜\ufe0f⬛\n⬜⬜G",
        "A █\n  B",
        "S01\n00G",
        "S . #\n. . G",
        "  S . #\n  . .G",
        "S  . #\n. . G",
        " S . #\n. . G",
        "S 01\n0 0 G",
        "Ｓ\u3000．\u3000＃\n．\u3000．\u3000Ｇ",
        "  S 0 1\n  0 0 G",
        "S,.,#\n.,.,G",
        "S, 0, 1\n0, 0, G\n",
        "S,.,#,,\n.,.,G,,\n,,,,\n,,,,\n",
        "S;0,0;1,0\n0,0;0,0;G",
        "S\t\t#\n\t\tG\n",
        "S，0，1\n0，0，G",
        '"S","0","1"\n"0","0","G"',
        "sep=;\nS;.;#\n.;.;G",
        "start,floor,Wall\nfloor,floor,GOAL",
        "My first maze\n\nS.#\n..G",
        "My first maze,,\n,,\nS,,#\n,,G",
        "S.#\n\n..G",
        "0,1,2\nS,0,1\n0,0,G",
        ",0,1,2\n0,S,0,1\n1,0,0,G",
        "```text\nS.#\n..G\n```\n",
        '["S.#", "..G"]',
        "MAZE = [  # two rows\n    'S.#',\n    '..G',\n]\n",
        "import numpy as np\nm = np.array([['S', 0, 1], [0, 0, 'G']], dtype=object)",
        '{"map": [["S", " ", "#"],\n // the last row\n [" ", " ", "G"]]}',
        "[list('S.#'), list('..G')]",
        '["\\uff33.#", "..G"]',
    ],
)
def test_a_map_as_people_write_it(text):
    assert rows_of(text) == ["S.#", "..G"]


@pytest.mark.parametrize(
    "text",
    [
        "[[0 1]\n [0 0]]",
        "((False, True), (False, False))",
        "0.000000000000000000e+00 1.000000000000000000e+00\n0.0 0.0",
        "[[0., 1.], [0., 0.]]",
        ",1\n0,0",
    ],
)
def test_numbers_as_programs_print_them(text):
    assert rows_of(text) == [".#", ".."]


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("  S\n#\n G", "..S #.. .G.", "padded"),
        ("S #\n\n# G", "S.# ... #.G", "padded"),
        ("S.\n\n.G", "S. .G", "Empty lines"),
        ("SFF\nFHG", "S.. .HG", "lake"),
        ("01\n10", ".# #.", "0 was read as floor"),
        ("A#B", "S#G", "A was read as the start"),
        ("+-+\n|S G\n+-+", "###. #S.G ###.", "Lines drawn"),
        ("*****\n*S.G*\n*****", "***** *S.G* *****", "framed by flowers"),
    ],
)
def test_what_was_assumed_is_said(text, rows, note):
    cells, notes = read_map(text)
    assert format_map(cells).split() == rows.split()
    assert any(note in each for each in notes)


@pytest.mark.parametrize(
    ("text", "rows"),
    [("S G", "S.G"), ("# # #\n# S #", "#.#.# #.S.#"), (",,\nS,,\n,,\n,,G", "... S.. ... ..G")],
)
def test_blanks_are_floor_where_nothing_else_is(text, rows):
    assert rows_of(text) == rows.split()


@pytest.mark.parametrize(
    ("text", "legend", "symbols"),
    [
        ("S,0,1\n0,0,F", None, ["F"]),
        ("SFF\nFHF", None, ["F"]),
        ("SF#\nFHG", None, ["F"]),
        ("0,1,2,3\n0,0,0,1", None, ["2", "3"]),
        ("S.1\n#.G", None, ["1"]),
        ("SAB\n..G", None, ["A", "B"]),
        ("A.\n.G", None, ["A"]),
        ("01\n10", "1=floor", ["0"]),
        ("SXYZ\n...G", None, ["X", "Y", "Z"]),
        ("S,NaN,1\n0,0,G", None, ["NaN"]),
    ],
)
def test_an_unclear_symbol_is_asked_about(text, legend, symbols):
    with pytest.raises(UnclearSymbols, match=f"'{symbols[0]}'.*--legend") as raised:
        parse_map(text, legend)
    assert list(raised.value.symbols) == symbols


def test_the_question_carries_the_map():
    with pytest.raises(UnclearSymbols) as raised:
        parse_map("Sx\n G")
    assert raised.value.grid.tolist() == [["S", "x"], ["", "G"]]
    assert raised.value.known == {"S": Kind.START, "": Kind.FLOOR, "G": Kind.GOAL}


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("201f", "F=goal,2=start"),
        ("201F", " f = Goal；2：S "),
        ("2,0,1,3.0", {2: "start", 3: Kind.GOAL}),
        ("S10G", "1=floor 0=wall"),
        ("Sx=X", "x=floor,X=goal,==wall"),
        ("S,*G", "*=wall,,=floor"),
    ],
)
def test_a_legend_as_people_type_it(text, legend):
    assert rows_of(text, legend) == ["S.#G"]


@pytest.mark.parametrize(
    ("text", "legend", "message"),
    [
        ("SG", "F=gaol", "Did you mean 'goal'"),
        ("SG", "F", "F=goal"),
        (" \n,,\n", None, "empty"),
        ("[[0, 1], [0, 0]", None, "bracket is never closed"),
        ("[[0, 1]] * 3", None, "one list of rows"),
        ("[[0] * 3, [1] * 3]", None, "one list of rows"),
    ],
)
def test_a_mistake_is_named(text, legend, message):
    with pytest.raises(InputError, match=message):
        parse_map(text, legend)


@given(worlds(max_side=7), st.sampled_from(["", "\t", ","]), st.sampled_from([".txt", ".CSV"]))
def test_a_map_reads_back(tmp_path, world, separator, suffix):
    kinds = world.kinds * (world.kinds != Kind.TELEPORT)
    assert parse_map(format_map(world.cells, separator))["kind"].tolist() == kinds.tolist()
    export_map(world, tmp_path / f"m{suffix}")
    assert load(tmp_path / f"m{suffix}").kinds.tolist() == kinds.tolist()


def test_an_export_says_what_it_leaves_out(tmp_path):
    assert export_map(GridWorld.from_rows("S.G"), tmp_path / "m.txt") == []
    (note,) = export_map(load("garden"), tmp_path / "m.csv")
    assert note.endswith("the rules, wind, teleports.")
    with pytest.raises(InputError, match=r"\.txt or \.csv"):
        export_map(load("garden"), tmp_path / "m.png")


def test_a_spaced_map_that_cannot_be_mended_names_the_line():
    text = "S . . #\n. #.\n. . . G"
    with pytest.raises(InputError, match=r"'\. #\.' has 3 cells, but another has 4"):
        parse_map(text)
    assert rows_of(text, "space=floor") == ["S.....#", "..#....", "......G"]


@pytest.mark.parametrize(
    ("text", "hint"), [("S.#\n..E", "E=goal"), ("P.#\n..G", "P=start"), ("SQ.\n..G", "Q=wall")]
)
def test_the_legend_offered_supplies_what_the_map_lacks(text, hint):
    with pytest.raises(UnclearSymbols, match=hint):
        parse_map(text)
