"""The labels of a graph, each placed where it hides no node or other label, and no arrow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gridstudio.core.arrays import Array, Floats
from gridstudio.drawing.graph.routing import ActionNode, Arrow, along, beside, unit
from gridstudio.drawing.numbers import short_number, signed_number
from gridstudio.world.table_rows import NOISY_TRANSITION

_WAYS = np.exp(2j * np.pi * np.arange(16) / 16)
# The points, of 21 along an arrow, that its label may stand at. The best come first.
_ANCHORS = np.array([9, 11, 7, 13, 5, 15, 4, 17])
_POINTS = 48


class Label(NamedTuple):
    lines: tuple[str, ...]
    box: QRectF
    node: ActionNode | None = None  # None for a state's name
    row: int | None = None  # the transition, unless it is a name


def outcome_text(row: np.void, zeros: bool) -> str:
    """A transition's probability, unless it is 1, and its reward.

    A sure reward of 0 is written only with `zeros`. A probability alone would pass for a reward.
    """
    facts = [probability_text(float(row["probability"]))] if row["probability"] < 1 else []
    if noise := row["reward_sd"] if row.dtype == NOISY_TRANSITION else 0:
        facts.append(f"{signed_number(float(row['reward']))}±{noise:.3g}")
    elif zeros or facts or row["reward"]:
        facts.append(signed_number(float(row["reward"])))
    return ", ".join(facts)


def probability_text(probability: float) -> str:
    """Two decimals, and more only where those would read as impossible or certain."""
    if 0.01 <= probability <= 0.99:
        return f"{probability:.2f}".rstrip("0")
    return short_number(probability, 5)


class Room:
    """The free space of a picture, from which labels take theirs one by one."""

    def __init__(
        self, bounds: QRectF, middles: Array, radius: float, nodes: Sequence[ActionNode]
    ) -> None:
        self._bounds, self._middles, self._radius = bounds, middles, radius
        self.crossing = np.inf  # what it costs an action's or an arrow's label to lie over an arrow
        self._boxes = np.empty((0, 2), complex)  # middles and half sizes
        curves = [node.stem for node in nodes]
        rows = [-1] * len(nodes)
        for arrow in (arrow for node in nodes for arrow in node.arrows):
            curves.append(arrow.curve)
            rows.append(arrow.row)
        self._points = along(np.reshape(curves, (-1, 4)), _POINTS).ravel()
        self._rows = np.repeat(rows, _POINTS)
        self._dots = np.array([node.at for node in nodes], complex)
        for curve in curves[len(nodes) :]:
            self.block(curve[3] + 4 * complex(unit(curve[2] - curve[3])), 3.5 + 3.5j)
        for dot in self._dots.tolist():
            self.block(dot, 4.5 + 4.5j)

    def block(self, middle: complex, half: complex) -> None:
        self._boxes = np.vstack([self._boxes, [middle, half]])

    def keep(self, box: QRectF) -> None:
        self.block(complex(*box.center().toTuple()), complex(box.width(), box.height()) / 2)

    def for_state(self, state: int, size: complex) -> QRectF | None:
        """A box beside a state, and nearer to it than to another. It may lie over arrows."""
        gaps = np.repeat([2, 9, 18], len(_WAYS))
        ways = np.tile(_WAYS, 3)
        places = self._middles[state] + (self._radius + gaps) * ways + beside(ways, size / 2)
        rivals = _gaps(places, size / 2, np.delete(self._middles, state)).min(axis=1, initial=1e3)
        costs = gaps - 2 * ways.imag + 3 * (self._radius + gaps + 14 - rivals).clip(0)
        return self._take(places, size, costs, crossing=12 if len(self._dots) > 30 else 30)

    def for_action(self, node: ActionNode, size: complex) -> QRectF | None:
        gaps, ways = np.repeat([6.5, 12], len(_WAYS)), np.tile(_WAYS * node.outward, 2)
        places = node.at + gaps * ways + beside(ways, size / 2)
        rivals = _gaps(places, size / 2, self._dots[self._dots != node.at]).min(axis=1, initial=1e3)
        costs = 2 * gaps + 3 * np.abs(ways - node.outward) + 6 * (gaps + 8 - rivals).clip(0)
        return self._take(places, size, np.where(rivals > gaps, costs, np.inf))

    def for_outcome(self, node: ActionNode, arrow: Arrow, size: complex) -> QRectF | None:
        """A box beside an arrow, or on it where beside it would be no clearer."""
        points = along(arrow.curve, 21)
        normals = 1j * unit(points[_ANCHORS + 1] - points[_ANCHORS - 1])
        if (np.conj(normals[0]) * (points[10] - (points[0] + points[-1]) / 2)).real < 0:
            normals = -normals
        offsets = 2.5 * normals + beside(normals, size / 2)
        places = (points[_ANCHORS] + np.array([offsets, -offsets, 0 * offsets])).ravel()
        costs = (np.array([[0.0], [3], [9]]) + np.arange(len(_ANCHORS))).ravel()
        # On the arrow, it must leave some of each end in sight.
        ends = _gaps(places, size / 2, points[[0, -1]]).min(axis=1)
        costs[-len(_ANCHORS) :][ends[-len(_ANCHORS) :] < 11] = np.inf
        if box := self._take(places, size, costs, own=arrow.row):
            return box
        # The only outcome of an action may as well be told at its node.
        if len(node.arrows) == 1 and (box := self.for_action(node, size)):
            return box
        further = points[_ANCHORS] + np.array([offsets + 7 * normals, -offsets - 7 * normals])
        return self._take(further.ravel(), size, costs[: further.size], own=arrow.row)

    def _take(
        self, places: Array, size: complex, costs: Floats, own: int = -2, crossing: float = 0
    ) -> QRectF | None:
        """Take the cheapest free place. Other arrows than `own` are better kept at a distance."""
        half, bounds = size / 2, self._bounds
        reach = np.abs(places - places.mean()).max() + abs(half) + 8
        near = (np.abs(self._points - places.mean()) < reach) & (self._rows != own)
        gaps = _gaps(places, half, self._points[near])
        clear, hidden = gaps.min(axis=1, initial=8), (gaps < 1).sum(axis=1)
        crossing = crossing or self.crossing
        costs = costs + np.where(hidden, crossing + np.sqrt(hidden), 2.5 * (6 - clear).clip(0))
        apart, halves = places[:, None] - self._boxes[:, 0], half + self._boxes[:, 1]
        taken = (np.abs(apart.real) < halves.real + 2) & (np.abs(apart.imag) < halves.imag)
        costs[taken.any(axis=1)] = np.inf
        costs[_gaps(places, half, self._middles).min(axis=1) < self._radius + 0.5] = np.inf
        for index in np.argsort(costs)[: np.isfinite(costs).sum()]:
            corner = places[index] - half
            if bounds.contains(box := QRectF(corner.real, corner.imag, size.real, size.imag)):
                self.keep(box)
                return box
        return None


def _gaps(places: Array, half: complex, points: Array) -> Floats:
    """The distance from the box at each place to each point."""
    apart = places[:, None] - points
    across, down = np.abs(apart.real) - half.real, np.abs(apart.imag) - half.imag
    return np.asarray(np.hypot(np.maximum(across, 0), np.maximum(down, 0)))
