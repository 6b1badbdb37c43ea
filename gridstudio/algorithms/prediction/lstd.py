"""Least-squares TD."""

from collections.abc import Iterator, Mapping

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import LimitError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.approximating import diverges
from gridstudio.engine.approximation.linear import Linear, dot, entry_at, entry_count, subscript
from gridstudio.engine.approximation.noticing import noticing
from gridstudio.engine.approximation.representation import Representable, Representation
from gridstudio.engine.approximation.ticks import reader_of
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line, Term, Token
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.off_policy import OffPolicy, follow_behaviour
from gridstudio.engine.parts.tables import StateValues, begin_update
from gridstudio.engine.parts.watching import notice_error
from gridstudio.engine.state import number, parameter, table
from gridstudio.mdp.model import Mdp

MOST_FEATURES = 2048


@equation(writes=False)
def lstd(v: Floats, s: int, r: float, s2: int, done: bool, gamma: float) -> float:
    """Sutton & Barto, section 9.8. `solve_again` moves the weights by this error."""
    target = r if done else r + gamma * v[s2]
    delta: float = target - v[s]
    return delta


class LeastSquares(Linear, StateValues, form_position=4):
    regularisation: float = parameter(
        Parameter(
            "regularisation",
            later("Regularisation"),
            later("A begins as this times the identity. The larger, the calmer the first steps."),
            0.01,
            low=1e-9,
            high=1e6,
            advanced=True,
        )
    )
    # The transpose of A⁻¹, so that a feature's part of the gain is a row.
    inverse: Floats = table(np.float64, "feature_count", "feature_count", finite=True)
    # The last update added `gains` times `error` to the weights.
    gains: Floats = table(np.float64, "feature_count", finite=True)
    error: float = number(0.0)

    @classmethod
    def check_parameters(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
        super().check_parameters(mdp, parameters)
        if (count := Representation.of(parameters).features_in(mdp).count) > MOST_FEATURES:
            raise LimitError(
                tr(
                    "LSTD would have {count:,} features; the limit is {limit:,}. Choose a "
                    "representation with fewer, such as groups.",
                    count=count,
                    limit=MOST_FEATURES,
                )
            )

    def fit_weights(self, mdp: Mdp) -> None:
        super().fit_weights(mdp)
        self.inverse[:] = 0

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        new = np.flatnonzero(~self.inverse.any(axis=1))
        self.inverse[new, new] = 1 / self.regularisation

    def weight_change(self) -> Floats:
        return self.gains[None] * self.error

    def explained(self, lines: list[Line]) -> list[Line]:
        return super().explained([*lines, *self._largest_step()] if lines else [])

    def _largest_step(self) -> Iterator[Line]:
        feature = int(np.abs(self.gains).argmax())
        gain, new = float(self.gains[feature]), float(self.weights[0, feature])
        old = Term(f"w{subscript(feature)}", new - gain * self.error)
        step: list[Token] = [Term(f"k{subscript(feature)}", gain), "×", Term("δ", self.error)]
        yield Line(old._replace(value=new), [old, "+", *step])


class Lstd(Representable, OffPolicy, LeastSquares):
    pass


_read_state = reader_of(Lstd)


def tick(learner: Lstd) -> None:
    follow_behaviour(learner)
    _read_state(learner, learner.state)
    _read_state(learner, learner.next_state)
    begin_update(learner, learner.state, NO_ACTION, learner.values[learner.state], 1.0)
    solve_again(learner, lstd(learner))


def solve_again(learner: Lstd, delta: float) -> None:
    """Add ρ x (x − γx′)ᵀ to A, by Sherman and Morrison's formula, and keep w = A⁻¹b."""
    s, s2, gains, inverse = learner.state, learner.next_state, learner.gains, learner.inverse
    gamma = 0.0 if learner.ended else learner.gamma
    _fill_gains(learner)  # ρ A⁻¹x
    size = 1 + dot(learner, gains, s) - gamma * dot(learner, gains, s2)
    notice_error(learner, delta)
    if diverges(learner, delta / size) or diverges(learner, 1 / size):
        learner.error = 0.0
        return
    for i in range(learner.feature_count):
        gains[i] /= size
        learner.weights[0, i] += gains[i] * delta
    for row in inverse:
        along = dot(learner, row, s) - gamma * dot(learner, row, s2)
        if along:
            for i in range(learner.feature_count):
                row[i] -= along * gains[i]
    learner.error, learner.new = delta, dot(learner, learner.weights[0], s)
    learner.version += 1


def _fill_gains(learner: Lstd) -> None:
    for i in range(learner.feature_count):
        learner.gains[i] = 0.0
    for slot in range(entry_count(learner)):
        feature, value = entry_at(learner, learner.state, slot)
        x = learner.rho * value
        if x:
            row = learner.inverse[feature]
            for i in range(learner.feature_count):
                learner.gains[i] += x * row[i]


ALGORITHM = Algorithm(
    name="lstd",
    title=later("Least-squares TD (LSTD)"),
    family=Family.PREDICTION,
    summary=later("Solves for the weights where TD would settle on the steps so far. It has no α."),
    formula="δ = R + γ V(S′) − V(S);  A ← A + ρ x (x − γ x′)ᵀ;  k = ρ A⁻¹ x;  w ← w + k δ",
    state=Lstd,
    tick=noticing(tick, Lstd),
    equation=lstd,
    converges_to=ConvergesTo.GIVEN_POLICY,
    defaults={"behaviour": "same"},
)
