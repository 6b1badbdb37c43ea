"""A pane as the user sees it, but on white paper."""

from PySide6.QtCore import QSizeF

from gridstudio.drawing.export.figure import Page, Panel
from gridstudio.drawing.export.formats import format_of
from gridstudio.files.safe import PathLike, write_bytes
from gridstudio.gui.panes.views import Pane


def page_of(pane: Pane, title: str = "") -> Page:
    """A page that shows a pane. It holds copies, so that another thread can draw it."""
    kind, world, snapshot, _, scale, view, display = pane.picture_parts()
    # What a zoomed pane shows depends on its size. A whole one is given room for its numbers.
    size = QSizeF(pane.size()) if view.zoom > 1 or pane.tabular else None
    return Page([Panel(kind, world, snapshot, scale, view, title, display, pane.notice)], size=size)


def save_page(page: Page, path: PathLike) -> None:
    """Write a page as PNG, SVG or PDF, as the name ends."""
    picture = page.encoded(format_of(path))
    write_bytes(path, picture)
