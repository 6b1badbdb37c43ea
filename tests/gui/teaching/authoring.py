"""Writing a lesson in the window as a teacher does, with real mouse and key events."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.teaching.writing.fields import Words
from gridstudio.world.moves import OFFSETS
from tests.gui.studio import LEFT


class Author:
    """Controls are found by their English names. `nth` counts those that share one."""

    def __init__(self, studio):
        self.studio = studio

    @property
    def writer(self):
        return self.studio.window.teaching.writer

    @property
    def panel(self):
        return self.writer.panel

    @property
    def page(self):
        return self.writer.draft.sheet.data

    def new(self, title):
        self.studio.keys("Ctrl+Alt+N")
        self.settle()
        self.type("Lesson title", title)

    def settle(self):
        self.studio.settle()
        for _ in range(3):
            QApplication.processEvents()

    def control(self, name, nth=0):
        self.settle()
        found = [
            each
            for each in self.panel.findChildren(QWidget)
            if each.accessibleName() == tr(name) and each.isVisible()
            if not isinstance(each, QScrollArea | QLabel)
        ]
        found.sort(key=lambda each: (each.mapTo(self.panel, each.rect().topLeft()).y(), -each.x()))
        assert len(found) > nth, f"no {name} is on show"
        self.panel.tabs.currentWidget().ensureWidgetVisible(found[nth])
        return found[nth]

    def click(self, name, nth=0):
        control = self.control(name, nth)
        assert control.isEnabled()
        spot = control.rect().center()
        spot.setX(min(spot.x(), 9))  # a check box ends with its words
        QTest.mouseClick(control, LEFT, pos=spot)
        self.settle()

    def type(self, name, text, nth=0):
        """Replace what a field holds, and leave it."""
        control = self.control(name, nth)
        QTest.mouseClick(getattr(control, "viewport", lambda: control)(), LEFT)
        control.setFocus()
        self.studio.keys("Ctrl+A", "Backspace")
        for letter in text:
            if letter.isascii():
                QTest.keyClick(control, Qt.Key.Key_Return if letter == "\n" else letter)
            else:
                event = QInputMethodEvent()
                event.setCommitString(letter)
                QApplication.sendEvent(control, event)
        if not isinstance(control.parent(), Words):
            self.studio.keys("Return")
        self.settle()

    def choose(self, name, text, nth=0):
        box = self.control(name, nth)
        row = box.findText(tr(text))
        assert row >= 0, f"{name} has no {text}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.studio.activate()
        self.settle()

    def tab(self, title):
        bar = self.panel.tabs.tabBar()
        index = [bar.tabText(at) for at in range(bar.count())].index(tr(title))
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())

    def turn_to(self, index):
        pages = self.panel.pages
        pages.scrollToItem(pages.item(index))
        QTest.mouseClick(
            pages.viewport(), LEFT, pos=pages.visualItemRect(pages.item(index)).center()
        )
        self.settle()

    def point(self, cell, action=None, nth=0):
        """Press Point, and click a cell of the world, or an action's wedge in the Q values."""
        self.click("Point", nth)
        area, world = self.studio.pane_area, self.studio.document.world
        pane = area.world_pane if action is None else area.q.pane
        rect = pane.cell_geometry().rect(*cell)
        down, right = (
            OFFSETS[world.directions[world.action_names.index(action)]] if action else (0, 0)
        )
        spot = rect.center() + QPointF(right, down) * rect.width() / 3
        QTest.mouseClick(pane, LEFT, pos=spot.toPoint())
        self.settle()

    def add_page(self, title, text=""):
        self.click("Add as a page")
        self.type("Page title", title)
        self.type("Text", text)

    def ask(self, kind, question):
        self.tab("Question")
        self.choose("Ask for", kind)
        self.type("Question", question)

    def says(self, words):
        self.settle()
        labels = self.panel.findChildren(QLabel)
        return any(words in each.text() for each in labels if each.isVisible())

    def save(self, path=None):
        self.click("Save the lesson")
        if path:
            self.studio.choose_file(path)
        self.settle()


def write_a_lesson(studio, path):
    """Write and save two pages on the window's grid: a number at (0,0), and a choice of action."""
    author = Author(studio)
    author.new("Week 1")
    author.add_page("A value", r"Recall $v_*(s) = \max_a q_*(s,a)$.")
    author.ask("A number", "What is the marked cell worth?")
    author.point((0, 0))
    author.type("Explanation", "It is worth {answer}.")
    author.add_page("An action")
    author.ask("A choice: the highest wins", "Which action is better at (0,0)?")
    author.point((0, 0))
    for nth, action in enumerate(("up", "right")):
        author.type("Its words", action.title(), nth)
        author.choose("Action", action, nth)
    author.save(path)
    return author
