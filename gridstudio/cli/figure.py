"""`gridstudio figure`: make one of the figures of Sutton & Barto's book."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.compare import add_experiment_options, run_options, show
from gridstudio.cli.output import print_json, print_warnings, progress_bar
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.studies.experiments.catalogue import every_figure, find_any_figure
from gridstudio.studies.experiments.state_figures import StateFigure

_NO_PICTURE = "This prints the figure's numbers. Add --out DIR to get its picture."
_OF_STATE_FIGURES = {"name", "seed", "out", "overwrite", "json", "format"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help=", ".join(every_figure()))
    add_experiment_options(parser, None)


def run(args: Namespace) -> int:
    if args.name is None and args.json:
        print_json({"figures": list(every_figure())})
    elif args.name is None:
        print(*(f"{name:13}{figure.title}" for name, figure in every_figure().items()), sep="\n")
    elif isinstance(figure := find_any_figure(args.name), StateFigure):
        _show_states(figure, args)
    else:
        from gridstudio.api.comparison import run_plan
        from gridstudio.api.figure import figure_plan

        plan = figure_plan(args.name, args.runs, args.seed)
        if not (args.out or args.json):
            print_warnings([_NO_PICTURE])
        with progress_bar("Running") as progress, run_options(args) as options:
            comparison = run_plan(plan, progress=progress, **options)
        show(comparison, args)
    return 0


def _show_states(figure: StateFigure, args: Namespace) -> None:
    """Work out a figure that is a picture of states, and write it or print its numbers."""
    from gridstudio.api.state_figure_result import StateFigureResult
    from gridstudio.files.safe import check_writable

    configure(plain := ArgumentParser())
    for name, default in vars(plain.parse_args([])).items():
        if name not in _OF_STATE_FIGURES and getattr(args, name) != default:
            problem = tr("{name} is one run, and no experiment.", name=figure.name)
            raise InputError(f"{problem} {tr('It takes only --seed, --out and --format.')}")
    if args.out:
        check_writable(args.out, is_folder=True)
    with progress_bar("Running") as progress:
        result = StateFigureResult(figure, args.seed, progress)
    if args.out:
        result.export(args.out, args.format or ["png"], overwrite=args.overwrite)
    columns = {name: column.tolist() for name, column in result.columns.items()}
    if args.json:
        print_json({"figure": figure.name, "columns": columns, "out": args.out})
    elif args.out:
        print(f"Wrote {figure.name} to {args.out}.")
    else:
        print_warnings([_NO_PICTURE])
        for row in [columns, *zip(*columns.values(), strict=True)]:
            print(*(f"{each:.6g}" if isinstance(each, float) else each for each in row), sep="\t")
