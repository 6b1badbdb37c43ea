"""Whether a run has stalled, so that advice is worth offering unasked."""

import numpy as np

from gridstudio.core.progress import Progress
from gridstudio.engine.parts.core import HALTED
from gridstudio.mdp.model import Mdp
from gridstudio.studies.advice.budget import LOOK_AHEAD
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.outlook import look_ahead
from gridstudio.studies.advice.standing import BestPolicy, Standing, Yardstick
from gridstudio.studies.advice.world_causes import world_cause

# A run is learning well enough if it will have learned by this many times its steps.
SLOWER = 8
# For each pair of a state and an action: the steps before any run is called stalled, and those
# that are plenty for a good setting.
_PATIENCE, _PLENTY = 10, 300
# Under noise a constant α never quite settles. A shortfall up to this is no stall.
_BEARABLE = 0.2


def patience(mdp: Mdp) -> int:
    """Return the steps to wait, after a beginning or a change, before looking for a stall."""
    return max(_PATIENCE * _pairs(mdp), 2000)


def plenty_of_steps(mdp: Mdp) -> int:
    return max(_PLENTY * _pairs(mdp), 20_000)


def does_well(yardstick: Yardstick, standing: Standing) -> bool:
    """Return whether it has learned, or is as near as noise lets most settings come."""
    if not isinstance(yardstick, BestPolicy):
        return standing.shortfall <= _BEARABLE
    near = not yardstick.one_route and standing.shortfall <= _BEARABLE
    return standing.solved or (near and yardstick.arrives(standing.goal_chance))


def has_stalled(seen: Observation, yardstick: Yardstick, progress: Progress) -> bool:
    """Return whether the run will not learn soon. A user's code is not run to find that out."""
    if seen.problem:  # the mistake is on show already
        return False
    if world_cause(seen, yardstick, progress):
        return True
    if does_well(yardstick, yardstick.measure(seen.reading, progress)):
        return False
    if seen.stop & HALTED or not seen.algorithm.moves:
        return bool(seen.stop & HALTED)
    if seen.improving:
        return False
    if seen.algorithm.is_users:
        return seen.steps >= plenty_of_steps(seen.mdp)
    horizon = max(SLOWER * seen.steps, plenty_of_steps(seen.mdp))
    outlook = look_ahead(seen, horizon, LOOK_AHEAD / 3, progress)
    last = [does_well(yardstick, standing) for _, standing in outlook.looks[-3:]]
    return outlook.solved_at is None and not (last and all(last))


def _pairs(mdp: Mdp) -> int:
    return int(np.count_nonzero(mdp.allowed[mdp.playing]))
