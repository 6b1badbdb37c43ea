"""What the engine says to a page of a lesson."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from gridstudio.core.progress import Progress, no_progress
from gridstudio.studies.teaching.answers import written
from gridstudio.studies.teaching.lesson import Page, Question
from gridstudio.studies.teaching.quantities import measure


@dataclass(frozen=True)
class WorkedAnswer:
    answer: float | None
    right_choices: tuple[int, ...]  # several if they tie
    fields: Mapping[str, str]  # the numbers that fill the page's texts in


def solve_page(page: Page, progress: Progress = no_progress) -> WorkedAnswer:
    question, asked = page.question, dict(page.facts)
    if question and question.answer:
        asked["answer"] = question.answer
    for number, choice in enumerate(question.choices if question else (), 1):
        if choice.score:
            asked[f"choice{number}"] = choice.score
    values = {name: measure(quantity, progress) for name, quantity in asked.items()}
    return WorkedAnswer(
        values.get("answer"),
        _best_choices(question, values) if question and question.choices else (),
        {name: written(value, asked[name].decimals) for name, value in values.items()},
    )


def _best_choices(question: Question, values: Mapping[str, float]) -> tuple[int, ...]:
    sign = -1 if question.lowest_wins else 1
    scores = [
        sign * values[f"choice{number}"]
        if choice.near is None
        else -abs(choice.near - values["answer"])
        for number, choice in enumerate(question.choices, 1)
    ]
    top = max(scores)
    return tuple(
        index for index, score in enumerate(scores) if math.isclose(score, top, abs_tol=2e-6)
    )
