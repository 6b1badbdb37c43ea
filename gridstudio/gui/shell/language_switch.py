"""Changing language. Widgets take their words when they are made, so a new window takes over."""

from fnmatch import filter as matching
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QApplication

from gridstudio.core.text import language, tr
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.shell.language import apply_language, language_code, language_commands
from gridstudio.gui.widgets.controls import Answer, ask, cancel_answer

if TYPE_CHECKING:
    from gridstudio.gui.window import MainWindow

_POLL_MS = 20
# The commands whose ticks carry over. Each may change the ticks of those after it.
_TICKED = (
    "tool.*",
    "cell.*",
    "layout.*",
    "lens.*",
    "run.inspect",
    "teach.lessons",
    "view.present",
    "view.sides",
)


class LanguageSwitch(QObject):
    replaced = Signal(object)  # by this window

    def __init__(self, window: "MainWindow", settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self._choice = ""
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._switch_when_idle)

    def commands(self) -> list[Command]:
        return language_commands(self._settings, self._choose)

    def _choose(self, choice: str) -> None:
        from gridstudio.gui.studies.experiments.window import ExperimentWindow

        def begin() -> None:
            if experiments:
                experiments.close()
            self._window.status.say(tr("The language changes when the work in hand is done."))
            self._timer.start()

        self._timer.stop()
        self._choice, experiments = choice, self._window.findChild(ExperimentWindow)
        if language_code(choice) == language():
            self._settings.setValue("language", choice)
        elif experiments and experiments.isVisible() and experiments.session.view:
            question = tr("Changing the language closes the experiment and clears its results.")
            go_on = Answer(tr("Go on"), tr("Change the language now."), begin)
            ask(self._window, question, [go_on, cancel_answer()])
        else:
            begin()

    def _switch_when_idle(self) -> None:
        """Saves and exports finish first, and so does any dialog that was opened meanwhile."""
        old = self._window
        if old.session.running:
            old.session.pause()
        busy = any(job.title for job in old.jobs.running) or QApplication.activeModalWidget()
        if old.isHidden():
            self._timer.stop()
        elif old.session.up_to_date and not busy:
            self._timer.stop()
            self._settings.setValue("language", self._choice)
            self._replace(old)

    def _replace(self, old: "MainWindow") -> None:
        document, ticks = old.document, _ticks(old)
        origin = old.files.saver.origin()
        old.shut_down()
        apply_language(self._choice)
        new = type(old)(document, self._settings)
        new.session.take_over(old.session)
        new.files.take_over(old.files, origin)
        new.speed.take_over(old.speed)
        new.pane_area.take_over(old.pane_area)
        new.show()
        new.code.take_over(old.code)
        new.teaching.take_over(old.teaching)
        for name, ticked in ticks.items():
            if _ticks(new)[name] != ticked:
                new.menus.actions[name].trigger()
        self.replaced.emit(new)
        old.deleteLater()


def _ticks(window: "MainWindow") -> dict[str, bool]:
    commands = window.menus.commands
    return {
        name: checked()
        for pattern in _TICKED
        for name in matching(commands, pattern)
        if (checked := commands[name].checked)
    }
