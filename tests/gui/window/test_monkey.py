"""Seeded clicks, keys and drags, during runs too. GRIDSTUDIO_MONKEY sets how many."""

import os
import random
import time

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from gridstudio.files.worlds.presets import PRESETS
from gridstudio.gui.panes.header_controls import HeaderChoice
from gridstudio.gui.panes.timeline import Timeline
from gridstudio.gui.panes.views import Pane
from gridstudio.runs.live.live_runs import drawing_of
from gridstudio.world.edits import apply_edit
from tests.gui.studio import LEFT, NO_BUTTON, PLAIN, send_mouse

ACTIONS = int(os.environ.get("GRIDSTUDIO_MONKEY", "600"))
SEED = int(os.environ.get("GRIDSTUDIO_MONKEY_SEED", "0"))
BUTTONS = [LEFT] * 6 + [Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton]
MODIFIERS = [PLAIN] * 8 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier]
PLAIN_KEYS = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Return",
    "Esc",
    "Tab",
    "Home",
    "End",
    "Space",
    ".",
    ",",
]
TYPED = ["0", "1", "0.5", "0.99", "-1", "3", "12", "1/3", "1e9", "", "nan", "abc", "1+-2"]
# Lines that are fine, that do not load, and that go wrong as they run.
CODE = ["pass", "r = r + 1", "(", "q[s, 99] = 0", "alpha = 1 / (r - r)", "while s2: pass", "del q"]
# Quitting would end the test, and another language means another window.
AVOIDED = ("app.quit", "language.")
CLICKABLE = (QAbstractButton, QAbstractSlider, QAbstractItemView, QComboBox, QLineEdit, QTabBar)


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random = app, random.Random(seed)
        commands = app.window.menus.commands.values()
        self.shortcuts = [each.shortcut for each in commands if not each.id.startswith(AVOIDED)]
        # The drawing, followed from outside: only an edit or an opening may change it.
        self.drawing = app.document.world.copy()
        app.document.edited.connect(lambda edit: apply_edit(self.drawing, edit))
        app.document.opened.connect(self.opened)

    def opened(self):
        self.drawing = self.app.document.world.copy()

    def act(self):
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if isinstance(front, QFileDialog | QMenu) or (front and self.random.random() < 0.25):
            front.close()
        elif front:
            self.poke(front)
        else:
            acts = {
                self.drag: 30,
                self.shortcut: 22,
                self.key: 16,
                self.poke: 26,
                self.header: 5,
                self.code: 4,
                self.wheel: 3,
                self.preset: 1,
                self.rest: 2,
                self.advise: 2,
                self.graph: 120 if self.app.window.viewport.draws_graph else 0,
                self.plot: 60 if self.app.pane_area.world_pane.plot() else 0,
            }
            self.random.choices(list(acts), list(acts.values()))[0]()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.001)

    def point_in(self, widget, margin=0):
        return QPoint(
            *(self.random.randint(-margin, size + margin) for size in widget.size().toTuple())
        )

    def shown(self, kinds, within=None):
        widgets = (within or self.app.window).findChildren(QWidget)
        return [each for each in widgets if isinstance(each, kinds) and each.isVisible()]

    def drag(self):
        if not (panes := self.shown((Pane, Timeline))):
            return
        pane, button, modifiers = (self.random.choice(each) for each in (panes, BUTTONS, MODIFIERS))
        pane.setFocus()
        point = self.point_in(pane)
        send_mouse(pane, QEvent.Type.MouseMove, point, NO_BUTTON, NO_BUTTON)
        send_mouse(pane, QEvent.Type.MouseButtonPress, point, button, button, modifiers)
        for _ in range(self.random.randrange(3)):
            point = self.point_in(pane, margin=30)
            send_mouse(pane, QEvent.Type.MouseMove, point, NO_BUTTON, button, modifiers)
            QApplication.processEvents()
        send_mouse(pane, QEvent.Type.MouseButtonRelease, point, button, NO_BUTTON, modifiers)

    def plot(self):
        """Choose slices and walk among the states of a world that is drawn by its coordinates."""
        if not (panes := [pane for pane in self.shown(Pane) if pane.plot()]):
            return
        pane, choice = self.random.choice(panes), self.random.choice
        self.app.activate()
        pane.setFocus()
        self.app.keys(choice(["Up", "Down", "Left", "Right", "PgUp", "PgDown", "Return"]))
        boxes = [box.center().toPoint() for box in pane.plot().slice_boxes] if pane.plot() else []
        QTest.mouseClick(pane, Qt.MouseButton.LeftButton, pos=choice([*boxes, self.point_in(pane)]))
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            choice(menu.actions()).trigger()
            menu.close()

    def graph(self):
        """Aim at the parts of a table MDP's graph, which a blind click would seldom hit."""
        if not (panes := [pane for pane in self.shown(Pane) if pane.graph_nodes()]):
            return
        pane, choice = self.random.choice(panes), self.random.choice
        diagram = pane.graph_nodes().diagram
        places = [*diagram.middles, *(diagram.middles + (0.72 + 0.72j) * diagram.radius)]
        for node in diagram.wiring().nodes:
            places += [node.at, node.arrows[0].curve.mean()]
        points = [QPoint(round(at.real), round(at.imag)) for at in places]
        start, end = (
            choice([*points, self.point_in(pane)]),
            choice([choice(points), self.point_in(pane, 30)]),
        )
        self.app.activate()
        pane.setFocus()
        way = choice(["drag", "drag", "double", "menu", "keys"])
        if way == "double":
            QTest.mouseDClick(pane, LEFT, pos=start)
        elif way == "menu":
            QTest.mouseClick(pane, Qt.MouseButton.RightButton, pos=start)
            if menu := QApplication.activePopupWidget():
                entry = choice([each for each in menu.actions() if not each.menu()])
                menu.close()
                entry.trigger()
        else:
            send_mouse(pane, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
            send_mouse(pane, QEvent.Type.MouseMove, end, NO_BUTTON, LEFT)
            if way == "keys":  # in the middle of a drag, and after it
                self.app.keys(choice(["Esc", "Ctrl+Z", "Ctrl+Shift+Z"]))
            pane.repaint()
            send_mouse(pane, QEvent.Type.MouseButtonRelease, end, LEFT, NO_BUTTON)
            if way == "keys" and not QApplication.activeModalWidget():
                self.app.keys(choice(["Del", "F2", "Shift+Left", "Right"]))

    def shortcut(self):
        self.app.activate()
        self.app.keys(self.random.choice(self.shortcuts))

    def key(self):
        focused = QApplication.focusWidget()
        if not (isinstance(focused, QAbstractButton) and getattr(focused, "menu", bool)()):
            self.app.keys(self.random.choice(PLAIN_KEYS))

    def poke(self, within=None):
        if not (controls := self.shown(CLICKABLE, within)):
            return
        control = self.random.choice(controls)
        if isinstance(control, QLineEdit):
            control.setFocus()
            control.selectAll()
            QTest.keyClicks(control, self.random.choice(TYPED))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif not (isinstance(control, QAbstractButton) and getattr(control, "menu", bool)()):
            # A button's menu would wait for a choice inside the click.
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            QTest.mouseClick(target, LEFT, pos=self.point_in(target))

    def header(self):
        """Choose from a list in a pane's header: a lens, a view of Q, or a set of flowers."""
        if choices := self.shown(HeaderChoice):
            self.random.choice(self.random.choice(choices).menu().actions()).trigger()

    def code(self):
        self.app.activate()
        self.app.keys("F7")
        for edit in self.shown(QPlainTextEdit)[:1]:
            for key in self.random.choice([["Ctrl+Z"] * 3, ["Ctrl+End", "Up", "Up", "End"]]):
                self.app.keys(key)
            QTest.keyClick(edit, Qt.Key.Key_Return)
            QTest.keyClicks(edit, self.random.choice(CODE))
            self.app.keys("Ctrl+Return")
            self.app.pane_area.world_pane.setFocus()

    def wheel(self):
        for pane in self.shown(Pane)[:1]:
            point, turn = QPointF(self.point_in(pane)), QPoint(0, self.random.choice([-360, 240]))
            phase = Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(
                pane, QWheelEvent(point, point, QPoint(), turn, NO_BUTTON, PLAIN, phase, False)
            )

    def preset(self):
        self.app.window.files.open_source(self.random.choice(PRESETS))

    def advise(self):
        """Ask why it is not learning, and press something on the answer once there is one."""
        self.app.session.start(flat_out=True, steps=self.random.choice([10, 5000]))
        self.rest()
        self.app.window.adviser.ask()
        for _ in range(5):
            self.rest()
            QApplication.processEvents()
        if page := self.app.window.adviser.page:
            self.poke(page)

    def rest(self):
        time.sleep(0.03)


@pytest.mark.timeout(600 + ACTIONS)
@pytest.mark.parametrize(
    ("world", "actions"),
    [
        (None, ACTIONS),
        ("braised-pork", ACTIONS // 3),
        ("key-and-door", ACTIONS // 3),
        ("blackjack", ACTIONS // 6),
        ("gambler", ACTIONS // 6),
    ],
)
def test_a_monkey_breaks_nothing_and_loses_no_drawing(studio, world, actions):
    app = studio(world)
    monkey = Monkey(app, SEED)
    for count in range(1, actions + 1):
        monkey.act()
        if count % 200 == 0:
            app.session.pause()
            app.window.jobs.cancel_all()
            app.settle()
            assert app.document.world == monkey.drawing == app.session.worker.live.drawing
            if not app.session.frame.problem:
                assert drawing_of(app.session.worker.live.main.run) == app.document.world
