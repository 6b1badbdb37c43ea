"""The geometry of a table MDP's graph in one pane: its states, action nodes, arrows and labels."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont

from gridstudio.core.arrays import Array
from gridstudio.drawing.graph.labels import Label, Room, outcome_text
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.routing import ActionNode, Arrow, along, beside, route_actions
from gridstudio.drawing.style import Style
from gridstudio.drawing.wrapping import in_two_lines, size_of, wrapped
from gridstudio.world.table import Positions

# Where the start's badge and the agent sit on a state's rim.
BADGE, AGENT = -0.84 - 0.84j, 0.82 - 0.82j
_SMALLEST = 10  # the size of text, in pixels
_PIXELS_A_LABEL = 2300  # with less room than this, labels of a kind are not even tried
_MOST_LABELS = 120


class Part(NamedTuple):
    """A state, one of its actions, or one of that action's transitions."""

    state: int
    action: int | None = None
    row: int | None = None


class Wiring(NamedTuple):
    nodes: list[ActionNode]
    labels: list[Label]
    font: QFont
    complete: bool  # whether nothing has been left out


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


class Diagram:
    def __init__(self, graph: StateGraph, bounds: QRectF, style: Style, valued: bool) -> None:
        """`valued` says that each state is to show a number."""
        bounds = QRectF(bounds.topLeft(), bounds.size().expandedTo(QSizeF(1, 1)))
        self.graph, self.bounds, self._style = graph, bounds, style
        self._world = world = graph.world
        self._names = world.state_names
        self._largest = min(0.08 * min(bounds.width(), bounds.height()), 3.5 * style.text_size)
        margin = max(self._largest, 8) + 3
        self._field = bounds.adjusted(margin, margin, -margin, -margin)
        self.middles = self._place_states()
        spacing = self._spacing()
        self.radius = float(max(5, min(0.25 * spacing, self._largest)))
        # States in one row have all the room above and below it.
        share = 0.55 if np.ptp(self.middles.imag) < 2 * self.radius else 0.3
        self.reach = float(max(9, min(share * spacing, 0.7 * self._largest + 10)))
        self.dot = float(np.clip(0.15 * self.radius, 2.6, 5.5))
        names = [world.state_label(state) for state in range(graph.states)]
        self.name_font, self.inner_names = self._fit_inside(names, valued)
        self._outer = [] if self.inner_names else [self._wrap(n, self.name_font) for n in names]
        self._drawn = np.flatnonzero(world.transitions["probability"] > 0)
        # Where most moves pay nothing, no label says so.
        self._zeros = 2 * int(np.count_nonzero(graph.edges["reward"])) >= len(graph.edges)
        nodes = self._route(self._drawn)
        room = self._room(nodes, [])
        boxes = (room.for_state(s, size_of(n, self.name_font)) for s, n in enumerate(self._outer))
        self.names = [Label(n, box) for n, box in zip(self._outer, boxes, strict=True) if box]
        self._wirings: dict[int | None, Wiring] = {None: self._label(nodes)}

    def wiring(self, focus: int | None = None) -> Wiring:
        """What is drawn between the states. That of a state in focus has only its own actions."""
        if focus not in self._wirings:
            every = self._wirings[None]
            nodes = [node for node in every.nodes if node.state == focus]
            if every.complete:
                labels = [label for label in every.labels if label.node in nodes]
                self._wirings[focus] = Wiring(nodes, labels, every.font, True)
            else:
                self._wirings[focus] = self._label(nodes, all_or_none=False)
        return self._wirings[focus]

    def part_at(self, at: complex) -> Part | None:
        """What is drawn at a point."""
        gaps = np.abs(self.middles - at)
        if gaps.min() <= self.radius + 2:
            return Part(int(gaps.argmin()))
        nodes, labels = self.wiring()[:2]
        for label in labels:
            if label.node and label.box.contains(point(at)):
                return Part(label.node.state, label.node.action, label.row)
        found: list[tuple[float, Part]] = []
        for node in nodes:
            part = Part(node.state, node.action)
            found.append((abs(node.at - at) - self.dot - 4, part))
            found.append((np.abs(along(node.stem, 24) - at).min(), part))
            for row, curve in node.arrows:
                found.append((np.abs(along(curve, 64) - at).min(), part._replace(row=row)))
        gap, nearest = min(found, key=lambda each: each[0], default=(np.inf, None))
        return nearest if gap < 5 else None

    def position_at(self, at: complex) -> tuple[float, float]:
        """The position, as a world keeps it, of a state that is to be drawn at a point."""
        field = self._field
        x = (at.real - field.x()) / max(field.width(), 1)
        y = (at.imag - field.y()) / max(field.height(), 1)
        return round(min(max(float(x), 0), 1), 3), round(min(max(float(y), 0), 1), 3)

    def positions(self) -> Positions:
        """The positions that would keep every state where it is drawn."""
        return dict(zip(self._names, map(self.position_at, self.middles.tolist()), strict=True))

    def _place_states(self) -> Array:
        graph, field, placed = self.graph, self._field, self._world.positions
        corner, size = np.array(field.topLeft().toTuple()), np.array(field.size().toTuple()).clip(1)
        # Loops stand outside their states, so a side that has some needs room for them.
        shares = graph.positions
        looped = shares[graph.edges["state"][graph.edges["state"] == graph.edges["next_state"]]]
        room = np.array([0.13, 0.11]) if graph.states <= 12 else 0.04
        low = np.where((looped < 0.15).any(axis=0), room, 0.03)
        high = np.where((looped > 0.85).any(axis=0), room, 0.03)
        if np.ptp(shares[:, 1]) == 0 and graph.states > 4:
            low = high = np.zeros(2)
        shares = low + shares * (1 - low - high)
        known = np.array([name in placed for name in self._world.state_names])
        for state in np.flatnonzero(known):
            shares[state] = placed[self._world.state_names[state]]
        spots = np.stack(np.meshgrid(*[np.linspace(0.05, 0.95, 13)] * 2), axis=-1).reshape(-1, 2)
        for state in np.flatnonzero(~known) if known.any() else ():
            gaps = np.linalg.norm(spots[:, None] - shares[known], axis=-1).min(axis=1)
            shares[state], known[state] = spots[gaps.argmax()], True
        # No two may coincide, or the arrows between them would be taken for loops.
        return np.asarray((corner + shares * size) @ (1, 1j) + 1e-6 * np.arange(graph.states))

    def _spacing(self) -> float:
        """The usual distance between neighbours. Two states that are close shrink no others."""
        gaps = np.abs(self.middles[:, None] - self.middles)
        np.fill_diagonal(gaps, max(self.bounds.width(), 1))
        return float(np.median(gaps.min(axis=1)))

    def _fit_inside(self, names: list[str], valued: bool) -> tuple[QFont, list[tuple[str, ...]]]:
        """The font of the states' names, and their lines if all fit in their circles."""
        style = self._style
        for size in range(style.text_size + 1, _SMALLEST - 1, -1):
            font, number = style.font(size, bold=True), 1.1j * size if valued else 0

            def fits(lines: tuple[str, ...], font: QFont = font, number: complex = number) -> bool:
                return (
                    abs(size_of(lines, font) + number - 0.5j * font.pixelSize())
                    <= (2 * self.radius - 2)
                    and (size_of(lines, font) + number).imag <= 2 * self.radius - 3
                )

            ways = [next(filter(fits, [(name,), in_two_lines(name, font)]), ()) for name in names]
            if all(ways):
                return font, ways
        crowded = self.radius < 1.3 * style.text_size
        return style.font(max(style.text_size - crowded, _SMALLEST), bold=True), []

    def _wrap(self, name: str, font: QFont) -> tuple[str, ...]:
        return wrapped(name, font, max(8 * font.pixelSize(), 0.22 * self.bounds.width()))

    def _route(self, chosen: Array) -> list[ActionNode]:
        world, font = self._world, self._style.font()
        names = {
            action: size_of(self._wrap(world.action_label(action), font), font)
            for action in np.unique(world.transitions["action"][chosen]).tolist()
        }
        sizes = self.radius, self.reach, names
        return route_actions(
            world.transitions, chosen, self.middles, *sizes, self.bounds, self._reserved()
        )

    def _reserved(self) -> Array:
        """Points that arrows had better avoid: the badges, and where names are likely to go."""
        points = [self.middles[list(self._world.starts[:40])] + BADGE * self.radius]
        centre = self.middles.mean() - 1j
        for middle, lines in zip(self.middles, self._outer, strict=False):
            size = size_of(lines, self.name_font)
            way = 1j if middle.imag > centre.imag else -1j
            place = middle + way * (self.radius + 2) + beside(way, size / 2)
            points.append(place + np.arange(-size.real / 2, size.real / 2, 6))
        return np.concatenate(points)

    def _room(self, nodes: Sequence[ActionNode], labels: Sequence[Label]) -> Room:
        room = Room(self.bounds, self.middles, self.radius, nodes)
        for state in self._world.starts[:40]:
            room.block(self.middles[state] + BADGE * self.radius, (1 + 1j) * self.badge / 2)
        for middle in self.middles[~self.graph.terminal] if self.radius > 20 else ():
            room.block(middle + AGENT * self.radius, 0.27 * (1 + 1j) * self.radius)
        for label in labels:
            room.keep(label.box)
        return room

    @property
    def badge(self) -> float:
        """The side of a start's badge."""
        return min(max(self.radius * 0.6, 9), 20)

    def _label(self, nodes: list[ActionNode], all_or_none: bool = True) -> Wiring:
        """Label the actions and arrows, in smaller type if that is what it takes."""
        rows, size = self._world.transitions, self._style.text_size
        arrows = [(node, arrow) for node in nodes for arrow in node.arrows]
        usual = Counter(rows["reward"][self._drawn].tolist())
        arrows = [each for each in arrows if outcome_text(rows[each[1].row], self._zeros)]
        arrows.sort(key=lambda each: usual[rows["reward"][each[1].row]])
        wanted = len(nodes) + len(arrows)
        most = min(self.bounds.width() * self.bounds.height() / _PIXELS_A_LABEL, _MOST_LABELS)
        if all_or_none and wanted > most:
            # Of too many, only rewards that stand out are told, and names if there is room.
            rare = [each for each in arrows if usual[rows["reward"][each[1].row]] <= 3]
            arrows = rare if len(rare) <= 8 else []
        named = nodes if len(nodes) + len(arrows) <= most or not all_or_none else []
        items = [*((node, None) for node in named), *arrows][:_MOST_LABELS]
        tried = []
        for each in sorted({size, max(size - 1, _SMALLEST), min(size, _SMALLEST)}, reverse=True):
            font, room = self._style.font(each), self._room(nodes, self.names)
            labels = [self._place(*item, font, room) for item in items]
            tried.append((labels.count(None) - 0.6 * each, font, room, labels))
            if all(labels):
                break
        _, font, room, labels = min(tried, key=lambda each: each[0])
        # A few labels may as well interrupt an arrow. If many must, none could be told apart.
        if not all_or_none or labels.count(None) <= 0.3 * len(items):
            room.crossing = 30
            labels = [
                label or self._place(*item, font, room)
                for label, item in zip(labels, items, strict=True)
            ]
        elif len(named) > 16:
            labels = labels[len(named) :]
        placed = list(filter(None, labels))
        return Wiring(nodes, placed, font, len(placed) == wanted)

    def _place(
        self, node: ActionNode, arrow: Arrow | None, font: QFont, room: Room
    ) -> Label | None:
        """Find room for an action's name, or for the label of one of its arrows."""
        if arrow is None:
            name = self._world.action_label(node.action)
            whole = self._wrap(name, font)
            ways = [whole] if len(whole) > 1 else [whole, in_two_lines(name, font)]
            # One that is to lie over arrows hides fewer if it is narrow.
            for lines in ways if np.isinf(room.crossing) else ways[::-1]:
                if box := room.for_action(node, size_of(lines, font)):
                    return Label(lines, box, node)
            return None
        text = outcome_text(self._world.transitions[arrow.row], self._zeros)
        for lines in dict.fromkeys([(text,), tuple(text.split())]):
            if box := room.for_outcome(node, arrow, size_of(lines, font)):
                return Label(lines, box, node, arrow.row)
        return None
