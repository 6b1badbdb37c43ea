"""Plots fit for a paper, as PNG, SVG or PDF. They need neither Qt nor a display."""

import io
import threading
from collections.abc import Sequence

from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.sizes import SIZES
from gridstudio.drawing.export.formats import format_of
from gridstudio.files.safe import PathLike, write_bytes

# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


def plot_bytes(
    charts: Sequence[Chart], kind: str = "png", dpi: int = 300, size: str = "standard"
) -> bytes:
    """Return one picture of these charts, each below the last."""
    from gridstudio.drawing.charts.paper import write_figure

    buffer = io.BytesIO()
    with _drawing:
        write_figure(charts, buffer, kind, dpi, SIZES[size])
    return buffer.getvalue()


def save_plot(charts: Sequence[Chart], path: PathLike, size: str = "standard") -> None:
    picture = plot_bytes(charts, format_of(path), size=size)
    write_bytes(path, picture)
