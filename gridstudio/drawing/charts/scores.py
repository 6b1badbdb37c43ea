"""The chart of an experiment's scores against what it varies, and what its charts share."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.drawing.charts.axes import y_axis
from gridstudio.drawing.charts.chart import Chart, Panel
from gridstudio.drawing.charts.options import OWN_PARAMETER, PlotOptions
from gridstudio.drawing.charts.series import ON_LIGHT, Series
from gridstudio.engine.parts.acting import default_cap
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.measures import ERROR, MEAN_ERROR, OF_PLANNERS, TIMES, Measure
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.worlds import AXIS_LABELS, SIZE, STATES, WORLD, rules_of

MOST_CURVES = len(ON_LIGHT)
_WIDE_RATIO = 50  # values that span this factor are plotted on a logarithmic axis


def diverges(results: Results, index: int, measure: Measure) -> bool:
    """Whether a variant overflowed, or has an error far beyond any return of its world."""
    records, variant = results.records[index], results.plan.variants[index]
    if records["overflowed"].any():
        return True
    if measure not in (ERROR, MEAN_ERROR) or not len(errors := results.run_curves(index, ERROR)):
        return False
    mdp = results.plan.worlds[variant.world].compiled.mdp
    cap = variant.parameters.get("step_cap") or default_cap(mdp)
    horizon = 1 / (1 - mdp.gamma) if mdp.gamma < 1 else float(cap)
    largest = horizon * max(mdp.reward.max(), -mdp.reward.min())
    return bool((errors > 10 * (largest + errors[:, :1])).any())


def caption(results: Results, indices: Collection[int], detail: Detail) -> str:
    variants = results.plan.variants
    # One run says all there is to say of a planner.
    chancy = [at for at in indices if variants[at].algorithm.moves or variants[at].runs > 1]
    counts = [int((results.records[index]["detail"] >= detail).sum()) for index in chancy]
    if max(counts, default=0) < 2:
        return tr("One run, and so no interval.") if any(counts) else ""
    span = " – ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    return tr("Means of {count} runs, with 95% intervals.", count=span)


class _Point(NamedTuple):
    """Where a variant's score goes."""

    x: Value
    has_x: bool  # if not, it is a level line across all the values
    line: str
    panel: str


def scores_chart(results: Results, name: str, measure: Measure, options: PlotOptions) -> Chart:
    """Return each variant's score against what varies most, or else by algorithm."""
    plan = results.plan
    everyone = [
        index
        for index, variant in enumerate(plan.variants)
        if not (measure in OF_PLANNERS and variant.algorithm.moves)
    ]
    scores = {index: results.score(index, measure) for index in everyone}
    diverging = {index: diverges(results, index, measure) for index in everyone}
    shown = [index for index in everyone if index not in options.hidden]
    about = caption(results, everyone, report.detail_for(results, name))
    if measure not in OF_PLANNERS:
        about = f"{about} {report.tolerance_text(plan)}".strip()
    if measure in TIMES:
        about = f"{about} {tr('Timed on this machine, without compiling.')}".strip()
    made = Chart(name, "", report.axis_label(plan, measure), (), caption=about, points=True)
    made = replace(made, remarks=_remarks(results, measure, shown, diverging))

    def line(text: str, x: Sequence[float], indices: Sequence[int], *looks: int) -> Series:
        y, low, high = np.array([scores[index] for index in indices]).reshape(-1, 3).T
        wild = np.array([diverging[index] for index in indices], bool)
        colour, dash, panel = looks
        return Series(text, np.array(x, float), y, (low, high), colour, dash, wild, panel)

    against = options.against or _usual_axis(plan)
    if not against:
        series = tuple(line("", [at], [index], index, 0, 0) for at, index in enumerate(shown))
        names = tuple(report.label(plan, plan.variants[index]) for index in shown)
        return _scaled(plan, replace(made, series=series, x_names=names))

    axes = _own_axes(plan) if against == OWN_PARAMETER else [against] * len(plan.variants)
    points = {index: _point(plan, plan.variants[index], axes[index], against) for index in everyone}
    tried = list(dict.fromkeys(point.x for point in points.values() if point.has_x)) or [None]
    numbers = [float(value) for value in tried if type(value) in (int, float)]  # type: ignore[arg-type]
    # Such discounts as 0.9, 0.99 and 0.999 would crowd together.
    named = len(numbers) < len(tried) or (against == "gamma" and min(numbers) >= 0.8)
    places = dict(zip(tried, range(len(tried)) if named else numbers, strict=True))
    across = min(places.values()), max(places.values())
    lines: dict[str, dict[str, list[tuple[float, int]]]] = {}
    for index, point in points.items():
        at = [places[point.x]] if point.has_x else across
        lines.setdefault(point.line, {}).setdefault(point.panel, []).extend((x, index) for x in at)
    panels = list(dict.fromkeys(point.panel for point in points.values()))
    drawn: list[Series] = []
    dashes = dict.fromkeys(plan.algorithms, 0)
    for order, (text, by_panel) in enumerate(lines.items()):
        algorithm = plan.variants[next(iter(by_panel.values()))[0][1]].algorithm
        alone = len(plan.algorithms) == 1 or against == OWN_PARAMETER
        colour = order if alone else plan.algorithms.index(algorithm)
        dash = order // MOST_CURVES if alone else dashes[algorithm]
        dashes[algorithm] += 1
        for panel, pairs in by_panel.items():
            if left := [pair for pair in sorted(pairs) if pair[1] not in options.hidden]:
                xs, indices = zip(*left, strict=True)
                drawn.append(line(text, xs, indices, colour, dash, panels.index(panel)))
    wide = 4 if against == STATES else _WIDE_RATIO
    made = replace(
        made,
        x_label=" / ".join(axis_title(plan, each) for each in dict.fromkeys(axes) if each),
        series=tuple(drawn),
        x_names=tuple(tr(report.value_text(each)) for each in tried) if named else (),
        x_marks=tuple(sorted(numbers)) if against in (SIZE, STATES) and not named else (),
        log_x=not named and 0 < wide * across[0] <= across[1],
        panels=tuple(map(Panel, panels)) if len(panels) > 1 else (),
    )
    return _scaled(plan, made)


def axis_title(plan: Plan, name: str) -> str:
    if name == OWN_PARAMETER:
        return tr("Each one's own parameter")
    if name not in report.world_axes(plan):
        return tr(plan.declared[name].label)
    rules = {each.name: each.label for each in rules_of(plan.compiled.world)}
    return tr((rules | AXIS_LABELS).get(name, name))


def _usual_axis(plan: Plan) -> str:
    """Return what has the most values. For a race, that is the size of the world if it varies."""
    if plan.figure and FIGURES[plan.figure].against:
        return FIGURES[plan.figure].against
    names = list(plan.worlds[0].settings)
    if plan.measuring.racing and _all_sized(plan):
        return SIZE
    if plan.measuring.racing and WORLD in names:
        layouts = [(each.settings.get(WORLD), each.settings.get(SIZE)) for each in plan.worlds]
        sizes = {(layout, _states(plan, at)) for at, layout in enumerate(layouts)}
        if len(sizes) == len(dict(sizes)) == len({states for _, states in sizes}):
            return STATES
    counts = {name: len({v.in_effect.get(name) for v in plan.variants}) for name in plan.varied[:1]}
    counts |= {name: len({each.settings.get(name) for each in plan.worlds}) for name in names}
    # Worlds of their own are better side by side than joined by a line.
    return max(counts, key=lambda name: (name != WORLD, counts[name]), default="")


def _all_sized(plan: Plan) -> bool:
    return all(SIZE in each.settings for each in plan.worlds)


def _states(plan: Plan, world: int) -> int:
    return int(np.count_nonzero(plan.worlds[world].compiled.mdp.playing))


def _own_axes(plan: Plan) -> list[str]:
    """Return for each variant the parameter in which alone it differs from the most others."""

    def rest(variant: Variant, name: str) -> tuple[object, ...]:
        others = (each for each in variant.in_effect.items() if each[0] != name)
        return name, variant.algorithm, variant.world, variant.length, *others

    counts = Counter(rest(variant, name) for variant in plan.variants for name in plan.varied)
    return [
        max(plan.varied, key=lambda name, v=variant: counts[rest(v, name)])  # type: ignore[misc]
        for variant in plan.variants
    ]


def _point(plan: Plan, variant: Variant, axis: str, against: str) -> _Point:
    settings = plan.worlds[variant.world].settings
    if axis in report.world_axes(plan):
        line = report.label(plan, variant, with_world=False)
        if axis != STATES:
            return _Point(settings.get(axis), True, line, report.world_label(settings, [axis]))
        panel = report.world_label(settings, [SIZE] if _all_sized(plan) else [SIZE, WORLD])
        return _Point(_states(plan, variant.world), True, line, panel)
    line, has_x = report.label(plan, variant, axis, with_world=False), axis in variant.in_effect
    if against == OWN_PARAMETER and has_x:
        line = tr(
            "{setting}, by {parameter}",
            setting=line,
            parameter=report.symbol(axis, variant.algorithm),
        )
    return _Point(variant.in_effect.get(axis), has_x, line, report.world_label(settings))


def _remarks(
    results: Results, measure: Measure, shown: list[int], diverging: dict[int, bool]
) -> tuple[str, ...]:
    """Return words on the settings that have no point."""
    plan = results.plan
    wild = [report.label(plan, plan.variants[index]) for index in shown if diverging[index]]
    remarks = [tr("{setting} (diverges)", setting=each) for each in wild]
    if len(wild) > 2:
        remarks = [tr("{count:,} settings diverge", count=len(wild))]
    if plan.measuring.racing and measure not in OF_PLANNERS:
        seeking = (at for at in shown if plan.variants[at].algorithm.controls and not diverging[at])
        if count := sum(results.lacking(at, plan.measures[0]) > 0 for at in seeking):
            remarks.append(tr("Left out, as not always optimal: {count:,}", count=count))
    return tuple(remarks)


def _scaled(plan: Plan, chart: Chart) -> Chart:
    """Return the chart of a race with its y axis set: costs differ by factors, and none is wild."""
    costs = np.concatenate([(), *(each.y for each in chart.series)])
    costs = costs[costs > 0]
    if not (plan.measuring.racing and len(costs)):
        return chart
    if costs.max() < 10 * costs.min():
        return replace(chart, y_range=(0, y_axis(chart).high))
    return replace(chart, log_y=True, y_range=(costs.min() / 2, costs.max() * 2))
