"""Charts drawn by matplotlib. Importing this module loads it."""

import textwrap
from collections.abc import Sequence
from typing import Any, BinaryIO

from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gridstudio.core.version import PRODUCT
from gridstudio.drawing.charts.axes import Axis, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import LEVEL_DASHES, MOMENT_DASHES, MOST_MARKED, Series

_INK, _DIM, _GRID = "#1d2433", "#667085", "#e4e7ec"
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
_X_GAPS, _Y_GAPS = 8, 10  # between ticks, at most


def write_figure(charts: Sequence[Chart], file: BinaryIO, kind: str, dpi: int) -> None:
    """Write the charts in a stack, with the x axis of the last and the legend of the first."""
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
        x = x_axis(charts[-1])
        keys = [_draw(axes, chart, x) for axes, chart in zip(column, charts, strict=True)]
        rows = _add_legend(figure, keys[0])
        _add_heading(column[0], first)
        figure.set_size_inches(6.4, 2.4 + 1.5 * len(charts) + 0.22 * rows)
        figure.align_ylabels()
        figure.savefig(file, format=kind, dpi=dpi, metadata=_METADATA.get(kind))


def _draw(axes: Axes, chart: Chart, x: Axis) -> list[tuple[str, Line2D]]:
    """Draw one chart, and return the keys of its legend."""
    y = y_axis(chart)
    keys = [(each.label, _draw_series(axes, chart, each, x, y)) for each in chart.shown]
    if chart.level:
        label, value = chart.level
        line = axes.axhline(float(y.positions(value)), color=_INK, lw=0.9, dashes=LEVEL_DASHES)
        keys.append((label, line))
    for index, (label, step) in enumerate(chart.moments):
        line = axes.axvline(float(x.positions(step)), color=_DIM, lw=0.9, dashes=MOMENT_DASHES)
        if index == 0:
            keys.append((label, line))
    keys += [(remark, Line2D([], [], linestyle="")) for remark in chart.remarks]
    _set_axes(axes, chart, x, y)
    return [(label, line) for label, line in keys if label]


def _draw_series(axes: Axes, chart: Chart, series: Series, x: Axis, y: Axis) -> Line2D:
    ink, across, (corners, turn) = series.ink(), x.positions(series.x), series.marker
    (line,) = axes.plot(
        across,
        y.positions(series.y),
        color=ink,
        linewidth=1.5 if len(across) <= 300 else 1.1,
        linestyle=(0, series.dashes),
        marker=(corners, 0, turn) if chart.points or len(across) <= MOST_MARKED else "",
        markersize=4 + 9 / corners,
        markerfacecolor="white" if series.dashes else ink,
    )
    if series.interval:
        low, high = y.positions(series.interval)
        if chart.points:
            middle, reach = (low + high) / 2, (high - low) / 2
            axes.errorbar(across, middle, reach, fmt="none", ecolor=ink, elinewidth=1, capsize=2.5)
        else:
            axes.fill_between(across, low, high, color=ink, alpha=0.18, linewidth=0)
    return line


def _set_axes(axes: Axes, chart: Chart, x: Axis, y: Axis) -> None:
    for drawn, ticks in ((axes.xaxis, x.ticks(_X_GAPS)), (axes.yaxis, y.ticks(_Y_GAPS))):
        drawn.set_ticks([position for position, _ in ticks], [label for _, label in ticks])
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, xlim=(x.low, x.high), ylim=(y.low, y.high))
    axes.grid(axis="y")
    if sum(map(len, x.names)) > 50:
        for label in axes.get_xticklabels():
            label.set(rotation=30, horizontalalignment="right")


def _add_legend(figure: Figure, keys: list[tuple[str, Line2D]]) -> int:
    """Put the legend below the plot, where it hides nothing, and return its number of rows."""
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
