"""The kinds of file that a picture or a plot is saved as."""

from pathlib import Path

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.safe import PathLike

FORMATS = ("png", "svg", "pdf")


def format_of(path: PathLike) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(tr("A picture's name must end in .png, .svg or .pdf: {path}", path=path))
    return suffix
