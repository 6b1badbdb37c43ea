"""Worksheets as PDF: questions first, then the key on pages, or in a file, of its own."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter, QTextDocument

from gridstudio.core.progress import stop_if_cancelled
from gridstudio.core.text import tr
from gridstudio.drawing.export.figure import DPI
from gridstudio.drawing.export.offscreen import with_qt
from gridstudio.drawing.language import in_language
from gridstudio.drawing.pane import paint_pane
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import LIGHT, pen
from gridstudio.files.safe import PathLike, write_bytes
from gridstudio.studies.teaching.answers import precision_wanted
from gridstudio.studies.teaching.puzzle import Puzzle
from gridstudio.studies.teaching.worksheet import Worksheet

# In pixels, on A4. The foot also clears the edge of the shorter Letter paper.
_BODY = QRectF(66, 60, 662, 950)
_INDENT = 32
_ROOM_TO_WORK, _ROOM_FOR_HEADING = 44, 140


def key_path(path: PathLike) -> Path:
    """Return where the keys to a class's sheets go."""
    return Path(path).with_stem(f"{Path(path).stem}-key")


def save_worksheets(sheets: Sequence[Worksheet], path: PathLike, language: str) -> None:
    """Write one sheet with its key; or a class's sheets, and their keys to `key_path`."""
    for place, data in zip(
        (path, key_path(path)), with_qt(_encode, sheets, language), strict=False
    ):
        write_bytes(place, data)


def _encode(sheets: Sequence[Worksheet], language: str) -> list[bytes]:
    with in_language(language):
        questions = [partial(_write_questions, sheet=sheet) for sheet in sheets]
        keys = partial(_write_keys, sheets=sheets)
        if sheets[0].student:
            return [_pdf(tr("Worksheet"), questions), _pdf(tr("Answer key"), [keys])]
        return [_pdf(tr("Worksheet"), [*questions, keys])]


def _pdf(title: str, parts: Sequence[Callable[["_Pages"], None]]) -> bytes:
    """Each part begins on a new page."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setCreator("Grid Studio")
    pdf.setTitle(title)
    pdf.setResolution(DPI)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        for index, write in enumerate(parts):
            stop_if_cancelled()
            if index:
                pdf.newPage()
            write(_Pages(pdf, painter))
    return bytes(buffer.data().data())


def _subject(sheet: Worksheet, last: str) -> str:
    return " · ".join(filter(None, [tr(sheet.world.name), tr(sheet.algorithm), last]))


def _write_keys(pages: "_Pages", sheets: Sequence[Worksheet]) -> None:
    first = sheets[0]
    seed = "" if first.student else tr("seed {seed}", seed=first.seed)
    pages.begin_part(tr("Answer key"), _subject(first, seed))
    for sheet in sheets:
        if sheet.student:
            pages.heading(f"{sheet.student[:90]} · {tr('seed {seed}', seed=sheet.seed)}")
        for number, puzzle in enumerate(sheet.puzzles, 1):
            pages.item(number, _key(puzzle))


def _write_questions(pages: "_Pages", sheet: Worksheet) -> None:
    world, puzzles = sheet.world, sheet.puzzles
    whose = sheet.student or tr("seed {seed}", seed=sheet.seed)
    pages.begin_part(tr("Worksheet"), _subject(sheet, whose))
    pages.blank(tr("Name"), QPointF(_BODY.right(), _BODY.top() + 26), 190)
    shape = world.space.shape[0] / world.space.shape[1] if world.has_map else 1
    height = min(max(560 * shape + 60, 130), 310)
    width = min(max((height - 60) / shape + 60, 420), _BODY.width())
    box = QRectF(_BODY.center().x() - width / 2, pages.y, width, height)
    paint_pane(pages.painter, box, PaneKind.WORLD, world, None, LIGHT)
    pages.y += height + 10
    rules = {puzzle.rules for puzzle in puzzles}
    shared = rules.pop() if len(rules) == 1 else ()
    lead = tr("Each question is one update from a run, and gives all the numbers that it needs.")
    cells = tr("Cells are (row,column), counted from 0.") if world.has_map else ""
    pages.text(_paragraph(f"{lead} {cells}"), 10)
    if shared:
        pages.boxed("".join(_paragraph(rule, "font-size: 15px", centred=True) for rule in shared))
    for number, puzzle in enumerate(puzzles, 1):
        paragraphs = [_paragraph(puzzle.story, "font-weight: bold")]
        if not shared:
            paragraphs += [_paragraph(rule, f"color: {LIGHT.accent}") for rule in puzzle.rules]
        paragraphs.append(_givens(puzzle))
        pages.item(number, "".join(paragraphs), _ROOM_TO_WORK)
        label = tr(
            "New {entry}, {precision}:",
            entry=puzzle.asked,
            precision=precision_wanted(puzzle.decimals),
        )
        pages.blank(label, QPointF(_BODY.right(), pages.y - 20), 110)


def _givens(puzzle: Puzzle) -> str:
    """The numbers that a question gives, as HTML. Many outcomes go in two columns."""
    first, *rows = (_paragraph(row.as_text()) for row in puzzle.givens)
    half = (len(rows) + 1) // 2
    if half < 2:
        return first + "".join(rows)
    cells = (f'<td width="50%">{"".join(part)}</td>' for part in (rows[:half], rows[half:]))
    return f'{first}<table width="100%" cellspacing="0"><tr>{"".join(cells)}</tr></table>'


def _key(puzzle: Puzzle) -> str:
    answer = _paragraph(f"{puzzle.asked} = {puzzle.key_text}", "font-weight: bold")
    return answer + "".join(map(_paragraph, puzzle.working))


def _paragraph(text: str, style: str = "", centred: bool = False) -> str:
    align = "center" if centred else "left"
    return f'<p align="{align}" style="margin: 0 0 3px 0; {style}">{escape(text)}</p>'


class _Pages:
    """Writes downward from `y`, and keeps each item on one page."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self.painter, self.y = painter, _BODY.top()
        self._pdf, self._subject, self._part, self._number = pdf, "", "", 0

    def begin_part(self, title: str, subject: str) -> None:
        self._part, self._subject, self._number = title, subject, 0
        self._begin_page()
        self.text(_paragraph(title, "font-size: 26px; font-weight: bold"), 0)
        self.text(_paragraph(self._subject[:200], f"font-size: 14px; color: {LIGHT.dim}"), 6)
        self._line(_BODY.left(), _BODY.right(), self.y, LIGHT.accent, 1.5)
        self.y += 14

    def text(self, html: str, gap: float) -> None:
        self.y += self._draw(_document(html, _BODY.width()), _BODY.left(), self.y) + gap

    def heading(self, words: str) -> None:
        """Write a heading, on a page that has room for an item under it."""
        self._make_room(_ROOM_FOR_HEADING)
        self.text(_paragraph(words, "font-size: 16px; font-weight: bold"), 6)

    def boxed(self, html: str) -> None:
        document = _document(html, _BODY.width())
        box = QRectF(_BODY.left(), self.y, _BODY.width(), document.size().height() + 20)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(LIGHT.blank))
        self.painter.drawRoundedRect(box, 6, 6)
        self.y += 10
        self.text(html, 26)

    def item(self, number: int, html: str, room: float = 0) -> None:
        document = _document(html, _BODY.width() - _INDENT)
        self._make_room(document.size().height() + room)
        label = _paragraph(f"{number}.", f"font-weight: bold; color: {LIGHT.accent}")
        self._draw(_document(label, 2 * _INDENT), _BODY.left(), self.y)
        self.y += self._draw(document, _BODY.left() + _INDENT, self.y) + room + 8
        self._line(_BODY.left(), _BODY.right(), self.y, LIGHT.line, 0.8)
        self.y += 10

    def blank(self, label: str, end: QPointF, length: float) -> None:
        """Draw a labelled line to write on, which ends at `end`."""
        document = _document(_paragraph(label, f"color: {LIGHT.dim}"), -1)
        size, left = document.size(), end.x() - length
        self._draw(document, left - size.width() - 8, end.y() - size.height() + 2)
        self._line(left, end.x(), end.y(), LIGHT.dim, 0.8)

    def _make_room(self, height: float) -> None:
        if self.y + height > _BODY.bottom():
            self._pdf.newPage()
            self._begin_page()

    def _begin_page(self) -> None:
        self._number += 1
        self.y = _BODY.top()
        foot = f"{self._part} · {self._subject[:90]} · {self._number}"
        html = _paragraph(foot, f"font-size: 10px; color: {LIGHT.dim}", centred=True)
        self._draw(_document(html, _BODY.width()), _BODY.left(), _BODY.bottom() + 26)

    def _line(self, left: float, right: float, y: float, colour: str, width: float) -> None:
        self.painter.setPen(pen(colour, width))
        self.painter.drawLine(QPointF(left, y), QPointF(right, y))

    def _draw(self, document: QTextDocument, x: float, y: float) -> float:
        self.painter.save()
        self.painter.translate(x, y)
        document.drawContents(self.painter)
        self.painter.restore()
        return document.size().height()


def _document(html: str, width: float) -> QTextDocument:
    document, font = QTextDocument(), LIGHT.font(13)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    # Else a dark window's palette would colour the text.
    document.setDefaultStyleSheet(f"p {{ color: {LIGHT.ink} }}")
    document.setHtml(html)
    document.setTextWidth(width)
    return document
