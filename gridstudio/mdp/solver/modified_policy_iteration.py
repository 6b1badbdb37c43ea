"""Modified policy iteration, for a discounted MDP whose best actions are found in a few rounds.

If a backup raises each value by `low` to `high`, the optimum lies `low / (1 - gamma)` to
`high / (1 - gamma)` above the values. Where an MDP is well mixed and never ends, that span closes
in a few dozen steps, whatever the discount. Any other is backed up in place, backward and forward
in turn, which carries a better action farther; its error goes by the largest change.

The rounds go on within one kernel, since on a small table Python would take longer than they do.
"""

from math import isnan, sqrt
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import halves, is_worth_sharing
from gridstudio.mdp.solver.bounds import noise_of
from gridstudio.mdp.solver.eliminating_sweeps import (
    Factors,
    factorize,
    factors_for,
    sweep_both_ways,
)
from gridstudio.mdp.solver.extrapolation import history_for, leap
from gridstudio.mdp.solver.kernel import inlined_kernel, kernel
from gridstudio.mdp.solver.mixed_sweeps import (
    Abreast,
    abreast_for,
    line_up,
    sweep_abreast,
    sweep_rows,
)
from gridstudio.mdp.solver.rows import LONG_ROW, Rows, expect, rows_of

# Past so many in all, another method is the quicker way.
_MOST_ROUNDS, _MOST_SWEEPS, _MOST_DOUBLE_SWEEPS = 40, 300, 800
# The outcomes that one call reads, so that it is soon over even in the interpreter.
_BUDGET = 1 << 17
# The outcomes in a row from which it pays to ask whether the row must be read.
_WORTH_SKIPPING = 8

Backup = tuple[float, float, float, int]
"""The least and the most rise, the largest size of a value, and the number of actions changed."""
_Copies = tuple[Factors, Abreast]
"""The forms of a policy's rows that sweeps read. One that is not used is of no states."""

_FIELDS = [
    ("turn", int),  # the backups so far
    ("sweeps", int),
    ("leaps", int),  # what `leap` last returned
    ("change", float),  # of the last sweep, or 0 if a backup is due
    ("enough", float),  # the change at which it is
    ("gain", float),  # what a step gives up, where values are kept less a constant
    ("risen", float),  # the most that the worth of any pair has risen, in all
    ("least", float),  # the narrowest span so far
]
_NOTES = np.dtype((np.record, _FIELDS))
_NO_FACTORS, _NONE_ABREAST = factors_for(0, 0), abreast_for(0, 0)


class _Work(NamedTuple):
    mixed: bool
    by_span: bool  # the MDP is well mixed and never ends
    policy: Ints  # by state, a pair
    now: Floats
    then: Floats  # where a backup goes; `now` again unless `by_span`
    before: Floats  # `now`, before the sweeps
    later: Floats  # by pair, if rows repeat: the expected next value of each distinct one
    found: Ints  # likewise, the sweep in which that was found
    # Plus `risen`, these bound the worth of each pair, and of a state's actions but its own.
    worths: Floats
    ceilings: Floats
    history: tuple[Floats, Floats]


def solve_in_rounds(mdp: Mdp, values: Floats, aim: float, mixed: bool, progress: Progress) -> float:
    """Fill in `values`, and return a bound on their error.

    It is infinite if the actions or a well-mixed MDP's values settle slowly. Else it exceeds `aim`
    only where a policy's values call for solving its equations outright.
    """
    rows, states, outcomes = rows_of(mdp), len(values), len(mdp.reward)
    by_span, pairs, repeating = mixed and not mdp.has_ends, len(rows.rewards), len(rows.original)
    policy, now = np.empty(states, np.uint32), np.zeros(states)
    vectors = (now, np.empty(states) if by_span else now, np.empty(states))
    memos = (np.empty(repeating), np.zeros(repeating, np.uint16))
    ceilings = (np.empty(pairs if outcomes >= _WORTH_SKIPPING * pairs else 0), np.empty(states))
    work = _Work(mixed, by_span, policy, *vectors, *memos, *ceilings, history_for(states))
    short = mixed and not repeating and outcomes <= LONG_ROW * pairs
    copies = (
        _NO_FACTORS if mixed else factors_for(states, outcomes),
        abreast_for(states, outcomes) if short else _NONE_ABREAST,
    )
    limits = (
        _MOST_SWEEPS if mixed else _MOST_DOUBLE_SWEEPS,
        max(_BUDGET, min(8 * outcomes, 1 << 22)),
    )
    notes = np.zeros(1, _NOTES)
    # Of rows that are worth skipping, most are.
    read = 4 * pairs + outcomes // mdp.actions if len(work.worths) else outcomes
    shared = by_span and not repeating and is_worth_sharing(read)
    backup, error = (0.0, 0.0, 0.0, 0), np.nan
    while isnan(error):
        progress(None)
        if shared and not notes["change"][0]:
            one, two = halves(states, _improve, rows, work, notes)
            backup = min(one[0], two[0]), max(one[1], two[1]), max(one[2], two[2]), one[3] + two[3]
        error = _iterate(rows, work, copies, notes, aim, shared, backup, *limits)
    if error < np.inf:
        values[:] = work.then
    return error


@kernel(rounds=lambda rows, *_: len(rows.next_state))
def _iterate(
    rows: Rows,
    work: _Work,
    copies: _Copies,
    notes: Array,
    aim: float,
    shared: bool,
    given: Backup,
    most: int,
    budget: int,
) -> float:
    """Go on for a while. Returns the error, or NaN if there is more to do.

    If backups are `shared` between two cores, the one that is due has been `given`.
    """
    note, outcomes, pairs, states = notes[0], len(rows.next_state), len(rows.rewards), len(work.now)
    while budget > 0:
        if note.change:
            _sweep(rows, work, copies, note, most)
            budget -= outcomes * states // pairs + 4 * states
            if shared and not note.change:
                break
            continue
        if note.turn == _MOST_ROUNDS or (work.mixed and note.sweeps == most):
            return np.inf
        low, high, size, switched = given if shared else _improve(rows, work, notes, 0, states)
        span, noise = high - low if work.by_span else max(high, -low), noise_of(size)
        enough = max(aim * (1 - rows.gamma) * (1.8 if work.by_span else 0.9), 4 * noise)
        if (
            span <= enough
            or (note.turn and note.least / 2 < span <= 16 * noise)
            or note.sweeps == most
        ):
            for state in range(states if work.by_span else 0):
                work.then[state] += rows.gamma * (low + high) / 2 / (1 - rows.gamma)
            return ((span / 2 if work.by_span else span) + noise) / (1 - rows.gamma)
        note.turn, note.least = note.turn + 1, min(note.least, span) if note.turn else span
        note.enough = max(span * _roughness(rows, states, switched), 0.7 * enough)
        note.risen += 2 * noise + (0.0 if work.by_span else rows.gamma * max(high, 0.0))
        _begin_sweeps(rows, work, copies, note)
        budget -= 0 if shared else pairs + outcomes * (len(rows.distinct) or pairs) // pairs
    return np.nan


@inlined_kernel
def _roughness(rows: Rows, states: int, switched: int) -> float:
    """The share of a backup's span that a policy's values may keep, while actions change."""
    if len(rows.rewards) == states:
        return 0.0
    # The dearer a backup is beside a sweep, the more sweeps it is worth.
    return min(sqrt(switched / states), 0.3) * 2 * states / len(rows.rewards)


@inlined_kernel
def _begin_sweeps(rows: Rows, work: _Work, copies: _Copies, note: Any) -> None:
    now, then = work.now, work.then
    # The values are kept less a constant, which would only cost digits.
    gain = (_total(then) - _total(now)) / len(now) if work.by_span else 0.0
    for state in range(len(now)):
        work.before[state], now[state] = now[state], then[state] - gain
    note.gain, note.change, note.leaps = gain, np.inf, -1
    if len(copies[1].targets):
        line_up(rows, work.policy, copies[1])
    elif not work.mixed:
        factorize(rows, work.policy, copies[0])


@inlined_kernel
def _sweep(rows: Rows, work: _Work, copies: _Copies, note: Any, most: int) -> None:
    """Bring the values nearer to the policy's. The last sweep of a round leaves no `change`."""
    now, states, note.sweeps = work.now, len(work.now), note.sweeps + 1
    pull = rows.gamma / states if work.by_span else 0.0
    if len(copies[1].targets):
        change, size, note.gain = sweep_abreast(copies[1], now, note.gain, pull)
    elif work.mixed:
        memo = (work.later, work.found, note.sweeps)
        change, size, note.gain = sweep_rows(rows, work.policy, memo, now, note.gain, pull)
    else:
        change, size = sweep_both_ways(copies[0], now)
    if change <= max(note.enough, 2 * noise_of(size)) or note.sweeps == most:
        high = -np.inf if work.by_span else 0.0
        for state in range(states):
            rise = now[state] - work.before[state]
            high = rise if rise > high else high
        note.change, note.risen = 0.0, note.risen + rows.gamma * high
        return
    # With long rows a leap costs little beside a sweep. Else it waits until sweeps are slow.
    waits = work.by_span and len(rows.next_state) < LONG_ROW * len(rows.rewards)
    if note.leaps >= 0 or not waits or change > 0.7 * note.change:
        before = _total(now) if pull else 0.0
        note.leaps = leap(now, *work.history, note.leaps)
        note.gain += pull * (_total(now) - before) if pull else 0.0
    note.change = change


@inlined_kernel
def _total(values: Array) -> float:
    total = 0.0
    for value in values:
        total += value
    return total


@kernel(rounds=lambda rows, *_: len(rows.next_state))
def _improve(rows: Rows, work: _Work, notes: Array, begin: int, end: int) -> Backup:
    """Back up each state into `then`, and give it its best pair."""
    first, rewards, gamma, later = rows.first, rows.rewards, rows.gamma, work.later
    policy, now, worths, ceilings = work.policy, work.now, work.worths, work.ceilings
    turn, risen, in_place = notes[0].turn, notes[0].risen, not work.by_span
    actions, reads = len(rewards) // len(policy), not len(later) and (in_place or turn > 0)
    for at, row in enumerate(rows.distinct):
        coming = rows.distinct[min(at + 1, len(rows.distinct) - 1)]
        later[row] = expect(rows, now, row, coming) if turn else 0.0
    low, high, size, switched = np.inf, -np.inf, 0.0, 0
    origin, step = (end - 1, -1) if in_place and turn % 2 == 0 else (begin, 1)
    for done in range(end - begin):
        state = np.uint32(origin + done * step)
        pair, stop = np.uint32(state * actions), first[np.uint32((state + 1) * actions)]
        own, choice, best, held = now[state], policy[state] if turn else pair, -np.inf, -np.inf
        if reads and turn:
            best = held = rewards[choice] + gamma * expect(rows, now, choice, choice)
        elif turn:
            held = rewards[choice] + gamma * later[rows.original[choice]]
        lift = risen + (high if in_place and high > 0 else 0.0)
        if best == -np.inf or ceilings[state] + lift > held:
            best = second = -np.inf
            while first[pair] < stop:
                worth = rewards[pair]
                if len(later):
                    worth += gamma * later[rows.original[pair]]
                elif len(worths) and turn and worths[pair] + lift < held and pair != policy[state]:
                    worth = worths[pair] + lift
                else:
                    worth += gamma * expect(rows, now, pair, pair) if reads else 0.0
                    if len(worths):
                        worths[pair] = worth - risen
                lesser, choice = worth if worth < best else best, pair if worth > best else choice
                second, best = (
                    lesser if lesser > second else second,
                    worth if worth > best else best,
                )
                pair = np.uint32(pair + 1)
            ceilings[state], policy[state] = second - risen, choice
            gains = best > held + 64 * noise_of(abs(best))
            switched += 1 if gains else 0
            if in_place and gains and best > own:
                # Solving for the chance of staying put carries the gain on to more states.
                stays = 0.0
                for outcome in range(first[choice], first[np.uint32(choice + 1)]):
                    stays += rows.probability[outcome] if rows.next_state[outcome] == state else 0.0
                if stays:
                    best = own + (best - own) / (1 - gamma * stays)
        work.then[state], rise, size = best, best - own, abs(best) if abs(best) > size else size
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high, size, switched
