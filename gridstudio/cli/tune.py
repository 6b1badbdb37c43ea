"""`gridstudio tune`: say why an algorithm has not learned, and find settings with which it does."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    algorithm_from_options,
    flag,
    parameters_from_options,
)
from gridstudio.cli.output import add_output_options, print_json, print_warnings, progress_bar
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

_FACTS = (
    *("algorithm", "parameters", "solved", "seeds", "steps"),
    *("advice", "causes", "cells", "trials", "warnings"),
)


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--steps", metavar="N", help="the steps in which it should learn")
    add_algorithm_options(parser)
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    from gridstudio.api.tune import tune

    if args.steps is None:
        raise InputError(tr("Say in how many steps it should learn: give --steps N."))
    with progress_bar("Trying settings") as progress:
        loaded = world_from_options(args, progress)
        algorithm = algorithm_from_options(args, loaded.world)
        given = parameters_from_options(args, loaded.world, algorithm)
        tuned = tune(loaded, algorithm, args.steps, args.seed, progress=progress, **given)
    if args.json:
        print_json({name: getattr(tuned, name) for name in _FACTS})
        return 0
    print(tuned.advice)
    if tuned.solved:
        usual = algorithm.resolve({})
        changed = [f"{flag(n)} {each}" for n, each in tuned.parameters.items() if each != usual[n]]
        print(f"\nBest for {tuned.steps:,} steps: {' '.join(changed) or 'the default settings'}")
        print(f"With these, {tuned.solved:.0%} of {tuned.seeds} fresh seeds learned.")
    elif tuned.seeds:
        print(f"\nNo setting of {tuned.algorithm} that was tried learns in {tuned.steps:,} steps.")
    print_warnings(tuned.warnings)
    return 0
