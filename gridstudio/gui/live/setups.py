"""The parameters that a learner starts with in the window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.live.frames import Setup
from gridstudio.runs.run import SEED
from gridstudio.world.edits import World


def suggested_setup(world: World, algorithm: Algorithm | None = None, seed: int = 0) -> Setup:
    """An algorithm, by default the world's own choice, with the parameters that it suggests."""
    author = ALGORITHMS.get(str(world.suggested.get("algorithm")), ALGORITHMS["q-learning"])
    chosen = algorithm or author
    return Setup(chosen, chosen.resolve(_carried(world.suggested, author, chosen)), seed)


def switched(setup: Setup, algorithm: Algorithm, world: World) -> Setup:
    """Another algorithm. Each parameter is as the user last had it, under whichever algorithm."""
    parameters = dict(suggested_setup(world, algorithm).parameters)
    visited, table = [*setup.earlier, replace(setup, earlier=())], None
    for each in visited:
        parameters |= _carried(each.parameters, each.algorithm, algorithm)
        if each.algorithm.takes_policy and algorithm.takes_policy:
            table = each.policy_table
    earlier = tuple(each for each in visited if each.algorithm is not algorithm)
    resolved = algorithm.resolve(parameters)
    return Setup(algorithm, resolved, setup.seed, setup.policy_file, table, earlier=earlier)


def names_of(setups: Sequence[Setup]) -> list[str]:
    """Racers of one algorithm are told apart by a setting in which they differ."""
    names = []
    for index, setup in enumerate(setups):
        twins = [each for each in setups if each.algorithm is setup.algorithm]
        title, telling = tr(setup.algorithm.title), f"({index + 1})"
        for parameter in reversed([*setup.algorithm.parameters, SEED]):
            values = [each.parameters.get(parameter.name, each.seed) for each in twins]
            if len(set(values)) == len(twins):
                telling = _setting(parameter, values[twins.index(setup)])
        names.append(f"{telling} · {title}" if len(twins) > 1 else title)
    return names


def _setting(parameter: Parameter, value: Value) -> str:
    if isinstance(value, str):
        return tr(parameter.choices[value])
    symbol = parameter.label.split()[-1]
    return f"{symbol if len(symbol) == 1 else tr(parameter.label)} = {value:g}"


def _carried(values: Mapping[str, Value], source: Algorithm, target: Algorithm) -> dict[str, Value]:
    """One name can mean two things: a predictor's epsilon is not a control learner's."""
    theirs = {parameter.name: parameter for parameter in source.parameters}
    return {
        parameter.name: values[parameter.name]
        for parameter in target.parameters
        if parameter.name in values and theirs.get(parameter.name, parameter) == parameter
    }
