"""A pane as the user sees it, but on white paper: in a file, or on the clipboard."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QGuiApplication

from gridstudio.drawing.figure import Page, Panel, format_of
from gridstudio.files.safe import PathLike, atomic_write
from gridstudio.gui.panes.views import Pane


def save_pane_picture(pane: Pane, path: PathLike) -> None:
    """PNG, SVG or PDF, as the name ends."""
    picture = _page(pane).encoded(format_of(path))
    with atomic_write(path) as file:
        file.write(picture)


def copy_pane_picture(pane: Pane) -> None:
    QGuiApplication.clipboard().setImage(_page(pane).image())


def _page(pane: Pane) -> Page:
    kind, world, snapshot, _, scale, view = pane.picture_parts()
    # What a zoomed pane shows depends on its size. A whole one is given room for its numbers.
    size = QSizeF(pane.size()) if view.zoom > 1 else None
    return Page([Panel(kind, world, snapshot, scale, view)], size=size)
