"""Where an MDP's states lie. Features and a network's inputs are made from that."""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr


@dataclass(frozen=True, eq=False)
class Layout:
    """A state is a place in a layer, and its id is layer x `places` + place."""

    places: int
    # The positions along each axis. Empty if the places have no coordinates.
    shape: tuple[int, ...] = ()
    # Each place's index on each axis, or -1 if it has none. None if they fill `shape` in order.
    indices: Ints | None = None
    # By place, the group that the user painted, from 1; or 0.
    groups: Ints | None = None
    # The features that come with the world, as (states, features), and where their weights start.
    features: Floats | None = None
    first_weights: Floats | None = None

    def positions(self, playing: Mask) -> tuple[Ints, Ints]:
        """Return the places' indices, as (places, axes), and the length of each axis.

        Axes of one position are left out. A table's reach only as far as the states in which an
        agent acts, so that the ends of a walk shift no group.
        """
        if not self.shape or (self.indices is not None and (self.indices[playing] < 0).any()):
            raise InputError(
                tr(
                    "This needs coordinates for every state, and this world lacks them. "
                    "Use the table, or give a matrix of features."
                )
            )
        if self.indices is None:
            indices, lengths = np.indices(self.shape).reshape(-1, self.places).T, self.shape
        else:
            inside = self.indices[playing] if playing.any() else self.indices
            indices = self.indices.clip(inside.min(axis=0), inside.max(axis=0)) - inside.min(axis=0)
            lengths = indices.max(axis=0) + 1
        kept = np.flatnonzero(np.array(lengths) > 1) if max(lengths) > 1 else [0]
        return indices[:, kept].astype(np.int64), np.array(lengths, np.int64)[kept]

    def shares(self, playing: Mask) -> Floats:
        """Return the places' coordinates scaled to [0, 1], as (places, axes)."""
        indices, lengths = self.positions(playing)
        shares: Floats = indices / np.maximum(lengths - 1, 1)
        return shares

    def inputs(self, playing: Mask) -> Floats:
        """Return each state's coordinates on [-1, 1], then 1 for each thing that it holds."""
        layers = np.arange(len(playing) // self.places)
        bits = layers[:, None] >> np.arange(int(layers[-1]).bit_length()) & 1
        coordinates = np.tile(2 * self.shares(playing) - 1, (len(layers), 1))
        return np.hstack([coordinates, bits.repeat(self.places, axis=0)])
