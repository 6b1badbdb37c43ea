"""The files opened lately. Every window reads and writes the same list."""

from pathlib import Path

from PySide6.QtCore import QSettings

_KEY = "recent_files"
_MOST = 10


class RecentFiles:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        self._settings.sync()
        stored = self._settings.value(_KEY, [], list)
        return [Path(str(path)) for path in stored] if isinstance(stored, list) else []

    def add(self, path: Path) -> None:
        others = [other for other in self.paths() if other != path]
        self._settings.setValue(_KEY, [str(each) for each in [path, *others][:_MOST]])

    def clear(self) -> None:
        self._settings.remove(_KEY)

    def folder(self) -> Path:
        """Where a file dialog should begin."""
        return next((path.parent for path in self.paths()), Path())
