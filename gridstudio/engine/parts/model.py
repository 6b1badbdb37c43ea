"""A learned model that remembers the last outcome of each action, and planning with it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.parts.families import Controller
from gridstudio.engine.parts.random_numbers import index_of, random_bits, random_index
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import index, number, parameter, table, widen
from gridstudio.mdp.model import Mdp

_SHOWN = 64


def planning_steps_from(fewest: int) -> Any:
    """Declare the parameter that says how much planning follows a step."""
    label = later("Planning steps n")
    about = later("How many imagined updates follow each real step.")
    return parameter(Parameter("planning_steps", label, about, 10, low=fewest, high=10**6))


class Model(Controller):
    can_be_busy = draws_as_it_learns = changes_other_entries = True

    planning_steps: int  # each algorithm declares it, with `planning_steps_from`
    plans_left: int = number(0, most=10**6)
    plans_made: int = number(0)
    modelled: Mask = table(np.bool_, "states", "actions")
    model_next: Ints = table(np.uint32, "states", "actions", below="states")
    model_reward: Floats = table(np.float64, "states", "actions", finite=True)
    model_ends: Mask = table(np.bool_, "states", "actions")
    # The states that have a modelled action, and the latest entries that were planned.
    seen_count: int = index()
    seen: Ints = table(np.uint32, "states", used="seen_count", below="states")
    imagined: Ints = table(np.uint32, _SHOWN, 2)

    def renumber(self, renumbering: Renumbering) -> None:
        super().renumber(renumbering)
        moved = renumbering.states[self.model_next]
        self.modelled &= (moved >= 0) & renumbering.allowed
        self.model_next = moved.clip(0)
        seen = np.flatnonzero(self.modelled.any(axis=1))
        self.seen_count, self.seen[: len(seen)] = len(seen), seen
        self.plans_left, self.plans_made, self.busy = 0, 0, False

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "modelled", not (self.modelled & ~mdp.allowed).any()
        yield "imagined", (self.imagined[: self.plans_made] < mdp.allowed.shape).all()
        modelled = np.flatnonzero(self.modelled.any(axis=1))
        yield "seen", np.array_equal(np.sort(self.seen[: self.seen_count]), modelled)
        yield "seen_count", self.seen_count or not self.busy

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        states, actions = self.imagined[: self.plans_made].astype(int).T
        yield Overlay(tr("Imagined updates"), OverlayStyle.OUTLINE, states, actions)

    def remark(self, lines: list[Line]) -> str:
        if not self.plans_made:
            return ""
        return tr("Imagined: the reward and next state come from the model.")


def _reward(learner: Model) -> float:
    return float(learner.model_reward[learner.updated_state, learner.updated_action])


def _next_state(learner: Model) -> int:
    return widen(learner.model_next[learner.updated_state, learner.updated_action])


def _ends(learner: Model) -> bool:
    return bool(learner.model_ends[learner.updated_state, learner.updated_action])


# An equation's step comes from the model. Just after a real move, that is the move itself.
FROM_MODEL = {"r": _reward, "s2": _next_state, "done": _ends}


def count_modelled(learner: Model, state: int) -> int:
    count = 0
    for action in range(learner.actions):
        count += learner.modelled[state, action]
    return count


def model_as(learner: Model, action: int, reward: float, next_state: int, ended: bool) -> None:
    """Believe this of an action in the state that the agent just left."""
    state = learner.state
    if count_modelled(learner, state) == 0:
        learner.seen[learner.seen_count] = state
        learner.seen_count += 1
    learner.modelled[state, action], learner.model_reward[state, action] = True, reward
    learner.model_next[state, action], learner.model_ends[state, action] = next_state, ended


def learn_model(learner: Model) -> None:
    """Remember the last move, and begin the planning that follows it."""
    model_as(learner, learner.action, learner.reward, learner.next_state, learner.ended)
    learner.plans_left, learner.plans_made = learner.planning_steps, 0
    learner.busy = learner.plans_left > 0


def recall(learner: Model) -> tuple[int, int]:
    """Draw a state seen before, and then an action that the model holds for it."""
    state = widen(learner.seen[random_index(learner, learner.seen_count)])
    skips, action = index_of(random_bits(learner), count_modelled(learner, state)), 0
    while skips or not learner.modelled[state, action]:
        skips -= learner.modelled[state, action]
        action += 1
    return state, action


def count_plan(learner: Model, state: int, action: int) -> None:
    """Note that this entry has had one of the imagined updates."""
    learner.imagined[learner.plans_made % _SHOWN, 0] = state
    learner.imagined[learner.plans_made % _SHOWN, 1] = action
    learner.plans_made += 1
    learner.plans_left -= 1
    learner.busy = learner.plans_left > 0
