"""The table MDP of a function that gives outcomes: every state that can be reached is visited."""

import dataclasses
import math
import reprlib
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_REWARD, check_outcomes
from gridstudio.core.text import tr
from gridstudio.world.table import ROUNDING, TableWorld
from gridstudio.world.table_coordinates import (
    NOWHERE,
    Axis,
    AxisValue,
    Coordinates,
    action_amounts,
    position_name,
)
from gridstudio.world.table_rows import make_rows

Outcomes = Callable[[Any, Any], Iterable[Sequence[Any]] | None]
Actions = Sequence[Hashable] | Callable[[Any], Iterable[Hashable]]
# States that grow as they go, such as histories, fill the memory before they are too many.
_MOST_STATE_BYTES = 2**28
_MOST_TOTAL = 1 + ROUNDING
_NUMBERS = (int, float, np.integer, np.floating)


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
        self._bytes = 0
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
            self._bytes += sys.getsizeof(state)
            if type(state) is tuple:
                self._bytes += max(map(sys.getsizeof, state), default=0)
            if number >= self._most or self._bytes > _MOST_STATE_BYTES + 256 * self._most:
                raise self._endless(state)
        if not done and not self._asked[number]:
            self._asked[number] = True
            self._waiting.append(state)
        return number

    def _endless(self, state: Any) -> LimitError:
        if len(self.states) > self._most:
            problem = tr(
                "The function leads to more than {limit:,} states, such as {state}. Bound the "
                "states, or raise max_states if they do end.",
                limit=self._most,
                state=_brief(state),
            )
        else:
            problem = tr(
                "The states keep growing, as {state} has. A state should hold only what the "
                "future depends on.",
                state=_brief(state),
            )
        return LimitError(problem)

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
    except ValueError:
        return type(value).__name__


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


def name_of(value: Any) -> str:
    """The name of a state or an action that Python gave: 5, (3,4), a word, or end for None."""
    return "end" if value is None else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(_text, value)))}}}"
    if (fields := _fields(value)) is not None:
        return position_name([_text(each) for each in fields])
    return str(value).strip() or repr(value)


def distinct_names(values: Iterable[Any]) -> tuple[str, ...]:
    """The names of these values. Where two would be alike, the later is numbered."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for value in values:
        name = plain = name_of(value)
        while name in names:
            uses[plain] += 1
            name = f"{plain} #{uses[plain] + 1}"
        names[name] = None
    return tuple(names)


def _fields(state: Any) -> Sequence[Any] | None:
    if isinstance(state, tuple):
        return state
    if type(state) not in (int, str) and dataclasses.is_dataclass(state):
        return [getattr(state, each.name) for each in dataclasses.fields(state) if each.compare]
    return None


def _is_number(value: Any) -> bool:
    return (
        isinstance(value, _NUMBERS)
        and not isinstance(value, bool | Enum)
        and abs(value) < 2**63
        and math.isfinite(value)
    )


def _axis_names(state: Any) -> tuple[str, ...]:
    """The names of a state's coordinates. It may have none."""
    if isinstance(state, tuple):
        return getattr(state, "_fields", None) or _numbered(len(state))
    if _is_number(state):
        return ("x",)
    if dataclasses.is_dataclass(state):
        return tuple(each.name for each in dataclasses.fields(state) if each.compare)
    return ()


_PLAIN_AXES = tuple(f"x{number}" for number in range(32))


def _numbered(count: int) -> tuple[str, ...]:
    return _PLAIN_AXES[:count] if count <= len(_PLAIN_AXES) else ()


def coordinates_of(states: Sequence[Any], actions: Sequence[Any]) -> Coordinates | None:
    """The coordinates of the kind of state that most are. Others, such as "end", have none."""
    kinds = [(isinstance(state, _NUMBERS), _axis_names(state)) for state in states]
    counts = Counter(kind for kind in kinds if kind[1])
    if not counts or 2 * max(counts.values()) < len(states):
        return None
    ((usual, _),) = counts.most_common(1)
    placed = [number for number, kind in enumerate(kinds) if kind == usual]
    rows = [_fields(states[number]) or (states[number],) for number in placed]
    indices, axes = np.full((len(states), len(usual[1])), NOWHERE), []
    for axis, name in enumerate(usual[1]):
        column = [row[axis] for row in rows]
        try:
            values = _in_order(list(dict.fromkeys(column)))
        except TypeError:  # a dataclass with a hash of its own may hold lists
            return None
        index = {value: number for number, value in enumerate(values)}
        indices[placed, axis] = [index[value] for value in column]
        axes.append(Axis(name, _axis_values(values), downward=name.lower() == "row"))
    if len(np.unique(indices[placed], axis=0)) < len(placed):
        return None
    return Coordinates(tuple(axes), indices, action_axis=action_amounts(_axis_values(actions)))


def _in_order(values: list[Any]) -> list[Any]:
    """Numbers by size, and members as their Enum lists them. Words stay as they were found."""
    if all(isinstance(value, Enum) and type(value) is type(values[0]) for value in values):
        return [each for each in type(values[0]) if each in values] + [
            each for each in values if each not in list(type(values[0]))
        ]
    numbers = sorted(value for value in values if isinstance(value, (*_NUMBERS, np.bool_)))
    return numbers + [value for value in values if not isinstance(value, (*_NUMBERS, np.bool_))]


def _axis_values(values: Sequence[Any]) -> tuple[AxisValue, ...]:
    if all(map(_is_number, values)):
        return tuple(value.item() if isinstance(value, np.generic) else value for value in values)
    return distinct_names(["None" if value is None else value for value in values])
