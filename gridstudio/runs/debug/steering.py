"""Driving the agent by hand, a move at a time, while the algorithm learns from it."""

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.progress import no_progress
from gridstudio.core.text import tr
from gridstudio.runs.events import Dictate
from gridstudio.runs.run import Run
from gridstudio.world.edits import World


def steer(run: Run, action: int) -> Dictate:
    """The change that makes `action` the next move. Apply it, then advance by one step.

    A scheduled edit that is due is made first, since the move must fit the world it meets.
    """
    check_steerable(run)
    run.make_scheduled_edits(no_progress)
    mdp, learner = run.mdp, run.agent
    if not 0 <= action < mdp.actions:
        raise InputError(tr("This world has no action '{name}'.", name=action))
    # Between episodes the start is not drawn yet, so the action must suit every one.
    states = mdp.starts if learner.over else np.array([learner.next_state])
    able = states[mdp.allowed[states, action]]
    if not len(able):
        raise InputError(no_such_action(run.world, int(states[0]), action))
    start = -1 if len(able) == len(states) else able[run.episodes % len(able)]
    return Dictate(np.array([[start, action, -1, 0]], np.int64), steered=True)


def check_steerable(run: Run) -> None:
    if not run.algorithm.moves:
        raise InputError(
            tr(
                "{algorithm} plans with the model and makes no moves. Choose one that learns.",
                algorithm=tr(run.algorithm.title),
            )
        )


def no_such_action(world: World, state: int, action: int) -> str:
    return tr(
        "There is no action '{action}' in {state}.",
        action=world.action_label(action),
        state=world.state_label(state),
    )
