"""`gridstudio figure`: make one of the figures of Sutton & Barto's book."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.compare import add_experiment_options, run_options, show
from gridstudio.cli.output import print_json, print_warnings, progress_bar
from gridstudio.studies.experiments.catalogue import FIGURES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help=", ".join(FIGURES))
    add_experiment_options(parser, None)


def run(args: Namespace) -> int:
    if args.name is None and args.json:
        print_json({"figures": list(FIGURES)})
    elif args.name is None:
        print(*(f"{name:13}{figure.title}" for name, figure in FIGURES.items()), sep="\n")
    else:
        from gridstudio.api.comparison import run_plan
        from gridstudio.api.figure import figure_plan

        plan = figure_plan(args.name, args.runs, args.seed)
        if not (args.out or args.json):
            print_warnings(["This prints the figure's numbers. Add --out DIR to get its picture."])
        with progress_bar("Running") as progress, run_options(args) as options:
            comparison = run_plan(plan, progress=progress, **options)
        show(comparison, args)
    return 0
