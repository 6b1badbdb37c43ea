"""The numbers that a lesson can ask of a run whose states share weights."""

import math

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.approximation.linear import Linear
from gridstudio.engine.approximation.loss_curve import MinimisingLoss
from gridstudio.runs import views
from gridstudio.runs.four_maps import FourMaps, Map, Moment, four_maps
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.lesson import Quantity

# A change this much smaller than the largest is rounding, as of a cosine that should be 0.
_NEGLIGIBLE = 1e-9
_LATEST = 10  # the loss is a mean over the last of so many parts of the updates


def _weights(run: Run) -> Floats:
    """Return the weights of V or Q, as (features, columns)."""
    learner = run.learner
    if not isinstance(learner, Linear):
        raise InputError(tr("This quantity needs a learner with features, such as groups."))
    weights = np.asarray(learner.weights_for(learner.main_table()))
    mean: Floats = weights.mean(axis=0) if learner.averaged else weights
    return mean.reshape(learner.feature_count, -1)


def weight_count(asked: Quantity, run: Run, progress: Progress) -> float:
    return _weights(run).size


def weight(asked: Quantity, run: Run, progress: Progress) -> float:
    weights = _weights(run)
    if asked.feature > len(weights):
        raise InputError(tr("The last feature is number {count:,}.", count=len(weights)))
    if not run.learner.by_action:
        return float(weights[asked.feature - 1, 0])
    if asked.action is None:
        raise InputError(tr("The key '{key}' is missing.", key="action"))
    return float(weights[asked.feature - 1, asked.action])


def moved(asked: Quantity, run: Run, progress: Progress) -> float:
    """Return how many states' estimates the next step changes, with all its updates."""
    before = run.learner.estimates.copy()
    run.advance(1, progress=progress)
    with np.errstate(invalid="ignore"):  # an action that a state lacks is at minus infinity
        changes = np.nan_to_num(np.abs(run.learner.estimates - before))
    by_state = changes.reshape(run.mdp.states, -1).max(axis=1)[run.mdp.playing]
    return int(np.count_nonzero(by_state > _NEGLIGIBLE * by_state.max()))


def largest(asked: Quantity, run: Run, progress: Progress) -> float:
    return float(views.all_tables(run, progress).values[run.mdp.playing].max())


def loss(asked: Quantity, run: Run, progress: Progress) -> float:
    if not isinstance(run.learner, MinimisingLoss):
        raise InputError(tr("Only DQN has a loss."))
    losses = run.learner.loss_curve().losses
    return float(losses[-max(len(losses) // _LATEST, 1) :].mean()) if len(losses) else math.nan


def maps_of(run: Run, progress: Progress) -> FourMaps:
    return four_maps(Moment.of(run), progress=progress)


def fit_of(asked: Quantity, run: Run, progress: Progress) -> tuple[Floats, float]:
    """Return the estimates and the error of the fit that the quantity's kind names."""
    maps = maps_of(run, progress)
    fit: Map = maps.td if asked.kind.startswith("td_limit") else maps.best
    if fit.estimates is None:
        raise InputError(fit.remark)
    return fit.estimates, math.nan if fit.error is None else fit.error


def fit_error(asked: Quantity, run: Run, progress: Progress) -> float:
    return fit_of(asked, run, progress)[1]


def weighted_error(asked: Quantity, run: Run, progress: Progress) -> float:
    error = maps_of(run, progress).learned_error
    return math.nan if error is None else error
