"""The episode so far, for learners that look back over it."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline
from gridstudio.mdp.model import Mdp


def _configure(run: Memory, mdp: Mdp) -> None:
    run.episode_room = max(run.cap, run.episode_steps + 1)


def _abandon(run: Memory) -> None:
    run.remembered, run.cursor, run.busy = 0, 0, False


def by_step(name: str, dtype: type[np.generic]) -> Table:
    """A table with an entry for each step of the episode."""
    return Table(name, dtype, ("episode_room",), used="remembered")


EPISODE = Part(
    settings={"episode_room": Index()},
    # The cursor is at the step that is being learned from.
    numbers={"remembered": Index(), "cursor": Index()},
    tables=(
        by_step("past_states", np.uint32),
        by_step("past_actions", np.uint32),
        by_step("past_rewards", np.float64),
    ),
    configure=_configure,
    abandon=_abandon,
)


@inline
def remember(run: Memory) -> int:
    """Note the last move, and give its place in the episode."""
    step = run.episode_steps - 1
    run.past_states[step], run.past_actions[step] = run.state, run.action
    run.past_rewards[step] = run.reward
    run.remembered = run.episode_steps
    if step == 0:
        run.cursor = 0
    return int(step)
