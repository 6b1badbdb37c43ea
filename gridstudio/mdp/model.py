"""The finite MDP that every world compiles to, and the only thing that algorithms see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.mdp.layout import Layout


@dataclass(frozen=True, eq=False)
class Mdp:
    """Outcomes in compressed rows, one row for each pair `state * actions + action`.

    A pair's outcomes are `first[pair]` up to `first[pair + 1]`; none means that the state lacks
    the action. Each has a positive probability, and two may lead to the same state. A state that
    is terminal, or where no agent can stand, has one outcome per action: it stays, pays 0 and
    ends. The arrays are never changed, so threads may share them.
    """

    actions: int
    gamma: float
    first: NDArray[np.uint32]
    # By outcome. After one that `ends`, nothing more is earned, whatever its next state.
    next_state: NDArray[np.uint32]
    probability: Floats
    reward: Floats
    ends: Mask
    # By state. `standable` includes the terminals.
    standable: Mask
    terminal: Mask
    goal: Mask
    # An episode begins in one of these states. There may be none.
    starts: NDArray[np.uint32]
    # The probability of each of `starts`: positive, and 1 in all. None if they are equally likely.
    start_probabilities: Floats | None = None
    # The outcomes that reach a goal, where that is not just any that leads into a `goal` state.
    goal_outcomes: Ints | None = None
    # By outcome, the standard deviation of normal noise around `reward`. None if there is none.
    reward_sd: Floats | None = None
    # Where the states lie, for features. It changes no value.
    layout: Layout | None = None

    @property
    def states(self) -> int:
        """The number of slots in a table, those of walls and cliffs included."""
        return len(self.standable)

    @cached_property
    def playing(self) -> Mask:
        """The states in which an agent acts."""
        return self.standable & ~self.terminal

    @cached_property
    def allowed(self) -> Mask:
        """Which actions each state has, as (states, actions)."""
        return (self.first[1:] > self.first[:-1]).reshape(self.states, self.actions)

    @cached_property
    def deterministic(self) -> bool:
        """Whether every pair has exactly one outcome, whose index is then the pair's own."""
        return len(self.next_state) == self.states * self.actions and bool(self.allowed.all())

    @cached_property
    def has_ends(self) -> bool:
        """Whether any outcome ends, as those of a terminal or a wall do."""
        return bool(self.ends[self.ends.argmax()])

    @cached_property
    def certain(self) -> bool:
        """Whether no action leaves it to chance where it leads. Its reward may be noisy."""
        return self.deterministic or bool((self.probability == 1).all())

    @property
    def repeatable(self) -> bool:
        """Whether an action always has the same result, its reward included."""
        return self.certain and self.reward_sd is None

    def mean_at_starts(self, values: Floats) -> float | None:
        """The expected value of the first state. None if there is none, or it is not finite."""
        at_starts = values[self.starts]
        if not len(at_starts) or not np.isfinite(at_starts).all():
            return None
        return float(np.average(at_starts, weights=self.start_probabilities))

    def noise_of(self, outcome: int) -> float:
        """The standard deviation of an outcome's reward."""
        return 0.0 if self.reward_sd is None else float(self.reward_sd[outcome])

    def sample_reward(self, outcome: int, rng: "np.random.Generator") -> float:
        """What an outcome pays this time. Nothing is drawn for one that has no noise."""
        mean, noise = float(self.reward[outcome]), self.noise_of(outcome)
        return mean + noise * rng.standard_normal() if noise else mean

    def outcomes(self, state: int, action: int) -> range:
        pair = state * self.actions + action
        return range(int(self.first[pair]), int(self.first[pair + 1]))

    def outcomes_of(self, pairs: Ints) -> Ints:
        """The outcomes of all these pairs, one pair after another."""
        first = self.first[pairs].astype(np.intp)
        counts = self.first[pairs + 1] - first
        outcomes: Ints = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(
            counts.sum()
        )
        return outcomes

    def by_outcome(self, by_state: Array) -> Array:
        """Each state's entry, once for each of its outcomes."""
        return np.repeat(by_state, np.diff(self.first[:: self.actions]))

    def pair_of(self, outcomes: Ints) -> tuple[Ints, Ints]:
        """The state and the action that each of these outcomes belongs to."""
        pairs = np.searchsorted(self.first, outcomes.astype(np.uint32), side="right") - 1
        return pairs // self.actions, pairs % self.actions
