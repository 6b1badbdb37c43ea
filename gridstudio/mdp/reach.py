"""What can be reached, by any step that can happen and whatever it pays."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.progress import Progress, no_progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import BLOCK


def steps_from(mdp: Mdp, origins: Ints, progress: Progress = no_progress) -> Ints:
    """The fewest steps from any of the states `origins` to each state; -1 if there is no way."""
    from gridstudio.mdp.solver.graph_kernels import spread_forward

    steps, queue = np.full(mdp.states, -1, np.int32), np.empty(mdp.states, np.uint32)
    steps[origins] = 0
    distinct = np.flatnonzero(steps == 0)
    head, tail = 0, len(distinct)
    queue[:tail] = distinct
    model = (mdp.first, mdp.next_state, mdp.ends, mdp.actions, mdp.terminal)
    while head < tail:
        progress(None)
        head, tail = spread_forward(*model, steps, queue, head, tail, BLOCK)
    return steps


def steps_under(mdp: Mdp, policy: Floats, origins: Ints, progress: Progress = no_progress) -> Ints:
    """As `steps_from`, for an agent that follows a policy and halts where it has no action."""
    from gridstudio.mdp.solver.mixing import following

    return steps_from(following(mdp, policy, progress), origins, progress)


def steps_along(mdp: Mdp, route: Ints, origins: Ints, progress: Progress = no_progress) -> Ints:
    """As `steps_from`, for an agent that takes `route[state]` and halts where that is -1."""
    policy = (route[:, None] == np.arange(mdp.actions)).astype(float)
    return steps_under(mdp, policy, origins, progress)


def shortest_path(mdp: Mdp, progress: Progress = no_progress) -> int | None:
    """The fewest steps to a goal from a start that is not itself one."""
    if mdp.goal_outcomes is not None:
        before = steps_from(mdp, mdp.starts, progress)[mdp.pair_of(mdp.goal_outcomes)[0]]
        return int(before[before >= 0].min()) + 1 if (before >= 0).any() else None
    steps = steps_from(mdp, mdp.starts[~mdp.goal[mdp.starts]], progress)[mdp.goal]
    return int(steps[steps > 0].min()) if (steps > 0).any() else None
