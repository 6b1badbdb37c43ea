"""Work with the user's own files, and beyond one run: logs, tables, experiments."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.runs.project_paths import is_project
from gridstudio.files.worlds.loading import RUN_SUFFIX, is_saved_run
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.storage.choosing import choose_rows, choose_to_read
from gridstudio.gui.storage.encoding_dialog import ask_encoding
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.gui.widgets.controls import Answer, add_entry, ask, cancel_answer
from gridstudio.runs.live.live_runs import LiveRuns, drawing_of
from gridstudio.runs.run import Run, Until

if TYPE_CHECKING:
    from gridstudio.gui.studies.checking.dialog import CheckDialog
    from gridstudio.gui.studies.experiments.window import ExperimentWindow


class Studies:
    """The Study menu. Each tool is imported when first used, so that the window opens sooner."""

    def __init__(self, session: Session, files: FileActions, jobs: Jobs, window: QWidget) -> None:
        self._session, self._files, self._jobs, self._window = session, files, jobs, window
        self._document = session.document
        self._experiments: ExperimentWindow | None = None
        session.setups_changed.connect(self._offer_own)

    def commands(self) -> list[Command]:
        choose = partial(choose_to_read, self._window)
        return [
            Command(
                "study.experiment",
                tr("Experiments…"),
                tr("Compare algorithms and parameters over many seeds, with error bars."),
                "Ctrl+T",
                self.show_experiments,
                "chart-bell-curve-cumulative",
            ),
            Command(
                "study.check",
                tr("Check my table…"),
                tr("Hold your own V or Q table against the exact one. Or drop it on the window."),
                "Ctrl+Shift+T",
                self.show_check,
                "table-check",
            ),
            Command(
                "study.watch",
                tr("Watch my program…"),
                tr("See your own Python program learn, and find its first wrong update."),
                "Ctrl+Alt+P",
                self.show_watch_guide,
                "eye-outline",
            ),
            Command(
                "study.replay",
                tr("Replay a log…"),
                tr(
                    "Feed a log of steps to the chosen learner, and find where its values go wrong."
                ),
                "Ctrl+Shift+R",
                lambda: choose_rows(self._window, tr("Replay a log"), self.replay),
                "replay",
            ),
            Command(
                "study.rice",
                tr("Monte Carlo with rice…"),
                tr("Estimate the area of the painted shape by scattering grains over it."),
                "Ctrl+Alt+R",
                partial(show_rice, self._document, self._window),
                "grain",
            ),
            Command(
                "runfile.open",
                tr("Open a run…"),
                tr("Go on with a saved run, exactly where it was."),
                "Ctrl+Alt+O",
                lambda: choose(tr("Open a run"), {RUN_SUFFIX: tr("Saved run")}, self.open_run),
                "folder-play-outline",
            ),
        ]

    def fill_figures_menu(self, menu: QMenu) -> None:
        from gridstudio.studies.experiments.catalogue import every_figure

        menu.clear()
        menu.setToolTipsVisible(True)
        for name, figure in every_figure().items():
            add_entry(menu, tr(figure.title), tr(figure.summary), partial(self._show_figure, name))

    def show_experiments(self) -> "ExperimentWindow":
        from gridstudio.gui.studies.experiments.window import ExperimentWindow

        if self._experiments is None:
            self._experiments = ExperimentWindow(self._document, self._jobs, self._window)
            self._experiments.run_chosen.connect(lambda chosen: self.show_run(*chosen))
        self._offer_own()
        self._experiments.show()
        self._experiments.raise_()
        self._experiments.activateWindow()
        return self._experiments

    def show_check(self) -> "CheckDialog":
        from gridstudio.gui.studies.checking.dialog import CheckDialog

        dialog = CheckDialog(self._document, self._jobs, self._window)
        dialog.open()
        return dialog

    def show_watch_guide(self) -> None:
        from gridstudio.gui.studies.watching.guide import WatchGuide

        WatchGuide(self._window).open()

    def show_run(self, run: Run, until: Until | None = None) -> None:
        """Show a run in the main window, asking first if its world would replace unsaved work."""
        drawing = drawing_of(run)

        def show() -> None:
            if drawing != self._document.world:
                self._document.open(drawing.copy())
            self._session.adopt(run, until)
            self._window.activateWindow()

        if drawing == self._document.world:
            show()
        else:
            self._files.confirm_discard(show)

    def open_run(self, path: Path) -> None:
        from gridstudio.files.runs.run_file import open_run

        notes: list[str] = []

        def show(run: Run) -> None:
            self.show_run(run)
            for note in notes:
                self._session.message.emit(note)

        work = partial(open_run, path, notes=notes)
        self._jobs.start(tr("Opening {name}", name=path.name), work, show)

    def replay(self, path: str | Path, actions: str | None = None) -> None:
        """Replay a log, and show the run at its first wrong update, or else at its end."""
        from gridstudio.files.runs.step_log import read_log
        from gridstudio.files.user_tables.action_order import (
            GYMNASIUM,
            ActionOrder,
            AmbiguousActions,
        )
        from gridstudio.studies.replay.replay import begin_replay, play_replay, replay_notes

        setup = self._session.setups[0]

        def work(live: LiveRuns, progress: Progress) -> tuple[Run, int, str]:
            like = live.fresh_run(setup, progress)
            log = read_log(path, like.world, progress, order := ActionOrder(like.world, actions))
            order.refuse_doubt()
            given = like.algorithm, like.parameters, like.seed, like.origin.policy_table
            run = begin_replay(like.compiled, log, *given, progress)
            if difference := play_replay(run, log, progress):
                return run, difference.tick, difference.as_text()
            said = [tr("Replayed {count:,} steps.", count=len(log))]
            if np.isfinite(log.values).any():
                said.append(tr("No value in the log is wrong."))
            return run, run.ticks, " ".join([*said, *replay_notes(run, log)])

        def done(result: tuple[Run, int, str]) -> None:
            run, tick, verdict = result
            self.show_run(run)
            self._session.seek(tick)
            self._session.message.emit(verdict)

        def refused(error: InputError) -> None:
            if isinstance(error, AmbiguousActions):
                ours = ",".join(self._document.world.action_names)
                answers = [
                    Answer(order, hint, partial(self.replay, path, names))
                    for order, hint, names in (
                        (error.gymnasiums, tr("As in Gymnasium's lakes."), GYMNASIUM),
                        (error.ours, tr("As in Grid Studio."), ours),
                    )
                ]
                question = tr(
                    "How are the log's actions numbered? In Gymnasium's lakes, 0 is left."
                )
                ask(self._window, question, [*answers, cancel_answer()])
            elif not ask_encoding(error, self._window, partial(self.replay, actions=actions)):
                self._jobs.refused.emit(str(error))

        self._session.pause()
        title = tr("Replaying {name}", name=Path(path).name)
        self._session.call(title, work, done, refused=refused)

    def open_dropped(self, file: str | Path, open_lesson: Callable[[Path], object]) -> None:
        """Open a project, world, map, saved run, lesson or table, whichever the file is."""
        from gridstudio.files.lessons.lesson_file import is_lesson
        from gridstudio.files.user_tables.reading import looks_like_table

        path, world = Path(file), self._document.world.copy()
        table = Answer(
            tr("My table"),
            tr("Check it against the exact one."),
            lambda: self.show_check().check_file(file),
        )
        map_ = Answer(tr("A map"), tr("Open it as a world."), lambda: self._files.open_source(file))

        def recognise(progress: Progress) -> Callable[[], object]:
            if is_lesson(path):
                return partial(open_lesson, path)
            if (is_table := looks_like_table(file, world, progress)) is not None:
                return table.run if is_table else map_.run
            question = tr("Is {name} a map, or a table of values to check?", name=path.name)
            return partial(ask, self._window, question, [map_, table, cancel_answer()])

        def refused(error: InputError) -> None:
            again = partial(self.open_dropped, open_lesson=open_lesson)
            if not ask_encoding(error, self._window, again):
                self._jobs.refused.emit(str(error))

        if is_saved_run(path):
            self.open_run(path)
        elif is_project(path):
            self._files.open_source(path)
        else:
            title = tr("Opening {name}", name=path.name)
            self._jobs.start(title, recognise, lambda act: act(), refused)

    def _offer_own(self) -> None:
        if self._experiments:
            setups = [each for now in self._session.setups for each in (*now.earlier, now)]
            latest = {each.algorithm.name: each.algorithm for each in setups}
            running = [each.algorithm for each in self._session.setups]
            algorithms = dict.fromkeys([*running, *latest.values()])
            own = [each for each in algorithms if each.is_users and not each.is_unrun]
            self._experiments.form.offer_own(own)

    def _show_figure(self, name: str) -> None:
        from gridstudio.gui.studies.figure_dialog import show_worked_figure
        from gridstudio.studies.experiments.worked_figures import WORKED_FIGURES

        if name in WORKED_FIGURES:
            show_worked_figure(WORKED_FIGURES[name], self._jobs, self._window)
        else:
            self.show_experiments().show_figure(name)


def show_rice(document: Document, window: QWidget) -> None:
    from gridstudio.gui.studies.rice.dialog import RiceDialog

    (window.findChild(RiceDialog) or RiceDialog(document, window)).show()
