"""Edit this algorithm: which text the code panel shows, and running it.

The panel follows the learner whose settings are on show. Code runs only on Apply, on Allow, and
when the file of a rule that is already running is saved.
"""

from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules.mistakes import RuleError
from gridstudio.engine.rules.rule import RuleAlgorithm
from gridstudio.gui.code.copies import editable_copy, nearest_rule
from gridstudio.gui.code.texts import RuleText, RuleTexts, allow
from gridstudio.gui.jobs import Jobs, Latest
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import rival_of, switched
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.side_panel import SidePanel
from gridstudio.gui.storage.choosing import choose_to_read, choose_to_write
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.widgets.controls import Answer, add_entry, ask

if TYPE_CHECKING:
    from gridstudio.gui.code.panel import CodePanel

_KEEP_MS = 300
_WATCH_MS = 150


class RuleEditing(QObject):
    """Drives the code panel: shows a learner's source, applies it, and reloads its file."""

    def __init__(self, session: Session, jobs: Jobs, side: SidePanel) -> None:
        super().__init__(side)
        self._session, self._side, self._loading = session, side, Latest(jobs)
        self.texts = RuleTexts()
        self.text: RuleText | None = None  # on show; None while that cannot be edited
        self._followed: Algorithm | None = None
        self._reported: list[object] = []  # each run's mistake or notes, as last shown
        self._stamps: dict[RuleText, Stamp] = {}  # of their files, at the last look
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_MS)
        self._keeping.timeout.connect(self._keep)
        # It polls: a watch on the file itself is lost when an editor saves by renaming.
        self._watching = QTimer(self, interval=_WATCH_MS)
        self._watching.timeout.connect(self._check_files)
        self._watching.start()
        side.algorithm.edit.clicked.connect(self.open)
        side.algorithm.shown.connect(self._follow)
        session.restarted.connect(self._begin_anew)
        session.code_wanted.connect(self._show_hindrance)
        session.frame_ready.connect(self._report)

    @cached_property
    def panel(self) -> "CodePanel":
        """Made when it is first wanted, so that the window opens no later for it."""
        from gridstudio.gui.code.panel import CodePanel

        panel = CodePanel()
        for signal, slot in (
            (panel.edit.textChanged, self._note_typing),
            (panel.edit.apply_wanted, self.apply),
            (panel.apply.clicked, self.apply),
            (panel.race.clicked, partial(self.apply, race=True)),
            (panel.allow.clicked, self._allow),
            (panel.instead.clicked, self._edit_nearest),
            (panel.afresh.clicked, self._copy_afresh),
            (panel.save.clicked, self._choose_place),
            (panel.shut.clicked, self._side.close_code),
            (panel.texts.menu().aboutToShow, self._list_texts),
        ):
            signal.connect(lambda *_, slot=slot: slot())
        return panel

    def commands(self) -> list[Command]:
        kinds, load = {".py": tr("Python file")}, partial(self.open_file, run=True)
        return [
            Command(
                "run.edit_rule",
                tr("Edit this algorithm"),
                tr("Change a copy of its code, and watch what that does."),
                "F7",
                self.open,
                "code-tags",
            ),
            Command(
                "study.agent",
                tr("Load my own rule or agent…"),
                tr("Run the rule or the agent class in a Python file. This runs the file's code."),
                "Ctrl+Alt+A",
                lambda: choose_to_read(self._side.window(), tr("Load an agent"), kinds, load),
                "language-python",
            ),
        ]

    def open(self) -> None:
        """Show the code of the learner whose settings are on show, ready for typing."""
        self._followed = None
        self._reveal()
        self.panel.edit.setFocus()

    def open_file(self, path: Path, run: bool = False) -> None:
        text = RuleText("")
        try:
            text.read_file(path.absolute())
        except InputError as error:
            self._session.message.emit(str(error))
            return
        self._reveal(self.texts.add(text))
        if run:
            self._load(text, start=False)

    def apply(self, race: bool = False) -> None:
        if self.text:
            self._load(self.text, race=race)

    def take_over(self, closed: "RuleEditing") -> None:
        """Take the texts and the panel of the window that this one replaces, after its learners."""
        self.texts, self._followed = closed.texts, None
        if closed._side.code_is_open:
            self._reveal(closed.text)

    def close(self) -> None:
        self._watching.stop()
        self._keep()

    def _reveal(self, text: RuleText | None = None) -> None:
        self._side.open_code(self.panel, self.panel.wanted_width)
        self._follow()
        if text and text is not self.text:
            self._show(text)

    def _follow(self) -> None:
        algorithm = self._side.algorithm.setup.algorithm
        if self._side.code_is_open and algorithm is not self._followed:
            self._followed = algorithm
            text = self.texts.of(algorithm)
            if text is None or text is not self.text:
                self._show(text)
            self._describe()

    def _show(self, text: RuleText | None) -> None:
        """Put a text in the panel; with None, the code of the learner that it follows."""
        self._keep()
        algorithm, self.text = self._side.algorithm.setup.algorithm, None
        self.panel.edit.setPlainText(text.text if text else algorithm.code)
        self.text, self._reported = text, []
        self.panel.say("")
        self._describe()

    def _describe(self) -> None:
        if self.text:
            self.panel.describe_text(self.text, in_use=bool(self._racers_of(self.text)))
        else:
            self.panel.describe_read_only(self._side.algorithm.setup.algorithm)

    def _racers_of(self, text: RuleText) -> list[int]:
        setups = self._session.setups
        return [index for index, setup in enumerate(setups) if text.gave(setup.algorithm)]

    def _note_typing(self) -> None:
        # Highlighting signals too, so whether the text differs is asked of the document.
        if (text := self.text) and self.panel.edit.document().isModified():
            self.panel.edit.document().setModified(False)
            text.text, text.unkept = self.panel.edit.toPlainText(), True
            if not self._keeping.isActive():
                self._keeping.start()
            self._describe()

    def _keep(self) -> None:
        self._keeping.stop()
        try:
            self.texts.keep()
        except InputError as error:
            problem = tr("Autosave failed, so save your work. {problem}", problem=error)
            self._session.message.emit(problem)

    def _load(self, text: RuleText, race: bool = False, start: bool = True) -> None:
        frozen = copy(text)

        def done(algorithm: Algorithm) -> None:
            session, world = self._session, self._session.document.world
            setups = list(session.setups)
            racers = self._racers_of(text) or [self._side.algorithm.racer]
            text.applied, text.algorithm = frozen.text, algorithm
            for index in racers:
                setups[index] = switched(setups[index], algorithm, world)
            if race:
                mine = setups[racers[0]]
                setups = [mine, rival_of(mine, text.rival, world)]
            self._side.algorithm.racers.setCurrentRow(0 if race else racers[0])
            session.reset(setups)
            if start:
                session.start()
            if text.kept_stamp or not text.file:
                text.unkept = True
                self._keeping.start()

        def refused(error: InputError) -> None:
            self._reveal(text)
            self._say(error)

        self._loading.start(tr("Running your code"), frozen.load, done, refused)

    def _allow(self) -> None:
        unrun = self._side.algorithm.setup.algorithm

        def done(trusted: Algorithm) -> None:
            self._session.trust(unrun, trusted)
            self._show_unrun()

        self._loading.start(tr("Running your code"), partial(allow, unrun), done, self._say)

    def _say(self, error: InputError) -> None:
        if isinstance(error, RuleError) and error.line and self._is_on_show(error.file):
            place = tr("Line {line}: {problem}", line=error.line, problem=error.problem)
            self.panel.say(place, error.line)
        else:
            self.panel.say(str(error))

    def _is_on_show(self, file: str | None) -> bool:
        """Whether code from this file is the panel's, and not a module that it imports."""
        own = self.text.file if self.text else None
        return file is not None and (file.startswith("<") or Path(file) == own)

    def _begin_anew(self) -> None:
        self._reported = []
        if self._side.code_is_open:
            self.panel.say("")
            self._describe()
        self._show_unrun()

    def _show_hindrance(self) -> None:
        """Show why the runs cannot go on, even if that was shown before and put away."""
        self._reported = []
        self._report()
        self._show_unrun()

    def _show_unrun(self) -> None:
        for index, setup in enumerate(self._session.setups):
            if setup.algorithm.is_unrun and self._side.window().isVisible():
                self._side.algorithm.racers.setCurrentRow(index)
                self._followed = None
                self._reveal()
                return

    def _report(self) -> None:
        """Show a run's mistake at its line; failing that, the notes on its rule."""
        runs = self._session.frame.runs
        found: list[object] = [run.mistake or run.notes or None for run in runs]
        if not runs or found == (self._reported or [None] * len(runs)):
            return
        failed = [(index, run.mistake) for index, run in enumerate(runs) if run.mistake]
        noted = next((run for run in runs if run.notes), None)
        if failed:
            index, mistake = failed[0]
            self._side.algorithm.racers.setCurrentRow(index)
            self._reveal(text := self.texts.of(runs[index].algorithm))
            if text and text.text == text.applied:
                self._say(mistake)
            else:  # its lines may have moved since, so the message quotes the line
                self.panel.say(str(mistake))
        elif noted:
            note, obstacle, text = " ".join(noted.notes), noted.obstacle, self.text
            if self._side.code_is_open and text and text.gave(noted.algorithm):
                here = obstacle and self._is_on_show(obstacle.file) and text.text == text.applied
                self.panel.say(note, obstacle.line if obstacle and here else None, is_error=False)
            else:
                self._session.news.emit(note)
        elif self._side.code_is_open:
            self.panel.say("")
        self._reported = found

    def _check_files(self) -> None:
        """Take up a file that has been saved, once it has held still from one look to the next."""
        algorithms = [each.algorithm for each in self._session.setups if each.algorithm.is_users]
        running = [text for each in algorithms if (text := self.texts.of(each))]
        before, self._stamps = self._stamps, {}
        for text in dict.fromkeys(filter(None, (*running, self.text))):
            stamp = self._stamps[text] = stamp_of(text.file) if text.file else None
            is_new = stamp and stamp != text.file_stamp and stamp == before.get(text)
            if is_new and not QApplication.activeModalWidget():
                self._reload(text, run=text in running)

    def _reload(self, text: RuleText, run: bool) -> None:
        assert text.file
        before = copy(text)
        try:
            text.read_file(text.file)
        except InputError as error:
            self._reveal(text)
            self._say(error)
            return
        if before.text not in (before.file_text, text.text):
            self.texts.add(RuleText(before.text, before.original, unkept=True))
            self._keep()
            self._session.message.emit(
                tr(
                    "{name} was saved elsewhere. What you had typed here is under Your rules.",
                    name=text.title,
                )
            )
        if text is self.text and text.text != before.text:
            self.text = None  # this is not typing
            self.panel.edit.replace_text(text.text)
            self.panel.edit.document().setModified(False)
            self.text = text
            self.panel.say("")
            self._describe()
        if run and text.text != text.applied:
            self._load(text)

    def _edit_nearest(self) -> None:
        self._show(self.texts.of(nearest_rule(self._followed)))
        self.panel.edit.setFocus()

    def _copy_afresh(self) -> None:
        if self.text and isinstance(original := self.text.rival, RuleAlgorithm):
            self._show(self.texts.add(RuleText(editable_copy(original), original.name)))

    def _list_texts(self) -> None:
        self._keep()
        self.panel.list_texts(self.texts.all, self._show)
        if (text := self.text) and text.kept_stamp:
            menu = self.panel.texts.menu()
            menu.addSeparator()
            tooltip = tr("Take the text on show off this list. Its Python file, if any, stays.")
            add_entry(menu, tr("Delete this text…"), tooltip, partial(self._ask_to_delete, text))

    def _ask_to_delete(self, text: RuleText) -> None:
        def delete() -> None:
            try:
                self.texts.delete(text)
            except OSError as error:
                self.panel.say(str(error))
            else:
                self._show(self.texts.of(self._side.algorithm.setup.algorithm))

        answers = [
            Answer(tr("Delete it"), tr("Throw this text away for good."), delete),
            Answer(tr("Cancel"), tr("Keep this text.")),
        ]
        question = tr("Delete {name} from your rules?", name=text.title)
        ask(self._side.window(), question, answers, default=-1)

    def _choose_place(self) -> None:
        text = self.text
        assert text

        def write(path: Path) -> None:
            try:
                text.write_file(path)
            except InputError as error:
                self._say(error)
            else:
                self._session.news.emit(tr("Wrote {path}.", path=path))
                self._describe()

        proposed = text.file.with_suffix("") if text.file else Path(text.name or "rule")
        kinds = {".py": tr("Python file")}
        choose_to_write(self._side.window(), tr("Save the rule"), proposed, kinds, write)
