"""TOML as we read and write it, and checks on what a person typed in it."""

import base64
import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import tomli_w
from numpy.typing import DTypeLike

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import stop_if_cancelled
from gridstudio.core.text import did_you_mean, later, tr

Data = dict[str, Any]
Wanted = TypeVar("Wanted")

# Lines that a literal string can hold as they are. Such a block is also the quickest to parse.
_BLOCK = re.compile(r"[\n -&(-~]*+(?<=\n)")
_WIDTH = 100
_TYPE_PROBLEMS = {
    str: later("'{key}' must be text in quotes."),
    bool: later("'{key}' must be true or false."),
    int: later("'{key}' must be a whole number."),
    list: later("'{key}' must be a list in square brackets."),
    dict: later("'{key}' must be a section, as in [{key}]."),
}
_PACKED_AT_ONCE = 1 << 22  # bytes


def from_toml(text: str) -> Data:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(tr("The file is not valid TOML: {reason}.", reason=error)) from None


def to_toml(data: Mapping[str, Any]) -> str:
    """Return `data` as TOML, with a map as a block and each row of a table on one line."""
    return "".join(_section(data, ""))


def _section(data: Mapping[str, Any], prefix: str) -> Iterator[str]:
    nested = {key: value for key, value in data.items() if is_nested(value)}
    yield from (
        f"{spell_key(key)} = {spell_value(data[key])}\n" for key in data if key not in nested
    )
    for key, value in nested.items():
        name = prefix + spell_key(key)
        single = isinstance(value, Mapping)
        for section in [value] if single else value:
            yield f"\n[{name}]\n" if single else f"\n[[{name}]]\n"
            yield from _section(section, f"{name}.")


def is_nested(value: Any) -> bool:
    """Whether the value is written as a section, or as several."""
    if isinstance(value, list | tuple):
        return bool(value) and all(isinstance(item, Mapping) for item in value)
    return isinstance(value, Mapping)


def spell_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def spell_value(value: Any) -> str:
    """A value that is not nested, as it stands after `key =`."""
    if isinstance(value, GivenTable):
        value = value.stored()
    if isinstance(value, str) and _BLOCK.fullmatch(value):
        return f"'''\n{value}'''"
    if not isinstance(value, list | tuple):
        plain = value.item() if isinstance(value, np.generic) else value
        return tomli_w.dumps({"v": plain}).removeprefix("v = ").removesuffix("\n")
    items = [spell_value(item) for item in value]
    line = f"[{', '.join(items)}]"
    if len(line) <= _WIDTH and not any(isinstance(item, list | tuple) for item in value):
        return line
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def check_keys(data: Mapping[str, Any], known: Sequence[str]) -> None:
    for key in data:
        if key not in known:
            problem = tr("There is no key '{key}' here.", key=key)
            raise InputError(f"{problem} {did_you_mean(key, list(known))}")


def field(
    data: Mapping[str, Any], key: str, kind: type[Wanted], default: Wanted | None = None
) -> Wanted:
    """The value of `key`, which must be of this kind, and present unless it has a default."""
    value = data.get(key, default)
    if value is None:
        raise InputError(tr("The key '{key}' is missing.", key=key))
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise InputError(tr(_TYPE_PROBLEMS[kind], key=key))
    return value


def sections(data: Mapping[str, Any], key: str) -> list[Data]:
    """The sections that are listed under `key`, which may be absent."""
    return [field({key: entry}, key, dict) for entry in field(data, key, list, [])]


def out_of_range(key: str) -> InputError:
    return InputError(tr("'{key}' is out of range.", key=key))


def read_format(data: Mapping[str, Any], ours: int) -> int:
    """The file's format, which must not be newer than `ours`."""
    found = field(data, "format", int)
    if found > ours:
        raise InputError(
            tr(
                "The file is in format {found}, which is newer than this Grid Studio's format "
                "{ours}. Update Grid Studio to open it.",
                found=found,
                ours=ours,
            )
        )
    return found


def pack(array: Array) -> str:
    """An array that is too long to read, as base64 of its little-endian bytes under zlib."""
    raw = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    data, deflater, pieces = raw.view(np.uint8).reshape(-1), zlib.compressobj(1), []
    for begin in range(0, len(data), _PACKED_AT_ONCE):
        if begin:
            stop_if_cancelled()
        pieces.append(deflater.compress(data[begin : begin + _PACKED_AT_ONCE].data))
    return base64.encodebytes(b"".join([*pieces, deflater.flush()])).decode()


def unpack(data: Mapping[str, Any], key: str, dtype: DTypeLike, count: int) -> Array:
    """The `count` items that `pack` wrote under `key`."""
    stored = np.dtype(dtype).newbyteorder("<")
    text, size = field(data, key, str), count * stored.itemsize
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.b64decode(text), size + 1)
    except (ValueError, zlib.error):
        raw = b""
    if len(raw) != size or not inflater.eof:
        raise damaged(key)
    return np.frombuffer(raw, stored)


def damaged(key: str) -> InputError:
    return InputError(
        tr("The packed '{key}' data is damaged, or was made for a map of another size.", key=key)
    )
