"""Opening the window."""

import signal
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gridstudio.core.errors import InputError
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.worlds.loading import Loaded, is_saved_run
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.document import Document
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.gui.shell.application import new_application, prepare_for_window, user_settings
from gridstudio.gui.storage.disk_file import stamp_of
from gridstudio.gui.storage.drafts import Draft
from gridstudio.gui.storage.exception_hook import install_exception_hook
from gridstudio.gui.window import MainWindow
from gridstudio.world.edits import World

_QUICK_BYTES = 100_000
# By then the kernel of the first learner, which is wanted at once, has been compiled.
_PRECOMPILE_AFTER_MS = 3000


def open_window(
    app: QApplication,
    loaded: Loaded | None = None,
    path: Path | None = None,
    agent: Algorithm | None = None,
) -> MainWindow:
    """Open the main window on a world, or with none, where the last window was.

    With a `path` and nothing `loaded`, the window reads it, and asks about what is unclear.
    """
    settings = user_settings()
    prepare_for_window(app, settings)
    last = None if loaded or path or agent else next(Draft.abandoned(), None)
    document = Document(loaded.world if loaded else _first_world(last))
    document.path = path.absolute() if path and loaded and loaded.is_world_file else None
    window = MainWindow(document, settings)
    if agent:
        window.session.reset([suggested_setup(document.world, agent)])
    window.show()
    if loaded and loaded.notes:
        window.notes.show_message(" ".join(loaded.notes))
    if path and not loaded:
        (window.studies.open_run if is_saved_run(path) else window.files.open_source)(path)
    elif last:
        window.files.resume(last)
    elif not agent:
        window.files.open_companion()
    return window


def main(loaded: Loaded | None, path: Path | None, agent: Algorithm | None) -> int:
    app = new_application()
    window = open_window(app, loaded, path, agent)
    _guard(window)
    QTimer.singleShot(0, window.files.offer_recovery)
    with ExitStack() as at_exit:
        QTimer.singleShot(_PRECOMPILE_AFTER_MS, app, partial(_precompile, at_exit))
        return app.exec()


def _precompile(at_exit: ExitStack) -> None:
    from gridstudio.runs.precompiling import start_precompiling

    if process := start_precompiling():
        at_exit.enter_context(process)
        at_exit.callback(process.kill)


def _first_world(last: Draft | None) -> World:
    """Return the world to show until a draft is open: its own, if that is quick to read."""
    if (
        last
        and not last.origin().newer_file()
        and (stamp_of(last.path) or (0, 0))[1] < _QUICK_BYTES
    ):
        with suppress(InputError):
            return last.read()
    return load_preset("garden")


def _guard(window: MainWindow) -> None:
    """Faults and Ctrl+C go to this window, and later to the one that takes its place."""

    def pass_on(new: MainWindow) -> None:
        # Not before this window has gone, since it takes its hook off as it goes.
        window.destroyed.connect(lambda: QTimer.singleShot(0, partial(_guard, new)))

    install_exception_hook(window, window.files)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.languages.replaced.connect(pass_on)
