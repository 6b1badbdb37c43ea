"""How a learner stands, in a few plain words."""

import math
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.runs.debug.explanation import number
from gridstudio.studies.advice.standing import BestPolicy, Reading, Standing, Yardstick, states_met

_EXACT = 1e-6


class Verdict(NamedTuple):
    """A phrase for a status line, and whole sentences with the numbers behind it."""

    words: str = ""
    detail: str = ""


def verdict_on(
    yardstick: Yardstick, reading: Reading, standing: Standing, progress: Progress
) -> Verdict:
    if not isinstance(yardstick, BestPolicy):
        return _on_prediction(yardstick, standing)
    earned = earnings(standing.value, yardstick.best_value, yardstick.compiled.mdp.gamma)
    return earned._replace(words=_on_route(yardstick, reading, standing, progress) or earned.words)


def earnings(value: float, best: float, gamma: float) -> Verdict:
    """Return what a greedy policy earns against the best. NaN is a value that is not finite."""
    if math.isnan(best):
        return Verdict(
            tr("no policy is best in this world"),
            tr("Rewards can add up without end here, so there is no best value to aim for."),
        )
    if math.isnan(value):
        return Verdict(
            tr("its route may never end"),
            tr(
                "The greedy policy may go on for ever. The best policy earns {best}.",
                best=number(best),
            ),
        )
    value = min(value, best)  # each has its own rounding error
    digits = next((n for n in range(3, 7) if number(value, n) != number(best, n)), 3)
    digits = max(digits, min(len(f"{max(abs(value), abs(best)):.0f}"), 6))
    words = tr(
        "it earns {value}; the best earns {best}",
        value=number(value, digits),
        best=number(best, digits),
    )
    detail = tr(
        "From the start, the greedy policy earns {value} and the best policy {best}.",
        value=number(value),
        best=number(best),
    )
    if gamma < 1:
        detail += " " + tr("Both are discounted, with γ = {gamma}.", gamma=number(gamma))
    return Verdict(words, detail)


def is_undecided(yardstick: BestPolicy, policy: Floats, progress: Progress) -> bool:
    """Return whether a greedy policy comes to a tie in which it may well choose wrong."""
    tied = np.count_nonzero(policy, axis=1) > 1
    wrong = ((policy > 0) & ~yardstick.exact.best).any(axis=1)
    return bool((tied & wrong & states_met(yardstick.compiled.mdp, policy, progress)).any())


def _on_route(best: BestPolicy, reading: Reading, standing: Standing, progress: Progress) -> str:
    """Return words on where the greedy route leads, or none if earnings say it better."""
    one_route = best.one_route and best.seeks_goal
    if math.isnan(best.best_value):
        return ""
    if not best.arrives(standing.goal_chance) and standing.goal_chance < _EXACT:
        return tr("it does not reach the goal yet")
    if standing.shortfall < _EXACT and standing.solved and not one_route:
        return tr("it has found a best policy")
    if not one_route or math.isnan(best.best_steps):
        return ""
    if not standing.solved and is_undecided(best, reading.table, progress):
        return tr("it has no route to the goal yet")
    extra = best.steps(reading.table, progress) - best.best_steps
    if standing.shortfall < _EXACT and standing.solved:
        return tr("it has found a best route")
    if not extra >= 1 - _EXACT:
        return ""
    if round(extra) == 1:
        return tr("its route is 1 step longer than the best")
    return tr("its route is {count:,} steps longer than the best", count=round(extra))


def _on_prediction(yardstick: Yardstick, standing: Standing) -> Verdict:
    if math.isnan(yardstick.best_value):
        return Verdict(
            tr("this policy may never end"),
            tr("Under this policy rewards can add up without end, so the start has no value."),
        )
    detail = tr(
        "It values the start at {value}; the exact value is {exact}.",
        value=number(standing.value),
        exact=number(yardstick.best_value),
    )
    if math.isinf(standing.shortfall):
        return Verdict()
    if standing.shortfall < _EXACT:
        return Verdict(tr("its values are the exact ones"), detail)
    if standing.shortfall > 10:
        return Verdict(tr("its values are far from the exact ones"), detail)
    share = f"{100 * standing.shortfall:.0f}" if standing.shortfall > 0.1 else None
    share = share or np.format_float_positional(100 * standing.shortfall, 2, False, False, "-")
    detail += " " + tr("Its RMS error is {share}% of the RMS of the exact values.", share=share)
    return Verdict(tr("its values are {share}% off the exact ones", share=share), detail)
