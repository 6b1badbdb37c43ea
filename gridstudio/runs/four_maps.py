"""What shared weights can make of a policy's values, to be seen beside what a run has learned.

A predictor's policy is the given one. A control learner's is the one that it has at the moment,
since both fits weigh each state by how often the agent is there.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask, row_max
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.driver import Parameters
from gridstudio.engine.parts.exploring import SOFTMAX, UCB, Exploring
from gridstudio.engine.parts.schedules import CONSTANT
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.features import Features, from_matrix
from gridstudio.mdp.policies import share_evenly, soften
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.given_policies import behaviour_policy, evaluated_policy
from gridstudio.runs.run import Run, RunConfig

if TYPE_CHECKING:
    from gridstudio.mdp.fit import Fit, Fitter

MOST_STATES = 100_000
_MOST_WEIGHTS_JUDGED = 600  # past this, a `Fit` may not know whether it attracts
_MOST_HIDDEN_OUTPUTS = 1_000_000
# These follow another gradient than TD(0)'s, and find its fixed point even where that repels.
_STABLE = ("tdc", "lstd")


class Map(NamedTuple):
    """Estimates as (states, columns); or None, and then `remark` says why."""

    estimates: Floats | None = None
    error: float | None = None
    remark: str = ""
    diverges: bool = False  # whether that is why


@dataclass(frozen=True, eq=False)
class Moment:
    """A copy of all that the maps need of a run. It is quick to take, and may leave its thread."""

    algorithm: Algorithm
    compiled: CompiledWorld
    config: RunConfig
    estimates: Floats
    own_policy: Floats | None  # if the learner keeps one
    epsilon: float
    temperature: float | None  # if it explores by softmax
    hidden: Floats | None  # the outputs of a network's last hidden layer, unless they are many

    @classmethod
    def of(cls, run: Run) -> "Moment":
        """Raises InputError if the run has no maps."""
        if reason := why_no_maps(run.algorithm, run.config, run.compiled):
            raise InputError(reason)
        learner, epsilon, temperature = run.learner, 0.0, None
        assert isinstance(learner, Approximating)
        policy = learner.own_policy(np.arange(run.mdp.states)) if run.algorithm.controls else None
        if isinstance(learner, Exploring):
            is_first = learner.epsilon_schedule == CONSTANT or not run.ticks
            epsilon = learner.epsilon if is_first else learner.epsilon_now
            temperature = learner.temperature if learner.exploration == SOFTMAX else None
        is_known = isinstance(learner, Exploring) and learner.exploration != UCB
        if not (run.algorithm.takes_policy or is_known or policy is not None):
            raise InputError(
                tr("Its way of choosing actions is no fixed policy, so there is nothing to fit.")
            )
        facts = learner.estimates, policy, epsilon, temperature, _last_hidden(learner)
        return cls(run.algorithm, run.compiled, run.config, *facts)


@dataclass(frozen=True, eq=False)
class FourMaps:
    """Three maps, and the error of the fourth, which is the run's own."""

    compiled: CompiledWorld
    truth_title: str = ""
    exact: Exact | None = None
    truth: Map = field(default_factory=Map)
    best: Map = field(default_factory=Map)
    td: Map = field(default_factory=Map)
    weighed: Mask | None = None  # the entries that the agent meets, as (states, columns)
    learned_error: float | None = None
    # A policy that loops can be worth thousands of times what is learned, and flatten its colours.
    reach: float = np.inf
    fitter: "Fitter | None" = None
    _made_of: tuple[Floats, Floats, object] | None = None  # both policies, and the features

    @classmethod
    def refused(cls, compiled: CompiledWorld, reason: str) -> "FourMaps":
        none = Map(remark=reason)
        return cls(compiled, truth=none, best=none, td=none)


def why_no_maps(algorithm: Algorithm, config: RunConfig, compiled: CompiledWorld) -> str:
    """Return why such a run has no maps, or "" if it may have."""
    if algorithm.representation(config.parameters).is_table:
        return tr("A table can hold any values exactly. Choose another representation.")
    if algorithm.state.keeps_only_policy(compiled.mdp):
        return tr("It learns a policy, and no values that could be held against a fit.")
    if compiled.mdp.states > MOST_STATES:
        return tr("Fits are worked out for worlds of up to {limit:,} states.", limit=MOST_STATES)
    return ""


def four_maps(
    moment: Moment, earlier: FourMaps | None = None, progress: Progress = no_progress
) -> FourMaps:
    """Work out the maps. Those of an `earlier` moment are kept if they still hold."""
    target, behaviour = _policies(moment, progress)
    title = truth_title(moment.algorithm, moment.config.parameters)
    representation = moment.algorithm.representation(moment.config.parameters)
    made_of = target, behaviour, object() if representation.is_network else representation
    if earlier is None or earlier.compiled is not moment.compiled or not _alike(earlier, made_of):
        earlier = _work_out(moment, target, behaviour, progress)
    error, truth = None, earlier.truth.estimates
    if earlier.fitter and truth is not None:
        error = earlier.fitter.error_of(moment.estimates, truth)
    maps = replace(earlier, truth_title=title, learned_error=error, _made_of=made_of)
    return replace(maps, reach=_reach(moment)) if moment.algorithm.controls else maps


def _reach(moment: Moment) -> float:
    mdp = moment.compiled.mdp
    values = row_max(moment.estimates.reshape(mdp.states, -1))[mdp.playing]
    return 2 * float(max(np.abs(values).max(initial=0), np.abs(mdp.reward).max())) or np.inf


def _alike(maps: FourMaps, made_of: tuple[Floats, Floats, object]) -> bool:
    known = maps._made_of
    if known is None or known[2] != made_of[2]:
        return False
    return np.array_equal(known[0], made_of[0]) and np.array_equal(known[1], made_of[1])


def _policies(moment: Moment, progress: Progress) -> tuple[Floats, Floats]:
    """Return the policy that is valued, and the one that is followed."""
    compiled, algorithm, mdp = moment.compiled, moment.algorithm, moment.compiled.mdp
    parameters = algorithm.engines_parameters(moment.config.parameters)
    if algorithm.takes_policy:
        target = compiled.policy(*evaluated_policy(compiled, algorithm, moment.config), progress)
        behaviour = behaviour_policy(compiled, parameters.get("behaviour", "same"), target)
        return target, behaviour
    if moment.own_policy is not None:
        return moment.own_policy, moment.own_policy
    gaps = moment.estimates - row_max(moment.estimates)[:, None]
    greedy = share_evenly(mdp, gaps == 0)
    if moment.temperature:
        behaviour = np.exp(gaps / moment.temperature)
        behaviour /= behaviour.sum(axis=1, keepdims=True)
    else:
        behaviour = soften(mdp, greedy, moment.epsilon)
    return greedy if _values_greedy(algorithm, parameters) else behaviour, behaviour


def _values_greedy(algorithm: Algorithm, parameters: Parameters) -> bool:
    target = algorithm.engines_parameters(parameters).get("target")
    return algorithm.converges_to is ConvergesTo.OPTIMUM or target == "greedy"


def truth_title(algorithm: Algorithm, parameters: Parameters) -> str:
    """Return whose true values the maps are of."""
    if not algorithm.controls:
        return tr("True values")
    if not algorithm.state.by_action:
        return tr("True values of its policy now")
    if _values_greedy(algorithm, parameters):
        return tr("True Q of its greedy policy now")
    return tr("True Q of its policy now")


def _work_out(moment: Moment, target: Floats, behaviour: Floats, progress: Progress) -> FourMaps:
    from gridstudio.mdp.fit import Fitter

    compiled, algorithm, mdp = moment.compiled, moment.algorithm, moment.compiled.mdp
    by_action, features = algorithm.state.by_action, _features_of(moment)
    if algorithm.takes_policy:
        exact = compiled.policy_values(
            *evaluated_policy(compiled, algorithm, moment.config), progress
        )
    else:
        exact = evaluate(mdp, target, progress)
    truth = exact.q if by_action else exact.values[:, None]
    maps = FourMaps(compiled, exact=exact, truth=Map(truth))
    try:
        constant = from_matrix(mdp, np.ones((mdp.states, 1)))  # enough to weigh an error by
        fitter = Fitter(mdp, features or constant, behaviour, by_action, progress)
        fit = fitter.best(truth)
    except InputError as refusal:
        return replace(maps, best=Map(remark=str(refusal)), td=Map(remark=str(refusal)))
    best = _map_of(fit)
    if features is None:
        best = Map(remark=tr("A network's best fit cannot be worked out."))
    if algorithm.representation(moment.config.parameters).is_network:
        td = Map(remark=tr("With a network, there is no one place where TD is sure to settle."))
    else:
        td = _where_td_settles(fitter, target, truth, algorithm)
        is_unsure = behaviour is not target and fit.weights.size > _MOST_WEIGHTS_JUDGED
        if is_unsure and not td.remark:
            td = td._replace(remark=tr("if it settles at all"))
    weighed = fitter.shares[:, None] * (behaviour if by_action else 1) > 0
    return replace(maps, best=best, td=td, weighed=weighed, fitter=fitter)


def _where_td_settles(fitter: "Fitter", target: Floats, truth: Floats, algorithm: Algorithm) -> Map:
    try:
        fit = fitter.td(target, truth)
    except InputError as refusal:
        return Map(remark=str(refusal))
    if fit.attracts:
        return _map_of(fit)
    if algorithm.name in _STABLE and not algorithm.is_users:
        return _map_of(fit)._replace(remark=tr("TD(0) itself diverges from here"))
    if algorithm.takes_policy:
        remark = tr("Nowhere: with these features and this behaviour, TD(0) diverges.")
    else:
        remark = tr("Nowhere: if the policy stayed as it is now, TD(0) would diverge.")
    return Map(remark=remark, diverges=True)


def _map_of(fit: "Fit") -> Map:
    """Return a fit's map. What is only rounding is 0."""
    sizes = np.abs(fit.estimates)
    is_exact = fit.error is not None and fit.error <= 1e-9 * sizes.max()
    estimates = np.where(sizes > 1e-12 * sizes.max(), fit.estimates, 0)
    return Map(estimates, 0.0 if is_exact else fit.error)


def _features_of(moment: Moment) -> Features | None:
    """Return the features. A network's are what its last hidden layer gives, and a constant."""
    mdp = moment.compiled.mdp
    representation = moment.algorithm.representation(moment.config.parameters)
    if not representation.is_network:
        return representation.features_in(mdp)
    if moment.hidden is None:
        return None
    return from_matrix(mdp, np.column_stack([moment.hidden, np.ones(mdp.states)]))


def _last_hidden(learner: Approximating) -> Floats | None:
    if not learner.representation.is_network or learner.averaged:
        return None
    width, count = learner.representation.layers[-1], learner.unit_count
    if width * learner.states > _MOST_HIDDEN_OUTPUTS:
        return None
    outputs = learner.units_at(np.arange(count - width, count), None)
    return outputs if np.isfinite(outputs).all() else None
