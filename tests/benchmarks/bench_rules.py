"""A user's rule beside the built-in one that it copies, and other rules beside Q-learning."""

from dataclasses import replace
from functools import partial

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.agents.loading import load_rule
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row, best_seconds
from tests.engine.ten_rules import TEN

STEPS = 10_000_000


def learn(world, algorithm, steps=STEPS):
    Run(world, algorithm).advance(steps)


def rows():
    worlds = {name: load_preset(name) for name in ("cliff-walking", "frozen-lake-8x8")}
    worlds["a 101x101 maze"] = generate("maze", 101, 101)
    for title, world in worlds.items():
        compiled = CompiledWorld.of(world)
        for name in ("q-learning", "sarsa", "expected-sarsa", "double-q", "td0"):
            works = [
                partial(learn, compiled, each) for each in (name, load_rule(ALGORITHMS[name].text))
            ]
            ours, theirs = best_seconds(*works)
            detail = f"{STEPS / theirs / 1e6:.3g} million steps/s"
            yield Row(
                f"a copy of {name} on {title}", "the built-in", ours / theirs, 0.9, detail=detail
            )
    cliff = CompiledWorld.of(worlds["cliff-walking"])
    (unit,) = best_seconds(partial(learn, cliff, "q-learning"))
    others = [(rule.as_algorithm(), STEPS // 10) for rule in TEN if rule.__name__ != "true_online"]
    plain = replace(load_rule(ALGORITHMS["q-learning"].text), name="interpreted", interpreted=True)
    for algorithm, steps in (*others, (plain, 5000)):
        (seconds,) = best_seconds(partial(learn, cliff, algorithm, steps), repeats=3)
        detail = f"{steps / seconds / 1e6:.3g} million steps/s"
        yield Row(
            f"{algorithm.name} on the cliff",
            "q-learning",
            unit / STEPS * steps / seconds,
            detail=detail,
        )
