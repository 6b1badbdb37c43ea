"""Solving a world, exactly or by a planner, and judging whether a planner got there."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.fitting import Fitting, fit_exactly
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run

# A planner that walks the world never finishes: it gets this many backups or simulations.
BUDGET = 2_000_000
_RIGHT_TO = 1e-6
# Whoever asks for a threshold above this has asked for a rougher answer too.
_FINE_THETA = 1e-9


class PolicyChoice(NamedTuple):
    """The arguments of `CompiledWorld.policy`, and any features that are to fit its values."""

    name: str
    epsilon: float = 0.0
    table: Floats | None = None
    fitting: Fitting | None = None


class Verdict(NamedTuple):
    converged: bool
    remark: str | None = None


def solve_exactly(
    compiled: CompiledWorld, policy: PolicyChoice | None = None, progress: Progress = no_progress
) -> Exact:
    if policy is None:
        return compiled.optimum(progress)
    probabilities = compiled.policy(policy.name, policy.epsilon, policy.table, progress)
    exact = evaluate(compiled.mdp, probabilities, progress)
    if policy.fitting is None:
        return exact
    return fit_exactly(compiled, probabilities, exact, policy.fitting, progress)


def plan(run: Run, sweeps: int | None = None, progress: Progress = no_progress) -> None:
    """Run a planner to its end, or for so many sweeps."""
    if run.algorithm.moves:
        run.advance(ticks=BUDGET, progress=progress)
        return
    run.advance(episodes=sweeps, progress=progress)
    # A planner stops once the bounded values settle, and then shows no others. But those of so
    # many sweeps are finite everywhere: an event, which a rerun repeats, sets it going again.
    while sweeps and _stopped_short(run):
        run.set_parameters()
        if run.episodes == sweeps:
            return
        run.advance(episodes=sweeps - run.episodes, progress=progress)


def _stopped_short(run: Run) -> bool:
    learner = run.learner
    if not isinstance(learner, Sweeping) or learner.improvement_rounds is not None:
        return False
    return bool(learner.stop == Stop.FINISHED and learner.unbounded.any())


def judge(run: Run, values: Floats, progress: Progress = no_progress) -> Verdict:
    """Whether a run's `values` are the exact ones: all, if it sweeps, or else the start's."""
    sweeps = run.algorithm.sweeps
    if sweeps and run.learner.stop & Stop.GAVE_UP and not run.learner.stop & Stop.FINISHED:
        return Verdict(
            False, tr("The values had not settled after {count:,} sweeps.", count=run.episodes)
        )
    learner = run.learner
    # Within a sweep, `change` is only the largest so far.
    is_settled = (
        isinstance(learner, Sweeping)
        and run.episodes
        and not learner.cursor
        and learner.change < _FINE_THETA
    )
    if sweeps and not run.finished and not is_settled:
        return Verdict(False)
    exact = reference(run.compiled, run.algorithm, run.config, progress).exact
    return _judge_all(run, values, exact) if sweeps else _judge_start(run, values, exact)


def _judge_all(run: Run, values: Floats, exact: Exact) -> Verdict:
    theta = float(run.parameters["theta"] or 0)
    # What further sweeps would add is less than theta for each sweep that was needed so far.
    slack = _RIGHT_TO + (theta * run.episodes if theta > _FINE_THETA else 0)
    errors = np.nan_to_num(np.abs(values - exact.values) - 1e-12 * np.abs(exact.values))
    state = int(errors.argmax())
    if errors[state] <= slack:
        return Verdict(bool(np.array_equal(np.isnan(values), np.isnan(exact.values))))
    remark = tr(
        "The sweeps settled on values that are not the exact ones: state {state} has {value:.9g} "
        "and is worth {exact:.9g}.",
        state=run.world.state_label(state) if run.world.action_names else state,
        value=values[state],
        exact=exact.values[state],
    )
    if run.mdp.gamma == 1:
        remark += " " + tr("At γ = 1 the Bellman equation can have many solutions.")
    return Verdict(False, remark)


def _judge_start(run: Run, values: Floats, exact: Exact) -> Verdict:
    found, best = run.mdp.mean_at_starts(values), exact.start_value
    if found is None or best is None:
        return Verdict(False)
    if abs(found - best) <= _RIGHT_TO + 1e-12 * abs(best):
        return Verdict(True)
    return Verdict(
        False,
        tr(
            "{algorithm} values the start at {value:.9g}; the exact value is {exact:.9g}.",
            algorithm=tr(run.algorithm.title),
            value=found,
            exact=best,
        ),
    )
