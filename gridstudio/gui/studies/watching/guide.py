"""The dialog that says how to have a program of one's own watched."""

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.code.highlighting import PythonHighlighter
from gridstudio.gui.widgets.controls import Dialog, describe, quiet_label, text_label

LINES = """\
import gridstudio

env = gridstudio.watch(env, q=lambda: Q,
                       expect="q-learning", alpha=0.1, gamma=0.99)"""


class WatchGuide(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(tr("Watch my program"), parent)
        self.code = describe(
            QPlainTextEdit(LINES, readOnly=True), tr("Code"), tr("The lines for your program.")
        )
        self.code.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        metrics = self.code.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, LINES.splitlines()))
        self.code.setMinimumWidth(widest + 2 * metrics.height())
        self.code.setFixedHeight(5 * metrics.lineSpacing() + 4)
        PythonHighlighter(self.code.document())
        how = tr(
            "Paste this after the line that makes your environment, and run your program as "
            "usual. A window then shows your agent and your table beside the exact answer, and "
            "stops at the first update that is wrong."
        )
        what = tr(
            "Put in your own table's name, α and γ. The environment may be Gymnasium's "
            "FrozenLake, CliffWalking or Taxi, or a world from gridstudio.make_env. expect may "
            "also be sarsa, expected-sarsa or td0, or be left out."
        )
        for part in (text_label(how), self.code, quiet_label(what)):
            self.body.addWidget(part)
        self.copy = self.add_accept(tr("Copy"), tr("Put these lines on the clipboard."))
        self.accepted.connect(lambda: QGuiApplication.clipboard().setText(LINES))
