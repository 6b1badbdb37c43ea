"""An experiment as tidy CSV files: a row for each setting, run or point."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.files import earlier_export
from gridstudio.files.csv_text import write_columns, write_csv
from gridstudio.studies.experiments.measures import ERROR, RETURN, REWARD, TIMES, Measure
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.report import world_axes
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.worlds import STATES

Row = Sequence[Any]
# A parameter of a user's code may have one of these names too.
_OUR_COLUMNS = (
    *("algorithm", "length", "runs", "seed", "episode", "episodes", "step", "steps", "span"),
    *("measure", "mean", "low", "high", "return", "reward", "error", "truncated", "overflowed"),
)


def table_names(plan: Plan) -> tuple[str, ...]:
    usual = earlier_export.EXPERIMENT_TABLES
    return (*usual[:2], earlier_export.TIMES) if plan.measuring.racing else usual


def write_tables(results: Results, folder: Path, progress: Progress = no_progress) -> None:
    """Write the CSV files. Every run must have been played in full detail."""
    plan, measures = results.plan, [measure.name for measure in results.measures]
    repeatable = [each for each in results.scored if each not in TIMES]
    write_csv(folder / "results.csv", result_rows(results, repeatable))
    write_csv(folder / "runs.csv", _runs(results, repeatable))
    if plan.measuring.racing:
        timed = [each for each in results.scored if each in TIMES]
        write_csv(folder / earlier_export.TIMES, result_rows(results, timed))
        return
    (header, keys), unit = _keys(plan, plan.varied), "step" if plan.by_steps else "episode"
    own_names = bool(plan.swept) or any(algorithm.is_users for algorithm in plan.algorithms)
    for name, columns, blocks in (
        ("curves.csv", ["measure", unit, "span", "mean", "low", "high"], _curves(results)),
        ("run_curves.csv", ["seed", unit, "span", *measures], _run_curves(results, progress)),
    ):
        keyed = (_filled([*keys[index], *block]) for index, block in blocks)
        write_columns(folder / name, [*header, *columns], keyed, own_names)


def _notable_parameters(plan: Plan) -> list[str]:
    """Return the parameters worth a column: the usual ones, and any that is not at its default."""
    return list(
        dict.fromkeys(
            each.name
            for variant in plan.variants
            for each in variant.algorithm.parameters
            if each.name in variant.algorithm.stated(variant.in_effect)
            and (not each.advanced or variant.parameters[each.name] != each.default)
        )
    )


def _keys(plan: Plan, names: Iterable[str]) -> tuple[list[str], list[list[Any]]]:
    """Return the columns that name a row's setting, and each variant's cells in them."""
    names, axes = list(names), world_axes(plan)
    in_world = [
        [int(compiled.mdp.playing.sum()) if name == STATES else settings.get(name) for name in axes]
        for compiled, settings in plan.worlds
    ]
    cells = [
        [
            plan.names[variant.algorithm],
            *map(variant.in_effect.get, names),
            *in_world[variant.world],
            variant.length if variant.algorithm.moves else None,
        ]
        for variant in plan.variants
    ]
    spelt = [[str(cell).lower() if type(cell) is bool else cell for cell in row] for row in cells]
    ours = {
        *_OUR_COLUMNS,
        *(name for each in plan.measuring.extra for name in (each.name, each.column)),
    }
    axes = [f"world_{name}" if name in ours else name for name in axes]
    headings = [f"parameter_{name}" if name in ours or name in axes else name for name in names]
    return ["algorithm", *headings, *axes, "length"], spelt


def result_rows(results: Results, measures: Sequence[Measure]) -> Iterator[Row]:
    header, keys = _keys(results.plan, _notable_parameters(results.plan))
    ends = ("", "_low", "_high")
    yield [*header, "runs", *(measure.column + end for measure in measures for end in ends)]
    for index, key in enumerate(keys):
        scores = (float(each) for m in measures for each in results.score(index, m))
        yield [*key, len(results.records[index]), *scores]


def _runs(results: Results, repeatable: Sequence[Measure]) -> Iterator[Row]:
    header, keys = _keys(results.plan, _notable_parameters(results.plan))
    racing = results.plan.measuring.racing
    measures = repeatable if racing else (REWARD, RETURN, ERROR, *results.extra)
    counts = {"episodes": "episodes", "steps": "steps", "cut": "truncated"}
    counts |= {"overflowed": "overflowed"}
    yield [*header, "seed", *counts.values(), *(measure.column for measure in measures)]
    for index, key in enumerate(keys):
        columns = [results.records[index][name] for name in counts]
        columns += [results.run_scores(index, measure) for measure in measures]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        yield from ([*key, seed, *row] for seed, row in enumerate(rows, results.plan.seed))


def _filled(block: Row) -> list[Array]:
    """Return the columns, with each single value repeated down its own."""
    rows = len(block[-1])
    return [each if np.ndim(each) else np.full(rows, each, object) for each in block]


def _curves(results: Results) -> Iterator[tuple[int, Row]]:
    for index in range(len(results.records)):
        for measure in results.measures:
            points = results.points(index, measure)
            yield index, [measure.name, *points, *results.curve(index, measure)]


def _run_curves(results: Results, progress: Progress) -> Iterator[tuple[int, Row]]:
    plan, written = results.plan, 0
    for index, sampling in enumerate(results.samplings):
        spans = 1 if plan.by_steps else sampling.spans
        measured = np.searchsorted(sampling.ends, sampling.error_ends[1:])
        probed = np.full((len(results.measures) - 2, len(sampling.ends)), np.nan)
        curves = (results.run_curves(index, measure) for measure in results.measures)
        for seed, (first, second, *others) in enumerate(zip(*curves, strict=True), plan.seed):
            progress(written / plan.runs)
            written += 1
            probed[:, measured] = [each[-len(measured) :] for each in others]
            yield index, [seed, sampling.ends, spans, first, second, *probed]
