"""Where a picture goes: into a file, onto a matplotlib axis, or into a notebook."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gridstudio.core.signatures import refusal
from gridstudio.core.text import tr
from gridstudio.files.safe import PathLike

# Pictures are drawn for print, with this many pixels to one of the screen's.
_PRINT_RATIO = 3


@dataclass(frozen=True)
class Picture:
    """A picture that a notebook shows. `png` has its bytes."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        from PIL import Image

        return self.png, {"width": Image.open(io.BytesIO(self.png)).width // _PRINT_RATIO}


def shown(write: Callable[[PathLike], object], path: PathLike | None, ax: Any) -> Picture | None:
    """Have `write` put a picture in `path`, and draw it on `ax`. With neither, return it."""
    if ax is not None and (isinstance(ax, type) or not hasattr(ax, "set_axis_off")):
        raise refusal("ax", tr("one matplotlib axis"), ax)
    if path is not None:
        write(path)
        if ax is None:
            return None
    with TemporaryDirectory() as folder:
        write(draft := Path(folder, "picture.png"))
        png = draft.read_bytes()
    if ax is None:
        return Picture(png)
    from PIL import Image

    ax.imshow(Image.open(io.BytesIO(png)), interpolation="lanczos")
    ax.set_axis_off()
    return None
