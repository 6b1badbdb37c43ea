"""A result as a person reads it: a few facts, and a small world's values and arrows."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from gridstudio.api.results import Result
from gridstudio.api.solve import Solution
from gridstudio.api.train import Training
from gridstudio.cli.output import print_json, print_warnings
from gridstudio.cli.streams import one_line
from gridstudio.core.parameters import Value
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld

_MOST_ROWS, _MOST_COLUMNS, _MOST_STATES = 25, 14, 30
_MOST_WEIGHTS = 12
_ARROWS = "↑→↓←↗↘↙↖o"
_PLAIN_ARROWS = ("^", ">", "v", "<", "[ur]", "[dr]", "[dl]", "[ul]", "o")


def solved_facts(result: Solution | Training) -> dict[str, Any]:
    world = result.compiled.world
    rows, cols = world.space.shape if world.has_map else (None, None)
    facts: dict[str, Any] = {
        "rows": rows,
        "cols": cols,
        "states": np.count_nonzero(result.compiled.mdp.standable),
        "start_value": result.start_value,
        "shortest_path": result.shortest_path,
        "converged": result.converged,
    }
    if isinstance(result, Training):
        facts |= _algorithm_facts(result)
    elif result.weights is not None:
        facts |= {"weights": result.weights, "fit_error": result.fit_error}
    return facts | {"warnings": result.warnings}


def trained_facts(result: Training) -> dict[str, Any]:
    return _algorithm_facts(result) | {
        "start_value": result.start_value,
        "greedy_return": result.greedy_return,
        "optimal_value": result.optimal_value,
        "warnings": result.warnings,
    }


def _algorithm_facts(result: Training) -> dict[str, Any]:
    run = result.run
    facts: dict[str, Any] = {
        "algorithm": run.algorithm.name,
        "parameters": result.parameters,
        "seed": run.seed,
        "steps": result.steps,
        "episodes": result.episodes,
    }
    if isinstance(run.learner, Approximating):
        facts["diverged"] = result.diverged
    if isinstance(result.weights, np.ndarray):
        facts["weights"] = result.weights
    if run.algorithm.sweeps:
        facts |= {"sweeps": result.sweeps, "changes": result.changes}
    return facts | ({"rounds": result.rounds} if result.rounds else {})


def report(result: Result, facts: Mapping[str, Any], as_json: bool, written: Sequence[Any]) -> None:
    """Print a result, as JSON or for people. `written` has the paths written, and maybe None."""
    if as_json:
        print_json(facts)
        return
    print(_title(result))
    for label, text in _lines(result, facts):
        print(f"  {label:15}{text}")
    for line in _tables(result):
        print(line)
    if "explanation" in facts:
        print(f"\nLast update\n{indent(facts['explanation'], '  ')}")
    if names := [str(name) for name in written if name]:
        print(f"\nWrote {', '.join(names)}")
    print_warnings(facts["warnings"])


def number(value: float | None) -> str:
    return "no finite value" if value is None else f"{round(value, 9) + 0:.9g}"


def _title(result: Result) -> str:
    world, states = result.compiled.world, np.count_nonzero(result.compiled.mdp.standable)
    size = "{} x {}, ".format(*world.space.shape) if world.has_map else ""
    name = one_line(world.name) or "The world"
    return f"{name}: {size}{states:,} states, gamma {world.gamma:.12g}"


def _lines(result: Result, facts: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if isinstance(result, Training):
        yield from _algorithm_lines(result)
    elif isinstance(result, Solution) and (policy := result.given_policy):
        softened = f", softened by epsilon {policy.epsilon:g}" if policy.epsilon else ""
        name = "given" if policy.table is not None else policy.name
        yield "Solved", f"exactly, for the {name} policy{softened}"
        if policy.fitting:
            yield (
                "Fit",
                ", ".join(f"{key} {each}" for key, each in policy.fitting.parameters.items()),
            )
            yield "Weighted error", number(result.fit_error)
    else:
        yield "Solved", "exactly, for the optimum"
    yield "Start value", number(facts["start_value"])
    if "weights" in facts:
        weights = np.ravel(facts["weights"])
        few = len(weights) <= _MOST_WEIGHTS
        yield "Weights", ", ".join(f"{w + 0:.4g}" for w in weights) if few else f"{len(weights):,}"
    if "greedy_return" in facts:
        yield "Greedy return", number(facts["greedy_return"])
        yield "Optimal value", number(facts["optimal_value"])
    if "converged" in facts:
        steps = facts["shortest_path"]
        yield "Shortest path", "none" if steps is None else _counted(steps, "step")
        yield "Converged", "yes" if facts["converged"] else "no"


def setting_texts(algorithm: Algorithm, values: Mapping[str, Value]) -> list[str]:
    """Return "name value" for the usual parameters, and for any other that was changed."""
    return [
        f"{p.name} {values[p.name]}"
        for p in algorithm.parameters
        if p.name in algorithm.stated(values) and (not p.advanced or values[p.name] != p.default)
    ]


def _algorithm_lines(result: Training) -> Iterator[tuple[str, str]]:
    algorithm = result.run.algorithm
    settings = setting_texts(algorithm, result.parameters)
    seed = [f"seed {result.run.seed}"] if algorithm.moves else []
    yield "Algorithm", ", ".join([algorithm.name, *settings, *seed])
    work = [_counted(result.episodes, "episode"), _counted(result.steps, "step")]
    if not algorithm.moves:
        work = [_counted(result.rounds, "round")] if result.rounds else []
        if algorithm.sweeps:
            work.append(_counted(result.sweeps, "sweep"))
        work.append(_counted(result.steps, "backup"))
    yield "Work", ", ".join(work)
    if result.sweeps:
        changes = [f"{change:.3g}" for change in result.changes[:8]]
        if result.sweeps > 8:
            changes[6:] = ["...", f"{result.changes[-1]:.3g}"]
        yield "Changes", ", ".join(changes)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _tables(result: Result) -> Iterator[str]:
    world = result.compiled.world
    if isinstance(world, GridWorld):
        if world.rows <= _MOST_ROWS and world.cols <= _MOST_COLUMNS:
            yield from _grids(result, world)
    elif len(world.state_names) <= _MOST_STATES:
        rows = [["state", "value", "best actions"]]
        never = result.tables.unvisited
        for state, (name, value, best) in enumerate(
            zip(world.state_names, result.values, result.tables.best, strict=True)
        ):
            actions = ", ".join(world.actions[action] for action in np.flatnonzero(best))
            learned = [number(None if math.isnan(value) else value), actions]
            rows.append([name, *(["?", "never visited"] if never[state] else learned)])
        yield ""
        yield from aligned(rows, left=(0, 2))


def _grids(result: Result, world: GridWorld) -> Iterator[str]:
    cells = [[Kind(kind).traits.symbol or "T" for kind in row] for row in world.kinds.tolist()]
    standable, playing = (
        world.arrange(mask) for mask in (result.compiled.mdp.standable, result.compiled.mdp.playing)
    )
    values, best, arrows = result.values, world.arrange(result.tables.best), _arrows(world)
    largest = np.abs(np.nan_to_num(values)).max()
    style = ".3g" if largest >= 1e6 or 0 < largest < 0.01 else f".{3 if largest <= 1 else 2}f"
    numbers, moves = [list(row) for row in cells], [list(row) for row in cells]
    for row, col in np.argwhere(standable):
        value = values[row, col]
        numbers[row][col] = "-" if math.isnan(value) else format(value, f"z{style}")
        if playing[row, col]:
            moves[row][col] = "".join(arrows[best[row, col]]) or "-"
    never = world.arrange(result.tables.unvisited)
    for row, col in np.argwhere(never):
        numbers[row][col] = moves[row][col] = "?"
    layer = ", with nothing picked up" if world.space.layers > 1 else ""
    yield f"\nValues{layer}{' (? = never visited)' if never.any() else ''}"
    yield from aligned(numbers)
    yield f"\nGreedy actions{layer}"
    yield from aligned(moves)


def _arrows(world: GridWorld) -> Any:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    shown = _ARROWS.encode(encoding, "replace").decode(encoding) == _ARROWS
    return np.array([(_ARROWS if shown else _PLAIN_ARROWS)[way] for way in world.directions])


def aligned(rows: list[list[str]], left: tuple[int, ...] = ()) -> Iterator[str]:
    rows = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            cell + pad if index in left else pad + cell
            for index, (cell, pad) in enumerate(zip(row, pads, strict=True))
        ]
        yield f"  {'  '.join(cells)}".rstrip()


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
