"""`gridstudio compare`: run algorithms over many seeds, with error bars."""

import logging
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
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
from gridstudio.cli.world_options import add_world_options, typed_rules
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.drawing.charts.sizes import SIZES
from gridstudio.world.generators.catalogue import GENERATORS

if TYPE_CHECKING:
    from gridstudio.api.comparison import Comparison
    from gridstudio.studies.experiments.worlds import SweptWorld

_CONNECT_SECONDS = 10
_PLOT = "plot_"  # begins the names under which the options for plots are kept


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Several values make a grid: --alpha 0.1,0.5, --gamma 0.9,0.99, --set slip=0,0.2, or your "
        "own rule's --hope 0,0.5. With a planner among the algorithms, all race to the optimum."
    )
    add_world_options(parser)
    parser.add_argument("other_worlds", metavar="MORE", nargs="*", help="any more worlds")
    parser.add_argument(
        "--sizes",
        metavar="N,N",
        help=f"such as 11,21x31; WORLD is then a generator: {', '.join(GENERATORS)}",
    )
    parser.add_argument(
        "--same-world", action="store_true", help="do not draw a bandit anew for each run"
    )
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
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--episodes", metavar="N", help="the length of each run")
    length.add_argument("--steps", metavar="N", help="the same, in steps")
    parser.add_argument(
        "--measure",
        metavar="NAME",
        action="append",
        help="regret, optimal-actions, 'action=left from A', step-reward, greedy-value, updates, "
        "mean-error, until-optimal, or a usual one; repeatable; the first ranks the settings",
    )
    parser.add_argument(
        "--within",
        metavar="SHARE",
        help="in a race, a policy this near the best is optimal; default: 0, or 0.05 with chance",
    )
    parser.add_argument(
        "--points", metavar="N", help="the most times that a run is measured; default: 100"
    )
    add_experiment_options(parser, 100)
    add_parameter_options(parser)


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
    add("--against", "the x axis of scores: a parameter, a rule, size or states", metavar="NAME")
    add("--title", "default: the world's name", metavar="TEXT")
    add("--plot-size", "slide is 16:9; default: standard", choices=SIZES, type=str.lower)
    add("--language", "default: en", choices=("en", "zh"), type=str.lower)


def _ends(typed: str) -> list[str]:
    return re.split("[,:，]", typed)


def run(args: Namespace) -> int:
    from gridstudio.algorithms.registry import find_algorithm
    from gridstudio.api.compare import all_rules, comparison_plan
    from gridstudio.api.comparison import run_plan
    from gridstudio.runs.agents.loading import load_agent
    from gridstudio.studies.experiments.measures import Measuring

    with progress_bar("Comparing") as progress:
        measuring = Measuring.of(args.measure, args.within, args.points)
        rules, typed = all_rules(args.gamma, typed_rules(args)), typed_parameters(args)
        worlds, notes = _worlds(args, rules, progress)
        names = [name for given in args.algorithm for name in given.split(",")]
        algorithms = [*map(find_algorithm, names), *map(load_agent, args.agent)]
        if not algorithms:
            raise InputError(tr("Give --algorithm NAME for each algorithm. See 'gridstudio list'."))
        entries = []
        for algorithm in algorithms:
            given = parameters_from_options(args, worlds[0].compiled.world, algorithm)
            entries.append((algorithm, {name: given[name] for name in given if name not in typed}))
        counts = args.runs, args.episodes, args.steps, args.seed
        redraw = not args.same_world and "seed" not in rules
        plan = comparison_plan(worlds, entries, counts, typed, measuring, redraw, notes, progress)
        with run_options(args) as options:
            comparison = run_plan(plan, progress=progress, **options)
        comparison.notes = notes
    show(comparison, args)
    return 0


def _worlds(
    args: Namespace, rules: dict[str, Any], progress: Progress
) -> tuple[list["SweptWorld"], list[str]]:
    from gridstudio.api.swept_worlds import is_generated, sweep_worlds
    from gridstudio.files.worlds.loading import read_world
    from gridstudio.files.worlds.options import apply_options
    from gridstudio.runs.run import SEED
    from gridstudio.studies.experiments.worlds import check_worlds

    names, legend = [args.world, *args.other_worlds], ",".join(args.legend)
    options = {"like": args.like, "start": args.start, "goal": args.goal}
    check_worlds(len(names))
    sources = [
        name if is_generated(name, args.sizes) else read_world(name, legend, progress, **options)
        for name in names
    ]
    seed, prepare = SEED.parse_int(args.seed), partial(apply_options, **options)
    return sweep_worlds(sources, args.sizes, rules, seed, progress, prepare)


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

    plan, warnings = comparison.plan, comparison.warnings
    if args.json:
        results = [result._asdict() for result in comparison.results]
        for row, variant in zip(results, plan.variants, strict=True):
            row |= {"length": variant.length, **row.pop("scores")}
        facts = {"seed": plan.seed, "steps": comparison.steps, "resumed": comparison.resumed}
        print_json({"results": results, **facts, "warnings": warnings})
        return
    _print_scores(comparison)
    print(f"\nParameters, with seeds from {plan.seed}")
    used = [
        [
            report.label(plan, variant, with_world=False),
            ", ".join(setting_texts(variant.algorithm, variant.in_effect)),
        ]
        for variant in plan.variants
        if variant.world == 0
    ]
    print(*aligned(used, left=(0, 1)), sep="\n")
    if comparison.resumed:
        print(f"\nWent on from an earlier attempt, which had finished {comparison.resumed:,} runs.")
    if args.out:
        print(f"\nWrote {args.out}")
    print_warnings(warnings)


def _print_scores(comparison: "Comparison") -> None:
    """Print the table, with first the measure that tells the settings apart."""
    from gridstudio.cli.summary import aligned
    from gridstudio.studies.experiments import report
    from gridstudio.studies.experiments.measures import ERROR

    records, plan = comparison.records, comparison.plan
    main = report.main_measure(records)
    others = [each for each in records.scored if each is not ERROR or each in plan.measuring.chosen]
    constant = {each: report.constant_score(records, each) for each in others if each is not main}
    measures = [main, *(each for each, score in constant.items() if score is None)]
    rows = [["", "Runs", *(report.axis_label(plan, measure) for measure in measures)]]
    for index, variant in enumerate(plan.variants):
        if plan.swept and (not index or variant.world != plan.variants[index - 1].world):
            rows.append(
                [
                    report.world_label(plan.worlds[variant.world].settings),
                    *[""] * (1 + len(measures)),
                ]
            )
        scores = (report.score_text(each, records.score(index, each)) for each in measures)
        name = report.label(plan, variant, with_world=False)
        rows.append([f"  {name}" if plan.swept else name, f"{variant.runs:,}", *scores])
    title = one_line(report.title(plan)) or ("The worlds" if plan.swept else "The world")
    drawn = ", drawn anew for each run" if plan.redraw else ""
    print(f"{title}{drawn}: means over the runs, ± their 95% intervals")
    print(*aligned(rows, left=(0,)), sep="\n")
    if tolerance := report.tolerance_text(plan):
        print(f"  {tolerance}")
    for measure, score in constant.items():
        if score is not None:
            print(
                f"  {report.axis_label(plan, measure)}: {score:.6g} in every run".replace("-", "−")
            )
