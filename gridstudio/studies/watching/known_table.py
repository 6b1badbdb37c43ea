"""A copy of a program's table, by which its changes are found and told apart."""

import math
from collections.abc import Iterable

from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.watching.expectation import Change, Seen
from gridstudio.studies.watching.tables import Blank, ProgramTable, Row, TableRows

_MOST_SEARCHED = 10_000  # entries


class KnownTable:
    """The table as it was last seen."""

    def __init__(self, table: ProgramTable) -> None:
        self.rows: list[Row] = []
        self.entries_read = 0
        # Whether a dict's entries have been seen to begin at other values than 0.
        self.has_defaults = False
        self._size = table.layout.states * table.layout.columns

    def read(self, rows: TableRows | None) -> None:
        if rows:
            self.rows = rows.every_row()

    def changes(self, rows: TableRows, states: Iterable[int] | None = None) -> list[Change]:
        """Return the entries that differ from the copy: those of some states, or of all."""
        now: Iterable[tuple[int, Row]]
        if states is None:
            self.entries_read += self._size
            if (every := rows.every_row()) == self.rows:
                self.rows = every  # so that the next comparison finds the very same rows
                return []
            now = enumerate(every)
        else:
            now = ((state, rows.row(state)) for state in set(states))
        return [
            Change(state, action, old, new)
            for state, row in now
            if row != self.rows[state]
            for action, (old, new) in enumerate(zip(self.rows[state], row, strict=True))
            if old != new and not (math.isnan(old) and math.isnan(new))
        ]

    def apply(self, changes: Iterable[Change]) -> None:
        for state, action, _, new in changes:
            row = self.rows[state] = self.rows[state].copy()
            row[action] = new

    def account_for(self, seen: Seen, changes: list[Change]) -> Seen:
        """Return a step with the changes that nothing explains as its strays.

        A terminal's entries may be set to 0, and a dict's may appear with their initial values.
        """
        step, own = seen.step, (seen.step.state, seen.column)
        others = [each for each in changes if (each.state, each.action) != own]
        if step.ended:
            others = [each for each in others if each.state != step.next_state or each.new]
        appeared = [each for each in others if isinstance(each.old, Blank)]
        if appeared and (self.has_defaults or len(appeared) > 1 or seen.new != seen.old):
            self.has_defaults, others = True, [each for each in others if each not in set(appeared)]
            self.apply(appeared)
            seen = seen._replace(row=self.rows[step.state], next_row=self.rows[step.next_state])
        read = [seen.old, *(() if step.ended else seen.next_row)]
        is_known = not (self.has_defaults and any(isinstance(each, Blank) for each in read))
        return seen._replace(strays=tuple(others), is_known=is_known)

    def is_new_table(self, seen: Seen, rows: TableRows) -> bool:
        """Whether the table was not updated but wiped, or replaced between episodes."""
        is_last, strays = seen.next_action == NO_ACTION, seen.strays
        if not (strays or (is_last and seen.new != seen.old)):
            return False
        if any(rows.share_a_row(seen.step.state, each.state) for each in strays[:9]):
            return False
        if is_last and len({each.state for each in strays}) > 1:
            return True
        # The step's own entry may have been updated since the wiping, unless the episode is over.
        if len({each.new for each in strays} | ({seen.new} if is_last else set())) > 1:
            return False
        now = rows.as_array()
        return int((now != (strays[0].new if strays else seen.new)).sum()) <= (not is_last)

    def has_forgotten(self, changes: list[Change]) -> bool:
        """Whether the changes that led to the table as it is now left nothing of the old one."""
        values = {entry for row in self.rows for entry in row}
        return len(values) == 1 or 2 * len(changes) > self._size

    def best_entry(self) -> float:
        return max(map(max, self.rows)) if self._size <= _MOST_SEARCHED else math.nan
