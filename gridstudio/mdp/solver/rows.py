"""The pairs of a discounted MDP as rows of a matrix: expected rewards, and rows that repeat.

Where an action takes effect first and chance comes after, as when stock is ordered and then sold,
many pairs have the very same chances. The expected next value of such a row is found once for all.
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import TwoCores
from gridstudio.mdp.solver.kernel import Index, dot, inlined_kernel, kernel

# The outcomes in a row from which it pays to look for an equal row, and for a run of next states.
_WORTH_COMPARING, LONG_ROW = 6, 16


class Rows(NamedTuple):
    first: Ints
    next_state: Ints
    probability: Floats  # 0 for an outcome that ends in a state whose value is not 0
    gamma: float
    rewards: Floats  # by pair, expected; -inf for an action that is missing
    runs: Mask  # by pair, whether its next states are many and consecutive
    original: Ints  # by pair, the pair whose row stands for its own; empty if few rows repeat


def rows_of(mdp: Mdp, cores: TwoCores) -> tuple[Rows, Ints]:
    """The rows; and, if many repeat, the pairs that stand for the others."""
    pairs, outcomes, going_on = len(mdp.first) - 1, len(mdp.reward), mdp.probability
    if mdp.has_ends and np.count_nonzero(mdp.playing.take(mdp.next_state[mdp.ends])):
        going_on = np.where(mdp.ends, 0.0, going_on)
    compared = pairs if outcomes >= _WORTH_COMPARING * pairs else 0
    original, distinct = np.empty(compared, np.uint32), np.empty(compared, np.uint32)
    found = (np.empty(pairs), np.zeros(pairs, bool), original)
    rows = Rows(mdp.first, mdp.next_state, going_on, float(mdp.gamma), *found)
    given, slots = (mdp.probability, mdp.reward, going_on.view(np.int64)), 4 * compared

    def survey(begin: int, end: int) -> Ints:
        known = np.zeros(1 << min(slots.bit_length(), 14), np.uint32)
        return distinct[begin : _survey(rows, *given, known, distinct, begin, end)]

    halves = cores.halves(outcomes, pairs, survey)
    listed = np.concatenate(halves) if len(halves) > 1 else halves[0]
    if 2 * len(listed) > compared:
        return Rows(*rows[:-1], original[:0]), distinct[:0]
    return rows, listed


@kernel
def _survey(
    rows: Rows,
    probability: Array,
    reward: Array,
    bits: Array,
    known: Array,
    distinct: Array,
    begin: int,
    end: int,
) -> int:
    """Fill in `rows`. Those unlike any before are listed in `distinct[begin:]`; returns their end.

    `bits` are those of the rows' chances. `known` holds a pair by its row's hash, or 0.
    """
    first, next_state, count = rows.first, rows.next_state, begin
    for pair in range(np.uint32(begin), np.uint32(end)):
        start, stop = first[pair], first[np.uint32(pair + 1)]
        rows.rewards[pair] = dot(probability, start, stop, reward, start)
        if stop == start:
            rows.rewards[pair] = -np.inf
        if len(distinct):
            slot = np.uint32(_hash(next_state, bits, start, stop) & (len(known) - 1))
            other, differences = known[slot], np.int64(1)
            other_start = first[other]
            if other and first[np.uint32(other + 1)] - other_start == stop - start:
                differences = np.int64(0)
                for at in range(np.uint64(stop - start)):
                    one, two = np.uint64(start + at), np.uint64(other_start + at)
                    differences |= np.int64(next_state[one] ^ next_state[two])
                    differences |= bits[one] ^ bits[two]
            if not differences:
                rows.original[pair] = other
                continue
            rows.original[pair], known[slot], distinct[count] = pair, pair, pair
            count += 1
        if stop - start > LONG_ROW:
            lead, strays = np.int64(next_state[start]) - np.int64(start), np.int64(0)
            for outcome in range(start, stop):
                strays |= np.int64(next_state[outcome]) - np.int64(outcome) - lead
            rows.runs[pair] = strays == 0
    return count


@inlined_kernel
def _hash(next_state: Array, bits: Array, start: Index, stop: Index) -> Index:
    """A number that equal rows share, from their first and middle outcomes."""
    if stop == start:
        return np.int64(0)
    middle = np.uint32(start + ((stop - start) >> 1))
    chances = ((bits[start] >> 20) + 3 * (bits[middle] >> 20)) & 0xFFFFFFF
    states = np.int64(next_state[start]) + 4 * np.int64(next_state[middle])
    key: Index = ((chances + states) * 2654435761) >> 18
    return key


@inlined_kernel
def expect(rows: Rows, values: Array, pair: Index) -> float:
    """The expected value of a pair's next state."""
    next_state, probability = rows.next_state, rows.probability
    at, end = np.int64(rows.first[pair]), np.int64(rows.first[pair + 1])
    if end - at > LONG_ROW and rows.runs[pair]:
        return dot(probability, at, end, values, next_state[np.uint64(at)])
    a, b = 0.0, 0.0
    while at + 2 <= end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
        b += probability[np.uint64(at + 1)] * values[next_state[np.uint64(at + 1)]]
        at += 2
    if at < end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
    return a + b


@kernel
def expect_each(rows: Rows, values: Array, pairs: Array, out: Array, begin: int, end: int) -> None:
    """Put the expected next value of each of `pairs[begin:end]` in `out`, which is by pair."""
    for at in range(np.uint32(begin), np.uint32(end)):
        out[pairs[at]] = expect(rows, values, pairs[at])
