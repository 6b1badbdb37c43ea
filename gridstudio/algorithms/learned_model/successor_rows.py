"""The successor matrix, as sparse rows in one growing pool.

A row belongs to a pair, and holds how often each pair is expected to follow it, discounted.
On a large world a row has room for only so many pairs. What the others pay is kept as one sum,
so that the row's value stays right.
"""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import LimitError
from gridstudio.core.text import tr
from gridstudio.engine.overlays import MOST_DRAWN, Overlay, OverlayStyle
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Checks, Stop
from gridstudio.engine.parts.tables import ActionValues
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import number, rarely, setting, table
from gridstudio.engine.validation import are_distinct
from gridstudio.mdp.model import Mdp

NO_ROW = -1
_MOST_ROWS = 1 << 20
_POOL_BUDGET = 1 << 24
# Only edits, which leave dead rows behind, can take the pool past its budget.
_MOST_ENTRIES = 1 << 26
NEGLIGIBLE = 1e-6


def _count_rows(mdp: Mdp) -> int:
    return int(np.count_nonzero(mdp.playing)) * mdp.actions


class SuccessorRows(ActionValues, Acting):
    # By pair: its mean reward w, what the pairs that its row had no room for pay, and its row.
    mean_rewards: Floats = table(np.float64, "pairs", by_pair=True, finite=True)
    further_reward: Floats = table(np.float64, "pairs", by_pair=True, finite=True)
    row_begin: Ints = table(np.int32, "pairs", by_pair=True)
    row_length: Ints = table(np.int32, "pairs", by_pair=True)
    row_room: Ints = table(np.int32, "pairs", by_pair=True)
    row_limit: int = setting(0)
    longest_row: int = number(0)
    # The pool.
    pool_room: int = number(1 << 12, most=_MOST_ENTRIES)
    pool_used: int = number(0)
    successors: Ints = table(np.uint32, "pool_room", used="pool_used", below="pairs")
    occupancies: Floats = table(np.float64, "pool_room", used="pool_used", finite=True)
    # Scratch: the target row spread out by pair, and the pairs that it holds.
    target: Floats = table(np.float64, "pairs", given=True)
    targeted: Ints = table(np.uint32, "pairs", given=True)

    @classmethod
    def check(cls, mdp: Mdp) -> None:
        super().check(mdp)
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

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        # With the places that it has outgrown, a row takes up to three times its length.
        self.row_limit = _POOL_BUDGET // (3 * _count_rows(mdp))

    def grow(self) -> None:
        while _short_of_room(self):
            if self.pool_room >= _MOST_ENTRIES:
                raise LimitError(
                    tr(
                        "The successor rows have outgrown their limit of {limit:,} entries. "
                        "Reset the run to clear them.",
                        limit=_MOST_ENTRIES,
                    )
                )
            self.pool_room *= 2
            self.fit_tables()

    def renumber(self, renumbering: Renumbering) -> None:
        super().renumber(renumbering)
        states, actions = np.divmod(self.successors[: self.pool_used], len(renumbering.actions))
        states, actions = renumbering.states[states], renumbering.actions[actions]
        kept = (states >= 0) & (actions >= 0)
        self.successors[: self.pool_used] = np.where(kept, states * self.actions + actions, 0)
        self.occupancies[: self.pool_used][~kept] = 0.0

    def validate(self, mdp: Mdp) -> Checks:
        """The rows lie apart in the pool, and none holds a pair twice."""
        yield from super().validate(mdp)
        begin, filled, room = self.row_begin.astype(int), self.row_length, self.row_room
        yield "row_length", ((filled >= 0) & (filled <= room) & (filled <= self.longest_row)).all()
        yield "row_begin", ((begin >= 0) & (begin + room <= self.pool_used)).all()
        yield "pool_room", not _short_of_room(self)
        rows = np.flatnonzero(room)
        rows = rows[np.argsort(begin[rows])]
        yield "row_begin", ((begin + room)[rows[:-1]] <= begin[rows[1:]]).all()
        owners = np.repeat(np.arange(self.pairs), filled)
        entries = np.arange(len(owners)) + (begin + filled - filled.cumsum())[owners]
        held = self.occupancies[entries] != 0  # an edit leaves empty entries behind
        yield "successors", are_distinct((owners * self.pairs + self.successors[entries])[held])

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        """Show where the greedy action leads from the cell pointed at, or from the agent's."""
        agent = self.state if self.over else self.next_state
        state = agent if focus is None else focus
        pair = state * self.actions + int(self.q[state].argmax())
        row = slice(self.row_begin[pair], self.row_begin[pair] + self.row_length[pair])
        states, places = np.unique(self.successors[row] // self.actions, return_inverse=True)
        totals = np.bincount(places, self.occupancies[row])
        top = np.argsort(-totals)[: min(np.count_nonzero(totals), MOST_DRAWN)]
        strengths = np.sqrt(totals[top] / totals.max(initial=NEGLIGIBLE))
        yield Overlay(
            tr("Successor map"), OverlayStyle.GLOW, states[top].astype(int), None, strengths
        )


def _short_of_room(learner: SuccessorRows) -> bool:
    """Whether the pool might not hold the next row, which may move twice as it doubles."""
    return bool(learner.pool_used + 8 * (learner.longest_row + 1) > learner.pool_room)


def occupancy(learner: SuccessorRows, row: int, pair: int) -> float:
    total = 0.0
    if row != NO_ROW:
        for slot in range(learner.row_begin[row], learner.row_begin[row] + learner.row_length[row]):
            if rarely(learner.successors[slot] == pair):
                total += learner.occupancies[slot]
    return total


def end_row(learner: SuccessorRows, row: int) -> None:
    """Note a row's new length, and stop the kernel if the pool must grow."""
    learner.longest_row = max(learner.longest_row, learner.row_length[row])
    if _short_of_room(learner):
        learner.stop |= Stop.FULL.value


def append_entry(learner: SuccessorRows, row: int, pair: int, value: float) -> None:
    """Add an entry to a row. A full row first moves to the pool's end, with room to double."""
    begin, length = learner.row_begin[row], learner.row_length[row]
    if length >= learner.row_limit:
        learner.further_reward[row] += value * learner.mean_rewards[pair]
        return
    if length == learner.row_room[row]:
        for slot in range(length):
            learner.successors[learner.pool_used + slot] = learner.successors[begin + slot]
            learner.occupancies[learner.pool_used + slot] = learner.occupancies[begin + slot]
        learner.row_begin[row] = learner.pool_used
        learner.row_room[row] = min(2 * length + 2, learner.row_limit)
        learner.pool_used += learner.row_room[row]
    learner.successors[learner.row_begin[row] + length] = pair
    learner.occupancies[learner.row_begin[row] + length] = value
    learner.row_length[row] += 1
