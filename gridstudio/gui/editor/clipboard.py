"""Cells on the clipboard: whole for our own windows, and as a map for other programs."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Legend
from gridstudio.files.safe import check_file_size, decode
from gridstudio.files.toml_text import from_toml, to_toml
from gridstudio.files.worlds.grid_section import paint_from_dict, paint_to_dict
from gridstudio.gui.editor.changes import QUICK_CELLS
from gridstudio.gui.editor.legend_dialog import ask_legend
from gridstudio.gui.editor.tool_context import ToolContext
from gridstudio.world.cells import blank_cells, map_rows
from gridstudio.world.edits.pieces import Piece
from gridstudio.world.edits.shapes import Block, filled
from gridstudio.world.grid import Paint

_CELLS = "application/x-gridstudio-cells"
_QUICK_COPY = 1 << 10


class Clipboard:
    def __init__(self, context: ToolContext, window: QWidget | None) -> None:
        self._context, self._window = context, window
        self._last: Piece | None = None  # copied, but still on its way to the clipboard

    def put(self, piece: Piece) -> None:
        def publish(formats: Mapping[str, bytes]) -> None:
            if self._last is piece:
                self._last, data = None, QMimeData()
                for name, content in formats.items():
                    data.setData(name, content)
                QApplication.clipboard().setMimeData(data)

        self._last = piece
        if piece.cells.size <= _QUICK_COPY:
            publish(_formats(piece))
        else:
            self._context.jobs.start("", lambda _: _formats(piece), publish)

    def take(self, lay: Callable[[Piece], None]) -> None:
        data = QApplication.clipboard().mimeData()
        if self._last:
            lay(self._last)
        elif data and data.hasFormat(_CELLS):
            content = bytes(data.data(_CELLS).data())
            self._context.jobs.start(tr("Paste"), lambda _: _piece_from(content), lay, self._refuse)
        elif data and data.text().strip():
            self._take_text(data.text(), lay)
        else:
            self._context.message.emit(tr("The clipboard holds no map."))

    def _take_text(self, text: str, lay: Callable[[Piece], None], legend: Legend = None) -> None:
        from gridstudio.files.importers.maps import read_map

        def work(progress: Progress) -> tuple[Array, list[str]]:
            check_file_size(len(text))
            return read_map(text, legend, progress)

        def done(result: tuple[Array, list[str]]) -> None:
            self._context.message.emit(" ".join(result[1]))
            lay(Piece(result[0]))

        def refused(error: InputError) -> None:
            if not ask_legend(error, self._window, partial(self._take_text, text, lay)):
                self._refuse(error)

        self._context.jobs.start(tr("Paste"), work, done, refused)

    def _refuse(self, error: InputError) -> None:
        self._context.message.emit(tr("Nothing was pasted. {problem}", problem=error))


def _formats(piece: Piece) -> dict[str, bytes]:
    from gridstudio.files.importers.maps import format_map

    whole = to_toml(paint_to_dict(Paint(*filled(piece.source), piece.cells.ravel())))
    if piece.cells.size > QUICK_CELLS:
        return {_CELLS: whole.encode(), "text/plain": format_map(piece.cells, "\t").encode()}
    # A text editor takes the plain map. A spreadsheet prefers the table, with a cell to a cell.
    lines = ("</td><td>".join(map(escape, row)) for row in map_rows(piece.cells))
    table = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
    return {
        _CELLS: whole.encode(),
        "text/plain": format_map(piece.cells).encode(),
        "text/html": f"<table>{table}</table>".encode(),
    }


def _piece_from(content: bytes) -> Piece:
    paint = paint_from_dict(from_toml(decode(content)))
    if not len(paint.rows):
        raise InputError(tr("The clipboard holds no map."))
    top, left = int(paint.rows.min()), int(paint.cols.min())
    block = Block.between((top, left), (int(paint.rows.max()), int(paint.cols.max())))
    cells = blank_cells(block.rows, block.cols)
    cells[paint.rows - top, paint.cols - left] = paint.cells
    return Piece(cells, (top, left))
