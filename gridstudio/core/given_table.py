"""The value of a parameter whose choice is a table of the user's, such as an initial Q.

It reads as a word, "table" or "matrix", and carries its numbers. So they go wherever parameters
go: into experiments, other processes and the window's setups.
"""

import base64
import math
import zlib
from typing import TYPE_CHECKING, Any, ClassVar, Self

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_OUTCOMES
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.core.arrays import Floats

TABLE, MATRIX = "table", "matrix"


class GivenTable(str):
    """Finite numbers by state, or by state and action, which are never changed."""

    __slots__ = ("entries",)
    word: ClassVar[str] = TABLE
    entries: "Floats"

    def __new__(cls, entries: "Floats") -> Self:
        given = super().__new__(cls, cls.word)
        given.entries = entries.astype(float)
        given.entries.flags.writeable = False
        return given

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.entries,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GivenTable):
            return other == self.word
        ours, theirs = self.entries, other.entries
        return ours is theirs or (ours.shape == theirs.shape and bool((ours == theirs).all()))

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def stored(self) -> str:
        """Its text in a file: the word, its shape, and its little-endian bytes under zlib."""
        packed = base64.encodebytes(zlib.compress(self.entries.astype("<f8").tobytes(), 1))
        return f"{self.word} {'x'.join(map(str, self.entries.shape))}\n{packed.decode()}"

    @classmethod
    def from_stored(cls, text: str) -> Self:
        import numpy as np

        size, _, packed = text.removeprefix(f"{cls.word} ").partition("\n")
        try:
            shape = tuple(map(int, size.split("x")))
            if len(shape) <= 2 and min(shape) > 0 and math.prod(shape) <= MAX_OUTCOMES:
                inflater = zlib.decompressobj()
                raw = inflater.decompress(base64.b64decode(packed), 8 * math.prod(shape) + 1)
                entries = np.frombuffer(raw, "<f8").reshape(shape)
                if inflater.eof and np.isfinite(entries).all():
                    return cls(entries)
        except (ValueError, zlib.error):
            pass
        raise InputError(tr("A stored table of a parameter is damaged."))


class GivenMatrix(GivenTable):
    """The user's features, as (states, features)."""

    __slots__ = ()
    word = MATRIX
