"""The usual mistakes in a learner's update, each as the results that it would give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import LoggedUpdates

# By update, or as (ways, updates) if any of several would do. NaN where the log cannot tell.
Results = Callable[[LoggedUpdates], Floats]


class UpdateMistake(NamedTuple):
    kind: str
    text: str  # translated
    results: Results
    fitted: int = 0  # how many of its numbers were taken from the log


def right(u: LoggedUpdates) -> Floats:
    return _moved(u, _target(u))


def reading_terminals(u: LoggedUpdates) -> LoggedUpdates:
    """Return the updates as a program sees them that bootstraps after an episode's end."""
    bootstrap = np.where(u.ended, u.next_row.max(axis=1), u.bootstrap)
    return replace(u, bootstrap=bootstrap, ended=np.zeros_like(u.ended))


def terminal_mistake() -> UpdateMistake:
    text = tr("A next value is added after the episode has ended; a terminal is worth 0.")
    return UpdateMistake("terminal-bootstraps", text, lambda u: right(reading_terminals(u)))


def mistakes_for(sample: LoggedUpdates, gamma: float) -> Iterator[UpdateMistake]:
    """Yield every mistake but `terminal_mistake`, with any numbers fitted to `sample`."""
    by_action = sample.row.shape[1] > 1
    for kind, text, results in _FORMULAS:
        yield UpdateMistake(kind, tr(text), results)
    for kind, text, results in _TARGETS:
        yield UpdateMistake(kind, tr(text), _perhaps_not_last(results))
    for kind, text, value in _NEXT_VALUES + (_NEXT_ACTIONS if by_action else ()):
        yield UpdateMistake(kind, tr(text), _bootstrapping(value))
    yield from _other_settings(sample, gamma)
    yield from _other_start(sample)


def _target(u: LoggedUpdates) -> Floats:
    return u.reward + u.discount * u.bootstrap


def _moved(u: LoggedUpdates, target: Floats) -> Floats:
    return u.old + u.rate * (target - u.old)


def _truncated(u: LoggedUpdates) -> Floats:
    """A result that is all but whole may fall on either side."""
    return np.trunc([right(u) - 1e-5, right(u) + 1e-5])


_FORMULAS: tuple[tuple[str, str, Results], ...] = (
    ("no-update", later("The entry never changes: the update is missing."), lambda u: u.old),
    (
        "integer-table",
        later("The table holds integers, so every result loses its fraction. Make it of floats."),
        _truncated,
    ),
    (
        "old-not-subtracted",
        later("The old entry is not subtracted from the target."),
        lambda u: u.old + u.rate * _target(u),
    ),
    (
        "best-subtracted",
        later("The state's best entry is subtracted from the target, not the one that is updated."),
        lambda u: u.old + u.rate * (_target(u) - u.row.max(axis=1)),
    ),
    (
        "old-added",
        later("The old entry is added to the target, not subtracted from it."),
        lambda u: u.old + u.rate * (_target(u) + u.old),
    ),
    (
        "wrong-sign",
        later("The error has the wrong sign."),
        lambda u: u.old - u.rate * (_target(u) - u.old),
    ),
    (
        "set-to-error",
        later("The entry is set to α × the error, not moved by it."),
        lambda u: u.rate * (_target(u) - u.old),
    ),
    (
        "set-to-share",
        later("The entry is set to α × the target, and its old value is lost."),
        lambda u: u.rate * _target(u),
    ),
    (
        "old-twice",
        later("The old entry is added twice, as when += stands for =."),
        lambda u: u.old + right(u),
    ),
    (
        "old-shrunk",
        later("The old entry is multiplied by 1 − α and also subtracted from the target."),
        lambda u: right(u) - u.rate * u.old,
    ),
    (
        "no-reward",
        later("The reward is left out of the target."),
        lambda u: _moved(u, u.discount * u.bootstrap),
    ),
    (
        "cut-ends",
        later("A cut episode is taken to have ended; its last update must bootstrap."),
        lambda u: _moved(u, np.where(u.truncated, u.reward, _target(u))),
    ),
    (
        "counted-rate",
        later("It fits a learning rate of 1/n, for each entry's n-th update."),
        lambda u: right(replace(u, rate=1 / u.count)),
    ),
)
_TARGETS: tuple[tuple[str, str, Results], ...] = (
    (
        "old-discounted",
        later("A bracket is misplaced: γ also multiplies the old entry."),
        lambda u: u.old + u.rate * (u.reward + u.discount * (u.bootstrap - u.old)),
    ),
    (
        "rate-on-reward",
        later("A bracket is missing: α multiplies the reward alone."),
        lambda u: u.rate * u.reward + u.discount * u.bootstrap,
    ),
    (
        "minus-for-times",
        later("The target is R + γ − the next value: a minus stands where × belongs."),
        lambda u: _moved(u, u.reward + u.discount - u.bootstrap),
    ),
    (
        "plus-for-times",
        later("The target is R + γ + the next value: a plus stands where × belongs."),
        lambda u: _moved(u, u.reward + u.discount + u.bootstrap),
    ),
    (
        "next-subtracted",
        later("The next value is subtracted from the reward, not added to it."),
        lambda u: _moved(u, u.reward - u.discount * u.bootstrap),
    ),
    (
        "reward-discounted",
        later("The reward is discounted too."),
        lambda u: _moved(u, u.discount * (u.reward + u.bootstrap)),
    ),
)


def _bootstrapping(value: Results) -> Results:
    return lambda u: _moved(u, u.reward + u.discount * np.where(u.ended, 0, value(u)))


def _perhaps_not_last(results: Results) -> Results:
    """A program may have a line of its own, and a right one, for an episode's last step."""
    return lambda u: np.array([results(u), np.where(u.ended, right(u), results(u))])


def _entries(rows: Floats, actions: Ints) -> Floats:
    return np.where(actions == NO_ACTION, np.nan, rows[np.arange(len(rows)), actions])


def _best_action(u: LoggedUpdates) -> Floats:
    """Return each next action that may be the argmax, since rounding makes entries alike."""
    first = u.next_row.argmax(axis=1)
    near = (u.next_row.max(axis=1) - u.next_row.T <= 2 * u.slack) & ~u.next_untouched.T
    return np.where(near, np.arange(len(near))[:, None], first).astype(float)


def _present(rows: Floats) -> Floats:
    return np.where(np.isfinite(rows), rows, np.nan)


_NEXT_VALUES: tuple[tuple[str, str, Results], ...] = (
    (
        "own-entry",
        later("The target uses the entry itself, not that of the next state."),
        lambda u: u.old,
    ),
)
_NEXT_ACTIONS: tuple[tuple[str, str, Results], ...] = (
    (
        "best-action",
        later("The target uses the best next action, as Q-learning does."),
        lambda u: u.next_row.max(axis=1),
    ),
    (
        "taken-action",
        later("The target uses the action taken next, as Sarsa does."),
        lambda u: _entries(u.next_row, u.next_action),
    ),
    (
        "mean-action",
        later("The target uses the mean of the next actions."),
        lambda u: np.nanmean(_present(u.next_row), axis=1),
    ),
    (
        "worst-action",
        later("The target uses the worst next action: min stands for max."),
        lambda u: np.nanmin(_present(u.next_row), axis=1),
    ),
    (
        "summed-actions",
        later("The target uses the sum of the next actions."),
        lambda u: np.nansum(_present(u.next_row), axis=1),
    ),
    (
        "same-action",
        later("The target uses the same action again in the next state."),
        lambda u: _entries(u.next_row, u.action),
    ),
    (
        "argmax",
        later("The target uses the best next action's number, not its value: argmax for max."),
        _best_action,
    ),
    (
        "own-state",
        later("The target uses the best action of this state, not of the next one."),
        lambda u: u.row.max(axis=1),
    ),
)


def _with_settings(alpha: float | None, gamma: float | None) -> Results:
    def results(u: LoggedUpdates) -> Floats:
        # First-visit Monte Carlo passes over a later visit, at a rate of 0.
        rate = u.rate if alpha is None else np.where(u.rate > 0, alpha, 0)
        discount = u.discount if gamma is None else np.full_like(u.discount, gamma)
        return right(replace(u, rate=rate, discount=discount))

    return results


def _least_squares(u: LoggedUpdates, wanted: Floats, *columns: Floats) -> list[float]:
    weights = 1 / u.tolerance
    found = np.linalg.lstsq((np.array(columns) * weights).T, wanted * weights, rcond=None)[0]
    return [float(each) for each in found]


def _roundings(value: float) -> list[float]:
    """Return the ways in which a person might have typed `value`, the roundest first."""
    return list(dict.fromkeys(round(value, digits) + 0.0 for digits in (1, 2, 3)))


def _other_settings(u: LoggedUpdates, gamma: float) -> Iterator[UpdateMistake]:
    """Yield the mistakes of another α, another γ, or both, in the roundest numbers that fit."""
    change, rates = u.logged - u.old, np.unique(u.rate[u.rate > 0])
    constant = float(rates[0]) if len(rates) == 1 else np.nan
    (alpha,) = _least_squares(u, change, np.where(u.rate > 0, _target(u) - u.old, 0))
    pairs: list[tuple[float | None, float | None]] = [(a, None) for a in _roundings(alpha)]
    # An n-step learner's discount is a power of γ, which is in its rewards as well.
    if (u.discount == gamma).all():
        (discount,) = _least_squares(u, change - u.rate * (u.reward - u.old), u.rate * u.bootstrap)
        pairs += [(None, each) for each in _roundings(discount)]
        alpha, product = _least_squares(u, change, u.reward - u.old, u.bootstrap)
        both = _roundings(product / alpha) if alpha else []
        pairs += [(a, g) for a in _roundings(alpha) for g in both]
    given = set[bool]()
    for rate, other in pairs:
        if (rate is not None and not 0 < rate <= 1) or (other is not None and not 0 <= other <= 1):
            continue
        if (rate is None) in given or (given and rate is not None and other is not None):
            continue
        results = _with_settings(rate, other)
        if not misses(u, results).any():
            given.add(rate is None)
            kind, text, fitted = _name_settings(rate, other, constant, gamma)
            yield UpdateMistake(kind, text, results, fitted)


def _name_settings(
    alpha: float | None, gamma: float | None, our_alpha: float, our_gamma: float
) -> tuple[str, str, int]:
    """The kind, the text, and how many of the numbers are arbitrary."""
    if gamma is None and alpha is not None:
        if alpha == 1:
            return "set-to-target", tr("The entry is set to the target, as if α were 1."), 0
        text = tr("It fits a learning rate of {alpha:g}.", alpha=alpha)
        if np.isclose(alpha, 1 - our_alpha):
            return "rate", f"{text} {tr('Have α and 1 − α changed places?')}", 0
        return "rate", text, 1
    if alpha is None:
        if gamma == 1:
            return "no-discount", tr("The discount γ is left out, or is 1."), 0
        if gamma == 0:
            return "no-next", tr("The target is the reward alone, without what follows it."), 0
        return "discount", tr("It fits a discount of {gamma:g}.", gamma=gamma), 1
    if (alpha, gamma) == (our_gamma, our_alpha):
        return "swapped", tr("α and γ have changed places."), 0
    text = tr(
        "It fits a learning rate of {alpha:g} with a discount of {gamma:g}.",
        alpha=alpha,
        gamma=gamma,
    )
    return "rate-and-discount", text, 2


def _other_start(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    """The first update reads nothing but initial values, so it tells what they are."""
    weight = 1 - u.rate[0] + (0 if u.ended[0] else u.rate[0] * u.discount[0])
    greedy = bool((u.ended | (np.abs(u.bootstrap - u.next_row.max(axis=1)) <= u.tolerance)).all())
    by_action = u.row.shape[1] > 1
    if not greedy and not (by_action and (u.next_action != NO_ACTION).any()):
        return

    def starting_at(value: float) -> Results:
        def results(u: LoggedUpdates) -> Floats:
            rows = np.where(u.next_untouched & np.isfinite(u.next_row), value, u.next_row)
            future = rows.max(axis=1) if greedy else _entries(rows, u.next_action)
            old = np.where(u.count == 1, value, u.old)
            return right(replace(u, old=old, bootstrap=np.where(u.ended, 0, future)))

        return results

    for value in _roundings((u.logged[0] - u.rate[0] * u.reward[0]) / weight) if weight else ():
        if not misses(u, starting_at(value)).any():
            text = tr("It fits a table whose entries begin at {value:g}.", value=value)
            yield UpdateMistake("initial-value", text, starting_at(value), 1)
            return


def misses(u: LoggedUpdates, results: Results, margin: float = 1) -> Mask:
    """The updates whose logged value is none of these results."""
    gaps = np.abs(np.atleast_2d(results(u)) - u.logged)
    return np.asarray((gaps > margin * u.tolerance).all(axis=0))
