"""The painted cells of a grid, at any zoom."""

from functools import cached_property, lru_cache, reduce

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.drawing.display import Display, Feature
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.afar import paint_haze
from gridstudio.drawing.grid.geometry import Geometry, holds
from gridstudio.drawing.grid.groups import paint_groups
from gridstudio.drawing.grid.icons import paint_tile
from gridstudio.drawing.grid.lettering import PLAIN, Lettering
from gridstudio.drawing.grid.sheet import Sheet, argb
from gridstudio.drawing.scale import Outlook
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Region
from gridstudio.world.cells import WEIGHTS, Effect, Kind, has_effect, has_variants, kinds_with
from gridstudio.world.grid import GridWorld, Paint
from gridstudio.world.rules import Rules

# Where many cells share a pixel, the last of these wins. Windy floor has a rank of its own.
_WINDY = len(Kind)
_RANKED = (Kind.FLOOR, _WINDY, *sorted(list(Kind)[1:], key=lambda kind: kind.traits.landmark))
_RANKS = np.argsort(_RANKED).astype(np.uint8)
_PAIR_OF_RANKS = np.min_scalar_type(len(_RANKED) ** 2)
_MOST_PINS = 12
_PINNED = 11  # the side of a cell below which a start or a goal is drawn larger than it
_MOST_LINKS = 60
_FIRST_STEPS = 10  # so many steps' rewards fit the colour scale from the start


def ranks_of(cells: Array) -> Array:
    return np.maximum(_RANKS.take(cells["kind"]), cells["wind_strength"] > 0)


class Terrain:
    """A compact copy of what is painted, kept up to date at the cost of each edit alone."""

    def __init__(self, world: GridWorld) -> None:
        self.world = world
        self.ranks = ranks_of(world.cells)
        self.version = 0
        self._pooled: dict[Region, Array] = {}
        self._open: dict[bool, Ints] = {}
        self._found: dict[Kind, Ints] = {}

    def update(self, paint: Paint) -> None:
        before, after = self.ranks[paint.rows, paint.cols], ranks_of(paint.cells)
        self.ranks[paint.rows, paint.cols] = after
        for kind in list(self._found):
            if (before == _RANKS[kind]).any() or (after == _RANKS[kind]).any():
                del self._found[kind]
        self.version += 1
        self._pooled.clear()
        self._open.clear()
        self.__dict__.pop("_goals", None)

    @property
    def playing(self) -> Ints:
        """The cells in which an agent acts."""
        ends = self.ends_on_arriving
        if ends not in self._open:
            closed = Effect.BLOCK, Effect.FALL, *([Effect.END] if ends else [])
            self._open[ends] = np.flatnonzero(~ranks_with(self.ranks, *closed))
        return self._open[ends]

    @property
    def ends_on_arriving(self) -> bool:
        """Whether the agent never acts in a goal or a pit."""
        return self.world.rules.pay == "arriving" and not self.world.rules.endless

    @cached_property
    def _goals(self) -> Array:
        """One goal for each reward that goals have."""
        goals = self.world.cells[np.divmod(self.find(Kind.GOAL), self.world.cols)]
        return np.asarray(goals[np.unique(goals["reward"], return_index=True)[1]])

    def poor_goals(self, cells: Array) -> Mask:
        """Which of these cells are goals that cost more than a step, or lack what others pay."""
        rules, pays = self.world.rules, pays_of(cells, self.world.rules)
        best = pays_of(self._goals, rules).max(initial=-np.inf)
        poor = (pays < min(rules.step_reward, 0)) | ((pays <= 0) & (pays < best))
        return np.asarray(poor & (cells["kind"] == Kind.GOAL))

    def outlook(self) -> Outlook:
        rules = self.world.rules
        step, gamma = rules.step_reward, rules.gamma
        steps = min(_FIRST_STEPS, sum(self.ranks.shape) / 2, 1 / max(1 - gamma, 1e-9))
        best = float(pays_of(self._goals, rules).max(initial=0))
        return Outlook(min(step * steps, 0), best, step / (1 - gamma) if 0 < gamma < 1 else None)

    def walls(self) -> Mask:
        return ranks_with(self.ranks, Effect.BLOCK)

    def find(self, kind: Kind) -> Ints:
        if kind not in self._found:
            self._found[kind] = np.flatnonzero(self.ranks == _RANKS[kind])
        return self._found[kind]

    def colours(self, region: Region, table: Array) -> Array:
        """Each sampled cell's colour in a `table` by rank, tinged by what its block holds."""
        ranks = self.ranks[region.slices]
        if region.stride == 1:
            return table.take(ranks)
        mixed = blend(table[:, None], table[None, :], 0.3)
        return np.asarray(
            mixed.take(ranks * np.array(len(table), _PAIR_OF_RANKS) + self.pooled(region))
        )

    def pooled(self, region: Region) -> Array:
        """The highest rank in each block of cells, so that a thin line shows from afar."""
        if region not in self._pooled:
            if len(self._pooled) > 8:
                self._pooled.clear()
            ranks = self.ranks[region.top : region.bottom, region.left : region.right]
            for _ in range(2):
                highest = ranks[:: region.stride].copy()
                for offset in range(1, region.stride):
                    lines = ranks[offset :: region.stride]
                    np.maximum(highest[: len(lines)], lines, out=highest[: len(lines)])
                ranks = highest.T
            self._pooled[region] = np.ascontiguousarray(ranks)
        return self._pooled[region]


@lru_cache(maxsize=8)
def _pays_by_kind(rules: Rules) -> Floats:
    pays = np.array([rules.reward_of(kind) for kind in Kind], float)
    for kind in kinds_with(Effect.END, Effect.FALL):
        pays[kind] = rules.step_reward if np.isnan(pays[kind]) else pays[kind]
    for kind in kinds_with(Effect.JUMP):
        pays[kind] = pays[kind] or np.nan
    return pays


def pays_of(cells: Array, rules: Rules) -> Floats:
    """What each cell pays. NaN for a wall, and for any that is just an ordinary step."""
    by_kind = _pays_by_kind(rules)
    pays = np.where(np.isnan(cells["reward"]), by_kind.take(cells["kind"]), cells["reward"])
    return np.where(has_effect(cells["kind"], Effect.BLOCK), np.nan, pays)


def ranks_with(ranks: Array, *effects: Effect) -> Mask:
    """Where an array of ranks stands for a kind with any of these effects."""
    found: Mask = reduce(np.logical_or, (ranks == _RANKS[kind] for kind in kinds_with(*effects)))
    return found


def blend(colours: Array, others: Array, share: float) -> Array:
    """ARGB colours moved part of the way to others."""
    start, end = (
        np.ascontiguousarray(each)[..., None].view(np.uint8) for each in (colours, others)
    )
    return np.asarray(
        (start * (1 - share) + end * share).round().astype(np.uint8).view(np.uint32)[..., 0]
    )


def rank_colours(style: Style, detailed: bool) -> Array:
    """The colour of each rank. A cell too small for its emblem takes the emblem's."""
    colours = [*(style.tiles if detailed else style.emblems), style.tiles[Kind.FLOOR]]
    for kind in kinds_with(Effect.BLOCK):
        colours[kind] = style.tiles[kind]
    table = np.array([argb(colours[kind]) for kind in _RANKED])
    if not detailed:
        table[1:2] = blend(table[:1], np.array([argb(style.wind)]), 0.3)
    return table


def paint_terrain(
    painter: QPainter,
    geometry: Geometry,
    terrain: Terrain,
    style: Style,
    layer: int = 0,
    display: Display | None = None,
    walled: bool = True,
) -> None:
    """Draw the cells in view. `layer` says which flowers and keys are picked up."""
    region = geometry.in_view()
    sheet = Sheet(painter, geometry, region)
    table, hazy = rank_colours(style, sheet.detailed), geometry.cell * geometry.ratio < 1
    if hazy or not walled:
        table[_RANKS.take(kinds_with(Effect.BLOCK))] = table[0]
    sheet.fill(terrain.colours(region, table))
    if hazy and walled:
        paint_haze(painter, geometry, terrain.walls(), style, on_heat=False)
    if sheet.detailed:
        paint_lines(sheet, faded(style.dim, 0.16))
        cells, kinds = terrain.world.cells[region.slices], emblem_codes(terrain, region, layer)
        paint_details(sheet, cells, kinds, pays_of(cells, terrain.world.rules), style, display)
    paint_landmarks(painter, geometry, terrain, style)


def paint_landmarks(painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style) -> None:
    """Draw what lies over the cells: the teleports' arrows and, from afar, starts and goals."""
    if geometry.cell < _PINNED:
        paint_pins(painter, geometry, terrain, style, geometry.in_view())
    _paint_links(painter, geometry, terrain, style)


def plain_codes(cells: Array) -> Ints:
    """The kinds and variants of cells, as `glyphs.emblem` takes them. A weight is not drawn so."""
    variants = np.where(has_variants(cells["kind"], WEIGHTS), 0, cells["variant"])
    return np.asarray(cells["kind"] + glyphs.VARIANT * variants.astype(int))


def emblem_codes(terrain: Terrain, region: Region, layer: int) -> Ints:
    """The `plain_codes` of a region, as they are once the things of a layer are picked up."""
    cells, space = terrain.world.cells[region.slices], terrain.world.space
    codes = plain_codes(cells)
    codes[terrain.poor_goals(cells)] += glyphs.POOR
    if layer:
        codes[np.isin(space.states_in(region.slices, 0), space.picked(layer))] += glyphs.PICKED
        held = np.isin(cells["variant"], space.held(layer))
        codes[held & has_effect(cells["kind"], Effect.UNLOCK)] += glyphs.PICKED
        codes[held & has_effect(cells["kind"], Effect.LOCK)] += glyphs.OPEN
    return codes


def wind_codes(cells: Array) -> Ints:
    """The wind of some cells, as `glyphs.wind` takes it."""
    strengths = cells["wind_strength"].astype(int)
    windy = (strengths > 0) & ~has_effect(cells["kind"], Effect.BLOCK)
    return np.where(windy, 4 * strengths.clip(0, 4) + cells["wind_direction"], 0)


def paint_details(
    sheet: Sheet, cells: Array, codes: Ints, pays: Floats, style: Style, display: Display | None
) -> None:
    """Draw wind, emblems by their `codes`, painted arrows, and what each cell `pays`."""
    display, kinds = display or Display(), cells["kind"]
    wall = has_effect(kinds, Effect.BLOCK)
    paint_groups(sheet, np.where(wall, 0, cells["group"]), style, tinted=True)
    strengths = np.where(wall | (Feature.WIND not in display), 0, cells["wind_strength"])
    sheet.stamp(np.where(strengths > 0, wind_codes(cells), 0), glyphs.wind, style)
    rewarded = ~np.isnan(pays) & ~wall & (Feature.REWARDS in display) & (codes & glyphs.PICKED == 0)
    lettering = Lettering(sheet, style, 1, 0.27 if sheet.geometry.cell < 36 else 0.2)
    written = lettering.holds_rewards(pays, rewarded)
    codes = np.where(written & (kinds > 0), codes + glyphs.RAISED, codes)
    sheet.stamp(codes, glyphs.emblem, style)
    sheet.stamp(np.where(wall, 0, cells["arrows"]), glyphs.painted_policy, style)
    inks = np.full((*kinds.shape, 1), PLAIN)
    bare = (kinds == Kind.FLOOR) & (cells["arrows"] == 0) & (strengths == 0)
    for where, place in ((bare, ((0.5, 0.5),)), (~bare, glyphs.NUMBER_PLACE)):
        lettering.write(pays[..., None], inks, (written & where)[..., None], place)
    strong = strengths[..., None]
    lettering.write(strong.astype(float), inks, strong > 3, ((0.78, 0.2),), "{:.0f}".format)
    noisy = (cells["reward_sd"] > 0) & ~wall & (Feature.REWARDS in display)
    _write_chances(Lettering(sheet, style, 0.8, 0.22), cells, noisy, bare)
    signed = rewarded & ~written & ~np.isnan(cells["reward"])
    sheet.stamp(np.where(signed, 1 + (pays < 0), 0), glyphs.coin, style)


def _write_chances(lettering: Lettering, cells: Array, noisy: Mask, bare: Mask) -> None:
    """Write the weights of starts, and the noise of `noisy` cells: in full only on `bare` ones."""
    cells, noisy, bare = cells[..., None], noisy[..., None], bare[..., None]
    inks, noise = np.full(cells.shape, PLAIN), cells["reward_sd"]
    weighted = has_variants(cells["kind"], WEIGHTS) & (cells["variant"] > 0)
    weights = cells["variant"] + float(WEIGHTS.values[0])
    lettering.write(weights, inks, weighted, ((0.2, 0.14),), "×{:.0f}".format)
    lettering.write(noise, inks, noisy & bare, glyphs.NUMBER_PLACE, _spell_noise)
    lettering.write(noise, inks, noisy & ~bare, ((0.87, 0.5),), lambda _: "±")


def _spell_noise(noise: float) -> str:
    text = f"±{noise:g}"
    return text if len(text) <= 5 and "e" not in text else "±…"


def paint_lines(sheet: Sheet, colour: QColor) -> None:
    """Draw the lines between cells."""
    geometry, region, shown = sheet.geometry, sheet.region, sheet.geometry.shown
    width = max(1, int(geometry.ratio * (1 if geometry.cell >= 16 else 0.5))) / geometry.ratio
    for col in range(region.left + 1, region.right):
        x = geometry.x + col * geometry.cell
        sheet.painter.fillRect(QRectF(x, shown.top(), width, shown.height()), colour)
    for row in range(region.top + 1, region.bottom):
        y = geometry.y + row * geometry.cell
        sheet.painter.fillRect(QRectF(shown.left(), y, shown.width(), width), colour)


def paint_pins(
    painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style, region: Region
) -> None:
    """Draw starts and goals larger than their cells, unless there are many."""
    pooled, size = terrain.pooled(region), 1.25 * style.text_size
    room = geometry.shown.adjusted(size / 2, size / 2, -size / 2, -size / 2)
    for kind in (kind for kind in Kind if kind.traits.landmark):
        blocks = np.flatnonzero(pooled == _RANKS[kind])
        for block in blocks.tolist() if len(blocks) <= _MOST_PINS else ():
            row, col = (index * region.stride for index in divmod(block, pooled.shape[1]))
            at = geometry.rect(region.top + row, region.left + col).center()
            x, y = (
                min(max(at.x(), room.left()), room.right()),
                min(max(at.y(), room.top()), room.bottom()),
            )
            top, left = region.top + row, region.left + col
            near = terrain.world.cells[top : top + region.stride, left : left + region.stride]
            own = glyphs.poor_style(style) if terrain.poor_goals(near).any() else style
            paint_tile(painter, QRectF(x - size / 2, y - size / 2, size, size), kind, own)


def paint_link(painter: QPainter, source: QRectF, target: QRectF, style: Style) -> None:
    """Draw the arrow from a teleport to its target."""
    colour, cell = QColor(style.emblems[Kind.TELEPORT]), source.width()
    start, end = source.center(), target.center()
    width, radius = min(max(cell * 0.04, 1.2), 3), max(cell * 0.2, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(colour, width))
    painter.drawEllipse(end, radius, radius)
    if start == end:
        return
    span = end - start
    bend = (start + end) / 2 + QPointF(span.y(), -span.x()) * 0.18

    def short_of(point: QPointF, distance: float) -> tuple[QPointF, QPointF]:
        towards = (point - bend) / QLineF(point, bend).length()
        return point - towards * distance, towards

    tip, towards = short_of(end, radius)
    path = QPainterPath(short_of(start, cell * 0.36)[0])
    path.quadTo(bend, tip - towards * width * 3)
    painter.strokePath(
        path, pen(faded(colour, 0.8), width, dashed=QLineF(start, end).length() < 4000)
    )
    glyphs.draw_head(painter, tip, towards, width * 4.5, colour)


def _paint_links(painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style) -> None:
    teleports = terrain.find(Kind.TELEPORT)
    rows, cols = np.divmod(teleports, geometry.cols)
    if len(teleports) > _MOST_LINKS:
        view = geometry.in_view()
        near = holds(view, rows, cols)
        rows, cols = rows[near], cols[near]
    for row, col in zip(rows, cols, strict=True) if len(rows) <= _MOST_LINKS else ():
        cell = terrain.world.cells[row, col]
        target = geometry.rect(int(cell["target_row"]), int(cell["target_col"]))
        paint_link(painter, geometry.rect(int(row), int(col)), target, style)
