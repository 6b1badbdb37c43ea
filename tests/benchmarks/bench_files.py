"""Growth of file work with the number of cells, and how soon oversized input is refused."""

import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
from PIL import Image

from gridstudio import load, train
from gridstudio.files.csv_text import write_columns
from gridstudio.files.importers.maps import export_map
from gridstudio.files.runs.step_log import read_log
from gridstudio.files.user_tables.reading import read_user_table
from gridstudio.files.worlds.world_file import save_world
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import GENERATORS, generate
from tests.benchmarks.measure import Row, Table, best_seconds
from tests.files.oversized import CASES, refusal

# The second has ten times the cells.
SIDES = (317, 1003)


def works(side, folder):
    maze = generate("maze", side, side)
    windy = maze.copy()
    windy.cells["wind_strength"] = np.random.default_rng(0).integers(1, 4, windy.cells.shape)
    txt, csv, png, toml, gusty = (
        folder / f"{side}{name}" for name in (".txt", ".csv", ".png", ".toml", "-wind.toml")
    )
    writes = {
        "export a text map": lambda: export_map(maze, txt),
        "export a CSV map": lambda: export_map(maze, csv),
        "save": lambda: save_world(maze, toml),
        "save, every cell windy": lambda: save_world(windy, gusty),
    }
    for write in writes.values():
        write()
    Image.fromarray((maze.kinds != Kind.WALL).repeat(3, 0).repeat(3, 1)).save(png)
    assert (load(toml), load(gusty)) == (maze, windy)
    for path in (txt, csv, png):
        assert np.array_equal(load(path).kinds == Kind.WALL, maze.kinds == Kind.WALL)
    mdp, q, log = maze.to_mdp(), folder / f"{side}-q.csv", folder / f"{side}-log.csv"
    states = np.flatnonzero(mdp.standable)
    entries = np.random.default_rng(0).random((4, len(states)))
    write_columns(q, ("row", "col", *maze.action_names), [[*np.divmod(states, side), *entries]])
    lake = load("frozen-lake-8x8")
    train(lake, "q-learning", steps=2 * side**2).export_log(log)
    return {
        "read a Q table": lambda: read_user_table(q, maze, mdp),
        "read a log of two steps a cell": lambda: read_log(log, lake),
        "build the MDP": maze.to_mdp,
        **{f"generate {kind}": lambda kind=kind: generate(kind, side, side) for kind in GENERATORS},
        "import a text map": lambda: load(txt),
        "import a CSV map": lambda: load(csv),
        "import a picture": lambda: load(png),
        "open": lambda: load(toml),
        "open, every cell windy": lambda: load(gusty),
        **writes,
    }


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(small, large, repeats):
    """Return how time and memory grow from each of the `small` works to the `large` one."""
    found = []
    for work in small:
        few, many = best_seconds(small[work], large[work], repeats=repeats)
        memory = peak_bytes(large[work]) / peak_bytes(small[work])
        found.append((work, many / few, memory, f"{many * 1e3:.0f} ms"))
    return Table(("Work", "Time", "Memory", "At 1003x1003"), found)


def rows():
    with tempfile.TemporaryDirectory() as name:
        seconds, slowest = max((refusal(case, Path(name))[1], case) for case in CASES)
        detail = f"the slowest of {len(CASES)} files, {slowest}"
        yield Row("refuse input past a limit", "one second", seconds, at_most=1, detail=detail)
        yield growth(*(works(side, Path(name)) for side in SIDES), repeats=7)
