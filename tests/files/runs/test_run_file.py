import re
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.files.runs.recipe import run_from_dict, run_to_dict
from gridstudio.files.runs.run_file import open_run, save_run
from gridstudio.files.toml_text import from_toml, to_toml
from gridstudio.runs.debug.steering import steer
from gridstudio.runs.history import History
from gridstudio.runs.run import Run
from gridstudio.world.edits import Replace, SetRules
from tests.eventful import assert_same_run, eventful_run, files_in, paint
from tests.strategies import random_world


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.gsrun"


@pytest.mark.parametrize("name", ALGORITHMS)
def test_saved_opened_and_continued_equals_uninterrupted(path, name):
    whole = eventful_run(name)
    for tick in (0, 35, 41, 65, whole.ticks):
        run = whole.again()
        run.advance(ticks=tick)
        save_run(run, path)
        opened = open_run(path)
        assert_same_run(opened, run)
        for each in (run, opened):
            each.advance(ticks=300)
        assert_same_run(opened, run)
    History(opened).seek(whole.ticks)
    assert_same_run(opened, whole)


def test_opening_and_exporting_play_nothing_again(path, tmp_path, monkeypatch):
    run = gridstudio.train("cliff-walking", "td0", steps=5000, policy=np.ones((4, 12)), epsilon=0.9)
    run.save(path)
    run.export(tmp_path / "before")
    monkeypatch.delattr(Run, "work")
    gridstudio.open_run(path).export(tmp_path / "after")
    assert files_in(tmp_path / "after") == files_in(tmp_path / "before")


def test_a_cancelled_save_keeps_the_old_file(path):
    def cancel(share):
        if share and share < 1:
            raise Cancelled

    path.write_bytes(b"old")
    with pytest.raises(Cancelled):
        save_run(eventful_run("sarsa"), path, cancel)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_damage_anywhere_is_refused_or_harmless(path):
    run = gridstudio.train("sutton-4x4", "dyna-q", steps=100).run
    save_run(run, path)
    good, refused = path.read_bytes(), 0
    for place in range(0, len(good), 29):
        flipped = good[:place] + bytes([good[place] ^ 1 << place % 8]) + good[place + 1 :]
        for data in (flipped, good[:place]):
            path.write_bytes(data)
            try:
                assert_same_run(open_run(path), run)
            except InputError:
                refused += 1
    assert refused > 1.5 * len(good) / 29


def rewrite(path, member, change):
    """Alter a member, and give it the right checksum."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {member: change(members[member])}).items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("dyna-q", "model_next"),
        ("dyna-q", "seen"),
        ("prioritized-sweeping", "next_into"),
        ("prioritized-sweeping", "queue_place"),
        ("sarsa-lambda", "trace_states"),
        ("mc-control", "past_actions"),
        ("mcts", "parents"),
        ("successor-representation", "row_begin"),
        ("successor-representation", "successors"),
    ],
)
def test_a_table_of_another_size_or_with_a_wild_id_is_refused(path, name, table):
    run = Run(gridstudio.load("dyna-maze"), name)
    run.advance(ticks=50)
    for change in (lambda data: b"\0\0\0\x7f" + data[4:], lambda data: data + data, lambda _: b""):
        save_run(run, path)
        rewrite(path, f"tables/{table}", change)
        with pytest.raises(InputError, match=f"damaged.*{table}"):
            open_run(path)


@pytest.mark.parametrize(
    "line",
    [
        "next_state = 54",
        "next_state = -1",
        "next_state = 4294967296",
        "next_action = 4",
        "remembered = 4000000000",
        "cursor = 99",
        "episode_steps = 4000000000",
        "bin_shift = 64",
        "over = 1",
        "events_done = 1",
    ],
)
def test_a_number_out_of_range_is_refused(path, line):
    save_run(gridstudio.train("dyna-maze", "n-step-sarsa", steps=20).run, path)
    pattern = f"(?m)^{line.split()[0]} = .*".encode()
    rewrite(path, "run.toml", lambda data: re.sub(pattern, line.encode(), data))
    with pytest.raises(InputError, match="damaged"):
        open_run(path)


def test_a_newer_format_is_refused_by_name(path):
    save_run(eventful_run("sarsa"), path)
    rewrite(path, "run.toml", lambda data: data.replace(b"format = 2", b"format = 3", 1))
    with pytest.raises(InputError, match="format 3"):
        open_run(path)


def meddle(run, rng, seed):
    """One thing that a user might do."""
    world, choice = run.world, rng.integers(5)
    if choice == 0:
        run.edit(paint(rng.integers(world.rows), rng.integers(world.cols), rng.integers(7)))
    elif choice == 1:
        run.edit(Replace(random_world(seed, gamma=0.9)))
    elif choice == 2:
        run.edit(SetRules(world.rules.changed(slip=rng.choice([0, 0.3]))))
    elif choice == 3:
        run.change(steer(run, int(rng.integers(run.mdp.actions))))
    else:
        run.set_parameters(step_cap=rng.integers(20))


@given(seed=st.integers(0, 2**31), name=st.sampled_from(list(ALGORITHMS)))
def test_whatever_was_done_to_a_run_it_opens_and_reruns(path, seed, name):
    rng = np.random.default_rng(seed)
    try:
        run = Run(random_world(seed, gamma=0.9), name, seed=seed)
    except InputError:
        reject()
    for turn in range(4):
        run.advance(ticks=int(rng.choice([0, 1, 7, 150])))
        with suppress(InputError):
            meddle(run, rng, seed + turn)
        run.advance(ticks=int(rng.integers(3)))
        save_run(run, path)
        assert_same_run(opened := open_run(path), run)
    assert_same_run(run_from_dict(from_toml(to_toml(run_to_dict(run)))), run)
    for each in (run, opened):
        each.advance(ticks=200)
    assert_same_run(opened, run)
