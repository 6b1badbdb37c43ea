"""What the Python calls accept for a world, an algorithm and a policy."""

import os
from collections.abc import Mapping
from dataclasses import replace
from numbers import Number
from pathlib import Path
from typing import Any, NamedTuple

from gridstudio.api.results import NO_WORLD, Result, require_world
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import FILE_PARAMETERS, expanded, with_encoding
from gridstudio.core.text import did_you_mean, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.representation import FEATURES
from gridstudio.engine.rules.rule import Rule
from gridstudio.files.safe import PathLike, at
from gridstudio.files.user_tables.action_order import ActionNames, ActionOrder
from gridstudio.files.worlds.loading import Loaded, read_world
from gridstudio.mdp.model import Mdp
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.world.edits import World
from gridstudio.world.rules import RULES

WorldLike = World | Loaded | CompiledWorld | Mdp | PathLike
AlgorithmLike = str | Algorithm | Rule | type
NAMED_POLICIES = ("random", "optimal", "painted", "book")
# The parameters that may be the table that a run starts from.
STARTS = ("initial", "initial_policy")
# Scripts pass these to every algorithm alike, so one that lacks them only warns.
_COMMON = ("alpha", "epsilon")


class Settings(NamedTuple):
    parameters: dict[str, Any]
    policy_table: Floats | None
    notes: list[str]


def to_compiled_world(
    world: WorldLike, progress: Progress = no_progress
) -> tuple[CompiledWorld, list[str]]:
    """Return the world with its MDP, and notes on what reading it had to assume."""
    if isinstance(world, str | os.PathLike):
        world = read_world(world, progress=progress)
    elif is_environment(world):
        world = _from_environment(world, progress)
    if isinstance(world, Loaded):
        return CompiledWorld.of(world.world), list(world.notes)
    if isinstance(world, Mdp):
        return CompiledWorld(NO_WORLD, world), []
    if isinstance(world, World):
        return CompiledWorld.of(world), list(world.import_notes)
    if isinstance(world, CompiledWorld):
        return world, []
    raise InputError(
        tr("Give a world, a preset's name or a path, not {kind}.", kind=type(world).__name__)
    )


def is_environment(world: Any) -> bool:
    return not isinstance(world, type) and (hasattr(world, "unwrapped") or hasattr(world, "P"))


def no_gamma_note() -> str:
    return tr("An environment has no discount, and none was given, so gamma is 1.")


def _from_environment(env: Any, progress: Progress) -> Loaded:
    """An environment as a world with its numbering. One of ours is the world it was made of."""
    from gridstudio.files.importers.gym_table import read_environment

    if isinstance(own := getattr(env, "compiled", None), CompiledWorld):
        return Loaded(own.world, [], False)
    notes: list[str] = []
    world = read_environment(env, notes, progress)
    own = getattr(getattr(env, "unwrapped", env), "compiled", None)
    if isinstance(own, CompiledWorld):  # its wrappers have been seen to change nothing
        return Loaded(own.world, notes, False)
    return Loaded(world, [*notes, no_gamma_note()], False)


def to_settings(
    compiled: CompiledWorld,
    algorithm: Algorithm,
    given: Mapping[str, Any],
    progress: Progress = no_progress,
) -> Settings:
    """Return the parameters for a run: `given`, with its policy read and unused ones dropped.

    `actions`, if it is among them, is the order of the policy's numbered actions.
    """
    parameters = {name: value for name, value in given.items() if value is not None}
    actions = parameters.pop("actions", None)
    refuse_bad_order(compiled, actions)
    refuse_rules(parameters, algorithm)
    notes, table = drop_unused(parameters, algorithm), None
    if "policy" in parameters and algorithm.takes_policy:
        parameters["policy"], table = to_policy(
            compiled, parameters["policy"], progress, actions, notes
        )
    for name in STARTS:
        if name in parameters and algorithm.accepts(name):
            parameters[name] = to_start(compiled, name, parameters[name], progress, actions, notes)
    if FEATURES.name in parameters and takes_features(algorithm):
        parameters[FEATURES.name] = to_features(
            compiled, parameters[FEATURES.name], progress, notes
        )
    return Settings(parameters, table, notes)


def takes_features(algorithm: Algorithm) -> bool:
    return algorithm.parameter_fields.get(FEATURES.name) == FEATURES.name


def to_features(compiled: CompiledWorld, given: Any, progress: Progress, notes: list[str]) -> Any:
    """Return the value of `features`: a word as it is, or the matrix of an object or a file."""
    is_choice = isinstance(given, str) and given.strip().lower() in FEATURES.choices
    if is_choice or isinstance(given, Number) or _is_word(given, FEATURES.name, compiled):
        return given
    from gridstudio.files.user_tables.feature_matrix import feature_matrix

    with at(FEATURES.name):
        return feature_matrix(given, _named_world(compiled), compiled.mdp, notes, progress)


def to_start(
    compiled: CompiledWorld,
    name: str,
    given: Any,
    progress: Progress,
    actions: ActionNames,
    notes: list[str],
) -> Any:
    """Return the value of one of `STARTS`: a word as it is, or the table of an object or a file."""
    if isinstance(given, GivenTable | Number) or _is_word(given, name, compiled):
        return given
    if name == "initial_policy":
        policy, table = to_policy(compiled, given, progress, actions, notes)
        return GivenTable(compiled.policy(policy, 0.0, table, progress))
    from gridstudio.files.user_tables.starting import starting_values

    if isinstance(given, Result):
        given = given.own_table
    with at(name):
        return starting_values(
            given, _named_world(compiled), compiled.mdp, notes, progress, actions
        )


def _is_word(given: Any, name: str, compiled: CompiledWorld) -> bool:
    """Whether it is one of the parameter's own choices, or a mistyped one."""
    if not isinstance(given, str):
        return False
    word = given.strip().lower()
    if name == "initial_policy" and word in (*NAMED_POLICIES, *compiled.named_policies):
        return False
    is_path = os.path.lexists(given) or Path(given).suffix or len(Path(given).parts) > 1
    return word in ("zero", "constant", "random", "uniform") or not (is_path or not _is_name(given))


def with_encoded_files(
    encoding: str | None, parameters: dict[str, Any], *sources: Any
) -> list[Any]:
    """Give the files among `parameters` their encoding, and return `sources` with theirs."""
    names = [name for name in FILE_PARAMETERS if name in parameters]
    encoded = with_encoding(encoding, *(parameters[name] for name in names), *sources)
    parameters.update(zip(names, encoded, strict=False))
    return encoded[len(names) :]


def refuse_bad_order(compiled: CompiledWorld, actions: ActionNames) -> None:
    """Raise InputError for an order of actions that is none, even if nothing is read by it."""
    if actions is not None:
        ActionOrder(require_world(compiled), actions)


def refuse_rules(parameters: Mapping[str, Any], algorithm: Algorithm | None) -> None:
    for name in (rule.name for rule in RULES):
        if name in parameters and not (algorithm and algorithm.accepts(name)):
            raise InputError(tr("{name} belongs to the world: give it to load.", name=name))


def drop_unused(parameters: dict[str, Any], algorithm: Algorithm | None) -> list[str]:
    """Remove the alpha or epsilon that `algorithm`, or an exact solution, has no use for."""
    owner = algorithm.name if algorithm else tr("An exact solution")
    unused = [n for n in _COMMON if n in parameters and not (algorithm and algorithm.accepts(n))]
    for name in unused:
        del parameters[name]
    return [tr("{owner} has no {name}, so it is ignored.", owner=owner, name=n) for n in unused]


def to_policy(
    compiled: CompiledWorld,
    policy: Any,
    progress: Progress = no_progress,
    actions: ActionNames = None,
    notes: list[str] | None = None,
    partial: bool = False,
) -> tuple[str, Floats | None]:
    """Return the value of the `policy` parameter, and its table unless it is a named policy.

    `actions` is the order of its numbered actions. What was assumed of them is added to `notes`.
    With `partial`, a state that it leaves out gets a row of zeros.
    """
    if isinstance(policy, Result):
        if policy.greedy_policy.shape != compiled.mdp.allowed.shape:
            raise InputError(
                tr("That result is for a world of another size, moves, flowers or keys.")
            )
        return "last-run", policy.greedy_policy
    if isinstance(policy, str) and policy.strip().lower() in NAMED_POLICIES:
        return policy.strip().lower(), None
    if isinstance(policy, str) and policy.strip().lower() in compiled.named_policies:
        return "file", compiled.named_policies[policy.strip().lower()]
    from gridstudio.files.user_tables.policy_file import policy_from_object, read_policy

    is_path = isinstance(policy, os.PathLike) or (isinstance(policy, str) and _is_name(policy))
    world = require_world(compiled) if is_path or actions is not None else _named_world(compiled)
    order = ActionOrder(world, actions)
    if is_path:
        _require_file(policy, compiled)
        table = read_policy(policy, world, compiled.mdp, progress, order, partial)
    else:
        with at("policy"):
            table = policy_from_object(policy, world, compiled.mdp, order, partial)
    if notes is not None:
        notes += order.notes
    return "file", table


def _is_name(text: str) -> bool:
    """Whether text names a file or a policy, and is not itself a grid of arrows."""
    return "\n" not in text and (os.path.lexists(text) or not set(text) & set("↑→↓←"))


def _require_file(policy: PathLike, compiled: CompiledWorld) -> None:
    path = expanded(policy)
    if not path.suffix and not os.path.lexists(path):
        known = [name for name in NAMED_POLICIES if name != "book" or compiled.named_policies]
        known += [*compiled.named_policies, "FILE.csv"]
        problem = tr("There is no policy or file '{name}'.", name=policy)
        raise InputError(f"{problem} {did_you_mean(str(policy), known)}")


def _named_world(compiled: CompiledWorld) -> World:
    """The world, or for a bare MDP one whose states and actions are named by number."""
    if compiled.world is not NO_WORLD:
        return compiled.world
    states, actions = (tuple(map(str, range(count))) for count in compiled.mdp.allowed.shape)
    return replace(NO_WORLD, state_names=states, actions=actions)
