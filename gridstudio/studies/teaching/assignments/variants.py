"""Each student's variant of a lesson, with its answers.

A variant depends on the lesson and the student's id alone, so never on who else is in the class.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gridstudio.core.errors import InputError, at
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.studies.teaching.answers import in_full, rounded
from gridstudio.studies.teaching.assignments import quotes
from gridstudio.studies.teaching.assignments.changes import Changes, changed_page, same_map
from gridstudio.studies.teaching.assignments.conditions import (
    draw_targets,
    has_open_conditions,
    unmet,
)
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.freedom import (
    FULL_ATTEMPTS,
    Freedom,
    freedom_of,
    shown_prose,
)
from gridstudio.studies.teaching.assignments.giveaways import giveaways, shown_facts
from gridstudio.studies.teaching.assignments.guards import Worked, with_decimals
from gridstudio.studies.teaching.assignments.records import Variant, asks, question_names
from gridstudio.studies.teaching.lesson import Lesson, Page, Question
from gridstudio.studies.teaching.marking import quantities_of, solve_page
from gridstudio.studies.teaching.quantities import needs_run

_ATTEMPTS, _REDRAWS = 40, 2
# Unless the teacher asks for it, a page that is more work than this is worked out only once.
_MOST_EFFORT, _MOST_EFFORT_FOR_CHOICES = 1_000_000, 100_000
_COUNTS = ("states", "nonterminal", "area", "nonzero", "episodes", "mean_steps")
_REFERS_TO_OTHERS = re.compile(r"\b(above|these|both|neither)\b|以上|上述|两者", re.IGNORECASE)
_NAMES_LETTERS = re.compile(
    r"\A[A-F]\Z|\b[A-F](?:,| and| or| nor) [A-F]\b|[A-F] ?[和与或、] ?[A-F]"
)


class PageVariants:
    """Draws variants of one question, and of the pages that lead up to it."""

    def __init__(self, pages: Sequence[Page], scene: Sequence[Page], progress: Progress) -> None:
        self.pages, self._progress = pages, progress
        whole = Worked(pages[-1], progress)
        self._lesson = whole.without_facts(_unseen_runs(pages[-1]))
        self._tried: dict[Changes, list[Variant] | None] = {}
        self.unvaried = self._variants(whole, Changes())
        self._decimals = self._finer_decimals()
        self.freedom = self._freedom(scene)
        # Trying a stranger first spares each student a search that cannot succeed.
        if self.freedom and not any(self._search(Draws(n), 0)[0] for n in range(2)):
            self.freedom = Freedom(pages[-1].world, reasons=self.freedom.reasons)
        if not (self.freedom or self.freedom.reasons or pages[-1].vary == {}):
            reason = tr("No change was found that gives another answer and keeps its text true.")
            self.freedom.reasons.append(reason)

    def warnings(self) -> list[str]:
        """Return what the teacher should know of the page as the lesson has it."""
        page, lesson, found = self.pages[-1], self._lesson, []
        if page.task and page.task.wants and not has_open_conditions(page):
            if not unmet(page, self._progress):
                found.append(tr("The page meets its own conditions before anything is changed."))
        elif page.question and not self.freedom:
            if len(lesson.solution.right_choices) > 1:
                found.append(tr("Several choices tie, and each of them counts as right."))
            if not lesson.is_portable:
                found.append(
                    tr(
                        "Its run turns on how exp or log is rounded, so a student on another "
                        "system may see another answer. Ask about a shorter run, or many."
                    )
                )
        return found

    def draw(self, draws: Draws, number: int, first: int) -> tuple[list[Variant], int]:
        """Return a student's variant of each page, and the attempt that gave it.

        It begins with attempt `first`, so that the student's numbers stay from page to page.
        """
        found, attempt = self._search(draws, first) if self.freedom else (None, first)
        *leading, last = found or self.unvaried
        page = self.pages[-1]
        if page.question and page.question.choices:
            last = replace(last, order=_shuffled(page.question, draws.of("order", number)))
        if has_open_conditions(page):
            own = changed_page(page, last.changes)
            targets, example = draw_targets(own, draws.of("targets", number), self._progress)
            last = replace(last, targets=targets, example=example)
        return [*leading, last], attempt

    def _freedom(self, scene: Sequence[Page]) -> Freedom:
        page, reason = self.pages[-1], ""
        choices = page.question.choices if page.question else ()
        most = _MOST_EFFORT_FOR_CHOICES if choices else _MOST_EFFORT
        if not asks(page) or page.vary == {}:
            return Freedom(page.world)
        if any(choice.near is not None for choice in choices):
            reason = tr("Its choices stand for the numbers of this very world.")
        elif page.vary is None and page.task and not all(c.is_open for c in page.task.wants):
            reason = tr("Its conditions might be impossible to meet with other numbers.")
        elif page.vary is None and self._lesson.effort > most:
            reason = tr("Its answer takes long to work out. With 'vary', it varies even so.")
        if reason:
            return Freedom(page.world, reasons=[reason])
        return freedom_of([*self.pages[:-1], self._lesson.page], scene)

    def _finer_decimals(self) -> dict[str, int]:
        """Where the lesson's number is exact with few decimals, a variant's needs more."""
        page, values = self._lesson.page, self._lesson.solution.values
        may_change = not any(map(quotes.names_precision, shown_prose(page)))
        return {
            name: max(each.decimals, 2) if name == "answer" else each.decimals + 2
            for name, each in quantities_of(page).items()
            if (may_change or name != "answer")
            and (each.kind not in _COUNTS and each.runs == 1)
            and rounded(values[name], each.decimals + 4) == rounded(values[name], each.decimals)
        }

    def _search(self, draws: Draws, first: int) -> tuple[list[Variant] | None, int]:
        for attempt in dict.fromkeys([first, *range(_ATTEMPTS)]):
            if found := self.attempt(draws, attempt):
                return found, attempt
        return None, first

    def attempt(self, draws: Draws, attempt: int) -> list[Variant] | None:
        """Return the variants that one attempt gives, if they will do."""
        self._progress(None)
        changes = self.freedom.draw(draws, attempt)
        if changes is None or changes == Changes():
            return None
        if changes not in self._tried:
            try:
                self._tried[changes] = self._try(changes)
            except InputError:  # such as a value that is not finite
                self._tried[changes] = None
        return self._tried[changes]

    def _try(self, changes: Changes) -> list[Variant] | None:
        lesson = self._lesson
        page = with_decimals(changed_page(lesson.page, changes), self._decimals)
        worked = Worked(page, self._progress)
        question, solution, usual = page.question, worked.solution, lesson.solution
        if question and question.choices:
            # Replies and later pages build on the lesson's own right choice.
            if page.vary is None and solution.right_choices != usual.right_choices:
                return None
        elif question and question.answer:
            assert usual.answer is not None
            dull = ("0", usual.fields["answer"], in_full(usual.answer, question.answer.decimals))
            if solution.fields["answer"] in dull:
                return None
            if self.freedom.signed and (solution.answer or 0) * usual.answer < 0:
                return None
        if not (
            worked.is_clear and worked.keeps_sense_of(lesson, self.freedom, bool(changes.layout))
        ):
            return None
        return self._variants(worked, changes) if worked.is_portable else None

    def _variants(self, worked: Worked, changes: Changes) -> list[Variant]:
        leading = (
            solve_page(changed_page(page, changes), self._progress) for page in self.pages[:-1]
        )
        question, solution = worked.page.question, worked.solution
        last = Variant(changes, dict(solution.fields), right=solution.right_choices)
        if question and question.answer and solution.answer is not None:
            decimals = question.answer.decimals
            answer = float(rounded(solution.answer, decimals + 4))
            last = replace(last, answer=answer, decimals=decimals)
        return [*(Variant(changes, dict(each.fields)) for each in leading), last]


class LessonVariants:
    """Draws each student's variant of a whole lesson. Another `seed` gives other variants."""

    def __init__(self, lesson: Lesson, seed: int = 0, progress: Progress = no_progress) -> None:
        if not question_names(lesson.pages):
            raise InputError(tr("The lesson asks nothing, so there would be nothing to mark."))
        self._draws = Draws(*(lesson.title[code] for code in sorted(lesson.title)[:1]), seed)
        self._pages = lesson.pages
        self.groups: list[PageVariants] = []
        group: list[Page] = []
        for number, page in enumerate(lesson.pages, 1):
            group.append(page)
            after = lesson.pages[number : number + 1]
            if asks(page) or not (after and _same_setup(page, after[0])):
                scene = [each for each in lesson.pages if same_map(each, page)]
                with at(tr("page {number}", number=number)):
                    self.groups.append(PageVariants(group, scene, progress))
                group = []

    @property
    def usual(self) -> tuple[Variant, ...]:
        """Each page as the lesson has it."""
        return tuple(variant for group in self.groups for variant in group.unvaried)

    def of(self, student: str) -> tuple[Variant, ...]:
        """Return a student's variant of each page."""
        variants: list[Variant] = []
        draws, attempt = self._draws.of(student), 0
        for index, group in enumerate(self.groups):
            number = len(variants) + len(group.pages)
            if not (index and same_map(self.groups[index - 1].pages[-1], group.pages[-1])):
                attempt = _shared_attempt(self.groups[index:], draws, attempt)
            with at(tr("page {number}", number=number)):
                drawn, attempt = group.draw(draws, number, attempt)
                # With the numbers of the page before, a fact or a target may be its answer.
                for again in range(_REDRAWS):
                    if self._gives_away([*variants, *drawn]):
                        drawn, _ = group.draw(draws.of("again", again), number, 0)
            variants += drawn
        return tuple(variants)

    def _gives_away(self, variants: Sequence[Variant]) -> bool:
        pages = self._pages[: len(variants)]
        found = (each for index in range(len(pages)) for each in giveaways(pages, variants, index))
        targets = {target for each in variants for target in each.targets}
        answers = {
            float(each.key) for each in variants if each.answer is not None and not each.order
        }
        return bool(targets & answers) or not all(each.is_meant for each in found)


def _shared_attempt(groups: Sequence[PageVariants], draws: Draws, first: int) -> int:
    """Return an attempt that suits all the leading questions about one map; or else `first`.

    A student then meets one world, and not one whose numbers change from page to page.
    """
    scene = takewhile(lambda each: same_map(each.pages[-1], groups[0].pages[-1]), groups)
    varied = [each for each in scene if each.freedom]
    attempts = dict.fromkeys([first, *range(FULL_ATTEMPTS)])
    return next((n for n in attempts if all(each.attempt(draws, n) for each in varied)), first)


def _unseen_runs(page: Page) -> set[str]:
    """Return the facts that need runs, and that only the page's explanation quotes."""
    return {name for name, each in page.facts.items() if needs_run(each)} - {*shown_facts(page)}


def _same_setup(first: Page, second: Page) -> bool:
    return first.world == second.world and first.learners == second.learners


def _shuffled(question: Question, draws: Draws) -> tuple[int, ...]:
    """Return an order for the choices. One such as "None of the above" comes last.

    Choices that are letters, or name them as "A and B" does, keep their order.
    """
    if any(
        _NAMES_LETTERS.search(words) for each in question.choices for words in each.text.values()
    ):
        return tuple(range(len(question.choices)))
    last = [
        index
        for index, choice in enumerate(question.choices)
        if any(map(_REFERS_TO_OTHERS.search, choice.text.values()))
    ]
    others = [index for index in range(len(question.choices)) if index not in last]
    return (*draws.sample(others, len(others)), *last)
