import codecs

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio.core.errors import InputError
from gridstudio.files.csv_text import parse_name, read_rows, write_csv
from gridstudio.files.rows.columns import read_columns
from gridstudio.files.safe import read_text


def read(text):
    (table,) = read_columns(text, ["next_state", "reward"], ["value"])
    return list(zip(table.names("next_state"), table.numbers("reward"), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "next_state,reward\na,0.5\nb,-2\n",
        "\ufeffNext State , REWARD\r\n\r\n a , 0.5 \r\n,\r\nb,-2",
        "reward;note;nextState\r0,5;x, y;a\r−2;;b\r",
        "Results, first try\n\nnext-state\treward\na\t50%\nb\t-2\n",
        'sep=|\nnext_state|reward\n"a"|1/2\nb|-2',
        '# next_state,reward\na,"0,5"\nb,-2e0',
        "next_state，reward\na，０.５\nb，-2",
        ",next_state,reward\n0,a,0.5\n,next_state,reward\n1,b,-2",
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == [("a", 0.5), ("b", -2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("next_state,rewrd\na,1", "'reward' is missing"),
        ("next_state,reward,Reward\na,1,2", "two 'reward' columns"),
        ("next_state,reward\n\na,1\nb,x", "Line 4: 'x' is not a number"),
        ("next_state,reward\na,inf", "Line 2: 'reward' must be a finite"),
        ("next_state,reward\na,", "Line 2: 'reward' is empty"),
        ("next_state,reward\na,0,5", "Line 2: There are 3 cells"),
        ('next_state,reward\na,"1,200"', "decimals or for thousands"),
        ("next_state;reward\na;0,5\nb;1.200", "Line 3.*decimals or for thousands"),
        ("next_state;reward\na;0.5\nb;1,200", "Line 3.*decimals or for thousands"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.lists(st.floats(allow_infinity=False), min_size=2, max_size=2))
def test_numbers_read_back_exactly(tmp_path, numbers):
    path, rows = tmp_path / "t.csv", np.array([numbers, [1, np.nan]])
    write_csv(path, rows)
    np.testing.assert_array_equal(np.genfromtxt(path, delimiter=","), rows)
    np.testing.assert_allclose(pd.read_csv(path, header=None), rows, rtol=1e-12, atol=1e-300)


def test_only_a_file_that_needs_the_mark_has_one(tmp_path):
    path, rows = tmp_path / "t.csv", [["a", index] for index in range(20_000)]
    write_csv(path, rows, ["name", "n"])
    assert path.read_bytes().startswith(b"name,n\r\n")
    write_csv(path, [*rows, ["饿", -1]], ["name", "n"])
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert pd.read_csv(path).to_numpy().tolist() == [*rows, ["饿", -1]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-a", "@x", "'=1", "''+", "-1+2", '=a,"b"\nc'])
def test_a_name_like_a_formula_stays_text_and_reads_back(tmp_path, name):
    write_csv(tmp_path / "t.csv", [[name, "'plain", -1]])
    (row,) = read_rows(read_text(tmp_path / "t.csv"))
    assert row.cells[0].startswith("'")
    assert list(map(parse_name, row.cells)) == [name, "'plain", "-1"]
