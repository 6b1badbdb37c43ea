"""Features of states, for values that are linear in a few weights.

Each layer, a set of flowers and keys, has features of its own. A state in which no agent acts has
none, and so is worth 0 whatever the weights.
"""

import itertools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.arrays import Floats, Ints, aligned_zeros
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_features
from gridstudio.core.text import tr
from gridstudio.mdp.layout import Layout
from gridstudio.mdp.model import Mdp

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Unless the user says otherwise, an axis is cut into so many groups, and tiles.
_GROUPS_ALONG, _TILES_ALONG = 10, 5


@dataclass(frozen=True, eq=False)
class Features:
    """A matrix of (states, `count`), as the same number of entries for each state.

    `ids` names the feature of each of `values`. If it has one column, a state's features are
    consecutive, and that is the first. If `values` has one column, they all have that value.
    """

    ids: Ints
    values: Floats
    count: int

    @property
    def active(self) -> int:
        """The number of entries that a state has."""
        return int(max(self.ids.shape[1], self.values.shape[1]))

    def times(self, weights: Floats, states: Ints | None = None) -> Floats:
        """Return the estimates of some states, or all, for weights by feature and column."""
        ids, values = self.ids, self.values
        if states is not None:
            ids, values = ids.take(states, axis=0), values.take(states, axis=0)
        if ids.shape[-1] == 1 and values.shape[-1] == self.count:
            return values @ weights
        total = np.zeros((*values.shape[:-1], weights.shape[1]))
        values = self._spread(values)
        for slot in range(self.active):
            own = ids[..., 0] + slot if ids.shape[-1] == 1 else ids[..., slot]
            total += values[..., slot, None] * weights.take(own, axis=0)
        return total

    def ids_of(self, states: Ints | int) -> Ints:
        """Return the feature of each of these states' entries."""
        ids: Ints = self.ids[states].astype(int)
        return ids + np.arange(self.active) if self.ids.shape[1] == 1 else ids

    def values_of(self, states: Ints | int) -> Floats:
        """Return the value of each of these states' entries."""
        return self._spread(self.values[states])

    def _spread(self, values: Floats) -> Floats:
        return np.broadcast_to(values, (*values.shape[:-1], self.active))

    def matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        states, active = len(self.values), self.active
        rows = self._spread(self.values).flatten(), self.ids_of(np.arange(states)).flatten()
        matrix = csr_array((*rows, np.arange(states + 1) * active), shape=(states, self.count))
        matrix.eliminate_zeros()
        return matrix


def layout_of(mdp: Mdp) -> Layout:
    return mdp.layout or Layout(mdp.states)


def one_hot(mdp: Mdp) -> Features:
    """A feature for each state: the table."""
    ids = np.arange(mdp.states, dtype=np.uint32)[:, None]
    return Features(ids, mdp.playing[:, None].astype(float), mdp.states)


def groups(mdp: Mdp, block: int) -> Features:
    """A feature for each block of `block` places a side, and then for each painted group."""
    layout = layout_of(mdp)
    indices, lengths = layout.positions(mdp.playing)
    widths = _widths(lengths, block, _GROUPS_ALONG, 2)
    shape = tuple(-(-lengths // widths))
    check_features(mdp.states, count := math.prod(map(int, shape)))
    ids = np.ravel_multi_index(tuple((indices // widths).T), shape)
    if layout.groups is not None:
        ids = np.where(layout.groups > 0, layout.groups.astype(int) + count - 1, ids)
        count += int(layout.groups.max())
    return _binary(mdp, ids[:, None], count)


def tiles(mdp: Mdp, block: int, tilings: int) -> Features:
    """Several sets of blocks, each shifted by 1, 3, 5... parts of a tile along the axes."""
    indices, lengths = layout_of(mdp).positions(mdp.playing)
    widths = _widths(lengths, block, _TILES_ALONG, 3)
    shape = tuple((lengths + widths - 2) // widths + 1)
    each = math.prod(map(int, shape))
    check_features(mdp.states * tilings, each * tilings)
    ids = np.empty((len(indices), tilings), np.int64)
    for tiling in range(tilings):
        shift = tiling * (2 * np.arange(len(lengths)) + 1) % tilings * widths // tilings
        tile = np.ravel_multi_index(tuple(((indices + shift) // widths).T), shape)
        ids[:, tiling] = tiling * each + tile
    return _binary(mdp, ids, each * tilings)


def polynomial(mdp: Mdp, order: int) -> Features:
    """Every product of at most `order` coordinates on [-1, 1]: 1, x, y, x², xy, y²..."""
    coordinates = 2 * layout_of(mdp).shares(mdp.playing) - 1
    axes = range(coordinates.shape[1])
    count = math.comb(order + len(axes), order)
    check_features(mdp.states * count, count)
    products = (itertools.combinations_with_replacement(axes, each) for each in range(order + 1))
    columns = [coordinates[:, list(each)].prod(axis=1) for each in itertools.chain(*products)]
    return _consecutive(mdp, np.stack(columns, axis=1))


def fourier(mdp: Mdp, order: int) -> Features:
    """cos(π c·x) of coordinates on [0, 1], for each c of whole numbers up to `order`."""
    shares = layout_of(mdp).shares(mdp.playing)
    axes = shares.shape[1]
    check_features(mdp.states * (order + 1) ** axes, (order + 1) ** axes)
    waves = np.indices([order + 1] * axes).reshape(axes, -1)
    angles = aligned_zeros((len(shares), waves.shape[1]))
    for share, wave in zip(shares.T, waves, strict=True):
        angles += share[:, None] * wave
    return _consecutive(mdp, np.cos(np.pi * angles, out=angles))


def from_matrix(mdp: Mdp, matrix: Floats) -> Features:
    """Take a row of features for each state."""
    if matrix.ndim != 2 or len(matrix) != mdp.states:
        raise InputError(
            tr(
                "The matrix of features has {rows:,} rows, and this world has {states:,} states.",
                rows=len(matrix),
                states=mdp.states,
            )
        )
    present = (matrix != 0) & mdp.playing[:, None]
    count, active = matrix.shape[1], max(int(present.sum(axis=1).max()), 1)
    if 2 * active > count:
        return Features(np.zeros((mdp.states, 1), np.uint32), np.where(present, matrix, 0), count)
    states, features = np.nonzero(present)
    slots = np.arange(len(states)) - np.searchsorted(states, states)
    ids, values = np.zeros((mdp.states, active), np.uint32), np.zeros((mdp.states, active))
    ids[states, slots], values[states, slots] = features, matrix[present]
    return Features(ids, values, count)


def from_book(mdp: Mdp) -> Features:
    if (matrix := layout_of(mdp).features) is None:
        raise InputError(tr("This world comes with no features. Choose others."))
    return from_matrix(mdp, matrix)


def usual_block(mdp: Mdp, tiled: bool) -> int:
    """Return the widest side that groups or tiles have, unless the user says otherwise."""
    _, lengths = layout_of(mdp).positions(mdp.playing)
    along, least = (_TILES_ALONG, 3) if tiled else (_GROUPS_ALONG, 2)
    return int(_widths(lengths, 0, along, least).max())


def _widths(lengths: Ints, block: int, along: int, least: int) -> Ints:
    """A block's width on each axis. Unasked, none merges the two values of a yes or no."""
    if block:
        return np.minimum(lengths, block)
    return np.where(lengths > 2, np.maximum(-(-lengths // along), least), 1)


def _binary(mdp: Mdp, ids: Ints, count: int) -> Features:
    """Layers take turns in the ids, so that painting a new group only adds weights at the end."""
    layers = mdp.states // len(ids)
    check_features(mdp.states * ids.shape[1], count * layers)
    by_state = ids * layers + np.arange(layers)[:, None, None]
    values = mdp.playing[:, None].astype(float)
    return Features(by_state.reshape(mdp.states, -1).astype(np.uint32), values, count * layers)


def _consecutive(mdp: Mdp, by_place: Floats) -> Features:
    places, count = by_place.shape
    layers = mdp.states // places
    values = np.tile(by_place, (layers, 1)) if layers > 1 else by_place
    values[~mdp.playing] = 0
    firsts = np.arange(layers, dtype=np.uint32).repeat(places) * np.uint32(count)
    return Features(firsts[:, None], values, count * layers)
