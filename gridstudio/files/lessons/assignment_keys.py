"""The keys of a lesson that make it homework: `vary`, `points` and `task`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import parse_whole
from gridstudio.core.text import tr
from gridstudio.files.lessons.quantities import number_in, one_of, read_quantity
from gridstudio.files.safe import at
from gridstudio.files.toml_text import check_keys, field
from gridstudio.studies.teaching.assignments.options import (
    TASK_KINDS,
    VALUED_POLICIES,
    VARIABLES,
    changeable,
)
from gridstudio.studies.teaching.lesson import Condition, LearnerSpec, Task, Text, Vary
from gridstudio.world.edits import World

BOUNDS = ("equals", "at_least", "at_most")
Section = Mapping[str, Any]


def read_points(data: Section) -> float:
    return number_in("points", data.get("points", 1), 0, 1000)


def read_vary(data: Section) -> Vary | None:
    """Return what a lesson or a page lets vary, or None if it does not say."""
    if "vary" not in data:
        return None
    given = data["vary"]
    if not isinstance(given, dict):
        given = dict.fromkeys(map(str, field(data, "vary", list)), True)
    with at("vary"):
        check_keys(given, list(VARIABLES))
        return {name: _range(name, span) for name, span in given.items() if span is not False}


def _range(name: str, span: Any) -> tuple[float, float] | None:
    if span is True:
        return None
    if (bounds := VARIABLES[name].bounds) is None:
        raise InputError(tr("'{key}' must be true or false.", key=name))
    if not (isinstance(span, list) and len(span) == 2):
        raise InputError(tr("'{key}' must be true, or a range such as [0.8, 0.95].", key=name))
    low, high = sorted(number_in(name, end, *bounds) for end in span)
    return low, high


def read_task(
    data: Section, texts: tuple[Text, Text, Text], world: World, learners: Sequence[LearnerSpec]
) -> Task:
    """Return a task. `texts` are its question, hint and explanation."""
    kind = one_of("kind", field(data, "kind", str), list(TASK_KINDS))
    check_keys(data, ("kind", *TASK_KINDS[kind].keys))
    known = list(changeable(kind, world, learners[0]))
    change = [one_of("change", name, known) for name in field(data, "change", list, [])]
    if kind == "settings" and not change:
        raise InputError(tr("Say which settings the student may change, with 'change'."))
    if kind == "log" and not learners[0].algorithm.moves:
        raise InputError(tr("A log needs a learner that moves, and not a planner."))
    return Task(
        kind,
        *texts,
        wants=_conditions(data, world, learners) if "wants" in TASK_KINDS[kind].keys else (),
        change=tuple(dict.fromkeys(change)),
        policy=one_of("policy", data.get("policy", "optimal"), VALUED_POLICIES),
        tolerance=number_in("tolerance", data.get("tolerance", Task.tolerance), 0, 1e15),
        steps=parse_whole("steps", data.get("steps", 10), 1, 10_000),
    )


def _conditions(
    data: Section, world: World, learners: Sequence[LearnerSpec]
) -> tuple[Condition, ...]:
    wants = data.get("wants")
    if not (isinstance(wants, list) and wants and all(isinstance(each, dict) for each in wants)):
        raise InputError(tr("'{key}' must be a list of one or more tables.", key="wants"))
    conditions = []
    for want in wants:
        with at("wants"):
            asked = {key: want[key] for key in want if key not in (*BOUNDS, "above")}
            quantity = read_quantity(asked, world, learners)
            equals, low, high = (
                number_in(key, want[key], -math.inf, math.inf) if key in want else None
                for key in BOUNDS
            )
            if low is not None and high is not None and low > high:
                raise InputError(tr("'at_least' is more than 'at_most'."))
            other = asked | field(want, "above", dict) if "above" in want else None
            above = read_quantity(other, world, learners) if other else None
            conditions.append(Condition(quantity, equals, low, high, above))
    return tuple(conditions)
