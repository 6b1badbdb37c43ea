"""Worlds, settings, changes and comparisons for tests over the whole registry."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.given_table import TABLE
from gridstudio.engine.algorithm import Family
from gridstudio.engine.explaining.lines import Term
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.events import Dictate, EditWorld, SetParameters
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.edits import Replace, SetRules
from gridstudio.world.edits.resizing import resize
from gridstudio.world.grid import GridWorld, Paint, Scheduled
from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld

WALKERS = [name for name, algorithm in ALGORITHMS.items() if algorithm.moves]
BANDITS = [name for name, algorithm in ALGORITHMS.items() if algorithm.family is Family.BANDIT]
each_algorithm = pytest.mark.parametrize("name", ALGORITHMS)
each_walker = pytest.mark.parametrize("name", WALKERS)
grid = GridWorld.from_rows


@cache
def preset(name):
    return CompiledWorld.of(load_preset(name))


def run_of_each_kernel():
    worlds = grid("SG"), grid("SG", slip=0.5), grid("SG", moves="two")
    return [
        Run(world, algorithm)
        for algorithm in ALGORITHMS.values()
        for world in worlds[: 3 if algorithm.tuned else 1]
    ]


def accepted(name, **parameters):
    """Those of these parameters that the algorithm has."""
    return {key: value for key, value in parameters.items() if ALGORITHMS[name].accepts(key)}


def variants(name):
    """The defaults, and then each other choice of each parameter, and some extreme numbers."""
    found = [{}]
    for parameter in (each for each in ALGORITHMS[name].parameters if each.name != "features"):
        options = [not parameter.default] if parameter.kind is bool else parameter.choices
        needing_more = {"last-run", "file", "painted", "book", "coordinates", TABLE}
        by_name = set(options) - {parameter.default, *needing_more}
        found += [{parameter.name: option} for option in sorted(by_name)]
    for extremes in (
        {"alpha": 1, "epsilon": 1, "lambda": 1, "n": 50, "trace_cutoff": 0, "simulations": 1},
        {"alpha": 0, "epsilon": 0, "lambda": 0, "n": 1, "rollout_depth": 0, "evaluation_sweeps": 1},
    ):
        found.append(accepted(name, **extremes))
    brief = accepted(name, step_cap=25, simulations=6, planning_steps=3, batch=5)
    return [brief | variant for variant in found]


def table(*transitions, starts=(), gamma=0.9):
    """From (state, action, next state, probability, reward)."""
    states = tuple(dict.fromkeys(row[column] for row in transitions for column in (0, 2)))
    actions = tuple(dict.fromkeys(row[1] for row in transitions))
    rows = [
        (states.index(state), actions.index(action), states.index(onward), *rest, False)
        for state, action, onward, *rest in transitions
    ]
    chosen = tuple(map(states.index, starts))
    return TableWorld(states, actions, np.array(rows, TRANSITION), chosen, rules=Rules(gamma=gamma))


def random_table(seed, states=5):
    """States lack some of the three actions, and any action may end the episode."""
    rng, rows = np.random.default_rng(seed), []
    for state in rng.permutation(states):
        for action in rng.permutation(3)[: rng.integers(1, 4)]:
            onward = [*(f"s{other}" for other in rng.integers(states, size=2)), "end"]
            for target, chance in zip(onward, (0.5, 0.3, 0.2), strict=True):
                rows.append((f"s{state}", f"a{action}", target, chance, rng.integers(-2, 3)))
    return table(*rows)


def paint(row, col, kind):
    return Paint(np.array([row]), np.array([col]), cells_of(np.array([kind])))


def meadow():
    """Slippery, with a flower, a cliff and a pit, and two scheduled edits."""
    world = grid("S.*.", ".#.H", "C..G", gamma=0.9, slip=0.2)
    schedule = Scheduled(9, paint(1, 1, Kind.FLOOR)), Scheduled(30, paint(0, 1, Kind.WALL))
    return replace(world, schedule=schedule)


def random_change(run, rng):
    """Anything that a user can do to a run. Some of these are refused."""
    world, kind = run.world, rng.integers(8)
    if kind == 0:
        options = variants(run.algorithm.name)
        chosen = options[rng.integers(len(options))]
        cap = accepted(run.algorithm.name, step_cap=rng.integers(1, 30))
        return SetParameters(run.algorithm.resolve(chosen | cap))
    if kind == 1 and run.algorithm.moves:
        states = run.mdp.starts if run.learner.over else [run.learner.next_state]
        for action in np.flatnonzero(run.mdp.allowed[states].all(axis=0)):
            return Dictate(np.array([[-1, action, -1, 0]]), steered=True)
    if isinstance(world, TableWorld):
        return EditWorld((Replace(random_table(rng.integers(1000), rng.integers(1, 7))),))
    if kind == 2:
        moves = rng.choice(["two", "four", "four+stay", "king"])
        return EditWorld((SetRules(world.rules.changed(moves=moves, slip=rng.choice([0, 0.2]))),))
    if kind == 3:
        shape, shift = rng.integers(2, 6, 2).tolist(), rng.integers(-1, 2, 2).tolist()
        return EditWorld((resize(world, tuple(shape), tuple(shift)),))
    place = rng.integers(world.cells.shape)
    if kind == 4 and run.algorithm.moves:
        place = world.space.coordinates(run.learner.next_state)
    flowery = len(world.space.pickups) > 2
    return EditWorld((paint(*place, rng.integers(Kind.FLOWER + (not flowery))),))


def everything(run):
    """All of a run's state, to the bit."""
    numbers, tables = run.learner.save()
    exact = {name: repr(value) for name, value in numbers.items()}
    return exact | {name: rows.tobytes() for name, rows in tables.items()}


def run_to(run, tick):
    run.run_until(Until(ticks=tick))
    return run


def follow(run, *episodes):
    """Dictate episodes, each a string of actions' initials, and finish learning from them."""
    initials = [name[0] for name in run.world.action_names]
    script = [[-1, initials.index(initial), -1, 0] for initial in "".join(episodes)]
    run.change(Dictate(np.array(script), steered=False))
    run.advance(len(script))
    return run


def worked_out(line):
    """The value of a line's expression, by Python's own arithmetic."""
    signs = {"×": "*", "−": "-", "[": "(", "]": ")", "max(": "max(-1e999,"}
    signs["min("] = "min(1e999,"
    words = [
        f"({float(token.value)!r})" if isinstance(token, Term) else signs.get(token, token)
        for token in line.expression
    ]
    return eval(" ".join(words), {"__builtins__": {"max": max, "min": min}})
