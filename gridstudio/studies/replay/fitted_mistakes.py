"""Mistakes that have numbers of their own, such as another α, which are fitted to the updates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.numbers import number
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import LoggedUpdates
from gridstudio.studies.replay.mistake_parts import (
    Rank,
    Results,
    UpdateMistake,
    bootstrapping,
    entries,
    is_greedy,
    misses,
    moved,
    present,
    right,
    target,
)

_MOST_REWARDS = 12


def fitted_mistakes(sample: LoggedUpdates, gamma: float) -> Iterator[UpdateMistake]:
    """Yield the mistakes whose numbers can be chosen so that they give all of `sample`."""
    if not np.isfinite([sample.old, sample.bootstrap, sample.logged]).all():
        return
    yield from _other_settings(sample, gamma)
    if sample.rebuilt:
        yield from _other_start(sample)
    families = _roundings_of_entries, _expectations, _bad_expectations, _other_rewards
    for family in (*families, _falling, _other_weights):
        fitting = (each for each in family(sample) if not misses(sample, each.results).any())
        if first := next(fitting, None):
            yield first


def _with_settings(alpha: float | None, gamma: float | None) -> Results:
    def results(u: LoggedUpdates) -> Floats:
        # First-visit Monte Carlo passes over a later visit, at a rate of 0.
        rate = u.rate if alpha is None else np.where(u.rate > 0, alpha, 0)
        discount = u.discount if gamma is None else np.full_like(u.discount, gamma)
        return right(replace(u, rate=rate, discount=discount))

    return results


def _least_squares(u: LoggedUpdates, wanted: Floats, *columns: Floats) -> list[float]:
    weights = 1 / np.maximum(u.tolerance, 1e-6 * u.tolerance.max() + 1e-100)
    found = np.linalg.lstsq((np.array(columns) * weights).T, wanted * weights, rcond=None)[0]
    return [float(each) for each in found]


def _roundings(value: float) -> list[float]:
    """Return the ways in which a person might have typed `value`, the roundest first."""
    return list(dict.fromkeys(round(value, digits) + 0.0 for digits in (1, 2, 3)))


def _other_settings(u: LoggedUpdates, gamma: float) -> Iterator[UpdateMistake]:
    """Yield the mistakes of another α, another γ, or both, in the roundest numbers that fit."""
    change, rates = u.logged - u.old, np.unique(u.rate[u.rate > 0])
    constant = float(rates[0]) if len(rates) == 1 else np.nan
    (alpha,) = _least_squares(u, change, np.where(u.rate > 0, target(u) - u.old, 0))
    pairs: list[tuple[float | None, float | None]] = [(a, None) for a in _roundings(alpha)]
    # An n-step learner's discount is a power of γ, which is in its rewards as well.
    if (u.discount == gamma).all():
        (discount,) = _least_squares(u, change - u.rate * (u.reward - u.old), u.rate * u.bootstrap)
        pairs += [(None, each) for each in _roundings(discount)]
        alpha, product = _least_squares(u, change, u.reward - u.old, u.bootstrap)
        both = _roundings(product / alpha) if alpha else []
        pairs += [(a, g) for a in _roundings(alpha) for g in both]
    given, kinds = set[bool](), set[str]()
    for rate, other in pairs:
        if (rate is not None and not 0 < rate <= 1) or (other is not None and not 0 <= other <= 1):
            continue
        if (rate is None) in given or (given and rate is not None and other is not None):
            continue
        results = _with_settings(rate, other)
        if not misses(u, results).any():
            given.add(rate is None)
            kind, text, fitted = _name_settings(rate, other, constant, gamma)
            kinds.add(kind)
            yield UpdateMistake(
                kind, text, results, fitted, Rank.RARER if fitted > 1 else Rank.USUAL
            )
    # Until a next value is other than 0, this looks like no more than another rate.
    swapped = _with_settings(gamma, constant)
    if "swapped" not in kinds and 0 < constant != gamma and not misses(u, swapped).any():
        kind, text, fitted = _name_settings(gamma, constant, constant, gamma)
        yield UpdateMistake(kind, text, swapped, fitted)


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
            text = tr(
                "The target is the reward alone: the next value is left out, or is always 0. Is "
                "a done mask the wrong way round?"
            )
            return "no-next", text, 0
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
    greedy = is_greedy(u)
    by_action = u.row.shape[1] > 1
    if not greedy and not (by_action and (u.next_action != NO_ACTION).any()):
        return

    def starting_at(value: float) -> Results:
        def results(u: LoggedUpdates) -> Floats:
            rows = np.where(u.next_untouched & np.isfinite(u.next_row), value, u.next_row)
            future = rows.max(axis=1) if greedy else entries(rows, u.next_action)
            old = np.where(u.count == 1, value, u.old)
            return right(replace(u, old=old, bootstrap=np.where(u.ended, 0, future)))

        return results

    for value in _roundings((u.logged[0] - u.rate[0] * u.reward[0]) / weight) if weight else ():
        if not misses(u, starting_at(value)).any():
            text = tr("It fits a table whose entries begin at {value:g}.", value=value)
            yield UpdateMistake("initial-value", text, starting_at(value), 1)
            return


def _roundings_of_entries(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    def rounded(digits: int) -> Results:
        return lambda u: np.round([right(u) - u.tolerance, right(u) + u.tolerance], digits)

    for digits in range(5):
        text = tr("Every result is rounded to a multiple of {unit:g}.", unit=10.0**-digits)
        yield UpdateMistake("rounded", text, rounded(digits), 1, Rank.RARER)


def _expectations(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    """Yield Expected Sarsa's target, for each ε that the updates may have been made with."""

    def expected(epsilon: float) -> Results:
        return bootstrapping(
            lambda u: (
                (1 - epsilon) * u.next_row.max(axis=1)
                + epsilon * np.nanmean(present(u.next_row), axis=1)
            )
        )

    greedy, spread = expected(0)(u), expected(1)(u) - expected(0)(u)
    if not np.isfinite(spread).all():
        return
    for epsilon in _roundings(*_least_squares(u, u.logged - greedy, spread)):
        if 0 < epsilon < 1:
            text = tr(
                "The target averages the next actions, as Expected Sarsa does with "
                "ε = {epsilon:g}.",
                epsilon=epsilon,
            )
            yield UpdateMistake("expected-action", text, expected(epsilon), 1, Rank.RARER)


def _bad_expectations(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    """Yield Expected Sarsa's target, with probabilities that do not sum to 1."""

    def parts(u: LoggedUpdates) -> list[Floats]:
        best_and_mean = u.next_row.max(axis=1), np.nanmean(present(u.next_row), axis=1)
        return [np.where(u.ended, 0, each) for each in best_and_mean]

    def weighted(best: float, mean: float) -> Results:
        return bootstrapping(lambda u: best * parts(u)[0] + mean * parts(u)[1])

    columns = [u.rate * u.discount * part for part in parts(u)]
    if not np.isfinite(columns).all():
        return
    found = _least_squares(u, u.logged - moved(u, u.reward), *columns)
    for digits in (2, 3, 4):
        best, mean = (round(each, digits) for each in found)
        if best > 0 and mean > 0 and not np.isclose(best + mean, 1):
            text = tr(
                "The target weighs the next actions by probabilities that sum to {total:g}, not 1.",
                total=best + mean,
            )
            yield UpdateMistake("probabilities", text, weighted(best, mean), 6, Rank.PATTERN)


def _other_rewards(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    """Yield right updates with rewards of the program's own, one for each kind of step."""
    implied = u.reward + (u.logged - right(u)) / u.rate

    def kinds_of(u: LoggedUpdates, bumps: bool) -> Floats:
        return np.column_stack([u.reward, u.ended, (u.state == u.next_state) & bumps])

    def paying(kinds: Floats, own: list[float], bumps: bool) -> Results:
        def results(u: LoggedUpdates) -> Floats:
            matches = [(kinds_of(u, bumps) == kind).all(axis=1) for kind in kinds]
            return moved(u, np.select(matches, own, u.reward) + u.discount * u.bootstrap)

        return results

    for bumps in (False, True):
        kinds, which = np.unique(kinds_of(u, bumps), axis=0, return_inverse=True)
        if len(kinds) > _MOST_REWARDS or not np.isfinite(implied).all():
            return
        for digits in (1, 2, 3):
            own = [round(np.median(implied[which == i]), digits) for i in range(len(kinds))]
            changed = {pair for pair in zip(own, kinds[:, 0], strict=True) if pair[0] != pair[1]}
            pairs = "; ".join(
                tr("{theirs} in place of {ours}", theirs=number(theirs), ours=number(ours))
                for theirs, ours in sorted(changed)
            )
            text = tr(
                "The updates use rewards other than the environment's: {pairs}.",
                pairs=pairs,
            )
            results = paying(kinds, own, bumps)
            yield UpdateMistake("own-rewards", text, results, len(changed) + 3, Rank.PATTERN)


def _falling(sample: LoggedUpdates) -> Iterator[UpdateMistake]:
    """Yield right targets at a rate that falls with time, or with each entry's count."""

    def falling(by_count: bool) -> Results:
        def results(u: LoggedUpdates) -> Floats:
            error = target(u) - u.old
            clear = np.abs(error) > 20 * u.tolerance
            rate, doubt = (u.logged - u.old) / error, u.tolerance / np.abs(error)
            order = np.lexsort([rate, u.count]) if by_count else np.arange(len(error))
            most = np.empty(len(error))
            most[order] = np.minimum.accumulate(np.where(clear, rate + doubt, 1)[order])
            fits = np.where(clear, np.clip(rate, 2 * doubt, most), np.clip(rate, 0, 1))
            return np.asarray(u.old + np.nan_to_num(fits) * error)

        return results

    error = target(sample) - sample.old
    clear = np.abs(error) > 200 * sample.tolerance
    rates = ((sample.logged - sample.old) / error)[clear]
    if len(rates) and 0 < rates.min() < 0.98 * rates.max():
        text = tr("The targets are right, but the learning rate falls as the run goes on.")
        for by_count in (False, True):
            yield UpdateMistake("falling-rate", text, falling(by_count), 10, Rank.PATTERN)


def _other_weights(u: LoggedUpdates) -> Iterator[UpdateMistake]:
    """Yield any fixed sum of the three numbers, which is what most slips of a bracket give."""
    columns = u.old, u.reward, u.bootstrap
    if np.ptp(u.rate) or np.ptp(u.discount) or not np.ptp(u.reward):
        return

    def weighted(weights: list[float]) -> Results:
        return lambda u: weights[0] * u.old + weights[1] * u.reward + weights[2] * u.bootstrap

    def written(weights: list[float]) -> str:
        terms = zip(weights, ("Q", "R", "Q′"), strict=True)
        text = " + ".join(f"{number(weight)} {symbol}" for weight, symbol in terms)
        return text.replace("+ −", "− ").replace("Q", "Q" if u.row.shape[1] > 1 else "V")

    found, rate = _least_squares(u, u.logged, *columns), float(u.rate[0])
    for digits in (2, 3, 4, 5):
        weights = [round(each, digits) for each in found]
        text = tr(
            "Multiplied out, the update is {theirs}, where it should be {ours}. Check its "
            "brackets and signs.",
            theirs=written(weights),
            ours=written([1 - rate, rate, rate * float(u.discount[0])]),
        )
        yield UpdateMistake("other-weights", text, weighted(weights), 10, Rank.FORMULA)
