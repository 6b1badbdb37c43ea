"""Writing a lesson: what passes between its pages and the ordinary window."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import language, tr
from gridstudio.drawing.tex import warm_up
from gridstudio.files.lessons.capturing import learner_sections, world_keys
from gridstudio.files.lessons.lesson_file import course, lesson_from_dict
from gridstudio.files.lessons.manuscript import SETTING_KEYS, Manuscript, Sheet, link_to
from gridstudio.files.lessons.views import name_of, view_to_dict
from gridstudio.files.lessons.worlds import world_section
from gridstudio.files.runs.project_paths import PROJECT_SUFFIX
from gridstudio.files.toml_text import Data
from gridstudio.files.worlds.loading import map_suffixes, read_world
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_to_read
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.gui.teaching.staging import Parts, Staging
from gridstudio.gui.teaching.writing.draft import Backup, LessonDraft
from gridstudio.gui.teaching.writing.fields import Desk
from gridstudio.gui.teaching.writing.panel import Orders, WriterPanel
from gridstudio.gui.teaching.writing.picking import Picker
from gridstudio.gui.teaching.writing.saving import LessonSaver, Then
from gridstudio.gui.teaching.writing.workings import Workings
from gridstudio.runs.view_choices import Lens
from gridstudio.studies.teaching.lesson import LearnerSpec, Page

_COMPARE_MS = 150


class Writer(QObject):
    opened = Signal()  # the panel is about to show
    preview_wanted = Signal(object, int)  # a `Lesson`, and the index of a page

    def __init__(
        self, window: QMainWindow, session: Session, files: FileActions, jobs: Jobs, parts: Parts
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._files, self._jobs = window, session, files, jobs
        self._speed, self._staging = parts.speed, Staging(session, parts)
        self.is_open = False  # also while its panel makes way for a preview
        self.draft = draft = LessonDraft(self)
        self.saver = LessonSaver(draft, jobs, window)
        self.picker = Picker(window, self._with_page_s_world)
        self._shown: Page | None = None  # the setting that the window was last in step with
        self._index = 0
        orders = Orders(
            add=partial(self._capture, adding=True),
            update=partial(self._capture, adding=False),
            show_page=self._set_up,
            preview=self._preview,
            choose_world=self._choose_world,
            save=self.saver.save,
            save_as=self.saver.save_as,
            new=self.new,
            open=self.choose_file,
            close=self.close,
        )
        self.panel = WriterPanel(Desk(draft, Workings(draft, jobs), self.picker), orders)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.panel)
        self.panel.hide()
        self._comparing = QTimer(self, singleShot=True, interval=_COMPARE_MS)
        self._comparing.timeout.connect(self._compare)
        for signal in (session.document.edited, session.document.opened, session.setups_changed):
            signal.connect(self._compare_soon)
        session.document.opened.connect(self.picker.stop)
        draft.changed.connect(self._follow_page)
        draft.failed.connect(self.panel.problem.say)
        self.saver.saved.connect(self._report_saved)
        self.picker.changed.connect(self._guide_pointing)

    def new(self) -> None:
        def begin() -> None:
            title = tr("Untitled lesson")
            head = {"title": title if language() == "en" else {language(): title}}
            self._begin(Manuscript(head, folder=Path.home()))
            self.panel.title.setFocus()
            self.panel.title.editor.selectAll()

        self.confirm_discard(begin)

    def choose_file(self) -> None:
        choose_to_read(self._window, tr("Edit a lesson"), {".toml": tr("Lessons")}, self.open)

    def open(self, path: Path, index: int = 0) -> None:
        """Edit a lesson file, or a copy of one that ships."""

        def begin(manuscript: Manuscript) -> None:
            self._begin(manuscript, None if path in course() else path.absolute(), index)
            if path in course():
                self.panel.say(tr("This is a copy. Save it under a name of your own."))

        def read(manuscript: Manuscript) -> None:
            # Asked again only if more was written while the file was being read.
            asked = self.saver.discarded is self.draft.manuscript
            begin(manuscript) if asked else self.confirm_discard(partial(begin, manuscript))

        self.confirm_discard(lambda: self.saver.read(path, read))

    def recover(self) -> None:
        """Go on with a lesson that a window left unsaved, if there is one."""

        def begin(manuscript: Manuscript) -> None:
            if backup and not self.is_open:
                self.draft.recover(backup, manuscript)
                self.show()
                self.panel.say(tr("This lesson was not saved when Grid Studio last ended."))

        if backup := Backup.left_behind():
            self.saver.read(backup.path, begin)

    def take_over(self, old: "Writer") -> None:
        self.draft.take_over(old.draft)
        self._shown, self._index = old._shown, old._index
        self.panel.tabs.setCurrentIndex(old.panel.tabs.currentIndex())
        self.show()

    def show(self) -> None:
        self.is_open = True
        self.opened.emit()
        self.panel.show()
        self._jobs.start("", lambda progress: warm_up(), lambda nothing: self.panel.refresh())
        if self._in_step(page := self.draft.setting()) and isinstance(page, Page):
            self._shown = page
            self._staging.arrange(page, hiding=False)

    def return_to(self, index: int) -> None:
        """Go on writing at the page where a preview ended."""
        self.draft.turn_to(index)
        self._set_up()

    def save(self) -> None:
        self.panel.commit()
        self.saver.save()

    def make_way(self) -> None:
        """Hide the panel, and keep the lesson open."""
        self.panel.commit()
        self.picker.stop()
        self.panel.hide()

    def confirm_discard(self, then: Then) -> None:
        self.panel.commit()
        self.saver.confirm_discard(then)

    def close(self) -> None:
        def go() -> None:
            self.is_open = False
            self.make_way()
            self.draft.open(Manuscript({}))
            self.draft.back_up()
            self._session.changed.emit()

        self.confirm_discard(go)

    def shut_down(self) -> None:
        """Leave on disk, for the next launch, whatever the user has neither saved nor given up."""
        self.panel.commit()
        if self.saver.discarded is self.draft.manuscript:
            self.draft.saved = self.draft.manuscript
        self.draft.back_up()
        self.draft.backup.release()

    def _begin(self, manuscript: Manuscript, path: Path | None = None, index: int = 0) -> None:
        self._shown = None
        self.draft.open(manuscript, path, index)
        self.panel.tabs.setCurrentIndex(0)
        self.show()
        self._set_up()

    def _learners(self) -> list[LearnerSpec]:
        setups = self._session.setups
        return [LearnerSpec(each.algorithm, each.parameters, each.seed) for each in setups]

    def _in_step(self, page: Page | InputError | None) -> bool:
        """Whether the window has just this page's world and learners."""
        if not isinstance(page, Page) or page.world != self._session.document.world:
            return False
        try:
            return learner_sections(page.learners) == learner_sections(self._learners())
        except InputError:
            return False

    def _set_up(self, then: Then = lambda: None) -> None:
        """Show the page in hand in the window."""

        def go() -> None:
            if isinstance(page := self.draft.setting(), Page):
                self._shown = page
                self._session.document.open(page.world.copy())
                self._staging.begin(page)
                self._staging.arrange(page, hiding=False)
                then()

        if isinstance(self.draft.setting(), Page):
            self._files.confirm_discard(go)

    def _with_page_s_world(self, then: Callable[[], None]) -> None:
        page = self.draft.setting()
        if isinstance(page, Page) and page.world == self._session.document.world:
            then()
        else:
            self._set_up(then)

    def _follow_page(self) -> None:
        """Turn the window with the page, unless it has a set-up that no page holds yet."""
        page, shown = self.draft.setting(), self._shown
        turned, self._index = self.draft.index != self._index, self.draft.index
        self.picker.stop()
        self.panel.say("")
        self._compare_soon()
        if not self.is_open or not isinstance(page, Page) or page is shown:
            return
        document = self._session.document
        if self._in_step(page) and shown and page.begin == shown.begin and not turned:
            self._shown = page
            self._staging.arrange(page, hiding=False)
        elif self._in_step(shown) and not (document.path or document.modified):
            self._set_up()

    def _compare_soon(self) -> None:
        if self.is_open:
            self._comparing.start()

    def _compare(self) -> None:
        page, words = self.draft.setting(), tr("The window differs from this page.")
        if isinstance(page, Page) and not self._in_step(page):
            if self.panel.news.isHidden():
                self.panel.say(words)
        elif self.panel.news.heading.text() == words:
            self.panel.say("")

    def _guide_pointing(self) -> None:
        words = tr("Click a state in a pane. For an action too, click its wedge in the Q values.")
        if self.picker.wanted_by:
            self.panel.say(words)
        elif self.panel.news.heading.text() == words:
            self.panel.say("")

    def _window_keys(self) -> Data:
        """Return the keys of a page that is as the window is now, but for its world."""
        main, rate, page = self._session.main, self._speed.rate, self.draft.setting()
        hidden = page.view.hidden if isinstance(page, Page) else frozenset()
        lens, view = self._staging.look_on_show(hidden)
        keys = {
            "learners": learner_sections(self._learners()),
            "begin": {"steps": min(main.steps, 10**8)} if main and main.steps else None,
            "speed": "full" if math.isinf(rate) else max(round(rate), 1),
            "lens": None if lens is Lens.LEARNED else name_of(lens),
            "view": view_to_dict(view),
        }
        return {key: value for key, value in keys.items() if value}

    def _capture(self, adding: bool) -> None:
        """Make a new page, or the one in hand, as the window is."""
        draft, document = self.draft, self._session.document
        self.panel.commit()
        try:
            keys = self._window_keys()
        except InputError as error:
            self.panel.problem.say(str(error))
            return
        old, world, revision = draft.sheet.data, document.world.copy(), document.revision

        def done(of_world: Data) -> None:
            sheets, index = list(draft.manuscript.sheets), draft.index
            if adding:
                index += bool(sheets)
                sheets.insert(index, Sheet(of_world | keys))
            elif draft.sheet.data is old:
                rest = {key: old[key] for key in old if key not in SETTING_KEYS}
                sheets[index] = Sheet(rest | of_world | keys, draft.sheet.source)
            if document.revision == revision and not document.path:
                document.undo_stack.setClean()  # the lesson keeps this drawing now
            self._shown = None  # so that the run on show goes on
            draft.set_sheets(sheets, index)
            self._shown = page if isinstance(page := draft.setting(), Page) else None
            if "begin" in keys:
                words = tr("The page begins after {count:,} steps.", count=keys["begin"]["steps"])
                self.panel.say(f"{words} {tr('The Window tab changes that.')}")
            elif "world_file" in old and "world_file" not in of_world and not adding:
                self.panel.say(tr("The page now has a world of its own, and follows no file."))
            if adding:
                self.panel.begin_page()

        self._jobs.start(tr("Copying the world"), lambda progress: world_keys(world, old), done)

    def _choose_world(self) -> None:
        def chosen(path: Path) -> None:
            def work(progress: Progress) -> Data:
                return world_section(read_world(path, progress=progress).world)

            def done(copy: Data) -> None:
                link = link_to(path, self.draft.manuscript.folder)
                self.draft.set_all({("world_file",): link, ("world",): copy, ("rules",): None})
                if not self._in_step(self.draft.setting()):
                    self._set_up()

            self._jobs.start(tr("Opening"), work, done)

        kinds = dict.fromkeys((PROJECT_SUFFIX, *map_suffixes()), tr("Projects, worlds and maps"))
        choose_to_read(self._window, tr("Choose a world"), kinds, chosen)

    def _preview(self) -> None:
        self.panel.commit()
        if fault := self.panel.first_fault():
            self.draft.turn_to(fault[0])
            self.panel.say(tr("Mend this page first."))
            return
        table, index = self.draft.manuscript.readable(), self.draft.index
        self._jobs.start(
            tr("Opening"),
            lambda progress: lesson_from_dict(table),
            lambda lesson: self.preview_wanted.emit(lesson, index),
        )

    def _report_saved(self) -> None:
        if fault := self.panel.first_fault():
            self.panel.say(tr("Saved, but students cannot open it yet. {fault}", fault=fault[1]))
        elif self.draft.manuscript.sheets:
            self.panel.say(tr("Saved. Students open it with File > Open."))
