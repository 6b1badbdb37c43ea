"""The ways in which a planner's backup goes wrong, and the table that each leads to.

Each is the right backup in a changed model, whose probabilities need not sum to 1. So the table
is found by sweeping from zero, as the planner did, and not by the solver.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask, row_max
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, share_evenly
from gridstudio.mdp.solver.early_sweeps import sweeps_from_zero
from gridstudio.studies.checking.mistake import Mistake, named
from gridstudio.studies.checking.user_table import UserTable, largest

# A search by sweeps ends at so many, or when it has backed up so many outcomes.
_MOST_SWEEPS, _MOST_BACKUPS = 10_000, 200_000_000
_MOST_FIXED_ACTIONS = 9


def most_sweeps(mdp: Mdp) -> int:
    return min(_MOST_SWEEPS, _MOST_BACKUPS // len(mdp.reward))


@dataclass(frozen=True, eq=False)
class WrongBackup:
    mistake: Mistake
    mdp: Mdp
    weights: Floats | None  # of each state's actions; None takes the best
    takes_worst: bool = False
    stored: Callable[[Floats], Floats] = np.asarray  # what becomes of a state's new value
    cuts_q: bool = False  # Q is an array of integers too
    left_out: int = -1  # an action that it never tries

    def values_of(self, q: Floats) -> Floats:
        """The state values that this backup makes of action values."""
        q = np.where(self.mdp.allowed & (np.arange(self.mdp.actions) != self.left_out), q, np.nan)
        if self.weights is not None:
            return self.stored(np.where(self.weights > 0, q * self.weights, 0).sum(axis=1))
        return self.stored(-row_max(-q) if self.takes_worst else row_max(q))

    def applied(self, entries: Floats) -> Floats:
        """A V or Q table after one more sweep."""
        if entries.ndim == 1:
            return self.values_of(lookahead(self.mdp, entries))
        q = lookahead(self.mdp, self.values_of(entries))
        return np.trunc(q) if self.cuts_q else q

    def sweeps(self, in_place: bool) -> Iterator[Floats]:
        """V after each sweep from zero."""
        sign = -1 if self.takes_worst else 1
        actions = self.mdp.pair_of(np.arange(len(self.mdp.reward)))[1]
        rewards = np.where(actions == self.left_out, -1e100, sign * self.mdp.reward)
        mdp = replace(self.mdp, reward=rewards)
        for values in islice(sweeps_from_zero(mdp, self.weights, in_place), most_sweeps(mdp)):
            values[:] = self.stored(values)
            yield sign * values

    @property
    def can_diverge(self) -> bool:
        mdp = self.mdp
        chances = lookahead(replace(mdp, reward=np.ones(len(mdp.reward))), np.zeros(mdp.states))
        share = 1 if self.weights is None else self.weights.sum(axis=1).max()
        return bool(mdp.gamma * largest(chances) * share > 1 - 1e-9)

    def outcomes(
        self, table: UserTable, counted: Mask, room: float, is_large: bool, progress: Progress
    ) -> Iterator[tuple[Floats, bool]]:
        """Yield each V that might be the user's, and whether its number of sweeps was fitted.

        One backup of the user's own table tells if it has settled, or if it `is_large` because
        it grows for ever.
        """
        progress(None)
        entries = np.full((self.mdp.states, *table.entries.shape[1:]), np.nan)
        entries[: len(counted)] = table.entries
        with np.errstate(all="ignore"):
            own, after = table.entries[counted], self.applied(entries)[: len(counted)][counted]
            if largest(after - own) <= 2 * room:
                yield self._settled(room, progress), False
            elif (
                is_large and not (np.abs(after) < np.abs(own) - 2 * room).any() and self.can_diverge
            ):
                for in_place in (False, True):
                    yield self._grown(table, counted, in_place, progress), True

    def _settled(self, room: float, progress: Progress) -> Floats:
        before = np.zeros(self.mdp.states)
        for values in self.sweeps(in_place=False):
            progress(None)
            change, before = largest(values - before), values
            if not 1e-6 * room < change < np.inf:
                break
        return before

    def _grown(self, table: UserTable, counted: Mask, in_place: bool, progress: Progress) -> Floats:
        """V after the first sweep that takes it as far from zero as the user's table is."""
        size, values = largest(table.entries[counted]), np.zeros(self.mdp.states)
        before = values
        for values in self.sweeps(in_place):
            progress(None)
            entries = lookahead(self.mdp, values) if table.is_q else values
            reached = largest(entries[: len(counted)][counted]) >= size * (1 - 1e-4)
            if reached or largest(values - before) <= 1e-9 * largest(values):
                break
            before = values
        return values


def wrong_backups(mdp: Mdp, policy: Floats | None, has_map: bool) -> Iterator[WrongBackup]:
    """Yield the wrong backups that differ from the right one here. `policy` is the one to value."""
    for mistake, seen in _wrong_models(mdp, has_map):
        yield WrongBackup(mistake, seen, policy)
    for cuts_q in (False, True):
        yield WrongBackup(named("integer-table"), mdp, policy, stored=np.trunc, cuts_q=cuts_q)
    if mdp.actions > 1:
        text = tr(
            "Your backup adds up the values of all actions, as when the total is not reset for "
            "each, or a policy's probabilities are left out."
        )
        yield WrongBackup(Mistake("actions-summed", text), mdp, mdp.allowed.astype(float))
    if policy is not None or mdp.actions == 1:
        return
    yield WrongBackup(named("min-for-max"), mdp, None, takes_worst=True)
    if mdp.reward.min() < 0:
        text = tr(
            "Your values never fall below 0: the search for the best action begins at 0, or at "
            "the old value. Begin it at minus infinity."
        )
        yield WrongBackup(Mistake("never-negative", text), mdp, None, stored=_not_negative)
    text = tr("One action is never tried, as when the loop over the actions is one short.")
    for action in (0, mdp.actions - 1) if mdp.actions > 2 and mdp.allowed.all() else ():
        yield WrongBackup(Mistake("action-left-out", text), mdp, None, left_out=action)
    text = tr(
        "These are the values of taking one and the same action everywhere: the policy is never "
        "improved, or the best action is not the one that is kept."
    )
    for action in range(mdp.actions if mdp.actions <= _MOST_FIXED_ACTIONS else 0):
        only = share_evenly(mdp, mdp.allowed & (np.arange(mdp.actions) == action))
        yield WrongBackup(Mistake("one-action", text), mdp, only)


def _not_negative(values: Floats) -> Floats:
    return np.maximum(values, 0)


def _wrong_models(mdp: Mdp, has_map: bool) -> Iterator[tuple[Mistake, Mdp]]:
    """Yield mistakes in the sum over outcomes, each with the model in which it would be right."""
    counts = np.diff(mdp.first).astype(np.intp)
    owners = np.repeat(np.arange(len(counts), dtype=np.uint32) // mdp.actions, counts)
    yield named("wrong-state"), replace(mdp, next_state=owners.astype(np.uint32))
    ends = mdp.ends & ~mdp.playing[mdp.next_state]
    if (ends != mdp.ends).any():
        yield named("terminal-bootstraps"), replace(mdp, ends=ends)
    if mdp.reward[mdp.ends].any():
        text = tr(
            "The reward of the step that ends the episode is left out. Only the next value is "
            "dropped there: the target is the reward alone."
        )
        unpaid = np.where(mdp.ends, 0, mdp.reward)
        yield Mistake("last-reward-dropped", text), replace(mdp, reward=unpaid)
    yield named("minus-for-plus"), replace(mdp, gamma=-mdp.gamma)
    if 0 < mdp.gamma < 1:
        text = tr("γ is on the reward and not on the next value: the target is R + γ V.")
        late = replace(mdp, gamma=1.0, reward=mdp.gamma * mdp.reward)
        yield Mistake("reward-discounted", text), late
    if not mdp.certain:
        yield from _wrong_sums(mdp, counts, has_map)


def _wrong_sums(mdp: Mdp, counts: Ints, has_map: bool) -> Iterator[tuple[Mistake, Mdp]]:
    chances, ones = mdp.probability, np.ones(len(mdp.probability))
    text = tr("Your backup adds up the outcomes without their probabilities. Use Σ p (R + γ V).")
    yield Mistake("no-probability", text), replace(mdp, probability=ones)
    text = tr("The probability weighs the reward and not the next value. Use Σ p (R + γ V).")
    yield (
        Mistake("no-probability", text),
        replace(mdp, probability=ones, reward=chances * mdp.reward),
    )
    text = tr("The probability weighs the next value and not the reward. Use Σ p (R + γ V).")
    yield Mistake("reward-unweighted", text), replace(mdp, reward=mdp.reward / chances)
    even = 1 / np.repeat(counts, counts)
    if not np.allclose(even, chances):
        text = tr("Your backup takes the mean of the outcomes, as if they were equally likely.")
        yield Mistake("outcomes-averaged", text), replace(mdp, probability=even)
    text = tr("Your backup divides by the number of outcomes, though they are weighed already.")
    yield Mistake("outcomes-averaged", text), replace(mdp, probability=chances * even)

    present = counts > 0
    first, last = mdp.first[:-1][present].astype(np.intp), mdp.first[1:][present] - 1

    def only(outcomes: Ints, weights: Floats) -> Mdp:
        kept = np.zeros(len(chances))
        kept[outcomes] = weights[outcomes]
        return replace(mdp, probability=kept)

    text = tr(
        "Only one outcome of each action counts, as when the sum over outcomes has = in place of "
        "+=, or ends after the first."
    )
    for taken in (last, first):
        yield Mistake("one-outcome", text), only(taken, chances)
    if not has_map:  # a grid has a rule for slip, which is switched off instead
        text = tr(
            "These are the values without slip: your backup takes one outcome of each action as "
            "certain, and leaves out the others."
        )
        pairs = np.repeat(np.arange(len(counts)), counts)
        likeliest = np.lexsort((-chances, pairs))[first]
        for taken in (likeliest, first, (first + last) // 2, last):
            yield Mistake("no-slip", text), only(taken, ones)
