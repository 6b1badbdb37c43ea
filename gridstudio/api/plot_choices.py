"""The keywords that shape an experiment's plots, and how run.toml keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, cast

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.drawing.charts.options import (
    Limits,
    PlotOptions,
    Ranges,
    parse_against,
    parse_hidden,
    parse_limits,
    parse_smooth,
    parse_title,
)
from gridstudio.drawing.charts.sizes import SIZE
from gridstudio.drawing.language import LANGUAGE
from gridstudio.files.toml_text import Data, check_keys, field, out_of_range
from gridstudio.studies.experiments.plan import Plan

_PLAIN = ("smooth", "title", "size", "language", "against")


class PlotChoices(TypedDict, total=False):
    """The keywords that shape a plot."""

    smooth: int | None  # episodes or steps in a moving average; 1 is none
    hide: str | int | Sequence[str | int]  # labels, rows from 1, algorithms, or "alpha=0.5"
    x_range: Limits | None  # from and to; an end that is None fits the curves
    y_range: Limits | None
    against: str | None  # what the x axis of a plot of scores shows
    title: str | None
    size: str  # "standard", "slide", "column", "page" or "a4"
    language: str | None  # "en" or "zh"


def plot_options(plan: Plan, chart: str, choices: PlotChoices) -> PlotOptions:
    """Return the choices, validated. Their ranges are for this chart."""
    known = list(PlotChoices.__annotations__)
    for name in choices.keys() - known:
        problem = tr("{owner} has no setting '{name}'.", owner=tr("Plot"), name=name)
        raise InputError(f"{problem} {did_you_mean(name, known)}")
    title, language, hide = choices.get("title"), choices.get("language"), choices.get("hide")
    x = parse_limits("x_range", choices.get("x_range"))
    y = parse_limits("y_range", choices.get("y_range"))
    return PlotOptions(
        smooth=parse_smooth(choices.get("smooth")),
        hidden=parse_hidden(plan, () if hide is None else hide),
        ranges={chart: Ranges(x, y)},
        against=parse_against(plan, choices.get("against")),
        title=None if title is None else parse_title(title),
        size=str(SIZE.parse(choices.get("size", SIZE.default))),
        language=None if language is None else str(LANGUAGE.parse(language)),
    )


def options_to_dict(options: PlotOptions) -> Data:
    """Return the [plot] of a run.toml: only what the user chose. Rows count from 1."""
    usual = PlotOptions()
    data: Data = {
        name: getattr(options, name)
        for name in _PLAIN
        if getattr(options, name) != getattr(usual, name)
    }
    for key, rows in (("hide", options.hidden), ("show", options.added)):
        if rows:
            data[key] = [row + 1 for row in sorted(rows)]
    ranges = {
        chart: {
            axis: ["auto" if end is None else end for end in ends]
            for axis, ends in both._asdict().items()
        }
        for chart, both in options.ranges.items()
        if both != Ranges()
    }
    return data | ({"ranges": ranges} if ranges else {})


def options_from_dict(plan: Plan, data: Mapping[str, Any]) -> PlotOptions:
    check_keys(data, (*_PLAIN, "hide", "show", "ranges"))
    plain = cast(PlotChoices, {name: data[name] for name in _PLAIN if name in data})
    ranges = {}
    for chart in (by_chart := field(data, "ranges", dict, {})):
        check_keys(both := field(by_chart, chart, dict), Ranges._fields)
        ranges[chart] = Ranges(*(parse_limits(axis, both.get(axis)) for axis in Ranges._fields))
    hidden, added = (_rows(plan, data, key) for key in ("hide", "show"))
    return replace(plot_options(plan, "", plain), hidden=hidden, added=added, ranges=ranges)


def _rows(plan: Plan, data: Mapping[str, Any], key: str) -> frozenset[int]:
    rows = field(data, key, list, [])
    if not all(type(row) is int and 1 <= row <= len(plan.variants) for row in rows):
        raise out_of_range(key)
    return frozenset(row - 1 for row in rows)
