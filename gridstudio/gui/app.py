"""Opening the window."""

import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from gridstudio.algorithms.declaration import Algorithm
from gridstudio.drawing.icons import cell_icon
from gridstudio.files.loading import Loaded, is_saved_run
from gridstudio.files.presets import load_preset
from gridstudio.gui.appearance import saved_theme
from gridstudio.gui.document import Document
from gridstudio.gui.language import apply_language, saved_language
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.gui.storage.drafts import data_folder
from gridstudio.gui.storage.exception_hook import install_exception_hook
from gridstudio.gui.theme import apply_theme
from gridstudio.gui.window import MainWindow
from gridstudio.world.cells import Kind

# Painting gives the GIL up hundreds of times a frame. While a kernel compiles, it would wait
# Python's usual 5 ms to get it back, each time.
_SWITCH_SECONDS = 1e-4


def open_window(
    app: QApplication,
    loaded: Loaded | None = None,
    path: Path | None = None,
    agent: Algorithm | None = None,
) -> MainWindow:
    """With a `path` and nothing `loaded`, the window reads it, and asks about what is unclear."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    settings = _settings()
    apply_theme(app, saved_theme(settings))
    app.setWindowIcon(cell_icon(Kind.GOAL, dark=False))
    document = Document(loaded.world if loaded else load_preset("garden"))
    document.path = path.absolute() if path and loaded and loaded.is_world_file else None
    window = MainWindow(document, settings)
    if agent:
        window.session.reset([suggested_setup(document.world, agent)])
    window.show()
    if loaded and loaded.notes:
        window.notes.show_message(" ".join(loaded.notes))
    if path and not loaded:
        (window.studies.open_run if is_saved_run(path) else window.files.open_source)(path)
    return window


def main(loaded: Loaded | None, path: Path | None, agent: Algorithm | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Grid Studio")
    apply_language(saved_language(_settings()))
    window = open_window(app, loaded, path, agent)
    _guard(window)
    QTimer.singleShot(0, window.files.offer_recovery)
    return app.exec()


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def _guard(window: MainWindow) -> None:
    """Faults and Ctrl+C go to this window, and later to the one that takes its place."""

    def pass_on(new: MainWindow) -> None:
        # Not before this window has gone, since it takes its hook off as it goes.
        window.destroyed.connect(lambda: QTimer.singleShot(0, partial(_guard, new)))

    install_exception_hook(window, window.files)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.languages.replaced.connect(pass_on)
