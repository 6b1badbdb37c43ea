"""Long, unthrottled learning in the window. GRIDSTUDIO_SOAK sets the seconds; 3600 is an hour."""

import os
import resource
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.bench_window import spin
from tests.benchmarks.measure import Row
from tests.gui.studio import Studio

SECONDS = float(os.environ.get("GRIDSTUDIO_SOAK", "60"))


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def plot_seconds(studio):
    """In the GUI thread's own time, for the plot to take a new curve and paint it."""
    plot, began = studio.pane_area.plot, time.thread_time()
    for _ in range(20):
        plot.show_runs(plot.learners, plot.optimum, plot.moment)
        plot.catch_up()
        plot.repaint()
    return (time.thread_time() - began) / 20


def rows():
    app = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as data:
        os.environ["GRIDSTUDIO_DATA"] = data
        studio = Studio("cliff-walking")
        studio.session.start(flat_out=True)
        spin(SECONDS / 4)
        early = resident_bytes(), plot_seconds(studio)
        spin(3 * SECONDS / 4)
        late = resident_bytes(), plot_seconds(studio)
        work = f"after {SECONDS:.0f} s of learning ({studio.main.steps:.1e} steps)"
        studio.close()
    against = "a quarter of the way"
    detail = f"{late[0] / 2**20:.0f} MB, {early[0] / 2**20:.0f} MB"
    yield Row(f"memory {work}", against, late[0] / early[0], at_most=1.05, detail=detail)
    detail = f"{1000 * late[1]:.1f} ms, {1000 * early[1]:.1f} ms"
    yield Row(f"drawing the plot {work}", against, late[1] / early[1], at_most=1.5, detail=detail)
    app.closeAllWindows()
