"""The File menu."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Legend
from gridstudio.files.runs.project_paths import main_file
from gridstudio.files.worlds.presets import PRESET_GROUPS, preset_summary
from gridstudio.files.worlds.world_file import LessonNotWorld
from gridstudio.gui.editor.legend_dialog import ask_legend
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import new_grid
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.storage.autosave import Autosave
from gridstudio.gui.storage.choosing import choose_to_open, choose_to_write
from gridstudio.gui.storage.disk_file import stamp_of
from gridstudio.gui.storage.drafts import Draft, Origin
from gridstudio.gui.storage.earlier_runs import EarlierRuns
from gridstudio.gui.storage.encoding_dialog import ask_encoding
from gridstudio.gui.storage.opening import Opened, read_source, with_companion
from gridstudio.gui.storage.outside_changes import OutsideChanges
from gridstudio.gui.storage.recent import RecentFiles
from gridstudio.gui.storage.recovery import Recovery
from gridstudio.gui.storage.run_store import store_project
from gridstudio.gui.storage.saver import Saver, Then
from gridstudio.gui.widgets.controls import add_entry
from gridstudio.runs.project import Project
from gridstudio.world.edits import World
from gridstudio.world.edits.tables import smallest_table


class FileActions(QObject):
    """Opens, saves and recovers the document, and notices files dropped on `window`."""

    dropped = Signal(object)  # a Path
    message = Signal(str)  # a note or an error, to show in place
    news = Signal(str)  # of something that went well
    began_drawing = Signal()  # on an empty grid
    changed = Signal()  # the name, the path or the modified state

    def __init__(self, session: Session, jobs: Jobs, settings: QSettings, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._jobs, self._window = session, jobs, window
        self._document = document = session.document
        self._recent = RecentFiles(settings)
        self._opening: Job | None = None
        self._closed = False
        self.saver = saver = Saver(session, jobs, self._recent, window)
        self.autosave = Autosave(session, saver.origin, self)
        self.earlier = EarlierRuns(jobs, self._show_earlier, self)
        self.outside_changes = OutsideChanges(document, saver, self._reload, window)
        self._recovery = Recovery(jobs, saver, self.autosave, self.earlier, window)
        session.keep_dropped(self.earlier.keep)
        for signal in (
            saver.message,
            self.autosave.failed,
            self.earlier.failed,
            self.outside_changes.message,
            self._recovery.message,
        ):
            signal.connect(self.message)
        saver.news.connect(self.news)
        for signal in (saver.saved, document.opened, document.undo_stack.cleanChanged):
            signal.connect(self.changed)
        self.changed.connect(self.autosave.schedule)
        for signal in (saver.saved, document.opened):
            signal.connect(self._name_runs)
        self._name_runs()
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    @property
    def name(self) -> str:
        """The document's name, for the title bar."""
        return self.saver.name

    @property
    def modified(self) -> bool:
        return self._document.modified or self.saver.learning_modified

    def commands(self) -> list[Command]:
        return [
            Command(
                "file.new",
                tr("New…"),
                tr("Begin an empty grid, or a graph of states."),
                "Ctrl+N",
                self._new_world,
                "file-outline",
            ),
            Command(
                "file.generate",
                tr("Generate…"),
                tr("Make a random maze, rooms, caves or a frozen lake."),
                "Ctrl+G",
                self._generate,
                "dice-5-outline",
            ),
            Command(
                "file.new_table",
                tr("New graph (table MDP)"),
                tr("Begin a world of named states and actions."),
                "Ctrl+Shift+N",
                lambda: self.open_world(smallest_table()),
                "table-plus",
            ),
            Command(
                "file.open",
                tr("Open…"),
                tr("Open a project or a world file, or import a map or a picture of a maze."),
                "Ctrl+O",
                lambda: choose_to_open(self._window, self._recent.folder(), self.open_source),
                "folder-open-outline",
            ),
            Command(
                "file.save",
                tr("Save"),
                tr("Save the world, the learners, their settings and their runs."),
                "Ctrl+S",
                lambda: self.saver.save(),
                "content-save-outline",
            ),
            Command(
                "file.save_as",
                tr("Save as…"),
                tr("Save under another name, as a project or as a plain world file."),
                "Ctrl+Shift+S",
                lambda: self.saver.save_as(),
                "content-save-edit-outline",
            ),
            Command(
                "file.export_map",
                tr("Export the map…"),
                tr("Write the cells as a text or CSV map."),
                "Ctrl+Shift+M",
                self._choose_export,
                "map-outline",
            ),
            Command(
                "file.recover",
                tr("Recover unsaved work…"),
                tr("Look for work that was left unsaved by a crash."),
                "Ctrl+Shift+O",
                self._recover,
                "file-restore-outline",
            ),
        ]

    def confirm_discard(self, then: Then) -> None:
        """Call `then` once there is no unsaved work that the user wants to keep."""
        self.saver.confirm_discard(then)

    def open_world(self, world: World) -> None:
        """Open a world that has no file, after asking about unsaved changes."""
        self.confirm_discard(lambda: self._document.open(world))

    def open_source(self, source: str | Path, legend: Legend = None) -> Job:
        """Open a preset, a project, a world file or a map. It is read before saving is offered."""
        path = main_file(expanded(source).absolute())

        def show(opened: Opened) -> None:
            if opened.stamp and opened.stamp != stamp_of(path) and self._document.path == path:
                return  # the user chose to save over the file that was read: it is on show
            self.saver.show(opened)
            if opened.stamp:
                self._recent.add(path)
            self._say(opened.notes)

        def done(opened: Opened) -> None:
            if self.saver.discarded == self._document.revision and reloading:
                show(opened)
            else:
                self.confirm_discard(partial(show, opened))

        def try_again(legend: Legend) -> None:
            self.open_source(source, legend)

        def refused(error: InputError) -> None:
            if isinstance(error, LessonNotWorld) and _opens_as_lesson(path):
                self.dropped.emit(path)
                return
            asked = ask_encoding(error, self._window, partial(self.open_source, legend=legend))
            if not asked and not ask_legend(error, self._window, try_again):
                self.message.emit(str(error))

        reloading = path == self._document.path
        if self._opening:
            self._opening.cancel()
        work = partial(read_source, source, path, legend)
        self._opening = self._jobs.start(tr("Opening {name}", name=path.name), work, done, refused)
        return self._opening

    def open_companion(self) -> None:
        """Bring back the learning of a world file that the window was made with."""
        document, world = self._document, self._document.world

        def done(opened: Opened) -> None:
            if document.world is world:
                self.saver.show_learning(opened)
                self._say(opened.notes)

        if document.path:
            work = partial(with_companion, Opened(world.copy(), [], document.path))
            self._opening = self._jobs.start(tr("Opening {name}", name=self.name), work, done)

    def resume(self, draft: Draft) -> None:
        """Come back to where the window that left this draft was."""
        self._opening = self._recovery.resume(draft, self.open_source)

    def take_over(self, closed: "FileActions", origin: Origin) -> None:
        """Go on for a window that has closed, with the same document."""
        self.saver.take_origin(origin)
        self.earlier.in_memory.extend(closed.earlier.in_memory)
        self.autosave.adopt(closed.autosave.draft)
        self.autosave.write_now()

    def export_to(self, path: Path) -> None:
        from gridstudio.files.importers.maps import export_map

        def done(notes: list[str]) -> None:
            self.message.emit(" ".join([tr("Exported {name}.", name=path.name), *notes]))

        work = partial(export_map, self._document.world.copy(), path)
        title = tr("Exporting {name}", name=path.name)
        self._jobs.start(
            title, work, done, lambda error: self.message.emit(str(error)), writes=True
        )

    def fill_recent_menu(self, menu: QMenu) -> None:
        """Call it whenever the menu is about to show."""
        menu.clear()
        menu.setToolTipsVisible(True)
        paths = self._recent.paths()
        for path in paths:
            add_entry(menu, path.name, str(path), partial(self.open_source, path))
        menu.addSeparator()
        add_entry(menu, tr("Clear the list"), tr("Forget these files."), self._recent.clear)
        menu.actions()[-1].setEnabled(bool(paths))

    def fill_presets_menu(self, menu: QMenu) -> None:
        menu.clear()
        menu.setToolTipsVisible(True)
        for heading, names in PRESET_GROUPS.items():
            if not (group := menu.findChild(QMenu, heading)):
                group = QMenu(tr(heading), menu, toolTipsVisible=True)
                group.setObjectName(heading)
                for name in names:
                    title, description = preset_summary(name)
                    add_entry(group, tr(title), tr(description), partial(self.open_source, name))
            menu.addMenu(group)

    def offer_recovery(self) -> bool:
        """Ask about work that a crash left unsaved. False if there is none."""
        return self._recovery.offer()

    def close(self) -> None:
        """Call it once the session has closed. All stays on disk but changes that were refused."""
        if self._closed:
            return
        self._closed = True
        self.outside_changes.timer.stop()
        self._recovery.let_go()
        discarded = self.saver.discarded == self._document.revision
        # A window that never got back to the last draft must not take its place.
        untouched = not (self._document.modified or self._session.frame.furthest)
        self.autosave.close(keep=not (discarded or (self._recovery.reading and untouched)))
        if discarded:
            self._keep_all_but_the_drawing()
        self.earlier.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self.dropped.emit(Path(files[0]))
        return bool(files)

    def _keep_all_but_the_drawing(self) -> None:
        """The runs become earlier runs, and the next launch opens the file as it was saved."""
        capture, origin = self._session.capture(), self.saver.origin()

        def keep() -> None:
            if (project := capture.result()).runs:
                store_project(project, project.furthest)
            if origin.path:
                draft = Draft()
                draft.write(project.world, Origin(origin.name, origin.path, modified=False))
                draft.release()

        self.earlier.perform(keep)

    def _name_runs(self) -> None:
        document = self._document
        self._session.rename(document.path.name if document.path else document.world.name)

    def _say(self, notes: Sequence[str]) -> None:
        if notes:
            self.message.emit(" ".join(notes))

    def _show_earlier(self, project: Project, shown: Then) -> None:
        """Show an earlier run. On the same world, the document keeps its file and its undo."""

        def show() -> None:
            if project.world != self._document.world:
                self._document.open(project.world.copy())
            shown()
            self._session.restore(project)
            self._say(project.notes)

        if project.world == self._document.world:
            show()
        else:
            self.confirm_discard(show)

    def _new_world(self) -> None:
        from gridstudio.gui.editor.new_dialog import NewDialog

        def begin(rows: int, cols: int) -> None:
            self._document.open(new_grid(rows, cols))
            self.began_drawing.emit()

        dialog = NewDialog(self._window)
        dialog.sized.connect(lambda *shape: self.confirm_discard(partial(begin, *shape)))
        dialog.table_chosen.connect(self.open_world)
        dialog.open()

    def _generate(self) -> None:
        from gridstudio.gui.editor.generator_dialog import GeneratorDialog

        dialog = GeneratorDialog(self._jobs, self._window)
        dialog.generated.connect(self.open_world)
        dialog.open()

    def _reload(self) -> None:
        assert self._document.path
        self.saver.discarded = self._document.revision
        self.open_source(self._document.path)

    def _recover(self) -> None:
        if not self.offer_recovery():
            self.message.emit(tr("There is no unsaved work to recover."))

    def _choose_export(self) -> None:
        text = {".txt": tr("Text map")} if self._document.world.has_map else {}
        kinds, proposed = text | {".csv": tr("CSV file")}, self.saver.proposed_path()
        choose_to_write(self._window, tr("Export the map"), proposed, kinds, self.export_to)


def _opens_as_lesson(path: Path) -> bool:
    from gridstudio.files.lessons.lesson_file import is_lesson

    return is_lesson(path)
