import errno
import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

from gridstudio import load
from gridstudio.files.runs.project_file import read_project_world
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.files.worlds.world_file import save_world
from gridstudio.gui.editor.legend_dialog import LegendDialog
from gridstudio.gui.editor.new_dialog import NewDialog
from gridstudio.gui.editor.rules_panel import RulesPanel
from gridstudio.gui.storage import autosave
from gridstudio.gui.storage.drafts import Draft
from gridstudio.gui.storage.exception_hook import install_exception_hook
from gridstudio.gui.storage.log import LogDialog
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from tests.gui.desk import LEFT, PLAIN

CRASH = """
import os, sys
from gridstudio.gui.storage.drafts import Draft, Origin
from gridstudio.world.grid import GridWorld
draft = Draft()
draft.write(GridWorld.from_rows("S*G"), Origin("homework"))
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def quick_autosave(monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_MS", 10)


@pytest.fixture
def path(tmp_path):
    save_world(GridWorld.from_rows("S..G"), tmp_path / "迷宫.toml")
    return tmp_path / "迷宫.toml"


@pytest.fixture
def edited(desk, path):
    window = opened(desk("."), path)
    window.drag((0, 1))
    return window


@pytest.fixture
def drafts(tmp_path):
    """Those with a drawing that is not saved."""

    def unsaved():
        origins = (tmp_path / "data").rglob("*.json")
        return [path for path in origins if Draft(path.with_suffix(".toml")).origin().modified]

    return unsaved


def opened(window, source):
    window.files.open_source(source)
    window.settle()
    return window


def choose_file(window, path):
    dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    window.settle()


def fill_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def test_save_writes_the_file_and_is_not_taken_for_another_program(edited, path):
    edited.run("file.save")
    edited.settle()
    edited.files.outside_changes.check()
    assert load(path) == GridWorld.from_rows("S#.G")
    assert not edited.document.modified
    assert not edited.question()


def test_save_takes_a_number_that_is_still_being_typed(edited, path):
    panel = RulesPanel(edited.document, edited)
    panel.show()
    line = panel.discount.fields["gamma"].line
    line.setFocus()
    line.setText("0.5")
    edited.keys("Ctrl+S")
    edited.settle()
    assert load(path).gamma == 0.5


def test_what_is_drawn_during_a_save_stays_unsaved(edited, path):
    edited.run("file.save")
    edited.drag((0, 2))
    edited.settle()
    assert edited.document.modified
    edited.document.undo_stack.setIndex(0)
    assert edited.document.modified


def test_two_quick_saves_leave_the_later_world(edited, path):
    edited.run("file.save")
    edited.drag((0, 2))
    edited.run("file.save")
    edited.settle()
    assert (load(path), edited.question()) == (GridWorld.from_rows("S##G"), None)


def test_an_imported_map_is_never_written_over(desk, tmp_path):
    source = tmp_path / "maze.txt"
    source.write_text("010\n000\n")
    window = opened(desk("."), source)
    assert "no goal" in window.messages[-1]
    window.run("file.save")
    choose_file(window, tmp_path / "maze")
    assert source.read_text() == "010\n000\n"
    assert read_project_world(tmp_path / "maze.gsproj") == window.document.world


def test_an_added_suffix_does_not_hide_an_overwrite(desk, path):
    path.with_suffix(".gsproj").write_text("mine")
    window = desk("#")
    window.run("file.save_as")
    choose_file(window, path.with_suffix(""))
    window.answer("Cancel")
    assert path.with_suffix(".gsproj").read_text() == "mine"


@pytest.mark.parametrize(
    ("answer", "went_on", "on_disk"),
    [("Save", True, "S#.G"), ("Don't save", True, "S..G"), ("Cancel", False, "S..G")],
)
def test_new_asks_about_unsaved_changes(edited, path, answer, went_on, on_disk):
    edited.run("file.new")
    edited.findChild(NewDialog).accept()
    edited.answer(answer)
    edited.settle()
    assert (edited.map != ["S#.G"]) == went_on
    assert load(path) == GridWorld.from_rows(on_disk)


@pytest.mark.parametrize("dismiss", [lambda box: box.close(), lambda box: box.reject()])
def test_dismissing_the_question_keeps_the_work(edited, dismiss):
    opened(edited, "cliff-walking")
    dismiss(edited.question())
    edited.settle()
    assert (edited.map, edited.document.modified) == (["S#.G"], True)


def test_nothing_goes_on_after_a_failed_save(edited, path, monkeypatch):
    fill_disk(monkeypatch)
    edited.run("file.new")
    edited.findChild(NewDialog).accept()
    edited.answer("Save")
    edited.settle()
    assert "No space left" in edited.question().text()
    assert (edited.map, edited.document.modified) == (["S#.G"], True)
    assert load(path) == GridWorld.from_rows("S..G")


def test_a_file_that_cannot_be_read_leaves_the_drawing(edited, tmp_path):
    (tmp_path / "bad.toml").write_text("format = 99")
    opened(edited, tmp_path / "bad.toml")
    assert "bad.toml" in edited.messages[-1]
    assert (edited.map, edited.question()) == (["S#.G"], None)


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_dropped_map_with_unclear_symbols_asks_for_a_legend(desk, tmp_path):
    (tmp_path / "odd.txt").write_text("SxG\n.x.\n")
    window, data = desk("."), QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "odd.txt")])
    details = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(9, 9), *details))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *details))
    window.settle()
    dialog = window.findChild(LegendDialog)
    assert dialog.view.model().index(1, 1).data() == "x"
    dialog.boxes["x"].setCurrentIndex(Kind.WALL)
    QTest.mouseClick(dialog.ok, LEFT)
    window.settle()
    assert window.map == ["S#G", ".#."]


def test_recent_files_and_presets_open_from_their_menus(desk, path):
    opened(opened(desk("."), path), "windy")
    window, menu = desk("."), QMenu()
    window.files.fill_recent_menu(menu)
    assert [action.text() for action in menu.actions()] == [path.name, "", "Clear the list"]
    menu.actions()[0].trigger()
    window.settle()
    assert window.document.path == path
    window.files.fill_presets_menu(menu)
    entries = [entry for group in menu.actions() for entry in group.menu().actions()]
    assert len(entries) == len(PRESETS) > 4 * len(menu.actions())
    entries[PRESETS.index("windy")].trigger()
    window.settle()
    assert (window.document.world, window.document.path) == (load("windy"), None)


def test_export_writes_a_map_and_saves_nothing(edited, tmp_path):
    edited.run("file.export_map")
    choose_file(edited, tmp_path / "out")
    assert (tmp_path / "out.txt").read_text() == "S#.G\n"
    assert edited.document.modified


def test_save_asks_before_writing_over_another_programs_change(edited, path):
    theirs = GridWorld.from_rows("SHHHG")
    save_world(theirs, path)
    edited.files.outside_changes.check()
    edited.answer("Keep mine")
    edited.files.outside_changes.check()
    assert not edited.question()
    edited.run("file.save")
    edited.settle()
    assert load(path) == theirs
    edited.answer("Replace")
    edited.settle()
    assert load(path) == GridWorld.from_rows("S#.G")


def test_a_changed_file_can_be_reloaded_and_a_deleted_one_counts_as_unsaved(desk, path):
    window = opened(desk("."), path)
    save_world(GridWorld.from_rows("SHHHG"), path)
    window.files.outside_changes.check()
    window.answer("Reload")
    window.settle()
    assert (window.map, window.document.modified) == (["SHHHG"], False)
    path.unlink()
    window.files.outside_changes.check()
    assert window.document.modified


def test_a_draft_is_its_windows_until_that_window_is_gone(edited, desk, drafts, path, qtbot):
    qtbot.waitUntil(lambda: len(drafts()) == 1)
    other = desk(".")
    assert not other.files.offer_recovery()
    edited.drag((0, 2))
    edited.close()
    assert other.files.offer_recovery()
    assert not desk(".").files.offer_recovery()
    other.answer("Later")
    assert other.files.offer_recovery()
    other.answer("Recover")
    other.settle()
    assert (other.map, other.document.path, other.document.modified) == (["S##G"], path, True)
    assert len(drafts()) == 1
    other.run("file.save")
    qtbot.waitUntil(lambda: not drafts())
    assert load(path) == GridWorld.from_rows("S##G")


def test_a_killed_process_leaves_its_draft_to_be_offered(desk, drafts):
    window, pipe = desk("."), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", CRASH], stdin=pipe, stdout=pipe) as process:
        process.stdout.readline()
        assert not window.files.offer_recovery()
        process.kill()
    assert window.files.offer_recovery()
    assert "homework" in window.question().text()
    QTest.keyClick(window.question(), Qt.Key.Key_Escape)
    assert window.files.offer_recovery()
    window.answer("Delete it")
    assert not drafts()


def test_quitting_without_saving_leaves_no_draft(edited, drafts, qtbot):
    qtbot.waitUntil(lambda: len(drafts()) == 1)
    edited.files.confirm_discard(edited.close)
    edited.answer("Don't save")
    assert not drafts()


def test_a_failing_autosave_says_so(desk, monkeypatch, qtbot):
    window = desk("...")
    fill_disk(monkeypatch)
    window.drag((0, 0))
    qtbot.waitUntil(lambda: any("Autosave failed" in each for each in window.messages))


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("on_thread", [False, True])
def test_an_unexpected_exception_is_shown_and_the_drawing_kept(edited, drafts, qtbot, on_thread):
    uninstall = install_exception_hook(edited, edited.files)
    try:
        if on_thread:
            threading.Thread(target=lambda: 1 / 0).start()
        else:
            edited.jobs.start("", lambda progress: 1 / 0, print)
        qtbot.waitUntil(lambda: edited.question() is not None and len(drafts()) == 1)
    finally:
        uninstall()
    assert "ZeroDivisionError" in edited.question().text()
    edited.answer("Show the log")
    assert "Traceback" in edited.findChild(LogDialog).text.toPlainText()
    assert edited.map == ["S#.G"]
