"""A flag for every parameter that any algorithm declares."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gridstudio.cli.world_options import add_actions_option
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.engine.algorithm import Algorithm
    from gridstudio.world.edits import World

_PREFIX = "parameter_"
_POLICY_HELP = "The policy to evaluate: random, optimal, painted, or a policy.csv."


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_parameter_options(
    parser: ArgumentParser, listed: Callable[["Algorithm"], bool] = lambda algorithm: True
) -> None:
    """Every flag is accepted, but the help shows only those of the `listed` algorithms."""
    from gridstudio.algorithms.registry import ALGORITHMS

    add_actions_option(parser, dest=_PREFIX + "actions")
    group = parser.add_argument_group(
        "the algorithm's parameters", "'gridstudio list NAME' shows which of these one takes."
    )
    group.add_argument(
        "--suggested",
        action="store_true",
        help="start from the algorithm and parameters that the world suggests",
    )
    group.add_argument(
        "--parameter",
        metavar="NAME=X",
        action="append",
        dest="named_parameters",
        help="any parameter by its name, such as one of your own agent's; repeatable",
    )
    shown: dict[str, list[Parameter]] = {}
    for algorithm in ALGORITHMS.values():
        for parameter in algorithm.parameters:
            shown.setdefault(parameter.name, []).extend([parameter] * listed(algorithm))
    for name, declared in shown.items():
        commonest = max(declared, key=declared.count, default=None)
        text = describe(commonest).replace("%", "%%") if commonest else SUPPRESS
        group.add_argument(flag(name), dest=_PREFIX + name, metavar="X", help=text)


def add_agent_option(parser: ArgumentParser) -> None:
    parser.add_argument("--agent", metavar="FILE.py:NAME", help="run your own rule or agent class")


def add_run_code_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--run-code", action="store_true", help="let the rule that a saved run holds be run"
    )


def add_algorithm_options(parser: ArgumentParser) -> None:
    """One algorithm or the user's own agent, its seed, and its parameters."""
    parser.add_argument("--algorithm", metavar="NAME", help="see 'gridstudio list'")
    add_agent_option(parser)
    add_seed_option(parser)
    add_parameter_options(parser)


def add_seed_option(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="S", default=0, help="default: 0")


def describe(parameter: Parameter) -> str:
    if parameter.name == "policy":
        return _POLICY_HELP
    choices = f" One of: {', '.join(parameter.choices)}." if parameter.choices else ""
    return f"{parameter.help}{choices} Default: {parameter.default}."


def typed_parameters(args: Namespace) -> dict[str, str]:
    """The flags that were given, by parameter name, as typed."""
    flags = {name: value for name, value in vars(args).items() if name.startswith(_PREFIX)}
    typed = {name.removeprefix(_PREFIX): each for name, each in flags.items() if each is not None}
    for given in getattr(args, "named_parameters", None) or ():
        name, equals, value = given.partition("=")
        if not equals:
            raise InputError(tr("Write --parameter NAME=VALUE, not '{given}'.", given=given))
        typed[name.strip()] = value
    return typed


def parameters_from_options(
    args: Namespace, world: "World", algorithm: "Algorithm | None"
) -> dict[str, Any]:
    """The flags, over those of the world's suggestions that were asked for and that apply."""
    suggested = world.suggested if args.suggested and algorithm else {}
    fitting = {name: suggested[name] for name in suggested if algorithm and algorithm.accepts(name)}
    # A controller's epsilon is for exploring; for a predictor it would soften the policy.
    if algorithm and algorithm.takes_policy and "policy" not in suggested:
        fitting.pop("epsilon", None)
    return fitting | typed_parameters(args)


def algorithm_from_options(args: Namespace, world: "World") -> "Algorithm":
    from gridstudio.algorithms.registry import find_algorithm

    if args.agent and args.algorithm:
        raise InputError(tr("Give --algorithm or --agent, not both."))
    if args.agent:
        return load_own_agent(args.agent)
    name = args.algorithm or (args.suggested and world.suggested.get("algorithm"))
    if not name:
        raise InputError(tr("Give --algorithm NAME, such as q-learning. See 'gridstudio list'."))
    return find_algorithm(str(name))


def load_own_agent(place: str) -> "Algorithm":
    from gridstudio.runs.agents.loading import load_agent

    return load_agent(place)
