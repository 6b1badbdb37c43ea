"""Files that are no text: numpy's arrays, zip archives, and the kinds that are refused by name."""

import math
import re
import warnings
import zipfile
from io import BytesIO

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.text import tr

NPY, ZIP = b"\x93NUMPY", b"PK\x03\x04"
_PICKLES = tuple(bytes([0x80, protocol]) for protocol in range(2, 6))
_PICKLE_SUFFIXES = (".pkl", ".pickle", ".pt", ".pth", ".joblib")
# MATLAB, HDF5, Parquet and gzip, each with enough of its beginning that no title looks like it.
_UNREAD = re.compile(rb"MATLAB \d\.\d MAT-file|\x89HDF|PAR1\x15|\x1f\x8b")


def _pickle_error(is_torch: bool = False) -> InputError:
    if is_torch:
        return InputError(
            tr(
                "This is a pickle, which is never opened, since it can run code. Save the tensor "
                'with numpy.save("q.npy", q.detach().cpu().numpy()).'
            )
        )
    return InputError(
        tr(
            "This is a pickle, which is never opened, since it can run code. Save an array with "
            'numpy.save("q.npy", numpy.array(q, float)), or a dict with '
            'print(dict(q), file=open("q.txt", "w", encoding="utf-8")).'
        )
    )


def refuse_by_name(data: bytes, suffix: str) -> None:
    """Raise InputError for a pickle, and for the binary files of tables that are not read."""
    if data.startswith(_PICKLES) or (suffix in _PICKLE_SUFFIXES and not data.startswith(NPY)):
        raise _pickle_error(suffix in (".pt", ".pth"))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            tr("This is an old .xls workbook, or has a password. Save it as .xlsx or CSV.")
        )
    if _UNREAD.match(data):
        raise InputError(
            tr("MATLAB, HDF5, Parquet and gzip files are not read. Save it as CSV or .npy.")
        )


def read_npy(data: bytes) -> Array:
    """Return the array in a .npy file, allocating nothing that the file does not hold."""
    formats, file = np.lib.format, BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            old = formats.read_magic(file) == (1, 0)
            read_header = formats.read_array_header_1_0 if old else formats.read_array_header_2_0
            shape, by_columns, dtype = read_header(file)
        if not dtype.hasobject:
            flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
            array: Array = flat.reshape(shape, order="F" if by_columns else "C")
    # numpy reports a damaged header with errors of many classes.
    except Exception as error:
        raise InputError(tr("The numpy file is damaged or cut short.")) from error
    if dtype.hasobject:
        raise _pickle_error()
    if not array.size:
        raise InputError(tr("The array is empty."))
    return array


def open_archive(data: bytes, limit: int) -> zipfile.ZipFile:
    """Return a zip archive that holds no pickle, and unpacks to no more than `limit` bytes."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise damaged_archive() from None
    if any(name.endswith("data.pkl") for name in archive.namelist()):
        raise _pickle_error(is_torch=True)
    check_unpacked(archive, limit)
    # Only these are unpacked a piece at a time, so that a false size can do no harm.
    methods = {member.compress_type for member in archive.infolist()}
    if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise damaged_archive()
    return archive


def check_unpacked(archive: zipfile.ZipFile, limit: int) -> None:
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise LimitError(
            tr(
                "Unpacked, the file is larger than the limit of {limit} MB. Save it as CSV.",
                limit=limit >> 20,
            )
        )


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as member:
            return member.read(archive.getinfo(name).file_size)
    except Exception as error:  # zipfile and zlib have many classes of them
        raise damaged_archive() from error


def damaged_archive() -> InputError:
    return InputError(tr("The workbook or archive is damaged or cut short."))
