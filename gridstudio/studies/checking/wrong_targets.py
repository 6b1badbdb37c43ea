"""Naming the mistake of a learner whose Q table has settled on a wrong target.

A learned table is never whole: the entries that episodes seldom use stay near where they began.
But where a move is certain, an entry that is often used comes to equal its target, to many
digits. So the entries show which target the program computes, without any table being solved.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.studies.checking.mistake import Mistake, named, other_gamma
from gridstudio.studies.checking.user_table import UserTable

# How near an entry is to a target that it has settled on, as a share of its size.
_SETTLED = (1e-9, 1e-6, 1e-4, 1e-3)
_APART = 10  # times that is a clear miss
_FEWEST_ENTRIES = 8
_MOST_SAMPLED = 100_000


class _Target(NamedTuple):
    mistake: Mistake
    values: Floats  # by move
    least_share: float = 0.5  # of the moves. With 0, a settled chain of them is enough
    fewest_values: int = 3  # how many different numbers it must explain


class _Moves(NamedTuple):
    """The moves that are certain and whose entries have changed."""

    entries: Floats
    rounding: Floats
    rewards: Floats
    states: Ints
    next_states: Ints  # -1 after an end
    own_best: Floats  # the largest entry of the state itself
    onward: Floats  # the next state's row, with 0 after an end and NaN for an action it lacks


def wrong_target(mdp: Mdp, table: UserTable, changed: Mask) -> Mistake | None:
    """Return the one mistake whose target the `changed` entries have settled on, if any."""
    if not table.is_q or len(table.entries) < mdp.states:
        return None
    moves = _certain_moves(mdp, table, changed)
    if len(moves.entries) < _FEWEST_ENTRIES:
        return None
    right = moves.rewards + mdp.gamma * np.nanmax(moves.onward, axis=1)
    found = [each.mistake for each in _targets(mdp, moves) if _is_proven(each, moves, right)]
    return found[0] if len(found) == 1 else None


def _certain_moves(mdp: Mdp, table: UserTable, changed: Mask) -> _Moves:
    sane = np.abs(table.entries) < 1e100
    q = np.where(mdp.allowed, np.where(sane, table.entries, 0), np.nan)
    pairs = np.flatnonzero((changed & sane).ravel() & (np.diff(mdp.first) == 1))
    if mdp.reward_sd is not None:
        pairs = pairs[mdp.reward_sd[mdp.first[pairs]] == 0]
    pairs = pairs[:: len(pairs) // _MOST_SAMPLED + 1]
    outcomes, (states, actions) = mdp.first[pairs], np.divmod(pairs, mdp.actions)
    goes_on = ~mdp.ends[outcomes]
    onward = np.where(goes_on[:, None], q[mdp.next_state[outcomes]], 0)
    return _Moves(
        q[states, actions],
        table.rounding[states, actions],
        mdp.reward[outcomes],
        states,
        np.where(goes_on, mdp.next_state[outcomes].astype(int), -1),
        np.fmax.reduce(q[states], axis=1),
        onward,
    )


def _targets(mdp: Mdp, moves: _Moves) -> Iterator[_Target]:
    gamma, rewards, best = mdp.gamma, moves.rewards, np.nanmax(moves.onward, axis=1)

    def adding(future: Floats) -> Floats:
        return rewards + gamma * future

    if mdp.actions > 1:
        text = tr("Your target adds the number of the best action. It needs max, not argmax.")
        numbers = np.nanargmax(moves.onward, axis=1).astype(float)
        yield _Target(Mistake("argmax-for-max", text), adding(numbers), 0.1)
        yield _Target(named("min-for-max"), adding(np.nanmin(moves.onward, axis=1)), 0.2)
        yield _Target(named("uniform-policy"), adding(np.nanmean(moves.onward, axis=1)), 0.2)
    yield _Target(named("minus-for-plus"), adding(-best), 0.5, 2)

    yours = _commonest_ratio(moves.entries - rewards, best, 3)
    if 0 < yours <= 1 and yours != gamma:
        yield _Target(other_gamma(yours, gamma), rewards + yours * best, 0.0, 5)
    factor = _commonest_ratio(moves.entries, adding(best), 5)
    if 0 < factor < 0.999 or (gamma < 1 and abs(factor * gamma - 1) < 1e-4):
        yield _Target(_scaled(factor, gamma), factor * adding(best), *_proof_of(factor))


def _proof_of(factor: float) -> tuple[float, int]:
    """The share of the moves, and the count of different numbers, that a factor must explain."""
    if factor > 1:
        return 0.0, 5
    # After its first update from zero, a right entry too is α times its target. With = for +=
    # the factor is α / (1 + α), which nobody takes for a rate.
    alpha = factor / (1 - factor)
    return (
        (0.3, 2)
        if round(factor, 4) != factor and abs(alpha - round(alpha, 2)) < 5e-5
        else (0.85, 3)
    )


def _scaled(factor: float, gamma: float) -> Mistake:
    if factor == gamma:
        text = tr(
            "Each entry settles at γ times its target, as if the reward were discounted too. "
            "The update is Q += α (R + γ max Q′ − Q)."
        )
    elif factor > 1:
        text = tr(
            "Each entry settles at its target divided by γ: γ also multiplies the old entry. "
            "The update is Q += α (R + γ max Q′ − Q)."
        )
    else:
        text = tr(
            "Each entry settles at {factor:.4g} times its target, as with = in place of +=, or a "
            "misplaced bracket. The update is Q += α (R + γ max Q′ − Q).",
            factor=factor,
        )
    return Mistake("scaled-target", text, factor)


def _commonest_ratio(above: Floats, below: Floats, decimals: int) -> float:
    """The ratio that the most different entries have, to so many decimals; NaN if there is none."""
    usable = np.abs(below) > 1e-100
    _, distinct = np.unique(above[usable], return_index=True)
    ratios = (above[usable] / below[usable])[distinct].round(decimals)
    ratios, counts = np.unique(ratios, return_counts=True)
    return float(ratios[counts.argmax()]) if len(ratios) else np.nan


def _is_proven(target: _Target, moves: _Moves, right: Floats) -> bool:
    """Whether many entries equal the target, sharply, and next to none equals the right one."""
    entries = moves.entries
    off, off_right = np.abs(entries - target.values), np.abs(entries - right)
    # Whole numbers, and halves of them, meet by chance.
    coarse = (entries * 2**10 % 1 == 0).mean() > 0.9
    least_share = max(target.least_share, 0.85 if coarse else 0.0)
    for share in _SETTLED:
        room = share * np.abs(entries) + 2 * np.where(coarse, 0, moves.rounding)
        fits, nearly = off <= room, off <= _APART * room
        is_wrong = off_right > _APART * room
        telling = fits & is_wrong & (np.abs(entries) > 50 * room)
        if not target.least_share:
            # A few entries are evidence only if what they rest on has settled too.
            telling &= np.isin(
                moves.next_states, moves.states[nearly & (entries == moves.own_best)]
            )
        count = np.count_nonzero(telling)
        if (
            count >= _FEWEST_ENTRIES
            and count >= 10 * np.count_nonzero((off_right <= room) & ~nearly)
            and np.count_nonzero(fits & is_wrong) >= 0.6 * np.count_nonzero(nearly & is_wrong)
            and nearly.mean() >= least_share
            # Where moves pay nothing, a factor on the target is just like another gamma.
            and (nearly & (moves.rewards != 0)).any()
            and _count_different(entries[telling]) >= target.fewest_values
            and (not target.least_share or _count_meetings(moves.next_states[telling]) >= 3)
        ):
            return True
    return False


def _count_different(numbers: Floats) -> int:
    """How many of the numbers differ by some percent."""
    return len(np.unique(np.sign(numbers) * (1e4 + (np.log(np.abs(numbers)) / 0.03).round())))


def _count_meetings(next_states: Ints) -> int:
    """How many states several moves lead to.

    The returns of one episode follow each other exactly too, but only ever in single file.
    """
    return int(np.count_nonzero(np.unique(next_states, return_counts=True)[1] > 1))
