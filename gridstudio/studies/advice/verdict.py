"""How a learner stands, in a few plain words."""

import math
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.numbers import digits_apart, number
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.studies.advice.standing import (
    BestPolicy,
    Performance,
    Reading,
    Yardstick,
    states_met,
)

_EXACT = 1e-6


class LearningVerdict(NamedTuple):
    """A phrase for a status line, and whole sentences with the numbers behind it."""

    words: str = ""
    detail: str = ""


def verdict_on(
    yardstick: Yardstick,
    reading: Reading,
    standing: Performance,
    progress: Progress,
    digits: int = 6,
) -> LearningVerdict:
    """Return the verdict. The numbers of its detail have so many `digits`, or more if need be."""
    if not isinstance(yardstick, BestPolicy):
        return _on_prediction(yardstick, standing, digits)
    earned = earnings(standing.value, yardstick.best_value, yardstick.compiled.mdp.gamma, digits)
    if reading.is_drawn and math.isfinite(standing.value + yardstick.best_value):
        detail = tr(
            "That is by its own policy, chances and all. With shared weights, the best policy "
            "that it can express may be one that draws its actions."
        )
        return earned._replace(detail=detail)
    return earned._replace(words=_on_route(yardstick, reading, standing, progress) or earned.words)


def earnings(value: float, best: float, gamma: float, digits: int = 6) -> LearningVerdict:
    """Return what a greedy policy earns against the best. NaN is a value that is not finite."""
    if math.isnan(best):
        return LearningVerdict(
            tr("no policy is best in this world"),
            tr("Rewards can add up without end here, so there is no best value to aim for."),
        )
    if math.isnan(value):
        return LearningVerdict(
            tr("its greedy route may never end"),
            tr(
                "The greedy policy may go on for ever. The best policy earns {best}.",
                best=number(best),
            ),
        )
    value = min(value, best)  # each has its own rounding error
    few = _digits_to_tell(value, best)
    words = tr(
        "it earns {value}; the best earns {best}",
        value=number(value, few),
        best=number(best, few),
    )
    detail = tr(
        "From the start, the greedy policy earns {value} and the best policy {best}.",
        value=number(value, max(few, digits)),
        best=number(best, max(few, digits)),
    )
    if gamma < 1:
        detail += " " + tr("Both are discounted, with γ = {gamma}.", gamma=number(gamma))
    return LearningVerdict(words, detail)


def _digits_to_tell(one: float, other: float) -> int:
    """Return the fewest digits, from 3 to 6, that tell two numbers apart and keep them whole."""
    digits = digits_apart(one, other, 3, 6) or 3
    return max(digits, min(len(f"{max(abs(one), abs(other)):.0f}"), 6))


def is_undecided(best: BestPolicy, policy: Floats, progress: Progress) -> bool:
    """Return whether a greedy policy wanders, among actions that all look alike to it."""
    mdp, taken = best.compiled.mdp, policy > 0
    if best.one_route and not math.isnan(steps := best.steps(policy, progress)):
        from gridstudio.mdp.solver.graph import Graph

        fewest = Graph(mdp, progress).distances_to_end(taken & mdp.playing[:, None])[mdp.starts[0]]
        return bool(steps > fewest + 2)
    blank = (taken == mdp.allowed).all(axis=1) & (taken & ~best.exact.best).any(axis=1)
    return bool((blank & states_met(mdp, policy, progress)).any())


def _on_route(best: BestPolicy, reading: Reading, standing: Performance, progress: Progress) -> str:
    """Return words on where the greedy route leads, or none if earnings say it better."""
    one_route = best.one_route and best.seeks_goal
    # A bandit's one step is no route.
    one_route = one_route and not best.compiled.mdp.ends.all()
    if math.isnan(best.best_value):
        return ""
    if not best.arrives(standing.goal_chance) and standing.goal_chance < _EXACT:
        # The agent explores, and may well get there all the same.
        if math.isnan(best.steps(reading.table, progress)):
            return tr("its greedy route loops just now")
        return tr("its greedy route misses the goal just now")
    if standing.solved and best.is_optimal(reading, progress):
        has_route = one_route and not math.isnan(best.best_steps)
        return tr("it has found a best route") if has_route else tr("it has found a best policy")
    if standing.solved and standing.shortfall < _EXACT:  # its earnings would look like the best
        return tr("its policy is all but the best")
    if not one_route or math.isnan(best.best_steps):
        return ""
    if not standing.solved and is_undecided(best, reading.table, progress):
        return tr("it has no greedy route yet")
    extra = best.steps(reading.table, progress) - best.best_steps
    if not extra >= 1 - _EXACT:
        return ""
    if round(extra) == 1:
        return tr("its route is 1 step longer than the best")
    return tr("its route is {count:,} steps longer than the best", count=round(extra))


def _on_prediction(yardstick: Yardstick, standing: Performance, digits: int) -> LearningVerdict:
    if math.isnan(yardstick.best_value):
        return LearningVerdict(
            tr("this policy may never end"),
            tr("Under this policy rewards can add up without end, so the start has no value."),
        )
    digits = max(digits, _digits_to_tell(standing.value, yardstick.best_value))
    detail = tr(
        "It values the start at {value}; the exact value is {exact}.",
        value=number(standing.value, digits),
        exact=number(yardstick.best_value, digits),
    )
    if math.isinf(standing.shortfall):
        return LearningVerdict()
    if standing.shortfall < _EXACT:
        return LearningVerdict(tr("its values are the exact ones"), detail)
    if standing.shortfall > 10:
        return LearningVerdict(tr("its values are far from the exact ones"), detail)
    share = f"{100 * standing.shortfall:.0f}" if standing.shortfall > 0.1 else None
    share = share or np.format_float_positional(100 * standing.shortfall, 2, False, False, "-")
    detail += " " + tr("Its RMS error is {share}% of the RMS of the exact values.", share=share)
    return LearningVerdict(tr("its values are {share}% off the exact ones", share=share), detail)
