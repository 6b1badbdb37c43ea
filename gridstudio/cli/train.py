"""`gridstudio train`: let an algorithm learn a world, or go on with a saved run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    add_length_options,
    add_run_code_option,
    algorithm_from_options,
    parameters_from_options,
    refuse_options_for_saved_run,
)
from gridstudio.cli.output import add_output_options, outputs_from_options, progress_bar
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.api.train import Training
    from gridstudio.runs.run import Run
    from gridstudio.world.edits import World


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    add_length_options(parser)
    add_algorithm_options(parser)
    add_output_options(parser)
    add_run_code_option(parser)
    parser.add_argument("--rewind", metavar="N", help="then go back to just after step N")
    parser.add_argument("--explain", action="store_true", help="show the last update's working")
    parser.add_argument("--log", metavar="FILE.csv", help="write every step, as replay reads them")
    parser.add_argument(
        "--save", metavar="FILE.gsrun", help="keep the run; give this file as WORLD to go on"
    )


def run(args: Namespace) -> int:
    from gridstudio.api.results import to_count
    from gridstudio.cli.summary import report, trained_facts
    from gridstudio.files.worlds.loading import is_saved_run

    with progress_bar("Training") as progress:
        saved, rewind = is_saved_run(args.world), to_count("rewind", args.rewind)
        result = _go_on(args, progress) if saved else _begin(args, progress)
        if rewind is not None:
            result.rewind(rewind)
        if args.out:
            result.export_by(outputs_from_options(args), args.out)
        if args.save:
            result.save(args.save, overwrite=args.overwrite)
        if args.log:
            result.export_log(args.log, overwrite=args.overwrite)
        facts = trained_facts(result)
        if args.explain:
            facts["explanation"] = result.explain()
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
    _check_outputs(args, loaded.world, None, progress)
    result = train(loaded, algorithm, steps=0, seed=args.seed, progress=progress, **given)
    if result.weights is not None:  # which make one more file
        _check_outputs(args, loaded.world, result.run, progress)
    return result.advance(args.episodes, args.steps)


def _go_on(args: Namespace, progress: Progress) -> "Training":
    from gridstudio.api.open_run import open_run

    refuse_options_for_saved_run(args)
    result = open_run(args.world, run_code=args.run_code, progress=progress)
    _check_outputs(args, result.compiled.world, result.run, progress)
    only_looking = args.explain or args.rewind is not None
    if only_looking and args.episodes is None and args.steps is None:
        return result
    return result.advance(args.episodes, args.steps)


def _check_outputs(args: Namespace, world: "World", run: "Run | None", progress: Progress) -> None:
    from gridstudio.files.overwriting import check_distinct
    from gridstudio.files.runs.export import export_names

    outputs, names = outputs_from_options(args), export_names(world, run)
    if args.log:
        outputs.check_file(args.log, "log", args.out)
    if args.save:
        outputs.check_file(args.save, "run", args.out)
    paths = [path for path in (args.out, args.log, args.save) if path]
    if args.out:
        outputs.check_folder(args.out, names, progress)
        paths += [Path(args.out, name) for name in names]
    check_distinct(paths)
