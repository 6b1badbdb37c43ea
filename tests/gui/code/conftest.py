import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridstudio.core.compiler import wait_for_all
from tests.gui.studio import LEFT, wait_until


class Coder:
    """A window, and what a user does in its code panel."""

    def __init__(self, app):
        self.app, self.session, self.code = app, app.session, app.window.code

    @property
    def panel(self):
        return self.code.panel

    @property
    def text(self):
        return self.panel.edit.toPlainText()

    @property
    def algorithm(self):
        return self.session.setups[0].algorithm

    def open(self):
        QTest.mouseClick(self.app.window.side.algorithm.edit, LEFT)
        assert self.panel.isVisible()
        return self

    def click(self, name):
        assert getattr(self.panel, name).isVisible()
        QTest.mouseClick(getattr(self.panel, name), LEFT)

    def add_line(self, line):
        """Type a line under the last, and return its number."""
        self.panel.edit.setFocus()
        self.app.keys("Ctrl+End", "Left", "Return")
        QTest.keyClicks(self.panel.edit, line)
        return self.panel.edit.textCursor().blockNumber() + 1

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.panel.edit.setFocus()
        self.app.keys("Ctrl+A", "Ctrl+V")

    def apply(self, button="apply"):
        """Apply, see it learn, and pause."""
        old = self.algorithm
        self.click(button)
        self.wait_for_another(old)

    def wait_for_another(self, old):
        wait_until(lambda: self.algorithm is not old and self.app.main and self.app.main.ticks)
        self.session.pause()
        self.app.settle()

    def wait_for_compiler(self):
        self.app.settle()
        wait_for_all()

    def problem(self):
        wait_until(self.panel.problem.isVisible)
        return self.panel.problem.text(), self.panel.edit.marked_line


@pytest.fixture
def coder(studio):
    return lambda *arguments, **options: Coder(studio(*arguments, **options))


@pytest.fixture
def cliff(coder):
    return coder("cliff-walking").open()
