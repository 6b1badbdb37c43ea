"""What a format of world files declares, and what its reader is given."""

from collections.abc import Callable
from dataclasses import dataclass

from gridstudio.core.progress import Progress
from gridstudio.files.importers.legend import Meanings
from gridstudio.files.rows.source import RowFile
from gridstudio.files.safe import PathLike
from gridstudio.world.edits import World


class OpenedFile(RowFile):
    """A file's `data`, `text`, `suffix` and `sheets`, and what the user has said of it."""

    def __init__(self, path: PathLike, legend: Meanings, progress: Progress, limit: int) -> None:
        super().__init__(path, progress, limit)
        self.legend = legend  # what a map's symbols mean
        self.notes: list[str] = []  # a reader adds what it had to assume


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    suffixes: tuple[str, ...]  # for the Open dialog; `recognises` alone decides what is read
    recognises: Callable[[OpenedFile], bool]
    read: Callable[[OpenedFile], World]
    is_world_file: bool = False  # if so, Save may write to it
