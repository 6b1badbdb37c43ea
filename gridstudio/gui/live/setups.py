"""What a learner, and a new world, start with in the window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.given_table import GivenTable
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.representation import RATES, rescaled
from gridstudio.engine.rules.declaration import SHARED
from gridstudio.engine.rules.rule import RuleAlgorithm
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.run import SEED
from gridstudio.world.edits import World
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules

# Where nothing is left to chance, the usual α = 0.1 only makes learning five times as slow.
_WITHOUT_NOISE: dict[str, Value] = {"alpha": 0.5}
# At the usual −10, jumping into a pit would beat any walk of over 20 steps to the goal.
_NEW_RULES = Rules().changed(pit_reward=-100)


def new_grid(rows: int, cols: int) -> GridWorld:
    """Return an empty grid for the user to draw in."""
    return GridWorld(generate("empty", rows, cols).cells, rules=_NEW_RULES)


def suggested_setup(world: World, algorithm: Algorithm | None = None, seed: int = 0) -> Setup:
    """Return an algorithm, by default the world's own choice, with parameters to suit the world."""
    author = ALGORITHMS.get(str(world.suggested.get("algorithm")), ALGORITHMS["q-learning"])
    chosen, suggested = algorithm or author, world.suggested
    # A predictor's policy brings noise of its own, and a user's code has its own defaults.
    if _is_calm(world) and not (suggested or chosen.takes_policy or chosen.is_users):
        suggested = _WITHOUT_NOISE
    parameters = chosen.resolve(_carried(suggested, author, chosen))
    return Setup(chosen, parameters, seed, filled={**parameters, "algorithm": author.name})


def _is_calm(world: World) -> bool:
    """Whether it is a grid that leaves neither moves nor rewards to chance."""
    if not isinstance(world, GridWorld):
        return False
    rules = world.rules
    return not (
        rules.slip or rules.gusts or rules.reward_sd or (world.cells["reward_sd"] > 0).any()
    )


def setup_for(world: World, last: Setup) -> Setup:
    """Return the setup for a world just opened: the user's code, its suggestion, or the last."""
    last, algorithm = _without_tables(last), last.algorithm
    if algorithm.is_agent:
        return last
    if not (world.suggested or algorithm.is_unrun):
        return last if algorithm.is_users_rule else _users_choices(world, last)
    if not algorithm.is_users_rule or algorithm.is_unrun:
        return suggested_setup(world, seed=last.seed)
    suggested = suggested_setup(world, algorithm, last.seed)
    assert isinstance(algorithm, RuleAlgorithm)
    own = {
        each.name: last.parameters[each.name] for each in algorithm.declaration.parameters.values()
    }
    return replace(suggested, parameters={**suggested.parameters, **own})


def _without_tables(setup: Setup) -> Setup:
    """Return a setup without what only its own world has: starting tables, the book's policy."""
    declared, values = setup.algorithm.parameters, setup.parameters
    usual = {
        each.name: each.default
        for each in declared
        if isinstance(values[each.name], GivenTable) or values[each.name] == "book"
    }
    earlier = tuple(map(_without_tables, setup.earlier))
    if not usual and earlier == setup.earlier:
        return setup
    cleared = changed(setup.algorithm, values, usual)
    # What the world had filled in is still not the user's choice.
    filled = {name: cleared[name] for name in cleared if values[name] == setup.filled.get(name)}
    return replace(setup, parameters=cleared, earlier=earlier, filled={**setup.filled, **filled})


def changed(
    algorithm: Algorithm, parameters: Mapping[str, Value], changes: Mapping[str, Any]
) -> dict[str, Value]:
    """Return the parameters with some changed. The step sizes follow a new representation."""
    values = algorithm.resolve({**parameters, **changes})
    before, after = (algorithm.representation(each).rate_scale for each in (parameters, values))
    for name in (algorithm.engines_parameters(values).keys() & RATES) - changes.keys():
        values[name] = rescaled(values[name], after / before)
    return values


def _users_choices(world: World, last: Setup) -> Setup:
    """Return what the user chose of the last setup, with the rest filled in for this world."""
    was_filled, parameters = last.filled, last.parameters
    chosen = {name: each for name, each in parameters.items() if each != was_filled.get(name)}
    if not chosen and last.algorithm.name == was_filled.get("algorithm"):
        return suggested_setup(world, seed=last.seed)
    fresh = suggested_setup(world, last.algorithm)
    return replace(last, parameters={**fresh.parameters, **chosen}, filled=fresh.filled)


def switched(setup: Setup, algorithm: Algorithm, world: World) -> Setup:
    """Return a learner with another algorithm, and each parameter as the user last had it."""
    fresh = suggested_setup(world, algorithm)
    parameters, filled = dict(fresh.parameters), dict(fresh.filled)
    visited, table = [*setup.earlier, replace(setup, earlier=())], None
    for each in visited:
        carried = _carried(each.parameters, each.algorithm, algorithm)
        if _has_filled_alpha(each):
            carried.pop("alpha", None)
        elif "alpha" in carried:
            filled.pop("alpha", None)
        parameters = _taking(algorithm, parameters, carried, each)
        if each.algorithm.takes_policy and algorithm.takes_policy:
            table = each.policy_table
    earlier = tuple(each for each in visited if each.algorithm.title != algorithm.title)
    resolved = algorithm.resolve(parameters)
    return Setup(algorithm, resolved, setup.seed, setup.policy_file, table, earlier, filled)


def _has_filled_alpha(setup: Setup) -> bool:
    """Whether α is as the window chose it for this algorithm, which need not suit the next."""
    if "alpha" not in setup.filled:
        return False
    represent = setup.algorithm.representation
    factor = represent(setup.parameters).rate_scale / represent(setup.filled).rate_scale
    return setup.parameters["alpha"] == rescaled(setup.filled["alpha"], factor)


def _taking(
    algorithm: Algorithm, own: Mapping[str, Value], carried: Mapping[str, Value], source: Setup
) -> dict[str, Value]:
    """Return `own` with what is carried over. Step sizes suit the representation that results."""
    values = changed(algorithm, own, carried)
    before = source.algorithm.representation(source.parameters).rate_scale
    factor = algorithm.representation(values).rate_scale / before
    return values | {name: rescaled(carried[name], factor) for name in carried.keys() & RATES}


def rival_of(setup: Setup, algorithm: Algorithm, world: World) -> Setup:
    """Return another algorithm with every setting that it shares with this learner."""
    rival = switched(setup, algorithm, world)
    if algorithm.takes_policy != setup.algorithm.takes_policy:
        return rival
    shared = {name: setup.parameters[name] for name in SHARED if name in setup.parameters}
    return replace(rival, parameters=_taking(algorithm, rival.parameters, shared, setup))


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
                telling = setting_text(parameter, values[twins.index(setup)])
        names.append(f"{telling} · {title}" if len(twins) > 1 else title)
    return names


def _bare_name(setup: Setup) -> str:
    return setup.algorithm.name.lower().replace("_", "-")


def setting_text(parameter: Parameter, value: Value) -> str:
    """Return a setting in few words, such as "α = 0.5"."""
    if isinstance(value, str):
        return tr(parameter.choices[value]) if parameter.choices else value
    if isinstance(value, bool):
        return f"{tr(parameter.label)} {'✓' if value else '✗'}"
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
