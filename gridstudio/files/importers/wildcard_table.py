"""Numbers by (action, state, next state), set by entries with wildcards. The last counts."""

import math
from array import array
from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.limits import check_outcomes

ANY = -1
Shape = tuple[int, int, int]


class WildcardTable:
    """Entries are kept as they were given, so "* : * : *" costs nothing until it is needed."""

    def __init__(self) -> None:
        self._ids, self._values = array("q"), array("d")

    def set(self, action: int, state: int, onward: int, value: float) -> None:
        self._ids.extend((action, state, onward))
        self._values.append(value)

    def set_many(
        self, action: int, states: Ints | int, onward: Ints, values: Floats | float
    ) -> None:
        """Set those of many entries that are not 0."""
        *ids, numbers = np.broadcast_arrays(action, states, onward, values)
        check_outcomes(len(self._values) + int(np.count_nonzero(numbers)))
        self._ids.frombytes(np.column_stack(ids)[numbers != 0].astype(np.int64).tobytes())
        self._values.frombytes(numbers[numbers != 0].astype(float).tobytes())

    def at(self, action: Ints, state: Ints, onward: Ints, shape: Shape) -> Floats:
        """Return the numbers at these places, which are 0 where no entry has set them."""
        latest = np.full(len(action), -1)
        for wild, entries, ids in self._by_wildcards():
            keys = _keys(ids, wild, shape)
            order = np.argsort(keys, kind="stable")
            wanted = _keys(np.column_stack([action, state, onward]), wild, shape)
            found = order[np.searchsorted(keys[order], wanted, "right") - 1]
            latest = np.maximum(latest, np.where(keys[found] == wanted, entries[found], -1))
        numbers: Floats = np.append(self._values, 0.0)[latest]
        return numbers

    def nonzero(self, shape: Shape) -> tuple[Ints, Ints, Ints, Floats]:
        """Return the action, state, next state and number of each place that is not 0, by state."""
        values, groups, count = np.array(self._values), [], 0
        for wild, entries, ids in self._by_wildcards():
            keys = np.unique(_keys(ids[values[entries] != 0], wild, shape))
            spread = np.where(wild, shape, 1).tolist()
            count += len(keys) * math.prod(spread)
            check_outcomes(count)
            groups += [(keys, spread)] if len(keys) else []
        places = [np.zeros(0, np.int64)]
        for keys, spread in groups:
            offsets = _keys(np.indices(spread).reshape(3, -1).T, np.zeros(3, bool), shape)
            places.append((keys[:, None] + offsets).ravel())
        pairs, onward = np.divmod(np.unique(np.concatenate(places)), max(shape[2], 1))
        state, action = np.divmod(pairs, max(shape[0], 1))
        numbers = self.at(action, state, onward, shape)
        kept = numbers != 0
        return action[kept], state[kept], onward[kept], numbers[kept]

    def _by_wildcards(self) -> Iterator[tuple[Mask, Ints, Ints]]:
        """Yield each pattern of wildcards that is used, with its entries' indexes and ids."""
        ids = np.array(self._ids, np.int64).reshape(-1, 3)
        patterns = (ids == ANY) @ np.array([1, 2, 4])
        for pattern in np.unique(patterns):
            entries = np.flatnonzero(patterns == pattern)
            yield ids[entries[0]] == ANY, entries, ids[entries]


def _keys(ids: Ints, wild: Mask, shape: Shape) -> Ints:
    """Return one number for each (action, state, next state), with 0 for the `wild` ones."""
    actions, _, states = shape
    keys: Ints = ids @ np.where(wild, 0, [states, actions * states, 1]).astype(np.int64)
    return keys
