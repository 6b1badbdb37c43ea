"""An experiment put into words and charts."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.runs.reference import why_not_scored
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.chart import Chart, Interval, Series, telling_range
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import ERROR, RETURN, STEPS, Measure, Results

PARAMETERS = "parameters"  # the name of the chart of scores
MOST_CURVES = 8
_SYMBOLS = {"alpha": "α", "epsilon": "ε", "lambda": "λ", "kappa": "κ", "theta": "θ"}
_SYMBOLS |= {"planning_steps": "n"}
_WIDE_RATIO = 50  # values that span this factor are plotted on a logarithmic axis


def title(plan: Plan) -> str:
    return tr(FIGURES[plan.figure].title) if plan.figure else tr(plan.compiled.world.name)


def label(plan: Plan, variant: Variant, without: Collection[str] = ()) -> str:
    """The algorithm, and whatever tells this variant from its others."""
    words = [tr(variant.algorithm.title)]
    for name in plan.varied:
        if name in variant.in_effect and name not in without:
            words.append(f"{_SYMBOLS.get(name, name)} = {_spelt(variant.parameters[name])}")
    if "length" not in without and any(each.length != variant.length for each in plan.variants):
        words.append(length_text(plan, variant))
    return ", ".join(words)


def length_text(plan: Plan, variant: Variant) -> str:
    if plan.by_steps:
        return tr("{count:,} steps", count=variant.length)
    return tr("{count:,} episodes", count=variant.length)


def main_measure(results: Results) -> Measure:
    """What the experiment is about. Where all follow a given policy, returns tell nothing."""
    if results.plan.figure:
        return results.measure(FIGURES[results.plan.figure].measure)
    predicting = all(algorithm.takes_policy for algorithm in results.plan.algorithms)
    return ERROR if predicting else results.measures[0]


def main_chart_name(results: Results) -> str:
    figure = FIGURES.get(results.plan.figure)
    return PARAMETERS if figure and figure.by_parameter else main_measure(results).name


def chart_names(results: Results) -> list[str]:
    return [*(measure.name for measure in results.measures), PARAMETERS]


def detail_for(results: Results, name: str) -> Detail:
    """What a chart needs of each run."""
    if name != PARAMETERS:
        return results.measure(name).detail
    return Detail.ERRORS if main_measure(results) is ERROR else Detail.TOTALS


def chart(results: Results, name: str) -> Chart:
    """Of the runs so far."""
    made = _scores(results) if name == PARAMETERS else _curves(results, results.measure(name))
    figure = FIGURES.get(results.plan.figure)
    if figure and figure.y_range and name == main_chart_name(results):
        made = replace(made, y_range=figure.y_range)
    return replace(made, title=title(results.plan))


def notes(results: Results) -> list[str]:
    plan = results.plan
    unscored = [why_not_scored(each) for each in plan.algorithms if not each.scored]
    return unscored + [
        f"{label(plan, variant)}: {note}"
        for index, variant in enumerate(plan.variants)
        for note in results.notes(index)
    ]


def interval_text(score: Interval) -> str:
    """A mean ± its interval's reach, to as many decimals as show two digits of the reach."""
    mean, reach = float(score.mean), float(score.high - score.mean)
    if not math.isfinite(mean):
        return "–"
    if not math.isfinite(reach):
        text = f"{mean:.6g}"
    elif 1e-7 < reach < 1e9:
        decimals = max(0, 1 - math.floor(math.log10(reach)))
        text = f"{mean:,.{decimals}f} ± {reach:,.{decimals}f}"
    else:
        text = f"{mean:.6g} ± {reach:.2g}"
    return text.replace("-", "−")


def _spelt(value: Value) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()


def _caption(results: Results, indices: Collection[int], detail: Detail) -> str:
    counts = [int((results.records[index]["detail"] >= detail).sum()) for index in indices]
    if max(counts) < 2:
        return tr("One run, and so no interval.") if max(counts) else ""
    span = " – ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    return tr("Means of {count} runs, with 95% intervals.", count=span)


def _curves(results: Results, measure: Measure) -> Chart:
    """A series for each variant. In a crowd, only each algorithm's best is shown."""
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
        name = label(plan, variant, ["length"] if index in alike else [])
        x, y = results.positions(index, measure), results.curve(index, measure)
        series.append(Series(name, x, y, colour, dash, index in shown))
    caption = _caption(results, shown, measure.detail)
    if len(shown) < len(alike):
        caption += " " + tr("The best setting of each algorithm.")
    if measure in (RETURN, STEPS) and (width := results.samplings[0].width) > 1:
        caption += " " + tr("{count:,} episodes a point.", count=width)
    means = [each.y.mean for each in series if each.shown]
    changes = getattr(plan.compiled.world, "schedule", ()) if plan.by_steps else ()
    return Chart(
        measure.name,
        tr("Time step") if plan.by_steps else tr("Episode"),
        tr(measure.curve_label),
        tuple(series),
        caption=caption,
        y_range=telling_range(means, None) if measure in (RETURN, STEPS) else None,
        moments=tuple((tr("the world changes"), c.step) for c in changes if c.step < length),
    )


def _best(results: Results, among: list[int]) -> list[int]:
    measure, plan = main_measure(results), results.plan
    sign = -1 if measure.lower_is_better else 1

    def merit(index: int) -> float:
        return float(np.nan_to_num(sign * results.score(index, measure).mean, nan=-np.inf))

    rivals = ([i for i in among if plan.variants[i].algorithm is each] for each in plan.algorithms)
    return [max(indices, key=merit) for indices in rivals if indices]


def _scores(results: Results) -> Chart:
    """Each variant's score against the most varied parameter, or else against the algorithm."""
    plan, measure = results.plan, main_measure(results)
    everyone = range(len(plan.variants))
    scores = np.array([results.score(index, measure) for index in everyone])
    caption = _caption(results, everyone, detail_for(results, PARAMETERS))
    made = Chart(PARAMETERS, "", tr(measure.score_label), (), caption=caption, points=True)
    if not plan.varied:
        series = tuple(
            Series("", np.array([float(index)]), Interval(*scores[[index]].T), index)
            for index in everyone
        )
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
        lines.setdefault(label(plan, variant, [name]), []).extend((x, index) for x in at)
    drawn: list[Series] = []
    dashes = dict.fromkeys(plan.algorithms, 0)
    for text, points in lines.items():
        x, indices = zip(*sorted(points), strict=True)
        algorithm = plan.variants[indices[0]].algorithm
        alone = len(plan.algorithms) == 1
        colour = len(drawn) if alone else plan.algorithms.index(algorithm)
        dash = len(drawn) // MOST_CURVES if alone else dashes[algorithm]
        dashes[algorithm] += 1
        y = Interval(*scores[list(indices)].T)
        drawn.append(Series(text, np.array(x, float), y, colour, dash))
    return replace(
        made,
        x_label=tr(plan.declared[name].label),
        series=tuple(drawn),
        x_names=tuple(map(_spelt, tried)) if named else (),
        log_x=not named and 0 < _WIDE_RATIO * across[0] <= across[1],
    )
