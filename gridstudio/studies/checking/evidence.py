"""Naming the mistake in a table, where the whole table singles one out.

A mistake is named only if it gives every entry, no rival does so about as well, and the match is
too close, in too many different numbers, to be luck or the work of a fitted number.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.core.progress import stop_if_cancelled
from gridstudio.mdp.exact import Exact
from gridstudio.studies.checking.mistake import Mistake, named, other_order
from gridstudio.studies.checking.suspects import Suspect, Suspects
from gridstudio.studies.checking.user_table import EVERY_ROW, UserTable, beyond, largest
from gridstudio.world.edits import World

# A table may be this far from converged, as a share of its largest value, and still be diagnosed.
UNSETTLED = 1e-3
# Digits that must match beyond those that were fitted: luck gives them once in a thousand times.
_SPARE_DIGITS = 3
_MOST_WEIGHED = 8
_SAMPLE = 1000  # rows
# A rival is ruled out if it leaves this many times the misfit.
_CLEARLY_WORSE = 10
# These give the values of a policy that is not optimal, and say which.
_PARTICULAR_POLICIES = ("one-action", "min-for-max", "action-left-out")


class _Match(NamedTuple):
    mistakes: list[Mistake]
    misfit: float  # the largest difference that is left, and no less than rounding leaves
    proven: bool
    gives_idle: bool  # it accounts for the entries that do not count and are not 0


class Conclusion(NamedTuple):
    mistakes: list[Mistake]  # together they give the table
    rivals: list[Mistake]  # if none is singled out, those that each give it beyond luck
    unproven: bool = False  # something gives the table, and cannot be named


class Inquiry:
    """The search for mistakes that give a user's table: all of its `counted` entries."""

    def __init__(
        self, world: World, table: UserTable, exact: Exact, counted: Mask, tolerance: float
    ) -> None:
        self._world, self._table, self._exact, self._counted = world, table, exact, counted
        expected = table.part_of(exact)
        # An explanation must leave far less than the error that it is to explain.
        error = largest((table.entries - expected)[counted])
        self._slack = max(min(UNSETTLED * largest(expected), error / 50), tolerance)

    def conclusion(self, suspects: Suspects) -> Conclusion:
        """Return the mistakes that together give the table, if they are singled out."""
        matches: dict[tuple[str, ...], _Match] = {}
        for layout, table, suspect in self._trials(suspects):
            if match := self._match(layout, table, suspect):
                kinds = tuple(mistake.kind for mistake in match.mistakes)
                if kinds not in matches or _is_better(match, matches[kinds]):
                    matches[kinds] = match
        if any((kind,) in matches for kind in _PARTICULAR_POLICIES):
            matches.pop(("unimproved-policy",), None)
        if not matches:
            return Conclusion([], [])
        least = min(match.misfit for match in matches.values())
        rivals = [match for match in matches.values() if match.misfit <= _CLEARLY_WORSE * least]
        fewest = min(len(match.mistakes) for match in rivals)
        rivals = [match for match in rivals if len(match.mistakes) == fewest]
        rivals = [match for match in rivals if match.gives_idle] or rivals
        if len(rivals) == 1 and rivals[0].proven:
            return Conclusion(rivals[0].mistakes, [])
        proven = [match.mistakes[-1] for match in rivals if match.proven]
        return Conclusion([], proven if len(proven) == len(rivals) else [], unproven=True)

    def _layouts(self) -> Iterator[tuple[list[Mistake], UserTable]]:
        world, table = self._world, self._table
        yield [], table
        shape = world.grid_shape
        if shape is None or table.turned or shape[0] == 1:
            return
        if shape[1] > 1:
            yield [named("transposed")], table.swapped(*shape)
        yield [named("rows-reversed")], table.upside_down(*shape)

    def _trials(self, suspects: Suspects) -> Iterator[tuple[list[Mistake], UserTable, Suspect]]:
        layouts = list(self._layouts())
        for suspect in suspects.plain():
            yield from ((layout, table, suspect) for layout, table in layouts)
        for layout, table in layouts:
            fitted = suspects.fitted(table, self._counted, self._slack)
            yield from ((layout, table, suspect) for suspect in fitted)
        for suspect in suspects.miscomputed(self._table, self._counted, self._slack):
            yield [], self._table, suspect
        for suspect in suspects.stopped_early(self._table, self._counted):
            yield [], self._table, suspect

    def _match(self, layout: list[Mistake], table: UserTable, suspect: Suspect) -> _Match | None:
        count, expected = len(table.entries), suspect.entries(table)
        # Terminals are left out: what a mistake leaves in them differs from program to program.
        known = self._counted & np.isfinite(expected) & table.spread(suspect.exact.mdp.playing)
        if 2 * np.count_nonzero(known) <= np.count_nonzero(self._counted):
            return None
        # A sample of a large table rules out most suspects.
        sample = [slice(None, None, count // _SAMPLE)] if count >= 2 * _SAMPLE else []
        for rows in (*sample, EVERY_ROW):
            stop_if_cancelled()
            allowance = table.allowance(suspect.exact, rows)
            parts: list[Array] = [table.entries[rows], expected[rows], known[rows], allowance]
            order = _fitting_order(self._slack, *(each.reshape(len(each), -1) for each in parts))
            if order is None:
                return None
        assert order is not None
        if order != sorted(order):
            layout, table = [other_order(self._world, order), *layout], table.with_columns(order)
        mistakes = [*layout, suspect.mistake] if suspect.mistake else layout
        if not mistakes:
            return None
        misfit = max(largest((table.entries - expected)[known]), float(np.median(allowance[known])))
        stop_if_cancelled()
        # The last of the mistakes must earn its place, beyond what the others explain.
        without = table if suspect.mistake else self._table
        errors = np.abs(without.entries - table.part_of(self._exact))[known]
        needed = _SPARE_DIGITS + suspect.fitted_digits + len(mistakes) - 1
        # A table of small numbers with few digits resembles many others.
        telling = _is_beyond_luck(np.abs(table.entries[known]), misfit, needed, 1)
        # Some odd number comes near to any table, so to be near is not enough for one.
        if suspect.unusual and beyond(table.entries, expected, allowance)[known].any():
            telling = False
        stop_if_cancelled()
        idle = table.spread(self._exact.mdp.standable) & ~self._counted
        idle &= np.abs(table.entries) > 0
        off = beyond(table.entries, expected, allowance + misfit)
        return _Match(
            mistakes,
            misfit,
            _is_beyond_luck(errors, misfit, needed, suspect.fewest_errors) and telling,
            bool(idle.any() and not off[idle].any()),
        )


def _is_better(match: _Match, earlier: _Match) -> bool:
    """Whether a match should take the place of an earlier one with the same kinds of mistake."""
    if match.gives_idle and not earlier.gives_idle:
        return match.misfit <= _CLEARLY_WORSE * earlier.misfit
    return _CLEARLY_WORSE * match.misfit < earlier.misfit


def _is_beyond_luck(sizes: Floats, misfit: float, needed: float, fewest: int) -> bool:
    """Whether to give numbers of these sizes to within `misfit` is to match `needed` digits.

    Those that are alike are one piece of evidence, so it is the gaps between them that count.
    """
    sizes = sizes[sizes > 4 * misfit]
    if len(sizes) < 2 or sizes.max() < 20 * misfit:
        return False
    distinct = np.unique(sizes)
    gaps = np.diff(distinct[:: -(len(distinct) // _MOST_WEIGHED + 1)][::-1], prepend=0)
    digits = np.log10(gaps[gaps > 4 * misfit] / (2 * misfit))
    return bool(len(digits) >= fewest and digits.sum() >= needed)


def _fitting_order(
    slack: float, entries: Floats, expected: Floats, known: Array, allowance: Floats
) -> list[int] | None:
    """The action that each column holds, if the table is `truth` with its columns in any order."""
    from scipy.optimize import linear_sum_assignment

    columns, room = range(entries.shape[1]), allowance.max(axis=1, keepdims=True) + slack
    misfits = np.empty((len(columns), len(columns)), bool)
    for own in columns:
        stop_if_cancelled()
        misfits[own] = (beyond(entries[:, [own]], expected, room) & known).any(axis=0)
    owns, order = linear_sum_assignment(2 * len(columns) * misfits - np.eye(len(columns)))
    return None if misfits[owns, order].any() else order.tolist()
