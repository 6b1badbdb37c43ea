"""What a format of world files declares, and what its reader is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Meanings
from gridstudio.files.safe import decode
from gridstudio.world.edits import World


@dataclass
class OpenedFile:
    data: bytes
    suffix: str  # in lower case, with its dot
    legend: Meanings  # what the user says that a map's symbols mean
    progress: Progress
    notes: list[str] = field(default_factory=list)  # a reader adds what it had to assume

    @cached_property
    def text(self) -> str:
        """The data as text. It raises InputError for a binary file."""
        if self.data.startswith(b"PK\x03\x04"):
            raise InputError(tr("This is a workbook or an archive. Save the map as CSV."))
        return decode(self.data)


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    suffixes: tuple[str, ...]  # for the Open dialog; `recognises` alone decides what is read
    recognises: Callable[[OpenedFile], bool]
    read: Callable[[OpenedFile], World]
    is_world_file: bool = False  # if so, Save may write to it
