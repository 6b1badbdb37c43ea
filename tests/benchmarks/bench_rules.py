"""A user's rule beside the built-in one that it copies, and other rules beside Q-learning."""

from dataclasses import replace
from functools import partial

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.agents.loading import load_rule
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Table, best_seconds
from tests.engine.ten_rules import TEN

STEPS = 10_000_000


def learn(world, algorithm, steps=STEPS):
    Run(world, algorithm).advance(steps)


def share_of_speed(compiled, name):
    works = [partial(learn, compiled, each) for each in (name, load_rule(ALGORITHMS[name].text))]
    ours, theirs = best_seconds(*works)
    return round(ours / theirs, 2)


def rows():
    worlds = {f"`{name}`": load_preset(name) for name in ("cliff-walking", "frozen-lake-8x8")}
    worlds["a 101x101 maze"] = generate("maze", 101, 101)
    compiled = [CompiledWorld.of(world) for world in worlds.values()]
    copies = [
        (f"`{name}`", *(share_of_speed(each, name) for each in compiled))
        for name in ("q-learning", "sarsa", "expected-sarsa", "double-q", "td0")
    ]
    yield Table(("A copy of", *worlds), copies)
    cliff, speeds = compiled[0], []
    (unit,) = best_seconds(partial(learn, cliff, "q-learning"))
    others = [(rule.as_algorithm(), STEPS // 10) for rule in TEN if rule.__name__ != "true_online"]
    plain = replace(load_rule(ALGORITHMS["q-learning"].text), name="interpreted", interpreted=True)
    for algorithm, steps in (*others, (plain, 5000)):
        (seconds,) = best_seconds(partial(learn, cliff, algorithm, steps), repeats=3)
        speeds.append((algorithm.name, steps / seconds / 1e6, unit / STEPS * steps / seconds))
    speeds.sort(key=lambda row: -row[1])
    yield Table(("Rule", "Million steps a second", "As a share of Q-learning's"), speeds)
