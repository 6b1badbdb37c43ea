"""Estimates that are sums of features times weights. Each action has weights of its own."""

from collections.abc import Iterator, Mapping

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.limits import check_features
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.approximation.approximating import Approximating, Change, Kernels
from gridstudio.engine.approximation.representation import Representation
from gridstudio.engine.approximation.sparse_rows import add_row, row_times
from gridstudio.engine.explaining.lines import Line, Term, Token
from gridstudio.engine.explaining.numbers import SUBSCRIPTS
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.state import index, length, table, widen
from gridstudio.mdp.features import Features, layout_of
from gridstudio.mdp.model import Mdp


def _first_row(learner: "Linear", head: int) -> int:
    return widen(learner.first_columns[head]) if head else 0


def _read(learner: "Linear", head: int, state: int, row: Floats) -> None:
    first = _first_row(learner, head)
    for column in range(len(row)):
        if learner.deterministic or row[column] > -np.inf:
            row[column] = dot(learner, learner.weights[first + column], state)


def dot(learner: "Linear", weights: Floats, state: int) -> float:
    """Return weights · x(state)."""
    return row_times(weights, learner.feature_ids[state], learner.feature_values[state])


def entry_count(learner: "Linear") -> int:
    """Return `Features.active`."""
    return max(learner.id_columns, learner.value_columns)


def entry_at(learner: "Linear", state: int, slot: int) -> tuple[int, float]:
    """Return the feature and the value of one of a state's entries."""
    x = learner.feature_values[state, slot if learner.value_columns > 1 else 0]
    if learner.id_columns > 1:
        return widen(learner.feature_ids[state, slot]), x
    return widen(learner.feature_ids[state, 0]) + slot, x


def _move(learner: "Linear", head: int, state: int, column: int, amount: float) -> None:
    column += _first_row(learner, head)
    add_row(
        learner.weights[column], learner.feature_ids[state], learner.feature_values[state], amount
    )
    learner.moved_states[learner.moves], learner.moved_columns[learner.moves] = state, column
    learner.moved_by[learner.moves] = amount
    learner.moves += 1


def _begin(learner: "Linear") -> None:
    learner.moves = 0


class Linear(Approximating, form_position=99):
    kernels = Kernels(_read, _move, _begin)

    # See `Features`.
    feature_count: int = length()
    id_columns: int = length()
    value_columns: int = length()
    feature_ids: Ints = table(np.uint32, "states", "id_columns", given=True)
    feature_values: Floats = table(np.float64, "states", "value_columns", given=True)
    # A row of weights for each column of each head.
    head_count: int = length()
    weight_rows: int = length()
    first_columns: Ints = table(np.uint32, "head_count", given=True)
    weights: Floats = table(np.float64, "weight_rows", "feature_count", finite=True)
    # The steps that the last update took. There is room for each write and each trace.
    move_room: int = length()
    moves: int = index()
    moved_states: Ints = table(np.uint32, "move_room", used="moves", below="states")
    moved_columns: Ints = table(np.uint32, "move_room", used="moves", below="weight_rows")
    moved_by: Floats = table(np.float64, "move_room", used="moves", finite=True)

    basis: Features

    @classmethod
    def check_parameters(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
        super().check_parameters(mdp, parameters)
        count = Representation.of(parameters).features_in(mdp).count
        check_features(0, count * len(cls.heads()) * mdp.actions)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.basis = basis = self.representation.features_in(mdp)
        self.feature_count = basis.count
        self.id_columns, self.value_columns = basis.ids.shape[1], basis.values.shape[1]
        self.feature_ids, self.feature_values = basis.ids, basis.values
        columns = np.cumsum([0, *map(self.columns_of, self.heads())])
        self.head_count, self.weight_rows = len(columns) - 1, int(columns[-1])
        self.first_columns = columns[:-1]
        self.move_room = self.journal_room + self.pairs

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.moves = 0

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "version", self.read_at.max() <= self.version

    def start(self, mdp: Mdp) -> None:
        super().start(mdp)
        first_weights = layout_of(mdp).first_weights
        is_books = self.representation.features == "book" and first_weights is not None
        if is_books and not self.weights.any():
            for head, name in enumerate(self.heads()):
                if self.declared_tables[name].start is None:
                    self.weights[self._rows_of_head(head)] = first_weights

    def fit_weights(self, mdp: Mdp) -> None:
        for head, name in enumerate(self.heads()):
            columns = getattr(self, name).reshape(self.states, -1).T
            for weights, wanted in zip(
                self.weights[self._rows_of_head(head)], columns, strict=True
            ):
                known = np.flatnonzero(mdp.playing & np.isfinite(wanted))
                weights[:] = 0
                if wanted[known].any():
                    from scipy.sparse.linalg import lsqr

                    matrix = self.basis.matrix()[known]
                    weights[:] = lsqr(matrix, wanted[known], atol=1e-14, btol=1e-14, iter_lim=200)[
                        0
                    ]

    def _rows_of_head(self, head: int) -> slice:
        first = int(self.first_columns[head])
        return slice(first, first + self.columns_of(self.heads()[head]))

    def predict(self, head: int, states: Ints | None) -> Floats:
        return self.basis.times(self.weights[self._rows_of_head(head)].T, states)

    def predict_change(self, head: int, states: Ints | None) -> Floats:
        return self.basis.times(self.weight_change()[self._rows_of_head(head)].T, states)

    def weight_change(self) -> Floats:
        """Return how far the last update moved each of `weights`."""
        change = np.zeros_like(self.weights)
        states, rows = self.rows_in_use("moved_states"), self.rows_in_use("moved_columns")
        steps = self.basis.values[states] * self.rows_in_use("moved_by")[:, None]
        np.add.at(change, (rows[:, None], self.basis.ids_of(states)), steps)
        return change

    def weights_of(self, head: int) -> Floats:
        weights = self.weights[self._rows_of_head(head)]
        is_by_state = len(self.declared_tables[self.heads()[head]].axes) == 1
        copied: Floats = (weights[0] if is_by_state else weights.T).copy()
        return copied

    @property
    def unit_count(self) -> int:
        return self.feature_count

    def units_at(self, units: Ints, states: Ints | None) -> Floats:
        chosen = np.zeros((self.feature_count, len(units)))
        chosen[units, np.arange(len(units))] = 1
        return self.basis.times(chosen, states)

    def lines_of(self, changes: list[Change]) -> Iterator[Line]:
        """Yield the update of one weight for each change: that of the state's largest feature."""
        weights = self.weights - self.weight_change()
        weights[np.abs(weights) < 1e-12 * np.abs(self.weights)] = 0  # what rounding leaves of 0
        for change in changes:
            ids, values = self.basis.ids_of(change.state), self.basis.values_of(change.state)
            largest = (np.abs(values) + 1e-9 * values).round(12)[::-1].argmax()
            feature, x = int(ids[::-1][largest]), float(values[::-1][largest])
            row = weights[self._rows_of_head(change.head)][change.column]
            old = Term(self._symbol(change, feature), float(row[feature]))
            np.add.at(row, ids, change.amount * values)
            place = change.symbol.partition("(")[2].partition(",")[0].rstrip(")")
            by = Term(f"x{subscript(feature)}({place})", x, change.state)
            expression = [old, "+", *_as_factor(change.tokens), "×", by]
            if len(changes) == 1 and self.moves > 1:
                # Other states have traces, and may share this weight.
                now = self.weights[self._rows_of_head(change.head)][change.column, feature]
                if abs(rest := float(now - row[feature])) > 1e-9 * abs(now):
                    expression += ["+", Term(tr("Σ of other traces"), rest)]
                    row[feature] = now
            yield Line(old._replace(value=float(row[feature])), expression)

    def _symbol(self, change: Change, feature: int) -> str:
        letter, _, arguments = change.symbol.partition("(")
        action = arguments.partition(",")[2]
        name = {"V": "w", "Q": "w"}.get(letter, letter if len(letter) == 1 else f"{letter}.w")
        return f"{name}{subscript(feature)}" + (f"({action}" if action else "")


def subscript(feature: int) -> str:
    """Return a feature's number as the book writes it, from 1."""
    return str(feature + 1).translate(SUBSCRIPTS)


def _as_factor(tokens: list[Token]) -> list[Token]:
    """Bracket a sum."""
    depth = 0
    for token in tokens:
        if isinstance(token, str):
            depth += token.endswith(("(", "[")) - (token in (")", "]"))
            if not depth and token in ("+", "−"):
                return ["[", *tokens, "]"]
    return tokens
