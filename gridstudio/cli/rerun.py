"""`gridstudio rerun`: write an export's files again."""

from argparse import ArgumentParser, Namespace

from gridstudio.cli.algorithm_options import add_run_code_option
from gridstudio.cli.output import add_output_options, print_json, print_warnings, progress_bar


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recipe", metavar="DIR/run.toml", help="the files go beside it, or to --out"
    )
    add_output_options(parser)
    add_run_code_option(parser)


def run(args: Namespace) -> int:
    from gridstudio.api.rerun import recipe_path, rerun
    from gridstudio.api.solve import Solution
    from gridstudio.api.train import Training
    from gridstudio.cli.summary import report, solved_facts, trained_facts

    out = args.out or str(recipe_path(args.recipe).parent)
    with progress_bar("Running again") as progress:
        result = rerun(
            args.recipe, out, overwrite=args.overwrite, run_code=args.run_code, progress=progress
        )
        facts = solved_facts(result) if isinstance(result, Solution) else {}
        facts = trained_facts(result) if isinstance(result, Training) else facts
    if facts:
        report(result, facts | {"out": out}, args.json, [out])
    elif args.json:
        print_json({"out": out, "warnings": result.notes})
    else:
        print(f"Wrote {out}")
        print_warnings(result.notes)
    return 0
