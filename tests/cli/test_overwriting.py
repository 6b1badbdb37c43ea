"""No command or call loses a file of the user's, and what people do every day goes on working."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import gridstudio
from gridstudio.api.pictures import save_animation, save_picture
from gridstudio.cli.main import main
from gridstudio.files.earlier_export import add_checksums, checksums_in
from gridstudio.files.runs.export import FILES

FROZEN = Path(__file__).parents[1] / "files"
LEARN = "--algorithm q-learning --episodes 3"
# No test would end if work began before the refusal.
ENDLESS = "--algorithm q-learning --steps 1000000000000000"
COMPARE = f"compare sutton-4x4 {LEARN} --runs 2"
AGENT = """
import numpy as np
class Mine:
    def __init__(self, states, actions): self.q = np.zeros((states, actions))
    def act(self, state): return 1
    def learn(self, state, action, reward, next_state, done): pass
"""


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("m.csv").write_text("S,0,0\n1,0,G\n")
    Path("w.toml").write_text("format = 1 # mine\nmap = 'S.G'\n")
    maze = Image.new("RGB", (50, 30), "black")
    ImageDraw.Draw(maze).rectangle((10, 10, 39, 19), "white")
    maze.save("maze.png")


def contents(folder="."):
    """Less an experiment's journal, which keeps the runs of one that was refused at the end."""
    files = (p for p in Path(folder).rglob("*") if p.is_file() and p.suffix != ".unfinished")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def works(*lines):
    for line in lines:
        assert main(line.split()) == 0


@pytest.fixture
def refused(capsys):
    def run(line):
        before = contents()
        assert main(line.split()) == 2
        assert contents() == before
        message = capsys.readouterr().err
        assert "--overwrite" in message
        return message

    return run


def annotate(path):
    with Path(path).open("ab") as file:
        file.write(b"# my note\n")


@pytest.mark.parametrize("flag", ["", "--overwrite"])
@pytest.mark.parametrize(
    "line",
    [
        f"train m.csv {ENDLESS} --log m.csv",
        f"train m.csv {ENDLESS} --log ./new/../m.csv",
        f"train w.toml {ENDLESS} --save w.toml",
        f"picture maze.png {ENDLESS} --out maze.png",
    ],
)
def test_an_input_is_never_replaced(refused, line, flag):
    assert "is an input" in refused(f"{line} {flag}")


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"train m.csv {ENDLESS} --log", "a.csv"),
        ("worksheet m.csv --algorithm sarsa --out", "a.pdf"),
    ],
)
def test_nor_is_it_through_a_link(refused, link, command, name):
    try:
        link("m.csv", name)
        Path(name).stat()  # Wine 8 reports a symbolic link as made, and makes none
    except OSError:
        pytest.skip("this system makes no such links")
    assert "is an input" in refused(f"{command} {name} --overwrite")


def test_every_kind_of_input_is_known(refused):
    works("solve m.csv --out d", f"train m.csv {LEARN} --log d/steps.csv --save r.gsrun")
    Path("mine.py").write_text(AGENT)
    shutil.copy("d/steps.csv", "d/episodes.csv")
    Path("e").mkdir()
    shutil.copy("w.toml", "e/run.toml")
    for line in (
        "solve m.csv --policy d/policy.csv --out d",
        "solve m.csv --policy d --out d",
        "compare m.csv --algorithm td0 --episodes 2 --policy d --out d",
        "replay m.csv d/episodes.csv --algorithm q-learning --out d",
        "train m.csv --agent mine.py:Mine --steps 2 --log mine.py",
        "train r.gsrun --steps 2 --log r.gsrun",
        "solve e/run.toml --out e",
    ):
        assert "is an input" in refused(f"{line} --overwrite")


@pytest.mark.parametrize(
    "line",
    [
        "train windy {} --log m.csv",
        "train windy {} --log w.toml",
        "train windy {} --log legend.txt",
        "train windy {} --save w.toml",
        "picture windy {} --out maze.png",
        "new maze --size 5x5 --out m.csv",
        "new maze --size 5x5 --out w.toml",
    ],
)
def test_a_world_or_map_is_replaced_only_on_request(refused, line):
    Path("legend.txt").write_bytes("甲乙丙\n丁戊己\n".encode("gbk"))
    refused(line.format(ENDLESS))
    before = contents()
    works(f"{line.format(LEARN)} --overwrite")
    assert [name for name, data in contents().items() if data != before[name]] == line.split()[-1:]


@pytest.mark.parametrize(
    "outputs",
    ["--log a --save a", "--log a.x --save A.X", "--out d --log d/q.csv", "--out d --save d"],
)
def test_two_outputs_are_two_files(refused, outputs):
    assert "Two outputs" in refused(f"train windy {ENDLESS} {outputs} --overwrite")


@pytest.mark.parametrize(
    "line",
    [
        f"train windy {LEARN} --out windy --log windy/steps.csv --save windy/r.gsrun --seed {{}}",
        f"train windy {LEARN} --save no-suffix --seed {{}}",
        "solve sutton-4x4 --policy random --out random --gamma 0.{}",
        "picture sutton-4x4 --out a.png --gamma 0.{}",
        "picture sutton-4x4 --out a.svg --gamma 0.{}",
        f"picture sutton-4x4 {LEARN} --pane progress --out a.png --seed {{}}",
        f"picture sutton-4x4 {LEARN} --frames 2 --out a.gif --seed {{}}",
        "worksheet sutton-4x4 --algorithm q-learning --questions 1 --out a.pdf --seed {}",
    ],
)
def test_our_own_output_is_replaced(line, qapp):
    works(line.format(1))
    before = contents()
    works(line.format(2))
    assert contents() != before
    assert contents().keys() == before.keys()


def test_the_same_bytes_are_fine(refused):
    works(*["new maze --size 9x9 --out n.toml", "new maze --size 9x9 --out n.txt"] * 2)
    refused("new maze --size 9x9 --seed 1 --out n.toml")
    works("solve windy --out d")
    Path("d/run.toml").unlink()
    refused("solve windy --gamma 0.5 --out d")
    works("solve windy --out d")


def test_a_saved_run_goes_on_in_its_own_file():
    works(f"train windy {LEARN} --save r.gsrun", "train r.gsrun --episodes 2 --save ./r.gsrun")
    assert gridstudio.open_run("r.gsrun").episodes == 5


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("solve windy", "q.csv"),
        ("solve windy", "run.toml"),
        ("solve garden", "values_picked.csv"),
        (f"train windy {ENDLESS}", "episodes.csv"),
        (f"compare windy {ENDLESS}", "results.csv"),
        (f"compare windy {ENDLESS}", "parameters.png"),
        ("figure example-6.6 --runs 100000", "example-6.6.png"),
    ],
)
def test_the_users_own_file_in_a_folder_is_kept(refused, line, name):
    Path("mine").mkdir()
    Path("mine", name).write_text("1,2\n")
    assert name in refused(f"{line} --out mine")
    refused(f"{line} --out other/../mine")


@pytest.mark.parametrize("name", FILES)
def test_an_annotated_export_is_kept(refused, name):
    works("solve windy --out d")
    clean = contents()
    annotate(f"d/{name}")
    assert name in refused(f"train windy {ENDLESS} --out d")
    if name != "run.toml":
        refused("rerun d")
    works("solve windy --out d --overwrite")
    assert contents() == clean


def test_rerun_leaves_an_edited_recipe_alone():
    works("solve windy --gamma 0.5 --out d", "solve windy --gamma 0.25 --out expected")
    recipe = Path("d/run.toml")
    edited = recipe.read_bytes().replace(b"gamma = 0.5", b"gamma = 0.25 # mine")
    recipe.write_bytes(edited)
    works("rerun d", "rerun d", "rerun d --overwrite")
    assert contents("d") == contents("expected") | {"run.toml": edited}


@pytest.mark.parametrize(("line", "table"), [("solve windy", "q.csv"), (COMPARE, "runs.csv")])
def test_tables_from_a_system_with_other_digits_are_kept(refused, capsys, line, table):
    works(f"{line} --out d")
    recipe = Path("d/run.toml")
    recipe.write_bytes(recipe.read_bytes().partition(b"\n# SHA-256")[0])
    Path("d", table).write_bytes(Path("d", table).read_bytes().replace(b".0", b".1", 1))
    add_checksums(recipe, checksums_in(Path("d")))
    assert table in refused("rerun d")
    works("rerun d --out again --json")
    assert any(table in each for each in json.loads(capsys.readouterr().out)["warnings"])


def test_a_result_knows_its_inputs():
    gridstudio.train("m.csv", "q-learning", episodes=3).export_log("log.csv")
    gridstudio.solve("m.csv").export("d")
    before = contents()
    for call in (
        lambda: gridstudio.train("m.csv", "td0", steps=3).export_log("m.csv", overwrite=True),
        lambda: gridstudio.replay("m.csv", "log.csv", "td0").export_log("log.csv"),
        lambda: gridstudio.solve("maze.png").picture("maze.png", overwrite=True),
        lambda: gridstudio.compare("m.csv", "td0", 1, 1, out="d", policy="d"),
    ):
        with pytest.raises(gridstudio.InputError, match="is an input"):
            call()
    assert contents() == before


def test_nothing_stale_is_left_and_nothing_else_is_touched(refused):
    works("solve garden --out d")
    Path("d/notes.csv").write_text("mine")
    works("solve windy --out d")
    assert set(contents("d")) == {*FILES, "notes.csv"}
    works(f"{COMPARE} --out d --format svg")
    assert not {"q.csv", "values.csv"} & set(contents("d"))
    works("rerun d")
    assert {"return.svg", "return.png"} <= set(contents("d"))
    annotate("d/runs.csv")
    annotate("d/return.svg")
    assert "runs.csv" in refused("solve windy --out d")
    works("solve windy --out d --overwrite")
    assert set(contents("d")) == {*FILES, "notes.csv", "return.svg"}


def test_a_recipe_cannot_name_files_outside_its_folder():
    works("solve windy --out d")
    digest = hashlib.sha256(Path("m.csv").read_bytes()).hexdigest()
    with Path("d/run.toml").open("a") as file:
        file.write(f"# {digest}  ../m.csv\n")
    works("solve sutton-4x4 --out d --overwrite")
    assert Path("m.csv").exists()


@pytest.mark.parametrize(
    ("sample", "table"),
    [
        ("runs/format_1_runs/dyna-q", "q.csv"),
        ("runs/format_1_runs/value-iteration", "values.csv"),
        ("format_1_exports/experiment", "runs.csv"),
        ("format_1_exports/with-checksums", "policy.csv"),
    ],
)
def test_an_export_of_an_earlier_release_is_recognised(refused, sample, table):
    shutil.copytree(FROZEN / sample, "d")
    old = contents("d")
    works("rerun d", "rerun d/run.toml")
    assert contents("d").items() >= old.items()
    annotate(f"d/{table}")
    assert table in refused("rerun d")
    assert table in refused(f"train windy {ENDLESS} --out d")
    Path("d", table).write_bytes(old[table])
    works("solve windy --out d")
    assert set(contents("d")) - {"run.gsrun"} == set(FILES)


def test_a_long_export_without_checksums_is_not_played_again(refused):
    shutil.copytree(FROZEN / "runs/format_1_runs/dyna-q", "d")
    recipe = Path("d/run.toml")
    recipe.write_bytes(recipe.read_bytes().replace(b"\nticks = ", b"\nticks = 999999999", 1))
    refused("solve windy --out d")


def test_python_follows_the_same_rule(qapp):
    run = gridstudio.train("sutton-4x4", "q-learning", episodes=3)
    comparison = gridstudio.compare("sutton-4x4", "q-learning", runs=2, episodes=3)
    run.export("recipe")
    calls = [
        ("d/q.csv", lambda **flag: run.export("d", **flag)),
        ("d/q.csv", lambda **flag: gridstudio.rerun("recipe", "d", **flag)),
        ("d/runs.csv", lambda **flag: comparison.export("d", (), **flag)),
        (
            "d/runs.csv",
            lambda **flag: gridstudio.compare("windy", "sarsa", 1, 1, out="d", kinds=(), **flag),
        ),
        ("m.csv", lambda **flag: run.export_log("m.csv", **flag)),
        ("w.toml", lambda **flag: run.save("w.toml", **flag)),
        ("a.png", lambda **flag: run.picture("a.png", **flag)),
        ("a.png", lambda **flag: save_picture(run.world, "a.png", "world", **flag)),
        ("a.png", lambda **flag: comparison.save_plot("a.png", **flag)),
        ("a.gif", lambda **flag: save_animation(run.run, "a.gif", frames=2, **flag)),
    ]
    Path("d").mkdir()
    for name, call in calls:
        shutil.copy("maze.png", name)
        before = contents()
        with pytest.raises(gridstudio.InputError, match="overwrite=True"):
            call()
        assert contents() == before
        call(overwrite=True)
        assert contents()[name] != before[name]
    Path("d/runs.csv").write_text("mine")
    with pytest.raises(gridstudio.InputError, match="overwrite=True"):
        gridstudio.figure("example-6.6", "d")


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(["windy", "sutton-4x4", "flowers.txt", *FILES, "values_picked.csv"]),
        max_size=6,
    )
)
def test_whatever_the_order_no_edit_is_lost_and_no_table_is_stale(moves):
    Path("flowers.txt").write_text("S*G\n")
    shutil.rmtree("d", ignore_errors=True)
    Path("d").mkdir()
    edited = {}
    for move in moves:
        if move.endswith((".csv", ".toml")):
            annotate(f"d/{move}")
            edited[move] = Path("d", move).read_bytes()
        elif main(["solve", move, "--out", "d", "--json"]) == 0:
            works(f"solve {move} --out fresh --json")
            assert contents("d") == contents("fresh") | edited
        else:
            assert edited
        assert contents("d").items() >= edited.items()


def test_every_flower_set_is_exported():
    Path("f.txt").write_text("S*.*G\n")
    rules = "--gamma 1 --set step_reward=0,flower_reward=1,goal_reward=10"
    works(f"solve f.txt {rules} --out d")
    header, *lines = Path("d/values_picked.csv").read_text().splitlines()
    assert header == "row,col,value,picked"
    at_start = [line for line in lines if line.startswith("0,0,")]
    assert at_start == ["0,0,12.0,0", "0,0,11.0,1", "0,0,11.0,2", "0,0,10.0,3"]
    assert len(lines) == len(Path("d/q.csv").read_text().splitlines()) - 1
    assert Path("d/values.csv").read_text().startswith("12.0,")
    works(f"check f.txt d/values_picked.csv {rules}")
    Path("wrong.csv").write_text("\n".join([header, *lines]).replace("0,0,10.0,3", "0,0,9.0,3"))
    assert main(f"check f.txt wrong.csv {rules}".split()) == 1


@pytest.mark.parametrize("how", ["", "--sweeps 3", "--policy random", "--algorithm shortest-path"])
def test_solve_says_which_stage_it_solved(capsys, how):
    later = '[[schedule]]\nstep = {}\ncells = {{ "0,1" = "wall" }}\n'
    Path("s.toml").write_text("format = 1\nmap = 'S.G'\n" + later.format(2000) + later.format(70))
    works(f"solve s.toml {how} --json")
    (note,) = [each for each in json.loads(capsys.readouterr().out)["warnings"] if "stage" in each]
    assert "first stage" in note
    assert "step 70" in note
    works(f"solve s.toml {how}")
    assert note in capsys.readouterr().err
    assert note in gridstudio.solve("s.toml").warnings
    assert not any("stage" in each for each in gridstudio.solve("w.toml").warnings)


def test_a_planner_that_walks_says_how_many_edits_it_made():
    edit = '[[schedule]]\nstep = 5\ncells = { "1,1" = "wall" }\n'
    Path("s.toml").write_text(f'format = 1\nmap = "S.G\\n..."\n{edit}')
    assert any("1 of the 1 edits" in each for each in gridstudio.solve("s.toml", "rtdp").warnings)
