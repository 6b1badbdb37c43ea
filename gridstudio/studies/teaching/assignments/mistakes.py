"""Naming the mistake behind a wrong number, by working the question out in the usual wrong ways."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.teaching.answers import agrees, precision_wanted
from gridstudio.studies.teaching.assignments.records import Verdict
from gridstudio.studies.teaching.assignments.wrong_updates import wrong_updates
from gridstudio.studies.teaching.lesson import Quantity
from gridstudio.studies.teaching.quantities import measure, needs_run

TEXTS = {
    "sign": later("The sign is wrong."),
    "lesson-numbers": later("This is the answer for the lesson's usual numbers, not for yours."),
    "no-discount": later("The discount is left out: this is the answer for γ = 1."),
    "discount-too-many": later(
        "It is off by one step: there is one discount too many. The first reward counts in full."
    ),
    "discount-too-few": later("It is off by one step: there is one discount too few."),
    "step-too-many": later("It is off by one step: one step too many is counted."),
    "step-too-few": later("It is off by one step: one step too few is counted."),
    "too-early": later("It is off by one: this is the number one step, episode or sweep earlier."),
    "too-late": later("It is off by one: this is the number one step, episode or sweep later."),
    "reward-only": later("This is the next reward alone. What follows it counts too."),
    "last-step-twice": later(
        "The last step is charged the step reward too. It pays the goal's reward in place of that."
    ),
    "v-for-q": later("This is the state's value V, and the question asks for the action's Q."),
    "q-for-v": later("This is one action's Q, and the question asks for the state's value V."),
    "other-action": later("This is the number for another action."),
    "optimal-policy": later("This is the optimal value, and the question is about another policy."),
    "random-policy": later("This is the random policy's value: the actions are averaged."),
    "no-slip": later("The slip is left out: a move does not always go where it aims."),
    "transposed": later("Row and column are swapped. A cell is (row,column), counted from 0."),
    "exact-for-learned": later("This is the exact value, and not what the learner has by then."),
    "complement": later("This is the probability that it does not happen."),
    "intended-only": later("Only the intended move is counted. A slip can lead there too."),
    "with-terminals": later("The terminal states are counted too."),
    "without-terminals": later("The terminal states are left out. They are states too."),
    "with-walls": later("Every cell is counted, but no agent can stand in a wall or a cliff."),
}
_MOST_STEPS, _MOST_EPISODES = 1000, 20  # of a run that is made again to find a mistake

Wrong = tuple[str, Callable[[], float]]


class WrongAnswers:
    """The numbers that usual mistakes give for one quantity, each worked out when first needed."""

    def __init__(self, asked: Quantity, truth: float, usual: float, progress: Progress) -> None:
        """`usual` is the answer to the page as the lesson has it."""
        self._asked, self._truth, self._usual, self._progress = asked, truth, usual, progress
        self._known: list[tuple[Verdict, float]] = []
        self._coming = self._all()

    def diagnose(self, answer: float) -> Verdict | None:
        """Return the likeliest mistake that gives this wrong answer, if any does."""
        decimals, truth = self._asked.decimals, self._truth
        for verdict, value in chain(list(self._known), self._more()):
            # Nearly every mistake gives 0 somewhere, and so does a guess.
            if answer and agrees(answer, value, decimals):
                return verdict
        fewer = (places for places in range(decimals) if round(answer, places) == answer)
        coarse = bool(answer) and any(agrees(answer, truth, places) for places in fewer)
        if coarse or (decimals and abs(answer - truth) * 10**decimals < 1.6):
            wanted = tr("It is wanted {precision}.", precision=precision_wanted(decimals))
            text = tr("It is near, but rounded too much or too early. Round only at the end.")
            return Verdict("rounding", text, wanted)
        return None

    def _more(self) -> Iterator[tuple[Verdict, float]]:
        while found := next(self._coming, None):
            self._known.append(found)
            yield found

    def _all(self) -> Iterator[tuple[Verdict, float]]:
        asked = self._asked
        yield Verdict("sign", tr(TEXTS["sign"])), -self._truth
        self._compiled = CompiledWorld.of(asked.world)
        if needs_run(asked) and _is_quick(asked):
            yield from wrong_updates(asked, self._compiled, self._progress)
        ways = self._of_runs() if needs_run(asked) else self._of_the_world()
        for kind, work_out in chain(ways, [("lesson-numbers", lambda: self._usual)]):
            try:
                yield Verdict(kind, tr(TEXTS[kind])), work_out()
            except InputError:  # that mistake gives no number here
                continue

    def _with(self, **fields: object) -> Callable[[], float]:
        changed = replace(self._asked, **fields)  # type: ignore[arg-type]
        return partial(measure, changed, self._progress, self._compiled)

    def _under(self, **rules: float) -> Callable[[], float]:
        def work_out() -> float:
            world = self._asked.world.copy()
            world.rules = world.rules.changed(**rules)
            return measure(replace(self._asked, world=world), self._progress)

        return work_out

    def _of_the_world(self) -> Iterator[Wrong]:
        asked, truth, world = self._asked, self._truth, self._asked.world
        slip = world.rules.slip if world.has_map else 0
        if asked.kind in ("states", "nonterminal"):
            yield "with-terminals", self._with(kind="states")
            yield "without-terminals", self._with(kind="nonterminal")
            yield "with-walls", lambda: self._compiled.mdp.states
        elif asked.kind == "chance":
            yield from [("intended-only", lambda: 1 - slip)] if slip and truth > 1 - slip else ()
            yield "complement", lambda: 1 - truth
        elif asked.kind in ("value", "return"):
            yield from self._miscounted()
            yield from self._other_entries()
            if asked.kind == "value":
                other = "random" if asked.policy == "optimal" and not asked.epsilon else "optimal"
                yield f"{other}-policy", self._with(policy=other, epsilon=0.0)
            if asked.policy == "optimal":
                yield "reward-only", self._under(gamma=0)
        if slip:
            yield "no-slip", self._under(slip=0)

    def _miscounted(self) -> Iterator[Wrong]:
        truth, world = self._truth, self._asked.world
        gamma, step = world.gamma, world.rules.step_reward if world.has_map else 0
        if gamma < 1:
            yield "no-discount", self._under(gamma=1)
        if 0 < gamma < 1:
            yield "discount-too-many", lambda: truth * gamma
            yield from [] if step else [("discount-too-few", lambda: truth / gamma)]
        if step and gamma:
            yield "step-too-many", lambda: step + gamma * truth
            yield "step-too-few", lambda: (truth - step) / gamma
        if step and (goal := getattr(world.rules, "goal_reward", None)) is not None:
            yield "last-step-twice", self._under(goal_reward=goal + step)

    def _other_entries(self) -> Iterator[Wrong]:
        asked, world = self._asked, self._asked.world
        if asked.kind == "return":
            return
        if asked.action is not None:
            yield "v-for-q", self._with(action=None)
        for action in range(min(len(world.action_names), 9)):
            kind = "q-for-v" if asked.action is None else "other-action"
            yield kind, self._with(action=action)
        if asked.state is not None and world.has_map:
            row, col = divmod(asked.state, (shape := world.space.shape)[1])
            if np.less((col, row), shape).all():
                yield "transposed", self._with(state=col * shape[1] + row)

    def _of_runs(self) -> Iterator[Wrong]:
        asked, algorithm = self._asked, self._asked.learner.algorithm
        if _is_quick(asked):
            for key in ("updates",) if asked.kind == "update" else ("steps", "episodes"):
                if count := getattr(asked, key):
                    if count > 1:
                        yield "too-early", self._with(**{key: count - 1})
                    yield "too-late", self._with(**{key: count + 1})
            if asked.world.gamma < 1:
                yield "no-discount", self._under(gamma=1)
            if asked.kind == "learned":
                yield from self._other_entries()
        if asked.kind == "learned":
            given = str(asked.learner.parameters["policy"]) if algorithm.takes_policy else "optimal"
            yield "exact-for-learned", self._with(kind="value", policy=given)


def _is_quick(asked: Quantity) -> bool:
    short = (asked.steps or 0) <= _MOST_STEPS and (asked.episodes or 0) <= _MOST_EPISODES
    return asked.runs == 1 and short
