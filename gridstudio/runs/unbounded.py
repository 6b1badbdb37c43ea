"""The states with no finite value at gamma 1, which a planner's stopping rule passes over."""

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress, cancellable
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.mdp.model import Mdp


def unbounded_states(mdp: Mdp, policy: Floats | None, progress: Progress) -> Mask:
    """Return the states that lose or gain without bound, under `policy` or else at best.

    That depends on the loops of the MDP alone, so no value is solved for.
    """
    from gridstudio.mdp.solver.graph import Graph
    from gridstudio.mdp.solver.loops import find_fates
    from gridstudio.mdp.solver.mixing import following

    if mdp.gamma < 1 or not mdp.reward.any(where=~mdp.ends):
        return np.zeros(mdp.states, bool)
    with cancellable(progress):
        followed = mdp if policy is None else following(mdp, policy, progress)
        fates = find_fates(Graph(followed, progress))
    return fates.losing | fates.gaining


class FirstSweep:
    """Lets a planner make all but the last backup of its first sweep with `unbounded` unknown.

    Until then they bear only on the sweep's largest change, which is taken again at that point.
    """

    def __init__(self, learner: Sweeping) -> None:
        self._learner, self._initial_values = learner, learner.values.copy()

    @property
    def backups_before_last(self) -> int:
        return self._learner.order_length - 1 - self._learner.cursor

    def retake_change(self) -> None:
        learner = self._learner
        swept = learner.order[: learner.cursor]
        swept = swept[~learner.unbounded[swept]]
        with np.errstate(all="ignore"):
            changes = np.abs(learner.values[swept] - self._initial_values[swept])
        learner.change = float(np.fmax.reduce(changes, initial=0.0))
