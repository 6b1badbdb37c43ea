"""A walk through every screen. `python -m tests.gui.walk FOLDER 2 en zh` prints what is clipped.

The folder gets a picture of each screen that has a fault. Then come the scale and the languages.
It needs a process of its own, since Qt reads the scale when it starts.
"""

import importlib
import json
import logging
import os
import pkgutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QMainWindow,
    QMenu,
    QTabBar,
    QToolButton,
)

import gridstudio.gui
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.lessons.lesson_file import course
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.gui.shell.language import apply_language
from gridstudio.gui.studies.watching.window import WatchWindow
from gridstudio.gui.teaching import page_view
from gridstudio.gui.widgets.controls import FoldButton
from gridstudio.runs.live.setup import Setup
from gridstudio.studies.watching.frames import ProgramStatus
from tests.assignments.classroom import EVERY_KIND
from tests.gui.clipping import USABLE, Watch
from tests.gui.studio import Studio, wait_until
from tests.gui.teaching.authoring import Author

# These end the window, or change only its colours.
AVOIDED = ("app.quit", "language.", "theme.")
_MOST_CHOICES = 12


class _Unpainted(QObject):
    """Saves the time of painting a window between one look and the next."""

    def eventFilter(self, watched, event):
        return event.type() == QEvent.Type.UpdateRequest


class Walk:
    def __init__(self, watch, folder):
        self.watch, self.folder = watch, folder
        folder.mkdir(exist_ok=True)
        self.app = None
        self.begin_again()
        self.faults = {}  # each with the first screen that had it
        self.kinds, self.screens, self.tried = set(), 0, set()

    def begin_again(self):
        """Open a window that remembers nothing."""
        if self.app:
            self.app.close()
        os.environ["GRIDSTUDIO_DATA"] = tempfile.mkdtemp(dir=self.folder)
        self.app = Studio("cliff-walking", size=USABLE.toTuple())
        self.window = self.app.window
        self.window.installEventFilter(_Unpainted(self.window))

    def look(self, screen, top=None):
        self.app.settle()
        # What would show in a moment, such as the notes on a world, shows now.
        for timer in self.window.findChildren(QTimer):
            if timer.isSingleShot() and timer.isActive() and 0 < timer.interval() <= 1000:
                timer.stop()
                timer.timeout.emit()
        self.app.settle()
        top = top or self.window
        self.screens += 1
        self.kinds.update(type(top).__mro__)
        # Layouts settle one level at a time, so a fault must still be there at a second look.
        for rounds in (3, 20):
            for _ in range(rounds):
                QApplication.processEvents()
            if not (new := [each for each in self.watch.faults(top) if each not in self.faults]):
                return
        self.faults |= dict.fromkeys(new, screen)
        top.grab().save(str(self.folder / f"{screen.replace('/', '-')}.png"))

    def others(self):
        tops = QApplication.topLevelWidgets()
        return [top for top in tops if top.isVisible() and top is not self.window]

    def explore(self, screen, top, choices=True):
        """Look at a window with each tab in front, all unfolded, and with each choice made."""
        bars = [bar for bar in top.findChildren(QTabBar) if bar.isVisible()]
        for bar in bars:
            was = bar.currentIndex()
            for index in range(bar.count()):
                bar.setCurrentIndex(index)
                self.examine(f"{screen}/{index}", top, choices)
            bar.setCurrentIndex(was)
        if not bars:
            self.examine(screen, top, choices)

    def examine(self, screen, top, choices):
        self.look(screen, top)
        self.unfold(screen, top)
        if choices:
            self.choose(screen, top)

    def unfold(self, screen, top):
        opened = []
        while folded := [each for each in top.findChildren(QToolButton) if _is_folded(each)]:
            folded[0].click()
            opened.append(folded[0])
        if opened:
            self.look(f"{screen}/unfolded", top)
        for button in opened[::-1]:
            button.click()

    def choose(self, screen, top):
        for number in range(len(top.findChildren(QComboBox))):
            for box in top.findChildren(QComboBox)[number : number + 1]:
                key = type(top), box.accessibleName()
                if box.isVisible() and box.count() <= _MOST_CHOICES and key not in self.tried:
                    self.tried.add(key)
                    was = box.currentIndex()
                    for index in [*(each for each in range(box.count()) if each != was), was]:
                        box.setCurrentIndex(index)
                        box.activated.emit(index)
                        self.look(f"{screen}/{box.accessibleName()} {index}", top)

    def see_and_close(self, screen):
        """Look at whatever has opened, or else at the main window."""
        self.app.settle()
        if not (tops := self.others()):
            self.look(screen)
        for top in tops:
            if not isinstance(top, QFileDialog):  # which is the system's
                self.explore(screen, top)
            top.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open(self, name):
        self.app.document.open(load_preset(name))
        self.app.session.reset([suggested_setup(self.app.document.world)])
        self.look(name)
        self.app.run(ticks=300)
        self.window.side.inspect(int(self.app.main.compiled.mdp.starts[0]))
        self.look(f"{name}/inspect")
        self.window.side.setCurrentIndex(0)

    def ticks(self):
        commands = self.window.menus.commands
        return [name for name, each in commands.items() if each.checked and each.checked()]

    def arrangement(self):
        """What a command may leave changed, so that later screens would not be the usual ones."""
        window = self.window
        return (
            window.size(),
            window.side.count(),
            window.pane_area.width(),
            self.app.session.run_names,
        )

    def commands(self, world, again=()):
        """Give every command that can be given here, and has not been, or begins as `again` do."""
        self.open(world)
        for name in list(self.window.menus.commands):
            commands, document = self.window.menus.commands, self.app.document
            if name.startswith(AVOIDED) or not commands[name].enabled():
                continue
            if name in self.tried and not name.startswith(again):
                continue
            self.tried.add(name)
            ticked, arranged, revision = self.ticks(), self.arrangement(), document.revision
            commands[name].run()
            self.app.session.pause()
            self.window.menus.refresh()
            self.see_and_close(f"{world}/{name}")
            for each in [*ticked, name]:
                if commands[each].checked and (each in ticked) != commands[each].checked():
                    commands[each].run()
            self.window.notes.show_message("")
            QApplication.processEvents()
            if self.arrangement() != arranged:
                self.explore(f"{world}/{name}", self.window, choices=False)
                self.begin_again()
            if self.app.document.revision != revision or not self.app.main.ticks:
                self.open(world)
        self.explore(world, self.window, choices=False)

    def menus(self):
        for menu in self.window.findChildren(QMenu):
            menu.aboutToShow.emit()
            menu.adjustSize()
            self.faults |= dict.fromkeys(self.watch.faults(menu), f"menu {menu.title()}")

    def algorithms(self):
        self.open("sutton-4x4")
        for name, algorithm in ALGORITHMS.items():
            self.app.session.reset([suggested_setup(self.app.document.world, algorithm)])
            self.app.run(ticks=40)
            self.explore(name, self.window, choices=False)

    def weights(self):
        for world, name, given in (
            ("forbidden-5x5", "q-learning", {"features": "tiles"}),
            ("dyna-maze", "dqn", {}),
        ):
            self.open(world)
            self.app.session.reset([Setup(ALGORITHMS[name], ALGORITHMS[name].resolve(given))])
            self.app.run(ticks=40)
            for layout in ("fits", "update", "features"):
                self.app.click(f"layout.{layout}")
                self.app.settle()
                self.look(f"{name}/{layout}")
        self.begin_again()

    def lessons(self):
        self.window.menus.commands["teach.lessons"].run()
        panel = self.window.teaching.panel
        view, lessons = panel.lesson, panel.contents.list
        for row in range(lessons.count()):
            lessons.setCurrentRow(row)
            self.look(f"lesson {row + 1}")
            lessons.chosen.emit(row)
            for number, page in enumerate(view.lesson.pages, 1):
                if page.question:
                    self.app.settle()
                    view.page.verdict.gave_up.emit()
                self.look(f"lesson {row + 1}/{number}")
                view.next.click()
        panel.shut.click()

    def writer(self):
        """Each form of the writer: on pages of the course, and with each kind of question."""
        writer = self.window.teaching.writer
        for lesson, page in ((7, 0), (9, 2), (0, 2)):
            writer.open(course()[lesson], page)
            self.app.settle()
            self.explore(f"writing {lesson + 1}", writer.panel, choices=False)
        author = Author(self.app)
        author.tab("Question")
        for row in range(author.control("Ask for").count()):
            author.control("Ask for").activated.emit(row)  # which makes the form afresh
            self.examine(f"writing/question {row}", self.window, choices=False)
        self.begin_again()

    def files(self):
        """The screens that need a file."""
        self.open("cliff-walking")
        gridstudio.solve(self.app.document.world).export(self.folder / "table", overwrite=True)
        self.window.studies.show_check().check_file(self.folder / "table" / "q.csv")
        self.see_and_close("a checked table")
        (self.folder / "map.txt").write_text("S.q\n.z.\nq.G\n")
        self.window.files.open_source(self.folder / "map.txt")
        self.see_and_close("an unclear map")
        (self.folder / "gbk.txt").write_bytes("起墙路\n路路终\n".encode("gbk"))
        self.window.files.open_source(self.folder / "gbk.txt")
        self.see_and_close("an unknown encoding")

    def homework(self):
        """A student's pages of every kind, and the teacher's dialogs with their results."""
        made = gridstudio.assign(EVERY_KIND, ["007", "李明"], self.folder / "week", overwrite=True)
        self.window.teaching.open_lesson(made.files["007"])
        view = self.window.teaching.panel.assignment
        for number in range(7):
            self.look(f"homework/{number}")
            view.next.click()
        self.window.teaching.panel.shut.click()
        (self.folder / "roster.csv").write_text("student\n007\n")
        for command, paths in (
            ("teach.assign", {"roster": "roster.csv"}),
            ("teach.grade", {"folder": "week", "submissions": "week/key.csv"}),
        ):
            self.window.menus.commands[command].run()
            [dialog] = self.others()
            for name, path in paths.items():
                getattr(dialog, name).set_path(Path(self.folder.name, path))
            dialog.go.click()
            self.see_and_close(f"{command}/result")

    def experiment(self):
        window = self.window.studies.show_experiments()
        for name, count in (("runs", 3), ("episodes", 5)):
            window.form.counts.fields[name].line.setText(str(count))
            window.form.counts.fields[name].commit()
        window.run_button.click()
        wait_until(lambda: window.session.view)
        self.tried -= {key for key in self.tried if key[0] is type(window)}
        self.see_and_close("an experiment")

    def coordinates(self):
        """A world that is drawn by slice, and a figure that is a picture of states."""
        self.open("blackjack")
        self.explore("blackjack", self.window, choices=False)
        self.window.studies._show_figure("figure-4.3")
        self.app.settle()
        self.see_and_close("a figure of states")

    def watched_program(self):
        """The window that a user's program opens, held at an update that is wrong."""
        env, q = gridstudio.make_env("cliff-walking"), np.zeros((48, 4))
        env = gridstudio.watch(env, q=lambda: q, expect="q-learning", alpha=0.5, show=False)
        state, _ = env.reset(seed=0)
        for action in (0, 1, 1, 0, 3, 2):
            after, reward, *_ = env.step(action)
            q[state, action] += reward
            state = after
        env._watcher.catch_up()
        window = WatchWindow(env._watcher.current_subject(), lambda *order: None)
        window.show()
        window.receive(env._watcher.frame(ProgramStatus.STOPPED, True))
        wait_until(lambda: window.difference and window._optimum is not None)
        self.see_and_close("a watched program")
        logging.disable(logging.WARNING)  # its report is not ours
        env.close()

    def everywhere(self):
        self.commands("cliff-walking")
        self.menus()
        for world in ("braised-pork", "flower-quest"):
            self.commands(world, again=("layout.", "run.drive", "view.present", "teach.exercise"))
        self.algorithms()
        self.weights()
        self.files()
        self.experiment()
        self.coordinates()
        self.watched_program()
        self.homework()
        self.begin_again()
        self.lessons()
        self.writer()
        for kind in window_classes() - self.kinds:
            self.faults[f"{kind.__name__} was never opened"] = "add it to tests/gui/walk.py"


def _is_folded(button):
    """Whether this is a button that would show more of a form."""
    folds = isinstance(button, FoldButton) or getattr(button.parent(), "more", None) is button
    return folds and button.isVisible() and not button.isChecked()


def window_classes():
    for module in pkgutil.walk_packages(gridstudio.gui.__path__, "gridstudio.gui."):
        importlib.import_module(module.name)
    found, waiting = set(), [QDialog, QMainWindow]
    while waiting:
        kind = waiting.pop()
        waiting += kind.__subclasses__()
        if kind.__module__.startswith("gridstudio") and not issubclass(kind, QFileDialog):
            found.add(kind)
    return found


def _solved_once():
    """`solve_page`, which remembers: a page has the same answer in every language."""
    solved, solve = {}, page_view.solve_page

    def solve_page(page, progress):
        if (key := str(page.text)) not in solved:
            solved[key] = solve(page, progress)
        return solved[key]

    return solve_page


def main(folder, scale, *languages):
    folder, scale = Path(folder).absolute(), int(scale)
    folder.mkdir(parents=True, exist_ok=True)
    width, height = (side * scale for side in USABLE.toTuple())
    screen = {"name": "laptop", "x": 0, "y": 0, "width": width, "height": height}
    screen |= {"logicalDpi": 96 * scale, "logicalBaseDpi": 96, "dpr": 1}
    (folder / "screen.json").write_text(
        json.dumps({"screens": [screen], "windowFrameMargins": False})
    )
    os.chdir(folder)  # Qt would take the colon of a drive for a separator
    application = QApplication(["walk", "-platform", "offscreen:configfile=screen.json"])
    screen = application.primaryScreen()
    assert (screen.size(), screen.devicePixelRatio()) == (USABLE, scale)
    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    faults = 0
    with Watch() as watch, patch.object(page_view, "solve_page", _solved_once()):
        for language in languages:
            apply_language(language)
            walk = Walk(watch, folder / language)
            try:
                walk.everywhere()
            finally:
                walk.app.close()
            for fault, screen in walk.faults.items():
                print(f"{language} {screen}: {fault}")
            print(f"{language}: {walk.screens} screens")
            faults += len(walk.faults)
    return bool(faults or errors)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main(*sys.argv[1:]))
