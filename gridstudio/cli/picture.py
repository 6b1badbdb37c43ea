"""`gridstudio picture`: a world, its values or a run as a picture or an animation."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    add_length_options,
    add_run_code_option,
    algorithm_from_options,
    parameters_from_options,
    refuse_options_for_saved_run,
    typed_parameters,
)
from gridstudio.cli.output import (
    add_output_options,
    add_overwrite_option,
    outputs_from_options,
    print_json,
    print_warnings,
    progress_bar,
)
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.api.picture_panels import Source
    from gridstudio.api.results import Result


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    add_run_code_option(parser)
    parser.epilog = "In place of WORLD, give a run.toml or a saved .gsrun to draw that run."
    parser.add_argument(
        "--out", metavar="FILE", required=True, help=".png, .svg, .pdf, or .gif to animate a run"
    )
    add_overwrite_option(parser)
    parser.add_argument(
        "--pane",
        metavar="PANE",
        help="world, values, world-values, q, progress or all; "
        "with --features, also fits, features or weights",
    )
    parser.add_argument(
        "--view",
        metavar="VIEW",
        default="learned",
        help="learned, exact, error, visits or wrong; "
        "with --features, also truth, best-fit, td-fit, change or replay",
    )
    parser.add_argument("--page", metavar="N", default=1, help="of the features; default: 1")
    parser.add_argument(
        "--colour", metavar="BY", default="loss", help="colour the q pane by loss or by value"
    )
    parser.add_argument(
        "--layers",
        metavar="NAMES",
        help="some of values,arrows,numbers,wind,rewards,visits,groups (all but visits)",
    )
    parser.add_argument(
        "--slice", metavar="AXIS=VALUE,...", help="of states with three or more coordinates"
    )
    parser.add_argument(
        "--graph",
        action=BooleanOptionalAction,
        help="draw a table MDP as a graph, or by its coordinates",
    )
    parser.add_argument("--title", metavar="TEXT", default="", help="a heading above the pane")
    parser.add_argument("--frames", metavar="N", default=60, help="of a GIF; default: 60")
    parser.add_argument("--fps", metavar="N", default=8, help="of a GIF; default: 8")
    add_output_options(parser, out=False)
    add_length_options(parser)
    add_algorithm_options(parser)


def run(args: Namespace) -> int:
    from gridstudio.api.picture_panels import PANE
    from gridstudio.api.pictures import PAGE, display_of, lens_of, save_animation, save_picture

    suffix = Path(args.out).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise InputError(tr("--out must end in .png, .svg, .pdf or .gif: {path}", path=args.out))
    pane = str(PANE.parse(args.pane or ("all" if suffix == ".gif" else "values")))
    lens_of(args.view, pane, args.out)
    page = PAGE.parse_int(args.page)
    drawn = {"colour": args.colour, "layers": args.layers}
    display_of(**drawn)  # refused before a long run, not after it
    drawn |= {"slice": args.slice, "graph": args.graph}
    outputs_from_options(args).check_file(args.out, "picture")
    notes: list[str] = []
    with progress_bar("Drawing") as progress:
        source = _source(args, pane, notes, progress)
        if suffix == ".gif":
            options = {"frames": args.frames, "fps": args.fps, "overwrite": args.overwrite}
            save_animation(source, args.out, pane, progress=progress, **drawn, **options)
        else:
            options = {"view": args.view, "title": args.title, "overwrite": args.overwrite}
            save_picture(source, args.out, pane, page=page, progress=progress, **drawn, **options)
    if args.json:
        print_json({"out": args.out, "pane": pane, "warnings": notes})
    else:
        print(f"Wrote {args.out}.")
        print_warnings(notes)
    return 0


def _source(args: Namespace, pane: str, notes: list[str], progress: Progress) -> "Source":
    from gridstudio.api.pictures import view_of
    from gridstudio.api.solve import solve
    from gridstudio.api.train import train

    chosen = args.algorithm or args.agent or args.suggested
    timed = args.episodes is not None or args.steps is not None
    if recorded := _recorded(expanded(args.world), args.run_code, progress):
        refuse_options_for_saved_run(args)
        if timed:
            raise InputError(tr("A recorded run is drawn as it is. To go on with it, use train."))
        return recorded.picture_source()
    loaded = world_from_options(args, progress)
    notes += loaded.notes
    view_of(loaded.world, args.slice, args.graph)  # refused before a long run too
    if not (chosen or timed):
        if pane == "world" and not typed_parameters(args):
            return loaded.world
        given = parameters_from_options(args, loaded.world, None)
        return solve(loaded, progress=progress, **given).picture_source()
    algorithm = algorithm_from_options(args, loaded.world)
    given = parameters_from_options(args, loaded.world, algorithm)
    trained = train(
        loaded, algorithm, args.episodes, args.steps, args.seed, progress=progress, **given
    )
    notes += trained.run.notes
    return trained.run


def _recorded(path: Path, run_code: bool, progress: Progress) -> "Result | None":
    from gridstudio.api.open_run import open_run
    from gridstudio.api.rerun import rerun
    from gridstudio.files.safe import at, read_text
    from gridstudio.files.toml_text import from_toml
    from gridstudio.files.worlds.loading import is_saved_run

    if is_saved_run(path):
        return open_run(path, run_code=run_code, progress=progress)
    if path.suffix.lower() != ".toml" or not path.is_file():
        return None
    with at(path.name):
        task = from_toml(read_text(path)).get("task")
    if task == "compare":
        raise InputError(
            tr("This run.toml is of an experiment. 'gridstudio rerun' draws its plots.")
        )
    return rerun(path, run_code=run_code, progress=progress) if task else None
