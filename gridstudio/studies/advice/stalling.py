"""Whether a run has stalled, so that advice is worth offering unasked."""

import numpy as np

from gridstudio.core.progress import Progress
from gridstudio.engine.parts.core import HALTED
from gridstudio.mdp.model import Mdp
from gridstudio.runs.run import Until
from gridstudio.studies.advice.budget import LOOK_AHEAD, step_cost
from gridstudio.studies.advice.forecast import Forecast, look_ahead
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import BestPolicy, Performance, Yardstick
from gridstudio.studies.advice.world_causes import world_cause

# A run is learning well enough if it will have learned by this many times its steps.
SLOWER = 8
# For each pair of a state and an action: the steps before any run is called stalled, and those
# that are plenty for a good setting.
_PATIENCE, _PLENTY = 10, 300
# Under noise a constant α never quite settles. A shortfall up to this is no stall.
_BEARABLE = 0.2
# A young run is only slow to begin if its episodes are improving by this many times its steps.
_SOON = 4


def patience(mdp: Mdp) -> int:
    """Return the steps to wait, after a beginning or a change, before looking for a stall."""
    return max(_PATIENCE * _pairs(mdp), 2000)


def plenty_of_steps(mdp: Mdp) -> int:
    return max(_PLENTY * _pairs(mdp), 20_000)


def does_well(yardstick: Yardstick, standing: Performance) -> bool:
    """Return whether it has learned, or is as near as noise lets most settings come."""
    if not isinstance(yardstick, BestPolicy):
        return standing.shortfall <= _BEARABLE
    return standing.solved or (not yardstick.one_route and _is_near(yardstick, standing))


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
    if _improves_soon(seen, progress):
        return False
    horizon = max(SLOWER * seen.steps, plenty_of_steps(seen.mdp))
    forecast = look_ahead(seen, horizon, LOOK_AHEAD / 3, progress)
    last = [does_well(yardstick, standing) for _, standing in forecast.looks[-3:]]
    settles = forecast.solved_at is not None or (last and all(last))
    return not (settles or _hovers_near_the_best(yardstick, forecast))


def _is_near(best: BestPolicy, standing: Performance) -> bool:
    return standing.shortfall <= _BEARABLE and best.arrives(standing.goal_chance)


def _improves_soon(seen: Observation, progress: Progress) -> bool:
    cost = step_cost(seen.algorithm, seen.config.parameters, seen.mdp, seen.interpreted)
    young = seen.steps < plenty_of_steps(seen.mdp) / _SOON
    if not (young and seen.algorithm.controls) or _SOON * seen.steps * cost > LOOK_AHEAD / 3:
        return False
    run = seen.resumed(progress)
    run.run_until(Until(steps=_SOON * seen.steps), lambda share: progress(None))
    return Observation.of(run).improving


def _hovers_near_the_best(yardstick: Yardstick, forecast: Forecast) -> bool:
    """Return whether its greedy route keeps changing, and is often a good one.

    So it goes with Sarsa at a constant α, whose own random moves are noise in any world.
    """
    if not (isinstance(yardstick, BestPolicy) and yardstick.one_route and forecast.wavering.any()):
        return False
    near = sum(_is_near(yardstick, standing) for _, standing in forecast.looks)
    return 3 * near >= len(forecast.looks)


def _pairs(mdp: Mdp) -> int:
    return int(np.count_nonzero(mdp.allowed[mdp.playing]))
