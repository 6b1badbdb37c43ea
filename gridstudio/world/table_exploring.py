"""The table MDP of a function that gives outcomes: every state that can be reached is visited."""

import dataclasses
import reprlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_REWARD, check_outcomes
from gridstudio.core.text import tr
from gridstudio.world.python_states import coordinates_of, distinct_names, name_of
from gridstudio.world.table import ROUNDING, TableWorld
from gridstudio.world.table_rows import make_rows

Outcomes = Callable[[Any, Any], Iterable[Sequence[Any]] | None]
Actions = Sequence[Hashable] | Callable[[Any], Iterable[Hashable]]
# Limits on the states' names, one and all, which are judged by a sample.
_LONGEST_NAME, _MOST_LETTERS, _SAMPLED = 10_000, 2**27, 128
_MOST_TOTAL = 1 + ROUNDING


def explore(
    outcomes: Outcomes, starts: Mapping[Any, float], actions: Actions, most_states: int
) -> TableWorld:
    """The table of all states that `outcomes` leads to from `starts`, which have weights.

    States that have coordinates are numbered in their order, and others as they are found.
    """
    search = _Search(outcomes, actions, most_states)
    search.run(starts)
    states, choices = list(search.states), list(search.actions)
    coordinates = coordinates_of(states, choices)
    order = np.arange(len(states))
    if coordinates:
        order = np.lexsort((*coordinates.indices.T[::-1], ~coordinates.placed))
        coordinates = dataclasses.replace(coordinates, indices=coordinates.indices[order])
    numbers = np.argsort(order)
    names = distinct_names([states[state] for state in order.tolist()])
    world = TableWorld(names, distinct_names(choices), search.rows(numbers))
    world.coordinates = coordinates
    return world.starting_in({numbers[search.states[each]]: starts[each] for each in starts})


class _Search:
    """Breadth first. A state that only ending outcomes lead to is terminal, and is not asked."""

    def __init__(self, outcomes: Outcomes, actions: Actions, most_states: int) -> None:
        self._outcomes, self._most = outcomes, most_states
        self._actions_in = actions if callable(actions) else lambda _: actions
        self.states: dict[Any, int] = {}
        self.actions = {} if callable(actions) else {each: n for n, each in enumerate(actions)}
        self._waiting: list[Any] = []
        self._asked = bytearray()  # by state
        self._letters = 0
        self._ids, self._numbers = array("i"), array("d")  # of the rows, four and three each

    def run(self, starts: Iterable[Any]) -> None:
        for start in starts:
            self._meet(start, False)
        for state in self._waiting:
            number, action = self.states[state], None
            try:
                for action in self._actions_in(state):
                    self._ask(state, number, action)
            except LimitError:
                raise
            except Exception as error:
                raise _failure(state, action, error) from error
            check_outcomes(len(self._ids) // 4)

    def _ask(self, state: Any, number: int, action: Any) -> None:
        merged: dict[tuple[int, bool, float, float], float] = {}
        total, states, asked = 0.0, self.states, self._asked
        given = self._outcomes(state, action)
        for count, outcome in enumerate(() if given is None else given):
            try:
                chance, after, reward, done, *noise = outcome
                chance, reward, done = float(chance), float(reward), bool(done)
                sd = float(*noise)
                found = states.get(after)
            except (TypeError, ValueError, OverflowError):
                raise _misshapen(outcome) from None
            total += chance
            if not (chance >= 0 and total <= _MOST_TOTAL):
                raise _bad_total(chance if chance < 0 else total)
            if not (abs(reward) <= MAX_REWARD and 0 <= sd <= MAX_REWARD):
                raise _bad_reward(outcome)
            if count > self._most:
                raise InputError(tr("It has more than {limit:,} outcomes.", limit=self._most))
            if chance:
                if found is None or not (done or asked[found]):
                    found = self._meet(after, done)
                key = (found, done, reward, sd)
                merged[key] = merged.get(key, 0.0) + chance
        if merged:
            choice = self.actions.setdefault(action, len(self.actions))
            for (found, done, reward, sd), chance in merged.items():
                self._ids.extend((number, choice, found, done))
                self._numbers.extend((min(chance, 1.0), reward, sd))

    def _meet(self, state: Any, done: bool) -> int:
        number = self.states.setdefault(state, len(self.states))
        if number == len(self._asked):
            self._asked.append(False)
            if number >= self._most:
                raise _too_many(self._most, state)
            if number < _SAMPLED or number % _SAMPLED == 0:
                self._weigh(state, 1 if number < _SAMPLED else _SAMPLED)
        if not done and not self._asked[number]:
            self._asked[number] = True
            self._waiting.append(state)
        return number

    def _weigh(self, state: Any, stands_for: int) -> None:
        """States that grow, such as histories, fill the memory before they are too many."""
        try:
            length = len(name_of(state))
        except (ValueError, RecursionError):  # a huge number, or deep nesting
            length = _LONGEST_NAME + 1
        self._letters += length * stands_for
        if length > _LONGEST_NAME or self._letters > _MOST_LETTERS:
            raise LimitError(
                tr(
                    "The states are too large, or keep growing: one is {state}. A state should "
                    "hold only what the future depends on.",
                    state=_brief(state),
                )
            )

    def rows(self, numbers: Ints) -> Array:
        """The rows that were found, with states under their new `numbers`, in order."""
        ids = np.frombuffer(self._ids, np.intc).reshape(-1, 4)
        state, action, after = numbers[ids[:, 0]], ids[:, 1], numbers[ids[:, 2]]
        chance, reward, sd = np.frombuffer(self._numbers).reshape(-1, 3).T
        acts = np.bincount(state, minlength=len(numbers)) > 0
        rows = make_rows(state, action, after, chance, reward, (ids[:, 3] > 0) & acts[after], sd)
        return rows[np.lexsort((action, state))]


def _brief(value: Any) -> str:
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"2^{value.bit_length() - 1}"  # Python refuses to write a very long number
    try:
        return reprlib.repr(value) if len(repr(value)) > 100 else repr(value)
    except (ValueError, RecursionError):
        return type(value).__name__


def _too_many(limit: int, state: Any) -> LimitError:
    return LimitError(
        tr(
            "The function leads to more than {limit:,} states, such as {state}. Bound the "
            "states, or raise max_states if they do end.",
            limit=limit,
            state=_brief(state),
        )
    )


def _failure(state: Any, action: Any, error: Exception) -> InputError:
    problem = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if action is None:
        return InputError(tr("In state {state}: {problem}", state=_brief(state), problem=problem))
    return InputError(
        tr(
            "In state {state}, with action {action}: {problem}",
            state=_brief(state),
            action=_brief(action),
            problem=problem,
        )
    )


def _misshapen(outcome: Any) -> InputError:
    if isinstance(outcome, tuple | list) and outcome[3:] and not _is_hashable(outcome[1]):
        return unhashable(outcome[1])
    return InputError(
        tr(
            "Give a list of outcomes, each (probability, next_state, reward, done). One is "
            "{outcome}.",
            outcome=_brief(outcome),
        )
    )


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def unhashable(value: Any) -> InputError:
    return InputError(
        tr(
            "{value} cannot be a state or an action, since it is not hashable. Use tuples, "
            "frozensets and frozen dataclasses.",
            value=_brief(value),
        )
    )


def _bad_total(found: float) -> InputError:
    return InputError(
        tr("Probabilities must be 0 or more and sum to 1. These come to {total:.6g}.", total=found)
    )


def _bad_reward(outcome: Any) -> InputError:
    return InputError(
        tr(
            "In {outcome}, the reward must be within ±{limit:g}, and its noise 0 or more.",
            outcome=_brief(outcome),
            limit=MAX_REWARD,
        )
    )
