"""How soon the command line answers, and how exports and saved runs grow with the world."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import gridstudio
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.benchmarks.bench_files import SIDES, growth
from tests.benchmarks.measure import Row, best_seconds

FILM = """
import sys, gridstudio
from gridstudio.api.pictures import save_animation
run = gridstudio.train("cliff-walking", "sarsa", 700)
save_animation(run, sys.argv[1], frames=int(sys.argv[2]))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def python(*words):
    return partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)


def start_up():
    for word in ("--help", "list"):
        works = python("-m", "gridstudio", word), python("-c", "import numpy")
        ours, theirs = best_seconds(*works, repeats=9)
        detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
        yield Row(f"gridstudio {word}", "importing numpy", ours / theirs, at_most=2, detail=detail)


def works(side, folder):
    """Every entry has all its digits, which is the slowest case."""
    world = generate("obstacles", side, side)
    run = gridstudio.train(world, "q-learning", steps=100_000, initial="random")
    out, saved = folder / str(side), folder / f"{side}.gsrun"
    run.export(out)
    run.save(saved)
    np.testing.assert_array_equal(np.genfromtxt(out / "values.csv", delimiter=","), run.values)
    np.testing.assert_array_equal(gridstudio.open_run(saved).q, run.q)
    return {
        "export a run": partial(run.export, out),
        "save a run": partial(run.save, saved),
        "open a run": partial(gridstudio.open_run, saved),
        "read a policy": partial(read_policy, out / "policy.csv", world, run.compiled.mdp),
    }


def episodes(folder):
    import pandas as pd

    world = GridWorld.from_rows("S.G", step_reward=-0.04)
    run = gridstudio.train(world, "q-learning", episodes=10**6)
    run.export(folder)
    frame = pd.read_csv(folder / "episodes.csv")
    assert frame.steps.sum() == run.steps
    works = partial(run.export, folder), partial(frame.to_csv, folder / "theirs.csv", index=False)
    ours, theirs = best_seconds(*works, repeats=3)
    detail = f"{ours:.2f} s against {theirs:.2f} s"
    yield Row(
        "export a million episodes: speed", "pandas", theirs / ours, at_least=1, detail=detail
    )


def animation(folder):
    few, many = (int(python("-c", FILM, folder / f"{n}.gif", str(n))().stdout) for n in (60, 600))
    detail = f"{many / 1e3:.0f} MB against {few / 1e3:.0f} MB"
    work = "peak memory of a GIF of 600 frames"
    yield Row(work, "of 60", many / few, at_most=1.1, detail=detail)


def rows():
    yield from start_up()
    with tempfile.TemporaryDirectory() as name:
        yield from episodes(Path(name))
        yield from animation(Path(name))
        yield growth(*(works(side, Path(name)) for side in SIDES), repeats=3)
