"""Charts drawn by matplotlib. Importing this module loads it."""

import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from gridstudio.core.text import tr
from gridstudio.core.version import PRODUCT
from gridstudio.drawing.charts.axes import Axis, overshoots, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.panels import legend_of, panel_rows
from gridstudio.drawing.charts.series import LEVEL_DASHES, MOMENT_DASHES, Series
from gridstudio.drawing.charts.sizes import Size

_INK, _DIM, _GRID = "#1d2433", "#667085", "#e4e7ec"
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC"),
    *("Hiragino Sans GB", "Heiti TC", "SimHei", "Noto Sans CJK JP", "WenQuanYi Micro Hei"),
    *("WenQuanYi Zen Hei", "Droid Sans Fallback", "Arial Unicode MS"),
)
_FIRST_CHINESE = "\u2e80"
_SETTINGS = {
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
_POINTS = 72  # to an inch
# A line may break after a space, or after a Chinese character that no closing mark follows.
_PIECE = re.compile(rf"[^ {_FIRST_CHINESE}-\uffff]{{1,24}} ?|.[，。：；、）]? ?")
_KEY_WIDTH = 4.6  # in font sizes: a legend's sample, and the gaps beside it


def write_figure(charts: Sequence[Chart], file: BinaryIO, kind: str, dpi: int, size: Size) -> None:
    """Write the charts in a stack, with the x axis of the last and the legend of the first."""
    first = charts[0]
    words = [first.title, first.caption, first.x_label, first.y_label, *first.x_names]
    words += [panel.title for panel in first.panels]
    chinese = max("".join(words + [each.label for each in first.series])) >= _FIRST_CHINESE
    installed = set(font_manager.get_font_names())
    fonts = {
        "font.family": ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed)],
        "font.size": size.font,
        "figure.constrained_layout.w_pad": size.margin,
        "figure.constrained_layout.h_pad": size.margin / 2,
        # Journals ask for TrueType, which the outlines of most Chinese fonts are not.
        "pdf.fonttype": 3 if chinese else 42,
    }
    with style.context(["default", _SETTINGS | fonts]):
        figure = Figure(layout="constrained")
        if first.panels and first.shown:
            rows, plots = _draw_panels(figure, first, size)
        else:
            rows, plots = _draw_stack(figure, charts, size)
        figure.set_size_inches(
            size.width, size.height or plots + (3 + 1.5 * rows) * size.font / _POINTS
        )
        figure.align_ylabels()
        figure.savefig(file, format=kind, dpi=dpi, metadata=_METADATA.get(kind))


def _draw_stack(figure: Figure, charts: Sequence[Chart], size: Size) -> tuple[int, float]:
    """Draw the charts. Returns the lines of text around them, and the inches that they need."""
    column = figure.subplots(len(charts), squeeze=False, sharex=True)[:, 0]
    x = x_axis(charts[-1])
    keys = [_draw(axes, chart, x, size) for axes, chart in zip(column, charts, strict=True)]
    rows = _add_legend(figure, keys[0], size) + _add_heading(column[0], charts[0], size)
    return rows, size.width * (0.3 + 0.22 * len(charts))


def _draw_panels(figure: Figure, chart: Chart, size: Size) -> tuple[int, float]:
    """Draw a chart's small multiples, and return what `_draw_stack` does."""
    rows, x = panel_rows(chart), x_axis(chart)
    columns, shared = len(rows[0]), len({each.y_range for row in rows for each in row}) == 1
    grid = figure.add_gridspec(1 + len(rows), columns, height_ratios=[1e-3] + [1] * len(rows))
    small = size._replace(width=1.25 * size.width / columns, font=0.85 * size.font)
    for row, panels in enumerate(rows, 1):
        for column, panel in enumerate(panels):
            _draw(axes := figure.add_subplot(grid[row, column]), panel, x, small, size.width / 2)
            room = 0.8 * size.width * _POINTS / columns
            fits = _width(panel.title, small.font) <= room
            title = panel.title if fits else panel.title.replace(" = ", "=")
            axes.set_title("\n".join(_wrapped(title, small.font, room)), fontsize=small.font)
            axes.tick_params(labelsize=small.font, labelleft=not (shared and column))
            is_lowest = row == len(rows) or column >= len(rows[row])
            axes.set_xlabel(chart.x_label if is_lowest else "", fontsize=small.font)
            axes.set_ylabel(
                "\n".join(_wrapped(panel.y_label, small.font, 2.2 * _POINTS / len(rows) ** 0.5)),
                fontsize=small.font,
            )
    # The keys come from a drawing of their own, since no panel need have every series.
    keys = _draw(Figure().add_subplot(), legend_of(chart), x, size, size.width)
    (heading := figure.add_subplot(grid[0, :])).set_axis_off()
    lines = _add_legend(figure, keys, size) + _add_heading(heading, chart, size)
    return lines + len(rows), size.width * (0.12 + 0.26 * len(rows))


def _draw(
    axes: Axes, chart: Chart, x: Axis, size: Size, tall_as: float = 0
) -> list[tuple[str, Line2D]]:
    """Draw one chart, and return the keys of its legend. Its y ticks suit the width `tall_as`."""
    y = y_axis(chart)
    keys = [(each.label, _draw_series(axes, chart, each, x, y, size)) for each in chart.shown]
    if chart.level:
        label, value = chart.level
        line = axes.axhline(float(y.positions(value)), color=_INK, lw=0.9, dashes=LEVEL_DASHES)
        keys.append((label, line))
    for index, (label, step) in enumerate(chart.moments):
        line = axes.axvline(float(x.positions(step)), color=_DIM, lw=0.9, dashes=MOMENT_DASHES)
        if index == 0:
            keys.append((label, line))
    keys += [(remark, Line2D([], [], linestyle="")) for remark in chart.remarks]
    _set_axes(axes, chart, x, y, size, tall_as or size.width)
    keys += _draw_overshoots(axes, chart, x, y, size, in_panel=bool(tall_as))
    return [(label, line) for label, line in keys if label]


def _draw_series(axes: Axes, chart: Chart, series: Series, x: Axis, y: Axis, size: Size) -> Line2D:
    scale, marked = size.font / 10, chart.markers_of(series)
    ink, across, (corners, turn) = series.ink(), x.positions(series.x), series.marker
    (line,) = axes.plot(
        across,
        y.positions(series.y),
        color=ink,
        linewidth=scale * (1.6 if len(across) <= 300 or series.dashes else 1.3),
        linestyle=(0, series.dashes),
        marker=(corners, 0, turn) if len(across[marked]) else "",
        markevery=marked,
        markersize=scale * (4.5 + 10 / corners),
        markerfacecolor="white" if series.dashes else ink,
    )
    if series.interval:
        low, high = y.positions(series.interval)
        if chart.points:
            middle, reach = (low + high) / 2, (high - low) / 2
            axes.errorbar(across, middle, reach, fmt="none", ecolor=ink, elinewidth=1, capsize=2.5)
        else:
            axes.fill_between(across, low, high, color=ink, alpha=chart.band_opacity, linewidth=0)
    return line


def _draw_overshoots(
    axes: Axes, chart: Chart, x: Axis, y: Axis, size: Size, in_panel: bool
) -> list[tuple[str, Line2D]]:
    """Draw the arrows, and return keys with their values. A panel, having no legend, has labels."""
    keys = []
    for series, across, above, label in overshoots(chart, x, y):
        ink, end, inward = series.ink(), y.high if above else y.low, -1 if above else 1
        arrow = {"arrowstyle": "-|>", "color": ink, "shrinkA": 0, "shrinkB": 0}
        tail = (0, inward * 1.1 * size.font)
        axes.annotate("", (across, end), tail, textcoords="offset points", arrowprops=arrow)
        if not in_panel:
            head = Line2D([], [], color=ink, linestyle="", marker="^" if above else "v")
            keys += [(tr("off the scale, to {value}", value=label), head)] if label else []
            continue
        left = across > x.high - 0.2 * (x.high - x.low)
        axes.annotate(
            label,
            (across, end),
            ((-0.5 if left else 0.5) * size.font, inward * 0.7 * size.font),
            textcoords="offset points",
            color=ink,
            fontsize="small",
            ha="right" if left else "left",
            va="center",
            bbox={"facecolor": "white", "alpha": 0.85, "linewidth": 0, "pad": 1},
        )
    return keys


def _set_axes(axes: Axes, chart: Chart, x: Axis, y: Axis, size: Size, tall_as: float) -> None:
    gaps, y_gaps = (min(each * _POINTS / (5.5 * size.font), 10) for each in (size.width, tall_as))
    for drawn, ticks in ((axes.xaxis, x.ticks(gaps)), (axes.yaxis, y.ticks(y_gaps + 1))):
        drawn.set_ticks([position for position, _ in ticks], [label for _, label in ticks])
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, xlim=(x.low, x.high), ylim=(y.low, y.high))
    axes.grid(axis="y")
    if sum(map(len, x.names)) > 6 * gaps:
        for label in axes.get_xticklabels():
            label.set(rotation=30, horizontalalignment="right")


def _add_legend(figure: Figure, keys: list[tuple[str, Line2D]], size: Size) -> int:
    """Put the legend below the plot, where it hides nothing, and return its number of lines."""
    if not keys:
        return 0
    font, room = 0.9 * size.font, (size.width - 2 * size.margin) * _POINTS
    labels = [_wrapped(label, font, room - _KEY_WIDTH * font) for label, _ in keys]
    widths = [max(_width(line, font) for line in label) + _KEY_WIDTH * font for label in labels]
    for rows in range(1, len(keys) + 1):
        columns = np.array_split(widths, -(-len(keys) // rows))
        if sum(map(max, columns)) <= room:
            break
    figure.legend(
        [line for _, line in keys],
        ["\n".join(label) for label in labels],
        loc="outside lower center",
        ncols=len(columns),
        frameon=False,
        fontsize=font,
        columnspacing=1.2,
        handlelength=2.6,
        handletextpad=0.6,
    )
    return rows + sum(len(label) - 1 for label in labels)


def _add_heading(axes: Axes, chart: Chart, size: Size) -> int:
    """Put the title and the caption above the plot, and return their number of lines."""
    room, large, small = (
        (size.width - 2 * size.margin) * _POINTS - 6 * size.font,
        1.2 * size.font,
        0.8 * size.font,
    )
    title, caption = _wrapped(chart.title, large, room), _wrapped(chart.caption, small, room)
    title = title if len(title) <= 3 else [*title[:2], title[2] + "…"]
    pad = small * (0.9 + 1.25 * len(caption))
    axes.set_title("\n".join(title), loc="left", fontsize=large, pad=pad)
    axes.annotate(
        "\n".join(caption),
        (0, 1),
        (0, 0.6 * small),
        xycoords="axes fraction",
        textcoords="offset points",
        fontsize=small,
        color=_DIM,
    )
    return len(title) + len(caption)


def _width(text: str, font: float) -> float:
    properties = FontProperties(size=font)
    return text_to_path.get_text_width_height_descent(text, properties, ismath=False)[0]


def _wrapped(text: str, font: float, room: float) -> list[str]:
    """Return the text in lines of at most `room` points."""
    lines: list[str] = []
    for piece in _PIECE.findall(" ".join(text.split())):
        if lines and _width((lines[-1] + piece).rstrip(), font) <= room:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]
