"""Making a worksheet from the world and the learner on show."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from gridstudio.core.progress import Progress
from gridstudio.core.reading import EncodedPath
from gridstudio.core.text import language, tr
from gridstudio.drawing.export.worksheet import key_path, save_worksheets
from gridstudio.files.assignments.roster import read_roster
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.storage.encoding_dialog import when_readable
from gridstudio.gui.teaching.assignments.work_dialog import roster_field
from gridstudio.gui.widgets.controls import (
    Answer,
    Dialog,
    ask,
    cancel_answer,
    describe,
    quiet_label,
    text_label,
)
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.worksheet import QUESTIONS, class_worksheets, make_worksheet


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
        self.roster = roster_field(self, tr("None: one sheet for all"))
        for_class = tr(
            "With a roster each student gets their own, and the keys go to a second file."
        )
        form = QFormLayout()
        form.addRow(tr(QUESTIONS.label), self.questions)
        form.addRow(tr("Seed"), self.seed)
        form.addRow(self.roster.name, self.roster)
        self.body.addWidget(text_label(about))
        self.body.addLayout(form)
        self.body.addWidget(quiet_label(for_class))
        self.save = self.add_accept(tr("Save as PDF…"), tr("Choose where to write it."))
        self.accepted.connect(self._choose_file)
        self.size_in_lines(27, 15)

    def _choose_file(self) -> None:
        session, window, roster = self._session, self._window, self.roster.path
        questions, seed = self.questions.value(), self.seed.value()

        def write(path: Path, source: Path | EncodedPath | None) -> None:
            def work(live: LiveRuns, progress: Progress) -> list[str]:
                shown, drawing, notes = live.main.run, live.drawing, list[str]()
                table, parameters = shown.config.policy_table, live.setups[0].parameters
                run = Run(drawing, shown.algorithm, parameters, seed, table, progress)
                if source:
                    sheets = class_worksheets(run, read_roster(source, notes), questions, progress)
                else:
                    sheets = [make_worksheet(run, questions, progress)]
                save_worksheets(sheets, path, language())
                return notes

            def done(notes: list[str]) -> None:
                keys = [tr("The keys are in {name}.", name=key_path(path).name)] if source else []
                session.message.emit(" ".join([tr("Wrote {path}.", path=path), *keys, *notes]))

            session.call(tr("Making a worksheet"), work, done, writes=True)

        def chosen(path: Path) -> None:
            if roster is None:
                write(path, None)
                return
            go = partial(when_readable, roster, window, partial(write, path))
            # The dialog has asked only about the sheets' own file.
            if key_path(path).exists() and not path.exists():
                question = tr("{name} already exists. Replace it?", name=key_path(path).name)
                replace = Answer(tr("Replace"), tr("Write over that file."), go)
                ask(window, question, [replace, cancel_answer()], default=-1)
            else:
                go()

        proposed = self._proposed.with_name(f"{self._proposed.name}-worksheet")
        choose_to_write(window, tr("Make a worksheet"), proposed, {".pdf": "PDF"}, chosen)
