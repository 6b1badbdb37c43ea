"""`gridstudio worksheet`: updates to work out by hand, and their answers, as a PDF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridstudio.cli.algorithm_options import (
    add_algorithm_options,
    algorithm_from_options,
    parameters_from_options,
)
from gridstudio.cli.output import (
    add_overwrite_option,
    outputs_from_options,
    print_warnings,
    progress_bar,
)
from gridstudio.cli.world_options import add_world_options, world_from_options


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--questions", metavar="N", default=8, help="from 1 to 100; default: 8")
    parser.add_argument("--out", metavar="FILE.pdf", required=True, help="the file to write")
    parser.add_argument(
        "--students",
        metavar="ROSTER",
        help="a sheet for each in its column student; the keys then go to FILE-key.pdf",
    )
    add_overwrite_option(parser)
    parser.add_argument("--language", choices=("en", "zh"), default="en", help="default: en")
    add_algorithm_options(parser)


def run(args: Namespace) -> int:
    from gridstudio.drawing.export.offscreen import with_qt
    from gridstudio.drawing.export.worksheet import key_path

    if Path(args.out).suffix.lower() == ".pdf":
        outputs_from_options(args).check_file(args.out, "picture")
    with_qt(_write_in_language, args)
    print(f"Wrote {args.out}" + (f" and {key_path(args.out)}" if args.students else ""))
    return 0


def _write_in_language(args: Namespace) -> bytes:
    """A catalogue lasts only as long as the application."""
    from gridstudio.gui.shell.language import apply_language

    apply_language(args.language)
    try:
        _write(args)
    finally:
        apply_language("en")
    return b""


def _write(args: Namespace) -> None:
    from gridstudio.api.worksheet import worksheet

    with progress_bar("Choosing questions") as progress:
        loaded = world_from_options(args, progress)
        algorithm = algorithm_from_options(args, loaded.world)
        given = parameters_from_options(args, loaded.world, algorithm)
        given |= {"students": args.students, "overwrite": args.overwrite, "progress": progress}
        notes = worksheet(loaded, algorithm, args.out, args.questions, args.seed, **given)
    print_warnings([*loaded.notes, *notes])
