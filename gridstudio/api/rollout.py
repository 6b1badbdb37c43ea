"""One episode, played by a policy."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gridstudio.api.table_frame import place_columns, to_frame
from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.runs.compiled_world import CompiledWorld


@dataclass(frozen=True, eq=False, repr=False)
class Rollout:
    """An episode. `states` has the last state too, so it is one longer than the other two."""

    compiled: CompiledWorld
    states: Ints
    actions: Ints
    rewards: Floats
    terminated: bool  # False if it was cut short

    def __len__(self) -> int:
        return len(self.actions)

    @property
    def places(self) -> list[tuple[int | str, ...]]:
        """Each of `states` as (row, col), or as a table MDP's (name,)."""
        return [self.compiled.space.coordinates(state) for state in self.states.tolist()]

    @property
    def total(self) -> float:
        """The sum of its rewards, undiscounted."""
        return float(self.rewards.sum())

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each step.

        Example:
            gridstudio.solve("cliff-walking").rollout().to_frame()
        """
        compiled, names = self.compiled, self.compiled.world.action_names
        after = place_columns(compiled, self.states[1:])
        return to_frame(
            place_columns(compiled, self.states[:-1])
            | {"action": np.array(names, object)[self.actions] if names else self.actions}
            | {"reward": self.rewards}
            | {f"next_{name}": column for name, column in after.items()}
        )

    def __repr__(self) -> str:
        return f"<Rollout: steps={len(self)}, total={self.total:g}, terminated={self.terminated}>"


def play(compiled: CompiledWorld, policy: Floats, seed: int, most_steps: int) -> Rollout:
    """Return an episode under a policy of (states, actions) probabilities."""
    mdp, rng = compiled.mdp, np.random.default_rng(seed)
    if not len(mdp.starts):
        raise InputError(tr("This world has no state in which an episode can begin."))

    def draw(chances: Floats) -> int:
        sums = chances.cumsum()
        return int(sums.searchsorted(rng.random() * sums[-1], side="right"))

    states = [int(rng.choice(mdp.starts, p=mdp.start_probabilities))]
    actions, rewards, ended = list[int](), list[float](), bool(mdp.terminal[states[0]])
    while not ended and len(actions) < most_steps:
        actions.append(draw(policy[states[-1]]))
        span = mdp.outcomes(states[-1], actions[-1])
        outcome = span[draw(mdp.probability[span.start : span.stop])]
        states.append(int(mdp.next_state[outcome]))
        rewards.append(mdp.sample_reward(outcome, rng))
        ended = bool(mdp.ends[outcome])
    return Rollout(
        compiled, np.array(states), np.array(actions, int), np.array(rewards, float), ended
    )
