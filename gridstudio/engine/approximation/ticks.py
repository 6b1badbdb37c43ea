"""Turning an algorithm's tick for tables into one for weights.

The tick is copied, with a few of the functions that it calls wrapped: those that bring it to a
state now fill that state's rows, and its equation is followed by steps of the weights.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from gridstudio.core.arrays import Floats
from gridstudio.core.rebinding import Rebinder
from gridstudio.engine.approximation.approximating import Approximating, diverges
from gridstudio.engine.approximation.linear import Linear
from gridstudio.engine.approximation.network import Network
from gridstudio.engine.approximation.noticing import Tick, noticing
from gridstudio.engine.approximation.reach import reads_other_states
from gridstudio.engine.approximation.sparse_rows import ROW_OPERATIONS
from gridstudio.engine.equation import Equation, generated
from gridstudio.engine.journal import table_number, to_update
from gridstudio.engine.parts import acting, schedules, tables, traces
from gridstudio.engine.parts.core import MOST_TABLES, Learner
from gridstudio.engine.parts.following import Following
from gridstudio.engine.state import rarely


def with_weights(state: type[Learner], tick: Tick, is_network: bool) -> tuple[type[Learner], Tick]:
    """Return a state that has weights beside these tables, and its tick."""
    if issubclass(state, Approximating):
        return state, tick
    derived = type(state.__name__, (Network if is_network else Linear, state), {})
    return derived, noticing(_Wrapper(derived).copy(tick), derived)


def reader_of(state: type[Approximating]) -> Callable[[Any, int], None]:
    """Return a function of a learner and a state, that brings the state's rows up to date."""
    calls = [
        f"read(learner, {head}, state, {state.row_code(name)})"
        for head, name in enumerate(state.heads())
    ]
    if state.averaged:
        parts = ", ".join(state.row_code(name) for name in state.averaged)
        calls.append(f"average({state.row_code(state.main_table())}, ({parts},))")
    fill = generated("learner, state", "; ".join(calls), read=state.kernels.read, average=_average)

    def read_state(learner: Approximating, state: int) -> None:
        if learner.read_at[state] != learner.version:
            learner.read_at[state] = learner.version
            fill(learner, state)

    return fill if issubclass(state, Following) else read_state


def _average(mean: Floats, rows: tuple[Floats, ...]) -> None:
    for column in range(len(mean)):
        total = 0.0
        for row in rows:
            total += row[column]
        mean[column] = total / len(rows)


class _Wrapper(Rebinder):
    def __init__(self, state: type[Approximating]) -> None:
        # The compiler knows these very functions, and would not know copies.
        super().__init__(kept=(rarely, to_update, *ROW_OPERATIONS))
        self._state, self._read = state, reader_of(state)
        self._wrappers: dict[Any, Callable[[Any], Any]] = {
            tables.begin_update: self._begin_update,
            traces.add_to_entry: self._add_to_entry,
            traces.add_to_value: self._add_to_entry,
            schedules.rate_of: _rate_of,
        }
        if not issubclass(state, Following):  # its way of choosing reads the estimates
            self._wrappers |= {acting.current_state: self._current_state, acting.move: self._move}
        self._wrapped: dict[Any, Any] = {}

    def substitute(self, thing: Any, user: FunctionType) -> Any:
        if isinstance(thing, Equation):
            return self._equation(thing)
        if not isinstance(thing, FunctionType) or thing not in self._wrappers:
            return thing
        if thing not in self._wrapped:
            self._wrapped[thing] = self._wrappers[thing](self.copy(thing))
        return self._wrapped[thing]

    def _current_state(self, original: Any) -> Any:
        read_state = self._read

        def current_state(learner: Approximating) -> int:
            state: int = original(learner)
            read_state(learner, state)
            return state

        return current_state

    def _move(self, original: Any) -> Any:
        read_state = self._read

        def move(learner: Approximating, action: int) -> None:
            original(learner, action)
            read_state(learner, learner.next_state)

        return move

    def _begin_update(self, original: Any) -> Any:
        read_state, begin = self._read, self._state.kernels.begin
        row_of = generated(
            "learner, state", f"return {self._state.row_code(self._state.main_table())}"
        )

        def begin_update(learner: Any, state: int, action: int, old: float, rate: float) -> None:
            read_state(learner, state)
            read_state(learner, learner.next_state)
            original(learner, state, action, row_of(learner, state)[max(action, 0)], rate)
            begin(learner)

        return begin_update

    def _add_to_entry(self, original: Any) -> Any:
        move = self._state.kernels.move

        def add_to_entry(learner: Approximating, state: int, column: int, amount: float) -> None:
            if amount and not diverges(learner, amount):
                move(learner, 0, state, column, amount)

        return add_to_entry

    def _equation(self, equation: Equation[Any]) -> Any:
        read_state, reads_all = self._read, reads_other_states(equation, self._state)
        follow = _following_writes(self._state) if equation.writes else generated("learner", "pass")

        def call(learner: Approximating) -> Any:
            if reads_all:
                for state in range(learner.states):
                    read_state(learner, state)
            result = equation(learner)
            follow(learner)
            return result

        return call


def _rate_of(original: Any) -> Any:
    def rate_of(learner: Any, state: int, column: int, ahead: int) -> float:
        rate: float = original(learner, state, column, ahead)
        # 1/n begins at 1, and the user has no α with which to tame it.
        return rate * learner.rate_scale if learner.alpha_schedule == schedules.BY_COUNT else rate

    return rate_of


def _following_writes(state: type[Approximating]) -> Tick:
    """Return a function that steps the weights by what the equation changed in the tables."""
    swaps = {f"swap_{head}": _swapper(state, head) for head in range(len(state.heads()))}
    calls = "; ".join(f"{name}(learner, slot, moving)" for name in swaps)
    swap = generated("learner, slot, moving", calls, **swaps)
    may_lose_writes = state.runs_users_rule

    def follow_writes(learner: Approximating) -> None:
        if may_lose_writes and rarely(learner.writes == learner.journal_room):
            raise OverflowError
        # An entry may have been written twice. Undoing the writes in turn finds each one's change.
        for slot in range(learner.writes - 1, -1, -1):
            swap(learner, slot, True)
        for slot in range(1, learner.writes):
            swap(learner, slot, False)
        learner.version += 1

    return follow_writes


def _swapper(state: type[Approximating], head: int) -> Any:
    name, move = state.heads()[head], state.kernels.move
    number, by_action = table_number(state, name), len(state.declared_tables[name].axes) == 2
    row_of = generated("learner, state", f"return {state.row_code(name)}")

    def swap(learner: Approximating, slot: int, moving: bool) -> None:
        """Exchange a journalled entry of this head with the table's."""
        position, written = divmod(learner.journal_places[slot], MOST_TABLES)
        if written == number:
            at, column = divmod(position, learner.actions) if by_action else (position, 0)
            row, old = row_of(learner, at), learner.journal_values[slot]
            new = row[column]
            if slot:  # nothing came before the first
                row[column], learner.journal_values[slot] = old, new
            if moving and new != old and not diverges(learner, new - old):
                move(learner, head, at, column, new - old)

    return swap
