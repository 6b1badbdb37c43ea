"""A small window with the real editor on a real pane, driven as a user drives it."""

from PySide6.QtCore import QEvent, QPointF, QSettings, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMessageBox, QWidget

from gridstudio.files.importers.maps import format_map
from gridstudio.gui.document import Document
from gridstudio.gui.editor.editor import Editor
from gridstudio.gui.editor.palette import Palette
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import WorldPane
from gridstudio.gui.storage.file_actions import FileActions

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Desk(QWidget):
    def __init__(self, world, folder):
        super().__init__()
        self.document, self.jobs = Document(world, self), Jobs(self)
        self.session = Session(self.document, self.jobs, self)
        self.viewport = Viewport(self.document, self)
        self.editor = Editor(self.document, self.viewport, self.jobs, self)
        self.pane, self.tools = WorldPane(self.viewport), Palette(self.editor)
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        self.files = FileActions(self.session, self.jobs, settings, self)
        self.files.dropped.connect(self.files.open_source)
        self.messages = []
        for signal in (self.editor.message, self.files.message, self.jobs.refused):
            signal.connect(self.messages.append)
        self.commands = {each.id: each for each in self.editor.commands() + self.files.commands()}
        for name, command in self.commands.items():
            action = QAction(self)
            action.setShortcut(QKeySequence(command.shortcut))
            action.triggered.connect(lambda _=False, name=name: self.run(name))
            self.addAction(action)
        layout = QHBoxLayout(self)
        layout.addWidget(self.tools)
        layout.addWidget(self.pane, 1)
        self.resize(760, 620)
        self.show()
        self.activateWindow()
        QTest.qWaitForWindowActive(self)
        self.pane.setFocus()

    @property
    def cells(self):
        return self.document.world.cells

    @property
    def map(self):
        return format_map(self.cells).split()

    @property
    def steps(self):
        return self.document.undo_stack.index()

    def closeEvent(self, event):
        self.session.close()
        self.jobs.close()
        self.files.close()

    def run(self, name):
        if self.commands[name].enabled():
            self.commands[name].run()

    def settle(self):
        while self.jobs.running:
            QTest.qWait(2)

    def choose(self, *names):
        for name in names:
            QTest.mouseClick(self.tools.buttons[name], LEFT)

    def mouse(self, kind, cell, button, held, modifiers=PLAIN):
        point = QPointF(self.viewport.place_of(cell)[1].center())
        event = QMouseEvent(kind, point, self.pane.mapToGlobal(point), button, held, modifiers)
        QApplication.sendEvent(self.pane, event)

    def hover(self, cell):
        self.mouse(QEvent.Type.MouseMove, cell, Qt.MouseButton.NoButton, Qt.MouseButton.NoButton)

    def drag(self, *cells, button=LEFT, modifiers=PLAIN, release=True):
        none = Qt.MouseButton.NoButton
        self.mouse(QEvent.Type.MouseButtonPress, cells[0], button, button, modifiers)
        for cell in cells[1:]:
            self.mouse(QEvent.Type.MouseMove, cell, none, button, modifiers)
        if release:
            self.mouse(QEvent.Type.MouseButtonRelease, cells[-1], button, none, modifiers)

    def keys(self, *sequences):
        for sequence in sequences:
            keys = QKeySequence(sequence)[0]
            QTest.keyClick(self.focusWidget(), keys.key(), keys.keyboardModifiers())

    def question(self):
        return next((box for box in self.findChildren(QMessageBox) if box.isVisible()), None)

    def answer(self, text):
        QTest.mouseClick(next(b for b in self.question().buttons() if b.text() == text), LEFT)
