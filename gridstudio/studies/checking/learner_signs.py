"""Mistakes of a learner that show in which entries have changed, whatever their numbers."""

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead
from gridstudio.studies.checking.mistake import Mistake, named
from gridstudio.studies.checking.user_table import UserTable

_FEWEST_STATES = 6


def learner_sign(mdp: Mdp, table: UserTable, acting: Mask, changed: Mask) -> Mistake | None:
    """Return the mistake that the pattern of a Q table's `changed` entries gives away, if any."""
    if not table.is_q or len(table.entries) < mdp.states or acting.sum() < _FEWEST_STATES:
        return None
    if _rows_are_one(table.entries, acting):
        text = tr(
            "Every state has the same row, as when the rows are one shared list: [[0] * n] * m "
            "repeats a single list. Use np.zeros((states, actions))."
        )
        return Mistake("shared-rows", text)
    if _loses_fractions(mdp, table.entries, acting, changed):
        return named("integer-table")
    if _stays_at_the_start(mdp, table, acting, changed):
        text = tr(
            "Only the states in which episodes begin have learned anything, from rewards that "
            "were earned elsewhere: the state is never advanced. Set it to the next state after "
            "each step."
        )
        return Mistake("state-not-advanced", text)
    return None


def _rows_are_one(entries: Floats, acting: Mask) -> bool:
    """Whether all rows are alike, even those where no episode acts, and tell actions apart."""
    rows = entries[np.isfinite(entries).all(axis=1)]
    return bool(len(rows) > acting.sum() and (rows == rows[0]).all() and np.ptp(rows[0]) > 0)


def _loses_fractions(mdp: Mdp, entries: Floats, acting: Mask, changed: Mask) -> bool:
    """Whether large rewards have left whole numbers, and the small ones on the way nothing.

    A right table of whole numbers comes of α = 1, or of whole returns, and so has an entry that
    is its reward alone.
    """
    numbers, rewards = entries[changed], lookahead(mdp, np.zeros(mdp.states))
    if len(numbers) < 3 or (numbers != numbers.round()).any():
        return False
    if (numbers == rewards[changed]).any():
        return False
    # Each of these actions pays, so a single update would have moved its entry.
    paying = mdp.allowed & acting[:, None] & (rewards != 0)
    entered = _entered_by(mdp, changed | (mdp.allowed & acting[:, None] & ~paying))
    entered[mdp.starts] = True
    return bool(np.count_nonzero(changed.any(axis=1) & ~entered) >= 3)


def _entered_by(mdp: Mdp, pairs: Mask) -> Mask:
    """The states that any of these pairs can lead to from another state."""
    outcomes = mdp.outcomes_of(np.flatnonzero(pairs))
    onward = mdp.next_state[outcomes]
    entered = np.zeros(mdp.states, bool)
    entered[onward[onward != mdp.pair_of(outcomes)[0]]] = True
    return entered


def _stays_at_the_start(mdp: Mdp, table: UserTable, acting: Mask, changed: Mask) -> bool:
    """Whether only starts have changed, and one holds what no step from there can have paid."""
    learned = np.asarray(changed.any(axis=1))
    if not learned.any() or not np.isin(np.flatnonzero(learned), mdp.starts).all():
        return False
    further = acting.copy()
    further[mdp.starts] = False
    if mdp.reward_sd is not None or further.sum() < max(_FEWEST_STATES, acting.sum() / 10):
        return False  # a right learner too may keep to the starts, or be paid anything there
    if np.nan_to_num(table.entries[~learned & mdp.playing]).any():
        return False  # it did not begin at zero
    pairs = np.flatnonzero(changed)
    outcomes = mdp.outcomes_of(pairs)
    states, actions = mdp.pair_of(outcomes)
    begins = np.flatnonzero(np.diff(states * mdp.actions + actions, prepend=-1))
    # A step into a state that has learned nothing adds no more than its reward.
    leaves = further[mdp.next_state[outcomes]] & ~mdp.ends[outcomes]
    elsewhere = np.logical_and.reduceat(leaves, begins)
    low = np.minimum.reduceat(np.minimum(mdp.reward[outcomes], 0), begins)
    high = np.maximum.reduceat(np.maximum(mdp.reward[outcomes], 0), begins)
    entries, room = table.entries[changed], table.rounding[changed] + 1e-9
    beyond = (entries < 2 * low - room) | (entries > 2 * high + room)
    # With no reward on the first step, whatever is there was earned further on.
    unpaid = not mdp.reward[outcomes].any() and leaves.any()
    # Or it has left a start time and again, and never learned from the next step, which pays.
    pays = (lookahead(mdp, np.zeros(mdp.states)) != 0).all(axis=1)
    into_paying = np.logical_and.reduceat(pays[mdp.next_state[outcomes]], begins)
    repeated = (np.abs(entries) > 0.95 * (high - low)) & (entries % 1 != 0).any()
    is_used = changed[pairs // mdp.actions].all(axis=1)
    return bool(
        (unpaid and is_used.all())
        or (elsewhere & (beyond | (into_paying & repeated & is_used))).any()
    )
