"""`gridstudio figure`: make one of the figures of Sutton & Barto's book, or of Zhao's."""

from argparse import ArgumentParser, Namespace
from typing import Any

from gridstudio.cli.compare import add_experiment_options, run_options, show
from gridstudio.cli.output import print_json, print_warnings, progress_bar
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.studies.experiments.catalogue import every_figure, find_any_figure
from gridstudio.studies.experiments.worked_figures import WorkedFigure

_NO_PICTURE = "This prints the figure's numbers. Add --out DIR to get its picture."
_OF_WORKED_FIGURES = {"name", "seed", "out", "overwrite", "json", "format", "runs", "plot_language"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help=", ".join(every_figure()))
    add_experiment_options(parser, None)


def run(args: Namespace) -> int:
    if args.name is None and args.json:
        print_json({"figures": list(every_figure())})
    elif args.name is None:
        print(*(f"{name:13}{figure.title}" for name, figure in every_figure().items()), sep="\n")
    elif isinstance(figure := find_any_figure(args.name), WorkedFigure):
        _work_out(figure, args)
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


def _work_out(figure: WorkedFigure, args: Namespace) -> None:
    """Work out a figure that is no plain experiment, and write it or print its numbers."""
    from gridstudio.api.figures.result import WorkedFigureResult
    from gridstudio.files.safe import check_writable

    configure(plain := ArgumentParser())
    for name, default in vars(plain.parse_args([])).items():
        if name not in _OF_WORKED_FIGURES and getattr(args, name) != default:
            flags = ["--seed", *(["--runs"] if figure.runs else []), "--out", "--format"]
            raise InputError(
                tr(
                    "{name} takes only {flags} and --language.",
                    name=figure.name,
                    flags=", ".join(flags),
                )
            )
    if args.out:
        check_writable(args.out, is_folder=True)
    with progress_bar("Running") as progress:
        result = WorkedFigureResult(figure, args.seed, progress, args.runs)
    if args.out:
        formats = args.format or ["png"]
        result.export(args.out, formats, language=args.plot_language, overwrite=args.overwrite)
    tables = {
        table: {name: column.tolist() for name, column in columns.items()}
        for table, columns in result.tables.items()
    }
    if args.json:
        main = tables.pop(next(iter(tables)))
        print_json({"figure": figure.name, "columns": main, **tables, "out": args.out})
    elif args.out:
        print(f"Wrote {figure.name} to {args.out}.")
    else:
        print_warnings([_NO_PICTURE])
        print(*map(_as_text, tables.values()), sep="\n\n")


def _as_text(columns: dict[str, list[Any]]) -> str:
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(
        "\t".join(f"{each:.6g}" if isinstance(each, float) else str(each) for each in row)
        for row in rows
    )
