"""`gridstudio replay`: feed a log of steps to a learner, and check the log's own values."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    algorithm_from_options,
    parameters_from_options,
)
from gridstudio.cli.output import add_output_options, outputs_from_options, progress_bar
from gridstudio.cli.world_options import add_world_options, world_from_options


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument(
        "steps_log",
        metavar="LOG.csv",
        help="episode,row,col,action,next_row,next_col, and optionally reward and value",
    )
    add_algorithm_options(parser)
    add_output_options(parser)


def run(args: Namespace) -> int:
    from gridstudio.api.replay import replay
    from gridstudio.cli.summary import report, trained_facts
    from gridstudio.files.runs.export import export_names

    outputs = outputs_from_options(args)
    with progress_bar("Replaying") as progress:
        loaded = world_from_options(args, progress)
        algorithm = algorithm_from_options(args, loaded.world)
        given = parameters_from_options(args, loaded.world, algorithm)
        if args.out:
            outputs.check_folder(args.out, export_names(loaded.world), progress)
        result = replay(loaded, args.steps_log, algorithm, args.seed, progress=progress, **given)
        if args.out:
            result.export_by(outputs, args.out)
        facts = trained_facts(result)
    difference = result.difference
    facts |= {"values_given": result.values_given, "difference": difference and asdict(difference)}
    report(result, facts, args.json, [args.out])
    if result.values_given and not args.json:
        print(f"\n{difference.as_text() if difference else 'No value in the log is wrong.'}")
    return 0
