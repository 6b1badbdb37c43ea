"""Edit this algorithm, as a user does it."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.engine.rules.rule import RuleAlgorithm
from gridstudio.gui.code.copies import editable_copy, nearest_rule
from gridstudio.gui.code.texts import RuleText, RuleTexts
from gridstudio.gui.shell.language import apply_language
from gridstudio.runs.agents.loading import load_rule
from gridstudio.runs.debug.breakpoints import Breakpoints
from tests.gui.studio import LEFT, wait_until

HOPEFUL = '''import gridstudio

@gridstudio.rule
def hopeful(q, s, a, r, s2, a2, done, alpha, gamma, hope=gridstudio.parameter(0.5, 0, 1, "<i>")):
    """<b>Mine</b> {x}"""
    future = 0.0 if done else hope * max(q[s2]) + (1 - hope) * q[s2, a2]
    q[s, a] += alpha * (r + gamma * future - q[s, a])
'''


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=list(ALGORITHMS))
def test_every_algorithm_has_a_copy_that_claims_nothing_or_else_an_equation(algorithm):
    if isinstance(algorithm, RuleAlgorithm):
        copy = load_rule(editable_copy(algorithm))
        assert copy.name == f"my_{algorithm.declaration.name}"
        assert not copy.scored
        assert "Sutton" not in copy.summary
        assert copy.shown_formula == algorithm.shown_formula
    else:
        assert algorithm.code.startswith("def ")
        assert nearest_rule(algorithm).takes_policy == algorithm.takes_policy


def test_an_unchanged_copy_races_level_and_a_changed_one_does_not(cliff):
    cliff.apply("race")
    assert cliff.session.run_names == ["my_q_learning", "Q-learning"]
    mine, ours = (run.snapshot.tables.q for run in cliff.session.frame.runs)
    assert np.array_equal(mine, ours, equal_nan=True)
    QTest.keyClick(cliff.app.window.side.algorithm.racers, Qt.Key.Key_Down)
    cliff.add_line("q[s, a] -= 1")
    cliff.apply()
    assert cliff.session.run_names == ["my_q_learning", "Q-learning"]
    mine, ours = (run.snapshot.tables.q for run in cliff.session.frame.runs)
    assert np.nansum(mine) < np.nansum(ours)


def test_a_rule_named_like_its_rival_is_told_apart(cliff):
    cliff.paste(cliff.text.replace("my_q_learning", "q_learning"))
    cliff.apply("race")
    assert cliff.session.run_names == ["(1) · q_learning", "(2) · Q-learning"]


def test_the_windows_keys_are_text_in_the_panel(cliff):
    cliff.add_line("x = 1., 2")
    assert cliff.text.endswith("\n    x = 1., 2\n")
    assert not cliff.session.running
    cliff.app.keys("Ctrl+Z", "Esc")
    assert "x = 1., 2" not in cliff.text
    assert not cliff.panel.edit.hasFocus()


@pytest.mark.parametrize(
    ("old", "new", "said", "line"),
    [
        ("max(q[s2])", "max(q[s2]", "SyntaxError", 8),
        ("gamma):", "gamma, oops):", "'oops'", 6),
        ("import gridstudio", "import nowhere", "ModuleNotFoundError", 1),
        ("@", "# ", "There is no rule here", None),
    ],
)
def test_code_that_does_not_load_leaves_the_run_as_it_was(cliff, old, new, said, line):
    cliff.app.run(steps=50)
    cliff.paste(cliff.text.replace(old, new))
    cliff.app.keys("Ctrl+Return")
    problem, marked = cliff.problem()
    assert said in problem
    assert marked == line
    assert (cliff.algorithm.name, cliff.app.main.steps) == ("q-learning", 50)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("if s == 24: q[s, 9] = 0", "IndexError"),
        ("if s == 24: q[s, a] = q[s, a] * 1e308 * 1e308 * 0", "NaN"),
        ("if s == 24: raise ValueError('<b>no')", "ValueError: <b>no"),
        ("while s == 24: q[s, a] = 1 - q[s, a]", "loop"),
    ],
)
def test_a_mistake_stops_the_run_at_its_line(cliff, monkeypatch, code, said, compiled):
    if not compiled:
        monkeypatch.setattr("gridstudio.engine.driver.Driver.compile", lambda *given: False)
    line = cliff.add_line(code)
    cliff.click("apply")
    if compiled:
        cliff.problem()
        cliff.wait_for_compiler()
        cliff.click("shut")
        cliff.app.click("run.reset", "run.toggle")
    problem, marked = cliff.problem()
    assert problem.startswith(f"Line {line}: ")
    assert said in problem
    assert marked == line
    cliff.app.settle()
    assert not cliff.app.message
    assert cliff.session.worker.live.main.run.provisional is not compiled
    assert cliff.app.main.obstacle is None
    steps = cliff.app.main.steps
    cliff.app.click("run.back")
    cliff.app.settle()
    assert cliff.app.main.steps == steps - 1
    assert not cliff.panel.problem.isVisible()


def test_pause_and_a_new_apply_end_code_that_never_returns(cliff):
    good = cliff.text
    cliff.paste("while True:\n    pass\n")
    cliff.click("apply")
    cliff.paste(good)
    cliff.add_line("import time; time.sleep(0.05)")
    cliff.click("apply")
    wait_until(lambda: cliff.session.running and cliff.session.worker.live.histories)
    wait_until(lambda: cliff.algorithm.is_users and cliff.session.worker.going)
    cliff.app.click("run.toggle")
    cliff.app.settle()
    assert cliff.app.main.ticks == cliff.session.frame.furthest < 64
    assert not cliff.app.main.finished


def test_a_users_code_never_runs_on_the_windows_thread(cliff, tmp_path):
    cliff.add_line("import pathlib, threading")
    cliff.add_line(f"pathlib.Path({str(tmp_path)!r}, threading.current_thread().name).touch()")
    cliff.apply()
    cliff.app.click("run.back")
    cliff.app.settle()
    assert (tmp_path / "gridstudio-worker").exists()
    assert not (tmp_path / "MainThread").exists()


def test_a_line_that_cannot_be_compiled_is_noted_and_still_runs(cliff):
    line = cliff.add_line("import fractions")
    cliff.apply()
    cliff.wait_for_compiler()
    cliff.app.run(steps=10)
    assert f"Line {line} " in cliff.panel.note.text()
    assert cliff.panel.edit.marked_line == line


def test_an_algorithm_that_is_no_rule_is_read_only_and_offers_the_nearest(coder):
    cliff = coder("cliff-walking")
    cliff.app.choose_algorithm("sarsa-lambda")
    before = cliff.open().text
    QTest.keyClicks(cliff.panel.edit, "x")
    assert cliff.text == before == ALGORITHMS["sarsa-lambda"].code
    assert before.startswith("def sarsa_lambda(")
    cliff.click("instead")
    cliff.apply()
    assert cliff.algorithm.name == "my_sarsa"


def test_typing_outlasts_another_algorithm_a_new_copy_a_crash_and_quitting(cliff, coder):
    cliff.add_line("first (")
    wait_until(lambda: any("first (" in each.text for each in RuleTexts().all))
    cliff.app.window.side.setCurrentIndex(0)
    cliff.app.choose_algorithm("sarsa")
    assert "my_sarsa" in cliff.open().text
    cliff.app.window.side.setCurrentIndex(0)
    cliff.app.choose_algorithm("q-learning")
    assert "first (" in cliff.open().text
    cliff.click("afresh")
    cliff.add_line("second (")
    cliff.app.window.shut_down()
    again = coder("cliff-walking").open()
    assert "second (" in again.text
    again.panel.texts.menu().aboutToShow.emit()
    again.panel.texts.menu().actions()[1].trigger()
    assert "first (" in again.text


def test_a_text_is_deleted_for_good_but_only_after_a_question(cliff):
    cliff.add_line("first (")
    cliff.click("afresh")
    cliff.add_line("second (")
    menu = cliff.panel.texts.menu()
    for answer, left in (("Cancel", 2), ("Delete it", 1)):
        menu.aboutToShow.emit()
        menu.actions()[-1].trigger()
        buttons = QApplication.activeModalWidget().buttons()
        QTest.mouseClick(next(each for each in buttons if each.text() == answer), LEFT)
        assert len(RuleTexts().all) == left
    assert "first (" in cliff.text
    assert "first (" in RuleTexts().all[0].text


def test_another_language_keeps_the_text_and_the_running_rule(cliff):
    cliff.apply()
    cliff.add_line("typed (")
    text, rule, windows = cliff.text, cliff.algorithm, []
    cliff.app.window.languages.replaced.connect(windows.append)
    cliff.app.keys("Ctrl+Alt+6")
    try:
        wait_until(lambda: windows)
        cliff.app.window = window = windows[0]
        assert window.code.panel.isVisible()
        assert window.code.panel.edit.toPlainText() == text
        assert window.session.setups[0].algorithm is rule
    finally:
        apply_language("en")


def test_two_windows_never_write_over_each_others_text(cliff, coder):
    cliff.add_line("shared")
    wait_until(lambda: RuleTexts().all)
    other = coder("cliff-walking").open()
    for each, line in ((other, "theirs"), (cliff, "mine")):
        each.app.activate()
        each.add_line(line)
        each.app.window.shut_down()
    assert {text.text.split()[-1] for text in RuleTexts().all} == {"theirs", "mine"}


def test_a_users_rule_has_what_a_built_in_has(cliff, tmp_path):
    app, window = cliff.app, cliff.app.window
    cliff.paste(HOPEFUL)
    cliff.apply()
    cliff.click("shut")
    form = window.side.algorithm.form
    assert "<i>" in QTextDocumentFragment.fromHtml(form._labels["hope"].toolTip()).toPlainText()
    app.type_into(form, "hope", "0.9")
    app.click("run.reset")
    app.run(steps=300)
    rule = load_rule(HOPEFUL)
    alone = gridstudio.train("cliff-walking", rule, steps=300, alpha=0.5, hope=0.9)
    assert np.array_equal(app.main.snapshot.tables.q, alone.q, equal_nan=True)
    assert "hope" in app.main.explanation.as_text()

    window.side.inspect(36)
    app.settle()
    app.keys("F4")
    app.settle()
    assert 0 < app.main.steps <= 300
    app.session.set_breakpoints(Breakpoints(episode_end=True))
    app.keys("F5")
    app.settle()
    assert app.session.frame.reason == "The episode is over."
    steps = app.main.steps
    app.keys("Ctrl+D", "Up")
    app.settle()
    assert app.main.steps == steps + 1
    app.keys("Ctrl+D", "Ctrl+J")
    exercise = window.teaching.panel.exercise
    wait_until(lambda: exercise.puzzle or exercise.problem.text())
    assert "hope" in " ".join(exercise.puzzle.rules)

    app.keys("Ctrl+Shift+J")
    QTest.mouseClick(next(c for c in window.children() if hasattr(c, "questions")).save, LEFT)
    app.choose_file(tmp_path / "sheet.pdf")
    window.exports.tables_to(tmp_path / "out")
    window.exports.log_to(tmp_path / "log.csv")
    app.settle()
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert "def hopeful" in (tmp_path / "out" / "run.toml").read_text(encoding="utf-8")
    assert len((tmp_path / "log.csv").read_text().splitlines()) > steps

    window.files.open_source("windy")
    app.settle()
    assert (cliff.algorithm.name, app.session.setups[0].parameters["hope"]) == ("hopeful", 0.9)


def test_experiments_get_the_latest_version_of_a_rule(cliff):
    cliff.apply()
    for _ in range(2):
        experiments = cliff.app.window.studies.show_experiments()
        assert [each for each in experiments.form.items if each.is_users] == [cliff.algorithm]
        cliff.app.activate()
        cliff.add_line("pass")
        cliff.apply()
    experiments.form.counts.set_values({"runs": 2, "episodes": 5})
    QTest.mouseClick(experiments.run_button, LEFT)
    wait_until(lambda: experiments.session.view)
    cliff.app.settle()
    assert cliff.algorithm in experiments.form.chosen
    box = cliff.app.window.side.algorithm.list
    assert [box.itemText(row) for row in range(box.count())].count("my_q_learning") == 1


def test_a_race_gives_the_original_the_rules_own_default_rate(cliff):
    cliff.paste(cliff.text.replace("alpha, gamma)", "gamma, alpha=0.9)"))
    cliff.apply("race")
    assert [each.parameters["alpha"] for each in cliff.session.setups] == [0.9, 0.9]


def test_typing_that_could_not_be_kept_is_kept_on_closing(cliff, monkeypatch):
    def refuse(self):
        raise InputError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(RuleText, "keep", refuse)
        cliff.add_line("x = 7")
        wait_until(lambda: not cliff.code._keeping.isActive())
    cliff.code.close()
    assert "x = 7" in RuleTexts().all[0].text
