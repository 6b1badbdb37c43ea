"""One step on a grid, for many cells at once: where it lands and what it pays."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.world.cells import COLOUR_NAMES, Effect, Kind, has_effect
from gridstudio.world.moves import OFFSETS, STAY
from gridstudio.world.rules import Rules

# How far a step up, right, down or left goes.
_DOWN, _RIGHT = np.array(OFFSETS[:4], np.int32).T


class Step(NamedTuple):
    """The result of one step from each of many cells, which are given as row x cols + col."""

    landing: Ints  # in a fall, the cliff
    after: Ints  # in a fall, the start
    reward: Floats
    ends: Mask
    bumped: Mask
    blown: Mask
    fell: Mask
    teleported: Mask
    # The flower that this step picks, or -1, and what it pays once that flower is gone.
    flower: Ints
    reward_without_flower: Floats
    key: Ints  # the colour of the key that this step picks up, or -1
    payer: Ints  # the cell whose reward and noise apply, or -1 for an ordinary step


class Dynamics:
    """The steps that begin in the cells `here`, for an agent with keys of the colours `held`."""

    def __init__(self, cells: Array, rules: Rules, here: Ints, held: Sequence[int] = ()) -> None:
        self._rules = rules
        self._rows, self._cols = cells.shape
        self._cells = cells.reshape(-1)
        self._kinds = self._cells["kind"]
        self._lacks_key = ~np.isin(np.arange(len(COLOUR_NAMES)), held)
        # Most worlds have none of these, and need not look for them at every step. For the
        # steps from one cell, that is quicker than looking through the whole map.
        kinds = np.ascontiguousarray(self._kinds) if len(here) > 1 else None
        self._has = {
            effect: kinds is None or bool(has_effect(kinds, effect).any())
            for effect in (Effect.UNLOCK, Effect.LOCK, Effect.ONE_WAY)
        }
        self._kind_reward = np.array([rules.reward_of(kind) for kind in Kind], float)
        # Shared with every part, and searched for only if some step falls.
        self._starts = cache(lambda: np.flatnonzero(cells["kind"] == Kind.START.value))
        self._begin_in(here)

    def part(self, which: slice) -> "Dynamics":
        """The steps that begin in some of these cells."""
        part = copy(self)
        part._begin_in(self._here[which])
        return part

    def _begin_in(self, here: Ints) -> None:
        self._here = here
        self._row, self._col = np.divmod(here, self._cols)
        self._wind = self._cells["wind_strength"][here]
        kind = self._kinds[here]
        self._teleports = has_effect(kind, Effect.JUMP)
        self._exits = self._is_exit(kind)
        self.standable: Mask = ~(self._is_closed(here) | has_effect(kind, Effect.FALL))
        self.terminal: Mask = self._exits & (self._rules.pay == "arriving")
        self.idle: Mask = self.terminal | ~self.standable
        # Cells where neither the action, nor slip, nor wind makes any difference.
        self.fixed: Mask = self.idle | self._exits | self._teleports
        self.gusty: Mask = (self._wind > 0) & ~self.fixed & self._rules.gusts

    def step(self, direction: int, gust: int) -> Step:
        """The step that really goes in `direction`, with the wind stronger by `gust`."""
        here, leaving = self._here, self._rules.pay == "leaving"
        landing, bumped, blown = self._travel(direction, gust)
        landing[self.fixed] = here[self.fixed]
        landing[self._teleports] = self._targets()
        landing_kind = self._kinds[landing]
        fell = has_effect(landing_kind, Effect.FALL) & self.standable
        after = landing.copy()
        if fell.any():
            after[fell] = self._starts()[0] if len(self._starts()) else here[fell]

        step_reward = self._rules.step_reward
        bump_reward = step_reward if self._rules.bump_reward is None else self._rules.bump_reward
        cost = self._rules.diagonal_cost if all(OFFSETS[direction]) else 1
        ordinary = np.where(bumped, bump_reward, step_reward * cost)
        ordinary[self.fixed] = step_reward

        source = np.where(self._teleports | (leaving & ~fell), here, landing)
        source_kind = self._kinds[source]
        rewarded = (landing != here) | (leaving or direction == STAY)
        # A teleport pays for being used, and entering one is an ordinary step.
        rewarded = self._teleports | (rewarded & ~has_effect(source_kind, Effect.JUMP))
        key = np.full(len(here), -1, np.int8)
        if self._has[Effect.UNLOCK]:
            takes = self._needs_key(landing, Effect.UNLOCK) & ~self.idle
            key[takes] = self._cells["variant"][landing[takes]]
            # A key pays only as it is picked up, and then whenever cells pay.
            pays = takes & ~np.isnan(self._cells["reward"][landing])
            was_taken = has_effect(source_kind, Effect.UNLOCK) & ~(takes & (source == landing))
            rewarded = pays | (rewarded & ~was_taken)
            source = np.where(pays, landing, source)
            source_kind = self._kinds[source]
        own = self._cells["reward"][source]
        own = np.where(np.isnan(own), self._kind_reward[source_kind], own)
        reward = np.where(rewarded & ~np.isnan(own), own, ordinary)
        reward[self.idle] = 0
        ends = self.idle | (self._exits if leaving else self._is_exit(landing_kind))
        flower = np.where(rewarded & has_effect(source_kind, Effect.PICK_UP), source, -1)
        free = ~self.fixed
        return Step(
            landing,
            after,
            reward,
            ends,
            bumped & free,
            blown & free,
            fell,
            self._teleports,
            flower,
            ordinary,
            key,
            np.where(rewarded, source, -1),
        )

    def noise(self, step: Step) -> Floats:
        """The standard deviation of each of a step's rewards."""
        own = self._cells["reward_sd"][step.payer]
        noise = np.where((step.payer < 0) | np.isnan(own), self._rules.reward_sd, own)
        noise[self.idle] = 0
        return noise

    def obstacle(self, direction: int) -> int:
        """The locked door or one-way cell that stops the first of these steps, or else -1."""
        down, right = OFFSETS[direction]
        for rows, cols in ((down, right), (0, 0), (down, 0), (0, right)):
            place = self._clipped(self._row[:1] + rows, self._col[:1] + cols)
            if has_effect(self._kinds[place], Effect.BLOCK)[0]:
                break
            if self._opposes(place, down, right)[0] or self._is_closed(place)[0]:
                return int(place[0])
        return -1

    def _is_exit(self, kinds: Array) -> Mask:
        return has_effect(kinds, Effect.END) & (not self._rules.endless)

    def _clipped(self, row: Ints, col: Ints) -> Ints:
        cell: Ints = row.clip(0, self._rows - 1) * self._cols + col.clip(0, self._cols - 1)
        return cell

    def _needs_key(self, places: Ints, effect: Effect) -> Mask:
        """Which places have this effect, and a colour whose key the agent lacks."""
        found = has_effect(self._kinds[places], effect)
        found[found] = self._lacks_key[self._cells["variant"][places[found]]]
        return found

    def _is_closed(self, places: Ints) -> Mask:
        walls = has_effect(self._kinds[places], Effect.BLOCK)
        return walls | self._needs_key(places, Effect.LOCK) if self._has[Effect.LOCK] else walls

    def _opposes(self, places: Ints, down: int | Ints, right: int | Ints) -> Mask:
        """Which places are one-way, with an arrow that such a move goes against."""
        if not self._has[Effect.ONE_WAY]:
            return np.zeros(len(places), bool)
        arrow = self._cells["variant"][places] % 4
        against: Mask = _DOWN[arrow] * down + _RIGHT[arrow] * right < 0
        return against & has_effect(self._kinds[places], Effect.ONE_WAY)

    def _stops(self, row: Ints, col: Ints, down: int | Ints, right: int | Ints) -> Mask:
        """Which cells such a move cannot enter."""
        places = self._clipped(row, col)
        return self._is_closed(places) | self._opposes(places, down, right)

    def _targets(self) -> Ints:
        """Where each teleport leads. One aimed at a wall or a locked door leads to itself."""
        teleports = self._here[self._teleports]
        row = self._cells["target_row"][teleports].astype(np.int32)
        col = self._cells["target_col"][teleports].astype(np.int32)
        return np.where(self._stops(row, col, 0, 0), teleports, self._clipped(row, col))

    def _travel(self, direction: int, gust: int) -> tuple[Ints, Mask, Mask]:
        """Move, then blow. Returns where each lands, and whether it bumped and was blown."""
        down, right = OFFSETS[direction]
        blocked = self._stops(self._row + down, self._col + right, down, right)
        blocked |= self._opposes(self._here, down, right)
        if down and right:
            blocked |= self._stops(self._row + down, self._col, down, right)
            blocked |= self._stops(self._row, self._col + right, down, right)
        row = np.where(blocked, self._row, self._row + down)
        col = np.where(blocked, self._col, self._col + right)
        before_wind = self._clipped(row, col)

        carried = np.flatnonzero(self._wind)
        strength = self._wind[carried].astype(np.int32) + gust
        towards = self._cells["wind_direction"][self._here[carried]]
        while len(carried):
            blows = _DOWN[towards], _RIGHT[towards]
            next_row, next_col = row[carried] + blows[0], col[carried] + blows[1]
            goes = (strength > 0) & ~self._stops(next_row, next_col, *blows)
            goes &= ~self._opposes(self._clipped(row[carried], col[carried]), *blows)
            carried, strength, towards = carried[goes], strength[goes] - 1, towards[goes]
            row[carried], col[carried] = next_row[goes], next_col[goes]

        landing = self._clipped(row, col)
        held_by_edge = (landing == self._here) & ((row != self._row) | (col != self._col))
        return landing, blocked | held_by_edge, landing != before_wind
