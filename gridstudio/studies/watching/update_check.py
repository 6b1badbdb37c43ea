"""Holding each update of a watched program against the expected one.

A step's update is looked for when the program next calls `step`, `reset` or `close`. It is tested
against the program's own table as it was before, so one wrong update spoils no other. An episode in
which nothing changes is taken for evaluation.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import DRIFT
from gridstudio.studies.watching.evidence import Evidence, EvidenceLog
from gridstudio.studies.watching.expectation import (
    INTERPRETATIONS,
    METHODS,
    TINY,
    Change,
    Expectation,
    ProgramStep,
    Rates,
    Seen,
)
from gridstudio.studies.watching.known_table import KnownTable
from gridstudio.studies.watching.tables import Blank, ProgramTable, Row, TableRows

# The fields of a `ProgramStep`, its info, and the rates. Named tuples are too slow to make.
Taken = tuple[tuple[int, int, int, int, float, int, bool, bool, int], Any, Rates]
_Record = Seen | tuple[Taken, int, Row, Row, float, Rates]

_DIVERGED = 1e100
_FORGETTINGS = 3  # so many episodes in a row may each be a run of its own
_STEPS_IN_FULL, _UPDATES_IN_FULL = 10, 100
_STEPS_TO_TRUST_DEFAULT = 500
_MOST_SEARCHED = 300  # wrong updates for which the table's best entry is noted
_MOST_ENTRIES_READ = 10**7


def _is_near(moved: float, error: float, alpha: float, later_alpha: float, size: float) -> bool:
    slack = DRIFT * size + TINY
    return abs(moved - alpha * error) <= slack or abs(moved - later_alpha * error) <= slack


class UpdateCheck:
    """Its owner calls `begin_episode`, sets `pending` after each step, and then has it settled."""

    def __init__(
        self,
        table: ProgramTable,
        expectation: Expectation,
        rates: Rates | Callable[[int, int], Rates],
    ) -> None:
        self.expectation = expectation
        self.pending: Taken | None = None
        self.checked = 0  # updates that changed an entry
        self.first: Seen | None = None  # the first that is wrong
        self.is_complete = False  # whether it has all the evidence that it wants
        self.log = EvidenceLog[_Record]()
        self._table, self._known = table, KnownTable(table)
        self._rates = rates if callable(rates) else None
        self._next_value, self._gamma = METHODS[expectation.algorithm].next_value, expectation.gamma
        self._is_greedy = expectation.algorithm == "q-learning"
        self._by_action = table.layout.by_action
        self._rows: TableRows | None = None
        self._last: _Record | None = None
        self._first_state, self._flaw = -1, ""
        # Whether a step must be examined in full, even if its own entry is right.
        self._wary, self._strays_seen = True, False
        # Of this episode: whether an entry has changed, and the updates that were due but missing.
        self._learned, self._skipped = False, list[Seen]()
        self._first_skipped: Seen | None = None
        # A program may make each update a step late. This is then the step that it is behind by.
        self._is_late = False
        self._behind: tuple[Taken, int] | None = None
        self._late_since: Seen | None = None
        # The update from which a dict's default was worked out. It is wrong, if that does not hold.
        self._doubted: Seen | None = None
        # Of the episodes that learned: the last, and whether the table has ever outlived one.
        self._learned_last = self._ever_kept = False
        self._forgettings = list[Seen]()
        self.changed_between_episodes = False

    def begin_episode(self, state: int) -> None:
        """Follow whatever the program has done to its table since the last episode."""
        if self.pending:
            self.settle(NO_ACTION)
        self._first_state, rows = state, self._table.read()
        if rows and (rows is not self._rows or rows.row(state) != self._known.rows[state]):
            self._start_anew(rows, self._known.changes(rows) if self._rows else [])
        self._ever_kept |= self._learned_last
        self._learned_last = False

    def end_episode(self) -> None:
        """Settle the last step if its update has been made; or else leave it for the next step."""
        if self.pending:
            self.settle(NO_ACTION, patient=True)

    def settle(self, next_action: int, patient: bool = False) -> None:
        """Test the update of the `pending` step.

        Most are right, and take only this function, which reads one entry. The first updates are
        examined in full; a later stray change shows as soon as an update reads that entry.
        """
        taken, rows = self.pending, self._table.read()
        assert taken is not None
        (_, _, state, action, reward, onward, ended, _, _), _, rates = taken
        alpha, epsilon = rates
        if self._rates:
            rates = self._rates(state, action)
        if rows is self._rows and rows is not None and not self._wary:
            known, column = self._known.rows, action if self._by_action else 0
            before, ahead, new = known[state], known[onward], rows.entry(state, column)
            old = before[column]
            if ended:
                value = 0.0
            elif self._is_greedy:
                value = max(ahead)
            else:
                value = self._next_value(ahead, next_action, epsilon)
            error, moved = reward + self._gamma * value - old, new - old
            if (
                new == old + alpha * error
                or _is_near(moved, error, alpha, rates[0], abs(old) + abs(reward) + abs(value))
            ) and (not moved or self.checked >= _UPDATES_IN_FULL):
                self.pending = None
                self._last = record = taken, next_action, before, ahead, new, rates
                self.log.episode.append(record)
                if moved:
                    row = known[state] = before.copy()
                    row[column], self._learned = new, True
                    self.checked += 1
                if next_action == NO_ACTION:
                    self._close_episode()
                return
        self._settle_in_full(taken, next_action, rates, rows, patient)

    def _settle_in_full(
        self, taken: Taken, next_action: int, rates: Rates, rows: TableRows | None, patient: bool
    ) -> None:
        state, is_last, earlier = taken[0][2], next_action == NO_ACTION, self._rows
        if (
            is_last
            and earlier
            and earlier.is_live
            and earlier.row(state) != self._known.rows[state]
        ):
            rows = earlier  # the update went into it, whatever table has been made since
        if patient and rows and earlier and self._is_still_due(taken, rates, rows):
            self._rows = rows
            return
        self.pending = None
        if rows is None or earlier is None or (self._is_late and is_last):
            self._rows, self._behind = rows, None
            self._known.read(rows)
        elif self._is_late:
            self._rows, behind, self._behind = rows, self._behind, (taken, next_action)
            if behind:
                self._examine(*behind, rates, rows)
        else:
            self._rows = rows
            self._examine(taken, next_action, rates, rows)
        if is_last:
            self._close_episode()
        is_new = taken[0][0] < _STEPS_IN_FULL
        self._wary = is_new or self._is_late or self._strays_seen or bool(self._skipped)

    def _is_still_due(self, taken: Taken, rates: Rates, rows: TableRows) -> bool:
        if self._is_late or self.expectation.accepts(self._look(taken, NO_ACTION, rates, rows)):
            return False
        return not self._known.changes(rows)

    def _look(self, taken: Taken, next_action: int, rates: Rates, rows: TableRows) -> Seen:
        step, known = ProgramStep(*taken[0]), self._known.rows
        new = rows.entry(step.state, step.action if self._by_action else 0)
        before = known[step.state], known[step.next_state]
        return self._as_seen((taken, next_action, *before, new, rates))

    def _examine(self, taken: Taken, next_action: int, rates: Rates, rows: TableRows) -> None:
        seen, known = self._look(taken, next_action, rates, rows), self._known
        step = seen.step
        is_right = self.expectation.accepts(seen)
        changes = known.changes(rows, (step.state, step.next_state))
        if self._needs_whole_table(seen, is_right, changes):
            changes = known.changes(rows)
        if self._comes_late(rows, seen):
            self._late_since = self._skipped[0] if self._skipped else None
            self._is_late, self._skipped, self._first_skipped = True, [], None
            self._behind = None if next_action == NO_ACTION else (taken, next_action)
            self.log.episode.clear()
            known.read(rows)
            return
        earlier = self._last and self._as_seen(self._last).step
        seen = known.account_for(seen, changes)._replace(
            first_state=self._first_state, earlier=earlier
        )
        if known.is_new_table(seen, rows):
            self._start_anew(rows, changes, self._learned)
            return
        if seen.strays and (since := self._late_since):
            self._late_since = None
            if step.number < since.step.number + _STEPS_IN_FULL:
                # It only looked late, because two steps in a row had the same entry.
                self._is_late, self._learned = False, True
                self.log.episode.clear()
                known.read(rows)
                self._accuse(since, rows)
                return
        if not seen.is_known or known.has_defaults:
            is_right = not seen.is_known or self.expectation.accepts(seen)
        if not (is_right or self.checked or seen.strays) and self._finds_default(seen):
            is_right = True
            known.read(rows)
        else:
            if not is_right and self.log.wrong < _MOST_SEARCHED and self.first:
                seen = seen._replace(best_entry=known.best_entry())
            known.apply(changes)
        self._file(seen, is_right, rows)

    def _needs_whole_table(self, seen: Seen, is_right: bool, nearby: list[Change]) -> bool:
        """Whether the update may have gone elsewhere. Evaluation is spared most such searches."""
        if self._strays_seen or len(nearby) > (seen.new != seen.old):
            return True
        if is_right:
            return False
        if seen.next_action == NO_ACTION:
            return True
        return self.log.wrong < 20 if self._learned or nearby else len(self._skipped) < 2

    def _comes_late(self, rows: TableRows, seen: Seen) -> bool:
        """Whether the update of the step before, which changed nothing then, has now been made."""
        if self.first or self._is_late or not isinstance(last := self._last, Seen):
            return False
        if last.step.number != seen.step.number - 1 or last.new != last.old or last.strays:
            return False
        made = last._replace(new=rows.entry(last.step.state, last.column))
        is_own = (last.step.state, last.column) == (seen.step.state, seen.column)
        if made.new == last.old:
            return False
        if self.expectation.accepts(made):
            return bool(self._skipped) or not is_own
        return last.step.number == 1 and self._finds_default(made)

    def _finds_default(self, seen: Seen) -> bool:
        """Take the first update for right, if that only needs a default other than 0."""
        step, (alpha, _) = seen.step, seen.rates[0]
        if self._known.has_defaults or not isinstance(seen.old, Blank) or seen.new == seen.old:
            return False
        weight = 1 - alpha + (0 if step.ended else alpha * self._gamma)
        default = (seen.new - alpha * step.reward) / weight if weight else math.nan
        if not math.isfinite(default) or abs(default - round(default, 3)) > 1e-9:
            return False
        self._doubted = seen
        self._table.blank_row = [Blank(round(default, 3))] * len(seen.row)
        return True

    def _file(self, seen: Seen, is_right: bool, rows: TableRows) -> None:
        """Keep an examined step, and accuse it or an earlier one if that is now called for."""
        self._last, changed = seen, seen.new != seen.old or bool(seen.strays)
        is_cut = seen.next_action == NO_ACTION and not seen.step.ended
        if is_cut and not changed:
            return  # a program may leave a cut episode without a last update
        self.log.episode.append(seen)
        self.checked += changed and seen.is_known
        self._learned |= changed
        self._strays_seen |= bool(seen.strays)
        if not (is_right or changed):
            self._skipped[2:] = [seen]
            self._first_skipped = self._first_skipped or seen
        if self._skipped and (self._learned or rows.holds_integers):
            self._accuse(self._skipped[0], rows)
            self._skipped = []
        if changed and (seen.strays or not is_right):
            self._accuse(seen, rows)

    def _accuse(self, seen: Seen, rows: TableRows) -> None:
        if self._doubted and seen.step.number < _STEPS_TO_TRUST_DEFAULT:
            self.first, self._table.blank_row = self._doubted, [Blank(0)] * len(seen.row)
            self._known.read(rows)
        self.first, self._doubted = self.first or seen, None
        self.log.wrong += 1
        if rows.holds_integers and self.expectation.result(seen, INTERPRETATIONS[0]) % 1:
            self._flaw = "integer-table"
        elif any(rows.share_a_row(seen.step.state, each.state) for each in seen.strays[:9]):
            self._flaw = "shared-rows"
        elif self.log.wrong <= 64 and rows.mixes_indices():
            self._flaw = "swapped-indices"
        self.is_complete = bool(self._flaw) or self.log.is_full or not abs(seen.new) < _DIVERGED

    def _start_anew(self, rows: TableRows, changes: list[Change], learned: bool = False) -> None:
        """Take the table as it is: the program has made or loaded one, as for another run."""
        self._rows = rows
        self._known.read(rows)
        changes = [each for each in changes if not isinstance(each.old, Blank)]
        self.changed_between_episodes |= bool(changes)
        if not (changes and self._last and (learned or self._learned_last)):
            return
        self._skipped, self._learned, self._learned_last = [], False, False
        if self._ever_kept or not self._known.has_forgotten(changes):
            self._ever_kept = True
            return
        self._forgettings.append(self._as_seen(self._last)._replace(strays=tuple(changes[:1])))
        if len(self._forgettings) >= _FORGETTINGS and not self.first:
            self.first, self._flaw, self.is_complete = self._forgettings[0], "table-reset", True

    def _close_episode(self) -> None:
        self.log.end_episode(self._learned, bool(self._skipped))
        self._learned_last, self._learned, self._skipped = self._learned, False, []
        if self.first and self._known.entries_read > _MOST_ENTRIES_READ and self.log.wrong > 20:
            self.is_complete = True

    def _as_seen(self, record: _Record) -> Seen:
        if isinstance(record, Seen):
            return record
        (step, info, early), next_action, row, next_row, new, late = record
        mask = info.get("action_mask") if isinstance(info, Mapping) and len(row) > 1 else None
        allowed = None if mask is None or len(mask) != len(row) else list(map(bool, mask))
        return Seen(ProgramStep(*step), next_action, row, next_row, new, (early, late), allowed)

    def _as_plain(self, record: _Record) -> Seen:
        """Return a step with the default, as it is now thought to be, in place of each blank."""
        seen, default = self._as_seen(record), float(self._table.blank_row[0])
        row, next_row, (new,) = (
            [default if isinstance(entry, Blank) else entry for entry in entries]
            for entries in (seen.row, seen.next_row, [seen.new])
        )
        return seen._replace(row=row, next_row=next_row, new=new)

    def last_seen(self) -> Seen | None:
        return self._last and self._as_plain(self._last)

    def is_accusing(self, at_end: bool) -> bool:
        """A table that has not changed yet is held against the program only `at_end`."""
        return bool(self.first or (at_end and self._never_changed and self._first_skipped))

    @property
    def _never_changed(self) -> bool:
        return not (self.checked or self.changed_between_episodes or self._known.has_defaults)

    def evidence(self, at_end: bool) -> Evidence | None:
        """Return what shows a wrong update, if there has been one."""
        first, flaw = self.first or self._first_skipped, self._flaw
        if first is None or not self.is_accusing(at_end):
            return None
        if not self.first and self._rows and self._rows.mixes_indices():
            flaw = "swapped-indices"
        updates = self.log.updates(self._learned, self._as_plain)
        facts = flaw, self._never_changed, self.is_complete
        return Evidence(self.expectation, self._as_plain(first), updates, *facts)
