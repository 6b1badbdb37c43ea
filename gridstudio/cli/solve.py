"""`gridstudio solve`: the exact answer, or a planner's."""

from argparse import ArgumentParser, Namespace

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.cli.algorithm_options import (
    add_parameter_options,
    add_seed_option,
    parameters_from_options,
)
from gridstudio.cli.output import add_output_options, outputs_from_options, progress_bar
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.engine.algorithm import Family
from gridstudio.runs.fitting import FITTING_PARAMETERS


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument(
        "--algorithm", metavar="NAME", help="a planner, in place of the exact route"
    )
    parser.add_argument("--sweeps", metavar="N", help="stop after N sweeps from zero")
    parser.add_argument(
        "--fit", metavar="X", help="with --features: td, where TD settles (default), or best"
    )
    add_seed_option(parser)
    add_output_options(parser)
    add_parameter_options(
        parser, lambda algorithm: algorithm.family is Family.PLANNING, FITTING_PARAMETERS
    )


def run(args: Namespace) -> int:
    from gridstudio.api.solve import solve
    from gridstudio.cli.summary import report, solved_facts
    from gridstudio.files.runs.export import export_names

    outputs = outputs_from_options(args)
    with progress_bar("Solving") as progress:
        loaded = world_from_options(args, progress)
        name = args.algorithm or (args.suggested and loaded.world.suggested.get("algorithm"))
        planner = find_algorithm(str(name)) if name else None
        given = parameters_from_options(args, loaded.world, planner)
        given |= {"fit": args.fit} if args.fit else {}
        if args.out:
            outputs.check_folder(args.out, export_names(loaded.world), progress)
        result = solve(
            loaded, planner, sweeps=args.sweeps, seed=args.seed, progress=progress, **given
        )
        if args.out:
            result.export_by(outputs, args.out)
        facts = solved_facts(result)
    report(result, facts, args.json, [args.out])
    return 0
