"""The charts of an experiment: a mean curve for each setting, or the scores by parameter."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from gridstudio.core.text import tr
from gridstudio.drawing.charts.axes import range_of_learning
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import Series
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.report import (
    PARAMETERS,
    detail_for,
    label,
    main_chart_name,
    main_measure,
    title,
    value_text,
)
from gridstudio.studies.experiments.results import RETURN, STEPS, Measure, Results

MOST_CURVES = 8
_WIDE_RATIO = 50  # values that span this factor are plotted on a logarithmic axis


def experiment_chart(results: Results, name: str) -> Chart:
    """Return a measure's curves, or the chart of `PARAMETERS`, from the runs so far."""
    made = _scores(results) if name == PARAMETERS else _curves(results, results.measure(name))
    figure = FIGURES.get(results.plan.figure)
    if figure and figure.y_range and name == main_chart_name(results):
        made = replace(made, y_range=figure.y_range)
    return replace(made, title=title(results.plan))


def _caption(results: Results, indices: Collection[int], detail: Detail) -> str:
    counts = [int((results.records[index]["detail"] >= detail).sum()) for index in indices]
    if max(counts) < 2:
        return tr("One run, and so no interval.") if max(counts) else ""
    span = " – ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    return tr("Means of {count} runs, with 95% intervals.", count=span)


def _curves(results: Results, measure: Measure) -> Chart:
    """Return a series for each variant. In a crowd, only each algorithm's best is shown."""
    plan = results.plan
    length = plan.variants[0].length
    alike = [index for index, variant in enumerate(plan.variants) if variant.length == length]
    crowded = len(alike) > MOST_CURVES
    shown = _best(results, alike) if crowded else alike
    series = []
    for index, variant in enumerate(plan.variants):
        family = plan.algorithms.index(variant.algorithm)
        if index not in shown:
            colour, dash = family, 1
        elif crowded or not plan.varied:
            colour, dash = family, family // MOST_CURVES
        else:
            colour, dash = shown.index(index), family
        name = label(plan, variant, with_length=index not in alike)
        x, (y, low, high) = results.positions(index, measure), results.curve(index, measure)
        series.append(Series(name, x, y, (low, high), colour, dash))
    caption = _caption(results, shown, measure.detail)
    if len(shown) < len(alike):
        caption += " " + tr("The best setting of each algorithm.")
    if measure in (RETURN, STEPS) and (width := results.samplings[0].width) > 1:
        caption += " " + tr("{count:,} episodes a point.", count=width)
    means = [series[index].y for index in shown]
    changes = plan.compiled.world.scheduled_edits() if plan.by_steps else ()
    return Chart(
        measure.name,
        tr("Time step") if plan.by_steps else tr("Episode"),
        tr(measure.curve_label),
        tuple(series),
        hidden=frozenset(range(len(series))).difference(shown),
        caption=caption,
        y_range=range_of_learning(means) if measure in (RETURN, STEPS) else None,
        moments=tuple((tr("the world changes"), c.step) for c in changes if c.step < length),
    )


def _best(results: Results, among: list[int]) -> list[int]:
    """Return the variant of each algorithm that has the best score."""
    measure, plan = main_measure(results), results.plan
    sign = -1 if measure.lower_is_better else 1

    def merit(index: int) -> float:
        return float(np.nan_to_num(sign * results.score(index, measure).mean, nan=-np.inf))

    rivals = ([i for i in among if plan.variants[i].algorithm is each] for each in plan.algorithms)
    return [max(indices, key=merit) for indices in rivals if indices]


def _scores(results: Results) -> Chart:
    """Return each variant's score against the most varied parameter, or else by algorithm."""
    plan, measure = results.plan, main_measure(results)
    everyone = range(len(plan.variants))
    scores = np.array([results.score(index, measure) for index in everyone])
    caption = _caption(results, everyone, detail_for(results, PARAMETERS))
    made = Chart(PARAMETERS, "", tr(measure.score_label), (), caption=caption, points=True)

    def line(text: str, x: Sequence[float], indices: Sequence[int], *look: int) -> Series:
        y, low, high = scores[list(indices)].T
        return Series(text, np.array(x, float), y, (low, high), *look)

    if not plan.varied:
        series = tuple(line("", [index], [index], index) for index in everyone)
        names = tuple(label(plan, variant) for variant in plan.variants)
        return replace(made, series=series, x_names=names)

    name = plan.varied[0]
    tried = list(dict.fromkeys(v.in_effect[name] for v in plan.variants if name in v.in_effect))
    numbers = [float(value) for value in tried if type(value) in (int, float)]  # type: ignore[arg-type]
    named = len(numbers) < len(tried)
    places = dict(zip(tried, range(len(tried)) if named else numbers, strict=True))
    # An algorithm without the parameter is a level line across all its values.
    across = min(places.values()), max(places.values())
    lines: dict[str, list[tuple[float, int]]] = {}
    for index, variant in enumerate(plan.variants):
        at = [places[variant.in_effect[name]]] if name in variant.in_effect else across
        lines.setdefault(label(plan, variant, without=name), []).extend((x, index) for x in at)
    drawn: list[Series] = []
    dashes = dict.fromkeys(plan.algorithms, 0)
    for text, points in lines.items():
        x, indices = zip(*sorted(points), strict=True)
        algorithm = plan.variants[indices[0]].algorithm
        alone = len(plan.algorithms) == 1
        colour = len(drawn) if alone else plan.algorithms.index(algorithm)
        dash = len(drawn) // MOST_CURVES if alone else dashes[algorithm]
        dashes[algorithm] += 1
        drawn.append(line(text, x, indices, colour, dash))
    return replace(
        made,
        x_label=tr(plan.declared[name].label),
        series=tuple(drawn),
        x_names=tuple(map(value_text, tried)) if named else (),
        log_x=not named and 0 < _WIDE_RATIO * across[0] <= across[1],
    )
