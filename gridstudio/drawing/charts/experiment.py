"""The charts of an experiment: a mean curve for each setting, or the scores by parameter."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart, Panel
from gridstudio.drawing.charts.fitting import fitted
from gridstudio.drawing.charts.options import PlotOptions, Ranges
from gridstudio.drawing.charts.panels import MOST_PANELS
from gridstudio.drawing.charts.scores import MOST_CURVES, caption, diverges, scores_chart
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.numbers import round_step
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.measures import (
    ACTION,
    ERROR,
    GREEDY_VALUE,
    OPTIMAL_ACTIONS,
    RETURN,
    STEP_REWARD,
    STEPS,
    Measure,
)
from gridstudio.studies.experiments.results import Results, interval
from gridstudio.studies.experiments.worlds import STATES

# The other curves are sums, and smooth already.
SMOOTHED = (RETURN, STEPS, ERROR, OPTIMAL_ACTIONS, ACTION, STEP_REWARD, GREEDY_VALUE)
_LEAST_SMOOTHED = 100  # points of a curve that is smoothed unasked
_SMOOTHED_SHARE = 1 / 30  # of its length
_USUAL = PlotOptions()


def experiment_chart(results: Results, name: str, options: PlotOptions = _USUAL) -> Chart:
    """Return a measure's curves, or the chart of `PARAMETERS`, from the runs so far."""
    plan, by_parameter = results.plan, name == report.PARAMETERS
    measure = report.main_measure(results) if by_parameter else results.measure(name)
    if by_parameter or not measure.curve_label:
        made = scores_chart(results, name, measure, options)
    else:
        made = _curves(results, measure, options)
    figure = FIGURES.get(plan.figure)
    if figure and figure.labels[0] and not by_parameter:
        made = replace(made, x_label=tr(figure.labels[0]))
    if figure and figure.labels[1] and name == report.main_chart_name(results):
        made = replace(made, y_label=tr(figure.labels[1]))
    if figure and figure.y_range and name == report.main_chart_name(results):
        made = replace(made, y_range=figure.y_range)
    elif name in (OPTIMAL_ACTIONS.name, ACTION.name):
        made = replace(made, y_range=(-0.02, 1.02))
    learning = name in (RETURN.name, STEPS.name, GREEDY_VALUE.name)
    fit = options.ranges.get(name, Ranges()), measure.lower_is_better, learning
    whole = fitted(made, *fit)
    unlike = STATES in report.world_axes(plan)
    if made.panels and unlike and not (plan.measuring.racing or whole.log_y):
        # What one world pays says nothing of another's scale.
        own = [
            panel._replace(y_range=fitted(_only(made, place), *fit).y_range)
            for place, panel in enumerate(made.panels)
        ]
        whole = replace(whole, series=made.series, panels=tuple(own))
    if (count := len({each.panel for each in whole.shown})) > MOST_PANELS:
        left_out = tr("The first {shown} of {count} worlds.", shown=MOST_PANELS, count=count)
        whole = replace(whole, caption=f"{whole.caption} {left_out}".strip())
    return replace(whole, title=report.title(plan) if options.title is None else options.title)


def _only(chart: Chart, panel: int) -> Chart:
    series = tuple(each for each in chart.shown if each.panel == panel)
    return replace(chart, series=series, hidden=frozenset())


def _window(results: Results, measure: Measure, smooth: int | None) -> tuple[int, int]:
    """Return the points in a moving average, and the episodes or steps from one to the next."""
    sampling = results.samplings[0]
    gap = int(sampling.error_ends[1]) if measure.probed else sampling.width
    if smooth is None:
        noisy = not measure.probed and len(sampling.ends) >= _LEAST_SMOOTHED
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


def _curves(results: Results, measure: Measure, options: PlotOptions) -> Chart:
    """Return a series for each variant, and a panel for each world."""
    plan = results.plan
    length = plan.variants[0].length
    looks: dict[int, tuple[int, int]] = {}
    shown: list[int] = []
    crowded = False
    for world in range(len(plan.worlds)):
        among = [index for index, variant in enumerate(plan.variants) if variant.world == world]
        drawn, crowd = _choose_curves(results, among, options, looks)
        shown, crowded = shown + drawn, crowded or crowd
    points, gap = _window(results, measure, options.smooth)
    series = []
    for index, variant in enumerate(plan.variants):
        name = report.label(plan, variant, with_length=variant.length != length, with_world=False)
        if wild := diverges(results, index, measure):
            name = tr("{setting} (diverges)", setting=name)
        y, low, high = interval(_smoothed(results.run_curves(index, measure), points))
        x = results.positions(index, measure)
        series.append(Series(name, x, y, (low, high), *looks[index], wild, variant.world))
    about = caption(results, shown, measure.detail)
    if crowded and not (options.added or options.hidden):
        about += " " + tr("The best setting of each algorithm.")
    if points > 1 and plan.by_steps:
        about += " " + tr("Smoothed over {count:,} steps.", count=points * gap)
    elif points > 1:
        about += " " + tr("Smoothed over {count:,} episodes.", count=points * gap)
    elif (span := int(results.points(0, measure)[1][0])) > 1 and plan.by_steps:
        about += " " + tr("{count:,} steps a point.", count=span)
    elif span > 1:
        about += " " + tr("{count:,} episodes a point.", count=span)
    panels = []
    for compiled, settings in plan.worlds:
        changes = compiled.world.scheduled_edits() if plan.by_steps else ()
        moments = tuple((tr("the world changes"), c.step) for c in changes if c.step < length)
        panels.append(Panel(report.world_label(settings), moments=moments))
    return Chart(
        measure.name,
        tr("Time step") if plan.by_steps else tr("Episode"),
        report.axis_label(plan, measure, of_curve=True),
        tuple(series),
        hidden=frozenset(range(len(series))).difference(shown),
        caption=about,
        marked=len(shown) > len(panels),
        level=_optimum(results) if measure is GREEDY_VALUE else None,
        moments=max((each.moments for each in panels), key=len),
        panels=tuple(panels) if len(panels) > 1 else (),
    )


def _optimum(results: Results) -> tuple[str, float] | None:
    """Return the line of the best value, if all the runs have the same."""
    plan = results.plan
    if plan.swept or plan.redraw or plan.compiled.world.scheduled_edits() or not results.count():
        return None
    best = plan.compiled.optimum().start_value
    return None if best is None else (tr("the optimum"), best)


def _choose_curves(
    results: Results, among: list[int], options: PlotOptions, looks: dict[int, tuple[int, int]]
) -> tuple[list[int], bool]:
    """Give one world's variants their colours and dashes in `looks`.

    Returns those to show, and whether they are a crowd, of which only each algorithm's best is.
    """
    plan = results.plan
    alike = [index for index in among if plan.variants[index].length == plan.variants[0].length]
    kept = [index for index in alike if index not in options.hidden]
    crowded = len(kept) > MOST_CURVES
    # A curve keeps its colour when another is hidden.
    coloured = _best(results, alike) if crowded else kept if len(alike) > MOST_CURVES else alike
    added = sorted(options.added.intersection(among).difference(coloured))
    # Each algorithm's first curve has the colour that the algorithm has in the plot of scores.
    firsts = {plan.variants[index].algorithm: index for index in reversed(coloured)}.values()
    by_colour = sorted(coloured, key=lambda index: index not in firsts)
    for index in among:
        family = plan.algorithms.index(plan.variants[index].algorithm)
        if index in added:
            place = len(coloured) + added.index(index)
            looks[index] = place, place // MOST_CURVES
        elif index not in coloured:
            looks[index] = family, 1
        elif crowded or not plan.varied:
            looks[index] = family, family // MOST_CURVES
        else:
            looks[index] = by_colour.index(index), 0
    return [index for index in coloured + added if index not in options.hidden], crowded


def _best(results: Results, among: list[int]) -> list[int]:
    """Return the variant of each algorithm that has the best score."""
    measure, plan = report.main_measure(results), results.plan
    sign = -1 if measure.lower_is_better else 1

    def merit(index: int) -> float:
        return float(np.nan_to_num(sign * results.score(index, measure).mean, nan=-np.inf))

    rivals = ([i for i in among if plan.variants[i].algorithm is each] for each in plan.algorithms)
    return [max(indices, key=merit) for indices in rivals if indices]
