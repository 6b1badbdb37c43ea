"""A finite MDP with named states and actions, given as a table of transitions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_outcomes, check_states
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.mdp.layout import Layout
from gridstudio.mdp.model import Mdp
from gridstudio.world.base import BaseWorld
from gridstudio.world.preset_names import shown_name
from gridstudio.world.state_space import NamedSpace
from gridstudio.world.table_builder import Built
from gridstudio.world.table_coordinates import Axis, Coordinates
from gridstudio.world.table_goals import goal_rows, goal_states
from gridstudio.world.table_rows import TRANSITION as TRANSITION
from gridstudio.world.table_rows import is_noisy, same_rows

# People write a third as 0.333. Sums this near to 1 are scaled to 1.
ROUNDING = 2e-3
START_WEIGHT = Parameter("weight", "", "", 1.0, low=0, high=1e12)
# By name, where states are drawn: the shares of the picture's width and height, from the top left.
Positions = Mapping[str, tuple[float, float]]


@dataclass(eq=False)
class TableWorld(BaseWorld):
    """An MDP as a table. A state with no row is terminal.

    Its rules are gamma and, if code built it, the builder's constants.
    """

    state_names: tuple[str, ...]
    actions: tuple[str, ...]
    transitions: Array  # of `TRANSITION` or `NOISY_TRANSITION`, in the user's order
    starts: tuple[int, ...] = ()  # with none, any state that is not terminal
    # For each start, a number above 0 to which its probability is in proportion; with none, 1 each.
    start_weights: tuple[float, ...] = ()
    # If the states are a grid's cells in reading order, how many a row has; else 0.
    columns: int = 0
    # Of the states that the user has placed. They mean nothing to a run, and are never changed
    # in place.
    positions: Positions = field(default_factory=dict)
    coordinates: Coordinates | None = None
    # What it was built from, if anything. It may have been edited since: ask for `built`.
    origin: Built | None = None
    # Of one of Gymnasium's grids: where each numbered action heads. Only labels use it.
    headings: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.coordinates:
            self.coordinates = self.coordinates.extended(len(self.state_names), len(self.actions))

    @classmethod
    def from_built(cls, built: Built, **header: Any) -> Self:
        table = built.table
        return cls(*table[:5], coordinates=table.coordinates, origin=built, **header)

    @property
    def built(self) -> Built | None:
        """What it was built from, while no row or name of it has been edited."""
        if self.origin is None:
            return None
        table = self.origin.table
        same_names = (self.state_names, self.actions) == (table.state_names, table.actions)
        return self.origin if same_names and self.transitions is table.transitions else None

    @property
    def constants(self) -> Mapping[str, Value]:
        """Its rules other than gamma, by name. `built.builder.constants` declares them."""
        return built.constants if (built := self.built) else {}

    def with_constants(self, /, **changes: Any) -> Self:
        """This world built again, with some constants replaced, as values or as text."""
        if not (old := self.built):
            raise InputError(tr("Of a table MDP, only gamma and the start can be set."))
        header = {each.name: getattr(self, each.name) for each in fields(BaseWorld)}
        world = self.from_built(old.builder.build({**old.constants, **changes}), **header)
        numbers = {name: state for state, name in enumerate(world.state_names)}
        world.positions = {name: at for name, at in self.positions.items() if name in numbers}
        if (self.starts, self.start_weights) == (old.table.starts, old.table.start_weights):
            return world
        chosen = {self.state_names[each]: weight for each, weight in self.weights_by_start.items()}
        kept = {numbers[name]: weight for name, weight in chosen.items() if name in numbers}
        return world.starting_in(kept) if kept or not chosen else world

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
        name = self.state_names[state]
        if self.headings and self.columns and name == str(state):
            return "{} ({},{})".format(name, *divmod(state, self.columns))
        return shown_name(self.name, name)

    def action_label(self, action: int) -> str:
        name = self.actions[action]
        if name in self.headings:
            return f"{name} ({tr(self.headings[name])})"
        return shown_name(self.name, name)

    def axis_label(self, axis: Axis) -> str:
        return shown_name(self.name, axis.name)

    @property
    def space(self) -> NamedSpace:
        return NamedSpace(self.state_names)

    @property
    def grid_shape(self) -> tuple[int, int] | None:
        states, columns = len(self.state_names), self.columns
        return (states // columns, columns) if columns and not states % columns else None

    @property
    def contents(self) -> Array:
        return self.transitions

    def numbers_like(self, new: BaseWorld) -> bool:
        same_names = self.actions == new.action_names and self.state_names == new.space.layout
        # A state with no rows can come or go and leave the rows as they were.
        as_many = len(self.state_names) == new.space.size
        only_renamed = as_many and same_rows(self.transitions, new.contents)
        return same_names or only_renamed

    def copy(self) -> Self:
        rows = self.transitions if self.built else self.transitions.copy()
        return replace(self, transitions=rows, suggested=dict(self.suggested))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | ({"transitions": None} if self.built else {"origin": None})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.origin:
            self.transitions = self.origin.table.transitions

    def to_mdp(self) -> Mdp:
        states, actions = len(self.state_names), len(self.actions)
        check_states(states)
        check_outcomes(max(states * actions, len(self.transitions)))
        if not len(self.transitions):
            raise InputError(tr("The table has no transitions."))
        terminal = np.bincount(self.transitions["state"], minlength=states) == 0
        rows, probability, counts = self._outcomes(terminal)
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
            probability=probability,
            reward=rows["reward"].copy(),
            ends=rows["ends"] | terminal[rows["next_state"]],
            standable=np.ones(states, bool),
            terminal=terminal,
            goal=goal_states(rows, reach_goal, states, self.starts),
            starts=starts.astype(np.uint32),
            start_probabilities=probabilities if len(np.unique(probabilities)) > 1 else None,
            goal_outcomes=np.flatnonzero(reach_goal),
            reward_sd=rows["reward_sd"].copy() if is_noisy(rows) else None,
            layout=self._layout(),
        )

    def _layout(self) -> Layout:
        states, built = len(self.state_names), self.built
        layout = Layout(states)
        if self.coordinates:
            layout = Layout(states, self.coordinates.shape, self.coordinates.indices)
        elif self.grid_shape:
            layout = Layout(states, self.grid_shape)
        if not built:
            return layout
        table = built.table
        return replace(layout, features=table.features, first_weights=table.first_weights)

    def _outcomes(self, terminal: Mask) -> tuple[Array, Floats, Ints]:
        """The possible rows in order of pair, their exact probabilities, and each pair's count."""
        rows, actions = self.transitions, len(self.actions)
        if terminal.any():
            resting = np.zeros(terminal.sum() * actions, rows.dtype)
            resting["state"] = resting["next_state"] = np.flatnonzero(terminal).repeat(actions)
            resting["action"] = np.arange(len(resting)) % actions
            resting["probability"] = 1
            rows = np.concatenate([rows, resting])
        pairs = rows["state"].astype(np.int64) * actions + rows["action"]
        probability = rows["probability"] / self._checked_sums(rows, pairs)
        # A large table is usually in order already, and is then not copied.
        if (pairs[1:] < pairs[:-1]).any() or not probability.all():
            kept = np.flatnonzero(probability)
            kept = kept[np.argsort(pairs[kept], kind="stable")]
            rows, pairs, probability = rows[kept], pairs[kept], probability[kept]
        return rows, probability, np.bincount(pairs, minlength=len(terminal) * actions)

    def _checked_sums(self, rows: Array, pairs: Array) -> Array:
        """For each row, the sum of its pair's probabilities."""
        sums = np.bincount(pairs, rows["probability"])
        wrong = ~(np.abs(sums - 1) <= ROUNDING)[pairs] | (rows["probability"] < 0)
        if wrong.any():
            row = rows[wrong.argmax()]
            raise InputError(
                tr(
                    "The probabilities of '{action}' in '{state}' must be 0 or more and sum to 1; "
                    "they sum to {total:.6g}.",
                    action=self.actions[row["action"]],
                    state=self.state_names[row["state"]],
                    total=sums[pairs[wrong.argmax()]],
                )
            )
        return np.where(np.abs(sums - 1) < 1e-12, 1.0, sums)[pairs]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TableWorld)
            and self._same_header(other)
            and self.state_names == other.state_names
            and self.actions == other.actions
            and self.starts == other.starts
            and self.start_weights == other.start_weights
            and self.columns == other.columns
            and self.coordinates == other.coordinates
            and self.constants == other.constants
            and same_rows(self.transitions, other.transitions)
        )
