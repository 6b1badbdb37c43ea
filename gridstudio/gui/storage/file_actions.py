"""The File menu."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.legend import Legend
from gridstudio.files.loading import Loaded, read_world
from gridstudio.files.maps import export_map
from gridstudio.files.presets import PRESETS, preset_summary
from gridstudio.gui.commands import Command
from gridstudio.gui.controls import add_entry
from gridstudio.gui.document import Document
from gridstudio.gui.editor.generator_dialog import GeneratorDialog
from gridstudio.gui.editor.legend_dialog import ask_legend
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.storage.autosave import Autosave
from gridstudio.gui.storage.choosing import choose_to_open, choose_to_write
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.storage.drafts import Origin
from gridstudio.gui.storage.recent import RecentFiles
from gridstudio.gui.storage.recovery import Recovery
from gridstudio.gui.storage.saver import Saver, Then
from gridstudio.gui.storage.watcher import Watcher
from gridstudio.world.edits import World
from gridstudio.world.generators import generate
from gridstudio.world.grid import GridWorld
from gridstudio.world.table_edits import first_table

_NEW_SIZE = (8, 12)


class FileActions(QObject):
    """It also notices the files that are dropped on `window`."""

    dropped = Signal(object)  # a Path
    message = Signal(str)  # a note or an error, to show in place
    changed = Signal()  # the name, the path or the modified state

    def __init__(
        self, document: Document, jobs: Jobs, settings: QSettings, window: QWidget
    ) -> None:
        super().__init__(window)
        self._document, self._jobs, self._window = document, jobs, window
        self._recent = RecentFiles(settings)
        self._opening: Job | None = None
        self.saver = Saver(document, jobs, self._recent, window)
        self.saver.stamp = stamp_of(document.path) if document.path else None
        self.autosave = Autosave(document, self._origin, self)
        self.watcher = Watcher(document, self.saver, self._reload, window)
        self._recovery = Recovery(document, jobs, self.saver, self.autosave, window)
        for signal in (self.autosave.failed, self.watcher.message, self._recovery.message):
            signal.connect(self.message)
        for signal in (self.saver.saved, document.opened, document.undo_stack.cleanChanged):
            signal.connect(self.changed)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    @property
    def name(self) -> str:
        """For the title bar."""
        return self.saver.name

    def commands(self) -> list[Command]:
        return [
            Command(
                "file.new",
                tr("New"),
                tr("Begin an empty grid."),
                "Ctrl+N",
                self._new_grid,
                "mdi6.file-outline",
            ),
            Command(
                "file.generate",
                tr("Generate…"),
                tr("Make a random maze, rooms, caves or a frozen lake."),
                "Ctrl+G",
                self._generate,
                "mdi6.dice-5-outline",
            ),
            Command(
                "file.new_table",
                tr("New table MDP"),
                tr("Begin a world of named states and actions."),
                "Ctrl+Shift+N",
                lambda: self.open_world(first_table()),
                "mdi6.table-plus",
            ),
            Command(
                "file.open",
                tr("Open…"),
                tr("Open a world file, or import a map or a picture of a maze."),
                "Ctrl+O",
                lambda: choose_to_open(self._window, self._recent.folder(), self.open_source),
                "mdi6.folder-open-outline",
            ),
            Command(
                "file.save",
                tr("Save"),
                tr("Save the world."),
                "Ctrl+S",
                lambda: self.saver.save(),
                "mdi6.content-save-outline",
            ),
            Command(
                "file.save_as",
                tr("Save as…"),
                tr("Save the world under another name."),
                "Ctrl+Shift+S",
                lambda: self.saver.save_as(),
                "mdi6.content-save-edit-outline",
            ),
            Command(
                "file.export_map",
                tr("Export the map…"),
                tr("Write the cells as a text or CSV map."),
                "Ctrl+Shift+M",
                self._choose_export,
                "mdi6.map-outline",
            ),
            Command(
                "file.recover",
                tr("Recover unsaved work…"),
                tr("Look for work that was left unsaved by a crash."),
                "Ctrl+Shift+O",
                self._recover,
                "mdi6.file-restore-outline",
            ),
        ]

    def confirm_discard(self, then: Then) -> None:
        """Call `then` once there is no unsaved work that the user wants to keep."""
        self.saver.confirm_discard(then)

    def open_world(self, world: World) -> None:
        """A world that has no file, after asking about unsaved changes."""
        self.confirm_discard(lambda: self._document.open(world))

    def open_source(self, source: str | Path, legend: Legend = None) -> None:
        """A preset, a world file or a map. It is read before the user is asked to save."""
        path = Path(source).expanduser().absolute()

        def work(progress: Progress) -> tuple[Loaded, Stamp]:
            stamp = None if source in PRESETS else stamp_of(path)
            return read_world(source, legend, progress), stamp

        def show(loaded: Loaded, stamp: Stamp) -> None:
            if stamp and stamp != stamp_of(path) and self._document.path == path:
                return  # the user chose to save over the file that was read: it is on show
            self.saver.stamp = stamp
            self._document.open(loaded.world, path if loaded.is_world_file else None)
            if stamp:
                self._recent.add(path)
            if loaded.notes:
                self.message.emit(" ".join(loaded.notes))

        def done(result: tuple[Loaded, Stamp]) -> None:
            if self.saver.discarded == self._document.revision and reloading:
                show(*result)
            else:
                self.confirm_discard(partial(show, *result))

        def refused(error: InputError) -> None:
            if not ask_legend(error, self._window, partial(self.open_source, source)):
                self.message.emit(str(error))

        reloading = path == self._document.path
        if self._opening:
            self._opening.cancel()
        self._opening = self._jobs.start(tr("Opening {name}", name=path.name), work, done, refused)

    def export_to(self, path: Path) -> None:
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
        for name in PRESETS:
            title, description = preset_summary(name)
            add_entry(menu, tr(title), tr(description), partial(self.open_source, name))

    def offer_recovery(self) -> bool:
        """Ask about work that a crash left unsaved. False if there is none."""
        return self._recovery.offer()

    def close(self) -> None:
        """Unsaved work stays on disk, unless the user chose not to save it."""
        self.watcher.timer.stop()
        self._recovery.let_go()
        self.autosave.close(keep=self.saver.discarded != self._document.revision)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self.dropped.emit(Path(files[0]))
        return bool(files)

    def _origin(self) -> Origin:
        path = self._document.path
        return Origin(self.name, os.fsencode(path) if path else None, self.saver.stamp)

    def _new_grid(self) -> None:
        self.open_world(GridWorld(generate("empty", *_NEW_SIZE).cells))

    def _generate(self) -> None:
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
        text = {".txt": tr("Text map")} if isinstance(self._document.world, GridWorld) else {}
        kinds, proposed = text | {".csv": tr("CSV file")}, self.saver.proposed_path()
        choose_to_write(self._window, tr("Export the map"), proposed, kinds, self.export_to)
