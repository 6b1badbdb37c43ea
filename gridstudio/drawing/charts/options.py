"""What a user can choose about an experiment's plots, and reading it from what they typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, parse_whole
from gridstudio.core.signatures import refusal
from gridstudio.core.text import did_you_mean, first_few, tr
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.report import label, world_axes
from gridstudio.studies.experiments.worlds import rules_of

Limits = tuple[float | None, float | None]  # None leaves an end to fit the curves
LONGEST_TITLE = 120
OWN_PARAMETER = "each"  # plots each line against the parameter that varies along it
_AUTOMATIC = ("", "auto", "none")
_FARTHEST = 1e100


class Ranges(NamedTuple):
    x: Limits = (None, None)
    y: Limits = (None, None)


@dataclass(frozen=True)
class PlotOptions:
    smooth: int | None = None  # episodes or steps in the moving average; None chooses
    hidden: frozenset[int] = frozenset()  # variants
    added: frozenset[int] = frozenset()  # variants to show, though a crowd leaves them out
    ranges: Mapping[str, Ranges] = field(default_factory=dict)  # by chart
    against: str = ""  # the x axis of scores; by default, what has the most values
    title: str | None = None  # None is the world's name, or the book's figure's
    size: str = "standard"
    language: str | None = None


def parse_smooth(given: Any) -> int | None:
    if str(given).strip().lower() in ("", "auto") or given is None:
        return None
    return max(parse_whole("smooth", given, 0, 10**15), 1)


def axes_of(plan: Plan) -> list[str]:
    """Return what the scores can be plotted against."""
    own = [OWN_PARAMETER] if len(plan.varied) > 1 else []
    return list(dict.fromkeys([*world_axes(plan), *plan.varied, *own]))


def parse_against(plan: Plan, given: Any) -> str:
    name = "" if given is None else str(given).strip().lower().replace("-", "_").rstrip("_")
    if name and name not in axes_of(plan):
        problem = tr("This experiment does not vary '{name}'.", name=given)
        raise InputError(
            f"{problem} {did_you_mean(name, axes_of(plan))}" if axes_of(plan) else problem
        )
    return name


def parse_title(given: Any) -> str:
    if not isinstance(given, str):
        raise refusal("title", tr("text"), given)
    title = " ".join(given.encode(errors="replace").decode().split())
    if len(title) > LONGEST_TITLE:
        raise InputError(tr("A title may have {most} characters.", most=LONGEST_TITLE))
    return title


def parse_limits(name: str, given: Any) -> Limits:
    """Return the two ends of an axis. Either may be None, or "auto"."""
    if given is None:
        return None, None
    ends = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(ends) != 2:
        raise InputError(tr("{name} needs two numbers: from, and to.", name=name))
    number = Parameter(name, "", "", 0.0, -_FARTHEST, _FARTHEST)
    low, high = (
        None if str(end).strip().lower() in _AUTOMATIC else number.parse_float(end) for end in ends
    )
    if low is not None and high is not None and high - low <= max(1e-9 * abs(high), 1 / _FARTHEST):
        raise InputError(tr("{name} must go from a smaller number to a larger one.", name=name))
    return low, high


def parse_hidden(plan: Plan, given: str | int | Sequence[str | int]) -> frozenset[int]:
    """Return the variants that these name: by label, row from 1, algorithm, or "alpha=0.5"."""
    hidden: set[int] = set()
    for typed in map(str, given if isinstance(given, list | tuple | set | range) else [given]):
        named = [at for at, each in enumerate(plan.variants) if _names(plan, at, each, typed)]
        if not named:
            rows = (f"{at} ({label(plan, each)})" for at, each in enumerate(plan.variants, 1))
            problem = tr("There is no curve '{name}' to hide.", name=typed)
            raise InputError(f"{problem} {tr('Choose from: {names}.', names=first_few(rows))}")
        hidden.update(named)
    if len(hidden) == len(plan.variants):
        raise InputError(tr("That hides every curve."))
    return frozenset(hidden)


def _names(plan: Plan, index: int, variant: Variant, typed: str) -> bool:
    wanted, own = _plain(typed), _plain(label(plan, variant))
    if wanted in (own, str(index + 1)):
        return True
    words = [*own.split(","), _plain(plan.names[variant.algorithm])]
    return all(word in words or _is_set(plan, variant, word) for word in re.split("[,，]", wanted))


def _is_set(plan: Plan, variant: Variant, word: str) -> bool:
    typed, _, value = word.partition("=")
    for name, held in variant.in_effect.items():
        if name.lower() == typed.replace("-", "_"):
            with suppress(InputError):
                return plan.declared[name].parse(value) == held
    compiled, settings = plan.worlds[variant.world]
    if (name := typed.replace("-", "_")) in settings:
        rules = {each.name: each for each in rules_of(compiled.world)}
        with suppress(InputError):
            if name in rules:
                return rules[name].parse(value) == settings[name]
        return value == _plain(str(settings[name]))
    return False


def _plain(text: str) -> str:
    return "".join(text.lower().split())
