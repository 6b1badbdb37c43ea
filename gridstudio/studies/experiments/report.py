"""An experiment put into words: its labels, its notes, and which charts it has."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.reference import why_not_scored
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.measures import ACTION, ERROR, TIMES, UNTIL_OPTIMAL, Measure
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Interval, Results
from gridstudio.studies.experiments.worlds import SIZE, STATES, WORLD

PARAMETERS = "parameters"  # the name of the chart of scores
_SYMBOLS = {"alpha": "α", "epsilon": "ε", "lambda": "λ", "kappa": "κ", "theta": "θ"}
_SYMBOLS |= {"planning_steps": "n", "gamma": "γ", "confidence": "c"}
# Means that differ by less than the first share look alike, and by more than the second do not.
_ALIKE, _APART = 0.01, 0.1


def title(plan: Plan) -> str:
    """Return the figure's title or the world's name, which several worlds do not have."""
    if plan.figure:
        return tr(FIGURES[plan.figure].title)
    return "" if WORLD in plan.worlds[0].settings else tr(plan.compiled.world.name)


def symbol(name: str, algorithm: Algorithm | None = None) -> str:
    if algorithm and name == "initial_value":
        return "Q₀" if algorithm.state.by_action else "V₀"
    return _SYMBOLS.get(name, name)


def setting_text(name: str, value: Value, algorithm: Algorithm | None = None) -> str:
    return f"{symbol(name, algorithm)} = {value_text(value)}"


def tolerance_text(plan: Plan) -> str:
    """Return a sentence on what counts as optimal in a race, unless only the best does."""
    if not plan.measuring.within or UNTIL_OPTIMAL not in plan.measures:
        return ""
    return tr("Within {percent:g}% counts as optimal.", percent=100 * plan.measuring.within)


def world_axes(plan: Plan) -> list[str]:
    """Return what tells the worlds apart. Worlds of several sizes also differ in their states."""
    names = list(dict.fromkeys(name for each in plan.worlds for name in each.settings))
    return [*names, STATES] if {WORLD, SIZE} & {*names} else names


def world_label(settings: Mapping[str, Value], without: Collection[str] = ()) -> str:
    """Return what tells a world from the others."""

    def text(name: str, value: Value) -> str:
        if name == SIZE:
            return (
                f"{value} × {value}" if isinstance(value, int) else str(value).replace("x", " × ")
            )
        return tr(str(value)) if name == WORLD else setting_text(name, value)

    return ", ".join(text(*each) for each in settings.items() if each[0] not in without)


def label(
    plan: Plan,
    variant: Variant,
    without: str = "",
    with_length: bool = True,
    with_world: bool = True,
) -> str:
    """Return the algorithm's title, and whatever tells this variant from its others."""
    algorithm = variant.algorithm
    words = [plan.names[algorithm] if algorithm.is_users else tr(algorithm.title)]
    for name in plan.varied:
        if name in variant.in_effect and name != without:
            words.append(setting_text(name, variant.parameters[name], algorithm))
    if with_world and (world := world_label(plan.worlds[variant.world].settings)):
        words.append(world)
    if with_length and any(each.length != variant.length for each in plan.variants):
        words.append(length_text(plan, variant))
    return ", ".join(words)


def length_text(plan: Plan, variant: Variant) -> str:
    if plan.by_steps:
        return tr("{count:,} steps", count=variant.length)
    return tr("{count:,} episodes", count=variant.length)


def axis_label(plan: Plan, measure: Measure, of_curve: bool = False) -> str:
    if measure is ACTION:
        return tr("Share of the action {action}", action=plan.measuring.action)
    return tr(measure.curve_label if of_curve else measure.score_label)


def planned_measure(results: Results) -> Measure:
    """Return the measure that was asked for; or the error if all only predict, else the reward."""
    plan = results.plan
    if plan.figure:
        return results.measure(FIGURES[plan.figure].measure)
    if plan.measuring.chosen:
        return plan.measuring.chosen[0]
    predicting = all(each.takes_policy for each in plan.algorithms)
    scored = any(each.scored for each in plan.algorithms)
    return ERROR if predicting and scored else results.measures[0]


def main_measure(results: Results) -> Measure:
    """Return what ranks the settings: the planned measure, unless only the length tells."""
    planned, plan = planned_measure(results), results.plan
    if plan.figure or plan.measuring.chosen or planned is ERROR:
        return planned
    length = results.measures[1]
    if constant_score(results, planned) is not None:
        return planned if constant_score(results, length) is not None else length
    return (
        length
        if _spread(results, planned) < _ALIKE < _APART < _spread(results, length)
        else planned
    )


def constant_score(results: Results, measure: Measure) -> float | None:
    """Return the score that every run so far has, if there are several and they have the same."""
    everyone = range(len(results.records))
    scores = np.concatenate([results.played_scores(index, measure) for index in everyone])
    if len(scores) < 2 or not np.isfinite(scores).all():
        return None
    return float(scores[0]) if np.ptp(scores) <= 1e-12 * abs(scores[0]) else None


def _spread(results: Results, measure: Measure) -> float:
    """Return the most by which the means in one world differ, as a share of the largest."""
    means = np.array([results.score(index, measure).mean for index in range(len(results.records))])
    worlds = np.array([variant.world for variant in results.plan.variants])
    groups = [means[worlds == world] for world in np.unique(worlds)]
    with np.errstate(all="ignore"):
        return float(np.max([np.ptp(each) / np.abs(each).max() for each in groups]))


def main_chart_name(results: Results) -> str:
    figure = FIGURES.get(results.plan.figure)
    if figure and figure.by_parameter and not results.plan.measuring.racing:
        return PARAMETERS
    return main_measure(results).name


def chart_names(results: Results) -> list[str]:
    """Return the charts. All those of a race are of scores."""
    names = [measure.name for measure in results.measures]
    return names if results.plan.measuring.racing else [*names, PARAMETERS]


def detail_for(results: Results, name: str) -> Detail:
    """Return how closely the runs must be followed for a chart."""
    if results.extra or results.plan.measuring.racing:
        return Detail.ERRORS  # what was asked for is measured at once
    if name != PARAMETERS:
        return results.measure(name).detail
    return Detail.ERRORS if planned_measure(results).probed else Detail.TOTALS


def notes(results: Results) -> list[str]:
    """Return what a reader of the results should know."""
    plan = results.plan
    judged = plan.algorithms if ERROR in plan.measures else []
    unscored = dict.fromkeys(why_not_scored(each) for each in judged if not each.scored)
    on_rules = sorted(f"{plan.names[rule]}: {note}" for rule, note in results.rule_notes)
    return [*on_rules, *unscored, *_on_discounts(results)] + [
        f"{label(plan, variant)}: {note}"
        for index, variant in enumerate(plan.variants)
        for note in results.notes(index)
    ]


def _on_discounts(results: Results) -> list[str]:
    """Return a note on each world of a race in which the discount hides the goal."""
    plan = results.plan
    pairs = zip(plan.variants, results.records, strict=True) if plan.measuring.racing else ()
    worlds = dict.fromkeys(each.world for each, records in pairs if records["indifferent"].any())
    note = tr(
        "At this gamma a random policy is worth as much as the best, to within 1e-6, so being "
        "optimal says little."
    )
    names = (world_label(plan.worlds[world].settings) for world in worlds)
    return [f"{name}: {note}" if name else note for name in names]


def score_text(measure: Measure, score: Interval) -> str:
    """Return `interval_text`; for a time, which is an estimate, three digits."""
    if measure in TIMES and math.isfinite(mean := float(score.mean)):
        return np.format_float_positional(mean, 3, fractional=False, trim="-")
    return interval_text(score)


def interval_text(score: Interval) -> str:
    """Return "mean ± reach", to as many decimals as show two digits of the reach."""
    mean, reach = float(score.mean), float(score.high - score.mean)
    if not math.isfinite(mean):
        return "–"
    if not math.isfinite(reach) or reach <= 1e-12 * abs(mean):
        text = f"{mean:,.0f}" if mean.is_integer() and abs(mean) < 1e15 else f"{mean:.6g}"
    elif 1e-7 < reach < 1e9:
        decimals = max(0, 1 - math.floor(math.log10(reach)))
        text = f"{mean:,.{decimals}f} ± {reach:,.{decimals}f}"
    else:
        text = f"{mean:.6g} ± {reach:.2g}"
    return text.replace("-", "−")


def value_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()
