"""Pictures of mazes: dark walls on a light ground."""

import io
import warnings

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import check_size
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.lattice import find_lattice, maze_box
from gridstudio.files.legend import Meanings, SymbolGrid, kinds_of
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld

PICTURE_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".webp",
    ".tif",
    ".tiff",
    ".pbm",
    ".pgm",
)
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")
# Named, since Pillow reads some other formats by starting another program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_LARGEST_SIDE = 8192
# A cell's symbol is its colour. A hue's index has bits for strong red, green and blue.
_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey")
_BLACK, _WHITE, _GREY = 0, 7, 8
_LEAST_CHROMA = 80
_LEAST_CONTRAST = 48


def is_picture(data: bytes, suffix: str) -> bool:
    return suffix in PICTURE_SUFFIXES or data.startswith(_SIGNATURES)


def read_picture(data: bytes, legend: Meanings, notes: list[str], progress: Progress) -> GridWorld:
    meanings = {name.lower().replace("gray", "grey"): kind for name, kind in legend.items()}
    inverted = meanings.get("white") is Kind.WALL or meanings.get("black") is Kind.FLOOR
    wall, floor = (_WHITE, _BLACK) if inverted else (_BLACK, _WHITE)
    meanings = {_COLOURS[wall]: Kind.WALL, _COLOURS[floor]: Kind.FLOOR} | meanings
    light, colours, exact = _pixels(data)
    progress(0.4)
    dark, grey = _tones(~light if inverted else light)
    # Colour marks cells only where the walls are not themselves coloured.
    if colours is None or 2 * np.count_nonzero(dark & (colours > 0)) > np.count_nonzero(dark):
        colours = np.zeros(dark.shape, np.uint8)
    dark &= colours == 0
    box = maze_box(dark, exact)
    if box is not None and dark[box].shape != dark.shape:
        notes.append(tr("The margin around the maze was left out."))
        dark, grey, colours = dark[box], grey[box], colours[box]
    progress(0.6)
    shades = np.where(dark, np.uint8(_WHITE), colours) if exact else dark
    lattice = find_lattice(dark, shades, framed=box is not None, exact=exact)
    check_size(*lattice.walls.shape)
    progress(0.9)

    middles = np.ix_(lattice.rows, lattice.cols)
    codes = np.where(lattice.walls, np.uint8(wall), np.uint8(floor))
    if lattice.thin_walls:
        codes[1::2, 1::2] = np.where(colours[middles] > 0, colours[middles], codes)[1::2, 1::2]
    else:
        codes[grey[middles]] = _GREY
        codes = np.where(colours[middles] > 0, colours[middles], codes)
    notes.append(
        tr(
            "The picture's {height} x {width} pixels were read as {rows} x {cols} cells, with "
            "{colour} for wall.",
            colour=tr("white") if inverted else tr("black"),
            height=dark.shape[0],
            width=dark.shape[1],
            rows=codes.shape[0],
            cols=codes.shape[1],
        )
    )
    return GridWorld(cells_of(kinds_of(SymbolGrid.of(codes, _COLOURS), meanings, notes)))


def _tones(light: Array) -> tuple[Mask, Mask]:
    """The dark pixels, and those that are neither clearly dark nor clearly light."""
    low, high = int(light.min()), int(light.max())
    if high - low < _LEAST_CONTRAST:
        raise InputError(tr("The picture shows no dark walls on a light ground."))
    margin = (high - low) * 2 // 5
    return light <= (low + high) // 2, (light > low + margin) & (light < high - margin)


def _hues(rgb: Array) -> Array | None:
    """By pixel, the index of its colour, or 0 where it has none to speak of."""
    red, green, blue = np.moveaxis(rgb, 2, 0)
    low = np.minimum(np.minimum(red, green), blue)
    chroma = np.maximum(np.maximum(red, green), blue) - low
    if chroma.max() < _LEAST_CHROMA:
        return None
    middle = low + chroma // 2
    hues = np.zeros(low.shape, np.uint8)
    for bit, channel in enumerate((red, green, blue)):
        hues |= (channel > middle).view(np.uint8) << bit
    hues[chroma < _LEAST_CHROMA] = 0
    return hues


def _pixels(data: bytes) -> tuple[Array, Array | None, bool]:
    """Brightness and hue on a white ground, and whether the picture has only a few flat colours."""
    from PIL import Image, ImageOps

    too_large = LimitError(
        tr("The picture is larger than the limit of {side} x {side} pixels.", side=_LARGEST_SIDE)
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if max(image.size) > _LARGEST_SIDE:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                ground = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(ground, image.convert("RGBA"))
            hues = None if image.mode in ("1", "L") else _hues(np.asarray(image.convert("RGB")))
            return np.asarray(image.convert("L")), hues, image.getcolors(6) is not None
    except LimitError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    # Pillow's decoders report damage with errors of many classes.
    except Exception as error:
        raise InputError(tr("The picture is damaged, or of a kind that cannot be read.")) from error
