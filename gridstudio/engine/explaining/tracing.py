"""Explaining the last update: its equation is run again, on numbers that remember their names.

So an explanation cannot differ from the code. It is shown only if it gives what was stored.
"""

import copy
import math
import sys
from collections import deque
from functools import partial
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from gridstudio.core.fingerprint import codes_in, functions_in, is_users, plain_function, references
from gridstudio.core.rebinding import Rebinder
from gridstudio.core.text import tr
from gridstudio.engine.equation import Equation
from gridstudio.engine.explaining.lines import Line, Term
from gridstudio.engine.explaining.long_backups import look_ahead_briefly
from gridstudio.engine.explaining.numbers import Named, Traced, call_named, derived, plain
from gridstudio.engine.explaining.tables import TracedLearner, TracedTable, Untraceable, Write
from gridstudio.engine.explaining.typesetting import Typesetter, symbol_of
from gridstudio.engine.journal import overwritten
from gridstudio.engine.parts.backup import look_ahead, unless_ended
from gridstudio.engine.parts.choosing import expectation
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.rules.mistakes import limited_to
from gridstudio.engine.rules.rng import Drawing, Rng

# An explanation is made for every frame, so it must be quick.
_MOST_LINES_RUN = 20_000
_MOST_ITEMS_COPIED = 20_000
_MOST_ENTRIES_SHOWN = 3
_INDICES = {"s": "S", "a": "A", "s2": "S′", "a2": "A′"}
_BOOK = {"r": "R", "visits": "N", "q": "Q", "v": "V", "steps": "t"}
# The book writes its target into the update itself.
_INLINED = "target"


def explain_update(equation: Equation[Any] | None, learner: Learner) -> list[Line]:
    """Return the equations of the update that `learner` has just made."""
    if equation is None:
        return []
    trace = _Trace(equation, learner)
    lines = trace.lines() if trace.run() and trace.agrees() else trace.results_only()
    if lines and (remark := learner.remark(lines)):
        lines[-1] = lines[-1]._replace(remark=remark)
    return learner.explained(lines)


def trial_lines(equation: Equation[Any], learner: Learner) -> list[Line]:
    """Return the equations that a made-up learner's next update would have, as far as they go."""
    trace = _Trace(equation, learner)
    trace.run()
    return trace.lines(as_stored=False)


class _Trace:
    def __init__(self, equation: Equation[Any], learner: Learner) -> None:
        self._equation, self._learner = equation, learner
        self._traced = TracedLearner(learner, self._before_write)
        self._function, self._stand_ins = equation.function, _StandIns()
        codes = (
            code for each in functions_in(equation.function) for code in codes_in(each.__code__)
        )
        self._typesetter = Typesetter(
            [each for code in codes for each in code.co_consts if type(each) in (int, float)]
        )
        self._locals: list[Traced] = []
        self._returned: Any = None
        if isinstance(learner, Drawing):
            vars(self._traced)["rng"] = learner.rng_before

    def run(self) -> bool:
        """Run the equation, and return whether it could be followed to its end."""
        try:
            self._function = self._stand_ins.copy(self._function)
            self._typesetter.name_constants(references(self._function))
            generators = self._learner.users_generators()
            with generators, np.errstate(all="ignore"):
                given = [self._argument(name) for name in self._equation.arguments]
                with limited_to(_MOST_LINES_RUN, self._name_locals):
                    self._returned = self._function(*given)
        except Exception:
            return False
        return True

    def _argument(self, name: str) -> Any:
        source, symbols = self._equation.arguments[name], self._equation.symbols
        if isinstance(source, str):
            value = getattr(self._traced, source)
        else:
            value = self._stand_ins.copy(source)(self._traced)
            value = self._stand_ins.spare(value) if "constant" in source.__globals__ else value
        declared = symbols.get(name) or _INDICES.get(name) or _BOOK.get(name)
        if name in _INDICES:
            return Named(value, symbols.get(name, _INDICES[name]))
        if isinstance(value, TracedTable):
            value.symbol = symbols.get(name) or value.symbol or declared or symbol_of(name)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            known = value if isinstance(value, Traced) else Traced(value)
            symbol = declared or known.symbol or symbol_of(name)
            value = Traced(known.plain, symbol, known.state, known.action)
            value.longest = self._equation.longest
            self._place(value)
        return value

    def _place(self, value: Traced) -> None:
        """Tie a number whose symbol mentions the updated entry to that entry's cell."""
        if "(S,A" in value.symbol:
            value.state, value.action = self._learner.updated_state, self._learner.updated_action

    def _before_write(self) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not self._function.__code__:
            frame = frame.f_back
        if frame:
            self._name_locals(frame)

    def _name_locals(self, frame: FrameType) -> None:
        """Give what the equation's variables now hold their names."""
        if frame.f_code is not self._function.__code__:
            return
        symbols, variables = self._equation.symbols, dict(frame.f_locals)
        for name in variables.keys() & self._equation.arguments.keys() | {_INLINED}:
            variables.pop(name, None)
        self._typesetter.name_constants(variables)
        for name, value in variables.items():
            if not isinstance(value, Traced) or name.startswith("_"):
                continue
            if name in symbols or name in self._equation.folded or not value.symbol:
                value.symbol = symbols.get(name) or symbol_of(name)
                value.has_line = bool(value.operands) and name not in self._equation.folded
                self._place(value)
                self._locals.append(value)

    def agrees(self) -> bool:
        """Whether the entries that were written hold what the trace says."""
        last = {(each.table, each.at): each.entry for each in self._traced.written}
        stored = [getattr(self._learner, table)[index] for table, index in last]
        if self._learner.runs_users_rule and not last.keys() >= set(self._changed()):
            return False
        return np.allclose(list(map(plain, last.values())), stored, rtol=1e-9, atol=1e-12)

    def lines(self, as_stored: bool = True) -> list[Line]:
        written = self._traced.written
        last = {(each.table, each.at): each for each in written}
        shown = self._worth_showing([(each.table, each.at) for each in written])
        for write in written:
            place = write.table, write.at
            if place in shown:
                is_final = as_stored and last[place] is write
                self._add(write, place if is_final else None)
        for value in self._returned if type(self._returned) is tuple else [self._returned]:
            if isinstance(value, Traced):
                self._typesetter.set_out(value)
        return self._with_count(len(last) - len(shown))

    def results_only(self) -> list[Line]:
        """Return what could be followed, and then the new values without their working."""
        learner, changed = self._learner, self._changed()
        if learner.writes < learner.journal_room and not self._traced.written:
            for value in self._locals:
                self._typesetter.set_out(value)
        shown = self._worth_showing(changed)
        for name, index in shown:
            self._traced.entries.clear()
            entry = getattr(self._traced, name)[index]
            if isinstance(entry, Traced):
                self._add(Write(name, index, entry, Traced(entry.plain, "…")), (name, index))
        return self._with_count(len(changed) - len(shown))

    def _changed(self) -> list[tuple[str, tuple[int, ...]]]:
        """Return the table and the index of each entry that the update really changed."""
        changed = []
        for (name, position), old in overwritten(self._learner).items():
            table = getattr(self._learner, name)
            if table.flat[position] != old:
                changed.append((name, tuple(map(int, np.unravel_index(position, table.shape)))))
        return changed

    def _worth_showing(self, places: list[tuple[str, tuple[int, ...]]]) -> list[Any]:
        """Of each table, the entry that the step was about; or else its first few."""
        learner, shown = self._learner, []
        about = {"states": learner.updated_state, "actions": learner.explained_action}
        for table in dict.fromkeys(table for table, _ in places):
            own = list(dict.fromkeys(place for place in places if place[0] == table))
            axes = learner.declared_tables[table].axes
            main = [
                place
                for place in own
                if all(
                    about.get(str(axis), at) == at for axis, at in zip(axes, place[1], strict=True)
                )
            ]
            shown += (main or own)[:_MOST_ENTRIES_SHOWN]
        return shown

    def _add(self, write: Write, stored: tuple[str, tuple[int, ...]] | None) -> None:
        entry = write.entry
        value = getattr(self._learner, write.table)[write.at] if stored else entry.plain
        result = Term(entry.symbol, float(value), entry.state, entry.action)
        self._typesetter.add_line(result, write.expression, stored)
        self._typesetter.replace_entry(entry)

    def _with_count(self, others: int) -> list[Line]:
        lines = self._typesetter.lines
        if lines and others and self._learner.runs_users_rule:
            remark = tr("Other entries that it changed: {count:,}.", count=others)
            lines[-1] = lines[-1]._replace(remark=remark)
        return lines


class _StandIns(Rebinder):
    """Gives code versions of `max`, `math` and the like that keep their arguments' names."""

    def __init__(self) -> None:
        super().__init__()
        self._copied: dict[int, Any] = {}

    def substitute(self, thing: Any, user: FunctionType) -> Any:
        if user.__module__ == Rng.__module__ or thing is Rng:
            return _TracedRng if thing is Rng else thing
        for original, stand_in in _STAND_INS:
            if thing is original:
                return stand_in
        if thing is look_ahead:
            return partial(look_ahead_briefly, self.copy(thing))
        if thing is float and not is_users(user.__code__):
            return lambda value: value if isinstance(value, Traced) else float(value)
        if callable(thing) and getattr(thing, "__module__", "") == math.__name__:
            return partial(call_named, thing)
        if isinstance(thing, FunctionType) and is_users(thing.__code__) and thing is not user:
            return partial(_users_helper, self.copy(thing))
        return self.spare(thing) if is_users(user.__code__) else thing

    def spare(self, thing: Any) -> Any:
        """Return a copy of a user's object: the code runs a second time, and must not change it."""
        if isinstance(thing, ModuleType | FunctionType) or plain_function(thing) is not thing:
            return thing
        is_long = isinstance(thing, list | dict | set | deque) and len(thing) > _MOST_ITEMS_COPIED
        if is_long:
            raise Untraceable
        return copy.deepcopy(thing, self._copied)

    def finish(self, copied: FunctionType) -> None:
        if is_users(copied.__code__):
            copied.__defaults__ = self.spare(copied.__defaults__)
            copied.__kwdefaults__ = self.spare(copied.__kwdefaults__)


def _users_helper(helper: FunctionType, *given: Any, **options: Any) -> Any:
    """Call a user's own function. One of a state, such as a potential, is shown by its name."""
    of_state = any(isinstance(each, Named) for each in given)
    if of_state and not options and all(isinstance(each, int | float) for each in given):
        return call_named(helper, *given)
    return helper(*given, **options)


def _extreme(builtin: Any, *given: Any, **options: Any) -> Any:
    if options:
        return builtin(*given, **options)
    if len(given) == 1 and isinstance(given[0], TracedTable):
        return given[0].reduced(builtin.__name__, builtin(np.asarray(given[0])))
    candidates = tuple(given[0]) if len(given) == 1 else given
    if len(candidates) == 1 or not any(isinstance(each, Traced) for each in candidates):
        return builtin(candidates)
    result = derived(builtin(map(plain, candidates)), f"{builtin.__name__}(", candidates)
    return result if result.size <= result.longest else Traced(result.plain, "…")


def _expectation(probabilities: Any, scores: Any) -> Any:
    is_row = isinstance(probabilities, TracedTable) and isinstance(scores, TracedTable)
    if not is_row or scores.was_worked_out:
        return expectation(probabilities, scores)
    value = expectation(np.asarray(probabilities), np.asarray(scores))
    return scores.reduced(f"Σ {probabilities.any_entry}", value)


def _unless_ended(ended: bool, value: Traced) -> Traced:
    return Traced(unless_ended(ended, value.plain), value.symbol, value.state)


class _TracedRng(Rng):
    __slots__ = ()

    def random(self) -> float:
        return Traced(super().random(), "u")

    def argmax(self, scores: Any) -> int:
        return Named(super().argmax(np.asarray(scores)), "A*")


_STAND_INS = (
    (max, partial(_extreme, max)),
    (min, partial(_extreme, min)),
    (print, lambda *given, **options: None),
    (expectation, _expectation),
    (unless_ended, _unless_ended),
)
