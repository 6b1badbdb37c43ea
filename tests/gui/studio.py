"""The whole window, driven as a user drives it."""

import time

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.loading import Loaded
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.app import open_window
from gridstudio.gui.editor.new_dialog import NewDialog

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
# These serve the whole process, and belong to no window.
SHARED_THREADS = {f"gridstudio-{job}" for job in ("watchdog", "compiler", "clock", "solver_0")}
PLAIN = Qt.KeyboardModifier.NoModifier
# Only there so that a hang fails. A cold machine compiles kernels within it.
PATIENCE = 180


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)  # QTest.qWait would keep the GIL from the worker


class Studio:
    def __init__(self, world=None, agent=None, path=None, size=(1366, 768)):
        world = load_preset(world) if isinstance(world, str) else world
        loaded = Loaded(world, [], False) if world else None
        self.window = window = open_window(QApplication.instance(), loaded, path, agent)
        self.session, self.document, self.pane_area = (
            window.session,
            window.document,
            window.pane_area,
        )
        if size:
            window.showNormal()
            QApplication.processEvents()
            window.resize(*size)
        self.activate()
        self.settle()

    @property
    def main(self):
        return self.session.main

    @property
    def message(self):
        return self.window.notes.message.label.text()

    @property
    def verdict(self):
        """What the status line says of the learner, with the numbers of its tooltip."""
        label = self.window.status.verdict
        return f"{label.text()} {label.toolTip()}".strip()

    def activate(self):
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    def close(self):
        self.window.shut_down()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Wait until the run has stopped, and all that follows from that is on show."""
        session, worker = self.session, self.session.worker

        def idle():
            quiet = session.up_to_date and not session.running and not self.window.jobs.running
            return quiet and not (worker.frame_coming or worker.errors)

        wait_until(idle)

    def button(self, name):
        return self.window.menus.buttons[name]

    def click(self, *names):
        for name in names:
            QTest.mouseClick(self.button(name), LEFT)

    def keys(self, *sequences):
        for sequence in sequences:
            keys = QKeySequence(sequence)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, keys.key(), keys.keyboardModifiers())

    def ink(self, name):
        QTest.mouseClick(self.window.tools.buttons[f"cell.{name}"], LEFT)

    def drag(self, *cells, pane=None, modifiers=PLAIN):
        pane = pane or self.pane_area.world_pane
        points = [pane.cell_geometry().rect(*cell).center() for cell in cells]
        send_mouse(pane, QEvent.Type.MouseButtonPress, points[0], LEFT, LEFT, modifiers)
        for point in points[1:]:
            send_mouse(pane, QEvent.Type.MouseMove, point, NO_BUTTON, LEFT, modifiers)
        send_mouse(pane, QEvent.Type.MouseButtonRelease, points[-1], LEFT, NO_BUTTON, modifiers)

    def paint(self, *cells, ink="wall"):
        self.ink(ink)
        self.drag(*cells)

    def new_grid(self, rows, cols):
        self.keys("Ctrl+N")
        dialog = self.window.findChild(NewDialog)
        wait_until(dialog.boxes[0].hasFocus)
        self.keys(*str(rows), "Tab", *str(cols), "Return")
        self.activate()

    def choose_algorithm(self, name):
        box = self.window.side.algorithm.list
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.row_of(ALGORITHMS[name]), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.activate()
        self.pane_area.world_pane.setFocus()
        self.settle()

    def type_into(self, form, name, text):
        field = form.fields[name].findChild(QLineEdit)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.pane_area.world_pane.setFocus()

    def run(self, **ahead):
        self.session.start(flat_out=True, **ahead)
        self.settle()

    def choose_file(self, path):
        dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.activate()

    def answer(self, text):
        wait_until(self.question)
        QTest.mouseClick(next(b for b in self.question().buttons() if b.text() == text), LEFT)

    def question(self):
        return next((box for box in self.window.findChildren(QMessageBox) if box.isVisible()), None)


def send_mouse(widget, kind, point, button, held, modifiers=PLAIN):
    point = QPointF(point)
    event = QMouseEvent(kind, point, widget.mapToGlobal(point), button, held, modifiers)
    QApplication.sendEvent(widget, event)
