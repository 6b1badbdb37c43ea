"""Editing costs what the edit covers, not what the world holds."""

import os
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.gui.document import Document
from gridstudio.gui.editor.editor import Editor
from gridstudio.gui.editor.palette import Palette
from gridstudio.gui.editor.rules_panel import RulesPanel
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.canvas import Pointer
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.world.cells import blank_cells
from gridstudio.world.edits.pieces import FLIP_DOWN
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.benchmarks.measure import Row, best_seconds

PATH = [Pointer(step, 2 * step % 20) for step in range(20)]


class ToolContext(QWidget):
    """All that follows an edit in the editor and the viewport. Frames are timed elsewhere."""

    def __init__(self, side):
        super().__init__()
        self.document, self.jobs = Document(GridWorld(blank_cells(side, side)), self), Jobs(self)
        self.editor = Editor(self.document, Viewport(self.document, self), self.jobs, self)
        Palette(self.editor, self)
        RulesPanel(self.document, self)

    @property
    def painted(self):
        return np.count_nonzero(self.document.world.kinds)

    def draw(self, tool, path):
        self.editor.choose_tool(tool)
        self.editor.press(path[0])
        for pointer in path:
            self.editor.drag(pointer)
        self.editor.release(path[-1])
        self.settle()

    def settle(self):
        while self.jobs.running:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def draw_and_undo(self, tool, path):
        self.draw(tool, path)
        self.editor.undo()


def checked(bench, tool, path, expected):
    bench.draw(tool, path)
    assert bench.painted == expected
    bench.editor.undo()
    assert bench.painted == 0
    return partial(bench.draw_and_undo, tool, path)


def longest_pause(*works):
    """Between two turns of the event loop."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    for work in works:
        work()
    timer.stop()
    return np.diff([*ticks, time.perf_counter()]).max()


def rows():
    _app = QApplication.instance() or QApplication([])
    benches = {side: ToolContext(side) for side in (20, 500, 1000, 2000)}
    benches[20].draw("brush", PATH)
    covered = benches[20].painted
    assert covered > len(PATH)
    benches[20].editor.undo()
    strokes = [checked(benches[side], "brush", PATH, covered) for side in (20, 1000)]
    small, large = best_seconds(*strokes, repeats=30)
    detail = f"{large * 1e3:.1f} ms against {small * 1e3:.1f} ms"
    yield Row("Brush stroke and undo, 1000x1000", "20x20", large / small, at_most=2, detail=detail)

    fills = [checked(benches[side], "fill", PATH[:1], side**2) for side in (500, 2000)]
    small, large = best_seconds(*fills, repeats=3)
    detail = f"{large * 1e3:.0f} ms against {small * 1e3:.0f} ms, for 16 times the cells"
    # The allowance is for the processor's cache, which holds only the smaller world.
    ratio = large / small / 16
    yield Row("Fill and undo, per cell, 2000x2000", "500x500", ratio, at_most=1.5, detail=detail)

    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, GRIDSTUDIO_DATA=folder):
        for name, pause in pauses(benches[1000], Path(folder)):
            work, detail = f"Longest pause, 1000x1000: {name}", f"{pause * 1e3:.0f} ms"
            yield Row(work, "100 ms", pause / 0.1, at_most=1, detail=detail)


def pauses(bench, folder):
    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    session = Session(bench.document, bench.jobs, bench)
    files, editor = FileActions(session, bench.jobs, settings, bench), bench.editor
    path = folder / "maze.toml"

    def start_generating():
        bench.jobs.start("", lambda _: generate("maze", 1000, 1000), bench.document.open)

    works = {
        "fill": partial(bench.draw, "fill", PATH[:1]),
        "undo the fill": editor.undo,
        "generate": start_generating,
        "save": partial(files.saver.write, path),
        "open": partial(files.open_source, path),
        "select all and flip": lambda: (editor.select_all(), editor.selection.turn("", FLIP_DOWN)),
        "copy": editor.copy,
        "paste": editor.paste,
    }
    for name, work in works.items():
        yield name, longest_pause(work, bench.settle)
    assert np.array_equal(bench.document.world.kinds[::-1], generate("maze", 1000, 1000).kinds)
    QApplication.clipboard().clear()
    session.close()
    files.close()
