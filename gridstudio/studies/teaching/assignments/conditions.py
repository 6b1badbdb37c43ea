"""The conditions of "draw a world" and "find settings": their targets, words and verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.teaching.answers import agrees, rounded, written
from gridstudio.studies.teaching.assignments.changes import (
    Changes,
    changed_world,
    page_with_settings,
    reward_sizes,
)
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.freedom import all_quantities, spread
from gridstudio.studies.teaching.assignments.guards import is_off_the_edge
from gridstudio.studies.teaching.assignments.layouts import (
    can_move_walls,
    moved_walls,
    with_goal_moved,
)
from gridstudio.studies.teaching.assignments.options import changeable
from gridstudio.studies.teaching.lesson import Condition, Page, Quantity
from gridstudio.studies.teaching.quantities import measure
from gridstudio.studies.teaching.quantity_words import in_words
from gridstudio.world.cells import map_rows
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

_ATTEMPTS = 60
_SLACK = 2e-6  # twice the solver's error


class Targets(NamedTuple):
    """The numbers for a task's open conditions, and something that reaches them."""

    numbers: tuple[float, ...] = ()
    example: str = ""  # as a student would type it in a form; empty for a table MDP


def has_open_conditions(page: Page) -> bool:
    return bool(page.task and any(each.is_open for each in page.task.wants))


def with_targets(page: Page, numbers: Sequence[float]) -> Page:
    if not (page.task and numbers):
        return page
    left = iter(numbers)
    wants = (replace(each, equals=next(left)) if each.is_open else each for each in page.task.wants)
    return replace(page, task=replace(page.task, wants=tuple(wants)))


def draw_targets(page: Page, draws: Draws, progress: Progress) -> Targets:
    """Return targets that a hidden example reaches, and that the untouched page misses."""
    for attempt in range(_ATTEMPTS):
        progress(None)
        try:
            example, text = _example(page, draws.of(attempt))
            assert example.task
            asked = [each.quantity for each in example.task.wants if each.is_open]
            values = [(measure(each, progress), each.decimals) for each in asked]
        except InputError:
            continue
        numbers = tuple(float(rounded(*each)) for each in values)
        # A target of 0 is met by any world that pays nothing.
        if not (all(numbers) and all(is_off_the_edge(*each) for each in values)):
            continue
        solves = not unmet(with_targets(example, numbers), progress)
        if solves and unmet(with_targets(page, numbers), progress):
            return Targets(numbers, text)
    raise InputError(
        tr(
            "No target could be found that a change reaches. Give the condition 'equals', "
            "'at_least', 'at_most' or 'above'."
        )
    )


def unmet(page: Page, progress: Progress) -> list[str]:
    """Return a sentence for each condition that the page's world and learners do not meet."""
    assert page.task
    compiled, problems = CompiledWorld.of(page.world), []

    def value_of(quantity: Quantity) -> float:
        return measure(quantity, progress, compiled if quantity.world is page.world else None)

    for condition in page.task.wants:
        wanted, decimals = condition_in_words(condition), condition.quantity.decimals
        try:
            value = value_of(condition.quantity)
            other = value_of(condition.above) if condition.above else None
        except InputError as error:
            problems.append(f"{wanted} {error}")
            continue
        if not _holds(condition, value, other):
            found = [written(each, decimals + 1) for each in (value, other) if each is not None]
            problems.append(f"{wanted} {tr('Yours: {value}.', value=' / '.join(found))}")
    return problems


def condition_in_words(condition: Condition) -> str:
    quantity, parts = condition.quantity, []
    if condition.equals is not None:
        parts.append(
            f"≈ {written(condition.equals, 9)} (± {written(0.5 / 10**quantity.decimals, 10)})"
        )
    if condition.at_least is not None:
        parts.append(f"≥ {written(condition.at_least, 9)}")
    if condition.at_most is not None:
        parts.append(f"≤ {written(condition.at_most, 9)}")
    if condition.above:
        parts.append(f"> {in_words(condition.above)}")
    return tr("Wanted: {quantity} {bounds}.", quantity=in_words(quantity), bounds=", ".join(parts))


def settings_as_text(settings: Mapping[str, Value]) -> str:
    return "; ".join(
        f"{name}={'unset' if value is None else str(value).lower().removesuffix('.0')}"
        for name, value in settings.items()
    )


def _holds(condition: Condition, value: float, other: float | None) -> bool:
    equals, low, high = condition.equals, condition.at_least, condition.at_most
    return (
        (equals is None or agrees(equals, value, condition.quantity.decimals))
        and (low is None or value >= low - _SLACK)
        and (high is None or value <= high + _SLACK)
        and (other is None or value > other + _SLACK)
    )


def _example(page: Page, draws: Draws) -> tuple[Page, str]:
    """Return the page as a student might hand it in, and that answer as text."""
    task, learner = page.task, page.learners[0]
    assert task
    if task.kind == "world":
        world = _other_world(page, draws)
        text = "/".join(map_rows(world.cells)) if isinstance(world, GridWorld) else ""
        return page_with_settings(page, {}, world), text
    now = page.world.rules.as_dict() | dict(learner.parameters)
    offered = changeable(task.kind, page.world, learner)
    settings = {name: draws.choice(_values(offered[name], now[name])) for name in task.change}
    return page_with_settings(page, settings, page.world), settings_as_text(settings)


def _other_world(page: Page, draws: Draws) -> World:
    world = page.world
    if not isinstance(world, GridWorld):
        sizes = reward_sizes(world)[-3:]
        pairs = tuple((size, draws.choice(spread(size / 2, 2.5 * size))) for size in sizes)
        return changed_world(world, Changes(rewards=pairs))
    kept = {
        state
        for each in all_quantities(page)
        for state in (each.state, each.to)
        if state is not None
    }
    moved = with_goal_moved(world, kept, draws)
    walls = moved_walls(moved, kept, draws) if can_move_walls(moved) else ()
    return changed_world(moved, Changes(layout=walls))


def _values(parameter: Parameter, now: Value) -> Sequence[Value]:
    if parameter.kind is bool or parameter.kind is str:
        return list(parameter.choices) or [False, True]
    if parameter.low >= 0 and parameter.high == 1:
        return spread(0.05, 0.95)
    size = float(now or (-1 if parameter.low < 0 else 4))
    low, high = sorted((size / 4, size * 3))
    values = spread(*(min(max(end, parameter.low), parameter.high) for end in (low, high)))
    return sorted({round(value) for value in values}) if parameter.kind is int else values
