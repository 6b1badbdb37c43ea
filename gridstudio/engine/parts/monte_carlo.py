"""Learning from whole episodes: a backward pass, one step a tick, that adds up the return."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Ints, Mask
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.overlays import MOST_DRAWN, Overlay, OverlayStyle
from gridstudio.engine.parts.acting import episode_index
from gridstudio.engine.parts.episode import LookingBack, by_step, remember
from gridstudio.engine.state import length, number, parameter, table, widen
from gridstudio.mdp.model import Mdp

_FIRST_VISIT, _EVERY_VISIT = range(2)


class BackwardPass(LookingBack):
    # The returns from the cursor's step on, and from the step after it.
    partial_return: float = number(0.0)
    later_return: float = number(0.0, "G")

    @property
    def updated_step(self) -> int:
        return self.cursor

    @property
    def next_step(self) -> int:
        return self.cursor - 1

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        end = min(self.cursor + 1, self.remembered) if self.over else self.remembered
        if self.busy or not self.over:
            states = self.past_states[max(end - MOST_DRAWN, 0) : end].astype(int)
            yield Overlay(tr("Waiting for their return"), OverlayStyle.PATH, states)


class CountingVisits(BackwardPass):
    visit: int = parameter(
        Parameter(
            "visit",
            later("Learn from"),
            later("Whether an entry met twice in an episode learns from both returns."),
            "first",
            choices={"first": later("The first visit"), "every": later("Every visit")},
        )
    )
    # The episode, counted from 1, in which each entry was last met.
    visit_columns: int = length()
    met_in: Ints = table(np.int64, "states", "visit_columns")
    past_counts: Mask = by_step(np.bool_)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.visit_columns = mdp.actions if self.by_action else 1

    def target_parts(self) -> tuple[float, float, float]:
        return self.rate, self.partial_return, self.gamma

    def remark(self, lines: list[Line]) -> str:
        if self.past_counts[self.cursor]:
            return ""
        return tr("The episode came here earlier too, and only that first visit counts.")


def remember_for_pass(learner: BackwardPass) -> int:
    """Note the last move. If the episode is over, even by being cut, the backward pass begins."""
    step = remember(learner)
    if learner.over:
        learner.busy, learner.cursor, learner.partial_return = True, learner.remembered, 0.0
    return step


def remember_visit(learner: CountingVisits, column: int) -> None:
    """Note the last move, and whether its return is to count."""
    step, stamp = remember_for_pass(learner), episode_index(learner) + 1
    first = learner.met_in[learner.state, column] != stamp
    learner.past_counts[step] = first or learner.visit == _EVERY_VISIT
    learner.met_in[learner.state, column] = stamp


def step_back(learner: BackwardPass) -> tuple[int, int]:
    """Move the cursor one step back, and return the state and the action there."""
    learner.cursor -= 1
    learner.later_return = learner.partial_return
    learner.busy = learner.cursor > 0
    return widen(learner.past_states[learner.cursor]), widen(learner.past_actions[learner.cursor])


def reward_at_cursor(learner: BackwardPass) -> float:
    reward: float = learner.past_rewards[learner.cursor]
    return reward
