"""What a run that has not learned shows, read from its own tables. None of it is a guess."""

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Stop
from gridstudio.mdp.reach import shortest_path, steps_from
from gridstudio.mdp.solver.graph import Graph
from gridstudio.studies.advice.findings import Cause, Finding, places_of
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import (
    BestPolicy,
    ExactValues,
    Performance,
    Yardstick,
    states_met,
)
from gridstudio.studies.advice.verdict import is_undecided, verdict_on

# The states in which it spends this share of its time are where it lingers.
_MOST_OF_THE_TIME = 0.8


def symptoms(
    seen: Observation, yardstick: Yardstick, standing: Performance, progress: Progress
) -> list[Finding]:
    """Return what is amiss, the gravest first. There is always something."""
    if seen.problem or seen.stop & Stop.FAILED:
        return [Finding(Cause.HALTED, tr("The rule has stopped"), seen.problem)]
    if seen.stop & Stop.OVERFLOW:
        text = tr("They grew without bound, and the run stopped in step {step:,}.", step=seen.steps)
        is_table = seen.representation.is_table
        title = tr("The values overflowed") if is_table else tr("The weights diverged")
        return [Finding(Cause.HALTED, title, text)]
    if isinstance(yardstick, ExactValues):
        wrong = _wrong(seen, yardstick, standing, progress)
        return [*filter(None, [_capped(seen, yardstick), wrong])]
    assert isinstance(yardstick, BestPolicy)
    never = _never_reached(seen, yardstick, progress)
    found = [never, _capped(seen, yardstick), None if never else _loop(seen, yardstick, progress)]
    return [*filter(None, found)] or [_worse(seen, yardstick, standing, progress)]


def learned(
    seen: Observation, yardstick: Yardstick, standing: Performance, progress: Progress
) -> Finding:
    text = _numbers(seen, yardstick, standing, progress)
    if isinstance(yardstick, BestPolicy) and standing.shortfall > yardstick.tolerance:
        text += " " + tr(
            "It allows for its own random moves, so it rightly prefers a safer route. A smaller ε "
            "makes it bolder."
        )
    if isinstance(yardstick, BestPolicy) and not yardstick.is_optimal(seen.reading, progress):
        return Finding(Cause.LEARNED, tr("It has learned, but is not optimal"), text)
    return Finding(Cause.LEARNED, tr("It has learned"), text)


def short_cap(seen: Observation, progress: Progress) -> Finding | None:
    """Return the finding that no episode is long enough to reach a goal, if that is so."""
    mdp, distance = seen.mdp, shortest_path(seen.mdp, progress)
    if not distance or not 0 < seen.cap < distance or seen.number("exploring_starts"):
        return None
    steps = steps_from(mdp, mdp.starts, progress)
    return Finding(
        Cause.CAP_SHORT,
        tr("The step cap is too short"),
        tr(
            "An episode is cut short after {cap:,} steps, and the goal is {distance:,} steps away.",
            cap=seen.cap,
            distance=distance,
        ),
        np.setdiff1d(
            places_of(seen.compiled, steps > seen.cap),
            places_of(seen.compiled, (steps >= 0) & (steps <= seen.cap)),
        ),
        tr("Marked: what no episode can reach."),
    )


def _numbers(
    seen: Observation, yardstick: Yardstick, standing: Performance, progress: Progress
) -> str:
    return verdict_on(yardstick, seen.reading, standing, progress, digits=3).detail


def _never_reached(seen: Observation, best: BestPolicy, progress: Progress) -> Finding | None:
    mdp = seen.mdp
    if not best.seeks_goal or not seen.algorithm.moves:
        return None
    # Visits count actions, not their outcomes. So any one of these proves it, and none is a doubt.
    never_tried = not seen.visits[mdp.pair_of(np.flatnonzero(best.to_goal))].any()
    never_ended = seen.episodes == seen.cut_episodes and mdp.ends[best.to_goal].all()
    never_paid = not seen.total_reward and mdp.reward.min() >= 0 < mdp.reward[best.to_goal].min()
    if not (never_tried or never_ended or never_paid):
        return None
    open_to_it = mdp.playing & (steps_from(mdp, mdp.starts, progress) >= 0)
    unseen = np.setdiff1d(
        places_of(seen.compiled, open_to_it | mdp.goal),
        places_of(seen.compiled, seen.visits.sum(axis=1) > 0),
    )
    text = tr(
        "In {steps:,} steps the agent has not once reached the goal, which is {distance:,} steps "
        "from the start.",
        steps=seen.steps,
        distance=shortest_path(mdp, progress) or 1,
    )
    marks = tr("Marked: where it has never been.")
    return Finding(Cause.NEVER_REACHED, tr("The goal was never reached"), text, unseen, marks)


def _capped(seen: Observation, yardstick: Yardstick) -> Finding | None:
    should_end = (
        np.isfinite(yardstick.best_steps)
        if isinstance(yardstick, BestPolicy)
        else seen.mdp.gamma == 1
    )
    if not should_end or seen.recent_cuts < max(seen.recent_episodes / 2, 2):
        return None
    text = tr(
        "{cut:,} of its {count:,} episodes were cut short, at the cap of {cap:,} steps.",
        cut=seen.cut_episodes,
        count=seen.episodes,
        cap=seen.cap,
    )
    if seen.cut_episodes < seen.episodes and seen.recent_episodes < seen.episodes:
        text += " " + tr(
            "Among them are {cut:,} of the last {count:,}.",
            cut=seen.recent_cuts,
            count=seen.recent_episodes,
        )
    places = places_of(seen.compiled, largest(seen.visits.sum(axis=1)))
    marks = tr("Marked: where it spends most of its time.")
    return Finding(Cause.CAPPED, tr("Episodes hit the step cap"), text, places, marks)


def _loop(seen: Observation, best: BestPolicy, progress: Progress) -> Finding | None:
    mdp, policy = seen.mdp, seen.reading.table
    if np.isnan(best.best_steps):  # going round for ever is what it should do
        return None
    graph = Graph(mdp, progress)
    taken = (policy > 0) & graph.playable
    trapped = states_met(mdp, policy, progress) & (graph.distances_to_end(taken) < 0)
    loops = trapped & (graph.end_components(taken)[1] >= 0)
    if not loops.any():
        return None
    label = seen.compiled.space.label(int(loops.argmax()))
    text = tr(
        "An agent that always takes what looks best goes round in circles at {place}, and its "
        "episode never ends.",
        place=label if seen.compiled.world.has_map else f"“{label}”",
    )
    places = places_of(seen.compiled, loops)
    return Finding(Cause.LOOPS, tr("The greedy route loops"), text, places, tr("Marked: the loop."))


def _worse(
    seen: Observation, best: BestPolicy, standing: Performance, progress: Progress
) -> Finding:
    policy = seen.reading.table
    wrong = states_met(seen.mdp, policy, progress) & ((policy > 0) & ~best.exact.best).any(axis=1)
    text = _numbers(seen, best, standing, progress)
    if not best.arrives(standing.goal_chance):
        sometimes = standing.goal_chance > 0
        title = tr("It often misses the goal") if sometimes else tr("Its route misses the goal")
        text = tr(
            "The greedy policy reaches it in {chance:.0%} of episodes, and the best policy in "
            "{best:.0%}.",
            chance=standing.goal_chance,
            best=best.best_goal_chance,
        )
    elif standing.shortfall <= best.tolerance:
        title = tr("Its route is not the best")
        text = tr("It takes far more steps to the goal than it needs.")
    elif not (best.seeks_goal and seen.compiled.world.has_map):
        title = tr("Its policy is not the best")
    elif best.one_route and is_undecided(best, policy, progress):
        title = tr("It has no route yet")
    else:
        title = tr("Its route is not the best")
    marks = tr("Marked: where on its way it may take a worse action.")
    return Finding(Cause.WORSE, title, text, places_of(seen.compiled, wrong), marks)


def _wrong(
    seen: Observation, exact: ExactValues, standing: Performance, progress: Progress
) -> Finding:
    text = _numbers(seen, exact, standing, progress)
    places = places_of(seen.compiled, most_wrong(seen, exact))
    marks = tr("Marked: where most of the error is.")
    return Finding(Cause.WORSE, tr("Its values are not the exact ones"), text, places, marks)


def most_wrong(seen: Observation, exact: ExactValues) -> Mask:
    assert seen.reading.weights is not None
    with np.errstate(all="ignore"):
        errors = (seen.reading.table - exact.exact.values) ** 2 * seen.reading.weights
        return largest(np.nan_to_num(errors, posinf=1e300))


def largest(amounts: Floats) -> Mask:
    """Return the fewest entries that make up most of the sum."""
    order = np.argsort(-amounts, kind="stable")
    before = np.cumsum(amounts[order]) - amounts[order]
    largest = np.zeros(len(amounts), bool)
    largest[order] = before < _MOST_OF_THE_TIME * amounts.sum()
    return largest
