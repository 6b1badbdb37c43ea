"""The update that a watched program is expected to make, and what was seen of one."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import DRIFT
from gridstudio.studies.watching.tables import NOT_YET, Row, required_arguments

# α and ε at one moment. An α of NaN stands for any rate.
Rates = tuple[float, float]
# Tables of 32-bit floats lose anything smaller.
TINY = 1e-30


def _best(row: Row, next_action: int, epsilon: float) -> float:
    return max(row)


def _taken(row: Row, next_action: int, epsilon: float) -> float:
    return math.nan if next_action == NO_ACTION else row[next_action]


def _expected(row: Row, next_action: int, epsilon: float) -> float:
    present = [each for each in row if each > -math.inf] or row
    return (1 - epsilon) * max(row) + epsilon * sum(present) / len(present)


class Method(NamedTuple):
    next_value: Callable[[Row, int, float], float]
    symbol: str  # of the next value


METHODS = {
    "q-learning": Method(_best, "max Q(S′,·)"),
    "sarsa": Method(_taken, "Q(S′,A′)"),
    "expected-sarsa": Method(_expected, "Σ π(a|S′) Q(S′,a)"),
    "td0": Method(_best, "V(S′)"),
}


class ProgramStep(NamedTuple):
    """A step that a program took."""

    number: int  # from 1
    episode: int  # from 1
    state: int
    action: int
    reward: float
    next_state: int
    ended: bool
    truncated: bool
    visits: int  # how often this action has been taken here, this time included


class Change(NamedTuple):
    state: int
    action: int  # 0 in a table of V
    old: float
    new: float


class Seen(NamedTuple):
    """A step, with the table before its update and what became of it."""

    step: ProgramStep
    next_action: int  # NO_ACTION if the program did not go on from here
    row: Row
    next_row: Row
    new: float
    # The program may change α and ε before its update or after it, so they are read at both times.
    rates: tuple[Rates, Rates]
    allowed: list[bool] | None = None  # the next actions, if the environment gave a mask
    strays: tuple[Change, ...] = ()  # the other entries that changed
    is_known: bool = True  # False if it read an entry whose initial value was never seen
    best_entry: float = math.nan
    # Where the episode began, and the step before this one, in any episode.
    first_state: int = -1
    earlier: ProgramStep | None = None

    @property
    def column(self) -> int:
        return self.step.action if len(self.row) > 1 else 0

    @property
    def old(self) -> float:
        return self.row[self.column]


class Interpretation(NamedTuple):
    """One way to read a program: which of its two `rates`, and whether it obeys action masks."""

    moment: int
    masked: bool


INTERPRETATIONS = tuple(
    Interpretation(moment, masked) for masked in (False, True) for moment in (0, 1)
)


@dataclass(frozen=True)
class Expectation:
    algorithm: str
    gamma: float

    def next_row(self, seen: Seen, interpretation: Interpretation) -> Row:
        if not (interpretation.masked and seen.allowed) or self.algorithm == "sarsa":
            return seen.next_row
        pairs = zip(seen.next_row, seen.allowed, strict=True)
        return [entry if is_allowed else -math.inf for entry, is_allowed in pairs]

    def next_value(self, seen: Seen, interpretation: Interpretation) -> float:
        """Return the value that the target should use.

        Sarsa's next action is never taken after a cut, so the entry that fits best stands in.
        """
        if seen.step.ended:
            return 0.0
        (alpha, epsilon), row = (
            seen.rates[interpretation.moment],
            self.next_row(seen, interpretation),
        )
        if not (self.algorithm == "sarsa" and seen.next_action == NO_ACTION):
            return METHODS[self.algorithm].next_value(row, seen.next_action, epsilon)
        return min(row, key=lambda value: self._gap(seen, alpha, value))

    def result(self, seen: Seen, interpretation: Interpretation) -> float:
        """Return what the entry should become. With any rate, the nearest that it may."""
        return self._result(
            seen, seen.rates[interpretation.moment][0], self.next_value(seen, interpretation)
        )

    def accepts(self, seen: Seen) -> bool:
        """Whether the step's own entry was rightly updated, or there is no telling."""
        return any(self._accepted(seen))

    def _accepted(self, seen: Seen) -> Iterator[bool]:
        step = seen.step
        for interpretation in INTERPRETATIONS[
            : 4 if seen.allowed else 2 : 1 + (seen.rates[0] == seen.rates[1])
        ]:
            alpha, value = (
                seen.rates[interpretation.moment][0],
                self.next_value(seen, interpretation),
            )
            slack = DRIFT * (abs(seen.old) + abs(step.reward) + abs(value)) + TINY
            if not math.isfinite(slack):
                # The table has overflowed, or the mask was not obeyed.
                yield not interpretation.masked
                continue
            yield self._gap(seen, alpha, value) <= slack
            if self.algorithm == "expected-sarsa" and not step.ended and len(seen.row) > 1:
                # Some books share ε among the other actions alone.
                wider = seen.rates[interpretation.moment][1] * len(seen.row) / (len(seen.row) - 1)
                value = _expected(self.next_row(seen, interpretation), NO_ACTION, wider)
                yield self._gap(seen, alpha, value) <= slack
            if seen.next_action == NO_ACTION and not step.truncated:
                # The program itself stopped here, and may hold the episode to have ended.
                yield self._gap(seen, alpha, 0.0) <= slack

    def _gap(self, seen: Seen, alpha: float, next_value: float) -> float:
        return abs(seen.new - self._result(seen, alpha, next_value))

    def _result(self, seen: Seen, alpha: float, next_value: float) -> float:
        error = seen.step.reward + self.gamma * next_value - seen.old
        if math.isnan(alpha):
            alpha = min(max((seen.new - seen.old) / error, 0), 1) if error else 0
            if seen.new == seen.old and abs(error) > 0.1 * abs(seen.old):
                alpha = 1  # no rate is so small that it would leave no trace
        return seen.old + alpha * error


def rates_reader(alpha: Any, epsilon: Any) -> Rates | Callable[[int, int], Rates]:
    """Return α and ε if they are constant, or else a function of a state and action for them."""
    first, second = _reader("alpha", alpha), _reader("epsilon", epsilon)
    if not (callable(alpha) or callable(epsilon)):
        return first(0, 0), second(0, 0)
    return lambda state, action: (first(state, action), second(state, action))


def _reader(name: str, given: Any) -> Callable[[int, int], float]:
    if not callable(given):
        share = Parameter(name, name, "", 0.0, low=0, high=1)
        constant = math.nan if given is None else share.parse_float(given)
        return lambda state, action: constant
    if (arguments := required_arguments(given)) > 2:
        raise InputError(
            tr("A function for {name} takes nothing, a state, or a state and action.", name=name)
        )

    def read(state: int, action: int) -> float:
        try:
            if not arguments:
                return float(given())
            with np.errstate(all="ignore"):  # 1 / n is read before n is counted, too
                return float(given(*(state, action)[:arguments]))
        except ArithmeticError:
            return math.inf
        except NOT_YET:
            return math.nan
        except (TypeError, ValueError) as error:
            problem = tr(
                "The function for {name} gave no number: {reason}", name=name, reason=error
            )
            raise InputError(problem) from error

    return read
