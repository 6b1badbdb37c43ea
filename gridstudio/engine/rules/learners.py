"""The state and the tick of a rule, put together from the parts that its arguments call for."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from types import CodeType
from typing import Any, ClassVar

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import LimitError
from gridstudio.core.global_generators import GlobalGenerators
from gridstudio.core.limits import MAX_OUTCOMES
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import Equation, Source, generated
from gridstudio.engine.explaining.lines import Assumption, Line, symbols_of
from gridstudio.engine.explaining.typesetting import symbol_of
from gridstudio.engine.journal import table_number
from gridstudio.engine.parts.acting import SAMPLED, TRAIL, Acting
from gridstudio.engine.parts.choosing import fill_greedy
from gridstudio.engine.parts.core import MOST_TABLES, NO_ACTION, has_action
from gridstudio.engine.parts.exploring import (
    ChoosingAhead,
    Exploring,
    acting_ahead_by,
    acting_by,
    choose,
    fill_probabilities,
)
from gridstudio.engine.parts.following import Following, follow_policy
from gridstudio.engine.parts.random_numbers import random_bits
from gridstudio.engine.parts.schedules import (
    BY_COUNT,
    Epsilon,
    LearningRate,
    current_epsilon,
    next_rate,
    rate_of,
)
from gridstudio.engine.parts.tables import (
    ActionValues,
    InitialValues,
    StateValues,
    begin_update,
    end_update,
)
from gridstudio.engine.parts.watching import store_entry, store_value
from gridstudio.engine.rules.declaration import Declaration
from gridstudio.engine.rules.mistakes import NotAnAction
from gridstudio.engine.rules.rng import Drawing, rng_of
from gridstudio.engine.state import Table, index, length, number, parameter, rarely, table
from gridstudio.mdp.model import Mdp

_OWN_POLICY, _GREEDY_POLICY = range(2)
_SPARE_WRITES, _MOST_JOURNALLED = 1 << 16, 1 << 20


class _NextPolicy(Exploring, form_position=9):
    """Chooses which policy a rule's `pi` describes."""

    target: int = parameter(
        Parameter(
            "target",
            later("Average over"),
            later("Whose chances weigh the next actions. The greedy policy's give Q-learning."),
            "behaviour",
            choices={"behaviour": later("Its own policy"), "greedy": later("The greedy policy")},
            advanced=True,
        )
    )


class _Averaged(Acting):
    """Keeps the learner's estimates at the mean of the rule's own tables."""

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        first, *others = (getattr(self, name) for name in self.averaged)
        self.estimates[:] = sum(others, first) / len(self.averaged)

    def target_parts(self) -> None:
        return None


class _RateByTable(LearningRate):
    """Gives each table of estimates a rate, and a count of updates, of its own."""

    rated: ClassVar[int]
    rate_count: int = length()
    rates: Floats = table(np.float64, "rate_count", symbol="α")

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.rate_count, self.rate_columns = self.rated, self.rate_columns * self.rated


class _StateVisits(Acting):
    state_visits: Ints = table(np.int64, "states", symbol="N")


class _OwnChoice(Acting):
    # The state that the rule is choosing for, while it is.
    choosing: bool = number(False)
    choosing_for: int = index()


class _AssumingGreed(ActionValues, Acting):
    """Tells which next actions a target of max Q counted on."""

    def assumptions(self) -> list[Assumption]:
        """Return the greedy actions that the last two targets assumed, and any that was taken."""
        this, found = (self.state, self.action, self.old), []
        if self.episode_steps > 1 and self.steps > self.trail_from + 1:
            outcome = self.trail[(self.steps - 2) % TRAIL]
            pair = int(np.searchsorted(self.first_outcomes, outcome, side="right")) - 1
            earlier = (*divmod(pair, self.actions), self.earlier_old)
            assumed = self._greedy(self.state, this, earlier)
            found.append(Assumption(self.state, assumed, self.action, earlier=True))
        if not self.ended:
            found.append(Assumption(self.next_state, self._greedy(self.next_state, this), None))
        return found

    def _greedy(self, state: int, *undone: tuple[int, int, float]) -> tuple[int, ...]:
        row = self.q[state].copy()
        for changed, action, old in undone:
            if changed == state:
                row[action] = old
        return tuple(np.flatnonzero(row == row.max()).tolist())


class _UsersRule(Drawing, Acting):
    runs_users_rule = changes_other_entries = True
    # The user's functions, as calls and as code. A rule that was only read from a file has none.
    calls: ClassVar[dict[str, Callable[[Any], object]]] = {}
    codes: ClassVar[dict[str, CodeType]] = {}
    draws_globally: ClassVar[bool] = False

    @classmethod
    def check(cls, mdp: Mdp) -> None:
        super().check(mdp)
        if (entries := cls._entries(mdp)) > 4 * MAX_OUTCOMES:
            raise LimitError(
                tr(
                    "The rule's tables would have {count:,} entries; the limit is {limit:,}.",
                    count=entries,
                    limit=4 * MAX_OUTCOMES,
                )
            )

    @classmethod
    def _entries(cls, mdp: Mdp) -> int:
        sizes: dict[str | int, int] = {"states": mdp.states, "actions": mdp.actions}
        own = [each for name, each in cls.declared_tables.items() if name.startswith("own_")]
        shapes = [("states", "actions"), *(each.axes for each in own)]
        return sum(math.prod(sizes.get(axis) or int(axis) for axis in axes) for axes in shapes)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.journal_room = min(2 * self._entries(mdp) + _SPARE_WRITES, _MOST_JOURNALLED)

    def target_parts(self) -> None:
        return None

    def has_usual_target(self, lines: list[Line]) -> bool:
        symbols = {each for line in lines for each in symbols_of(line.expression) if "S′" in each}
        usual = "Q(S′,A′)" if isinstance(self, ChoosingAhead) else "max Q(S′,a)"
        return symbols == {usual} and self.writes == 1

    @property
    def _calling(self) -> str:
        return "choose" if isinstance(self, _OwnChoice) and self.choosing else "update"

    def users_code(self) -> CodeType:
        return self.codes[self._calling]

    def repeat_users_call(self) -> None:
        self.rng = self.rng_before
        self.calls[self._calling](self)

    def users_generators(self) -> AbstractContextManager[Any]:
        if not self.draws_globally:
            return nullcontext()
        return GlobalGenerators(self.rng_before % 2**32).installed()


def state_of(declared: Declaration, is_users: bool, assumes_greed: bool, **traits: Any) -> Any:
    """Return the class of the rule's state. Its own fields are named `own_...`."""
    by_action, takes = declared.by_action, declared.takes
    by_table = any(name.startswith("alpha_") for name in takes)
    parts: dict[type, object] = {
        Representable: True,
        _UsersRule: is_users,
        _NextPolicy: "pi" in takes,
        _Averaged: "q" not in takes and "v" not in takes,
        _RateByTable: by_table,
        _StateVisits: declared.needs("visits") and not by_action,
        _OwnChoice: declared.chooses,
        _AssumingGreed: assumes_greed,
        ChoosingAhead: "a2" in takes,
        Exploring if by_action else Following: not declared.chooses,
        ActionValues if by_action else StateValues: True,
        LearningRate: "alpha" in takes or by_table,
        Epsilon: declared.chooses and declared.needs("epsilon"),
        Drawing: declared.needs("rng"),
        InitialValues: True,
    }
    fields: dict[str, Any] = {"rated": len(declared.estimates)}
    fields["averaged"] = [f"own_{name}" for name in declared.estimates if parts[_Averaged]]
    fields["draws_as_it_learns"] = "rng" in takes or traits.get("draws_globally", False)
    for name, each in declared.parameters.items():
        counts = type(each.default) is int
        as_float = replace(each, default=float(each.default or 0)) if counts else each
        fields[f"own_{name}"] = parameter(as_float, whole_as_int=counts)
    # Estimates first, so that their numbers in the journal follow one another.
    for name in sorted(declared.tables, key=lambda name: name not in declared.estimates):
        axes, start = declared.tables[name]
        axes = axes or (("states", "actions") if by_action else ("states",))
        symbol = "V" if name == "v" else symbol_of(name)
        fields[f"own_{name}"] = Table(np.float64, axes, symbol, learned=start is None, start=start)
    bases = tuple(part for part, wanted in parts.items() if wanted)
    return type(declared.name, bases, fields | traits)


def sources_of(declared: Declaration, choosing: bool) -> dict[str, Source]:
    """Return where the arguments of the update, or of the way of choosing, come from."""
    sources: dict[str, Source] = {"rng": rng_of, "pi": "action_probabilities"}
    sources |= {"s": "choosing_for"} if choosing else {"s": "state", "a": "action"}
    if not declared.by_action:
        sources["visits"] = "state_visits"
    if declared.by_action or declared.chooses:
        sources["epsilon"] = current_epsilon
    for place, name in enumerate(declared.estimates):
        sources[f"alpha_{name}"] = generated("learner", f"return learner.rates[{place}]")
    return sources | {name: f"own_{name}" for name in (*declared.parameters, *declared.tables)}


def tick_of(
    declared: Declaration, state: Any, update: Equation[Any], chooser: Equation[Any] | None
) -> Callable[[Any], None]:
    """Return the rule's tick, with only the steps that its arguments call for."""
    by_action, own_rates = declared.by_action, issubclass(state, _RateByTable)
    call_update, call_chooser = (_seeded(each, state) for each in (update, chooser))
    choose_action = _checked_choice(call_chooser) if chooser else choose
    if issubclass(state, _UsersRule):
        state.calls = {
            "update": call_update,
            "choose": lambda at: choose_action(at, at.choosing_for),
        }
        equations = {"update": update, "choose": chooser}
        state.codes = {name: each.function.__code__ for name, each in equations.items() if each}
    acting = acting_ahead_by if "a2" in declared.takes else acting_by
    act = acting(choose_action) if by_action or chooser else follow_policy
    entry = _entry_of_q if by_action else _entry_of_v
    rate = _fill_rates if own_rates else _next_rate if "alpha" in declared.takes else _no_rate
    prepare = _fill_next_policy if "pi" in declared.takes else _nothing
    count = _count_visit if issubclass(state, _StateVisits) else _nothing
    follow = _following_writes(declared, state) if declared.estimates else _nothing

    def tick(learner: Any) -> None:
        """Make a move, and learn from it."""
        if act(learner):
            count(learner)
            prepare(learner)
            action = learner.action if by_action else NO_ACTION
            alpha = rate(learner, max(action, 0))
            begin_update(learner, learner.state, action, entry(learner), alpha)
            call_update(learner)
            follow(learner)
            end_update(learner, entry(learner))

    return tick


def _nothing(learner: Acting) -> None:
    pass


def _entry_of_q(learner: Any) -> float:
    return float(learner.q[learner.state, learner.action])


def _entry_of_v(learner: Any) -> float:
    return float(learner.values[learner.state])


def _count_visit(learner: _StateVisits) -> None:
    learner.state_visits[learner.state] += 1


def _fill_next_policy(learner: _NextPolicy) -> None:
    if learner.target == _GREEDY_POLICY:
        fill_greedy(learner.action_probabilities, learner.q[learner.next_state], 0.0)
    else:
        fill_probabilities(learner, learner.next_state)


def _no_rate(learner: Acting, column: int) -> float:
    return 1.0


def _next_rate(learner: LearningRate, column: int) -> float:
    return next_rate(learner, learner.state, column)


def _fill_rates(learner: _RateByTable, column: int) -> float:
    """Work out the rate that each table would have. Only the one that is written counts it."""
    for each in range(learner.rate_count):
        learner.rates[each] = rate_of(learner, learner.state, column * learner.rate_count + each, 1)
    return float(learner.rates[0])


def _following_writes(declared: Declaration, state: Any) -> Callable[[Any], None]:
    """Return a function that counts the writes to estimates, and keeps their mean up to date."""
    tables, by_action = [f"own_{name}" for name in declared.estimates], declared.by_action
    first, count = table_number(state, tables[0]), len(tables)
    at = "s, a" if by_action else "s"
    mean = f"({' + '.join(f'learner.{name}[{at}]' for name in tables)}) / {count}"
    store = f"store(learner, learner.{'q' if by_action else 'values'}, {at}, {mean})"
    is_averaged, is_rated = issubclass(state, _Averaged), issubclass(state, _RateByTable)
    writer = store_entry if by_action else store_value
    store_mean = generated("learner, s, a", store if is_averaged else "pass", store=writer)
    count_update = _count_update if is_rated else generated("learner, s, a, table", "pass")

    may_overflow = is_averaged and issubclass(state, _UsersRule)

    def follow(learner: Any) -> None:
        if may_overflow and rarely(learner.writes == learner.journal_room):
            for s in range(learner.states):
                for a in range(learner.actions if by_action else 1):
                    store_mean(learner, s, a)
        width = learner.actions if by_action else 1
        for slot in range(learner.writes):
            position, written = divmod(learner.journal_places[slot], MOST_TABLES)
            if first <= written < first + count:
                s, a = learner.state, learner.action if by_action else 0
                if rarely(position != s * width + a):  # a division would hold up the next step
                    s, a = divmod(position, width)
                count_update(learner, s, a, written - first)
                store_mean(learner, s, a)

    return follow


def _count_update(learner: _RateByTable, state: int, column: int, which: int) -> None:
    if learner.alpha_schedule == BY_COUNT:
        learner.updates[state, column * learner.rate_count + which] += 1
    learner.rate = learner.rates[which] / learner.rate_count  # that of the mean


def _seeded(call: Any, state: Any) -> Any:
    """Return `call`, made so that a user's function meets the same random numbers if repeated."""
    if not issubclass(state, _UsersRule):
        return call

    def repeatable(learner: _UsersRule) -> Any:
        learner.rng_before = learner.rng
        return call(learner)

    def with_own_generators(learner: _UsersRule) -> Any:
        learner.rng_before = learner.rng
        with learner.users_generators():
            result = call(learner)
        random_bits(learner)
        return result

    return with_own_generators if state.draws_globally else repeatable


def _checked_choice(call: Callable[[Any], Any]) -> Callable[[Any, int], int]:
    def choose_checked(learner: _OwnChoice, state: int) -> int:
        learner.choosing, learner.choosing_for, learner.writes = True, state, 0
        chosen = call(learner)
        if chosen is None or not 0 <= chosen < learner.actions:
            raise NotAnAction
        action = int(chosen)
        if action != chosen or not has_action(learner, state, action):
            raise NotAnAction
        learner.choosing, learner.next_manner = False, SAMPLED
        return action

    return choose_checked
