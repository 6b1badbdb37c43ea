"""A painted world."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.world.base import BaseWorld
from gridstudio.world.cells import (
    COLOUR_NAMES,
    COLOURS,
    DIRECTIONS,
    KIND_NAMES,
    MAP_SYMBOLS,
    WEIGHTS,
    Kind,
    cells_from_rows,
    differing,
)
from gridstudio.world.compile import Outcome, compile_grid, describe_outcomes
from gridstudio.world.moves import DIRECTION_NAMES, MOVE_SETS
from gridstudio.world.rules import Rules
from gridstudio.world.state_space import GridSpace


@dataclass(frozen=True, eq=False)
class Paint:
    """The edit that puts `cells[i]` at `(rows[i], cols[i])`. No place is named twice."""

    rows: Ints
    cols: Ints
    cells: Array

    def __eq__(self, other: object) -> bool:
        """Whether both paint the same cells, in whatever order."""
        if not isinstance(other, Paint):
            return False
        ours, theirs = (np.lexsort((each.cols, each.rows)) for each in (self, other))
        return (
            np.array_equal(self.rows[ours], other.rows[theirs])
            and np.array_equal(self.cols[ours], other.cols[theirs])
            and not differing(self.cells[ours], other.cells[theirs]).any()
        )


class Scheduled(NamedTuple):
    """An edit that every run makes once it has taken `step` steps."""

    step: int
    paint: Paint


def describe_cell(cell: np.void) -> str:
    """A cell's kind and variant, as the user reads them."""
    kind, variant = tr(KIND_NAMES[cell["kind"]]), int(cell["variant"])
    variants = Kind(cell["kind"]).traits.variants
    if variants is COLOURS:
        return tr("{colour} {kind}", colour=tr(COLOUR_NAMES[variant]), kind=kind)
    if variants is DIRECTIONS:
        return tr("{kind}, going {direction}", kind=kind, direction=tr(DIRECTION_NAMES[variant]))
    if variants is WEIGHTS and variant:
        return tr("{kind}, weight {weight}", kind=kind, weight=WEIGHTS.values[variant])
    return kind


@dataclass(eq=False)
class GridWorld(BaseWorld):
    """Cells that the user paints, and the rules by which an agent moves among them."""

    has_map = True

    cells: Array  # (rows, cols) of `cells.CELL`
    schedule: tuple[Scheduled, ...] = ()

    @classmethod
    def from_rows(cls, *rows: str, **rules: object) -> Self:
        """A world from rows of our own symbols: `from_rows("S.#", "..G", gamma=0.9)`."""
        if len(set(map(len, rows))) != 1 or set("".join(rows)) - MAP_SYMBOLS.keys():
            raise ValueError(f"Rows must be of one length, and hold only {' '.join(MAP_SYMBOLS)}")
        return cls(cells_from_rows(rows), rules=Rules().changed(**rules))

    @property
    def rows(self) -> int:
        return int(self.cells.shape[0])

    @property
    def cols(self) -> int:
        return int(self.cells.shape[1])

    @property
    def kinds(self) -> Array:
        return self.cells["kind"]

    @property
    def directions(self) -> tuple[int, ...]:
        return MOVE_SETS[self.rules.moves]

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(DIRECTION_NAMES[direction] for direction in self.directions)

    @property
    def space(self) -> GridSpace:
        return GridSpace(self.cells, self.rules)

    @property
    def contents(self) -> Array:
        return self.cells

    def kind_at(self, place: int) -> Kind:
        return Kind(self.kinds[self.space.coordinates(place)])

    def find(self, kind: Kind) -> Ints:
        return np.flatnonzero(self.kinds == kind.value)

    def state_at(self, row: int, col: int, layer: int = 0) -> int:
        space = self.space
        return space.state_of(space.place_at(row, col), layer)

    def action_label(self, action: int) -> str:
        return tr(self.action_names[action])

    def describe_place(self, place: int) -> str:
        cell = self.cells[self.space.coordinates(place)]
        text = f"{self.state_label(place)} {describe_cell(cell)}"
        if strength := cell["wind_strength"]:
            way = tr(DIRECTION_NAMES[cell["wind_direction"]])
            text += ", " + tr("wind {direction} {strength}", direction=way, strength=strength)
        if cell["reward_sd"] > 0:
            text += ", " + tr("reward noise {noise:g}", noise=cell["reward_sd"])
        return text

    @property
    def aspect(self) -> float:
        return self.cols / self.rows

    def painted(self) -> Mask:
        return np.ascontiguousarray(self.kinds != Kind.FLOOR.value)

    def obeys(self, rule: str) -> bool:
        return True

    def scheduled_edits(self) -> list[Scheduled]:
        return sorted(self.schedule, key=lambda edit: edit.step)

    def painted_actions(self) -> Mask:
        arrows = self.cells["arrows"].reshape(-1, 1)
        return np.asarray(arrows >> np.array(self.directions, np.uint16) & 1 > 0)

    def numbers_like(self, new: BaseWorld) -> bool:
        ours, theirs = self.space, new.space
        return (
            self.action_names == new.action_names
            and ours.layout == theirs.layout
            and np.array_equal(ours.pickups, theirs.pickups)
            and ours.key_colours == theirs.key_colours
        )

    def to_mdp(self) -> Mdp:
        return compile_grid(self.cells, self.rules)

    def describe_outcomes(self, state: int, action: int) -> list[Outcome]:
        """What happens in each of `mdp.outcomes(state, action)`, in that order."""
        return describe_outcomes(self.cells, self.rules, state, action)

    def fall_from(self, state: int, action: int, which: int) -> int | None:
        outcome = self.describe_outcomes(state, action)[which]
        return self.state_at(*outcome.landing) if outcome.fell else None

    def outcome_story(self, state: int, action: int, which: int) -> list[str]:
        outcome = self.describe_outcomes(state, action)[which]
        slipped = tr(
            "It chose {chosen} but slipped {actual}.",
            chosen=self.action_label(action),
            actual=tr(DIRECTION_NAMES[outcome.direction]),
        )
        fell = tr(
            "It fell off the cliff at ({row},{col}) and was sent back; the episode goes on.",
            row=outcome.landing[0],
            col=outcome.landing[1],
        )
        happenings = (
            (outcome.slipped, slipped),
            (outcome.bumped, self._bump_story(outcome.obstacle)),
            (outcome.blown, tr("It was blown by the wind.")),
            (outcome.teleported, tr("It was teleported.")),
            (outcome.fell, fell),
            (outcome.picked, tr("It picked a flower.")),
        )
        story = [text for happened, text in happenings if happened]
        landing = self.cells[outcome.landing]
        if outcome.key is not None:
            story.append(tr("It picked up the {colour} key.", colour=tr(COLOUR_NAMES[outcome.key])))
        elif landing["kind"] == Kind.DOOR and outcome.landing != self.space.coordinates(state):
            colour = tr(COLOUR_NAMES[landing["variant"]])
            story.append(tr("Its key opened the {colour} door.", colour=colour))
        return story

    def _bump_story(self, obstacle: int | None) -> str:
        if obstacle is None:
            return tr("It bumped into a wall or the edge.")
        cell, place = self.cells[self.space.coordinates(obstacle)], self.state_label(obstacle)
        if cell["kind"] == Kind.ONE_WAY:
            return tr("It cannot go against the arrow at {place}.", place=place)
        return tr(
            "The {colour} door at {place} is locked: it has no such key.",
            colour=tr(COLOUR_NAMES[cell["variant"]]),
            place=place,
        )

    def copy(self) -> Self:
        # Copying raw bytes is many times faster than copying field by field.
        raw = np.ascontiguousarray(self.cells).view(np.uint8).copy()
        return replace(self, cells=raw.view(self.cells.dtype), suggested=dict(self.suggested))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, GridWorld)
            and self._same_header(other)
            and self.schedule == other.schedule
            and self.cells.shape == other.cells.shape
            and not differing(self.cells, other.cells).any()
        )
