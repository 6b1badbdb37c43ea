"""The successor matrix, as sparse rows in one growing pool.

A row belongs to a pair, and holds how often each pair is expected to follow it, discounted.
On a large world a row has room for only so many pairs. What the others pay is kept as one sum,
so that the row's value stays right.
"""

from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Part, Renumbering
from gridstudio.algorithms.engine.memory import Memory, Table, inline, widen
from gridstudio.algorithms.marks import MOST_MARKS, Marks, MarkStyle
from gridstudio.algorithms.parts.core import Stop
from gridstudio.core.errors import LimitError
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp

NO_ROW = -1
_MOST_ROWS = 1 << 20
_POOL_BUDGET = 1 << 24
# Only edits, which leave dead rows behind, can take the pool past its budget.
_MOST_ENTRIES = 1 << 26
_NEGLIGIBLE = 1e-6


def _count_rows(mdp: Mdp) -> int:
    return int(np.count_nonzero(mdp.playing)) * mdp.actions


def _check(mdp: Mdp) -> None:
    rows = _count_rows(mdp)
    if rows > _MOST_ROWS:
        raise LimitError(
            tr(
                "The successor representation keeps a row for each action in each state. "
                "This world needs {rows:,}; the limit is {limit:,}.",
                rows=rows,
                limit=_MOST_ROWS,
            )
        )


def _configure(run: Memory, mdp: Mdp) -> None:
    # With the places that it has outgrown, a row takes up to three times its length.
    run.row_limit = _POOL_BUDGET // (3 * _count_rows(mdp))


def _grow(run: Memory) -> None:
    while _short_of_room(run):
        if run.pool_room >= _MOST_ENTRIES:
            raise LimitError(
                tr(
                    "The successor rows have outgrown their limit of {limit:,} entries. "
                    "Reset the run to clear them.",
                    limit=_MOST_ENTRIES,
                )
            )
        run.pool_room *= 2
        run.fit_tables()


def _renumber(run: Memory, renumbering: Renumbering) -> None:
    states, actions = np.divmod(run.successors[: run.pool_used], len(renumbering.actions))
    states, actions = renumbering.states[states], renumbering.actions[actions]
    kept = (states >= 0) & (actions >= 0)
    run.successors[: run.pool_used] = np.where(kept, states * run.actions + actions, 0)
    run.occupancies[: run.pool_used] *= kept


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    """Where the greedy action leads from the cell pointed at, or else from the agent's."""
    agent = run.state if run.over else run.next_state
    state = agent if focus is None else focus
    pair = state * run.actions + int(run.q[state].argmax())
    row = slice(run.row_begin[pair], run.row_begin[pair] + run.row_length[pair])
    states, places = np.unique(run.successors[row] // run.actions, return_inverse=True)
    totals = np.bincount(places, run.occupancies[row])
    top = np.argsort(-totals)[: min(np.count_nonzero(totals), MOST_MARKS)]
    strengths = np.sqrt(totals[top] / totals.max(initial=_NEGLIGIBLE))
    yield Marks(tr("Successor map"), MarkStyle.GLOW, states[top].astype(int), None, strengths)


SUCCESSOR_ROWS = Part(
    settings={"row_limit": 0},
    numbers={"pool_room": 1 << 12, "pool_used": 0, "longest_row": 0, "elsewhere": 0.0},
    tables=(
        Table("payoffs", np.float64, ("pairs",), by_pair=True),
        Table("further_pay", np.float64, ("pairs",), by_pair=True),
        *(
            Table(name, np.int32, ("pairs",), by_pair=True)
            for name in ("row_begin", "row_length", "row_room")
        ),
        Table("successors", np.uint32, ("pool_room",), used="pool_used"),
        Table("occupancies", np.float64, ("pool_room",), used="pool_used"),
        # Scratch: the target row spread out by pair, and the pairs that it holds.
        Table("target", np.float64, ("pairs",), given=True),
        Table("targeted", np.uint32, ("pairs",), given=True),
    ),
    check=_check,
    configure=_configure,
    grow=_grow,
    renumber=_renumber,
    marks=_marks,
)


@inline
def _short_of_room(run: Memory) -> bool:
    """Whether the pool might not hold the next row, which may move twice as it doubles."""
    return bool(run.pool_used + 8 * (run.longest_row + 1) > run.pool_room)


@inline
def occupancy(run: Memory, row: int, pair: int) -> float:
    total = 0.0
    if row != NO_ROW:
        for index in range(run.row_begin[row], run.row_begin[row] + run.row_length[row]):
            if run.successors[index] == pair:
                total += run.occupancies[index]
    return total


@inline
def blend_row(run: Memory, row: int, following: int, rate: float) -> None:
    """M[row] ← M[row] + rate × (1[row] + γ M[following] − M[row])"""
    count = _spread_target(run, row, following)
    later_pay = 0.0 if following == NO_ROW else run.gamma * run.further_pay[following]
    run.further_pay[row] += rate * (later_pay - run.further_pay[row])
    begin = kept = widen(run.row_begin[row])
    for index in range(begin, begin + run.row_length[row]):
        pair, old = run.successors[index], run.occupancies[index]
        if old > _NEGLIGIBLE or (old and run.target[pair]):
            run.successors[kept] = pair
            run.occupancies[kept] = old + rate * (run.target[pair] - old)
            run.target[pair] = 0.0
            kept += 1
    run.row_length[row] = kept - begin
    for index in range(count):
        pair = run.targeted[index]
        if run.target[pair]:
            _append(run, row, pair, rate * run.target[pair])
            run.target[pair] = 0.0
    run.longest_row = max(run.longest_row, run.row_length[row])
    if _short_of_room(run):
        run.stop |= Stop.FULL.value


@inline
def _spread_target(run: Memory, row: int, following: int) -> int:
    run.target[row], run.targeted[0], count = 1.0, row, 1
    if following != NO_ROW:
        begin = run.row_begin[following]
        for index in range(begin, begin + run.row_length[following]):
            pair, share = run.successors[index], run.gamma * run.occupancies[index]
            if pair == row:
                run.target[pair] += share
            elif share > _NEGLIGIBLE:
                run.target[pair], run.targeted[count] = share, pair
                count += 1
    return count


@inline
def _append(run: Memory, row: int, pair: int, value: float) -> None:
    """A full row first moves to the end of the pool, with room to double."""
    begin, length = run.row_begin[row], run.row_length[row]
    if length >= run.row_limit:
        run.further_pay[row] += value * run.payoffs[pair]
        return
    if length == run.row_room[row]:
        for index in range(length):
            run.successors[run.pool_used + index] = run.successors[begin + index]
            run.occupancies[run.pool_used + index] = run.occupancies[begin + index]
        run.row_begin[row], run.row_room[row] = run.pool_used, min(2 * length + 2, run.row_limit)
        run.pool_used += run.row_room[row]
    run.successors[run.row_begin[row] + length] = pair
    run.occupancies[run.row_begin[row] + length] = value
    run.row_length[row] += 1
