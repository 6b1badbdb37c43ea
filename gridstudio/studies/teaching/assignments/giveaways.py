"""The facts on one page that are the answer to a question, perhaps on another."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridstudio.core.numbers import parse_number
from gridstudio.studies.teaching.answers import agrees
from gridstudio.studies.teaching.assignments.freedom import shown_prose
from gridstudio.studies.teaching.assignments.records import Variant, question_names
from gridstudio.studies.teaching.lesson import FIELD, Page, Quantity


class Giveaway(NamedTuple):
    fact: str
    question: int  # from 1
    is_meant: bool  # whether the fact is that very quantity, and not another with its value


def shown_facts(page: Page) -> list[str]:
    """Return the names of the facts that a student reads before answering."""
    quoted = FIELD.findall(" ".join(shown_prose(page))) if page.facts else []
    return [name for name in page.facts if name in quoted]


def giveaways(pages: Sequence[Page], variants: Sequence[Variant], index: int) -> Iterator[Giveaway]:
    """Yield the answers that a page of this student's would print."""
    for name in shown_facts(pages[index]):
        fact, shown = pages[index].facts[name], variants[index].fields[name]
        # A number of many digits is no coincidence, whatever quantity it comes from.
        is_telling = len(re.sub(r"\D", "", shown).strip("0")) > 2
        for number, other in enumerate(question_names(pages).values(), 1):
            question, variant = pages[other].question, variants[other]
            if question and question.answer and variant.answer is not None:
                decimals = min(fact.decimals, variant.decimals)
                is_meant = _entry(fact) == _entry(question.answer)
                fits = agrees(round(parse_number(shown), decimals), variant.answer, decimals)
                if fits and (is_meant or (is_telling and not variant.order)):
                    yield Giveaway(name, number, is_meant)


def _entry(quantity: Quantity) -> object:
    return quantity.kind, quantity.state, quantity.action, quantity.actions, quantity.to
