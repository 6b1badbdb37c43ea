import numpy as np
import pandas as pd
import pytest

import gridstudio
from gridstudio import InputError, check, load
from gridstudio.files.user_tables.reading import looks_like_table
from gridstudio.world.grid import GridWorld

WORLDS = {
    "open": lambda: load("russell-norvig-4x3"),
    "walled": lambda: GridWorld.from_rows("######", "#S.#G#", "#....#", "######", gamma=0.9),
    "line": lambda: load("random-walk", gamma=0.9),
}


def by_place(world, table, names):
    rows, cols = np.divmod(np.arange(world.cells.size), world.cols)
    return pd.DataFrame({"row": rows, "col": cols} | dict(zip(names, table.T, strict=True)))


def forms(world, v, q):
    frame, names = pd.DataFrame, list(world.action_names)
    for table in (v, v.reshape(-1, 1), q, q.T):
        yield frame(table).to_csv()
        yield frame(table).to_csv(index=False)
        yield frame(table).to_csv(header=False)
        yield frame(table).to_csv(header=False, index=False)
        yield frame(table).to_csv(header=False, index=False, sep=" ", na_rep="nan")
        yield frame(table).to_csv(header=False, index=False, na_rep="wall")
        yield frame(table).fillna(-999).to_csv(header=False, index=False, sep="\t")
        yield "\ufeffMy table\r\n\r\n" + frame(table).round(4).to_csv(sep=";", decimal=",")
    named = frame(q, columns=[name.title() for name in names]).iloc[:, ::-1]
    yield named.to_csv()
    yield "# " + named.to_csv(index=False, sep=" ", na_rep="nan")
    yield named.rename_axis("state").sample(frac=1, random_state=0).to_csv()
    yield named.set_axis([str(cell) for cell in np.ndindex(v.shape)]).to_csv()
    for placed in (by_place(world, q, names), by_place(world, v.reshape(-1, 1), ["V"])):
        placed = placed.dropna().sample(frac=1, random_state=0)
        yield placed.to_csv()
        yield placed.iloc[:, ::-1].to_csv(index=False)
        yield placed.to_csv(index=False, header=False)
    yield by_place(world, q, names).melt(["row", "col"], var_name="action").to_csv(index=False)


@pytest.mark.parametrize("name", WORLDS)
def test_every_form_reads_alike(name, tmp_path):
    world, path = WORLDS[name](), tmp_path / "table.csv"
    best = gridstudio.solve(world)
    v, q, state = best.values, best.tables.q.copy(), int(world.to_mdp().starts[0])
    v.flat[state] += 0.25
    q[state] += 0.25
    for text in forms(world, v, q):
        path.write_text(text, "utf-8")
        assert {each.state for each in check(world, path).differences()} == {state}, text


@pytest.mark.parametrize("name", ["garden", "braised-pork", "flower-quest", "windy-king"])
def test_our_own_export_is_right(name, tmp_path):
    gridstudio.solve(name).export(tmp_path)
    assert check(name, tmp_path / "values.csv").right
    assert check(name, tmp_path / "q.csv").right
    assert check(name, pd.read_csv(tmp_path / "q.csv")).right


def test_swapped_place_columns_are_named(tmp_path):
    world = load("cliff-walking")
    table = by_place(world, gridstudio.solve(world).values.reshape(-1, 1), ["value"])
    result = check(world, table.rename(columns={"row": "col", "col": "row"}))
    assert [mistake.kind for mistake in result.mistakes] == ["transposed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbers"),
        ("1,2\n3,4\n", "The table is 2 x 2"),
        ("0.5,1.5,2.5,0\n1.5,#,o.3,0\n1,2,3,4\n", "Line 2: 'o.3' is not a number"),
        ("row,col,value\n0,0,1\n9,9,1\n", "Line 3: .* off the map"),
        ("row,col,value\n0,0,1\n0,0,2\n", "given twice"),
        ("row,col,up,right,down\n0,0,1,2,3\n", "'left' is missing"),
        ("1\n" * 200_000, "far more entries"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_file_says_why(text, message, tmp_path):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        check("russell-norvig-4x3", tmp_path / "bad.csv")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("S,.,#\n.,.,G\n", False),
        ("-2.5,-1.5,\n-1.5,-1,0\n", True),
        ("0.5,0.25\n0.125,0.5\n0.5,0.5\n0.1,0.7\n0.2,0.3\n0.1,0.1\n0.5,0.5\n", True),
        ("0,0,1\n0,1,0\n", None),
        ("0,0,1,0\n0,1,0,0\n0,0,0,0\n", False),
        ("state,action,next_state,probability,reward\na,go,b,1.0,0.5\n", False),
    ],
)
def test_a_table_is_told_from_a_map(text, answer, tmp_path):
    (tmp_path / "dropped.csv").write_text(text)
    assert looks_like_table(tmp_path / "dropped.csv", GridWorld.from_rows("S.#", "..G")) is answer
