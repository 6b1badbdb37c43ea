"""One declaration per setting. Forms, flags, files and help are all made from it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.numbers import AmbiguousNumber, parse_number
from gridstudio.core.text import did_you_mean, tr

Value = bool | int | float | str | None

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_UNSET = ("", "none", "unset")
_MOST_SIZES = 8
_NO_PRACTICAL_LIMIT = 1e12  # a bound above this would only puzzle whoever reads it


@dataclass(frozen=True)
class Parameter:
    """A setting of a world or an algorithm. Its type is that of its default (float for None).

    Text with no `choices` is a list of sizes, such as "64x64", each from `low` to `high`.
    `label`, `help` and the values of `choices` are English, to be passed to `tr`.
    """

    name: str
    label: str
    help: str
    default: Value
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)
    optional: bool = False
    advanced: bool = False
    # It matters only while the named parameter has one of these values.
    only_with: tuple[str, tuple[Value, ...]] | None = None
    # The kind of table that one of its choices stands for.
    given: type[GivenTable] | None = None
    zero_is_automatic: bool = False  # if so, 0 leaves the number to be worked out

    @property
    def kind(self) -> type:
        return float if self.default is None else type(self.default)

    def matters(self, values: Mapping[str, Value]) -> bool:
        if self.only_with is None:
            return True
        name, wanted = self.only_with
        return name not in values or values[name] in wanted

    def parse(self, given: Any) -> Value:
        """Return `given`, typed by a person or passed by a program, as a valid value."""
        if self.given and isinstance(given, str):
            if type(given) is self.given:
                return given
            if given.startswith(f"{self.given.word} "):
                return self.given.from_stored(given)
        word = str(given).strip().lower()
        if self.optional and word in _UNSET:
            return None
        if self.kind is bool:
            return _TRUTH[self._one_of(word, _TRUTH)]
        if self.kind is str:
            return self._one_of(word, self.choices) if self.choices else self._sizes(word)
        return self._number(word)

    def parse_float(self, given: Any) -> float:
        """Return `parse(given)` as a float, for a number that is not optional."""
        return float(self._number(str(given).strip().lower()))

    def parse_int(self, given: Any) -> int:
        """Return `parse(given)` as an int, for a whole number that is not optional."""
        return int(self._number(str(given).strip().lower()))

    def _one_of(self, word: str, known: Iterable[str]) -> str:
        if word not in known:
            problem = tr("{name} cannot be '{value}'.", name=self.name, value=word)
            raise InputError(f"{problem} {did_you_mean(word, list(known))}")
        return word

    def _sizes(self, word: str) -> str:
        sizes = re.findall(r"[^][\sx×*,，、;()]+", word)
        if not 0 < len(sizes) <= _MOST_SIZES:
            raise InputError(
                tr(
                    "{name} must be from 1 to {most} sizes, as in 64x64.",
                    name=self.name,
                    most=_MOST_SIZES,
                )
            )
        return "x".join(str(replace(self, default=0).parse_int(size)) for size in sizes)

    def _number(self, word: str) -> float | int:
        try:
            number = parse_number(word)
        except AmbiguousNumber as error:
            raise InputError(f"{self.name}: {error}") from None
        except InputError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(
                tr("{name} must be a number, not '{value}'.", name=self.name, value=word)
            )
        if number < self.low and self.high > _NO_PRACTICAL_LIMIT:
            raise InputError(
                tr(
                    "{name} must be at least {low:.12g}, not {value}.",
                    name=self.name,
                    low=self.low,
                    value=word,
                )
            )
        if number > self.high > _NO_PRACTICAL_LIMIT:
            raise InputError(
                tr("{name} cannot be as large as {value}.", name=self.name, value=word)
            )
        if not self.low <= number <= self.high:
            raise InputError(
                tr(
                    "{name} must be from {low:.12g} to {high:.12g}, not {value}.",
                    name=self.name,
                    low=self.low,
                    high=self.high,
                    value=word,
                )
            )
        if self.kind is float:
            return number
        if not number.is_integer():
            raise InputError(
                tr("{name} must be a whole number, not {value}.", name=self.name, value=word)
            )
        return int(word) if word.isdecimal() else int(number)  # a float has only 53 bits


def sizes_of(value: Value) -> tuple[int, ...]:
    """Return the numbers in a list of sizes, such as "64x64"."""
    return tuple(map(int, str(value).split("x")))


def parse_whole(name: str, given: Any, low: float, high: float) -> int:
    """Return `given` as a whole number from `low` to `high`. An error calls it `name`."""
    return Parameter(name, "", "", 0, low, high).parse_int(given)


def parse_all(
    declared: Iterable[Parameter], given: Mapping[str, Any], owner: str
) -> dict[str, Value]:
    """Return the `given` settings, validated. `owner` names whose they are, for the error."""
    by_name = {parameter.name: parameter for parameter in declared}
    parsed = {}
    for key, value in given.items():
        # Python callers write lambda_, since lambda is a keyword.
        name = key.strip().lower().replace("-", "_").rstrip("_")
        if name not in by_name:
            problem = tr("{owner} has no setting '{name}'.", owner=owner, name=key)
            # Any less, and another algorithm's setting would pass for a slip of the finger.
            hint = did_you_mean(name, list(by_name), likeness=0.66)
            raise InputError(f"{problem} {hint}" if by_name else problem)
        parsed[name] = by_name[name].parse(value)
    return parsed


def with_variants(declared: Sequence[Parameter], chosen: Mapping[str, Value]) -> dict[str, Value]:
    """Return every value: `chosen`, or the default. A variant's own setting chooses the variant."""
    values = {parameter.name: parameter.default for parameter in declared} | dict(chosen)
    for parameter in declared:
        if parameter.name in chosen and parameter.only_with and not parameter.matters(values):
            variant, wanted = parameter.only_with
            values[variant] = chosen.get(variant, wanted[0])
    return values
