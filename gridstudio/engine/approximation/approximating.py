"""What all learners have whose estimates come from weights.

A rule still reads and writes tables, but those are now a cache. Before an update, the rows that it
will read are filled from the weights. After it, each change that it made to an entry becomes a
step of the weights along that entry's gradient. So `v[s] += α δ` is w += α δ ∇v(s), and no rule is
written twice. `ticks.py` puts those two stages round an algorithm's tick.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.approximation.representation import Representation
from gridstudio.engine.explaining.lines import Assumption, Line, Term, Token
from gridstudio.engine.journal import overwritten
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import length, number, rarely, setting, table
from gridstudio.mdp.model import Mdp

# Far past any true value, and far short of what squaring it for a plot would overflow.
DIVERGED_AT = 1e50
_MOST_STATES_COUNTED = 20_000


class Kernels(NamedTuple):
    """How a kernel reads and moves estimates. A head is a place in `Approximating.heads`."""

    # (learner, head, state, row) fills the row, but for its entries of minus infinity.
    read: Callable[[Any, int, int, Floats], None]
    # (learner, head, state, column, amount) steps the weights along that entry's gradient.
    move: Callable[[Any, int, int, int, float], None]
    # (learner) is called before the first move of each update.
    begin: Callable[[Any], None]


class Change(NamedTuple):
    """What a rule asked of one entry: to move by `amount`, which `tokens` work out."""

    head: int
    state: int
    column: int
    symbol: str
    tokens: list[Token]
    amount: float


class Approximating(Acting, form_position=99):
    """Its parts come last, so that a rule's own tables keep their numbers in the journal."""

    kernels: ClassVar[Kernels]
    changes_other_entries = True

    # A state's rows hold what the weights give if it was read at their present version.
    version: int = number(1)
    read_at: Ints = table(np.int64, "states")
    rate_scale: float = setting(1.0)
    # The states whose estimates breakpoints watch, with those of V or Q and of a policy.
    watched_count: int = length()
    watched_states: Ints = table(np.uint32, "watched_count", given=True)
    watched_rows: Floats = table(np.float64, "watched_count", 2, "actions", given=True)
    spare_rows: Floats = table(np.float64, 2, "actions", given=True)

    representation: Representation
    mdp: Mdp

    @classmethod
    def heads(cls) -> list[str]:
        """Return the tables that have weights of their own."""
        learned = [name for name, declared in cls.declared_tables.items() if declared.learned]
        return [name for name in learned if not (cls.averaged and name == cls.main_table())]

    @classmethod
    def main_table(cls) -> str:
        return "q" if cls.by_action else "values"

    @classmethod
    def row_code(cls, name: str) -> str:
        """Return the code for a state's entries in a table, as an array."""
        by_action = len(cls.declared_tables[name].axes) == 2
        return f"learner.{name}[state]" if by_action else f"learner.{name}[state, None]"

    def columns_of(self, name: str) -> int:
        return self.actions if len(self.declared_tables[name].axes) == 2 else 1

    @classmethod
    def representation_of(cls, parameters: Mapping[str, Value]) -> Representation:
        return Representation.of(parameters)

    def read_parameters(self, parameters: Mapping[str, Value]) -> None:
        super().read_parameters(parameters)
        self.representation = self.representation_of(parameters)
        self.rate_scale = self.representation.rate_scale

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.mdp = mdp
        self.follow_watch()

    def follow_watch(self) -> None:
        watch, states = vars(self).get("watch", ()), np.zeros(0, int)
        if len(watch) == self.states:  # or else it is about to be made anew
            states = np.flatnonzero(
                (self.watch & (Stop.CHANGED | Stop.REORDERED)) * self.mdp.playing
            )
        self.watched_count = len(states)
        self.watched_states, self.watched_rows = states, np.zeros((len(states), 2, self.actions))

    def start(self, mdp: Mdp) -> None:
        super().start(mdp)
        self.fit_weights(mdp)

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.version += 1

    def before_renumbering(self) -> None:
        super().before_renumbering()
        for name in self.heads():
            getattr(self, name)[:] = self.table_at(name)

    def renumber(self, renumbering: Renumbering) -> None:
        super().renumber(renumbering)
        self.fit_weights(self.mdp)

    # What a representation supplies. `states` may have any shape, and None is all of them.

    def fit_weights(self, mdp: Mdp) -> None:
        """Set the weights anew, to give about what the tables hold."""
        raise NotImplementedError

    def predict(self, head: int, states: Ints | None) -> Floats:
        """Return what the weights give, with a last axis of columns."""
        raise NotImplementedError

    def predict_change(self, head: int, states: Ints | None) -> Floats:
        """Return how far the last update moved `predict`."""
        raise NotImplementedError

    def weights_of(self, head: int) -> Any:
        """Return a copy of the weights, as a user is given them."""
        raise NotImplementedError

    @property
    def unit_count(self) -> int:
        """The number of features, or of hidden units."""
        raise NotImplementedError

    def units_at(self, units: Ints, states: Ints | None) -> Floats:
        """Return these features, or hidden units' outputs, along a last axis."""
        raise NotImplementedError

    def lines_of(self, changes: list[Change]) -> Iterator[Line]:
        """Yield a line for each change, that says how the weights took it."""
        for change in changes:
            yield Line(Term("Δ", change.amount), change.tokens)

    # How the layers above read it.

    @property
    def estimates(self) -> Floats:
        return self.table_at(self.main_table())

    @property
    def cached_estimates(self) -> Floats:
        """The table that the rule reads. Only the rows of the last update are sure to be fresh."""
        cached: Floats = getattr(self, self.main_table())
        return cached

    def estimates_at(self, states: Ints) -> Floats:
        return self.table_at(self.main_table(), states)

    def estimate_of(self, state: int, action: int) -> float:
        return float(self.estimates_at(np.array([state])).item(action if self.by_action else 0))

    @property
    def diverged(self) -> bool:
        return bool(self.stop & Stop.OVERFLOW)

    def table_at(self, name: str, states: Ints | None = None) -> Floats:
        """Return a table's rows as the weights now give them."""
        return self._by_table(self.predict, name, states, -np.inf)

    def weights_for(self, name: str) -> Any:
        """Return a table's weights; for a mean of several tables, a list of theirs."""
        heads = self.heads()
        if name in heads:
            return self.weights_of(heads.index(name))
        return [self.weights_of(heads.index(each)) for each in self.averaged]

    def last_change(self, states: Ints | None = None) -> Floats:
        """Return how far the last update moved these states' estimates. 0 before any."""
        change = self._by_table(self.predict_change, self.main_table(), states, 0.0)
        change[~(self.mdp.playing if states is None else self.mdp.playing[states])] = 0
        return change if self.updated_at else np.zeros_like(change)

    def _by_table(
        self, predict: Callable[..., Floats], name: str, states: Ints | None, missing: float
    ) -> Floats:
        heads = self.heads()
        parts = [name] if name in heads else self.averaged
        first, *others = (predict(heads.index(each), states) for each in parts)
        rows = sum(others, first) / len(parts) if others else first
        if len(self.declared_tables[name].axes) == 1:
            return rows[..., 0]
        if not self.deterministic:
            cached = getattr(self, name)
            rows[(cached if states is None else cached.take(states, axis=0)) == -np.inf] = missing
        return rows

    def rows_of(self, name: str, states: Ints | None = None) -> Floats:
        if self.declared_tables[name].learned:
            return self.table_at(name, states)
        return super().rows_of(name, states)

    def assumptions(self) -> list[Assumption]:
        # The row that the update before read has since been filled anew.
        return [made for made in super().assumptions() if not made.earlier]

    def explained(self, lines: list[Line]) -> list[Line]:
        """Return the rule's lines, with its writes to tables told as steps of the weights."""
        heads, before = self.heads(), overwritten(self)
        places = [at for at, line in enumerate(lines) if line.stored and line.stored[0] in heads]
        changes = [self._change_in(lines[at], before) for at in places]
        lines = list(lines)
        for at, line in zip(places, self.lines_of(changes), strict=True):
            lines[at] = line._replace(remark=lines[at].remark)
        if lines:
            remark = f"{lines[-1].remark} {self.outcome_of_update()}".strip()
            lines[-1] = lines[-1]._replace(remark=remark)
        return lines

    def _change_in(self, line: Line, before: Mapping[tuple[str, int], float]) -> Change:
        assert line.stored
        name, (state, *column) = line.stored
        entry, (first, *rest) = line.result, line.expression
        if isinstance(first, Term) and rest[:1] in (["+"], ["−"]) and _same_entry(first, entry):
            old, tokens = first.value, rest[1:] if rest[0] == "+" else [Term("0", 0.0), *rest]
        else:
            position = state * self.columns_of(name) + sum(column)
            old = before.get((name, position), entry.value)
            tokens = [*line.expression, "−", entry._replace(value=old)]
        head = self.heads().index(name)
        return Change(head, state, sum(column), entry.symbol, tokens, entry.value - old)

    def outcome_of_update(self) -> str:
        if self.diverged:
            return tr("That is too large to go on with: the weights have diverged.")
        now = self.estimate_of(self.updated_state, self.updated_action)
        entry = "Q(S,A)" if self.by_action else "V(S)"
        value = f"{now + 0:.6g}".replace("-", "−")
        if self.states > _MOST_STATES_COUNTED:
            return tr("{entry} is now {value}.", entry=entry, value=value)
        moved = self.last_change().reshape(self.states, -1).any(axis=1)
        return tr(
            "{entry} is now {value}. States whose estimates moved: {count:,}.",
            entry=entry,
            value=value,
            count=np.count_nonzero(moved),
        )


def _same_entry(one: Term, other: Term) -> bool:
    return one.state is not None and (one.state, one.action, one.symbol[0]) == (
        other.state,
        other.action,
        other.symbol[0],
    )


def diverges(learner: Acting, amount: float) -> bool:
    """Whether a step of the weights is too large to take. If so, the run stops."""
    if not rarely(not abs(amount) < DIVERGED_AT):
        return False
    learner.stop |= Stop.OVERFLOW.value
    return True
