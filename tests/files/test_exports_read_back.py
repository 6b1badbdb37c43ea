"""Whatever is exported can be read again, however it is cut into blocks and however large it is."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import load
from gridstudio.core.errors import LimitError
from gridstudio.core.limits import MAX_FILE_BYTES, MAX_TABLE_BYTES
from gridstudio.core.progress import Cancelled
from gridstudio.files.importers.maps import export_map
from gridstudio.files.rows import blocks
from gridstudio.files.runs.step_log import read_log
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.files.user_tables.reading import read_user_table
from gridstudio.files.worlds.loading import read_world
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TRANSITION, TableWorld

AWKWARD = [
    *("0", "1", "7", "-3", "2.5", "a", "s", "r", "x", "v", "state", "value", "action", "row"),
    *("go on", "a, b", 'say "hi"', "two\nlines", "=1+1", "饿", "(0, 1)", "[2]", "#", "nan", "a;b"),
]


@st.composite
def tables(draw):
    states, actions = (
        tuple(draw(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=most, unique=True)))
        for most in (6, 3)
    )
    assume("[2]" not in actions)  # in a policy, that is a list of actions
    rows = [
        (state, action, onward, 0.5, draw(st.floats(-9, 9)), onward == 2)
        for state in range(len(states))
        for action in range(len(actions))
        for onward in (draw(st.integers(0, len(states) - 1)), (state + 1) % len(states))
        if action == 0 or state != 1
    ]
    world = TableWorld(states, actions, np.array(rows, TRANSITION), (0,))
    world.rules = world.rules.changed(gamma=0.9)
    return world


@st.composite
def grids(draw):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(2, 5))
    cells = "S" + draw(st.text("....#GHC*", min_size=rows * cols - 1, max_size=rows * cols - 1))
    assume(cells.count("*") < 3)
    moves = draw(st.sampled_from(["two", "four", "king+stay"]))
    lines = (cells[at : at + cols] for at in range(0, len(cells), cols))
    return GridWorld.from_rows(*lines, gamma=0.9, moves=moves, slip=draw(st.sampled_from([0, 0.2])))


def by_name(world):
    states, actions = world.state_names, world.actions
    return [
        (states[s], actions[a], states[n], *rest) for s, a, n, *rest in world.transitions.tolist()
    ]


@settings(max_examples=60, derandomize=True)
@given(tables() | grids(), st.sampled_from([1, 40, 1 << 17]))
def test_every_export_reads_back(tmp_path_factory, world, block):
    folder, mdp = tmp_path_factory.mktemp("export"), world.to_mdp()
    run = gridstudio.train(world, "q-learning", steps=150, seed=1)
    run.export(folder)
    run.export_log(folder / "log.csv")
    export_map(world, folder / "world.csv")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_BLOCK", block)
        again = load(folder / "world.csv")
        if world.has_map:
            assert np.array_equal(again.kinds, world.kinds)
        else:
            assert by_name(again) == by_name(world)
        for name, table in (("q.csv", run.tables.q), ("values*.csv", run.tables.values)):
            for path in folder.glob(name):
                entries = read_user_table(path, world, mdp).entries
                kept = mdp.playing[: len(entries)]
                assert np.array_equal(entries[kept], table[: len(entries)][kept], equal_nan=True)
        policy = read_policy(folder, world, mdp)
        assert np.array_equal(policy[mdp.playing] > 0, run.tables.best[mdp.playing])
        replayed = gridstudio.replay(world, folder / "log.csv", "q-learning")
    assert replayed.difference is None
    assert np.array_equal(replayed.tables.q, run.tables.q, equal_nan=True)


PAD = " " * 60_000
LONG_FILES = {
    "q": ("row,col,up,right,down,left\n", "0,0,1,2,3,4", read_user_table),
    "policy": ("row,col,actions\n", "0,0,up", read_policy),
    "log": (
        "episode,state,action,next_state\n",
        "1,0,up,0",
        lambda path, world, mdp, progress: read_log(path, world, progress),
    ),
    "transitions": (
        "state,action,next_state,probability,reward\n",
        "a,go,b,1,0",
        lambda path, world, mdp, progress: read_world(path, progress=progress),
    ),
}


@pytest.mark.parametrize("kind", LONG_FILES)
def test_rows_may_be_longer_than_a_map_and_can_be_cancelled(kind, tmp_path):
    (header, row, read), world = LONG_FILES[kind], GridWorld.from_rows("SG")
    path, shares = tmp_path / "long.csv", []
    path.write_text(header + row + f"\n{PAD}" * (MAX_FILE_BYTES // len(PAD) + 1))
    assert read(path, world, world.to_mdp(), shares.append) is not None
    assert len(shares) > 100

    def cancel(share):
        if share and share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read(path, world, world.to_mdp(), cancel)
    with path.open("r+b") as file:
        file.truncate(MAX_TABLE_BYTES + 1)
    with pytest.raises(LimitError, match="1024 MB"):
        read(path, world, world.to_mdp(), cancel)
    path.unlink()
