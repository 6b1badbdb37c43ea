"""The charts of an experiment: a mean curve for each setting, or the scores by parameter."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.fitting import fitted
from gridstudio.drawing.charts.options import PlotOptions, Ranges
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.numbers import round_step
from gridstudio.engine.parts.acting import default_cap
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
from gridstudio.studies.experiments.results import ERROR, RETURN, STEPS, Measure, Results, interval

MOST_CURVES = 8
_WIDE_RATIO = 50  # values that span this factor are plotted on a logarithmic axis
SMOOTHED = (RETURN, STEPS, ERROR)  # the other curves are sums, and smooth already
_LEAST_SMOOTHED = 100  # points of a curve that is smoothed unasked
_SMOOTHED_SHARE = 1 / 30  # of its length
_USUAL = PlotOptions()


def experiment_chart(results: Results, name: str, options: PlotOptions = _USUAL) -> Chart:
    """Return a measure's curves, or the chart of `PARAMETERS`, from the runs so far."""
    measure = main_measure(results) if name == PARAMETERS else results.measure(name)
    made = _scores(results, options) if name == PARAMETERS else _curves(results, measure, options)
    figure = FIGURES.get(results.plan.figure)
    if figure and figure.y_range and name == main_chart_name(results):
        made = replace(made, y_range=figure.y_range)
    learning = name in (RETURN.name, STEPS.name)
    made = fitted(made, options.ranges.get(name, Ranges()), measure.lower_is_better, learning)
    return replace(made, title=title(results.plan) if options.title is None else options.title)


def _diverges(results: Results, index: int, measure: Measure) -> bool:
    """Whether a variant overflowed, or has an error far beyond any return of its world."""
    records, mdp = results.records[index], results.plan.compiled.mdp
    if records["overflowed"].any():
        return True
    if measure is not ERROR or not len(errors := results.run_curves(index, ERROR)):
        return False
    cap = results.plan.variants[index].parameters.get("step_cap") or default_cap(mdp)
    horizon = 1 / (1 - mdp.gamma) if mdp.gamma < 1 else float(cap)
    largest = horizon * max(mdp.reward.max(), -mdp.reward.min())
    return bool((errors > 10 * (largest + errors[:, :1])).any())


def _window(results: Results, measure: Measure, smooth: int | None) -> tuple[int, int]:
    """Return the points in a moving average, and the episodes or steps from one to the next."""
    sampling = results.samplings[0]
    gap = int(sampling.error_ends[1]) if measure is ERROR else sampling.width
    if smooth is None:
        noisy = measure is not ERROR and len(sampling.ends) >= _LEAST_SMOOTHED
        wanted = noisy and not results.plan.figure
        smooth = int(round_step(sampling.length * _SMOOTHED_SHARE)) if wanted else 1
    return max(round(min(smooth, sampling.length) / gap), 1) if measure in SMOOTHED else 1, gap


def _smoothed(curves: Floats, points: int) -> Floats:
    """Return each row's centred moving average. It narrows at the start, which is steep."""
    if points == 1:
        return curves
    at = np.arange(curves.shape[1])
    begins = at - np.minimum(points // 2, at)
    ends = np.minimum(at + np.minimum((points - 1) // 2, at) + 1, len(at))
    with np.errstate(all="ignore"):
        sums = np.cumsum(np.pad(curves, ((0, 0), (1, 0))), axis=1)
        means: Floats = (sums[:, ends] - sums[:, begins]) / (ends - begins)
    return means


def _caption(results: Results, indices: Collection[int], detail: Detail) -> str:
    counts = [int((results.records[index]["detail"] >= detail).sum()) for index in indices]
    if max(counts, default=0) < 2:
        return tr("One run, and so no interval.") if any(counts) else ""
    span = " – ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    return tr("Means of {count} runs, with 95% intervals.", count=span)


def _curves(results: Results, measure: Measure, options: PlotOptions) -> Chart:
    """Return a series for each variant. In a crowd, only each algorithm's best is shown."""
    plan = results.plan
    length = plan.variants[0].length
    alike = [index for index, variant in enumerate(plan.variants) if variant.length == length]
    kept = [index for index in alike if index not in options.hidden]
    crowded = len(kept) > MOST_CURVES
    # A curve keeps its colour when another is hidden.
    coloured = _best(results, alike) if crowded else kept if len(alike) > MOST_CURVES else alike
    added = sorted(options.added.difference(coloured))
    shown = [index for index in coloured + added if index not in options.hidden]
    points, gap = _window(results, measure, options.smooth)
    series = []
    for index, variant in enumerate(plan.variants):
        family = plan.algorithms.index(variant.algorithm)
        if index in added:
            colour, dash = len(coloured) + added.index(index), 1
        elif index not in coloured:
            colour, dash = family, 1
        elif crowded or not plan.varied:
            colour, dash = family, family // MOST_CURVES
        else:
            colour, dash = coloured.index(index), family
        name = label(plan, variant, with_length=index not in alike)
        if diverges := _diverges(results, index, measure):
            name = tr("{setting} (diverges)", setting=name)
        y, low, high = interval(_smoothed(results.run_curves(index, measure), points))
        x = results.positions(index, measure)
        series.append(Series(name, x, y, (low, high), colour, dash, diverges))
    caption = _caption(results, shown, measure.detail)
    if crowded and not (added or options.hidden):
        caption += " " + tr("The best setting of each algorithm.")
    if points > 1 and plan.by_steps:
        caption += " " + tr("Smoothed over {count:,} steps.", count=points * gap)
    elif points > 1:
        caption += " " + tr("Smoothed over {count:,} episodes.", count=points * gap)
    elif measure in (RETURN, STEPS) and gap > 1:
        caption += " " + tr("{count:,} episodes a point.", count=gap)
    changes = plan.compiled.world.scheduled_edits() if plan.by_steps else ()
    return Chart(
        measure.name,
        tr("Time step") if plan.by_steps else tr("Episode"),
        tr(measure.curve_label),
        tuple(series),
        hidden=frozenset(range(len(series))).difference(shown),
        caption=caption,
        marked=len(shown) > 1,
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


def _scores(results: Results, options: PlotOptions) -> Chart:
    """Return each variant's score against the most varied parameter, or else by algorithm."""
    plan, measure = results.plan, main_measure(results)
    everyone = range(len(plan.variants))
    scores = np.array([results.score(index, measure) for index in everyone])
    diverging = np.array([_diverges(results, index, measure) for index in everyone])
    shown = [index for index in everyone if index not in options.hidden]
    caption = _caption(results, everyone, detail_for(results, PARAMETERS))
    made = Chart(PARAMETERS, "", tr(measure.score_label), (), caption=caption, points=True)
    if wild := [label(plan, plan.variants[index]) for index in shown if diverging[index]]:
        remarks = [tr("{setting} (diverges)", setting=each) for each in wild]
        if len(wild) > 2:
            remarks = [tr("{count:,} settings diverge", count=len(wild))]
        made = replace(made, remarks=tuple(remarks))

    def line(
        text: str, x: Sequence[float], indices: Sequence[int], colour: int, dash: int = 0
    ) -> Series:
        y, low, high = scores[list(indices)].T
        return Series(
            text, np.array(x, float), y, (low, high), colour, dash, diverging[list(indices)]
        )

    if not plan.varied:
        series = tuple(line("", [place], [index], index) for place, index in enumerate(shown))
        names = tuple(label(plan, plan.variants[index]) for index in shown)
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
        algorithm = plan.variants[points[0][1]].algorithm
        left = [point for point in sorted(points) if point[1] not in options.hidden]
        alone = len(plan.algorithms) == 1
        colour = len(drawn) if alone else plan.algorithms.index(algorithm)
        dash = len(drawn) // MOST_CURVES if alone else dashes[algorithm]
        dashes[algorithm] += 1
        drawn.append(line(text, [x for x, _ in left], [index for _, index in left], colour, dash))
    return replace(
        made,
        x_label=tr(plan.declared[name].label),
        series=tuple(each for each in drawn if len(each.x)),
        x_names=tuple(map(value_text, tried)) if named else (),
        log_x=not named and 0 < _WIDE_RATIO * across[0] <= across[1],
    )
