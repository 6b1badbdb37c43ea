"""What users do, each on a small and a large input, in Python, as a command and in the window."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gridstudio as gs
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.api.compare import comparison_plan
from gridstudio.api.pictures import save_animation
from gridstudio.api.swept_worlds import sweep_worlds
from gridstudio.core.progress import no_progress
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.runs.live.setup import Setup
from gridstudio.studies.experiments.measures import Measuring
from gridstudio.world.cells import Kind, map_rows
from gridstudio.world.generators.catalogue import generate

SEED = 4127
RULE = """
import gridstudio

@gridstudio.rule(converges_to="optimum")
def hopeful(q, s, a, r, s2, done, alpha, gamma, hope=0.9):
    future = 0.0 if done else hope * max(q[s2]) + (1 - hope) * q[s2, a]
    q[s, a] += alpha * (r + gamma * future - q[s, a])
"""


class Feature(NamedTuple):
    """One piece of work, done in three ways. Files are in the current folder."""

    name: str
    given: str
    python: Callable[[], object]
    command: str | None
    window: Callable[[object], object] | None  # takes a `Studio`, which is then left to settle
    opened: str = "garden"  # what the window shows beforehand: a preset, a world or a saved run


def save(world, name, **rules):
    gs.save_world(gs.load(world, **rules), name, overwrite=True)
    return name


def with_keys(side, flowers):
    """A maze with a key, a door before the goal, and flowers."""
    world = generate("maze", side, side, seed=SEED)
    rows = [list(row) for row in map_rows(world.cells)]
    floor = np.random.default_rng(SEED).permutation(np.argwhere(world.kinds == Kind.FLOOR))
    for (row, col), symbol in zip(floor, "KD" + "*" * flowers, strict=False):
        rows[row][col] = symbol
    return ["".join(row) for row in rows]


def queue(length, state, action):
    """A queue that is served slowly for nothing, or quickly at a cost."""
    served, cost = (0.3, 0) if action == "slow" else (0.6, 2)
    moves = (served, max(state - 1, 0)), (0.35, min(state + 1, length)), (0.65 - served, state)
    return [(chance, onward, -state / 100 - cost, False) for chance, onward in moves]


def opening(source):
    return lambda app: app.window.files.open_source(source)


def opening_and_solving(name, given, file):
    return Feature(name, given, partial(gs.solve, file), f"solve {file}", opening(file))


def worlds(large):
    side, flowers = (41, 6) if large else (9, 2)
    file = save(with_keys(side, flowers), "keys.toml", slip=0.1, gamma=0.98)
    yield opening_and_solving("solve with keys", f"{side}x{side}, {flowers} flowers", file)
    length = 50_000 if large else 50
    make = partial(gs.from_function, partial(queue, length), 0, ["slow", "fast"], gamma=0.95)
    given = f"{length:,} states"
    yield Feature("`from_function`", given, make, None, None)
    yield opening_and_solving("solve a table's CSV", given, save(make(), "queue.csv"))
    preset = "jacks-car-rental" if large else "blackjack"
    yield opening_and_solving("solve a preset", f"`{preset}`", preset)
    side = 1000 if large else 15
    caves = generate("caves", side, side, seed=SEED)
    Path("caves.json").write_text(json.dumps(list(map_rows(caves.cells))))
    yield opening_and_solving("solve a map in JSON", f"{side}x{side}", "caves.json")


def rules(large):
    side, steps = (300, 10**7) if large else (8, 10_000)
    file = save(generate("rooms", side, side, seed=SEED), "rooms.toml", slip=0.1, gamma=0.99)
    Path("mine.py").write_text(RULE)

    def in_the_window(app):
        app.window.code.open_file(Path("mine.py"), run=True)
        app.settle()
        app.session.start(flat_out=True, steps=steps)

    yield Feature(
        "train your own rule",
        f"{side}x{side}, {steps:,} steps",
        lambda: gs.train(file, gs.load_agent("mine.py"), steps=steps).greedy_return,
        f"train {file} --agent mine.py --steps {steps}",
        in_the_window,
        file,
    )


def approximation(large):
    side, most = (200, 10**6) if large else (10, 10_000)
    file = save(generate("rooms", side, side, seed=SEED), "halls.toml", slip=0.1, gamma=0.95)
    learners = ("sarsa", "tiles", most), ("lstd", "fourier", most), ("dqn", "", most // 50)
    for algorithm, features, steps in learners:
        chosen = {"features": features} if features else {}

        def in_the_window(app, algorithm=algorithm, chosen=chosen, steps=steps):
            app.session.reset([suggested_setup(app.document.world, ALGORITHMS[algorithm])])
            app.session.retune(0, chosen)
            app.session.start(flat_out=True, steps=steps)

        yield Feature(
            f"`{algorithm}` with `{features}`" if features else f"`{algorithm}`",
            f"{side}x{side}, {steps:,} steps",
            partial(gs.train, file, algorithm, steps=steps, **chosen),
            f"train {file} --algorithm {algorithm} --steps {steps}"
            + (f" --features {features}" if features else ""),
            in_the_window,
            file,
        )


def homework(large):
    count = 300 if large else 10
    Path("roster.csv").write_text("\n".join(["student", *(f"s{at:04}" for at in range(count))]))
    yield Feature(
        "assign a lesson",
        f"{count} students",
        partial(gs.assign, "q-learning", "roster.csv", f"week{count}", overwrite=True),
        f"assign q-learning --students roster.csv --out week{count} --overwrite",
        None,
    )
    shutil.copy(f"week{count}/key.csv", "answers.csv")
    yield Feature(
        "mark it",
        f"{count} students",
        partial(gs.grade, f"week{count}", "answers.csv"),
        f"grade week{count} answers.csv",
        None,
    )


def saved_runs(large):
    side, steps = (400, 10**7) if large else (12, 5000)
    world = gs.load(generate("obstacles", side, side, seed=SEED), slip=0.1, gamma=0.99)
    gs.train(world, "sarsa", steps=steps).save("run.gsrun", overwrite=True)
    given, back = f"{side}x{side}, {steps:,} steps", steps // 2
    run = partial(gs.open_run, "run.gsrun")
    for name, python, command, window in (
        (
            "rewind and explain",
            lambda: run().rewind(back).explain(),
            f"train run.gsrun --rewind {back} --explain",
            lambda app: app.session.seek(back),
        ),
        (
            "export a run",
            lambda: run().export("tables", overwrite=True),
            "train run.gsrun --steps 1 --out tables --overwrite",
            lambda app: app.window.exports.tables_to(Path("tables"), overwrite=True),
        ),
        (
            "draw a PDF",
            lambda: run().picture("q.pdf", "q", overwrite=True),
            "picture run.gsrun --pane q --out q.pdf --overwrite",
            lambda app: app.window.exports.picture_to(Path("q.pdf"), app.pane_area.heatmaps[-1]),
        ),
        (
            "film a run",
            lambda: save_animation(run(), "run.gif", overwrite=True),
            "picture run.gsrun --pane all --out run.gif --overwrite",
            lambda app: app.window.exports.animation_to(Path("run.gif")),
        ),
    ):
        yield Feature(name, given, python, command, window, "run.gsrun")


def users_results(large):
    side, steps = (200, 300_000) if large else (8, 2000)
    file = save(generate("lake", side, side, seed=SEED), "lake.toml")
    # A discount that is not the world's, which is the mistake to be found.
    wrong = gs.solve(gs.load(file, gamma=0.9)).q
    np.savetxt("q.txt", np.nan_to_num(wrong).reshape(side * side, -1))
    yield Feature(
        "check a wrong Q table",
        f"{side}x{side}",
        partial(gs.check, file, "q.txt"),
        f"check {file} q.txt",
        lambda app: app.window.studies.show_check().check_file("q.txt"),
        file,
    )
    file = save(generate("empty", side, side), "floor.toml", gamma=0.95)
    gs.train(file, "sarsa", steps=steps).export_log("log.csv", overwrite=True)

    def replay_in_the_window(app):
        # With the window's own step size, no mistake fits, and the search ends at once.
        learner = ALGORITHMS["q-learning"]
        app.session.reset([Setup(learner, learner.resolve({}))])
        app.window.studies.replay("log.csv")

    yield Feature(
        "find a log's wrong update",
        f"{steps:,} steps",
        partial(gs.replay, file, "log.csv", "q-learning"),
        f"replay {file} log.csv --algorithm q-learning",
        replay_in_the_window,
        file,
    )


def advice(large):
    side, steps = (61, 500_000) if large else (11, 3000)
    file = save(generate("maze", side, side, seed=SEED), "maze.toml", step_reward=0, gamma=0.95)
    gs.train(file, "q-learning", steps=steps).save("stalled.gsrun", overwrite=True)
    yield Feature(
        "advice",
        f"{side}x{side}, {steps:,} steps",
        partial(gs.tune, file, "q-learning", steps),
        f"tune {file} --algorithm q-learning --steps {steps}",
        lambda app: app.window.adviser.ask(),
        "stalled.gsrun",
    )


def experiment(name, given, sizes, algorithms, runs, steps=None, measures=()):
    def plan():
        swept, notes = sweep_worlds(["maze"], sizes, {"gamma": 0.95}, 0, no_progress)
        counts, measuring = (runs, None, steps, 0), Measuring.of(measures, None, None)
        return comparison_plan(swept, algorithms, counts, {}, measuring, True, notes, no_progress)

    options = {"steps": steps, "sizes": sizes, "gamma": 0.95, "measures": measures}
    words = [f"--algorithm {each}" for each in algorithms] + [f"--measure {m}" for m in measures]
    words += [f"--steps {steps}"] if steps else []
    return Feature(
        name,
        given,
        partial(gs.compare, "maze", algorithms, runs, **options),
        f"compare maze --sizes {sizes[0]},{sizes[1]} --gamma 0.95 --runs {runs} {' '.join(words)}",
        lambda app: app.window.studies.show_experiments().session.start(plan),
    )


def experiments(large):
    sizes, runs, steps = ([31, 61], 50, 100_000) if large else ([7, 11], 10, 2000)
    given = f"mazes of {sizes[0]} and {sizes[1]}, {runs} runs"
    measures = "regret", "greedy-value"
    yield experiment("measure regret", given, sizes, ["sarsa", "double-q"], runs, steps, measures)
    racers = ["value-iteration", "rtdp", "prioritized-sweeping"]
    sizes = [21, 41] if large else sizes
    given = f"mazes of {sizes[0]} and {sizes[1]}, 5 runs"
    yield experiment("race planners", given, sizes, racers, 5)
    for name in ("2.2", "2.6", "4.2", "5.2") if large else ("4.3",):
        yield Feature(
            "a figure of the book",
            name,
            partial(gs.figure, name),
            f"figure {name}",
            lambda app, name=name: app.window.studies.show_experiments().show_figure(name),
        )


GROUPS = worlds, rules, approximation, saved_runs, users_results, advice, experiments, homework
