"""An experiment as tidy CSV files: a row for each setting, run or point."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.files.csv_text import write_columns, write_csv
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.results import ERROR, RETURN, REWARD, Results

Row = Sequence[Any]
# A parameter of a user's code may have one of these names too.
_OUR_COLUMNS = (
    *("algorithm", "length", "runs", "seed", "episode", "episodes", "step", "steps", "span"),
    *("measure", "mean", "low", "high", "return", "reward", "error", "truncated", "overflowed"),
)


def write_tables(results: Results, folder: Path, progress: Progress = no_progress) -> None:
    """Write the four CSV files. Every run must have been played in full detail."""
    plan, measures = results.plan, [measure.name for measure in results.measures]
    write_csv(folder / "results.csv", result_rows(results))
    write_csv(folder / "runs.csv", _runs(results))
    (header, keys), unit = _keys(plan, plan.varied), "step" if plan.by_steps else "episode"
    own_names = any(algorithm.is_users for algorithm in plan.algorithms)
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
            if each.name in variant.in_effect
            and (not each.advanced or variant.parameters[each.name] != each.default)
        )
    )


def _keys(plan: Plan, names: Iterable[str]) -> tuple[list[str], list[list[Any]]]:
    """Return the columns that name a row's setting, and each variant's cells in them."""
    names = list(names)
    cells = [
        [plan.names[variant.algorithm], *map(variant.in_effect.get, names), variant.length]
        for variant in plan.variants
    ]
    spelt = [[str(cell).lower() if type(cell) is bool else cell for cell in row] for row in cells]
    headings = [f"parameter_{name}" if name in _OUR_COLUMNS else name for name in names]
    return ["algorithm", *headings, "length"], spelt


def result_rows(results: Results) -> Iterator[Row]:
    header, keys = _keys(results.plan, _notable_parameters(results.plan))
    ends = ("", "_low", "_high")
    yield [*header, "runs", *(measure.column + end for measure in results.scored for end in ends)]
    for index, key in enumerate(keys):
        scores = (float(each) for m in results.scored for each in results.score(index, m))
        yield [*key, len(results.records[index]), *scores]


def _runs(results: Results) -> Iterator[Row]:
    header, keys = _keys(results.plan, _notable_parameters(results.plan))
    measures = (REWARD, RETURN, ERROR)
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
    for index, sampling in enumerate(results.samplings):
        for measure in results.measures:
            ends = sampling.error_ends if measure is ERROR else sampling.ends
            spans = 1 if measure is ERROR or sampling.by_steps else sampling.spans
            yield index, [measure.name, ends, spans, *results.curve(index, measure)]


def _run_curves(results: Results, progress: Progress) -> Iterator[tuple[int, Row]]:
    plan, written = results.plan, 0
    for index, sampling in enumerate(results.samplings):
        spans = 1 if plan.by_steps else sampling.spans
        measured = np.searchsorted(sampling.ends, sampling.error_ends[1:])
        errors = np.full(len(sampling.ends), np.nan)
        curves = (results.run_curves(index, measure) for measure in results.measures)
        for seed, (first, second, error) in enumerate(zip(*curves, strict=True), plan.seed):
            progress(written / plan.runs)
            written += 1
            errors[measured] = error[1:]
            yield index, [seed, sampling.ends, spans, first, second, errors]
