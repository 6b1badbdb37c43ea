"""Finding submissions in files, folders and archives. What cannot be read is only reported."""

import os
import re
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import BinaryIO

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_SUBMISSION_BYTES, MAX_TABLE_BYTES
from gridstudio.core.progress import Progress
from gridstudio.core.reading import EncodedPath, expanded, reading
from gridstudio.core.text import tr
from gridstudio.files.assignments.forms import answer_rows, submissions_in
from gridstudio.files.assignments.roster import NoHeader
from gridstudio.files.assignments.student_file import is_student_file, parse_submission
from gridstudio.files.rows import binary
from gridstudio.files.rows.source import RowFile
from gridstudio.files.safe import PathLike, check_file_size, decode, read_bytes
from gridstudio.studies.teaching.assignments.records import Problem, Submission

_FORM_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.(?!\.?/)|~\$|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_DEEPEST, _MOST_MEMBERS = 3, 20_000  # archives within archives; files in one archive
_MOST_IN_ONE_STUDENTS_ARCHIVE = 100


@contextmanager
def as_file(name: str, data: bytes) -> Iterator[Path]:
    """Yield a file that holds `data` for a while. Of its `name`, only the suffix is used."""
    suffix = PurePosixPath(name).suffix.lower()
    with TemporaryDirectory() as folder:
        path = Path(folder, "file" + (suffix if re.fullmatch(r"\.[a-z]{1,6}", suffix) else ""))
        path.write_bytes(data)
        yield path


class Collector:
    """Gathers submissions. In a folder it passes over the files that are `ours`."""

    def __init__(self, ours: Collection[Path], encoding: str | None, progress: Progress) -> None:
        self._ours = {os.path.realpath(path) for path in ours}
        self._encoding, self._progress = encoding, progress
        self.submissions: list[Submission] = []
        self.problems: list[Problem] = []
        self.files: list[Path] = []  # all that were read

    def collect(self, sources: Sequence[PathLike]) -> None:
        read = set[str]()
        for source in sources:
            top = expanded(source)
            for path, label in self._files_in(top):
                if (real := os.path.realpath(path)) not in read:
                    read.add(real)
                    self.files.append(path)
                    with self._reporting(label):
                        self._read_path(path, label)

    def _files_in(self, top: Path) -> Iterator[tuple[Path, str]]:
        if not os.path.isdir(top):  # noqa: PTH112 (it never raises)
            yield top, _label(str(top))
            return
        for path in sorted(Path(at, name) for at, _, names in os.walk(top) for name in names):
            inside = path.relative_to(top).as_posix()
            is_ours = os.path.realpath(path) in self._ours
            if path.is_file() and not (is_ours or _CLUTTER.search(inside)):
                yield path, _label(f"{top.name}/{inside}".lstrip("/"))

    @contextmanager
    def _reporting(self, label: str) -> Iterator[None]:
        self._progress(None)
        try:
            yield
        except InputError as error:
            self.problems.append(Problem("damaged", label, str(error)[:300]))

    def _read_path(self, path: Path, label: str) -> None:
        with reading(path) as file:
            if file.read(4) == binary.ZIP and not _is_document(archive := _opened(file)):
                self._read_archive(archive, label, 1)
                return
        self._read(read_bytes(path, MAX_SUBMISSION_BYTES), label, 0)

    def _read_archive(self, archive: zipfile.ZipFile, label: str, depth: int) -> None:
        listed = [
            (each.filename.replace("\\", "/").removeprefix("./"), each)
            for each in archive.infolist()
        ]
        members = [
            each for each in listed if not (each[0].endswith("/") or _CLUTTER.search(each[0]))
        ]
        most = _MOST_MEMBERS if depth < _DEEPEST else _MOST_IN_ONE_STUDENTS_ARCHIVE
        if depth > _DEEPEST or len(members) > most:
            raise LimitError(tr("The archive holds too many files, or archives within archives."))
        if not members:
            raise InputError(tr("The archive is empty."))
        # One that lies within another is a student's, and must leave room for the others.
        sizes = sum(min(member.file_size, MAX_SUBMISSION_BYTES) for _, member in members)
        check_file_size(sizes, MAX_TABLE_BYTES if depth == 1 else 4 * MAX_SUBMISSION_BYTES)
        for name, member in sorted(members, key=lambda each: each[0]):
            with self._reporting(inner := _label(f"{label}/{name}")):
                check_file_size(member.file_size, MAX_SUBMISSION_BYTES)
                # Only these are unpacked a piece at a time, so that a false size can do no harm.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise binary.damaged_archive()
                self._read(binary.read_member(archive, member.filename), inner, depth)

    def _read(self, data: bytes, label: str, depth: int) -> None:
        suffix = PurePosixPath(label).suffix.lower()
        if data.startswith(binary.ZIP) and not _is_document(archive := _opened(BytesIO(data))):
            self._read_archive(archive, label, depth + 1)
        elif is_student_file(data[: 1 << 16].decode("utf-8", "replace")):
            self.submissions.append(parse_submission(decode(data), label))
        elif not (suffix in _FORM_SUFFIXES and self._read_form(data, label)):
            if suffix in (".toml", ".zip") and not re.search(
                rb"(?m)^\s*(\[\[page|map|\[table)", data[: 1 << 16]
            ):
                raise InputError(tr("The file is damaged.") if data else tr("The file is empty."))
            text = tr("It is neither a submission nor a table of student, question and answer.")
            self.problems.append(Problem("foreign", label, text))

    def _read_form(self, data: bytes, label: str) -> bool:
        """Add the answers in a table. Return whether it is a table of answers."""
        with as_file(label, data) as path:
            encoded = EncodedPath.of(path, self._encoding) if self._encoding else path
            file = RowFile(encoded, limit=MAX_SUBMISSION_BYTES)
            try:
                rows = file.read(answer_rows, [])
            except NoHeader:
                return False
            except InputError as error:
                raise InputError(renamed(error, path, label)) from None
        self.submissions += submissions_in(rows, label, self.problems)
        return True


def renamed(error: InputError, path: Path, name: str) -> str:
    """Return the message of an error in a file from `as_file`, with that file's real name."""
    text = str(error).replace(str(path), path.name).removeprefix(f"{path.name}: ")
    return text.replace(path.name, PurePosixPath(name).name[:80]) if path.suffix else text


def _label(name: str) -> str:
    """Return a file's name in a form that can be printed, and written as UTF-8."""
    return "".join(each if each.isprintable() else "?" for each in name[-300:])


def _opened(file: BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise binary.damaged_archive() from None


def _is_document(archive: zipfile.ZipFile) -> bool:
    """Whether it is a workbook, or another office document, and so one file."""
    return not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())
