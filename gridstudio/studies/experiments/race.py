"""Races, in which planners and learners alike go on until their greedy policy is optimal."""

import math
import time
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.studies.experiments.greedy import GreedyJudge
from gridstudio.studies.experiments.plan import Plan

# The policy is judged whenever the work has grown by one part in so many.
_GROWTH = 64
_PIECE_SECONDS = 0.01
# A short run is timed again and again for so long, and a long one only for so long.
_LEAST_TIMED_SECONDS, _MOST_TIMED_SECONDS = 0.02, 2.0
_MOST_TIMINGS = 5


def race(
    run: Run, plan: Plan, length: int, judge: GreedyJudge, progress: Progress
) -> dict[str, Any]:
    """Play a run, and return the fields of its record.

    A learner stops at the optimum or at its length. A planner goes on until it has converged.
    """
    learner, plans = run.learner, not run.algorithm.moves
    judged = run.algorithm.controls and judge.optimum.start_value is not None
    if not (judged or plans):
        raise InputError(
            tr(
                "{name} has no optimal policy to find here: the world has no finite optimum, or "
                "the algorithm shows no greedy policy.",
                name=run.algorithm.name,
            )
        )
    end, pace = Until() if plans else plan.until(length), Pace(_PIECE_SECONDS)
    sweep = max(learner.order_length, 1) if isinstance(learner, Sweeping) else 1
    within, solved = plan.measuring.within or 0.0, (math.nan, math.nan)
    while not learner.stop & (Stop.OVERFLOW | Stop.FAILED):
        if judged and judge.is_optimal(learner.route_scores, within, progress):
            judged, solved = False, (run.ticks, learner.updates_made)
        if run.reached(end) or not (judged or plans):
            break
        ahead = sweep * max(run.ticks // (_GROWTH * sweep), 1)
        until = end._replace(ticks=run.ticks + ahead) if judged else end
        while not run.reached(until):
            run.work(until, pace, progress)
            progress(None)
    converged = plans and learner.stop == Stop.FINISHED
    return {
        "overflowed": bool(learner.stop & Stop.OVERFLOW),
        "steps": run.steps,
        "episodes": run.episodes,
        "cut": 0 if plans else run.agent.cut_episodes,
        "ticks": run.ticks,
        "solved_ticks": solved[0],
        "solved_updates": solved[1],
        "backups": learner.updates_made if converged else math.nan,
        "indifferent": judge.indifferent,
    }


def seconds_a_tick(plan: Plan, index: int, records: Array, progress: Progress) -> float:
    """Time a variant's longest run again, with no pause for judging and with its kernel ready.

    Call it while nothing else of the experiment runs.
    """
    number = int(np.argmax(records["ticks"]))
    until, least, spent = Until(ticks=int(records["ticks"][number])), math.inf, 0.0
    pace = Pace(_PIECE_SECONDS)
    for _ in range(_MOST_TIMINGS):
        run, seconds = plan.single_run(index, number, progress), 0.0
        run.driver.compile(progress)
        while not run.reached(until) and seconds < _MOST_TIMED_SECONDS:
            progress(None)
            ticks, began = run.ticks, time.perf_counter()
            run.driver.advance(min(until.ticks, ticks + pace.ticks), *until[1:], progress)
            took = time.perf_counter() - began
            pace.learn(run.ticks - ticks, took)
            seconds += took
        least, spent = min(least, seconds / max(run.ticks, 1)), spent + seconds
        if spent > _LEAST_TIMED_SECONDS:
            break
    return least
