"""The real window in Chinese, and the switch between languages."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPainter, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QGraphicsTextItem,
    QGraphicsView,
    QMenu,
    QTabBar,
    QTableView,
    QWidget,
)

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.text import language
from gridstudio.gui.shell.language import apply_language
from gridstudio.gui.storage.drafts import Draft
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests import translations
from tests.gui.studio import wait_until

# What stays in Latin letters in a Chinese textbook too: names, keys, formats and mathematics.
NAMES = """
    Grid Studio English Language Sarsa Dyna Watkins REINFORCE Softmax MDP CSV PDF GIF
    Ctrl Alt Shift Del
    max argmax min
"""
PROPERTIES = (
    *("text", "title", "windowTitle", "toolTip", "placeholderText", "description", "plainText"),
    *("accessibleName", "accessibleDescription", "specialValueText"),
)
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


@pytest.fixture(autouse=True)
def _english_afterwards(qapp):
    yield
    apply_language("en")


def switch(app, keys):
    windows = []
    app.window.languages.replaced.connect(windows.append)
    app.keys(keys)
    follow(app, windows)


def follow(app, windows):
    wait_until(lambda: windows)
    app.window = window = windows[0]
    app.session, app.pane_area = window.session, window.pane_area
    app.activate()
    app.settle()


def texts_of(widget):
    yield from (widget.property(name) for name in PROPERTIES)
    if isinstance(widget, QTabBar):
        yield from (widget.tabText(index) for index in range(widget.count()))
    if isinstance(widget, QGraphicsView) and widget.scene():
        items = widget.scene().items()
        yield from (item.toPlainText() for item in items if isinstance(item, QGraphicsTextItem))
    if isinstance(widget, QComboBox | QAbstractItemView) and (model := widget.model()):
        for row in range(model.rowCount()):
            yield model.headerData(row, Qt.Orientation.Vertical)
            yield from (model.index(row, 0).data(role) for role in ROLES)
    if isinstance(widget, QTableView) and (model := widget.model()):
        columns = range(model.columnCount())
        yield from (model.headerData(column, Qt.Orientation.Horizontal) for column in columns)


def test_no_english_is_left_in_the_chinese_window(studio, monkeypatch):
    seen, draw = set(), QPainter.drawText

    def draw_and_note(painter, *arguments):
        seen.update(each for each in arguments if isinstance(each, str))
        return draw(painter, *arguments)

    def read(part):
        if isinstance(part, QFileDialog):  # the rest of it is Qt's, and the user's files
            seen.update([part.windowTitle(), *(kind.split("(")[0] for kind in part.nameFilters())])
        else:
            seen.update(text for text in texts_of(part) if isinstance(text, str))
            for child in part.children():
                if isinstance(child, QWidget | QAction):
                    read(child)

    def visit(name):
        app.window.menus.refresh()
        app.window.menus.actions[name].trigger()
        app.settle()
        opened = [top for top in QApplication.topLevelWidgets() if top.isVisible()]
        for top in [top for top in opened if top is not app.window] or opened:
            top.grab()
            read(top)
            if top is not app.window:
                top.close()

    apply_language("zh")
    app = studio()
    monkeypatch.setattr(QPainter, "drawText", draw_and_note)
    for menu in app.window.findChildren(QMenu):
        menu.aboutToShow.emit()
    app.run(episodes=3)
    app.window.side.inspect(0)
    for name in VISITED:
        visit(name)
    for algorithm in ALGORITHMS.values():
        app.window.side.algorithm._show_algorithm(algorithm)
        read(app.window.side.algorithm)

    plain = {QTextDocumentFragment.fromHtml(text).toPlainText() for text in seen}
    ours = set(translations.read().values())
    assert len(plain & ours) > 300
    assert [text for text in plain if has_english(text, ours)] == []


def has_english(text, translated):
    # A tooltip ends with its command's keys.
    if text in translated or text.rpartition(" ")[0] in translated:
        return False
    return bool(set(re.findall(r"[A-Za-z]{3,}", text)) - set(NAMES.split()))


VISITED = (
    *("run.step", "lens.error", "lens.exact", "help.shortcuts", "help.about", "file.generate"),
    *("world.resize", "file.open", "file.save_as", "export.tables", "study.experiment"),
    *("study.check", "study.rice", "teach.lessons", "teach.exercise", "teach.worksheet"),
    *("race.add", "file.new_table", "world.table"),
)


def test_switching_keeps_the_drawing_its_history_and_its_file(studio, tmp_path):
    app = studio("cliff-walking")
    path = tmp_path / "mine.toml"
    app.window.files.saver.write(path)
    app.settle()
    app.paint((0, 3), (0, 4))
    app.window.files.autosave.write_now()

    switch(app, "Ctrl+Alt+6")
    assert app.button("run.toggle").text() == "运行"
    assert app.window.windowTitle().startswith("mine.toml")
    assert app.window.isWindowModified()
    draft = app.window.files.autosave.draft
    wait_until(draft.path.with_suffix(".lock").exists)
    assert list(draft.path.parent.glob("*.toml")) == [draft.path]
    assert draft.read() == app.document.world
    assert list(Draft.abandoned()) == []

    app.keys("Ctrl+Z")
    app.settle()
    assert app.main.compiled.world.kinds[0, 3] == app.document.world.kinds[0, 3] == Kind.FLOOR
    app.paint((1, 3))
    app.keys("Ctrl+S")
    app.settle()
    assert (app.question(), app.document.modified, app.document.path) == (None, False, path)


def test_a_race_goes_on_as_if_nothing_had_happened(studio):
    def race(between):
        app = studio("cliff-walking")
        app.window.menus.actions["race.add"].trigger()
        app.session.retune(1, {"alpha": 0.25})
        app.run(steps=300)
        between(app)
        app.run(steps=300)
        app.session.seek(100)
        app.settle()
        app.run(steps=500)
        return [run.snapshot.tables.q for run in app.session.frame.runs]

    def there_and_back(app):
        app.keys("2", "Ctrl+5")
        app.window.speed.set_rate(3)
        rate = app.session.worker.rate
        ticked = {name for name, action in app.window.menus.actions.items() if action.isChecked()}
        switch(app, "Ctrl+Alt+6")
        switch(app, "Ctrl+Alt+5")
        now = {name for name, action in app.window.menus.actions.items() if action.isChecked()}
        assert ticked ^ now == {"language.system", "language.en"}
        assert (app.button("run.toggle").text(), app.session.worker.rate) == ("Run", rate)

    switched, undisturbed = race(there_and_back), race(lambda app: None)
    assert len(switched) == 2
    np.testing.assert_array_equal(switched, undisturbed)


def test_exported_files_are_the_same_in_both_languages(studio, tmp_path):
    def export(folder):
        folder.mkdir()
        app.click("export.tables")
        app.choose_file(folder)
        app.settle()
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    app = studio("cliff-walking")
    app.run(episodes=3)
    english = export(tmp_path / "en")
    switch(app, "Ctrl+Alt+6")
    assert "policy.csv" in english
    assert export(tmp_path / "zh") == english


def test_a_problem_is_said_again_in_the_new_language(studio):
    app = studio(GridWorld.from_rows("G#"))
    assert app.session.frame.problem.isascii()
    switch(app, "Ctrl+Alt+6")
    assert "没有" in app.session.frame.problem


def test_an_experiments_results_are_not_cleared_without_asking(studio):
    app = studio("cliff-walking")
    experiments = app.window.studies.show_experiments()
    experiments.run_button.click()
    wait_until(lambda: experiments.session.view)
    app.window.menus.actions["language.zh"].trigger()
    app.answer("Cancel")
    assert (language(), experiments.isVisible()) == ("en", True)
    windows = []
    app.window.languages.replaced.connect(windows.append)
    app.window.menus.actions["language.zh"].trigger()
    app.answer("Go on")
    follow(app, windows)
    assert language() == "zh"


def test_the_program_follows_the_system_then_remembers_a_choice(tmp_path):
    program = """
import sys
from PySide6.QtCore import QLocale, QTimer
from gridstudio.core.text import language
from gridstudio.gui import app

def finish(window):
    print(language(), sys.excepthook is not sys.__excepthook__)
    window.close()

def open_and_switch(*arguments, real=app.open_window):
    window = real(*arguments)
    print(language())
    window.languages.replaced.connect(lambda new: QTimer.singleShot(300, lambda: finish(new)))
    window.menus.actions[sys.argv[1]].trigger()
    return window

QLocale.setDefault(QLocale("zh_HK"))
app.open_window = open_and_switch
sys.exit(app.main(None, None, None))
"""

    def start(command):
        done = subprocess.run(
            [sys.executable, "-c", program, command],
            env=os.environ | {"GRIDSTUDIO_DATA": str(tmp_path)},
            capture_output=True,
            text=True,
            check=False,
        )
        assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
        return done.stdout.split()

    assert start("language.en") == ["zh", "en", "True"]
    assert start("language.system") == ["en", "zh", "True"]
