"""Every reader of rows takes an Excel workbook, as people keep one."""

import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import PatternFill

import gridstudio
from gridstudio import InputError, check, load
from gridstudio.core.errors import LimitError
from gridstudio.files.importers.maps import format_map
from gridstudio.files.worlds.loading import read_world
from gridstudio.world.grid import GridWorld

WORLD = GridWorld.from_rows("S..", "..G", gamma=0.9)
VALUES = [[6.2, 8, 10], [8, 10, 0]]


def book_of(rows, top=1, left=1, title=None):
    book = openpyxl.Workbook()
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            book.active.cell(top + down, left + across, value)
    if title:
        book.active.cell(1, 1, title)
        book.active.merge_cells("A1:F2")
    return book


@pytest.fixture
def saved(tmp_path):
    def saved(book):
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return saved


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in members.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data.replace(old, new))
    return path


@pytest.mark.parametrize("place", [(1, 1, None), (3, 2, None), (4, 3, "Week 3: my answer; final")])
def test_each_reader_finds_its_table(saved, place):
    def path(rows):
        return saved(book_of(rows, *place))

    assert format_map(load(path(["S.#", "..G"])).cells).split() == ["S.#", "..G"]
    walled = ["####", ["#", "S", None, "#"], ["#", None, "G", "#"], "####"]
    assert format_map(load(path(walled)).cells).split() == ["####", "#S.#", "#.G#", "####"]
    header = ["State", "Action", "Next state", "Probability", "Reward", "Done", "start_weight"]
    table = load(path([header, ["a, b", "走", "c", 1, 5, False], ["c", "走", "c", 1, 2, True, 1]]))
    assert (gridstudio.solve(table).values.tolist(), table.starts) == ([7, 2], (1,))
    assert check(WORLD, path(VALUES)).right
    q = gridstudio.solve(WORLD).tables.q
    assert check(WORLD, path([[None, *WORLD.action_names], *np.c_[range(6), q].tolist()])).right
    assert gridstudio.solve(WORLD, policy=path(["→→↓", "→→G"])).start_value == pytest.approx(6.2)
    log = [["episode", "state", "action", "next_state"], [1, 0, "down", 3], [1, 3, "right", 4]]
    assert gridstudio.replay(WORLD, path(log), "q-learning").steps == 2


def test_the_sheet_on_show_comes_first_and_the_choice_is_told(saved):
    book = book_of(VALUES)
    wrong, remarks, hidden = (book.create_sheet(name) for name in ("Draft", "About", "Secret"))
    book.create_sheet("Empty")
    for row in VALUES:
        wrong.append([value + 1 for value in row])
    remarks.append(["Made by value iteration"])
    hidden.sheet_state = "hidden"
    for active, right, told in ((0, True, "'Sheet' was read"), (1, False, "'Draft' was read")):
        book.active = active
        result = check(WORLD, saved(book))
        assert result.right == right
        assert told in repr(result)
    book.active = 2
    assert "'About' was passed over" in repr(check(WORLD, saved(book)))
    assert "Secret" not in repr(check(WORLD, saved(book)))
    with pytest.raises(InputError, match=r"book\.xlsx: About: "):
        check("cliff-walking", saved(book))


def test_a_formula_gives_its_saved_value_or_is_named(saved):
    path = saved(book_of([["=-1+0.9*B1", 8, 10], VALUES[1]]))
    with pytest.raises(InputError, match="formula in A1 has no value"):
        check(WORLD, path)
    assert check(WORLD, rewritten(path, b"</f><v />", b"</f><v>6.2</v>")).right


def test_merged_cells_fill_their_places(saved, tmp_path):
    book = book_of(["#", "S.G"])
    book.active.merge_cells("A1:C1")
    assert format_map(load(saved(book)).cells).split() == ["###", "S.G"]
    q = pd.DataFrame(gridstudio.solve(WORLD).tables.q, columns=WORLD.action_names)
    q.index = pd.MultiIndex.from_product([range(2), range(3)], names=["row", "col"])
    q.to_excel(tmp_path / "q.xlsx")
    assert check(WORLD, tmp_path / "q.xlsx").right


def test_walls_that_are_only_coloured_are_told_of(saved):
    book = book_of([["S", None, "G"]])
    book.active["B1"].fill = PatternFill("solid", start_color="000000")
    assert any("colours" in note for note in read_world(saved(book)).notes)


def test_a_workbook_too_large_inside_is_refused(saved):
    path = rewritten(saved(book_of(VALUES)), b"<sheetData>", b" " * 2**26 + b"<sheetData>")
    assert path.stat().st_size < 2**20
    with pytest.raises(LimitError, match="Unpacked"):
        load(path)
    book = book_of(VALUES)
    book.active["XFD9999"] = 1
    with pytest.raises(LimitError, match="spans more than"):
        load(saved(book))


def test_other_files_of_tables_are_named(saved, tmp_path):
    path = saved(book_of(VALUES))
    for data, message in (
        (path.read_bytes()[:999], "damaged"),
        (rewritten(path, b"<sheetData>", b"<sheetData").read_bytes(), "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
        (b"MATLAB 5.0 MAT-file", "MATLAB"),
        (b"MATLAB 7.3 MAT-file", "MATLAB"),
        (b"PAR1\x15\x04\x15\x10", "Parquet"),
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match=message):
            check(WORLD, path)


@pytest.mark.parametrize("title", ["MATLAB output", "MATLAB 2024 values", "PAR1 of the homework"])
def test_a_title_is_not_taken_for_the_mark_of_a_binary_file(tmp_path, title):
    path = tmp_path / "v.csv"
    path.write_text(f"{title}\n6.2,8,10\n8,10,0\n")
    assert check(WORLD, path).right
