"""`gridstudio list`: the presets and the algorithms, or all about one of them."""

import textwrap
from argparse import ArgumentParser, Namespace
from typing import Any

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli.algorithm_options import describe, flag
from gridstudio.cli.output import add_output_options, print_json
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.files.worlds.presets import PRESETS, preset_name, preset_suggestion, preset_summary

_WIDTH = 100


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="an algorithm or a preset")
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    name = args.name and preset_name(args.name)
    if name and name not in (*ALGORITHMS, *PRESETS):
        nearest = did_you_mean(name, [*ALGORITHMS, *PRESETS])
        raise InputError(f"There is no algorithm or preset '{args.name}'. {nearest}")
    if args.json:
        print_json(_facts(name))
    elif name in ALGORITHMS:
        _print_algorithm(ALGORITHMS[name])
    elif name:
        summary = preset_summary(name)
        print(summary.title, textwrap.fill(summary.description, _WIDTH), sep="\n")
        print(f"Suggested: {_suggestion(name) or 'nothing'}")
    else:
        _print_all()
    return 0


def _facts(name: str | None) -> dict[str, Any]:
    if name in ALGORITHMS:
        algorithm = ALGORITHMS[name]
        about = {"title": algorithm.title, "summary": algorithm.summary}
        return about | {"parameters": algorithm.resolve({})}
    if name:
        return preset_summary(name)._asdict() | {"suggested": preset_suggestion(name)}
    return {"worlds": PRESETS, "algorithms": list(ALGORITHMS)}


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


def _print_algorithm(algorithm: Algorithm) -> None:
    print(f"{algorithm.title} ({algorithm.family.value})\n{algorithm.summary}")
    print(f"\n  {algorithm.shown_formula}\n")
    for parameter in algorithm.parameters:
        _print_entry(flag(parameter.name), describe(parameter), 22)


def _print_entry(name: str, text: str, width: int) -> None:
    first = f"  {name:{width}}"
    print(textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=" " * len(first)))


def _suggestion(preset: str) -> str:
    suggested = preset_suggestion(preset)
    words = (str(v) if name == "algorithm" else f"{name} {v}" for name, v in suggested.items())
    return ", ".join(words)
