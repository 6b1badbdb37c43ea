"""The parameters that a learner starts with in the window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules.declaration import SHARED
from gridstudio.engine.rules.rule import RuleAlgorithm
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.run import SEED
from gridstudio.world.edits import World


def suggested_setup(world: World, algorithm: Algorithm | None = None, seed: int = 0) -> Setup:
    """Return an algorithm, by default the world's own choice, with the world's parameters."""
    author = ALGORITHMS.get(str(world.suggested.get("algorithm")), ALGORITHMS["q-learning"])
    chosen = algorithm or author
    return Setup(chosen, chosen.resolve(_carried(world.suggested, author, chosen)), seed)


def setup_for(world: World, last: Setup) -> Setup:
    """Return the setup for a world just opened: the user's code, its suggestion, or the last."""
    algorithm = last.algorithm
    if algorithm.is_agent or not (world.suggested or algorithm.is_unrun):
        return last
    if not algorithm.is_users_rule or algorithm.is_unrun:
        return suggested_setup(world, seed=last.seed)
    suggested = suggested_setup(world, algorithm, last.seed)
    assert isinstance(algorithm, RuleAlgorithm)
    own = {
        each.name: last.parameters[each.name] for each in algorithm.declaration.parameters.values()
    }
    return replace(suggested, parameters={**suggested.parameters, **own})


def switched(setup: Setup, algorithm: Algorithm, world: World) -> Setup:
    """Return a learner with another algorithm, and each parameter as the user last had it."""
    parameters = dict(suggested_setup(world, algorithm).parameters)
    visited, table = [*setup.earlier, replace(setup, earlier=())], None
    for each in visited:
        parameters |= _carried(each.parameters, each.algorithm, algorithm)
        if each.algorithm.takes_policy and algorithm.takes_policy:
            table = each.policy_table
    earlier = tuple(each for each in visited if each.algorithm.title != algorithm.title)
    resolved = algorithm.resolve(parameters)
    return Setup(algorithm, resolved, setup.seed, setup.policy_file, table, earlier=earlier)


def rival_of(setup: Setup, algorithm: Algorithm, world: World) -> Setup:
    """Return another algorithm with every setting that it shares with this learner."""
    rival = switched(setup, algorithm, world)
    if algorithm.takes_policy != setup.algorithm.takes_policy:
        return rival
    shared = {name: setup.parameters[name] for name in SHARED if name in setup.parameters}
    return replace(rival, parameters=algorithm.resolve({**rival.parameters, **shared}))


def names_of(setups: Sequence[Setup]) -> list[str]:
    """Return a name for each racer. Namesakes are told apart by a setting, or else a number."""
    names = []
    for index, setup in enumerate(setups):
        twins = [each for each in setups if _bare_name(each) == _bare_name(setup)]
        title, telling = tr(setup.algorithm.title), f"({index + 1})"
        for parameter in reversed([*setup.algorithm.parameters, SEED]):
            values = [each.parameters.get(parameter.name, each.seed) for each in twins]
            shared = all(each.algorithm.accepts(parameter.name) for each in twins)
            if (shared or parameter is SEED) and len(set(values)) == len(twins):
                telling = _setting(parameter, values[twins.index(setup)])
        names.append(f"{telling} · {title}" if len(twins) > 1 else title)
    return names


def _bare_name(setup: Setup) -> str:
    return setup.algorithm.name.lower().replace("_", "-")


def _setting(parameter: Parameter, value: Value) -> str:
    if isinstance(value, str):
        return tr(parameter.choices[value])
    symbol = parameter.label.split()[-1]
    return f"{symbol if len(symbol) == 1 else tr(parameter.label)} = {value:g}"


def _carried(values: Mapping[str, Value], source: Algorithm, target: Algorithm) -> dict[str, Value]:
    """Return the values that mean the same to both: a predictor's ε is not a control learner's."""
    theirs = {parameter.name: parameter for parameter in source.parameters}
    return {
        parameter.name: values[parameter.name]
        for parameter in target.parameters
        if parameter.name in values and theirs.get(parameter.name, parameter) == parameter
    }
