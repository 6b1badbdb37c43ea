"""Work on the user's own files and beyond one run: logs, tables, saved runs, experiments."""

from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gridstudio.gui.commands import Command
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.file_actions import FileActions


class Studies:
    def __init__(self, session: Session, files: FileActions, jobs: Jobs, window: QWidget) -> None:
        self._session, self._files, self._jobs, self._window = session, files, jobs, window

    def commands(self) -> list[Command]:
        return []

    def fill_figures_menu(self, menu: QMenu) -> None:
        pass

    def open_dropped(self, path: Path) -> None:
        self._files.open_source(path)
