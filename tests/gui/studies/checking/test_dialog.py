import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

import gridstudio
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.studies.checking.dialog import CheckDialog


@pytest.fixture
def dialog(qtbot):
    jobs = Jobs()
    dialog = CheckDialog(Document(gridstudio.load("cliff-walking")), jobs)
    dialog.show()
    yield dialog
    dialog.close()
    jobs.close()


def outcome(qtbot, dialog):
    qtbot.waitUntil(
        lambda: dialog.outcome is not None or dialog.problem.isVisible(), timeout=60_000
    )
    return dialog.outcome


def test_a_dropped_table_is_diagnosed_and_drawn(qtbot, dialog, tmp_path):
    values = gridstudio.solve(gridstudio.load("cliff-walking", gamma=0.9)).values
    np.savetxt(tmp_path / "v.csv", values, delimiter=",")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "v.csv"))])
    how = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *how))
    assert not outcome(qtbot, dialog).right
    assert "gamma = 0.9." in dialog.on_numbers.remarks.text()
    pane = dialog.heatmaps.difference
    assert pane.snapshot.tables.values[3, 0] == pytest.approx(13 - (1 - 0.9**13) / 0.1)
    qtbot.waitUntil(pane.isVisible)
    qtbot.wait(20)
    point = pane.mapTo(dialog, pane.cell_geometry().rect(2, 10).center().toPoint())
    QTest.mouseMove(dialog.windowHandle(), point)
    qtbot.waitUntil(lambda: dialog.details.text() == "(2,10): yours −1.9; exact −2.")
    qtbot.keyClicks(dialog.tolerance, "9\r")
    assert outcome(qtbot, dialog).right


def test_a_bad_file_says_why_and_can_be_checked_again(qtbot, dialog, tmp_path):
    (tmp_path / "q.csv").write_text("1,2\n")
    dialog.check_file(tmp_path / "q.csv")
    assert outcome(qtbot, dialog) is None
    assert "48 x 4" in dialog.problem.text()
    gridstudio.solve("cliff-walking").export(tmp_path, overwrite=True)
    qtbot.mouseClick(dialog.again, Qt.MouseButton.LeftButton)
    assert outcome(qtbot, dialog).right
    assert not dialog.problem.isVisible()


def test_the_order_of_actions_can_be_typed_or_chosen(qtbot, dialog, tmp_path):
    np.savetxt(tmp_path / "q.csv", gridstudio.solve("cliff-walking").tables.q[:, ::-1])
    dialog.check_file(tmp_path / "q.csv")
    assert not outcome(qtbot, dialog).right
    qtbot.keyClicks(dialog.action_order, "left, down, right, up\r")
    assert outcome(qtbot, dialog).right
    qtbot.keyClick(dialog.action_order, Qt.Key.Key_Down)
    assert dialog.action_order.currentText() == "up, right, down, left"
    assert not outcome(qtbot, dialog).right
    qtbot.keyClicks(dialog.action_order, "x\r")
    assert outcome(qtbot, dialog) is None
    assert "each of these once" in dialog.problem.text()


def test_a_learners_table_is_judged_by_its_policy_first(qtbot, dialog, tmp_path):
    run = gridstudio.train("cliff-walking", "sarsa", episodes=2000, alpha=0.1)
    np.save(tmp_path / "q.npy", np.nan_to_num(run.q))
    dialog.check_file(tmp_path / "q.npy")
    assert outcome(qtbot, dialog).greedy_return == run.greedy_return < -13
    assert dialog.on_policy.verdict.text().startswith("✗  Your policy is not optimal")
    assert "the best is right. That costs 2 each time." in dialog.on_policy.remarks.text()
    assert "Sarsa" in dialog.on_numbers.remarks.text()


def test_a_policy_is_recognised_or_can_be_declared(qtbot, dialog, tmp_path):
    (tmp_path / "pi.txt").write_text("\n".join(["→" * 11 + "↓"] * 3 + ["↑" * 12]), "utf-8")
    dialog.check_file(tmp_path / "pi.txt")
    assert outcome(qtbot, dialog).policy_optimal
    assert dialog.on_policy.verdict.text() == "✓  Your policy is optimal: it earns -13."
    assert not dialog.on_numbers.isVisible()
    np.savetxt(tmp_path / "zeros.csv", np.zeros((4, 12)), "%d")
    dialog.check_file(tmp_path / "zeros.csv")
    assert outcome(qtbot, dialog).kind == "values"
    qtbot.keyClick(dialog.policy, Qt.Key.Key_Down)
    assert outcome(qtbot, dialog).kind == "policy"
