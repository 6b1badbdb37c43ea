"""The commands for teaching, and what a lesson does to the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from gridstudio.core.text import tr
from gridstudio.drawing.tex import warm_up
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.cover import Cover
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.commands import Alias, Command
from gridstudio.gui.storage.choosing import choose_to_read
from gridstudio.gui.storage.drafts import lesson_drafts_folder
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.gui.studies.commands import show_rice
from gridstudio.gui.teaching.assignments.commands import assignment_commands
from gridstudio.gui.teaching.staging import Parts, Staging, page_lens
from gridstudio.studies.teaching.lesson import Lesson, Page
from gridstudio.world.edits import SetRules, World, apply_edit

if TYPE_CHECKING:
    from gridstudio.gui.teaching.panel import Panel
    from gridstudio.gui.teaching.writing.writer import Writer


class Teaching:
    """The panel takes the place of the palette while it is open."""

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        files: FileActions,
        jobs: Jobs,
        parts: Parts,
        settings: QSettings,
    ) -> None:
        self._window, self._session, self._files, self._jobs = window, session, files, jobs
        self._pane_area, self._palette = parts.pane_area, parts.palette
        self._pointing, self._parts = parts.pointing, parts
        self._staging = Staging(session, parts)
        self._settings = settings
        self._showing = self._hid_palette = self._previewing = False
        self._lent: tuple[World, Page] | None = None  # the copy of a page's world that is on show
        session.document.undo_stack.indexChanged.connect(self._excuse_rules)
        session.document.opened.connect(self._cover_answers)
        QTimer.singleShot(0, window, self._recover_writing)

    @cached_property
    def panel(self) -> "Panel":
        """Made when it is first wanted, so that the window opens no later for it."""
        from gridstudio.gui.teaching.panel import Panel

        panel = Panel(self._session, self._jobs, self._settings, self._set_up, self._choose_file)
        panel.shut.clicked.connect(self._put_away)
        panel.edit.clicked.connect(self._edit)
        panel.lesson.opened.connect(self._show_lesson)
        panel.turned.connect(self._restore_in_contents)
        panel.turned.connect(self._cover_answers)
        panel.lesson.page.tool_wanted.connect(self._open_tool)
        panel.assignment.opened.connect(self._show_assignment)
        panel.assignment.tool_wanted.connect(self._open_tool)
        panel.assignment.asking_changed.connect(self._cover_answers)
        panel.exercise.asking_changed.connect(self._cover_answers)
        panel.lesson.page.asking_changed.connect(self._cover_answers)
        self._window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, panel)
        return panel

    @cached_property
    def writer(self) -> "Writer":
        from gridstudio.gui.teaching.writing.writer import Writer

        writer = Writer(self._window, self._session, self._files, self._jobs, self._parts)
        writer.opened.connect(self._make_way)
        writer.preview_wanted.connect(lambda lesson, index: self.panel.preview(lesson, index))
        return writer

    @property
    def is_writing(self) -> bool:
        return "writer" in vars(self) and self.writer.is_open

    def commands(self) -> list[Command]:
        def possible() -> bool:
            session = self._session
            return not (session.frame.problem or session.setups[0].algorithm.is_agent)

        return [
            Command(
                "teach.lessons",
                tr("Lessons"),
                tr("Take a first course in reinforcement learning, in this window."),
                "Ctrl+L",
                self._toggle_lessons,
                "school-outline",
                checked=self._shows_lessons,
            ),
            Command(
                "teach.open",
                tr("Open a lesson or assignment…"),
                tr("Open your teacher's lesson, your homework, or a submission to go on with."),
                "Ctrl+Shift+L",
                self._choose_file,
                "book-open-outline",
            ),
            Command(
                "teach.new",
                tr("New lesson"),
                tr("Write a lesson of your own."),
                "Ctrl+Alt+N",
                lambda: self.writer.new(),
                "book-plus-outline",
            ),
            Command(
                "teach.edit",
                tr("Edit a lesson file…"),
                tr("Go on writing a lesson."),
                "Ctrl+Alt+E",
                self._edit,
                "pencil-outline",
                alias=Alias(self._shows_a_lesson, tr("Edit this lesson"), "pencil-outline"),
            ),
            Command(
                "teach.exercise",
                tr("Work out the next update"),
                tr("Pause, and compute the learner's next number before it does."),
                "Ctrl+J",
                self._exercise,
                "calculator-variant-outline",
                # It would mark the very update that homework may ask for.
                lambda: possible() and not self._shows_an_assignment(),
            ),
            Command(
                "teach.worksheet",
                tr("Make a worksheet…"),
                tr("Write updates of this learner on this world as a PDF, with an answer key."),
                "Ctrl+Shift+J",
                self._worksheet,
                "file-document-edit-outline",
                possible,
            ),
            *assignment_commands(self._window, self._jobs, self._settings, self._with_lesson),
        ]

    def with_own_work(self, save: Command) -> Command:
        """Return the window's Save, which saves the homework or the writing that is on show."""

        def run() -> None:
            document = self._session.document
            is_homework = self._shows_an_assignment()
            # A world from the user's own file is theirs to save too. Any other is a page's.
            if not (is_homework or self.is_writing) or (document.path and self._files.modified):
                save.run()
            if is_homework:
                self.panel.assignment.save.click()
            elif self.is_writing:
                self.writer.save()

        more = tr("While you write a lesson or do homework, save that.")
        return replace(save, tooltip=f"{save.tooltip} {more}", run=run)

    def take_over(self, old: "Teaching") -> None:
        """Go on where a window that has closed was: on its page, or in its exercise."""
        if old.is_writing:
            self.writer.take_over(old.writer)
        if "panel" not in vars(old) or (old.is_writing and not old._showing):
            return
        self._lent = old._lent
        self._staging.take_over(old._staging)
        self.panel.take_over(old.panel)
        if not old._showing:
            self._make_way()
            self.panel.hide()
        elif old.panel.view is old.panel.exercise and old.panel.exercise.unanswered:
            self._exercise()
            self.panel.exercise.typed_before = old.panel.exercise.answer.field.text()
        else:
            self._show()

    def confirm_discard(self, then: Callable[[], object]) -> None:
        """Call `then` once no lesson is being written that the user wants to save."""
        if "panel" in vars(self):
            self.panel.commit()
        if self.is_writing:
            self.writer.confirm_discard(then)
        else:
            then()

    def shut_down(self) -> None:
        if self.is_writing:
            self.writer.shut_down()

    def _recover_writing(self) -> None:
        if not self.is_writing and any(lesson_drafts_folder().glob("*.toml")):
            self.writer.recover()

    def _shows_a_lesson(self) -> bool:
        return self._showing and self.panel.view is self.panel.lesson

    def _shows_an_assignment(self) -> bool:
        return self._showing and self.panel.view is self.panel.assignment

    def _lesson_file(self) -> Path:
        from gridstudio.files.lessons.lesson_file import course

        key = self.panel.lesson.key
        return {path.stem: path for path in course()}.get(key, Path(key))

    def _with_lesson(self, then: Callable[[Path | None], object]) -> None:
        """Call `then` with the file of the lesson that is being taken, or written and saved."""
        if self._shows_a_lesson() and not self.panel.is_preview:
            then(self._lesson_file())
        elif not self.is_writing:
            then(None)
        elif self.writer.draft.modified:
            self.writer.saver.save(lambda: then(self.writer.draft.path))
        else:
            then(self.writer.draft.path)

    def _edit(self) -> None:
        if not self._shows_a_lesson():
            self.writer.choose_file()
        elif self.panel.is_preview:
            self._put_away()
        else:
            self.writer.open(self._lesson_file(), self.panel.lesson.index)

    def _show_lesson(self) -> None:
        self._previewing = self.panel.is_preview
        self._show()

    def _show_assignment(self) -> None:
        self._previewing = False
        self._show()

    def open_lesson(self, path: Path) -> None:
        """Open a lesson's file, or a student's."""
        from gridstudio.gui.teaching.assignments.homework import Homework, lesson_or_homework

        def begin(lesson: Lesson | Homework) -> None:
            if isinstance(lesson, Homework):
                self.panel.assignment.begin(lesson)
                return
            key = str(path.absolute())
            self._show()
            self.panel.contents.add(lesson, key)
            self.panel.lesson.begin(lesson, key)

        self._jobs.start(tr("Opening"), lambda progress: lesson_or_homework(path), begin)

    def _choose_file(self) -> None:
        kinds = {".toml": tr("Lessons and assignments")}
        choose_to_read(self._window, tr("Open a lesson or assignment"), kinds, self.open_lesson)

    def _shows_lessons(self) -> bool:
        return self._showing and self.panel.view is not self.panel.exercise

    def _toggle_lessons(self) -> None:
        if self._shows_lessons():
            self._put_away()
        else:
            self._show()
            self.panel.leave_exercise()

    def _show(self) -> None:
        if not self._showing:
            self._showing, self._hid_palette = True, not self._palette.isHidden()
            self._palette.hide()
            if self.is_writing:
                self.writer.make_way()
            self._pointing.set_painting(False)
            self.panel.show()
            self._jobs.start("", lambda progress: warm_up(), lambda nothing: None)
            lent, page = self._lent or (None, None)
            if page and lent is self._session.document.world and self.panel.has_a_page:
                self._staging.arrange(page)
            self._cover_answers()
        self._session.changed.emit()

    def _put_away(self) -> None:
        previewed = self._previewing
        self._make_way()
        if self.is_writing:
            self.writer.show()
            if previewed:
                self.writer.return_to(self.panel.lesson.index)

    def _make_way(self) -> None:
        """Hide the panel, if it is on show, and give the window back as it was."""
        if not self._showing:
            return
        previewed, self._showing, self._previewing = self._previewing, False, False
        if previewed:
            self.panel.turn_to(self.panel.contents)
        self.panel.hide()
        self._staging.restore()
        self._cover_answers()
        self._pointing.set_painting(True)
        self._palette.setVisible(self._hid_palette)
        self._pane_area.world_pane.setFocus()
        self._session.changed.emit()

    def _exercise(self) -> None:
        self.panel.turn_to(self.panel.exercise)
        self._show()
        self.panel.exercise.pose()

    def _cover_answers(self) -> None:
        cover = None
        if self._showing:
            page = self.panel.asking
            is_set_up = self._lent is not None and self._lent[0] is self._session.document.world
            self.panel.show_whether_set_up(is_set_up)
            self._palette.setVisible(self.panel.wants_drawing)
            self._pointing.set_painting(self.panel.wants_drawing)
            if self.panel.exercise.asking:
                cover = Cover()
            elif page and is_set_up:
                cover = Cover(page_lens(page), self._shows_an_assignment())
        self._pane_area.analysis.set_cover(cover)

    def _worksheet(self) -> None:
        from gridstudio.gui.teaching.worksheet_dialog import WorksheetDialog

        proposed = self._files.saver.proposed_path()
        WorksheetDialog(self._session, proposed, self._window).open()

    def _open_tool(self, name: str) -> None:
        if name == "exercise":
            self._exercise()
        else:
            show_rice(self._session.document, self._window)

    def _excuse_rules(self) -> None:
        """Count a lesson's world as saved if only its rules were changed, as lessons ask."""
        document = self._session.document
        if not (self._showing and self._lent) or document.path:
            return
        lent, page = self._lent
        if document.world is lent:
            unchanged = lent.copy()
            apply_edit(unchanged, SetRules(page.world.rules))
            if unchanged == page.world:
                document.undo_stack.setClean()

    def _set_up(self, page: Page, then: Callable[[], object]) -> None:
        def go() -> None:
            document = self._session.document
            self._staging.remember()
            document.open(page.world.copy())
            self._lent = document.world, page
            self._cover_answers()
            self._staging.begin(page)
            self._staging.arrange(page)
            self._session.changed.emit()
            then()

        self.panel.commit()
        self._files.confirm_discard(go)

    def _restore_in_contents(self) -> None:
        if self.panel.view is self.panel.contents and self._previewing:
            self._put_away()
        elif self.panel.view is self.panel.contents:
            self._staging.restore()
            self._session.changed.emit()
