"""An experiment put into words: its labels, its notes, and which charts it has."""

import math

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.runs.reference import why_not_scored
from gridstudio.studies.experiments.catalogue import FIGURES
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import ERROR, Interval, Measure, Results

PARAMETERS = "parameters"  # the name of the chart of scores
_SYMBOLS = {"alpha": "α", "epsilon": "ε", "lambda": "λ", "kappa": "κ", "theta": "θ"}
_SYMBOLS |= {"planning_steps": "n"}


def title(plan: Plan) -> str:
    return tr(FIGURES[plan.figure].title) if plan.figure else tr(plan.compiled.world.name)


def label(plan: Plan, variant: Variant, without: str = "", with_length: bool = True) -> str:
    """Return the algorithm's title, and whatever tells this variant from its others."""
    algorithm = variant.algorithm
    words = [plan.names[algorithm] if algorithm.is_users else tr(algorithm.title)]
    for name in plan.varied:
        if name in variant.in_effect and name != without:
            words.append(f"{_SYMBOLS.get(name, name)} = {value_text(variant.parameters[name])}")
    if with_length and any(each.length != variant.length for each in plan.variants):
        words.append(length_text(plan, variant))
    return ", ".join(words)


def length_text(plan: Plan, variant: Variant) -> str:
    if plan.by_steps:
        return tr("{count:,} steps", count=variant.length)
    return tr("{count:,} episodes", count=variant.length)


def main_measure(results: Results) -> Measure:
    """Return what ranks the settings: the error if all follow a given policy, else the reward."""
    if results.plan.figure:
        return results.measure(FIGURES[results.plan.figure].measure)
    algorithms = results.plan.algorithms
    predicting = all(each.takes_policy for each in algorithms)
    return ERROR if predicting and any(each.scored for each in algorithms) else results.measures[0]


def main_chart_name(results: Results) -> str:
    figure = FIGURES.get(results.plan.figure)
    return PARAMETERS if figure and figure.by_parameter else main_measure(results).name


def chart_names(results: Results) -> list[str]:
    return [*(measure.name for measure in results.measures), PARAMETERS]


def detail_for(results: Results, name: str) -> Detail:
    """Return how closely the runs must be followed for a chart."""
    if name != PARAMETERS:
        return results.measure(name).detail
    return Detail.ERRORS if main_measure(results) is ERROR else Detail.TOTALS


def notes(results: Results) -> list[str]:
    """Return what a reader of the results should know."""
    plan = results.plan
    unscored = dict.fromkeys(why_not_scored(each) for each in plan.algorithms if not each.scored)
    on_rules = sorted(f"{plan.names[rule]}: {note}" for rule, note in results.rule_notes)
    return [*on_rules, *unscored] + [
        f"{label(plan, variant)}: {note}"
        for index, variant in enumerate(plan.variants)
        for note in results.notes(index)
    ]


def interval_text(score: Interval) -> str:
    """Return "mean ± reach", to as many decimals as show two digits of the reach."""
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


def value_text(value: Value) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()
