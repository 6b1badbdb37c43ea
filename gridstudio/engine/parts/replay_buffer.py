"""Experience replay: the latest steps are kept, and each update learns from a random batch."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.parts.random_numbers import random_index
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import index, number, parameter, table
from gridstudio.mdp.model import Mdp

_MOST_KEPT = _MOST_UPDATES = 10**6
_WITH_REPLAY = ("replay", (True,))
_COLUMNS = ("kept_states", "kept_actions", "kept_rewards", "kept_next_states", "kept_ends")


class ReplayBuffer(Acting, form_position=2):
    can_be_busy = draws_as_it_learns = True

    replay: bool = parameter(
        Parameter(
            "replay",
            later("Replay"),
            later("Learn from random steps of the past. Without it, only from the step just made."),
            True,
        )
    )
    batch: int = parameter(
        Parameter(
            "batch",
            later("Batch size n"),
            later("How many steps each update draws from the replay buffer."),
            32,
            low=1,
            high=512,
            advanced=True,
            only_with=_WITH_REPLAY,
        )
    )
    buffer: int = parameter(
        Parameter(
            "buffer",
            later("Buffer size"),
            later("How many of the latest steps the replay buffer keeps."),
            50_000,
            low=1,
            high=_MOST_KEPT,
            advanced=True,
            only_with=_WITH_REPLAY,
        )
    )
    updates_per_step: int = parameter(
        Parameter(
            "updates_per_step",
            later("Updates a step"),
            later("How many updates follow each step in the world."),
            1,
            low=1,
            high=_MOST_UPDATES,
            advanced=True,
        )
    )
    first_update: int = parameter(
        Parameter(
            "first_update",
            later("Learn from step"),
            later("The steps before this one only fill the replay buffer."),
            1,
            low=1,
            high=10**9,
            advanced=True,
        )
    )
    updates_left: int = number(0, most=_MOST_UPDATES)

    # A ring. Once it is full, the oldest step is the one after the newest.
    kept_room: int = index(most=_MOST_KEPT)
    kept_count: int = index()
    newest: int = index()
    kept_states: Ints = table(np.uint32, "kept_room", used="kept_count", below="states")
    kept_actions: Ints = table(np.uint32, "kept_room", used="kept_count", below="actions")
    kept_rewards: Floats = table(np.float64, "kept_room", used="kept_count", finite=True)
    kept_next_states: Ints = table(np.uint32, "kept_room", used="kept_count", below="states")
    kept_ends: Mask = table(np.bool_, "kept_room", used="kept_count")
    # The places in the ring that the last update drew.
    drawn_count: int = index()
    drawn: Ints = table(np.uint32, "batch", used="drawn_count", below="kept_count")

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.drawn_count = 0
        if self.kept_room != self.buffer:
            self._keep(self._oldest_first())

    def renumber(self, renumbering: Renumbering) -> None:
        super().renumber(renumbering)
        slots = self._oldest_first()
        states = renumbering.states[self.kept_states[slots]]
        actions = renumbering.actions[self.kept_actions[slots]]
        next_states = renumbering.states[self.kept_next_states[slots]]
        exists = (states >= 0) & (actions >= 0) & (next_states >= 0)
        exists[exists] = renumbering.allowed[states[exists], actions[exists]]
        self.kept_states[slots], self.kept_actions[slots] = states, actions
        self.kept_next_states[slots] = next_states
        self._keep(slots[exists])
        self.updates_left, self.busy = 0, False

    def _oldest_first(self) -> Ints:
        return np.roll(np.arange(self.kept_count), -(self.newest + 1))

    def _keep(self, slots: Ints) -> None:
        """Make the ring anew, from the latest of these places that it has room for."""
        slots = slots[-self.buffer :]
        self.kept_room, self.kept_count = self.buffer, len(slots)
        self.newest = max(len(slots) - 1, 0)
        for name in _COLUMNS:
            old = getattr(self, name)
            setattr(self, name, np.zeros(self.buffer, old.dtype))
            getattr(self, name)[: len(slots)] = old[slots]

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "kept_room", self.kept_room == self.buffer
        is_full = self.kept_count == self.kept_room
        last = max(self.kept_count - 1, 0)
        yield "newest", self.newest <= last if is_full else self.newest == last
        pairs = self.rows_in_use("kept_states"), self.rows_in_use("kept_actions")
        yield "kept_actions", mdp.allowed[pairs].all()
        yield "updates_left", self.busy == (self.updates_left > 0)
        yield "kept_count", self.kept_count or not self.busy
        yield "drawn_count", self.drawn_count or not self.updated_at

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        if not self.replay:
            return
        drawn = self.rows_in_use("drawn")
        states, actions = self.kept_states[drawn].astype(int), self.kept_actions[drawn].astype(int)
        yield Overlay(tr("The last batch"), OverlayStyle.OUTLINE, states, actions)


def remember(learner: ReplayBuffer) -> None:
    """Keep the last move, and note the updates that are to follow it."""
    if learner.kept_count < learner.kept_room:
        learner.newest = learner.kept_count
        learner.kept_count += 1
    else:
        learner.newest = learner.newest + 1 if learner.newest + 1 < learner.kept_room else 0
    at = learner.newest
    learner.kept_states[at], learner.kept_actions[at] = learner.state, learner.action
    learner.kept_rewards[at], learner.kept_next_states[at] = learner.reward, learner.next_state
    learner.kept_ends[at] = learner.ended
    learner.drawn_count = 0
    learner.updates_left = learner.updates_per_step if learner.steps >= learner.first_update else 0


def draw_batch(learner: ReplayBuffer) -> None:
    """Fill `drawn` evenly from the buffer, with replacement; or, with no replay, the last move."""
    if learner.replay:
        learner.drawn_count = learner.batch
        for place in range(learner.batch):
            learner.drawn[place] = random_index(learner, learner.kept_count)
    else:
        learner.drawn_count, learner.drawn[0] = 1, learner.newest
    learner.updates_left -= 1
    learner.busy = learner.updates_left > 0
