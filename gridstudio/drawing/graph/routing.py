"""Where a table MDP's action nodes go, and the arrows from them. Points are complex numbers.

Each action tries many places for its node, and takes the one whose curves are short and keep clear
of the states and of what the others have drawn.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gridstudio.core.arrays import Array, Floats, Ints

_CELL = 7  # pixels to a cell of `_Traffic`
_REACH = np.arange(-3, 4)
_SPREAD = (1 - np.hypot(*np.meshgrid(_REACH, _REACH)).ravel() / 3.6).clip(0) ** 2
_ROUNDS = 3
# What a candidate pays for each pixel of its curves, and for running near what is already drawn.
_LENGTH, _CROWDING = 1.7, 0.9


class Arrow(NamedTuple):
    row: int  # among the world's transitions
    curve: Array  # the four control points of a cubic


@dataclass(frozen=True, eq=False)
class ActionNode:
    state: int
    action: int
    at: complex
    outward: complex  # the direction in which room is left for its name
    stem: Array  # the cubic from its state
    arrows: tuple[Arrow, ...]


def along(curves: Array, count: int) -> Array:
    """So many points along each cubic, from end to end."""
    t = np.linspace(0, 1, count)
    basis = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray((curves[..., None] * basis).sum(axis=-2))


def unit(vectors: Array | complex) -> Array:
    return np.asarray(vectors / (np.abs(vectors) + 1e-9))


def beside(ways: Array | complex, half: complex) -> Array:
    """The offset of a box that lies in these directions from a point, and touches it."""
    across, down = np.clip(2.2 * ways.real, -1, 1), np.clip(2.2 * ways.imag, -1, 1)
    return np.asarray(across * half.real + 1j * down * half.imag)


def _cubic(*points: Array | complex) -> Array:
    return np.stack(np.broadcast_arrays(*points), axis=-1)


def _bowed(start: Array, control: Array, end: Array) -> Array:
    return _cubic(start, (start + 2 * control) / 3, (end + 2 * control) / 3, end)


class _Shapes(NamedTuple):
    """The ways to draw one action, by candidate."""

    dots: Array
    outward: Array
    curves: Array  # (candidates, the stem and each arrow, 4)
    dislike: Floats | float = 0.0


def _loops(middle: complex, radius: float, reach: float, count: int) -> _Shapes:
    """For an action that only comes back: a petal, with the node at its tip."""
    ways = np.tile(-1j * np.exp(2j * np.pi * np.arange(24) / 24), 2)
    lengths = np.repeat([0.85 * reach, 1.2 * reach], 24)
    dots, opening = middle + ways * (radius + lengths), min(0.5, 0.3 * reach / radius)

    def half(side: float) -> Array:
        rim = ways * np.exp(1j * side * opening)
        start, flare = middle + radius * rim, np.exp(0.35j * side) * 0.5 * lengths
        return _cubic(start, start + rim * flare, dots + 0.55j * side * ways * lengths, dots)

    returns = [half(1 + 0.8 * index)[:, ::-1] for index in range(count)]
    return _Shapes(dots, ways, np.stack([half(-1), *returns], axis=1))


def _arcs(middle: complex, target: complex, radius: float, reach: float, mutual: bool) -> _Shapes:
    """For an action with one outcome: an arc through the node. `mutual` if another comes back."""
    way, length = unit(target - middle), abs(target - middle)
    bends = np.array([0, 0.5, 0.85, 1.2, 1.6, 2.1, 2.7, 3.4])
    bends = np.tile(np.concatenate([-bends, bends[1:]]) * min(0.75 * reach, 0.3 * length), 2)
    halfway = 0.47 * length
    forward = np.repeat([halfway, min(0.85 * halfway, radius + 1.8 * reach)], len(bends) // 2)
    dots = middle + way * (forward + 1j * bends)
    before, after = dots - way * 0.42 * forward, dots + way * 0.42 * (length - forward)
    stem = _bowed(middle + radius * unit(before - middle), before, dots)
    arrow = _bowed(dots, after, target + radius * unit(after - target))
    straight = _bowed(middle + radius * way, (middle + radius * way + dots) / 2, dots)
    stem = np.where((bends == 0)[:, None], straight, stem)
    # There and back both keep to their left, so that they never meet and a chain looks regular.
    dislike = np.where(bends >= 0, 2.0 * length, 0) if mutual else 0.0
    dislike += 4000 * (np.abs(bends) / length - 0.25).clip(0) ** 2  # a sharp bend is a kink
    outward = 1j * way * np.where(bends > 0, 1, -1)
    return _Shapes(dots, outward, np.stack([stem, arrow], axis=1), dislike)


def _forks(middle: complex, targets: Array, radius: float, reach: float) -> _Shapes:
    """For an action with several outcomes: a straight stem, and arrows that fan out from it."""
    others = targets[targets != middle] - middle
    turns = np.exp(2j * np.pi * np.arange(24) / 24) * (unit(others.sum()) + 1e-9)
    ways, lengths = np.tile(unit(turns), 3), np.repeat(np.array([1.3, 2, 2.8]) * reach, 24)
    dots, rim = middle + ways * (radius + lengths), middle + ways * radius
    side = np.where((unit(others).sum() / ways).imag > 0, -1, 1)  # the one with fewer targets
    curves, seen = [_bowed(rim, (rim + dots) / 2, dots)], Counter[complex]()
    for target in targets.tolist():
        again = seen[target]
        seen[target] += 1
        if target == middle:
            hand = side * (-1) ** again * (1 + again // 2)
            back = ways * np.exp(1j * hand * min(0.85, 0.7 * reach / radius))
            out = dots + ways * (-0.1 + 0.7j * hand) * (0.4 * lengths + 0.6 * reach)
            end = middle + radius * back
            curves.append(_cubic(dots, out, end + back * 0.6 * lengths, end))
        else:
            leaving = unit(unit(target - dots) + 0.55 * ways) * np.exp(0.6j * again * side)
            control = dots + leaving * 0.4 * (np.abs(target - dots) - radius)
            curves.append(_bowed(dots, control, target + radius * unit(control - target)))
    # An arrow back to the state needs length for its label, so there a short stem saves nothing.
    dislike = 6 * (2 * reach - lengths).clip(0) if seen[middle] else 0.0
    return _Shapes(dots, ways * np.exp(-0.6j * side), np.stack(curves, axis=1), dislike)


class _Traffic:
    """How much has been drawn near each point of a picture."""

    def __init__(self, bounds: QRectF) -> None:
        self._corner = complex(bounds.x(), bounds.y())
        self._cols, self._rows = (int(side / _CELL) + 1 for side in bounds.size().toTuple())
        self._width = self._cols + 8
        self._amounts = np.zeros((self._rows + 8) * self._width)
        self._around = (_REACH[:, None] * self._width + _REACH).ravel()

    def cells(self, points: Array) -> Ints:
        at = (points - self._corner) / _CELL + (0.5 + 0.5j)
        rows, cols = at.imag.clip(0, self._rows), at.real.clip(0, self._cols)
        return np.asarray((rows.astype(int) + 3) * self._width + cols.astype(int) + 3)

    def add(self, cells: Ints, weights: Floats) -> None:
        spread = (weights[:, None] * _SPREAD).ravel()
        np.add.at(self._amounts, (cells[:, None] + self._around).ravel(), spread)

    def met(self, cells: Ints, weights: Floats) -> Floats:
        return np.asarray((self._amounts[cells] * weights).sum(axis=-1))


class _Choice:
    """One action's candidates, each as weighted points, with what it costs by itself."""

    def __init__(
        self, shapes: _Shapes, name: complex, middles: Array, radius: float, bounds: QRectF
    ) -> None:
        self.shapes, count = shapes, len(shapes.dots)
        points = along(shapes.curves, 19)
        lengths = np.abs(np.diff(points)).reshape(count, -1)
        points = ((points[..., 1:] + points[..., :-1]) / 2).reshape(count, -1)
        label = shapes.dots + 7 * shapes.outward + beside(shapes.outward, name / 2)
        label = label[:, None] + np.linspace(-0.5, 0.5, 7) * name.real
        self.points = np.hstack([points, label, shapes.dots[:, None]])
        self.weights = np.hstack([lengths, np.tile([name.real / 5] * 7 + [40], (count, 1))])
        # A curve may touch the states at its ends, and must give the others a wide berth.
        ends = shapes.curves[0, :, ::3].ravel()
        own = np.abs(np.abs(middles[:, None] - ends) - radius).min(axis=1) < 0.01
        depth = np.zeros(self.points.shape)
        centre = self.points.mean()
        near = np.abs(middles - centre) < np.abs(self.points - centre).max() + 2 * radius
        for middle, berth in zip(middles[near], np.where(own, 0, 10)[near], strict=True):
            depth += (radius + berth - np.abs(self.points - middle)).clip(0, 10)
        x, y = self.points.real, self.points.imag
        depth += np.abs(x - x.clip(bounds.left() + 4, bounds.right() - 4))
        depth += np.abs(y - y.clip(bounds.top() + 6, bounds.bottom() - 6))
        squeezed = (radius + 12 - np.abs(shapes.dots[:, None] - middles).min(axis=1)).clip(0)
        self.cost = lengths.sum(axis=1) * _LENGTH + (depth * self.weights).sum(axis=1) * 6
        self.cost += 25 * squeezed + shapes.dislike


def route_actions(
    rows: Array,
    chosen: Ints,
    middles: Array,
    radius: float,
    reach: float,
    names: Mapping[int, complex],
    bounds: QRectF,
    reserved: Array,
) -> list[ActionNode]:
    """Lay out the `chosen` transitions, with their nodes about `reach` from the states' rims.

    `names` are the sizes of the actions' names, and `reserved` are points to keep clear of.
    """
    groups: dict[tuple[int, int], list[int]] = {}
    for row in chosen.tolist():
        groups.setdefault((int(rows["state"][row]), int(rows["action"][row])), []).append(row)
    certain = [group[0] for group in groups.values() if len(group) == 1]
    choices, arcs = [], set(rows[certain][["state", "next_state"]].tolist())
    for (state, action), group in groups.items():
        middle, targets = complex(middles[state]), middles[rows["next_state"][group]]
        if (targets == middle).all():
            shapes = _loops(middle, radius, reach, len(group))
        elif len(group) == 1:
            mutual = (rows["next_state"][group[0]], state) in arcs
            shapes = _arcs(middle, complex(targets[0]), radius, reach, mutual)
        else:
            shapes = _forks(middle, targets, radius, reach)
        choices.append(_Choice(shapes, names[action], middles, radius, bounds))
    picks = _least_crowded(choices, bounds, reserved)
    nodes = []
    for (pair, group), choice, pick in zip(groups.items(), choices, picks, strict=True):
        at, outward, (stem, *curves) = (each[pick] for each in choice.shapes[:3])
        arrows = tuple(map(Arrow, group, curves))
        nodes.append(ActionNode(*pair, complex(at), complex(outward), stem, arrows))
    return nodes


def _least_crowded(choices: list[_Choice], bounds: QRectF, reserved: Array) -> list[int]:
    """Let each action in turn take its best candidate, and then think again."""
    traffic, picks = _Traffic(bounds), [-1] * len(choices)
    traffic.add(traffic.cells(reserved), np.full(len(reserved), 10.0))
    cells = [traffic.cells(choice.points) for choice in choices]
    for _ in range(_ROUNDS):
        for index, choice in enumerate(choices):
            if (pick := picks[index]) >= 0:
                traffic.add(cells[index][pick], -choice.weights[pick])
            costs = choice.cost + _CROWDING * traffic.met(cells[index], choice.weights)
            picks[index] = pick = int(costs.argmin())
            traffic.add(cells[index][pick], choice.weights[pick])
    return picks
