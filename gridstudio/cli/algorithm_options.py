"""A flag for every parameter that any algorithm declares."""

from argparse import SUPPRESS, ArgumentParser, Namespace, _ArgumentGroup
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from gridstudio.cli.world_options import add_actions_option, changes_world
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.engine.algorithm import Algorithm
    from gridstudio.world.edits import World

_PREFIX = "parameter_"
# For the parameters that also take a file.
_HELP = {
    "features": "How estimates are kept: table, groups, tiles, polynomial, fourier, network, book, "
    "or a file with a row of features for each state. Default: table.",
    "policy": "The policy to evaluate: random, optimal, painted, book, or a policy.csv.",
    "initial": "What the table starts at: zero, constant, random, or a file of V or Q. "
    "A high start is optimistic. Default: zero.",
    "initial_policy": "The policy that is improved from: uniform, book, or a policy.csv. "
    "Default: uniform.",
}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_parameter_options(
    parser: ArgumentParser,
    listed: Callable[["Algorithm"], bool] = lambda algorithm: True,
    also: Sequence[Parameter] = (),
) -> None:
    """Add a flag for every parameter. The help shows only `also`, and the `listed` algorithms'."""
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
        help="any parameter by its name; repeatable",
    )
    shown: dict[str, list[Parameter]] = {}
    for algorithm in ALGORITHMS.values():
        for parameter in algorithm.parameters:
            declared = shown.setdefault(parameter.name, [])
            if listed(algorithm) or any(each.name == parameter.name for each in also):
                declared.append(parameter)
    for name, declared in shown.items():
        _add_flag(group, name, max(declared, key=declared.count, default=None))


def add_agents_parameters(parser: ArgumentParser, arguments: list[str]) -> None:
    """Load each --agent among `arguments`, and give its parameters flags like a built-in's.

    One whose flag means something else already, such as `goal`, is set with --parameter.
    """
    taken = parser._option_string_actions
    if "--agent" not in taken or "--parameter" not in taken:
        return
    scout = type(parser)(prog=parser.prog, add_help=False, allow_abbrev=False)
    scout.add_argument("--agent", action="append", default=[])
    group = parser.add_argument_group("your agent's parameters")
    for place in scout.parse_known_args(arguments)[0].agent:
        for parameter in load_users_agent(place).parameters:
            if flag(parameter.name) not in taken:
                _add_flag(group, parameter.name, parameter)


def _add_flag(group: _ArgumentGroup, name: str, shown: Parameter | None) -> None:
    text = describe(shown).replace("%", "%%") if shown else SUPPRESS
    group.add_argument(flag(name), dest=_PREFIX + name, metavar="X", help=text)


def option_for(parser: ArgumentParser, name: str) -> str:
    """Return how a command takes this parameter: by its flag, unless that has another meaning."""
    action = parser._option_string_actions.get(flag(name))
    return flag(name) if not action or action.dest == _PREFIX + name else f"--parameter {name}=X"


def add_agent_option(parser: ArgumentParser) -> None:
    parser.add_argument("--agent", metavar="FILE.py:NAME", help="run your own rule or agent class")


def add_run_code_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--run-code", action="store_true", help="let the rule that a saved run holds be run"
    )


def add_algorithm_options(parser: ArgumentParser) -> None:
    """Add the options that choose one algorithm or a user's agent, its seed and parameters."""
    parser.add_argument("--algorithm", metavar="NAME", help="see 'gridstudio list'")
    add_agent_option(parser)
    add_seed_option(parser)
    add_parameter_options(parser)


def add_seed_option(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="S", default=0, help="default: 0")


def describe(parameter: Parameter) -> str:
    if parameter.name in _HELP and parameter.choices:
        return _HELP[parameter.name]
    choices = f" One of: {', '.join(parameter.choices)}." if parameter.choices else ""
    return f"{parameter.help}{choices} Default: {parameter.default}."


def typed_parameters(args: Namespace) -> dict[str, str]:
    """Return the flags that were given, by parameter name, as typed."""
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
    """Return the flags, laid over the world's suggestions if those were asked for and apply."""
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
        return load_users_agent(args.agent)
    name = args.algorithm or (args.suggested and world.suggested.get("algorithm"))
    if not name:
        raise InputError(tr("Give --algorithm NAME, such as q-learning. See 'gridstudio list'."))
    return find_algorithm(str(name))


def refuse_options_for_saved_run(args: Namespace) -> None:
    """Raise InputError if any option would change the world, the algorithm or its parameters."""
    chosen = args.algorithm or args.agent or args.seed or args.suggested
    if chosen or changes_world(args) or typed_parameters(args):
        raise InputError(tr("A recorded run has its own world, algorithm and parameters."))


def add_length_options(parser: ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--episodes", metavar="N", help="for a sweeping planner, sweeps")
    length.add_argument("--steps", metavar="N", help="for a sweeping planner, backups")


def load_users_agent(place: str) -> "Algorithm":
    from gridstudio.runs.agents.loading import load_agent

    return load_agent(place)
