from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError, load
from gridstudio.files.importers.maps import export_map
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.studies.teaching.lesson import Quantity
from gridstudio.studies.teaching.quantities import measure
from gridstudio.world.edits import tables as table_edits
from gridstudio.world.notes import find_notes

SAMPLE = Path(__file__).parents[1] / "files" / "worlds" / "format_1_weighted_grid.toml"
HEADER = "state,action,next_state,probability,reward"


@pytest.fixture
def table(tmp_path):
    def read(rows, more="", **options):
        (tmp_path / "table.csv").write_text("\n".join([HEADER + more, *rows.split()]))
        return load(tmp_path / "table.csv", **options)

    return read


def test_the_start_value_is_weighted():
    world = load(SAMPLE)
    assert (world.columns, gridstudio.solve(world).start_value) == (2, 0.75 * 4 + 0.25 * 8)
    assert gridstudio.solve(load(SAMPLE, start="1")).start_value == 8


def test_a_lessons_quantities_are_weighted():
    assert measure(Quantity("value", load(SAMPLE), None)) == 5
    assert measure(Quantity("return", load(SAMPLE), None, actions=(0,))) == 0.25 * 8


def test_a_saved_run_and_a_recipe_keep_the_weights(tmp_path):
    run = gridstudio.train(SAMPLE, "q-learning", episodes=2000)
    assert run.run.learner.visits[0].sum() == pytest.approx(1500, abs=80)
    run.save(tmp_path / "run.gsrun")
    run.export(tmp_path / "out")
    for again in (
        gridstudio.open_run(tmp_path / "run.gsrun"),
        gridstudio.rerun(tmp_path / "out" / "run.toml"),
    ):
        assert again.run.world == load(SAMPLE)
        assert again.start_value == run.start_value


@given(st.dictionaries(st.integers(0, 1), st.floats(1e-9, 1e9)))
def test_files_keep_any_weights(tmp_path, weights):
    world = table_edits.first_table().starting_in(weights)
    assert loads(dumps(world)) == world
    export_map(world, tmp_path / "table.csv")
    back = load(tmp_path / "table.csv")
    chances = dict(zip(back.state_names, back.probabilities_of_starting(), strict=True))
    assert [
        chances[name] for name in world.state_names
    ] == world.probabilities_of_starting().tolist()


def test_weights_in_a_csv(table):
    world = table("a,x,b,1,0, a,y,b,1,0,10% b,x,c,1,1,30% b,y,c,1,1,0.3", ",Start probability")
    assert world.probabilities_of_starting() == pytest.approx([0.25, 0.75, 0])
    for rows, problem in [
        ("a,x,b,1,0,1 a,y,b,1,0,2", "Line 3: 'a' has two"),
        ("a,x,b,1,0,-1", "Line 2: A start's weight"),
        ("a,x,b,1,0,0", "At least one"),
    ]:
        with pytest.raises(InputError, match=problem):
            table(rows, ",start_weight")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("0.25", "-1", "weight must be from 0"),
        ("0.25", "[1]", "must be a number"),
        ("1 = 0.25", "9 = 1", "not one of the listed"),
        ('0 = "3/4", 1 = 0.25', "0 = 0", "At least one"),
        ("columns = 2", "columns = -2", "'columns' must be"),
    ],
)
def test_a_wrong_weight_or_layout_is_named(old, new, problem):
    with pytest.raises(InputError, match=problem):
        loads(SAMPLE.read_text().replace(old, new))


def test_edits_and_fixes_keep_each_weight_with_its_state(table):
    world = table("a,x,a,1,0,5 b,x,end,1,1,3 c,x,end,1,1,1", ",start_weight", gamma=0.9)
    (note,) = find_notes(world)
    for after in (table_edits.without_rows(world, [0]), note.fix.edit.world):
        named = {after.state_names[s]: weight for s, weight in after.weights_by_start.items()}
        assert named == {"b": 3, "c": 1}


@pytest.mark.parametrize(
    ("rows", "steps"),
    [
        ("a,x,lose,1,-1 a,y,b,1,0 b,x,win,1,1", 2),
        ("a,x,hole,1,0 a,y,b,1,0 b,x,win,1,1", 2),
        ("a,x,pit,1,-100 a,y,b,1,-1 b,x,home,1,-1", 2),
        ("a,x,end,1,-1 a,y,b,1,0 b,x,end,1,1", 2),
        ("a,x,small,1,1 a,y,b,1,0 b,x,large,1,9", 1),
        ("a,walk,work,1,-30 a,bus,b,1,-5 b,bus,work,1,-5", 1),
        ("a,x,left,1,-1 a,y,b,1,-1 b,x,right,1,-1", 1),
        ("a,x,hole,1,0 a,y,b,1,0 b,x,win,1,1 hole,x,hole,1,0 win,x,win,1,0", 2),
        ("a,x,hole,1,0 a,y,win,0,1 a,y,a,1,0 b,x,win,1,1", None),
        ("a,x,b,1,1 b,x,a,1,1", None),
    ],
)
def test_a_loss_is_no_goal(table, rows, steps):
    assert gridstudio.solve(table(rows, gamma=0.9)).shortest_path == steps
