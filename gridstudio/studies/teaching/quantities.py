"""The numbers that a lesson can ask the engine for."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.engine.explaining.lines import Term
from gridstudio.mdp.exact import evaluate, solve_soft
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run
from gridstudio.studies.teaching import weight_quantities as of_weights
from gridstudio.studies.teaching.lesson import Quantity
from gridstudio.studies.teaching.puzzle import coming_updates

POLICIES = ("optimal", "random", "painted", "best-exploring")
_BUDGET = ("learner", "steps", "episodes", "sweeps", "runs")


class QuantityKind(NamedTuple):
    work_out: Callable[[Quantity, CompiledWorld, Progress], float]
    keys: tuple[str, ...] = ()
    required: tuple[str, ...] = ()


def measure(
    quantity: Quantity, progress: Progress = no_progress, compiled: CompiledWorld | None = None
) -> float:
    """Return a quantity's value. `compiled` is its world, if that is at hand."""
    compiled = compiled or CompiledWorld.of(quantity.world)
    value = KINDS[quantity.kind].work_out(quantity, compiled, progress)
    if not math.isfinite(value):
        raise InputError(tr("The quantity '{name}' has no finite value here.", name=quantity.kind))
    return float(value)


def needs_run(quantity: Quantity) -> bool:
    """Whether it is read from a learner, and not from the world alone."""
    return "learner" in KINDS[quantity.kind].keys


def run_of(asked: Quantity, compiled: CompiledWorld, progress: Progress, index: int = 0) -> Run:
    """Return one of a quantity's runs. The first has the page's seed: the student sees that one."""
    algorithm, parameters, seed = asked.learner
    run = Run(compiled, algorithm, parameters, (seed + index) % 2**32, progress=progress)
    run.advance(asked.steps, episodes=asked.episodes, progress=progress)
    return run


def _places(asked: Quantity, mdp: Mdp) -> tuple[list[int], Floats | None]:
    """The states that are asked about, and their chances unless those are even."""
    if asked.state is None and not len(mdp.starts):
        raise InputError(tr("The key '{key}' is missing.", key="state"))
    return (
        (mdp.starts.tolist(), mdp.start_probabilities)
        if asked.state is None
        else ([asked.state], None)
    )


def _entry(asked: Quantity, mdp: Mdp, values: Floats, q: Floats) -> float:
    places, probabilities = _places(asked, mdp)
    entries = values if asked.action is None else q[:, asked.action]
    return float(np.average(entries[places], weights=probabilities))


def _outcomes(mdp: Mdp, state: int | None, action: int | None) -> range:
    assert state is not None
    assert action is not None
    if not mdp.allowed[state, action]:
        raise InputError(tr("That state does not have that action."))
    return mdp.outcomes(state, action)


def _probability(asked: Quantity, compiled: CompiledWorld, progress: Progress) -> float:
    mdp = compiled.mdp
    outcomes = _outcomes(mdp, asked.state, asked.action)
    return float(mdp.probability[outcomes] @ (mdp.next_state[outcomes] == asked.to))


def _return(asked: Quantity, compiled: CompiledWorld, progress: Progress) -> float:
    """Return what the asked actions earn on average, taken in order whatever happens."""
    mdp, total = compiled.mdp, 0.0
    places, probabilities = _places(asked, mdp)
    weights = dict.fromkeys(places, 1 / len(places))
    if probabilities is not None:
        weights = dict(zip(places, probabilities.tolist(), strict=True))
    for action in asked.actions:
        progress(None)
        before, weights = weights, {}
        for state, weight in before.items():
            for outcome in _outcomes(mdp, state, action):
                share, after = weight * mdp.probability[outcome], int(mdp.next_state[outcome])
                total += share * mdp.reward[outcome]
                if not mdp.ends[outcome]:
                    weights[after] = weights.get(after, 0) + share * mdp.gamma
    return total


def _value(asked: Quantity, compiled: CompiledWorld, progress: Progress) -> float:
    if asked.policy == "best-exploring":
        exact = solve_soft(compiled.mdp, asked.epsilon, progress)
    elif asked.policy == "optimal" and not asked.epsilon:
        exact = compiled.optimum(progress)
    else:
        probabilities = compiled.policy(asked.policy, asked.epsilon, None, progress)
        exact = evaluate(compiled.mdp, probabilities, progress)
    return _entry(asked, compiled.mdp, exact.values, exact.q)


def _end_probability(asked: Quantity, compiled: CompiledWorld, progress: Progress) -> float:
    """The policy's value in a world that pays 1 for ending the episode, and nothing else."""
    mdp = compiled.mdp
    states, _ = mdp.pair_of(np.arange(len(mdp.ends)))
    counting = replace(mdp, gamma=1.0, reward=(mdp.ends & mdp.playing[states]).astype(float))
    exact = evaluate(counting, compiled.policy("optimal", progress=progress), progress)
    return _entry(asked, mdp, exact.values, exact.q)


def _area(asked: Quantity, compiled: CompiledWorld, progress: Progress) -> float:
    world = compiled.world
    return int(world.painted().sum()) if world.has_map else math.nan


def _over_runs(
    read: Callable[[Quantity, Run, Progress], float],
    asked: Quantity,
    compiled: CompiledWorld,
    progress: Progress,
) -> float:
    readings = []
    for index in range(asked.runs):
        progress(index / asked.runs)
        readings.append(read(asked, run_of(asked, compiled, progress, index), progress))
    return fmean(readings)


def _learned(asked: Quantity, run: Run, progress: Progress) -> float:
    tables = views.all_tables(run, progress)
    return _entry(asked, run.mdp, tables.values, tables.q)


def _update(asked: Quantity, run: Run, progress: Progress) -> float:
    lines = next(islice(coming_updates(run, progress), asked.updates - 1, None), None)
    if lines is None:
        return math.nan
    if not asked.term:
        return lines[-1].result.value
    tokens = [token for line in lines for token in (*line.expression, line.result)]
    terms = {token.symbol: token.value for token in tokens[::-1] if isinstance(token, Term)}
    symbol = asked.term.replace("'", "′")
    # An update that ends the episode has nothing to discount, and leaves those terms out.
    if symbol not in terms and symbol in run.algorithm.shown_formula:
        if symbol == "γ":
            return run.mdp.gamma
        if "S′," in symbol or symbol in ("V(S′)", "V(Sₙ)", "Q(Sₙ,Aₙ)", "√τ"):
            return 0.0
    if symbol not in terms:
        problem = tr("The update has no term '{name}'.", name=asked.term)
        raise InputError(f"{problem} {did_you_mean(symbol, list(terms))}")
    return terms[symbol]


def _episode_mean(column: str, asked: Quantity, run: Run, progress: Progress) -> float:
    blocks = views.episode_log(run, progress) if run.algorithm.moves else ()
    log = np.concatenate([[], *(getattr(block, column) for block in blocks)])[asked.skip :]
    return float(log.mean()) if len(log) else math.nan


def _greedy_return(asked: Quantity, run: Run, progress: Progress) -> float:
    exact = evaluate(run.mdp, views.greedy_policy(run), progress)
    return _entry(asked, run.mdp, exact.values, exact.q)


def _error(asked: Quantity, run: Run, progress: Progress) -> float:
    limit = reference(run.compiled, run.algorithm, run.config, progress)
    misses = (views.all_tables(run, progress).values - limit.values)[run.mdp.playing]
    return math.sqrt(np.mean(misses**2))


def _nonzero(asked: Quantity, run: Run, progress: Progress) -> float:
    return int(np.count_nonzero(np.nan_to_num(views.all_tables(run, progress).values)))


def _fitted(asked: Quantity, run: Run, progress: Progress) -> float:
    estimates, _ = of_weights.fit_of(asked, run, progress)
    if not run.learner.by_action:
        values = np.where(run.mdp.playing, estimates[:, 0], 0)
        return _entry(asked, run.mdp, values, lookahead(run.mdp, values, np.arange(len(values))))
    q = np.where(run.mdp.allowed, estimates, -np.inf)
    return _entry(asked, run.mdp, np.where(run.mdp.playing, q.max(axis=1), 0), q)


def _of_runs(read: Callable[[Quantity, Run, Progress], float], *keys: str) -> QuantityKind:
    return QuantityKind(partial(_over_runs, read), (*_BUDGET, *keys))


# Lesson files of format 1 have none of these.
NEWER_KINDS = {
    "largest": _of_runs(of_weights.largest),
    "moved": _of_runs(of_weights.moved),
    "weights": _of_runs(of_weights.weight_count),
    "weight": _of_runs(of_weights.weight, "feature", "action"),
    "best_fit": _of_runs(_fitted, "state", "action"),
    "td_limit": _of_runs(_fitted, "state", "action"),
    "best_fit_error": _of_runs(of_weights.fit_error),
    "td_limit_error": _of_runs(of_weights.fit_error),
    "weighted_error": _of_runs(of_weights.weighted_error),
    "loss": _of_runs(of_weights.loss),
}
KINDS = {
    "states": QuantityKind(lambda asked, compiled, progress: int(compiled.mdp.standable.sum())),
    "nonterminal": QuantityKind(lambda asked, compiled, progress: int(compiled.mdp.playing.sum())),
    "area": QuantityKind(_area),
    "chance": QuantityKind(_probability, ("state", "action", "to"), ("state", "action", "to")),
    "return": QuantityKind(_return, ("state", "actions"), ("actions",)),
    "value": QuantityKind(_value, ("state", "action", "policy", "epsilon")),
    "end_chance": QuantityKind(_end_probability, ("state",)),
    "learned": _of_runs(_learned, "state", "action"),
    "update": _of_runs(_update, "term", "updates"),
    "mean_return": _of_runs(partial(_episode_mean, "returns"), "skip"),
    "mean_steps": _of_runs(partial(_episode_mean, "steps"), "skip"),
    "greedy_return": _of_runs(_greedy_return, "state"),
    "error": _of_runs(_error),
    "nonzero": _of_runs(_nonzero),
    "episodes": _of_runs(lambda asked, run, progress: run.episodes),
    **NEWER_KINDS,
}
