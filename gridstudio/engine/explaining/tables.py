"""A learner as it was before its last update, with tables whose entries know their names."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from gridstudio.core.arrays import Array
from gridstudio.engine.explaining.arrays import apply_ufunc, as_plain, followed_entry
from gridstudio.engine.explaining.numbers import SUBSCRIPTS, Named, Traced, derived, plain
from gridstudio.engine.journal import overwritten
from gridstudio.engine.parts.core import Learner

_MOST_WRITES = 5000
_REDUCTIONS = {"max": "max", "amax": "max", "min": "min", "amin": "min", "sum": "Σ", "mean": "mean"}


class Untraceable(Exception):
    """The code does something that an explanation cannot follow."""


class Write(NamedTuple):
    table: str
    at: tuple[int, ...]
    entry: Traced  # under its symbol, with its new value
    expression: Any


class TracedLearner:
    """Reads as `learner` did before its last update. Nothing is written to the real one."""

    def __init__(self, learner: Learner, before_write: Callable[[], None]) -> None:
        self.real, self.before_write = learner, before_write
        self.entries: dict[tuple[str, int], Any] = {**overwritten(learner)}
        self.written: list[Write] = []

    def __getattr__(self, name: str) -> Any:
        if name in self.real.declared_tables:
            return TracedTable(self, name, self.real.declared_tables[name].symbol)
        value, declared = getattr(self.real, name), self.real.declared_numbers.get(name)
        if declared and declared.whole_as_int and value.is_integer():
            value = int(value)
        elif type(value) is float:
            value = np.float64(value)
        return Traced(value, declared.symbol) if declared and declared.symbol else value


class TracedTable(NDArrayOperatorsMixin):
    """A table, or the row of it at `prefix`, or the `span` of a table of one axis."""

    def __init__(
        self,
        owner: TracedLearner,
        name: str,
        symbol: str,
        prefix: tuple[int, ...] = (),
        span: range | None = None,
    ) -> None:
        self._owner, self._name, self.symbol, self._prefix = owner, name, symbol, prefix
        self._declared, self._whole = owner.real.declared_tables[name], getattr(owner.real, name)
        self._span = range(self._whole.shape[len(prefix)]) if span is None else span
        self.shape = (len(self._span), *self._whole.shape[len(prefix) + 1 :])
        self.ndim = len(self.shape)

    def __len__(self) -> int:
        return len(self._span)

    def __iter__(self) -> Iterator[Any]:
        return (self[place] for place in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        first, *rest = index if isinstance(index, tuple) else (index,)
        if isinstance(first, slice) and self.ndim == 1:
            return TracedTable(
                self._owner, self._name, self.symbol, self._prefix, self._span[first]
            )
        if not isinstance(first, int | np.integer | Traced):
            return np.asarray(self)[index]
        at = self._located(first)
        if self.ndim == 1:
            return self._entry(at)
        row = TracedTable(self._owner, self._name, self.symbol, at)
        return row[tuple(rest)] if rest else row

    def __setitem__(self, index: Any, value: Any) -> None:
        first, *rest = index if isinstance(index, tuple) else (index,)
        is_entry = isinstance(first, int | np.integer | Traced) and len(rest) + 1 == self.ndim
        if not is_entry or np.ndim(value):
            self._view(index).fill(value)
            return
        if rest:
            self[first][tuple(rest)] = value
            return
        at, owner = self._located(first), self._owner
        entry = Traced(np.float64(value), *self._label(at))
        if self._declared.interim:
            entry.operation, entry.operands, entry.has_line = "", (value,), True
        else:
            owner.before_write()
            owner.written.append(Write(self._name, tuple(map(int, at)), entry, value))
        owner.entries[self._name, self._position(at)] = entry

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        if self.ndim == 1:
            return np.array([self._value((*self._prefix, at)) for at in self._span], dtype)
        return np.asarray(self.whole_table()[self._prefix], dtype)

    def whole_table(self) -> Array:
        """Return a copy of the table that this is part of, as it reads now."""
        whole: Array = self._whole.copy()
        for (name, position), value in self._owner.entries.items():
            if name == self._name:
                whole.flat[position] = value
        return whole

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        if (
            len(given) == 1
            and given[0] is self
            and not options
            and hasattr(np.ndarray, function.__name__)
        ):
            return getattr(self, function.__name__)()
        return function(*map(as_plain, given), **options)

    def __getattr__(self, name: str) -> Any:
        """Return what the array would, but with a symbol for a row's reductions."""
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(np.asarray(self), name)
        if self.ndim == 1 and name == "argmax":
            return lambda: Named(found(), "A*")
        if self.ndim == 1 and name in _REDUCTIONS:
            return lambda: self.reduced(_REDUCTIONS[name], found())
        return found

    def fill(self, value: Any) -> None:
        """Write every entry that changes. Only the followed one keeps its working."""
        new, at = np.broadcast_to(as_plain(value), self.shape), self._followed_index
        changed = [tuple(each) for each in np.argwhere(new != np.asarray(self))[:_MOST_WRITES]]
        if len(changed) == _MOST_WRITES:
            raise Untraceable
        if isinstance(value, TracedTable) and not changed:  # as at the end of q[s] += x
            return
        entry = followed_entry(value, self.shape)
        if at and entry is not None and plain(entry) == new[at]:
            self[at] = entry
            changed = [each for each in changed if each != at]
        for index in changed:
            self[index] = Traced(new[index], "…")

    @property
    def followed(self) -> Any:
        """Its entry for the updated state and action, if it has one."""
        return self[at] if (at := self._followed_index) else None

    @property
    def _followed_index(self) -> tuple[int, ...] | None:
        learner, known = self._owner.real, len(self._prefix)
        about = {"states": learner.updated_state, "actions": learner.explained_action}
        at = tuple(about.get(str(axis), -1) for axis in self._declared.axes)
        is_whole = self.shape == self._whole.shape[known:]
        return at[known:] if is_whole and min(at) >= 0 and at[:known] == self._prefix else None

    def _view(self, index: Any) -> "TracedTable":
        """Return the table or the row that an index takes whole."""
        parts = list(index) if isinstance(index, tuple) else [index]
        while parts and repr(parts[-1]) in (repr(slice(None)), repr(...)):
            parts.pop()
        view = self[tuple(parts)] if parts else self
        if not isinstance(view, TracedTable):
            raise Untraceable
        return view

    @property
    def was_worked_out(self) -> bool:
        """Whether this update made the row, whose entries should then be shown one by one."""
        return any(getattr(entry, "has_line", False) for entry in self)

    @property
    def any_entry(self) -> str:
        """The symbol of an entry of this row, such as Q(S′,a)."""
        return self._label((*self._prefix, Named(0, "a")))[0]

    def reduced(self, word: str, value: Any) -> Traced:
        """Return the row's maximum or the like, under a symbol such as "max Q(S′,a)"."""
        if word == "max" and self.was_worked_out:
            return derived(value, "max(", tuple(each for each in self if each > -np.inf))
        return Traced(value, f"{word} {self.any_entry}", self._label((*self._prefix, 0))[1])

    def _located(self, index: Any) -> tuple[int, ...]:
        at = self._span[operator.index(index)]
        return (*self._prefix, Named(at, index.symbol) if isinstance(index, Named) else at)

    def _position(self, at: tuple[int, ...]) -> int:
        return int(np.ravel_multi_index(at, self._whole.shape))

    def _value(self, at: tuple[int, ...]) -> Any:
        kept = self._owner.entries.get((self._name, self._position(at)))
        return self._whole[at] if kept is None else np.float64(kept)

    def _entry(self, at: tuple[int, ...]) -> Any:
        kept = self._owner.entries.get((self._name, self._position(at)))
        if isinstance(kept, Traced) and (kept.has_line or kept.symbol == self._label(at)[0]):
            return kept
        if not self.symbol:
            return self._value(at)
        if self._declared.below:
            return Named(self._value(at), self.symbol)
        return Traced(self._value(at), *self._label(at))

    def _label(self, at: tuple[int, ...]) -> tuple[str, int | None, int | None]:
        """Return an entry's symbol, and the state and the action that it belongs to."""
        learner, by_axis = self._owner.real, dict(zip(self._declared.axes, at, strict=True))
        state, action = by_axis.get("states"), by_axis.get("actions")
        is_updated = state is None or state == learner.updated_state
        s = getattr(state, "symbol", "S" if is_updated else "s")
        is_taken = s == "S" and "S′" not in self.symbol and action == learner.explained_action
        a = getattr(action, "symbol", "A" if is_taken else "a")
        if "{" in self.symbol:
            n = str(at[0] - self._span.start + 1).translate(SUBSCRIPTS)
            symbol = self.symbol.format(s=s, a=a, n=n)
        elif state is None and action is None:
            is_plain = self._whole.size == 1 or isinstance(self._declared.axes[0], str)
            symbol = self.symbol if is_plain else f"{self.symbol}({','.join(map(str, at))})"
        else:
            parts = [
                {"states": s, "actions": a}.get(str(axis), str(each))
                for axis, each in by_axis.items()
            ]
            symbol = f"{self.symbol}({','.join(parts)})"
        if self._declared.belongs_to:
            state, action = (getattr(learner, name)[at] for name in self._declared.belongs_to)
        elif state is None and action is not None:
            state = getattr(learner, "next_state" if "S′" in symbol else "updated_state")
        return symbol, _plain_id(state), _plain_id(action)


def _plain_id(named: int | None) -> int | None:
    return None if named is None else int(named)
