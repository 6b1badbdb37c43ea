"""Saving the document, without ever writing over what another program put in its file.

A project holds everything. A world file stays plain, and the learning goes in its companion.
"""

import os
import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.files.runs.project_file import save_project
from gridstudio.files.runs.project_paths import PROJECT_SUFFIX, companion_of, is_project, main_file
from gridstudio.files.worlds.world_file import save_world
from gridstudio.gui.jobs import Job, Jobs, wait_for
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.storage.drafts import Origin
from gridstudio.gui.storage.opening import Opened
from gridstudio.gui.storage.recent import RecentFiles
from gridstudio.gui.storage.run_store import store_file
from gridstudio.gui.widgets.controls import Answer, ask, cancel_answer
from gridstudio.gui.widgets.forms import commit_typing
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.project import Project

Then = Callable[[], object]


def _nothing() -> None:
    """Most saves have nothing waiting on them."""


class Saver(QObject):
    saved = Signal()  # or what is saved has changed in another way
    message = Signal(str)
    news = Signal(str)

    def __init__(self, session: Session, jobs: Jobs, recent: RecentFiles, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._jobs, self._recent, self._window = session, jobs, recent, window
        self._document = document = session.document
        self._job: Job | None = None
        self._waiting: deque[Then] = deque()
        self._openings = 0
        # Of the document's file and of its companion, when we last read or wrote them.
        self.stamp = stamp_of(document.path) if document.path else None
        self._companion_stamp: Stamp = None
        self._learning_saved: int | None = session.revision
        self.discarded: int | None = None  # the revision that the user chose not to keep
        document.opened.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._job in self._jobs.running

    @property
    def name(self) -> str:
        document = self._document
        return document.path.name if document.path else tr(document.world.name) or tr("Untitled")

    @property
    def learning_modified(self) -> bool:
        """Whether the document has a file, and that lacks the latest learning or settings."""
        return bool(self._document.path) and self._learning_saved != self._session.revision

    def origin(self) -> Origin:
        document = self._document
        path = os.fsencode(document.path) if document.path else None
        stamps = self.stamp, self._companion_stamp
        name = self.name.encode(errors="replace").decode()
        return Origin(name, path, *stamps, document.modified, self.learning_modified)

    def take_origin(self, origin: Origin) -> None:
        """Take over another window's file, and its knowledge of what is unsaved."""
        self._document.path = origin.file
        self.stamp, self._companion_stamp = origin.stamp, origin.companion_stamp
        self._learning_saved = None if origin.learning_modified else self._session.revision
        if origin.modified and not self._document.modified:
            self._document.undo_stack.resetClean()
        self.saved.emit()

    def show(self, opened: Opened) -> None:
        """Make what was read the document, with its learners."""
        self.stamp = opened.stamp
        self._document.open(opened.world, opened.path)
        self.show_learning(opened)

    def show_learning(self, opened: Opened) -> None:
        if opened.project:
            self._session.restore(opened.project)
        self._companion_stamp, self._learning_saved = opened.companion_stamp, self._session.revision
        self.saved.emit()

    def proposed_path(self) -> Path:
        """Return the path, without a suffix, that a dialog for saving should propose."""
        if self._document.path:
            return self._document.path.with_suffix("")
        return self._recent.folder() / (re.sub(r"[^\w-]+", "-", self.name).strip("-") or "world")

    def confirm_discard(self, then: Then) -> None:
        """Call `then` once there is no unsaved work that the user wants to keep."""

        def discard() -> None:
            self.discarded = self._document.revision
            then()

        def save() -> None:
            # Asked again, since the user may have drawn on during a slow save.
            self.save(lambda: self.confirm_discard(then))

        commit_typing()
        if not self._document.modified:
            then()
            return
        answers = [
            Answer(tr("Save"), tr("Save the changes, then go on."), save),
            Answer(tr("Don't save"), tr("Go on, and lose the changes."), discard),
            cancel_answer(),
        ]
        ask(self._window, tr("Save your changes to {name}?", name=self.name), answers)

    def save(self, then: Then = _nothing) -> None:
        commit_typing()
        path = self._document.path
        if self.busy:
            self._waiting.append(lambda: self.save(then))
        elif path is None:
            self.save_as(then)
        elif stamp_of(path) in (self.stamp, None):
            self.write(path, then)
        else:
            question = tr("Another program has changed {name} since you opened it.", name=self.name)
            answers = [
                Answer(tr("Save as…"), tr("Keep both versions."), lambda: self.save_as(then)),
                Answer(tr("Replace"), tr("Write over that file."), lambda: self.write(path, then)),
                cancel_answer(),
            ]
            ask(self._window, question, answers)

    def save_as(self, then: Then = _nothing) -> None:
        kinds = {
            PROJECT_SUFFIX: tr("Project: the world and its learning in one file"),
            ".toml": tr("World file, with its learning beside it"),
        }
        if self._document.path and not is_project(self._document.path):
            kinds = dict(reversed(kinds.items()))

        def chosen(path: Path) -> None:
            self.write(main_file(path), then)

        choose_to_write(self._window, tr("Save your work"), self.proposed_path(), kinds, chosen)

    def write(self, path: Path, then: Then = _nothing) -> None:
        if self.busy:
            self._waiting.append(lambda: self.write(path, then))
            return
        document, session = self._document, self._session
        world, revision, opening = document.world.copy(), document.revision, self._openings
        capture, learning = session.capture(), session.revision
        own = [setup.algorithm.title for setup in session.setups if setup.algorithm.is_agent]
        known = self._companion_stamp if path == document.path else None

        def write_file(progress: Progress) -> Stamp:
            if is_project(path):
                save_project(replace(wait_for(capture, progress), world=world), path, progress)
            else:
                save_world(world, path, progress)
            return stamp_of(path)

        def file_written(stamp: Stamp) -> None:
            self._recent.add(path)
            if opening == self._openings:
                document.path, self.stamp, self._companion_stamp = path, stamp, known
                self._learning_saved = None
                if revision == document.revision:
                    document.undo_stack.setClean()
                else:
                    document.undo_stack.resetClean()
            if is_project(path):
                finish(None)
            else:
                problem = later("The world was saved, but not its learning. {problem}")
                start(partial(_write_companion, capture, path, known), finish, problem)
                self.saved.emit()

        def finish(companion_stamp: Stamp) -> None:
            if opening != self._openings:
                return
            self._companion_stamp, self._learning_saved = companion_stamp, learning
            self._report(path if companion_stamp and not known else None, own)
            self.saved.emit()
            then()
            self._go_on()

        def start(
            work: Callable[[Progress], Stamp], done: Callable[[Stamp], None], problem: str
        ) -> None:
            title, refused = (
                tr("Saving {name}", name=path.name),
                partial(self._refuse, problem, then),
            )
            self._job = self._jobs.start(title, work, done, refused, writes=True)

        if self._job and self._job.cancelled:
            self._waiting.clear()
        start(write_file, file_written, later("Nothing was saved. {problem}"))

    def _refuse(self, problem: str, then: Then, error: InputError) -> None:
        self._waiting.clear()
        elsewhere = Answer(tr("Save as…"), tr("Try another place."), lambda: self.save_as(then))
        ask(self._window, tr(problem, problem=error), [elsewhere, cancel_answer()])

    def _report(self, newly_accompanied: Path | None, own_agents: list[str]) -> None:
        if own_agents:
            self.message.emit(
                tr(
                    "Saved, but without the run of {name}: files keep no code of yours. To keep "
                    "what it has learned, export its tables.",
                    name=", ".join(own_agents),
                )
            )
        elif path := newly_accompanied:
            names = {"name": path.name, "companion": companion_of(path).name}
            self.news.emit(tr("Saved {name}, and its learning beside it in {companion}.", **names))

    def _go_on(self) -> None:
        while self._waiting and not self.busy:
            self._waiting.popleft()()

    def _forget(self) -> None:
        self._openings += 1
        self._waiting.clear()
        self._job = self._companion_stamp = None


def _write_companion(
    capture: Future[Project], world_file: Path, known: Stamp, progress: Progress
) -> Stamp:
    """Write a world file's learning. `known` is the companion's stamp as we last saw it."""
    project, path = wait_for(capture, progress), companion_of(world_file)
    stamp = stamp_of(path)
    if stamp is None and _is_untouched(project):
        return None
    if stamp not in (known, None):
        _rescue(path)
    save_project(project, path, progress)
    return stamp_of(path)


def _is_untouched(project: Project) -> bool:
    """Whether opening the world alone would give all the same."""
    usual = suggested_setup(project.world)
    chosen = [(each.algorithm, each.parameters, each.seed) for each in project.entrants]
    plain = chosen == [(usual.algorithm, usual.parameters, usual.seed)]
    return plain and not project.runs and project.breakpoints == Breakpoints()


def _rescue(companion: Path) -> None:
    """Keep runs that this window has never had, before it writes over them."""
    try:
        try:
            store_file(companion)
        except InputError:
            companion.replace(companion.with_name(f"{companion.name}.old"))
    except OSError as error:
        reason = error.strerror or error
        raise InputError(
            tr("Cannot write {path}: {reason}.", path=companion, reason=reason)
        ) from error
