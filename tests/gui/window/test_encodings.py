"""Wherever the window opens a text file that is not UTF-8, it shows the text and asks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gridstudio.gui.editor.legend_dialog import LegendDialog
from gridstudio.gui.storage.encoding_dialog import EncodingDialog
from gridstudio.gui.studies.checking.dialog import CheckDialog
from gridstudio.world.grid import GridWorld
from tests.gui.window.test_studies import drop


def choose(app, label, shown):
    app.settle()
    (dialog,) = [each for each in app.window.findChildren(EncodingDialog) if each.isVisible()]
    assert not dialog.ok.isEnabled()
    (item,) = dialog.choices.findItems(label, Qt.MatchFlag.MatchContains)
    middle = dialog.choices.visualItemRect(item).center()
    QTest.mouseClick(dialog.choices.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert shown in dialog.preview.toPlainText()
    QTest.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    app.settle()


def test_a_map_is_asked_for_its_encoding_and_then_its_legend(studio, tmp_path):
    (path := tmp_path / "map.csv").write_bytes("起,河\r\n空,终\r\n".encode("gbk"))
    app = studio()
    app.keys("Ctrl+O")
    app.choose_file(path)
    choose(app, "GBK", "起,河")
    legend = app.window.findChild(LegendDialog)
    legend.boxes["河"].setCurrentIndex(legend.boxes["河"].findText("wall"))
    QTest.mouseClick(legend.ok, Qt.MouseButton.LeftButton)
    app.settle()
    assert app.document.world.kinds.tolist() == GridWorld.from_rows("S#", ".G").kinds.tolist()


def test_a_dropped_table(studio, tmp_path):
    (path := tmp_path / "v.txt").write_bytes("[9. 10. 0.]\r\n".encode("utf-16"))
    app = studio(GridWorld.from_rows("S.G"))
    drop(app, path)
    choose(app, "UTF-16", "[9. 10. 0.]")
    assert app.window.findChild(CheckDialog).outcome.right


def test_a_table_that_is_chosen_in_check(studio, tmp_path):
    (path := tmp_path / "v.csv").write_bytes("状态,价值\n0,9\n1,10\n".encode("gbk"))
    app = studio(GridWorld.from_rows("S.G"))
    dialog = app.window.studies.show_check()
    dialog.check_file(path)
    choose(app, "GBK", "价值")
    assert dialog.outcome.right


def test_a_log(studio, tmp_path):
    text = "回合,状态,动作,下一状态\n1,0,右,1\n1,1,右,2\n"
    (path := tmp_path / "log.csv").write_bytes(text.encode("gbk"))
    app = studio(GridWorld.from_rows("S.G"))
    app.choose_algorithm("q-learning")
    app.keys("Ctrl+Shift+R")
    app.choose_file(path)
    choose(app, "GBK", "下一状态")
    assert app.main.steps == 2


def test_a_policy(studio, tmp_path):
    (path := tmp_path / "policy.csv").write_bytes("右,右,终\n".encode("gbk"))
    app = studio(GridWorld.from_rows("S.G"))
    app.choose_algorithm("td0")
    app.window.side.algorithm._set("policy", "file")
    app.choose_file(path)
    choose(app, "GBK", "右,右")
    app.run(episodes=3)
    assert app.main.steps == 6


@pytest.mark.parametrize(("action", "answer"), [(2, "0 left"), (1, "0 up")])
def test_a_lakes_log_is_asked_how_its_actions_are_numbered(studio, tmp_path, action, answer):
    (path := tmp_path / "log.csv").write_text(f"episode,s,a,s2\n1,0,{action},1\n")
    app = studio(GridWorld.from_rows("S.", "HG"))
    app.choose_algorithm("q-learning")
    app.keys("Ctrl+Shift+R")
    app.choose_file(path)
    app.settle()
    app.answer(next(each.text() for each in app.question().buttons() if answer in each.text()))
    app.settle()
    assert app.main.steps == 1
