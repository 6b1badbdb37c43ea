"""`gridstudio list`: the presets and the algorithms, or all about one of them or a user's rule."""

import re
import textwrap
from argparse import ArgumentParser, Namespace

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli import train
from gridstudio.cli.algorithm_options import describe, load_users_agent, option_for
from gridstudio.cli.output import add_output_options, print_json
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.files.worlds.presets import PRESETS, preset_name, preset_suggestion, preset_summary

_WIDTH = 100


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="an algorithm, a preset, a saved run or a run.toml"
    )
    parser.add_argument(
        "--agent", metavar="FILE.py:NAME", help="load your rule or class, and show it"
    )
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    name = args.name and preset_name(args.name)
    if args.agent and name:
        raise InputError("Give NAME or --agent, not both.")
    if name in PRESETS:
        _show_preset(name, args.json)
    elif args.agent:
        _show_algorithm(load_users_agent(args.agent), args.json)
    elif name:
        _show_algorithm(ALGORITHMS.get(name) or _recorded_algorithm(args.name), args.json)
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


def _show_preset(name: str, as_json: bool) -> None:
    summary = preset_summary(name)
    if as_json:
        print_json(summary._asdict() | {"suggested": preset_suggestion(name)})
        return
    print(summary.title, textwrap.fill(summary.description, _WIDTH), sep="\n")
    print(f"Suggested: {_suggestion(name) or 'nothing'}")


def _show_algorithm(algorithm: Algorithm, as_json: bool) -> None:
    formula, code = algorithm.shown_formula, algorithm.code or None
    if as_json:
        about = {"title": algorithm.title, "summary": algorithm.summary}
        print_json(about | {"formula": formula, "code": code, "parameters": algorithm.resolve({})})
        return
    print(f"{algorithm.title} ({algorithm.family.value})\n{algorithm.summary}\n")
    for block in filter(None, (formula, code)):
        print(textwrap.indent(block.rstrip(), "  "), end="\n\n")
    training = ArgumentParser()
    train.configure(training)
    for parameter in algorithm.parameters:
        _print_entry(option_for(training, parameter.name), describe(parameter), 22)


def _print_all() -> None:
    print("Presets, with what --suggested would use")
    for name in PRESETS:
        summary = preset_summary(name)
        print(f"  {name:20}{summary.title:30} {_suggestion(name)}".rstrip())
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
