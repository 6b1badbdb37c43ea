"""`gridstudio compare`: run algorithms over many seeds, with error bars."""

import logging
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from gridstudio.cli.algorithm_options import (
    add_parameter_options,
    add_seed_option,
    parameters_from_options,
    typed_parameters,
)
from gridstudio.cli.output import (
    add_output_options,
    outputs_from_options,
    print_json,
    print_warnings,
    progress_bar,
)
from gridstudio.cli.streams import one_line
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.charts.sizes import SIZES

if TYPE_CHECKING:
    from gridstudio.api.comparison import Comparison

_CONNECT_SECONDS = 10
_PLOT = "plot_"  # begins the names under which the options for plots are kept


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Several values make a grid: --alpha 0.1,0.5, or your own rule's --hope 0,0.5."
    add_world_options(parser)
    parser.add_argument(
        "--algorithm", metavar="NAME", action="append", default=[], help="once for each"
    )
    parser.add_argument(
        "--agent",
        metavar="FILE.py:NAME",
        action="append",
        default=[],
        help="run your own rule or agent class beside them; once for each",
    )
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--episodes", metavar="N", help="the length of each run")
    length.add_argument("--steps", metavar="N", help="the same, in steps")
    add_experiment_options(parser, 100)
    add_parameter_options(parser, lambda algorithm: algorithm.moves)


def add_experiment_options(parser: ArgumentParser, runs: int | None) -> None:
    usual = runs or "the figure's own"
    parser.add_argument(
        "--runs", metavar="N", default=runs, help=f"seeds for each setting; default: {usual}"
    )
    add_seed_option(parser)
    parser.add_argument("--workers", metavar="N", help="runs at once; default: one a core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_output_options(parser)
    parser.add_argument(
        "--format",
        choices=("png", "svg", "pdf"),
        type=str.lower,
        action="append",
        help="of the plots in --out; repeatable; default: png",
    )
    _add_plot_options(parser)


def _add_plot_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the plots in --out")

    def add(flag: str, about: str, **options: Any) -> None:
        name = flag.removeprefix("--").removeprefix("plot-").replace("-", "_")
        group.add_argument(flag, dest=_PLOT + name, help=about, **options)

    add("--smooth", "a moving average of N episodes or steps; 1 is none", metavar="N")
    about = "leave out a row's number, an algorithm, or alpha=0.5; repeatable"
    add("--hide", about, metavar="CURVE", action="append")
    for flag in ("--x-range", "--y-range"):
        add(flag, "of the main plot; an end may be auto", metavar="FROM,TO", type=_ends)
    add("--title", "default: the world's name", metavar="TEXT")
    add("--plot-size", "slide is 16:9; default: standard", choices=SIZES, type=str.lower)
    add("--language", "default: en", choices=("en", "zh"), type=str.lower)


def _ends(typed: str) -> list[str]:
    return re.split("[,:，]", typed)


def run(args: Namespace) -> int:
    from gridstudio.algorithms.registry import find_algorithm
    from gridstudio.api.compare import comparison_plan
    from gridstudio.api.comparison import run_plan
    from gridstudio.runs.agents.loading import load_agent

    with progress_bar("Comparing") as progress:
        loaded, typed = world_from_options(args, progress), typed_parameters(args)
        names = [name for given in args.algorithm for name in given.split(",")]
        algorithms = [*map(find_algorithm, names), *map(load_agent, args.agent)]
        if not algorithms:
            raise InputError(tr("Give --algorithm NAME for each algorithm. See 'gridstudio list'."))
        entries = []
        for algorithm in algorithms:
            given = parameters_from_options(args, loaded.world, algorithm)
            entries.append((algorithm, {name: given[name] for name in given if name not in typed}))
        counts = args.runs, args.episodes, args.steps, args.seed
        plan, notes = comparison_plan(loaded, entries, *counts, typed, progress)
        with run_options(args) as options:
            comparison = run_plan(plan, progress=progress, **options)
        comparison.notes = notes
    show(comparison, args)
    return 0


@contextmanager
def run_options(args: Namespace) -> Iterator[dict[str, Any]]:
    """Yield the arguments of `run_plan` that say where the runs are played and written."""
    options = {"out": args.out, "kinds": args.format or ["png"], "workers": args.workers}
    options["outputs"] = outputs_from_options(args)
    options["choices"] = {
        name.removeprefix(_PLOT): value
        for name, value in vars(args).items()
        if name.startswith(_PLOT) and value is not None
    }
    if options["choices"] and not args.out:
        raise InputError(tr("Add --out DIR: those options shape the plots that are written there."))
    if args.scheduler is None:
        yield options
        return
    with _connect(args.scheduler) as client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(tr("The cluster at {address} has no workers.", address=args.scheduler))
        executor = client.get_executor(pure=False)
        yield options | {"executor": executor, "workers": args.workers or threads}


@contextmanager
def _connect(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise InputError(tr("--scheduler needs Dask: pip install 'gridstudio[dask]'")) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            tr("Cannot reach a Dask scheduler at {address}: {why}", address=address, why=error)
        ) from error
    # Dask logs a traceback where we give a message.
    with silence_logging_cmgr(logging.CRITICAL), client:
        yield client


def show(comparison: "Comparison", args: Namespace) -> None:
    from gridstudio.cli.summary import aligned, setting_texts
    from gridstudio.studies.experiments import report
    from gridstudio.studies.experiments.results import ERROR

    records, plan, warnings = comparison.records, comparison.plan, comparison.warnings
    main = report.main_measure(records)
    if args.json:
        results = [result._asdict() for result in comparison.results]
        for index, row in enumerate(results):
            mean = float(records.score(index, main).mean)
            row |= {"length": plan.variants[index].length, main.column: mean}
        facts = {"seed": plan.seed, "steps": comparison.steps, "resumed": comparison.resumed}
        print_json({"results": results, **facts, "warnings": warnings})
        return
    measures = [each for each in records.scored if each is main or each is not ERROR]
    rows = [["", "Runs", *(measure.score_label for measure in measures)]]
    for index, result in enumerate(comparison.results):
        scores = (report.interval_text(records.score(index, measure)) for measure in measures)
        rows.append([result.label, f"{result.runs:,}", *scores])
    title = one_line(report.title(plan)) or "The world"
    print(f"{title}: means over the runs, ± their 95% intervals")
    print(*aligned(rows, left=(0,)), sep="\n")
    print(f"\nParameters, with seeds from {plan.seed}")
    used = [
        [result.label, ", ".join(setting_texts(variant.algorithm, variant.in_effect))]
        for result, variant in zip(comparison.results, plan.variants, strict=True)
    ]
    print(*aligned(used, left=(0, 1)), sep="\n")
    if comparison.resumed:
        print(f"\nWent on from an earlier attempt, which had finished {comparison.resumed:,} runs.")
    if args.out:
        print(f"\nWrote {args.out}")
    print_warnings(warnings)
