"""What the engine says to a page of a lesson."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from gridstudio.core.progress import Progress, no_progress
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.teaching.answers import written
from gridstudio.studies.teaching.lesson import Page, Quantity, Question
from gridstudio.studies.teaching.quantities import measure


@dataclass(frozen=True)
class WorkedAnswer:
    answer: float | None
    right_choices: tuple[int, ...]  # several if they tie
    fields: Mapping[str, str]  # the numbers that fill the page's texts in
    values: Mapping[str, float]  # the same, before rounding


def quantities_of(page: Page) -> dict[str, Quantity]:
    """Return the quantities of a page, by the names under which its texts quote them."""
    question, asked = page.question, dict(page.facts)
    if question and question.answer:
        asked["answer"] = question.answer
    for number, choice in enumerate(question.choices if question else (), 1):
        if choice.score:
            asked[f"choice{number}"] = choice.score
    return asked


def solve_page(
    page: Page, progress: Progress = no_progress, compiled: CompiledWorld | None = None
) -> WorkedAnswer:
    """Work out a page's quantities. `compiled` is its world, if that is at hand."""
    question, asked = page.question, quantities_of(page)
    compiled = compiled or (CompiledWorld.of(page.world) if asked else None)
    values = {
        name: measure(quantity, progress, compiled if quantity.world is page.world else None)
        for name, quantity in asked.items()
    }
    return WorkedAnswer(
        values.get("answer"),
        _best_choices(question, values) if question and question.choices else (),
        {name: written(value, asked[name].decimals) for name, value in values.items()},
        values,
    )


def choice_scores(question: Question, values: Mapping[str, float]) -> list[float]:
    """Return a score for each choice. The highest wins."""
    sign = -1 if question.lowest_wins else 1
    return [
        sign * values[f"choice{number}"]
        if choice.near is None
        else -abs(choice.near - values["answer"])
        for number, choice in enumerate(question.choices, 1)
    ]


def _best_choices(question: Question, values: Mapping[str, float]) -> tuple[int, ...]:
    scores = choice_scores(question, values)
    top = max(scores)
    return tuple(
        index for index, score in enumerate(scores) if math.isclose(score, top, abs_tol=2e-6)
    )
