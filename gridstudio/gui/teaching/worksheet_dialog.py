"""Making a worksheet from the world and the learner on show."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from gridstudio.core.progress import Progress
from gridstudio.core.text import language, tr
from gridstudio.drawing.export.worksheet import save_worksheets
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.widgets.controls import Dialog, describe, text_label
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.worksheet import QUESTIONS, make_worksheet


class WorksheetDialog(Dialog):
    def __init__(self, session: Session, proposed: Path, window: QWidget) -> None:
        super().__init__(tr("Make a worksheet"), window)
        self._session, self._proposed, self._window = session, proposed, window
        setup = session.setups[0]
        self.questions = QSpinBox(minimum=int(QUESTIONS.low), maximum=int(QUESTIONS.high))
        self.questions.setValue(int(QUESTIONS.default or 0))
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setValue(min(setup.seed, self.seed.maximum()))
        describe(self.questions, tr(QUESTIONS.label), tr(QUESTIONS.help))
        describe(self.seed, tr("Seed"), tr("The same seed gives the same sheet."))
        about = tr(
            "Updates from a new run of {algorithm} on this world, to work out by hand. The "
            "answer key follows on pages of its own. Another seed gives another sheet.",
            algorithm=tr(setup.algorithm.title),
        )
        form = QFormLayout()
        form.addRow(tr(QUESTIONS.label), self.questions)
        form.addRow(tr("Seed"), self.seed)
        self.body.addWidget(text_label(about))
        self.body.addLayout(form)
        self.save = self.add_accept(tr("Save as PDF…"), tr("Choose where to write it."))
        self.accepted.connect(self._choose_file)
        self.size_in_lines(24, 11)

    def _choose_file(self) -> None:
        session, questions, seed = self._session, self.questions.value(), self.seed.value()

        def write(path: Path) -> None:
            def work(live: LiveRuns, progress: Progress) -> None:
                shown, drawing = live.main.run, live.drawing
                table, parameters = shown.config.policy_table, live.setups[0].parameters
                run = Run(drawing, shown.algorithm, parameters, seed, table, progress)
                save_worksheets([make_worksheet(run, questions, progress)], path, language())

            wrote = tr("Wrote {path}.", path=path)
            session.call(
                tr("Making a worksheet"), work, lambda _: session.message.emit(wrote), writes=True
            )

        proposed = self._proposed.with_name(f"{self._proposed.name}-worksheet")
        choose_to_write(self._window, tr("Make a worksheet"), proposed, {".pdf": "PDF"}, write)
