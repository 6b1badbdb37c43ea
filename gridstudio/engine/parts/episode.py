"""The episode so far, for learners that look back over it."""

from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.engine.parts.acting import LONGEST_EPISODE, Acting
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.state import index, length, table
from gridstudio.mdp.model import Mdp


def by_step(dtype: type[np.generic], **options: Any) -> Any:
    """Declare a table with an entry for each step of the episode."""
    return table(dtype, "episode_room", used="remembered", **options)


class LookingBack(Acting):
    can_be_busy = True

    episode_room: int = length()
    remembered: int = index(most=LONGEST_EPISODE)
    # The step that is being learned from.
    cursor: int = index()
    past_states: Ints = by_step(np.uint32, below="states")
    past_actions: Ints = by_step(np.uint32, below="actions")
    past_rewards: Floats = by_step(
        np.float64, symbol="R{n}", finite=True, belongs_to=("past_states", "past_actions")
    )

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.episode_room = max(self.cap, self.episode_steps + 1)

    def abandon_episode(self) -> None:
        super().abandon_episode()
        self.remembered, self.cursor, self.busy = 0, 0, False

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "cursor", self.cursor <= self.remembered
        noted = self.episode_steps - 1 if self.awaiting else self.episode_steps
        # The last episode stays until the first step of the next is noted.
        if self.busy or (noted and not self.over):
            yield "remembered", self.remembered == noted
        if self.busy:
            yield "cursor", 0 <= self.next_step < self.remembered

    @property
    def updates_made(self) -> int:
        return self.ticks - self.steps  # a move updates nothing

    @property
    def updated_step(self) -> int:
        """The step of the episode that the last update learned from."""
        return self.cursor - 1

    @property
    def next_step(self) -> int:
        """The step of the episode that the next update will learn from."""
        return self.cursor


def remember(learner: LookingBack) -> int:
    """Note the last move, and return its place in the episode."""
    step = learner.episode_steps - 1
    learner.past_states[step], learner.past_actions[step] = learner.state, learner.action
    learner.past_rewards[step] = learner.reward
    learner.remembered = learner.episode_steps
    if step == 0:
        learner.cursor = 0
    return step
