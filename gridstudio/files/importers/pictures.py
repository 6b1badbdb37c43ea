"""Pictures of mazes: dark walls on a light ground."""

import io
import re
import warnings

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import check_size
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.importers.file_format import FileFormat
from gridstudio.files.importers.lattice import Lattice, find_lattice, maze_box
from gridstudio.files.importers.legend import Meanings, SymbolGrid, kinds_of
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
_NETPBM_SUFFIXES = (".pbm", ".pgm", ".ppm", ".pnm", ".pfm")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|P[1-6]\s+(#.*\s+)*\d+\s+\d")
# Named, since Pillow reads some other formats by starting another program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_LARGEST_SIDE = 8192
# A cell's symbol is its colour. A hue's index has bits for strong red, green and blue.
_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey")
_BLACK, _WHITE, _GREY = 0, 7, 8
_LEAST_CHROMA = 80
_LEAST_CONTRAST = 48
# Tones this far apart, of 255, are told apart. A legend that names grey lowers the bar.
_TONE_GAP, _NAMED_TONE_GAP = 20, 6
# Grey that would cut each cell into more pieces than this, each way, is ruling and not cells.
_MOST_GREY_PIECES = 3


def read_picture(data: bytes, legend: Meanings, notes: list[str], progress: Progress) -> GridWorld:
    meanings = {name.lower().replace("gray", "grey"): kind for name, kind in legend.items()}
    inverted = meanings.get("white") is Kind.WALL or meanings.get("black") is Kind.FLOOR
    wall, floor = (_WHITE, _BLACK) if inverted else (_BLACK, _WHITE)
    meanings = {_COLOURS[wall]: Kind.WALL, _COLOURS[floor]: Kind.FLOOR} | meanings
    light, colours, exact = _pixels(data)
    progress(0.4)
    light = ~light if inverted else light
    dark, halfway = _tones(light)
    # Colour marks cells only where the walls are not themselves coloured.
    if colours is None or 2 * np.count_nonzero(dark & (colours > 0)) > np.count_nonzero(dark):
        colours = np.zeros(dark.shape, np.uint8)
    dark &= colours == 0
    box = maze_box(dark, exact)
    if box is not None and dark[box].shape != dark.shape:
        notes.append(tr("The margin around the maze was left out."))
        light, dark, halfway, colours = light[box], dark[box], halfway[box], colours[box]
    progress(0.6)
    gap = _NAMED_TONE_GAP if "grey" in meanings and exact else _TONE_GAP
    if exact:
        grey = _between_tones(light, colours == 0, gap)
        lattice = _exact_lattice(dark, grey, colours, framed=box is not None)
    else:
        lattice = find_lattice(dark, dark, framed=box is not None, exact=False)
    check_size(*lattice.walls.shape)
    progress(0.9)

    middles = np.ix_(lattice.rows, lattice.cols)
    codes = np.where(lattice.walls, np.uint8(wall), np.uint8(floor))
    hues = colours[middles]
    if exact:
        greys = grey[middles]
    else:
        plain = (hues == 0) & (_is_flat(light, lattice) | ("grey" in meanings))
        greys = _between_tones(light[middles], plain, gap)
    marked = np.where(hues > 0, hues, np.where(greys | halfway[middles], np.uint8(_GREY), codes))
    if lattice.thin_walls:
        codes[1::2, 1::2] = marked[1::2, 1::2]
    else:
        codes = marked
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
    cut = (low + high) // 2
    # A cut through a grey that many pixels have would turn its noise into specks of wall.
    at_cut, below = (
        np.count_nonzero((light > t - 4) & (light < t + 4)) for t in (cut, low + margin)
    )
    if at_cut > 4 * below:
        cut = low + margin
    return light <= cut, (light > low + margin) & (light < high - margin)


def _between_tones(light: Array, plain: Mask, gap: int) -> Mask:
    """Return the `plain` places whose tone is apart from both the darkest and the lightest."""
    seen = np.zeros(256, bool)
    seen[light[plain]] = True
    tones = np.flatnonzero(seen)
    breaks = np.flatnonzero(np.diff(tones) >= gap)
    if len(breaks) < 2:
        return np.zeros(light.shape, bool)
    between: Mask = plain & (light > int(tones[breaks[0]])) & (light <= int(tones[breaks[-1]]))
    return between


def _is_flat(light: Array, lattice: Lattice) -> Mask:
    """Return which cells have one tone around their middle, as blur and noise have not."""
    middles = light[np.ix_(lattice.rows, lattice.cols)].astype(np.int16)
    flat = np.ones(middles.shape, bool)
    for step in (-1, 1):
        rows = (lattice.rows + step).clip(0, light.shape[0] - 1)
        cols = (lattice.cols + step).clip(0, light.shape[1] - 1)
        for around in (np.ix_(rows, lattice.cols), np.ix_(lattice.rows, cols)):
            flat &= np.abs(light[around] - middles) < _TONE_GAP // 2
    return flat


def _exact_lattice(dark: Mask, grey: Mask, colours: Array, framed: bool) -> Lattice:
    """The cells of a picture in a few flat colours."""
    shades = np.where(dark, np.uint8(_WHITE), colours)
    coarse = find_lattice(dark, shades, framed, exact=True)
    if coarse.thin_walls or not grey.any():
        return coarse
    shades[grey] = _GREY
    fine = find_lattice(dark, shades, framed, exact=True)
    return fine if len(fine.rows) <= _MOST_GREY_PIECES * len(coarse.rows) else coarse


def _hues(rgb: Array) -> Array | None:
    """Return the index of each pixel's colour, or 0 where it has none to speak of."""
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


def _stretched(tones: Array) -> Array:
    """Return 16-bit or float tones as bytes. They have no agreed range, so their own is used."""
    finite = np.isfinite(tones)
    low, high = tones.min(initial=np.inf, where=finite), tones.max(initial=-np.inf, where=finite)
    if not low < high:
        return np.zeros(tones.shape, np.uint8)
    np.nan_to_num(tones, copy=False, nan=high, posinf=high, neginf=low)
    tones -= low
    tones *= 255 / (high - low)
    return tones.round(out=tones).astype(np.uint8)


def _pixels(data: bytes) -> tuple[Array, Array | None, bool]:
    """Return brightness and hue on a white ground, and whether the colours are few and flat."""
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
            if image.mode.startswith(("I", "F")):
                image = Image.fromarray(_stretched(np.array(image, np.float32)))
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


FILE_FORMAT = FileFormat(
    suffixes=_SUFFIXES + _NETPBM_SUFFIXES,
    recognises=lambda file: (
        file.suffix in _SUFFIXES + _NETPBM_SUFFIXES or bool(_SIGNATURE.match(file.data, 0, 1000))
    ),
    read=lambda file: read_picture(file.data, file.legend, file.notes, file.progress),
)
