"""What would become of a run if it were left alone, seen by letting a copy of it go on."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gridstudio.core.arrays import Mask
from gridstudio.core.progress import Progress
from gridstudio.runs.run import Until
from gridstudio.studies.advice.budget import assessment_cost, round_up, step_cost
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import Performance, Reading, states_met
from gridstudio.studies.advice.trials import Examiner

_GROWTH = 1.3
# It has learned for good once it passes so many looks in a row.
_STEADY, _MOST_LAPSES = 4, 1


@dataclass(frozen=True, eq=False)
class Forecast:
    looks: list[tuple[int, Performance]]  # each with the steps made by then
    solved_at: int | None  # the steps from which it stays solved
    wavering: Mask  # the states on its route whose greedy action changes again and again
    lapses: int  # how often it loses what it had learned


def look_ahead(seen: Observation, steps: int, budget: float, progress: Progress) -> Forecast:
    """Follow a copy of the run until it has learned, has made `steps`, or has spent the budget."""
    run, mdp = seen.resumed(progress), seen.mdp
    examiner = Examiner(seen, seen.compiled)
    cost = step_cost(seen.algorithm, seen.config.parameters, mdp, seen.interpreted)
    # Even a run that is too old to be made half as long again gets several looks.
    stride = max(int(budget / cost / (2 * _STEADY)), 1)
    looks: list[tuple[int, Performance]] = []
    policies: list[tuple[Mask, Mask]] = []
    streak, least = 0, int(np.count_nonzero(mdp.playing)) + 20
    while streak < _STEADY and (streak or run.steps < steps) and budget > 0 and not run.finished:
        before = run.steps
        wanted = round_up(max(before * _GROWTH, before + least))
        run.run_until(Until(steps=min(wanted, before + stride)), lambda share: progress(None))
        budget -= (run.steps - before) * cost + assessment_cost(mdp)
        if run.steps <= seen.steps:  # a user's class has begun again
            continue
        standing = examiner.assess(run, progress)
        looks.append((run.steps, standing))
        streak = streak + 1 if standing.solved else 0
        if seen.algorithm.controls and run.mdp.states == mdp.states and not run.finished:
            policy = Reading.of(run).table
            policies = [*policies[-7:], (policy > 0, states_met(run.mdp, policy, progress))]
    lapses = sum(one.solved and not other.solved for (_, one), (_, other) in pairwise(looks))
    # After so many lapses, a streak is only luck.
    steady = streak >= min(_STEADY, max(len(looks), 1)) and lapses <= _MOST_LAPSES
    solved_at = looks[-streak][0] if steady else None
    return Forecast(looks, solved_at, _wavering(policies, mdp.states), lapses)


def _wavering(policies: list[tuple[Mask, Mask]], states: int) -> Mask:
    changes = np.zeros(states, int)
    for (earlier, met), (later, _) in pairwise(policies):
        changes += met & (earlier != later).any(axis=1)
    wavering: Mask = changes >= 2
    return wavering
