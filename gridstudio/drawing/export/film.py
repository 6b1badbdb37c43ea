"""Pages, one after another, as a GIF. Qt cannot write one, so Pillow does."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from gridstudio.drawing.export.figure import Page, Panel, inked_part
from gridstudio.drawing.pane import picture_of, subject_of
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World

_LAST_FRAME_HELD = 2000  # milliseconds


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


def gif_of(last: Sequence[Panel], moments: Iterable[Moment], frames_a_second: float) -> bytes:
    """The frames as a GIF. `last`, the final panels, sets the size and colours of them all."""
    for panel in last:
        picture_of(panel.kind, subject_of(panel.world)).observe(panel.snapshot, panel.scale)
    frames, inked, panel_size = [], QRectF(), Page(last).panel_size
    for world, snapshot, caption in moments:
        now = [replace(panel, world=world, snapshot=snapshot) for panel in last]
        page = Page([replace(now[0], title=caption), *now[1:]], size=panel_size)
        image = page.whole_image(1)
        inked |= inked_part(image) & page.rect
        frames.append(_rgb(image).quantize(method=Image.Quantize.MAXCOVERAGE))
    box = inked.left(), inked.top(), inked.right(), inked.bottom()
    first, *rest = (frame.crop(box) for frame in frames)
    durations = [round(1000 / frames_a_second)] * len(rest) + [_LAST_FRAME_HELD]
    buffer = io.BytesIO()
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return buffer.getvalue()
