"""Whether a table's numbers look converged, under-trained, or impossible for a right learner.

An update with a learning rate up to 1 moves an entry towards a reward plus a discounted mean of
entries, or towards a return. So no entry ever leaves the range that holds both the initial entries
and every possible return. That is so for any rate, any exploring and any luck; for Sarsa, Monte
Carlo and each table of Double Q; and if a truncated episode is taken to have ended. Traces and
bonuses can overshoot, and Q1 + Q2 is twice as large, so "impossible" leaves room for those.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, soften
from gridstudio.mdp.reach import steps_under
from gridstudio.runs.decisions import Decisions, place_label
from gridstudio.studies.checking.user_table import UserTable, largest
from gridstudio.world.edits import World

# Converged values are off by this share of their size, and by the noise of a constant rate.
_CLOSE = 0.02
# A rate α leaves an entry sqrt(α / (2 - α)) of its target's spread: this much at α = 0.1. That
# of the noisiest state passes on to those before it.
_NOISE = 0.23
_ROUGHEST = 0.25
# As shares of the largest value: a last sweep's change, and the error that it leaves.
_FAIR_THRESHOLD, _NEAR_ENOUGH = 1.5e-4, 1e-2
_USUAL_EPSILONS = (0.02, 0.05, 0.1, 0.2, 0.3)
# Nobody starts a table at this many times the largest return, or trains for this many steps.
_WILDEST_START, _MOST_STEPS = 1e4, 1e10
_WILDEST_DRAW = 7  # standard deviations of a noisy reward
_MOST_BACKUPS = 20_000_000


class Standing(NamedTuple):
    """`name` is exact, converged, on-policy, under-trained, out-of-range, impossible, mistaken."""

    name: str
    text: str
    advice: str = ""


class Initial(NamedTuple):
    """The range in which a table began, going by the entries that no episode updates."""

    low: float
    high: float
    seen: bool  # False if nothing shows it: a terminal's zero may have been put there


def initial_range(mdp: Mdp, table: UserTable, acting: Mask) -> Initial:
    entries, finite = table.entries, np.isfinite(table.entries)
    idle = entries[finite & ~table.spread(acting)]
    drawn = idle[idle != 0]
    if len(drawn) and np.abs(drawn).max() <= _WILDEST_START * _size(mdp):
        low, high = min(drawn.min(), 0), max(drawn.max(), 0)
        if np.ptp(drawn) == 0:
            return Initial(low, high, True)
        # Random numbers mostly differ, unlike a planner's values, and more of them reach further.
        spread, step = np.ptp(drawn), 2 * largest(table.rounding) + 1e-100
        if len(np.unique(drawn)) > max(3, 0.4 * min(len(drawn), spread / step)):
            return Initial(low - spread, high + spread, True)
    used = entries[finite & table.spread(acting)]
    left = [each for each in (used.min(initial=0), used.max(initial=0)) if _is_left(each, used)]
    zeros = (finite & table.spread(~acting & ~mdp.terminal)).any() and not len(drawn)
    return Initial(min([*left, 0]), max([*left, 0]), bool(zeros))


def _is_left(extreme: float, used: Floats) -> bool:
    """Whether the largest or least entry is a round number that several, not all, still hold."""
    is_round = float(f"{extreme:.2g}") == extreme
    return bool(is_round and 1 < np.count_nonzero(used == extreme) < len(used))


def changed_entries(mdp: Mdp, table: UserTable, acting: Mask) -> Mask:
    """The entries that episodes can update and that are not, as far as shows, as they began."""
    entries = table.entries
    changed = table.spread(acting) & np.isfinite(entries) & (entries != 0)
    if table.is_q:
        changed &= mdp.allowed[: len(entries)]
    idle = np.unique(entries[table.spread(~acting) & np.isfinite(entries) & (entries != 0)])
    return np.asarray(changed & (entries != idle[0]) if len(idle) == 1 else changed)


def ceilings(mdp: Mdp, acting: Mask, initial: float, by_state: bool) -> Floats:
    """The most that each state's entries can become, if none begins above `initial`, which is ≥ 0.

    With the rewards negated, it gives the least.
    """
    used = mdp.by_outcome(acting)
    most = max(initial, mdp.reward[used & mdp.ends].max(initial=0))
    step = mdp.reward[used & ~mdp.ends].max(initial=-np.inf)
    if step + mdp.gamma * most > most:
        most = step / max(1 - mdp.gamma, 1 / _MOST_STEPS)
    tops = np.full(mdp.states, float(most))
    # Each backup of a ceiling by the luckiest outcome is a ceiling too, and no higher.
    for _ in range(min(_MOST_BACKUPS // len(mdp.reward), 100) if by_state else 0):
        targets = mdp.reward + mdp.gamma * np.where(mdp.ends, 0, tops[mdp.next_state])
        lower = np.maximum.reduceat(targets, mdp.first[: -1 : mdp.actions]).clip(initial, most)
        if (lower == tops).all():
            break
        tops = lower
    return tops


def _size(mdp: Mdp) -> float:
    """A generous size for a return here."""
    return (largest(mdp.reward) or 1) / max(1 - mdp.gamma, 1e-2)


def beyond_range(world: World, mdp: Mdp, table: UserTable, acting: Mask) -> Standing | None:
    """Return the standing of a table with an entry that no learner reaches from its beginning."""
    entries, initial = table.entries, initial_range(mdp, table, acting)
    counted = table.spread(acting) & ~np.isnan(entries)
    if table.is_q:
        # Minus infinity beside a number is how programs rule an action out.
        masked = (entries == -np.inf) & np.isfinite(entries).any(axis=1, keepdims=True)
        counted &= mdp.allowed[: len(entries)] & ~masked
    # Only a beginning that shows is worth the closer bound.
    by_state = initial.seen or bool((entries[counted] == 0).any())
    shape = (-1, 1) if table.is_q else (-1,)
    luck = 0 if mdp.reward_sd is None else _WILDEST_DRAW * mdp.reward_sd
    high, low = (
        sign
        * ceilings(replace(mdp, reward=sign * mdp.reward + luck), acting, sign * begun, by_state)
        for sign, begun in ((1, initial.high), (-1, initial.low))
    )
    high, low = (each[: len(entries)].reshape(shape) for each in (high, low))
    # A small overshoot, as any trace or bonus leaves, is not worth a word.
    least_pay = np.abs(mdp.reward[mdp.reward != 0]).min(initial=largest(mdp.reward))
    slack = table.rounding + 0.05 * least_pay + 0.01 * np.abs(entries).clip(max=1e100)
    excess = np.where(counted, np.fmax(entries - high, low - entries) - np.nan_to_num(slack), 0)
    if not (excess > 0).any():
        return None
    where = np.unravel_index(excess.argmax(), excess.shape)
    value, action = float(entries[where]), int(where[1]) if table.is_q else None
    bounds = high if value > 0 else low
    place = place_label(world, int(where[0]), action)
    fields = {"place": place, "value": value, "bound": bounds.flat[where[0]] + 0}
    if value > 0:
        fact = tr(
            "at {place} it has {value:.4g}, where no more than {bound:.4g} can be reached.",
            **fields,
        )
    else:
        fact = tr(
            "at {place} it has {value:.4g}, where no less than {bound:.4g} can be reached.",
            **fields,
        )
    margin = largest(bounds) + largest(mdp.reward) if initial.seen else _WILDEST_START * _size(mdp)
    if excess[where] > margin:
        advice = tr(
            "Look for a sum that is never reset, a missing − Q(S, A), a wrong sign, or a step "
            "size that is above 1, as accumulating traces can make it."
        )
        text = tr("Its numbers are impossible for a correct learner: {fact}", fact=fact)
        return Standing("impossible", text, advice)
    if initial.seen:
        advice = tr(
            "Traces, a bonus, other rewards or a sum of two tables can do that. With none of "
            "those, look at the update."
        )
    else:
        advice = tr(
            "If the table began out there, train for longer. If it began at 0, and there are no "
            "traces, bonuses, other rewards or second table, look at the update."
        )
    text = tr("Its numbers lie outside the range of returns: {fact}", fact=fact)
    return Standing("out-of-range", text, advice)


class Closeness:
    """How near a table is to the exact values, in the states that its policy comes to.

    `policy` is the one that it is meant to value, or None for the optimum.
    """

    def __init__(
        self,
        table: UserTable,
        exact: Exact,
        greedy: Decisions,
        policy: Floats | None,
        progress: Progress,
    ) -> None:
        mdp, count = exact.mdp, len(table.entries)
        self._exact, self._greedy, self._progress = exact, greedy, progress
        self._controls = policy is None
        followed = greedy.policy if policy is None else policy
        steps = greedy.steps if policy is None else steps_under(mdp, policy, mdp.starts, progress)
        self._way = mdp.playing & (steps >= 0) & np.isfinite(exact.values)
        self._way[count:] = False
        # What is missing was never seen, and counts as the 0 that it would begin at.
        entries = np.nan_to_num(table.entries).clip(-1e100, 1e100)
        self._values = np.zeros(mdp.states)
        self._values[:count] = (entries * followed[:count]).sum(axis=1) if table.is_q else entries
        self._spread = _target_spread(exact, followed)

    def _mean_size(self, values: Floats) -> float:
        return float(np.sqrt(np.mean(values[self._way] ** 2)))

    def _is_near(self, values: Floats, expected: Floats, share: float) -> bool:
        size = self._mean_size(expected)
        room = min(share * size + _NOISE * largest(self._spread[self._way]), _ROUGHEST * size)
        at_start = self._exact.mdp.mean_at_starts(values - expected)
        return self._mean_size(values - expected) <= room and abs(at_start or 0) <= room

    def standing(self) -> Standing | None:
        """Return the standing of a table that has converged to something right; else None."""
        if not self._way.any():
            return None
        exact, greedy = self._exact.values, self._greedy
        noisy = bool(self._spread[self._way].any())
        # Noise can swap only actions of nearly equal worth.
        worth = (np.nan_to_num(self._exact.q) * greedy.policy).sum(axis=1)
        is_sound = greedy.optimal or (noisy and self._is_near(worth, exact, _CLOSE))
        if is_sound or not self._controls:
            if self._is_near(self._values, exact, _CLOSE):
                return self._converged(noisy)
            if self._controls and self._is_near(self._values / 2, exact, _CLOSE):
                text = tr(
                    "Its numbers are about twice the exact ones on the way. That is right for "
                    "Q1 + Q2 of Double Q-learning, whose estimate is half the sum."
                )
                return Standing("converged", text)
        return self._on_policy() if self._controls and greedy.trapped is None else None

    def _converged(self, noisy: bool) -> Standing:
        error = float(np.abs(self._values - self._exact.values)[self._way].mean())
        if error <= 1e-6 * self._mean_size(self._exact.values):
            text = tr(
                "Its numbers have converged on the way. Elsewhere some differ, as a learner's do "
                "where it seldom goes."
            )
        else:
            text = tr(
                "Its numbers look converged: on the way they are off by {error:.2g} on average.",
                error=error,
            )
        if noisy and self._controls and not self._greedy.optimal:
            advice = tr(
                "A constant learning rate leaves noise that can swap actions of nearly equal "
                "worth. Let it decay to settle them."
            )
            return Standing("converged", text, advice)
        return Standing("converged", text)

    def _on_policy(self) -> Standing | None:
        """The standing of a table that counts the cost of exploring, as Sarsa's does."""
        mdp, own = self._exact.mdp, self._values
        errors = {}
        for epsilon in _USUAL_EPSILONS:
            soft = evaluate(mdp, soften(mdp, self._greedy.policy, epsilon), self._progress)
            values = (np.nan_to_num(soft.q) * self._greedy.policy).sum(axis=1)
            if self._is_near(own, values, _ROUGHEST):
                errors[epsilon] = self._mean_size(own - values)
            if (values - own)[self._way].mean() < 0:
                break  # more exploring only takes them lower
        undisturbed = self._mean_size(own - np.nan_to_num(self._greedy.exact.values))
        # Values that are still rising from zero are lower too, and that is far more common.
        rising = self._exact.values[self._way].mean() > 0 and not mdp.repeatable
        if rising or not errors or 2 * min(errors.values()) > undisturbed:
            return None
        text = tr(
            "Its numbers are near those of its own policy while it explores, with ε about "
            "{epsilon:g}.",
            epsilon=min(errors, key=errors.__getitem__),
        )
        advice = tr(
            "That is right for Sarsa and other on-policy methods, whose route may keep clear of "
            "risks. Let ε decay to reach the optimum. Q-learning should not settle here."
        )
        return Standing("on-policy", text, advice)

    def under_trained(self) -> Standing:
        mdp, greedy = self._exact.mdp, self._greedy
        yours, exact = mdp.mean_at_starts(self._values), self._exact.start_value
        if yours is None or exact is None or not self._way.any():
            return Standing("under-trained", tr("Its numbers have not converged."))
        text = tr(
            "Its numbers look under-trained: it values the start at {yours:.4g}, and the exact "
            "value is {exact:.4g}.",
            yours=yours,
            exact=exact,
        )
        detours = self._controls and not greedy.optimal and greedy.trapped is None
        if detours and self._is_near(self._values, greedy.exact.values, _CLOSE):
            advice = tr(
                "They are right for the route that it takes, but it underrates a better one. "
                "Explore more."
            )
        elif mdp.repeatable:
            advice = tr("Train for longer. If the gap stays, look at γ and at the update.")
        else:
            advice = tr(
                "Train for longer, and let the learning rate decay. If the gap stays, look at γ "
                "and at the update."
            )
        return Standing("under-trained", text, advice)


def has_settled(table: UserTable, exact: Exact, policy: Floats | None, counted: Mask) -> bool:
    """Whether it is as near as a planner comes that stops at a fair threshold."""
    mdp, expected = exact.mdp, table.part_of(exact)
    errors = np.zeros((mdp.states, *expected.shape[1:]))
    errors[: len(expected)] = np.where(counted, np.nan_to_num(table.entries - expected), 0)
    if largest(errors) > _NEAR_ENOUGH * largest(expected):
        return False

    def chosen(q: Floats) -> Floats:
        return np.asarray(np.fmax.reduce(q, 1) if policy is None else np.nansum(q * policy, 1))

    values = chosen(exact.q + errors) if table.is_q else exact.values + errors
    changes = (chosen(lookahead(mdp, values)) - values)[: len(expected)]
    states = counted.reshape(len(counted), -1).any(axis=1)
    return largest(changes[states]) <= _FAIR_THRESHOLD * largest(expected)


def _target_spread(exact: Exact, policy: Floats) -> Floats:
    """By state, the standard deviation of R + γ V(S′) under a policy, with V exact."""
    mdp, values = exact.mdp, np.nan_to_num(exact.values)
    targets = mdp.reward + mdp.gamma * np.where(mdp.ends, 0, values[mdp.next_state])

    def mean(by_outcome: Floats) -> Floats:
        by_pair = lookahead(replace(mdp, reward=by_outcome), np.zeros(mdp.states))
        return np.asarray((np.nan_to_num(by_pair) * policy).sum(axis=1))

    squares = mean(targets**2 + (0 if mdp.reward_sd is None else mdp.reward_sd**2))
    variance = squares - mean(targets) ** 2
    return np.sqrt(np.where(variance > 1e-12 * squares, variance, 0))
