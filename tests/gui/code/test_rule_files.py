"""Rules in Python files, and in saved runs, where they never run unasked."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.files.runs.project_paths import PROJECT_SUFFIX
from gridstudio.gui.code.texts import RuleTexts
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.runs.agents.loading import load_agent, load_rule
from tests.gui.studio import LEFT, PLAIN, wait_until

RULE = """import gridstudio

@gridstudio.rule
def mine(q, s, a, r, s2, done, alpha, gamma, bonus=0.0):
    q[s, a] += alpha * (r + bonus + (0.0 if done else gamma * max(q[s2])) - q[s, a])
"""


def telling(path):
    """The rule, with a line that leaves a file behind when it is run."""
    return f"open({str(path)!r}, 'w').close()\n{RULE}"


def save_by_renaming(path, text):
    path.with_suffix(".new").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    path.with_suffix(".new").replace(path)


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    rest = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    QApplication.sendEvent(window, QDragEnterEvent(window.rect().center(), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *rest))


@pytest.mark.parametrize("way", ["option", "menu", "drop", "panel"])
def test_a_rule_reloads_when_its_file_is_saved_and_a_broken_save_changes_nothing(
    coder, tmp_path, way
):
    path = tmp_path / "我的 rule.py"
    if way != "panel":
        path.write_text(RULE)
    cliff = coder("cliff-walking", load_agent(path) if way == "option" else None)
    if way == "menu":
        cliff.app.keys("Ctrl+Alt+A")
        cliff.app.choose_file(path)
    elif way == "drop":
        drop(cliff.app.window, path)
        cliff.apply()
    elif way == "panel":
        cliff.open().paste(RULE)
        cliff.apply()
        cliff.click("save")
        cliff.app.choose_file(path)
        assert path.read_text() == RULE
    cliff.app.settle()
    cliff.app.run(steps=20)
    first, steps = cliff.algorithm, cliff.app.main.steps
    assert first.name == "mine"
    save_by_renaming(path, RULE.replace("(r +", "(r + ]"))
    assert cliff.problem()[1] == 5
    assert (cliff.algorithm, cliff.app.main.steps) == (first, steps)
    save_by_renaming(path, RULE.replace("bonus=0.0", "bonus=0.25").replace("mine", "renamed"))
    cliff.wait_for_another(first)
    assert (cliff.algorithm.name, cliff.app.main.config.parameters["bonus"]) == ("renamed", 0.25)
    assert not cliff.panel.problem.isVisible()


def test_a_save_at_once_after_launch_is_not_missed(coder, tmp_path):
    (path := tmp_path / "mine.py").write_text(RULE)
    first = load_agent(path)
    path.write_text(RULE.replace("bonus=0.0", "bonus=0.25"))
    cliff = coder("cliff-walking")
    cliff.session.reset([suggested_setup(cliff.app.document.world, first)])
    cliff.wait_for_another(first)


def test_a_dropped_file_is_shown_and_followed_but_not_run(coder, tmp_path):
    (path := tmp_path / "mine.py").write_text(telling(tmp_path / "ran"))
    cliff = coder("cliff-walking")
    drop(cliff.app.window, path)
    cliff.add_line("typed here")
    save_by_renaming(path, telling(tmp_path / "ran") + "# later\n")
    wait_until(lambda: "# later" in cliff.text)
    cliff.app.settle()
    assert not (tmp_path / "ran").exists()
    assert any("typed here" in each.text for each in RuleTexts().all)


@pytest.mark.parametrize(
    ("data", "said"), [(b"\n\n\xd6\xd0", "UTF-8"), (b"#" * 2**20, "1 MB")], ids=["gbk", "long"]
)
def test_a_file_that_is_no_python_text_is_refused(coder, tmp_path, data, said):
    (path := tmp_path / "mine.py").write_bytes(data)
    cliff = coder("cliff-walking")
    drop(cliff.app.window, path)
    assert said in cliff.app.message


@pytest.mark.parametrize("kept_in", ["run", "project", "earlier runs", "session"])
def test_a_saved_rule_is_shown_and_runs_only_once_allowed(coder, tmp_path, kept_in):
    ran = tmp_path / "ran"
    first = coder("cliff-walking").open()
    first.paste(telling(ran))
    first.apply()
    first.app.click("run.reset")
    first.app.run(steps=300)
    q, path = first.app.main.snapshot.tables.q, None
    if kept_in == "run":
        first.app.window.exports.run_to(path := tmp_path / "mine.gsrun")
    elif kept_in == "project":
        first.app.window.files.saver.write(path := tmp_path / f"mine{PROJECT_SUFFIX}")
    elif kept_in == "earlier runs":
        first.app.click("run.reset")
    first.app.settle()
    first.app.window.shut_down()
    ran.unlink()

    second = coder(path=path)
    app = second.app
    if kept_in == "earlier runs":
        menu = app.window.menus.submenus["Earlier runs"]
        menu.aboutToShow.emit()
        menu.actions()[0].trigger()
        app.settle()
    assert second.panel.isVisible()
    assert (second.text, second.panel.edit.isReadOnly()) == (telling(ran), True)
    assert np.array_equal(app.main.snapshot.tables.q, q, equal_nan=True)
    second.click("shut")
    app.window.exports.tables_to(tmp_path / "out")
    for keys in ("Space", ".", ",", "F5", "Ctrl+J", "Ctrl+I"):
        app.pane_area.world_pane.setFocus()
        app.keys(keys)
        app.settle()
        assert "--run-code" not in app.message + app.window.teaching.panel.exercise.problem.text()
    assert (app.main.steps, ran.exists(), (tmp_path / "out/q.csv").exists()) == (300, False, True)

    app.keys("F7")
    second.click("allow")
    app.settle()
    assert (app.main.steps, ran.exists(), second.panel.edit.isReadOnly()) == (300, True, False)
    app.session.seek(100)
    app.settle()
    app.run(steps=400)
    alone = gridstudio.train("cliff-walking", load_rule(RULE), steps=500, alpha=0.5)
    assert np.array_equal(app.main.snapshot.tables.q, alone.q, equal_nan=True)


def test_a_dropped_file_that_is_typed_in_still_imports_the_module_beside_it(coder, tmp_path):
    helper, path = tmp_path / "beside_the_rule.py", tmp_path / "mine.py"
    helper.write_text("K = 1")
    path.write_text(f'from beside_the_rule import K\n{RULE}"""\n{RULE.replace("mine", "old")}"""\n')
    cliff = coder("cliff-walking")
    drop(cliff.app.window, path)
    for value in (1, 250):
        helper.write_text(f"K = {value}")
        cliff.paste(cliff.text + "# more\n")
        cliff.apply()
        assert cliff.algorithm.name == "mine"
        assert cliff.algorithm.rule.py_func.__globals__["K"] == value
