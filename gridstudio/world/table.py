"""A finite MDP with named states and actions, given as a table of transitions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_outcomes, check_states
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.world.base import BaseWorld
from gridstudio.world.preset_names import shown_name
from gridstudio.world.state_space import NamedSpace
from gridstudio.world.table_goals import goal_rows, goal_states

TRANSITION = np.dtype(
    [
        ("state", np.int32),
        ("action", np.int32),
        ("next_state", np.int32),
        ("probability", np.float64),
        ("reward", np.float64),
        ("ends", np.bool_),  # even though the next state is not terminal
    ]
)
# People write a third as 0.333. Sums this near to 1 are scaled to 1.
_ROUNDING = 2e-3
START_WEIGHT = Parameter("weight", "", "", 1.0, low=0, high=1e12)
# By name, where states are drawn: the shares of the picture's width and height, from the top left.
Positions = Mapping[str, tuple[float, float]]


@dataclass(eq=False)
class TableWorld(BaseWorld):
    """An MDP as a table. A state with no row is terminal, and gamma is the only rule."""

    state_names: tuple[str, ...]
    actions: tuple[str, ...]
    transitions: Array  # of `TRANSITION`, in the user's order
    starts: tuple[int, ...] = ()  # with none, any state that is not terminal
    # For each start, a number above 0 to which its probability is in proportion; with none, 1 each.
    start_weights: tuple[float, ...] = ()
    # If the states are a grid's cells in reading order, how many a row has; else 0.
    columns: int = 0
    # Of the states that the user has placed. They mean nothing to a run, and are never changed
    # in place.
    positions: Positions = field(default_factory=dict)

    @property
    def weights_by_start(self) -> dict[int, float]:
        if self.start_weights:
            return dict(zip(self.starts, self.start_weights, strict=True))
        # A state that is listed twice is drawn twice as often.
        return {state: float(count) for state, count in Counter(self.starts).items()}

    def starting_in(self, weights: Mapping[int, float]) -> Self:
        """This world with other starts: the states whose weight is above 0."""
        kept = {int(state): float(weight) for state, weight in weights.items() if weight > 0}
        plain = set(kept.values()) == {1.0}
        return replace(
            self, starts=tuple(kept), start_weights=() if plain else tuple(kept.values())
        )

    def probabilities_of_starting(self) -> Floats:
        """By state, the probability that an episode begins there. All 0 if no start can act."""
        states = len(self.state_names)
        weights = np.ones(states)
        if self.starts:
            weights = np.bincount(self.starts, self.start_weights or None, states).astype(float)
        weights[np.bincount(self.transitions["state"], minlength=states) == 0] = 0
        return weights / (weights.sum() or 1)

    @property
    def action_names(self) -> tuple[str, ...]:
        return self.actions

    def state_label(self, state: int) -> str:
        return shown_name(self.name, self.state_names[state])

    def action_label(self, action: int) -> str:
        return shown_name(self.name, self.actions[action])

    @property
    def space(self) -> NamedSpace:
        return NamedSpace(self.state_names)

    @property
    def contents(self) -> Array:
        return self.transitions

    def numbers_like(self, new: BaseWorld) -> bool:
        same_names = self.actions == new.action_names and self.state_names == new.space.layout
        only_renamed = np.array_equal(self.transitions, new.contents)
        return same_names or only_renamed

    def copy(self) -> Self:
        return replace(self, transitions=self.transitions.copy(), suggested=dict(self.suggested))

    def to_mdp(self) -> Mdp:
        states, actions = len(self.state_names), len(self.actions)
        check_states(states)
        check_outcomes(max(states * actions, len(self.transitions)))
        if not len(self.transitions):
            raise InputError(tr("The table has no transitions."))
        terminal = np.bincount(self.transitions["state"], minlength=states) == 0
        resting = np.zeros(terminal.sum() * actions, TRANSITION)
        resting["state"] = resting["next_state"] = np.flatnonzero(terminal).repeat(actions)
        resting["action"] = np.arange(len(resting)) % actions
        resting["probability"] = 1
        rows = np.concatenate([self.transitions, resting])
        pairs = rows["state"].astype(np.int64) * actions + rows["action"]
        rows["probability"] /= self._checked_sums(rows, pairs)
        kept = np.flatnonzero(rows["probability"] > 0)
        rows = rows[kept[np.argsort(pairs[kept], kind="stable")]]
        counts = np.bincount(pairs[kept], minlength=states * actions)
        starts = np.array(self.starts, int) if self.starts else np.arange(states)
        starts = starts[~terminal[starts]]
        probabilities = (
            self.probabilities_of_starting()[starts] if self.start_weights else np.zeros(0)
        )
        reach_goal = goal_rows(rows, states)
        return Mdp(
            actions=actions,
            gamma=self.gamma,
            first=np.concatenate([[0], counts.cumsum()]).astype(np.uint32),
            next_state=rows["next_state"].astype(np.uint32),
            probability=rows["probability"].copy(),
            reward=rows["reward"].copy(),
            ends=rows["ends"] | terminal[rows["next_state"]],
            standable=np.ones(states, bool),
            terminal=terminal,
            goal=goal_states(rows, reach_goal, states, self.starts),
            starts=starts.astype(np.uint32),
            start_probabilities=probabilities if len(np.unique(probabilities)) > 1 else None,
            goal_outcomes=np.flatnonzero(reach_goal),
        )

    def _checked_sums(self, rows: Array, pairs: Array) -> Array:
        """For each row, the sum of its pair's probabilities."""
        sums = np.bincount(pairs, rows["probability"])[pairs]
        wrong = ~(np.abs(sums - 1) <= _ROUNDING) | (rows["probability"] < 0)
        if wrong.any():
            row = rows[wrong.argmax()]
            raise InputError(
                tr(
                    "The probabilities of '{action}' in '{state}' must be 0 or more and sum to 1; "
                    "they sum to {total:.6g}.",
                    action=self.actions[row["action"]],
                    state=self.state_names[row["state"]],
                    total=sums[wrong.argmax()],
                )
            )
        return np.where(np.abs(sums - 1) < 1e-12, 1.0, sums)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TableWorld)
            and self._same_header(other)
            and self.state_names == other.state_names
            and self.actions == other.actions
            and self.starts == other.starts
            and self.start_weights == other.start_weights
            and self.columns == other.columns
            and np.array_equal(self.transitions, other.transitions)
        )
