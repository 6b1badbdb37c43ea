"""Small multiples: a chart cut into panels that share an x axis and a legend."""

from dataclasses import replace

from gridstudio.drawing.charts.axes import x_axis
from gridstudio.drawing.charts.chart import Chart

MOST_PANELS = 12
_COLUMNS = {5: 3, 6: 3, 9: 3}  # by the number of panels; otherwise up to four


def panel_rows(chart: Chart) -> list[list[Chart]]:
    """Return a chart for each panel that shows something, in rows. They have no legend."""
    x = x_axis(chart)
    x_range = (10**x.low, 10**x.high) if x.log else (x.low, x.high)
    places = sorted({each.panel for each in chart.shown})[:MOST_PANELS]
    columns = _COLUMNS.get(len(places), 4)
    panels = [
        replace(
            chart,
            title=chart.panels[place].title,
            y_label="" if order % columns else chart.y_label,
            series=tuple(replace(each, label="") for each in chart.shown if each.panel == place),
            hidden=frozenset(),
            x_range=x_range,
            y_range=chart.panels[place].y_range or chart.y_range,
            moments=chart.panels[place].moments,
            remarks=(),
            panels=(),
        )
        for order, place in enumerate(places)
    ]
    return [panels[first : first + columns] for first in range(0, len(panels), columns)]


def legend_of(chart: Chart) -> Chart:
    """Return the chart with one series of each label."""
    series = {each.label: each for each in reversed(chart.shown)}
    labels = dict.fromkeys(each.label for each in chart.shown)
    return replace(chart, series=tuple(series[each] for each in labels), hidden=frozenset())
