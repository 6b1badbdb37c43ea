"""n-step returns: the oldest step not yet learned from, and the rewards since."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.engine.parts.episode import LookingBack
from gridstudio.engine.state import parameter, widen

# How explanations write an n-step equation.
N_STEP_STYLE: dict[str, Any] = {
    "symbols": {"g": "G", "discount": "γⁿ", "s2": "Sₙ", "a2": "Aₙ"},
    "folded": ("discount",),
    "longest": 17,
}


class NSteps(LookingBack):
    n: int = parameter(
        Parameter(
            "n",
            later("Steps n"),
            later("How many real rewards a target holds before it trusts the table."),
            4,
            low=1,
            high=1000,
        )
    )

    @property
    def updates_made(self) -> int:
        return self.steps - (self.remembered - self.cursor)  # the latest steps still wait

    def target_parts(self) -> tuple[float, float, float]:
        rewards = rewards_since(self)
        discounts = self.gamma ** np.arange(len(rewards) + 1.0)
        return self.rate, float(rewards @ discounts[:-1]), float(discounts[-1])

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        waiting = slice(self.cursor, self.remembered)
        actions = self.past_actions[waiting].astype(int) if self.by_action else None
        states = self.past_states[waiting].astype(int)
        yield Overlay(tr("Waiting for their return"), OverlayStyle.OUTLINE, states, actions)


def update_is_due(learner: NSteps) -> bool:
    waiting = learner.remembered - learner.cursor
    return waiting >= learner.n or (learner.over and waiting > 0)


def take_oldest(learner: NSteps) -> tuple[int, int]:
    """Return the state and the action that have waited longest, and move the cursor past them."""
    step = learner.cursor
    learner.cursor += 1
    return widen(learner.past_states[step]), widen(learner.past_actions[step])


def rewards_since(learner: NSteps) -> Floats:
    """Return the rewards that followed the step which `take_oldest` gave."""
    return learner.past_rewards[learner.cursor - 1 : learner.remembered]
