"""Charts drawn by matplotlib. Importing this module loads it."""

import textwrap
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from gridstudio.core.version import PRODUCT
from gridstudio.drawing.charts.series import DASHES, ON_LIGHT
from gridstudio.studies.experiments.chart import Chart, Series

_INK, _DIM, _GRID = "#1d2433", "#667085", "#e4e7ec"
_MARKERS = "osD^vP<X"
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC"),
    *("Hiragino Sans GB", "Heiti TC", "SimHei", "Noto Sans CJK JP", "WenQuanYi Micro Hei"),
    *("WenQuanYi Zen Hei", "Droid Sans Fallback", "Arial Unicode MS"),
)
_FIRST_CHINESE = "\u2e80"
_SETTINGS = {
    "font.size": 10,
    "text.parse_math": False,
    "svg.hashsalt": "gridstudio",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": _DIM,
    "grid.color": _GRID,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}
# Without a date, the same plot is the same file.
_METADATA: dict[str, Any] = {
    "png": {"Software": PRODUCT},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_LINE_LETTERS = 76  # of the legend


def write_figure(charts: Sequence[Chart], file: BinaryIO, kind: str, dpi: int) -> None:
    first = charts[0]
    words = [first.title, first.x_label, first.y_label, *first.x_names]
    chinese = max("".join(words + [each.label for each in first.series])) >= _FIRST_CHINESE
    installed = set(font_manager.get_font_names())
    fonts = {
        "font.family": ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed)],
        # Journals ask for TrueType, which the outlines of most Chinese fonts are not.
        "pdf.fonttype": 3 if chinese else 42,
    }
    with style.context(["default", _SETTINGS | fonts]):
        figure = Figure(layout="constrained")
        column = figure.subplots(len(charts), squeeze=False, sharex=True)[:, 0]
        keys = [_draw(axes, chart) for axes, chart in zip(column, charts, strict=True)]
        rows = _add_legend(figure, keys[0])
        _add_heading(column[0], first)
        figure.set_size_inches(6.4, 2.4 + 1.5 * len(charts) + 0.22 * rows)
        figure.align_ylabels()
        figure.savefig(file, format=kind, dpi=dpi, metadata=_METADATA.get(kind))


def _draw(axes: Axes, chart: Chart) -> list[tuple[str, Line2D]]:
    keys = [(each.label, _draw_series(axes, chart, each)) for each in chart.series if each.shown]
    if chart.level:
        label, value = chart.level
        keys.append((label, axes.axhline(value, color=_INK, linewidth=0.9, dashes=(6, 4))))
    for index, (label, step) in enumerate(chart.moments):
        line = axes.axvline(step, color=_DIM, linewidth=0.9, dashes=(1, 2))
        keys += [] if index else [(label, line)]
    _set_axes(axes, chart)
    return [(label, line) for label, line in keys if label]


def _draw_series(axes: Axes, chart: Chart, series: Series) -> Line2D:
    colour = ON_LIGHT[series.colour % len(ON_LIGHT)]
    mean, low, high = series.y
    if chart.log_y:
        mean = np.where(mean > 0, mean, np.nan)
    marked = chart.points or len(mean) <= 12
    (line,) = axes.plot(
        series.x,
        mean,
        color=colour,
        linewidth=1.5 if len(mean) <= 300 else 1.1,
        linestyle=(0, DASHES[series.dash % len(DASHES)]),
        marker=_MARKERS[series.colour % len(_MARKERS)] if marked else "",
        markersize=4.5,
        markerfacecolor="white" if series.dash else colour,
    )
    if chart.points:
        bars = (mean - low, high - mean)
        axes.errorbar(series.x, mean, bars, fmt="none", ecolor=colour, elinewidth=1, capsize=2.5)
    else:
        axes.fill_between(series.x, low, high, color=colour, alpha=0.18, linewidth=0)
    return line


def _set_axes(axes: Axes, chart: Chart) -> None:
    plain = FuncFormatter(lambda value, _: f"{value:,.10g}".replace("-", "−"))
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.grid(axis="y")
    if chart.log_y and any((each.y.mean > 0).any() for each in chart.series):
        axes.set_yscale("log")
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(plain)
    if chart.y_range:
        axes.set_ylim(*chart.y_range)
    if chart.x_names:
        crowded = sum(map(len, chart.x_names)) > 50
        slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if crowded else {}
        axes.set_xticks(range(len(chart.x_names)), chart.x_names, **slant)
        axes.set_xlim(-0.5, len(chart.x_names) - 0.5)
        return
    if chart.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(NullFormatter())
    elif all((each.x % 1 == 0).all() for each in chart.series) or not chart.points:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    if not chart.points:
        last = max((each.x[-1] for each in chart.series if each.shown and len(each.x)), default=1)
        axes.set_xlim(0, last * 1.01)
    axes.xaxis.set_major_formatter(plain)


def _add_legend(figure: Figure, keys: list[tuple[str, Line2D]]) -> int:
    """Below the plot, where it hides nothing. Returns its number of rows."""
    if not keys:
        return 0
    labels = [textwrap.fill(label, _LINE_LETTERS - 8) for label, _ in keys]
    widest = max(len(label) + sum(letter >= _FIRST_CHINESE for letter in label) for label in labels)
    rows = -(-len(keys) // max(1, _LINE_LETTERS // (widest + 6)))
    figure.legend(
        [line for _, line in keys],
        labels,
        loc="outside lower center",
        ncols=-(-len(keys) // rows),
        frameon=False,
        fontsize=9,
        columnspacing=1.4,
    )
    return rows


def _add_heading(axes: Axes, chart: Chart) -> None:
    title = textwrap.shorten(chart.title, 60, placeholder="…") or chart.title[:30]
    axes.set_title(title, loc="left", fontsize=11, pad=18 if chart.caption else 6)
    axes.annotate(
        chart.caption,
        (0, 1),
        (0, 5),
        xycoords="axes fraction",
        textcoords="offset points",
        fontsize=8,
        color=_DIM,
    )
