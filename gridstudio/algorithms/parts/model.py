"""A learned model that remembers the last outcome of each action, and planning with it."""

from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Part, Renumbering
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.marks import Marks, MarkStyle
from gridstudio.algorithms.parts.chance import index_of, random_bits, random_index
from gridstudio.algorithms.parts.updating import then_best, update_q
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_SHOWN = 64


def _renumber(run: Memory, renumbering: Renumbering) -> None:
    moved = renumbering.states[run.model_next]
    run.modelled &= (moved >= 0) & renumbering.allowed
    run.model_next = moved.clip(0)
    seen = np.flatnonzero(run.modelled.any(axis=1))
    run.seen_count, run.seen[: len(seen)] = len(seen), seen
    run.plans_left, run.plans_made, run.busy = 0, 0, False


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    states, actions = run.imagined[: run.plans_made].astype(int).T
    yield Marks(tr("Imagined updates"), MarkStyle.OUTLINE, states, actions)


def learned_model(fewest_plans: int) -> Part:
    pairs = ("states", "actions")
    return Part(
        parameters=(
            Parameter(
                "planning_steps",
                later("Planning steps n"),
                later("How many imagined updates follow each real step."),
                10,
                low=fewest_plans,
                high=10**6,
            ),
        ),
        numbers={"seen_count": Index(), "plans_left": 0, "plans_made": 0},
        tables=(
            Table("modelled", np.bool_, pairs),
            Table("model_next", np.uint32, pairs),
            Table("model_reward", np.float64, pairs),
            Table("model_ends", np.bool_, pairs),
            Table("seen", np.uint32, ("states",), used="seen_count"),
            Table("imagined", np.uint32, (_SHOWN, 2)),
        ),
        renumber=_renumber,
        marks=_marks,
    )


@inline
def count_modelled(run: Memory, state: int) -> int:
    count = 0
    for action in range(run.actions):
        count += run.modelled[state, action]
    return count


@inline
def model_as(run: Memory, action: int, reward: float, next_state: int, ended: bool) -> None:
    """Believe this of an action in the state that the agent just left."""
    state = run.state
    if count_modelled(run, state) == 0:
        run.seen[run.seen_count] = state
        run.seen_count += 1
    run.modelled[state, action], run.model_reward[state, action] = True, reward
    run.model_next[state, action], run.model_ends[state, action] = next_state, ended


@inline
def learn_model(run: Memory) -> None:
    """Remember the last move, and begin the planning that follows it."""
    model_as(run, run.action, run.reward, run.next_state, run.ended)
    run.plans_left, run.plans_made = run.planning_steps, 0
    run.busy = run.plans_left > 0


@inline
def recall(run: Memory) -> tuple[int, int]:
    """A state seen before, and then an action that the model holds for it."""
    state = widen(run.seen[random_index(run, run.seen_count)])
    skips, action = index_of(random_bits(run), count_modelled(run, state)), 0
    while skips or not run.modelled[state, action]:
        skips -= run.modelled[state, action]
        action += 1
    return state, action


@inline
def plan(run: Memory, state: int, action: int, bonus: float) -> None:
    """A Q-learning update, on what the model says."""
    then_best(run, run.model_ends[state, action], widen(run.model_next[state, action]))
    update_q(run, state, action, run.model_reward[state, action] + bonus)
    run.imagined[run.plans_made % _SHOWN, 0] = state
    run.imagined[run.plans_made % _SHOWN, 1] = action
    run.plans_made += 1
    run.plans_left -= 1
    run.busy = run.plans_left > 0


def planning_remark(run: Memory) -> str:
    return tr("Imagined: the reward and next state come from the model.") if run.plans_made else ""
