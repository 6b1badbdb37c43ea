"""What any of our windows needs of the application before it opens."""

import sys

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from gridstudio.core import compiler_process
from gridstudio.core.text import tr
from gridstudio.drawing.grid.icons import cell_icon
from gridstudio.gui.shell.appearance import saved_theme
from gridstudio.gui.shell.language import apply_language, saved_language
from gridstudio.gui.shell.theme import apply_theme
from gridstudio.gui.storage.disk_file import data_folder
from gridstudio.world.cells import Kind

# Painting gives the GIL up hundreds of times a frame. While a kernel compiles, it would wait
# Python's usual 5 ms to get it back, each time.
_SWITCH_SECONDS = 1e-4


def user_settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def new_application() -> QApplication:
    """Return the application, in the user's language."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Grid Studio")
    apply_language(saved_language(user_settings()))
    return app


def prepare_for_window(app: QApplication, settings: QSettings) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    compiler_process.give_way()
    apply_theme(app, saved_theme(settings))
    app.setWindowIcon(cell_icon(Kind.GOAL, dark=False))


def show_refusal(reason: str) -> None:
    """Say why no window opens, to someone who has no terminal to read it in."""
    prepare_for_window(new_application(), user_settings())
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Grid Studio"), reason)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
