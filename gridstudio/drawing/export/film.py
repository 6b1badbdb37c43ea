"""Pages, one after another, as a GIF. Qt cannot write one, so Pillow does."""

import io
import struct
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PIL import GifImagePlugin, Image, ImageChops, ImageColor
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from gridstudio.drawing.export.figure import Page, Panel, inked_part
from gridstudio.drawing.pane import picture_of, subject_of
from gridstudio.drawing.style import LIGHT
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World

_LAST_FRAME_HELD = 2000  # milliseconds
_PAPER, _UNCHANGED = 254, 255  # the last two colours of a palette
# From the GIF format: where a frame has its delay and its place, a way to dispose of it, the end.
_DELAY_AT, _PLACE_AT, _KEEP, _TRAILER = 4, 9, 1, b";"


class Moment(NamedTuple):
    world: World
    snapshot: Snapshot
    caption: str


def _rgb(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def frame_of(panel: Panel) -> bytes:
    """One frame as a PPM file, whose size depends on the world alone."""
    buffer = io.BytesIO()
    _rgb(Page([panel]).whole_image(1)).save(buffer, "PPM")
    return buffer.getvalue()


def write_gif(
    path: str, last: Sequence[Panel], frames_a_second: float, moments: Iterable[Moment]
) -> None:
    """Write the frames as a GIF. `last`, the final panels, sets the size and colours of them all.

    The margins to trim are known only at the end. Till then, each frame after the first waits
    on disk, encoded as what it changes.
    """
    delay, pages = round(1000 / frames_a_second), _pages(last, moments)
    first, inked = next(pages)
    before, sizes = first.convert("RGB"), []
    with tempfile.TemporaryFile() as spool, Path(path).open("wb") as file:
        for whole, ink in pages:
            page = whole.crop((0, 0, *first.size))
            now = page.convert("RGB")
            changed = ImageChops.difference(before, now).getbbox() or _box(inked)
            inked |= ink | QRect(*changed[:2], changed[2] - changed[0], changed[3] - changed[1])
            change = _encoded_change(before.crop(changed), page.crop(changed), delay)
            sizes.append((spool.write(change), changed[:2]))
            before = now
        opening = first.crop(_box(inked))
        file.writelines(GifImagePlugin.getheader(opening, info={"loop": 0})[0])
        shown = delay if sizes else _LAST_FRAME_HELD
        file.writelines(GifImagePlugin.getdata(opening, duration=shown, disposal=_KEEP))
        spool.seek(0)
        for number, (size, (left, top)) in enumerate(sizes, 1):
            frame = bytearray(spool.read(size))
            struct.pack_into("<HH", frame, _PLACE_AT, left - inked.left(), top - inked.top())
            if number == len(sizes):
                struct.pack_into("<H", frame, _DELAY_AT, _LAST_FRAME_HELD // 10)
            file.write(frame)
        file.write(_TRAILER)


def _pages(last: Sequence[Panel], moments: Iterable[Moment]) -> Iterator[tuple[Image.Image, QRect]]:
    """Yield each moment's picture, with the part of it that has ink."""
    for panel in last:
        picture_of(panel.kind, subject_of(panel.world, panel.view.graph)).observe(
            panel.snapshot, panel.scale
        )
    panel_size = Page(last).panel_size
    for world, snapshot, caption in moments:
        now = [replace(panel, world=world, snapshot=snapshot) for panel in last]
        image = Page([replace(now[0], title=caption), *now[1:]], size=panel_size).whole_image(1)
        yield _in_palette(_rgb(image)), inked_part(image).toAlignedRect() & image.rect()


def _box(rect: QRect) -> tuple[int, int, int, int]:
    return rect.x(), rect.y(), rect.x() + rect.width(), rect.y() + rect.height()


def _in_palette(image: Image.Image) -> Image.Image:
    """The paper keeps its exact colour, so that the margins never change."""
    reduced = image.quantize(_PAPER, Image.Quantize.MAXCOVERAGE)
    colours, paper = bytes(reduced.getpalette() or ()), ImageColor.getrgb(LIGHT.paper)
    reduced.putpalette(colours.ljust(3 * _PAPER, b"\0") + bytes(paper) * 2)
    reduced.paste(_PAPER, mask=_where_same(image, Image.new("RGB", image.size, paper)))
    return reduced


def _where_same(one: Image.Image, other: Image.Image) -> Image.Image:
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255)


def _encoded_change(before: Image.Image, frame: Image.Image, delay: int) -> bytes:
    """The frame, made transparent wherever it changes nothing, which packs well."""
    frame.paste(_UNCHANGED, mask=_where_same(before, frame.convert("RGB")))
    options: dict[str, Any] = {"transparency": _UNCHANGED, "include_color_table": True}
    return b"".join(GifImagePlugin.getdata(frame, duration=delay, disposal=_KEEP, **options))
