"""Naming the mistake of a program whose updates go to the wrong entries."""

from collections.abc import Callable
from typing import NamedTuple

from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.mistake_catalogue import TABLE_MISTAKES
from gridstudio.studies.replay.mistake_parts import Rank
from gridstudio.studies.watching.expectation import Seen

_ANY = NO_ACTION
_FEWEST_STRAYS = {Rank.USUAL: 4, Rank.RARER: 8, Rank.PATTERN: 16}


class _Misplacing(NamedTuple):
    kind: str
    text: str
    entry: Callable[[Seen], tuple[int, int]]  # the state and action that a step's update goes to
    rank: Rank = Rank.USUAL


def _is_first(seen: Seen) -> bool:
    return seen.earlier is None or seen.earlier.episode != seen.step.episode


def _earlier_state(seen: Seen) -> tuple[int, int]:
    return _ANY if _is_first(seen) or not seen.earlier else seen.earlier.state, seen.column


def _earlier_action(seen: Seen) -> tuple[int, int]:
    return seen.step.state, _ANY if _is_first(seen) or not seen.earlier else seen.earlier.action


def _last_end(seen: Seen) -> tuple[int, int]:
    state = seen.earlier.next_state if seen.earlier else seen.step.state
    return state, seen.column


_OF_STATES = (
    _Misplacing(
        "state-never-advanced",
        TABLE_MISTAKES["state-never-advanced"],
        lambda seen: (seen.first_state, seen.column),
    ),
    _Misplacing(
        "next-state-updated",
        later(
            "The update goes to the next state, not to the one that was left. Is the state "
            "advanced before the update?"
        ),
        lambda seen: (seen.step.next_state, seen.column),
    ),
    _Misplacing(
        "reset-ignored",
        later(
            "An episode's first update goes to the state in which the episode before it ended. "
            "Is the state that reset returns thrown away?"
        ),
        _last_end,
    ),
    _Misplacing(
        "first-state-wrong",
        later("An episode's first update goes to a state other than the one that reset returned."),
        lambda seen: (_ANY if _is_first(seen) else seen.step.state, seen.column),
        Rank.RARER,
    ),
    _Misplacing(
        "earlier-state-updated",
        later("The update goes to the state of the step before."),
        _earlier_state,
        Rank.RARER,
    ),
    _Misplacing(
        "other-state-updated",
        later("The update goes to a state other than the one that was left."),
        lambda seen: (_ANY, seen.column),
        Rank.PATTERN,
    ),
)
_OF_ACTIONS = (
    _Misplacing(
        "next-action-updated",
        later(
            "The update goes to the next action, not to the one that was taken. Is the action "
            "advanced before the update?"
        ),
        lambda seen: (seen.step.state, seen.next_action),
    ),
    _Misplacing(
        "swapped-indices",
        TABLE_MISTAKES["swapped-indices"],
        lambda seen: (seen.step.action, seen.step.state),
    ),
    _Misplacing(
        "next-pair-updated",
        later(
            "The update goes to the next state and action, not to those of the step. Are they "
            "advanced before the update?"
        ),
        lambda seen: (seen.step.next_state, seen.next_action),
        Rank.RARER,
    ),
    _Misplacing(
        "earlier-action-updated",
        later("The update goes to the action of the step before."),
        _earlier_action,
        Rank.RARER,
    ),
    _Misplacing(
        "other-action-updated",
        later("The update goes to the right state, but to an action other than the one taken."),
        lambda seen: (seen.step.state, _ANY),
        Rank.PATTERN,
    ),
)


def misplacing_in(updates: list[Seen]) -> tuple[str, str] | None:
    """Return the kind and text of the one mistake that puts every change where it was seen."""
    # The first strays may be left over from earlier steps, at which no one was looking.
    begin = next(index for index, seen in enumerate(updates) if seen.strays) + 1
    writes = [(seen, written) for seen in updates[begin:] if (written := _written(seen))]
    strays = sum(bool(seen.strays) for seen, _ in writes)
    if strays < _FEWEST_STRAYS[Rank.USUAL]:
        return None
    if all(len(written) == len(seen.row) > 1 for seen, written in writes if seen.strays) and all(
        state == seen.step.state for seen, written in writes for state, _ in written
    ):
        return "whole-row", tr(
            "The update changes all of a state's entries, not just the action's."
        )
    if any(len(written) > 1 for _, written in writes):
        return None
    candidates = _OF_STATES + (_OF_ACTIONS if len(updates[0].row) > 1 else ())
    fitting = [
        each
        for each in candidates
        if all(_matches(each.entry(seen), written[0]) for seen, written in writes)
    ]
    rank = min((each.rank for each in fitting), default=Rank.PATTERN)
    if strays < _FEWEST_STRAYS[rank]:
        return None
    if rank is Rank.PATTERN and _is_renumbering(writes):
        return "renumbered", tr(
            "The table numbers its states or actions otherwise than the environment does, as when "
            "rows and columns are swapped or an index is off by one."
        )
    fitting = [each for each in fitting if each.rank is rank]
    return (fitting[0].kind, tr(fitting[0].text)) if len(fitting) == 1 else None


def _written(seen: Seen) -> list[tuple[int, int]]:
    own = [(seen.step.state, seen.column)] if seen.new != seen.old else []
    return own + [(each.state, each.action) for each in seen.strays]


def _matches(wanted: tuple[int, int], entry: tuple[int, int]) -> bool:
    return all(one in (other, _ANY) for one, other in zip(wanted, entry, strict=True))


def _is_renumbering(writes: list[tuple[Seen, list[tuple[int, int]]]]) -> bool:
    """Whether each state always stands for one state, and each action for one action."""
    states = {(seen.step.state, written[0][0]) for seen, written in writes}
    actions = {(seen.column, written[0][1]) for seen, written in writes}
    is_map = all(
        len(dict(pairs)) == len(set(dict(pairs).values())) == len(pairs)
        for pairs in (states, actions)
    )
    return is_map and len(writes) > 2 * len(states) and len(states) > 2
