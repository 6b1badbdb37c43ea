"""`gridstudio list`: the presets and the algorithms, or all about one of them or a user's rule."""

import re
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli import train
from gridstudio.cli.algorithm_options import describe, load_users_agent, option_for
from gridstudio.cli.output import add_output_options, add_overwrite_option, print_json
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import did_you_mean
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.files.worlds.presets import (
    PRESET_GROUPS,
    PRESETS,
    load_preset,
    preset_name,
    preset_suggestion,
    preset_summary,
)

_WIDTH = 100


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="an algorithm, a preset, a saved run or a run.toml"
    )
    parser.add_argument(
        "--agent", metavar="FILE.py:NAME", help="load your rule or class, and show it"
    )
    parser.add_argument(
        "--picture", metavar="FILE", help="draw the pseudocode and backup diagram: PNG, SVG or PDF"
    )
    parser.add_argument("--diagram-only", action="store_true", help="leave out the pseudocode")
    parser.add_argument(
        "--language", choices=("en", "zh"), type=str.lower, help="of those two; default: en"
    )
    add_overwrite_option(parser)
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    name = args.name and preset_name(args.name)
    if args.agent and name:
        raise InputError("Give NAME or --agent, not both.")
    if args.picture and (name in PRESETS or not (name or args.agent)):
        raise InputError("--picture draws an algorithm: give its NAME, or --agent.")
    if args.diagram_only and not args.picture:
        raise InputError("--diagram-only needs --picture FILE.")
    if name in PRESETS:
        _show_preset(name, args.json)
    elif args.agent:
        _show_algorithm(load_users_agent(args.agent), args)
    elif name:
        _show_algorithm(ALGORITHMS.get(name) or _recorded_algorithm(args.name), args)
    elif args.json:
        print_json({"worlds": PRESETS, "algorithms": list(ALGORITHMS)})
    else:
        _print_all()
    return 0


def _recorded_algorithm(typed: str) -> Algorithm:
    """Return the algorithm of a saved run or an export, without running any code in it."""
    from gridstudio.api.open_run import open_run
    from gridstudio.api.rerun import recipe_path
    from gridstudio.files.runs.recipe import read_recipe
    from gridstudio.files.runs.rule_section import algorithm_from_dict

    path = recipe_path(typed)
    if re.search(r"\.py(:\w+)?$", typed, re.IGNORECASE):
        raise InputError(f"Showing a rule runs its file. To allow that, write: --agent {typed}")
    if not path.is_file():
        nearest = did_you_mean(preset_name(typed), [*ALGORITHMS, *PRESETS])
        raise InputError(f"There is no algorithm or preset '{typed}'. {nearest}")
    if path.suffix.lower() != ".toml":
        return open_run(path).run.algorithm
    if "algorithm" not in (recipe := read_recipe(path)):
        raise InputError(f"{path.name} is not of one algorithm's run. Read it in an editor.")
    return algorithm_from_dict(recipe)


def _constants(preset: str) -> list[Parameter]:
    """A preset's own rules, with its values as their defaults."""
    world = load_preset(preset)
    built = getattr(world, "built", None)
    declared = built.builder.constants if built else ()
    return [replace(each, default=built.constants[each.name]) for each in declared if built]


def _show_preset(name: str, as_json: bool) -> None:
    summary, constants = preset_summary(name), _constants(name)
    if as_json:
        own = {"constants": {each.name: each.default for each in constants}} if constants else {}
        print_json(summary._asdict() | {"suggested": preset_suggestion(name)} | own)
        return
    print(summary.title, textwrap.fill(summary.description, _WIDTH), sep="\n")
    print(f"Suggested: {_suggestion(name) or 'nothing'}")
    if constants:
        print("Rules, for --set NAME=X:")
    for each in constants:
        _print_entry(each.name, f"{each.label}. {each.help} Default: {each.default}.", 22)


def _show_algorithm(algorithm: Algorithm, args: Namespace) -> None:
    from gridstudio.api.describe import Description

    formula, code = algorithm.shown_formula, algorithm.code or None
    described = Description(algorithm, {}, args.language)
    if args.picture:
        options = {"diagram_only": args.diagram_only, "overwrite": args.overwrite}
        described.save_picture(args.picture, **options)
    if args.json:
        about = {"title": algorithm.title, "summary": algorithm.summary, "formula": formula}
        texts = {"pseudocode": described.pseudocode, "code": code}
        print_json(about | texts | {"parameters": algorithm.resolve({})})
        return
    if args.picture:
        print(f"Wrote {args.picture}")
        return
    print(f"{algorithm.title} ({algorithm.family.value})\n{algorithm.summary}\n")
    for block in filter(None, (described.pseudocode, code)):
        print(textwrap.indent(block.rstrip(), "  "), end="\n\n")
    training = ArgumentParser()
    train.configure(training)
    for parameter in algorithm.parameters:
        _print_entry(option_for(training, parameter.name), describe(parameter), 22)


def _print_all() -> None:
    print("Presets, with what --suggested would use")
    for heading, names in PRESET_GROUPS.items():
        print(f"\n{heading}")
        for name in names:
            print(f"  {name:20}{preset_summary(name).title:30} {_suggestion(name)}".rstrip())
    for family in Family:
        print(f"\n{family.value}")
        for algorithm in ALGORITHMS.values():
            if algorithm.family is family:
                _print_entry(algorithm.name, algorithm.summary, 26)
    print("\nFor an algorithm's parameters or a preset's story: gridstudio list NAME")


def _print_entry(name: str, text: str, width: int) -> None:
    first = f"  {name:{width - 1}} "
    print(textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=" " * len(first)))


def _suggestion(preset: str) -> str:
    suggested = preset_suggestion(preset)
    words = (str(v) if name == "algorithm" else f"{name} {v}" for name, v in suggested.items())
    return ", ".join(words)
