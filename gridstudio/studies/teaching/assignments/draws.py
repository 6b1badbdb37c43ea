"""Random choices that depend on nothing but their key, on every system and in every version."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


class Draws:
    """A stream of choices, made by hashing a key and a counter."""

    def __init__(self, *key: str | int) -> None:
        self._key, self._count = key, 0

    def of(self, *more: str | int) -> "Draws":
        """Return the stream under a longer key. It does not depend on what this one has drawn."""
        return Draws(*self._key, *more)

    def below(self, limit: int) -> int:
        self._count += 1
        digest = sha256(json.dumps([self._key, self._count]).encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """Return so many of the items, or all, in a random order."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]
