"""The pairs of a discounted MDP as rows of a matrix: expected rewards, and rows that repeat.

Where an action takes effect first and chance comes after, as when stock is ordered and then sold,
many pairs have the very same chances. The expected next value of such a row is found once for all.
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import halves, is_worth_sharing
from gridstudio.mdp.solver.kernel import Index, dot, inlined_kernel, kernel, same

# The outcomes in a row from which it pays to look for an equal row, and for a run of next states.
_WORTH_COMPARING, LONG_ROW = 6, 16


class Rows(NamedTuple):
    first: Ints
    next_state: Ints
    probability: Floats  # 0 for an outcome that ends in a state whose value is not 0
    gamma: float
    rewards: Floats  # by pair, expected; -inf for an action that is missing
    runs: Mask  # by pair, whether its next states are many and consecutive
    # Both are empty if few rows repeat.
    original: Ints  # by pair, the pair whose row stands for its own
    distinct: Ints  # the pairs that stand for any


def rows_of(mdp: Mdp) -> Rows:
    pairs, outcomes, going_on = len(mdp.first) - 1, len(mdp.reward), mdp.probability
    if mdp.has_ends and np.count_nonzero(mdp.playing.take(mdp.next_state[mdp.ends])):
        going_on = np.where(mdp.ends, 0.0, going_on)
    compared = pairs if outcomes >= _WORTH_COMPARING * pairs else 0
    original, distinct = np.empty(compared, np.uint32), np.empty(compared, np.uint32)
    rewards, runs = np.empty(pairs), np.zeros(pairs, bool)
    parts = (mdp.first, mdp.next_state, going_on, float(mdp.gamma), rewards, runs)
    rows = Rows(*parts, original, distinct)
    known = np.zeros((2, 1 << min((4 * compared).bit_length(), 14)), np.uint32)
    task = (rows, mdp.probability, mdp.reward, np.arange(mdp.states, dtype=np.uint32), known)
    if not is_worth_sharing(outcomes):
        count = _survey(*task, 0, pairs)
    else:
        count, stop = halves(pairs, _survey, *task)
        others = distinct[pairs // 2 : stop]
        few = 0 < 2 * (count + len(others)) <= compared
        count = _merge(rows, known[0], others, count) if few else pairs
    if 2 * count > compared:
        original, count = original[:0], 0
    return Rows(*parts, original, distinct[:count])


@kernel
def _survey(
    rows: Rows,
    probability: Array,
    reward: Array,
    states: Array,
    tables: Array,
    begin: int,
    end: int,
) -> int:
    """Fill in `rows`. Those unlike any before are listed in `distinct[begin:]`; returns their end.

    `states` are all their numbers. Each half has one of the `tables`: by a row's hash, a pair or 0.
    """
    first, next_state, count, known = rows.first, rows.next_state, begin, tables[min(begin, 1)]
    for pair in range(np.uint32(begin), np.uint32(end)):
        start, stop = first[pair], first[np.uint32(pair + 1)]
        rows.rewards[pair] = dot(reward, start, stop, probability, start, start)
        if stop == start:
            rows.rewards[pair] = -np.inf
        if len(rows.distinct):
            # After so many rows that were nearly all new, the rest are taken to be.
            hopeful = count - begin <= len(states) or 8 * (count - begin) < 7 * (pair - begin)
            rows.original[pair] = _first_like(rows, known, pair) if hopeful else pair
            if rows.original[pair] != pair:
                continue
            rows.distinct[count], count = pair, count + 1
        if stop - start > LONG_ROW and next_state[start] + (stop - start) <= len(states):
            rows.runs[pair] = same(next_state, start, stop, states, next_state[start])
    return count


@kernel
def _merge(rows: Rows, known: Array, others: Array, count: int) -> int:
    """Add the second half's distinct rows to the `count` of the first, but for those `known`."""
    for pair in others:
        rows.original[pair] = _first_like(rows, known, pair)
        if rows.original[pair] == pair:
            rows.distinct[count], count = pair, count + 1
    for each in range(len(rows.original)):
        rows.original[each] = rows.original[rows.original[each]]
    return count


@inlined_kernel
def _first_like(rows: Rows, known: Array, pair: Index) -> Index:
    """A `known` pair with the same row; or else this one, which is then known."""
    first, next_state, chances = rows.first, rows.next_state, rows.probability
    start, stop = first[pair], first[np.uint32(pair + 1)]
    slot = np.uint32(_hash(rows, start, stop) & (len(known) - 1))
    # With one slot only, two rows that share it would keep putting each other out.
    for tried in (slot, np.uint32(slot ^ 1)):
        other: Index = known[tried]
        if not other:
            slot = tried
            break
        if (
            first[np.uint32(other + 1)] - first[other] == stop - start
            and same(chances, start, stop, chances, first[other])
            and same(next_state, start, stop, next_state, first[other])
        ):
            return other
    known[slot] = pair
    return pair


@inlined_kernel
def _hash(rows: Rows, start: Index, stop: Index) -> Index:
    """A number that equal rows share, from their first and middle outcomes."""
    if stop == start:
        return np.int64(0)
    middle = np.uint32(start + ((stop - start) >> 1))
    bits = np.float64(rows.probability[start] * rows.probability[middle]).view(np.int64)
    states = np.int64(rows.next_state[start]) + 4 * np.int64(rows.next_state[middle])
    key: Index = ((((bits >> 20) & 0xFFFFFFF) + states) * 2654435761) >> 18
    return key


@inlined_kernel
def expect(rows: Rows, values: Array, pair: Index, coming: Index) -> float:
    """The expected value of a pair's next state. The `coming` pair is likely to be asked next."""
    next_state, probability = rows.next_state, rows.probability
    at, end = np.int64(rows.first[pair]), np.int64(rows.first[np.uint32(pair + 1)])
    if end - at > LONG_ROW and rows.runs[pair]:
        return dot(probability, at, end, values, next_state[np.uint64(at)], rows.first[coming])
    a, b = 0.0, 0.0
    while at + 2 <= end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
        b += probability[np.uint64(at + 1)] * values[next_state[np.uint64(at + 1)]]
        at += 2
    if at < end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
    return a + b
