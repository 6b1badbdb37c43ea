"""Every screen, in both languages, at 1366x768 and at 200% of that: no text is cut short."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QScrollArea,
    QTabBar,
    QTableWidget,
    QTableWidgetItem,
    QToolBar,
    QToolButton,
    QWidget,
)

from gridstudio.drawing.grid import frame
from tests.gui.clipping import Watch

ROOT = Path(__file__).parents[3]
LONG = "Several words that need a good deal of room"


@pytest.mark.timeout(900)  # on a cold machine, every algorithm's kernel is compiled first
def test_no_screen_has_clipped_text(tmp_path):
    def start(scale):
        with (tmp_path / f"{scale}.txt").open("wb") as report:
            command = [sys.executable, "-m", "tests.gui.walk", tmp_path / scale, scale, "en", "zh"]
            env = {key: value for key, value in os.environ.items() if "SCALE_FACTOR" not in key}
            return subprocess.Popen(command, cwd=ROOT, env=env, stdout=report, stderr=report)

    walks = {scale: start(scale) for scale in ("1", "2")}
    try:
        failed = [scale for scale, walk in walks.items() if walk.wait()]
    finally:
        for walk in walks.values():
            walk.kill()
    reports = [(tmp_path / f"{scale}.txt").read_text("utf-8", "replace") for scale in failed]
    lines = [line for each in reports for line in each.splitlines() if "This plugin" not in line]
    assert not failed, "\n".join([f"Pictures are in {tmp_path}.", *dict.fromkeys(lines)])


class Painted(QWidget):
    def __init__(self, paint):
        super().__init__()
        self._paint = paint

    def paintEvent(self, event):
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))


def filled(widget, fill):
    fill(widget)
    return widget


def table(cell="", across="", down=""):
    view = QTableWidget(1, 1)
    view.setItem(0, 0, QTableWidgetItem(cell))
    view.setHorizontalHeaderLabels([across])
    view.setVerticalHeaderLabels([down])
    view.verticalHeader().setMaximumWidth(400 if down else 10)
    view.horizontalHeader().setMinimumSectionSize(5)
    view.horizontalHeader().setSectionResizeMode(view.horizontalHeader().ResizeMode.Stretch)
    return view


def without_scrolling_across(view):
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return view


def tabs(**options):
    return filled(QTabBar(**options), lambda bar: (bar.addTab(LONG), bar.addTab("Next")))


PLANTED = {
    "label": lambda: QLabel(LONG),
    "wrapped label": lambda: QLabel(LONG * 3, wordWrap=True),
    "long word": lambda: QLabel(LONG.replace(" ", ""), wordWrap=True),
    "rich label": lambda: QLabel(f"<p><b>{LONG * 3}</b></p>", wordWrap=True),
    "button": lambda: QPushButton(LONG),
    "tool button": lambda: filled(QToolButton(), lambda button: button.setText(LONG)),
    "check box": lambda: QCheckBox(LONG),
    "choice not chosen": lambda: filled(QComboBox(), lambda box: box.addItems(["Short", LONG])),
    "typed": lambda: QLineEdit(LONG),
    "placeholder": lambda: QLineEdit(placeholderText=LONG),
    "elided tab": lambda: tabs(elideMode=Qt.TextElideMode.ElideRight),
    "scrolled tab": lambda: tabs(usesScrollButtons=True),
    "list": lambda: filled(without_scrolling_across(QListWidget()), lambda v: v.addItem(LONG)),
    "cell": lambda: table(cell=LONG),
    "column header": lambda: table(across=LONG),
    "row header": lambda: table(down=LONG),
    "header of two lines": lambda: filled(
        table(across="several\nwords here"),
        lambda view: view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight),
    ),
    "toolbar": lambda: filled(QToolBar(), lambda bar: (bar.addAction("A"), bar.addAction(LONG))),
    "scroll area": lambda: filled(
        without_scrolling_across(QScrollArea()), lambda area: area.setWidget(QLabel(LONG))
    ),
    "painter elides": lambda: Painted(
        lambda painter, rect: painter.drawText(rect, 0, frame.elided(painter, LONG, rect.width()))
    ),
    "painter cuts": lambda: Painted(lambda painter, rect: painter.drawText(rect, 0, LONG)),
    "painter overruns": lambda: Painted(lambda on, rect: frame.write(on, rect, LONG, "black")),
}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_and_goes_when_there_is_room(qtbot, name):
    window, widget = QWidget(), PLANTED[name]()
    qtbot.addWidget(window)
    window.resize(900, 300)
    widget.setParent(window)
    window.show()
    for width, faulty in ((110, True), (800, False)):
        with Watch() as watch:
            widget.setFixedSize(width, 80)
            qtbot.wait(1)
            assert bool(watch.faults(window)) == faulty, watch.faults(window)


def test_a_window_too_large_and_a_widget_past_its_edge_are_found(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    label = QLabel("Status", window)
    window.resize(600, 698)
    window.show()
    with Watch() as watch:
        assert watch.faults(window) == []
        label.move(0, 692)
        assert watch.faults(window) == ["QWidget.QLabel: cut off by QWidget: 'Status'"]
        window.resize(600, 730)
        assert watch.faults(window) == ["QWidget is (600, 730), larger than the screen"]
