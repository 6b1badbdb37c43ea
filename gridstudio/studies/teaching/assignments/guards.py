"""Whether a variant of a page still asks the lesson's question, and has one sure answer."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np

from gridstudio.core.progress import Progress
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.rounding import rounds_by_system
from gridstudio.studies.teaching.answers import rounded
from gridstudio.studies.teaching.assignments.changes import page_with
from gridstudio.studies.teaching.assignments.freedom import Freedom, all_quantities
from gridstudio.studies.teaching.assignments.layouts import stays_connected
from gridstudio.studies.teaching.lesson import LearnerSpec, Page, Quantity
from gridstudio.studies.teaching.marking import WorkedAnswer, choice_scores, solve_page
from gridstudio.studies.teaching.puzzle import coming_updates
from gridstudio.studies.teaching.quantities import needs_run, run_of

# How far an answer keeps from where it would round the other way, in units of its last place.
_MARGIN = 0.1
_LONGEST_ROUTE = 1000
_NUDGED = ("alpha", "policy_alpha", "temperature", "confidence")
_NUDGE = 1 - 1e-12  # thousands of times what two systems differ by
_TICKS_TO_START, _TICKS_AN_OUTCOME = 20_000, 20  # what a run and a solve cost, in a run's ticks
_Value = TypeVar("_Value")


class Worked:
    """A page with what the engine makes of it, each thing worked out at most once."""

    def __init__(self, page: Page, progress: Progress) -> None:
        self.page, self._progress = page, progress
        self.compiled = CompiledWorld.of(page.world)

    @cached_property
    def solution(self) -> WorkedAnswer:
        return solve_page(self.page, self._progress, self.compiled)

    def without_facts(self, names: set[str]) -> "Worked":
        """Return the page without these facts. Its other numbers are not worked out again."""

        def rest(given: Mapping[str, _Value]) -> dict[str, _Value]:
            return {name: each for name, each in given.items() if name not in names}

        whole = self.solution
        fewer = Worked(replace(self.page, facts=rest(self.page.facts)), self._progress)
        fewer.solution = replace(whole, fields=rest(whole.fields), values=rest(whole.values))
        return fewer

    @cached_property
    def effort(self) -> int:
        """How much work its quantities are, in ticks. Unlike a time, it is the same everywhere."""
        solving = _TICKS_AN_OUTCOME * len(self.compiled.mdp.reward)
        return solving + sum(
            each.runs * (_TICKS_TO_START + run_of(each, self._world(each), self._progress).ticks)
            for each in filter(needs_run, all_quantities(self.page))
        )

    @cached_property
    def moves(self) -> list[object]:
        """What its runs did, without their numbers."""
        moves: list[object] = []
        for quantity in all_quantities(self.page):
            if needs_run(quantity) and quantity.learner.algorithm.moves:
                run = run_of(quantity, self._world(quantity), self._progress)
                ahead = quantity.updates if quantity.kind == "update" else 0
                for lines in islice(coming_updates(run, self._progress), ahead):
                    moves.append((lines[-1].result.state, lines[-1].result.action))
                moves.append((run.agent.visits.tobytes(), run.agent.trail.tobytes()))
        return moves

    @cached_property
    def is_portable(self) -> bool:
        """Whether its answer survives the rounding in which systems differ."""
        page = self.page
        if not any(_uses_library(each.learner) for each in all_quantities(page) if needs_run(each)):
            return True
        nudged = page_with(page, page.world, [*map(_nudged, page.learners)])
        other = solve_page(nudged, self._progress, self.compiled)
        if page.question and page.question.choices:
            return other.right_choices == self.solution.right_choices
        return other.fields == self.solution.fields

    @property
    def is_clear(self) -> bool:
        """Whether its number is far from rounding the other way, or one choice clearly wins."""
        question, solution = self.page.question, self.solution
        if question is None:
            return True
        if question.choices:
            best, *others = sorted(choice_scores(question, solution.values), reverse=True)
            asked = question.answer or question.choices[0].score
            assert asked
            return all(best - other >= 10.0**-asked.decimals for other in others)
        assert question.answer
        assert solution.answer is not None
        return is_off_the_edge(solution.answer, question.answer.decimals)

    def keeps_sense_of(self, lesson: "Worked", freedom: Freedom, moved_walls: bool) -> bool:
        """Whether what the prose may say of the `lesson`'s page is true of this one too."""
        if moved_walls:
            if not stays_connected(lesson.compiled.mdp, self.compiled.mdp):
                return False
            before, now = (each.compiled.optimum(self._progress) for each in (lesson, self))
            lost = np.isfinite(before.values) & ~np.isfinite(now.values)
            if (lost & self.compiled.mdp.standable).any():
                return False
        elif freedom.argued and not self._keeps_route(lesson, freedom):
            return False
        return not freedom.narrated or self.moves == lesson.moves

    def _keeps_route(self, lesson: "Worked", freedom: Freedom) -> bool:
        """Whether the lesson's best way on, from a start or a named place, is still best."""
        if {each.kind for each in all_quantities(self.page)} in ({"return"}, {"chance"}):
            return True
        mdp, route = lesson.compiled.mdp, lesson.compiled.optimum(self._progress).route
        best, seen = self.compiled.optimum(self._progress).best, set[int]()
        for state in [*mdp.starts[:10].tolist(), *sorted(freedom.named)]:
            while state not in seen and route[state] >= 0 and len(seen) < _LONGEST_ROUTE:
                if not best[state, route[state]]:
                    return False
                seen.add(state)
                outcomes = mdp.outcomes(state, route[state])
                state = int(mdp.next_state[outcomes][mdp.probability[outcomes].argmax()])
        return True

    def _world(self, quantity: Quantity) -> CompiledWorld:
        is_pages = quantity.world is self.page.world
        return self.compiled if is_pages else CompiledWorld.of(quantity.world)


def is_off_the_edge(value: float, decimals: int) -> bool:
    miss = abs(rounded(value, decimals + 4) - rounded(value, decimals)) * 10**decimals
    return bool(miss <= 0.5 - _MARGIN and abs(value) * 10**decimals < 1e9)


def _uses_library(learner: LearnerSpec) -> bool:
    return rounds_by_system(learner.algorithm, learner.parameters)


def _nudged(learner: LearnerSpec) -> LearnerSpec:
    parameters = {
        name: value * _NUDGE if name in _NUDGED and isinstance(value, float) else value
        for name, value in learner.parameters.items()
    }
    return learner._replace(parameters=parameters) if _uses_library(learner) else learner


def with_decimals(page: Page, decimals: dict[str, int]) -> Page:
    """Return a page whose answer and facts have these decimals, by their names."""
    facts = {
        name: replace(fact, decimals=decimals.get(name, fact.decimals))
        for name, fact in page.facts.items()
    }
    question = page.question
    if question and question.answer and "answer" in decimals:
        question = replace(question, answer=replace(question.answer, decimals=decimals["answer"]))
    return replace(page, facts=facts, question=question)
