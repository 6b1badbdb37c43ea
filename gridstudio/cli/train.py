"""`gridstudio train`: let an algorithm learn a world, or go on with a saved run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    add_run_code_option,
    algorithm_from_options,
    parameters_from_options,
    typed_parameters,
)
from gridstudio.cli.output import (
    add_output_options,
    outputs_from_options,
    progress_bar,
    stray_prints_aside,
)
from gridstudio.cli.world_options import add_world_options, changes_world, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.api.train import Training
    from gridstudio.world.edits import World


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--episodes", metavar="N", help="for a sweeping planner, sweeps")
    length.add_argument("--steps", metavar="N", help="for a sweeping planner, backups")
    add_algorithm_options(parser)
    add_output_options(parser)
    add_run_code_option(parser)
    parser.add_argument("--log", metavar="FILE.csv", help="write every step, as replay reads them")
    parser.add_argument(
        "--save", metavar="FILE.gsrun", help="keep the run; give this file as WORLD to go on"
    )


def run(args: Namespace) -> int:
    from gridstudio.cli.summary import report, trained_facts
    from gridstudio.files.worlds.loading import is_saved_run

    with progress_bar("Training") as progress, stray_prints_aside(args.json):
        saved = is_saved_run(args.world)
        result = _go_on(args, progress) if saved else _begin(args, progress)
        if args.out:
            result.export_by(outputs_from_options(args), args.out)
        if args.save:
            result.save(args.save, overwrite=args.overwrite)
        if args.log:
            result.export_log(args.log, overwrite=args.overwrite)
        facts = trained_facts(result)
    report(result, facts, args.json, [args.out, args.save, args.log])
    return 0


def _begin(args: Namespace, progress: Progress) -> "Training":
    from gridstudio.api.train import train
    from gridstudio.files.runs.run_file import check_savable

    loaded = world_from_options(args, progress)
    algorithm = algorithm_from_options(args, loaded.world)
    if args.save:
        check_savable(algorithm)
    if algorithm.moves and args.episodes is None and args.steps is None:
        raise InputError(tr("Say how long to train: give --episodes N or --steps N."))
    given = parameters_from_options(args, loaded.world, algorithm)
    _check_outputs(args, loaded.world, progress)
    return train(
        loaded, algorithm, args.episodes, args.steps, args.seed, progress=progress, **given
    )


def _go_on(args: Namespace, progress: Progress) -> "Training":
    from gridstudio.api.open_run import open_run

    chosen = args.algorithm or args.agent or args.seed or args.suggested
    if chosen or changes_world(args) or typed_parameters(args):
        raise InputError(tr("A saved run goes on with its own world, algorithm and parameters."))
    result = open_run(args.world, run_code=args.run_code, progress=progress)
    _check_outputs(args, result.compiled.world, progress)
    return result.advance(args.episodes, args.steps)


def _check_outputs(args: Namespace, world: "World", progress: Progress) -> None:
    from gridstudio.files.overwriting import check_distinct
    from gridstudio.files.runs.export import export_names

    outputs, names = outputs_from_options(args), export_names(world)
    if args.log:
        outputs.check_file(args.log, "log", args.out)
    if args.save:
        outputs.check_file(args.save, "run", args.out)
    paths = [path for path in (args.out, args.log, args.save) if path]
    if args.out:
        outputs.check_folder(args.out, names, progress)
        paths += [Path(args.out, name) for name in names]
    check_distinct(paths)
