"""What a run adds to any picture of states: the agent, its trail, the route and overlays."""

from abc import ABC, abstractmethod
from collections.abc import Container
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import Key, write
from gridstudio.drawing.grid.glyphs import draw_head, head_shape
from gridstudio.drawing.grid.icons import CENTRE
from gridstudio.drawing.scene import Accents
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.runs.snapshot import Route, Snapshot

_TRAIL = 40
_LEAP = 3.5  # in widths of a state; a longer step is a fall or a jump
_MOST_SHAPES = 80
_MOST_LINKS = 400
_MOST_BENDS = 150
MOST_SEGMENTS = 800  # a line of more is drawn as a tint
_OVERLAY_COLOURS = ("#00a3a3", "#c79100")  # after the style's own


def cell_outline(rect: QRectF) -> QPainterPath:
    """A path along the border of a cell, or around one that is too small for that."""
    inset = min(0, rect.width() / 2 - 3)
    path = QPainterPath()
    path.addRoundedRect(rect.adjusted(inset, inset, -inset, -inset), 2, 2)
    return path


class Placement(ABC):
    """Where a picture puts states and actions."""

    size: float  # about the width of a state, in pixels
    bounds: QRectF

    @abstractmethod
    def middles(self, states: Ints) -> Floats:
        """The x and y of these states' middles, as (states, 2)."""

    @abstractmethod
    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        """The outline of an action, if the picture shows actions, or else of its state."""

    def tint(self, painter: QPainter, states: Ints, strengths: Floats, colour: QColor) -> None:
        for index in np.argsort(-strengths)[: 4 * _MOST_SHAPES]:
            painter.fillPath(self.outline(int(states[index])), faded(colour, strengths[index]))

    def teleports(self, states: Ints) -> Mask:
        return np.zeros(len(states), bool)

    def middle(self, state: int) -> QPointF:
        return QPointF(*self.middles(np.array([state]))[0])

    def near(self, states: Ints) -> Ints:
        """The indices of the states that may be in view."""
        x, y = self.middles(states).T
        box = self.bounds.adjusted(-self.size, -self.size, self.size, self.size)
        return np.flatnonzero(
            (x >= box.left()) & (x <= box.right()) & (y >= box.top()) & (y <= box.bottom())
        )


def _points(middles: Floats) -> list[QPointF]:
    return [QPointF(x, y) for x, y in middles.tolist()]


def _paint_line(
    painter: QPainter,
    places: Placement,
    states: Ints,
    colour: str,
    width: float,
    dashed: bool = False,
    edge: str | None = None,
    shift: float = 0,
    lift: float = 0,
) -> None:
    """Draw a line through states, with an arrowhead. It breaks off at each teleport.

    An `edge` of another colour lets it show on a heatmap. It is moved down and right by `shift`.
    If the painter is raised by `lift` to clear numbers, the arrowhead keeps clear of them too.
    """
    middles, leaps = places.middles(states) + shift, places.teleports(states[:-1])
    if places.size < 2 and not leaps.any():
        # Bends of a pixel or two would only thicken it.
        every = int(5 / places.size)
        middles = np.vstack([middles[:-1:every], middles[-1:]])
        leaps = leaps[::every]
    steps = np.diff(middles, axis=0)
    kept = np.ones(len(middles), bool)
    kept[1:-1] = np.abs(np.diff(steps, axis=0)) @ (1, 1) > 1e-6
    if dashed and kept.sum() > _TRAIL and places.size > 4:
        _paint_steps(painter, places, states, pen(colour, max(width / 2, 1.5), dashed))
        return
    if kept.sum() > MOST_SEGMENTS:
        strengths = np.full(len(states), 0.55 if places.size > 4 else 1)
        places.tint(painter, states, strengths, QColor(colour))
        return
    breaks = np.flatnonzero(leaps) + 1
    kept[breaks] = kept[breaks - 1] = True
    for part, corners in zip(np.split(middles, breaks), np.split(kept, breaks), strict=True):
        points = _points(part[corners])
        last = QLineF(*points[-2:]) if len(points) > 1 else QLineF()
        head = QPainterPath()
        if last.length():
            towards = (last.p2() - last.p1()) / last.length()
            tip = last.p2() - towards * (places.size * 0.36 - 1.7 * lift * towards.y())
            points[-1] = tip - towards * width * 2
            head.addPolygon(head_shape(tip, towards, width * 3))
            head.closeSubpath()
        if edge:
            _stroke(painter, points, pen(edge, width + (2 if places.size > 10 else 1)))
            painter.strokePath(head, pen(edge, 2))
        painter.fillPath(head, QColor(colour))
        _stroke(painter, points, pen(colour, width, dashed))


def _paint_steps(painter: QPainter, places: Placement, states: Ints, stroke: QPen) -> None:
    """Draw each step of a long walk once, however often it was taken. Leaps are left out."""
    near = places.near(states[:-1])
    near = near[~places.teleports(states[near])]
    ends = np.stack([places.middles(states[near]), places.middles(states[near + 1])], axis=1)
    steps = np.unique(np.sort(ends @ (1, 1j), axis=1), axis=0)
    steps = steps[np.abs(steps[:, 1] - steps[:, 0]) <= _LEAP * places.size]
    painter.save()
    painter.setPen(stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(steps) <= _MOST_BENDS)
    painter.drawLines([QLineF(a.real, a.imag, b.real, b.imag) for a, b in steps.tolist() if a != b])
    painter.restore()


def _stroke(painter: QPainter, points: list[QPointF], stroke: QPen) -> None:
    if len(points) <= _MOST_BENDS:
        painter.setPen(stroke)
        painter.drawPolyline(points)
        return
    # Qt takes far longer over one long smooth line than over its pieces, drawn roughly.
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.save()
    painter.setPen(stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawLines(list(map(QLineF, points, points[1:])))
    painter.restore()


def _line_width(places: Placement) -> float:
    return min(max(places.size * 0.1, 1.8), 4.5)


def paint_route(
    painter: QPainter,
    places: Placement,
    route: Route,
    style: Style,
    lane: float = 0,
    lift: float = 0,
) -> None:
    """Draw a route. Racers each keep to a `lane`, so many widths of the line from the middle."""
    width, states = _line_width(places), route.states
    line = partial(
        _paint_line, painter, places, width=width, edge=style.paper, shift=lane * width, lift=lift
    )
    if route.loop_from is None:
        line(states, style.route)
        return
    line(states[: route.loop_from + 1], style.route)
    loop = states[route.loop_from :]
    if len(loop) > 2:
        line(np.append(loop, loop[0]), style.warning)
        return
    # A step in place, or there and back, would hide itself: it is drawn as a ring.
    span = QLineF(places.middle(loop[0]), places.middle(loop[-1]))
    radius = max(places.size * 0.3, 6)
    painter.save()
    painter.translate(span.center())
    painter.rotate(-span.angle())
    painter.setPen(pen(style.warning, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    reach = span.length() / 2 + radius
    painter.drawRoundedRect(QRectF(-reach, -radius, 2 * reach, 2 * radius), radius, radius)
    for way in (1, -1):
        tip = QPointF(way * width * 2, -way * radius)
        draw_head(painter, tip, QPointF(way, 0), width * 3, QColor(style.warning))
    painter.restore()


def agent_place(places: Placement, snapshot: Snapshot, glide: float) -> QPointF:
    assert snapshot.agent is not None
    here = places.middle(snapshot.agent)
    if glide >= 1 or len(snapshot.trail) < 2:
        return here
    return QLineF(places.middle(snapshot.trail[-2]), here).pointAt(glide * glide * (3 - 2 * glide))


def paint_trail(
    painter: QPainter, places: Placement, snapshot: Snapshot, glide: float, style: Style
) -> None:
    """Draw the agent's latest steps, fading with age. A leap, such as a fall, is thin."""
    if snapshot.agent is None:
        return
    states = snapshot.trail[-_TRAIL:-1]
    points = [*_points(places.middles(states)), agent_place(places, snapshot, glide)]
    teleports, drawn = places.teleports(states), set()
    for age in range(1, len(points)):
        step = QLineF(points[-age - 1], points[-age])
        ends = frozenset((step.p1().toTuple(), step.p2().toTuple()))
        if len(ends) == 2 and ends not in drawn and not teleports[-age]:
            drawn.add(ends)
            width = 1 if step.length() > _LEAP * places.size else max(2, 0.13 * places.size)
            stroke = pen(faded(style.agent, 0.75 * (1 - age / _TRAIL) ** 2), width)
            stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(stroke)
            painter.drawLine(step)


def paint_ring(painter: QPainter, outline: QPainterPath, colour: str, style: Style) -> None:
    """Draw an outline, edged with the paper's colour so that it shows on any other."""
    painter.strokePath(outline, pen(style.paper, 3.6))
    painter.strokePath(outline, pen(colour, 2.2))


def overlay_colour(index: int, style: Style) -> str:
    return (style.overlay, *_OVERLAY_COLOURS)[index % 3]


def paint_overlays(
    painter: QPainter,
    places: Placement,
    overlays: tuple[Overlay, ...],
    style: Style,
    on_heat: bool,
    kinds: Container[OverlayStyle] = tuple(OverlayStyle),
) -> None:
    """Draw the overlays of some kinds. A heatmap gets only those on actions, as rings."""
    for index, each in enumerate(overlays):
        colour, states = overlay_colour(index, style), each.states
        if not len(states) or each.style not in kinds or (on_heat and not _on_actions(each)):
            continue
        strengths = (
            np.ones(len(states))
            if each.strengths is None
            else np.nan_to_num(each.strengths).clip(0, 1)
        )
        if each.style is OverlayStyle.PATH:
            _paint_line(painter, places, states, colour, 0.8 * _line_width(places), dashed=True)
        elif each.style is OverlayStyle.LINKS:
            _paint_links(painter, places, each, strengths, colour)
        elif each.style is OverlayStyle.GLOW and not on_heat:
            places.tint(painter, states, 0.65 * np.sqrt(strengths), QColor(colour))
        else:
            _paint_outlines(painter, places, each, strengths, colour, style, on_heat)


def _on_actions(overlay: Overlay) -> bool:
    return overlay.actions is not None and overlay.style not in (
        OverlayStyle.PATH,
        OverlayStyle.LINKS,
    )


def _paint_links(
    painter: QPainter, places: Placement, overlay: Overlay, strengths: Floats, colour: str
) -> None:
    assert overlay.targets is not None
    near = places.near(overlay.states)
    near = near[np.argsort(-strengths[near])[:_MOST_LINKS]]
    ends = np.hstack([places.middles(overlay.states[near]), places.middles(overlay.targets[near])])
    # Links on the same spot are drawn once, as thick as the strongest.
    widths = dict(zip(map(tuple, ends[::-1].tolist()), strengths[near][::-1].tolist(), strict=True))
    for line, strength in widths.items():
        width = 1 + 1.6 * _line_width(places) * strength
        painter.setPen(pen(faded(colour, 0.75), width if width > 1.4 else 1))
        painter.drawLine(QLineF(*line))


def _paint_outlines(
    painter: QPainter,
    places: Placement,
    overlay: Overlay,
    strengths: Floats,
    colour: str,
    style: Style,
    on_heat: bool,
) -> None:
    near = places.near(overlay.states)
    if len(near) > _MOST_SHAPES and not on_heat and overlay.style is OverlayStyle.OUTLINE:
        places.tint(painter, overlay.states, np.full(len(strengths), 0.5), QColor(colour))
        return
    if overlay.style is OverlayStyle.GLOW:
        near = near[np.argsort(-strengths[near])]
    radius = min(max(places.size * 0.17, 6.5), 11)
    painter.setFont(style.font(radius * 1.35, bold=True))
    # The first is drawn last, so that it lies on top.
    for index in near[: 9 if overlay.style is OverlayStyle.RANKED else _MOST_SHAPES][::-1].tolist():
        action = None if overlay.actions is None else int(overlay.actions[index])
        outline = places.outline(int(overlay.states[index]), action)
        opacity = strengths[index] ** 0.5 if overlay.style is OverlayStyle.GLOW else 1
        painter.strokePath(outline, pen(faded(colour, opacity), 2))
        if overlay.style is OverlayStyle.RANKED and not on_heat:
            box = QRectF(-radius, -radius, 2 * radius, 2 * radius)
            box.moveTopRight(outline.boundingRect().topRight())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(box)
            write(painter, box, str(index + 1), style.paper)


def _sample(kind: OverlayStyle | None, colour: str, painter: QPainter) -> None:
    painter.setPen(pen(colour, 0.2, dashed=kind is OverlayStyle.PATH))
    painter.setBrush(faded(colour, 0))
    if kind is OverlayStyle.GLOW:
        painter.fillRect(QRectF(0, 0, 1, 1), faded(colour, 0.6))
    elif kind is OverlayStyle.OUTLINE:
        painter.drawRect(QRectF(0.1, 0.1, 0.8, 0.8))
    elif kind is OverlayStyle.RANKED:
        painter.setBrush(QColor(colour))
        painter.drawEllipse(CENTRE, 0.4, 0.4)
    else:
        painter.drawLine(QLineF(-0.1, 0.5, 1.1, 0.5))


def run_keys(snapshot: Snapshot, style: Style, on_heat: bool) -> list[Key]:
    keys = [
        Key(
            overlay.label[:1].lower() + overlay.label[1:],
            partial(
                _sample,
                OverlayStyle.OUTLINE if on_heat else overlay.style,
                overlay_colour(index, style),
            ),
        )
        for index, overlay in enumerate(snapshot.overlays)
        if not on_heat or _on_actions(overlay)
    ]
    if snapshot.route is not None and not on_heat:
        loops = snapshot.route.loop_from is not None
        label = tr("the greedy route loops") if loops else tr("greedy route")
        key = Key(label, partial(_sample, None, style.warning if loops else style.route))
        keys.insert(0 if loops else len(keys), key)
    return keys


def paint_accents(painter: QPainter, places: Placement, accents: Accents, style: Style) -> None:
    """Draw the accents, but for flagged states, which each picture draws itself."""
    breakpoints = np.array(accents.breakpoints, int)
    radius = min(max(places.size * 0.11, 3), 7)
    for state in breakpoints[places.near(breakpoints)][:_MOST_SHAPES].tolist():
        corner = places.outline(state).boundingRect().bottomLeft()
        painter.setPen(pen(style.paper, 1))
        painter.setBrush(QColor(style.warning))
        painter.drawEllipse(corner + QPointF(1, -1) * (radius + 1), radius, radius)
    if accents.hover is not None:
        painter.strokePath(places.outline(accents.hover), pen(faded(style.ink, 0.75), 1.5))
    for state, action in accents.highlight[:_MOST_SHAPES]:
        paint_ring(painter, places.outline(state, action), style.overlay, style)
