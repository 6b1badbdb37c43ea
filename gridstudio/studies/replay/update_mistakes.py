"""Naming the mistake in some updates, where all of them together single one out.

A mistake is named only if it gives every update, no other mistake as simple does, and it
explains more different wrong updates than it has numbers that were fitted.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.run import Run, Until
from gridstudio.studies.replay.logged_moves import StepLog
from gridstudio.studies.replay.logged_updates import (
    DRIFT,
    LoggedUpdate,
    LoggedUpdates,
    last_update,
    logged_updates,
    logs_every_change,
)
from gridstudio.studies.replay.mistake_catalogue import HABITS, Habit, mistakes_for
from gridstudio.studies.replay.mistake_parts import Rank, Results, UpdateMistake, misses, right

# One wrong update can be explained in any number of ways.
_FEWEST_TELLING = 2
# An update that is skipped is the very same each time. So many of those count for one more.
_REPEATS = 5
_MANY = 100


class Diagnosis(NamedTuple):
    """The mistakes that a log shows, and the evidence for them. All text is translated."""

    kinds: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()  # together they give the whole log
    evidence: str = ""


def implied_by(update: LoggedUpdate, theirs: float) -> str:
    """The target, or else the rate, that would give their result."""
    old, target, rate = update.old, update.target, update.rate
    targets = {"theirs": number(old + (theirs - old) / rate), "ours": number(target)}
    if target == old:
        return tr("The log's number implies a target of {theirs} in place of {ours}.", **targets)
    return tr(
        "The log's number implies a target of {theirs} in place of {ours}, or else a rate of "
        "{their_rate} in place of {rate}.",
        **targets,
        their_rate=number((theirs - old) / (target - old)),
        rate=number(rate),
    )


class _Suspect:
    """Mistakes that are made together, and what the log has shown of them so far."""

    def __init__(self, results: Results, *parts: tuple[UpdateMistake, Results]) -> None:
        """Each part comes with the results that there would be without it."""
        self.results, self._parts = results, parts
        self.mistakes = [mistake for mistake, _ in parts]
        self._telling = [set[tuple[float, ...]]() for _ in parts]
        self._repeats = 0

    def survives(self, u: LoggedUpdates) -> bool:
        if misses(u, self.results).any():
            return False
        told = ~np.isnan(np.atleast_2d(self.results(u))).any(axis=0)
        cases = np.column_stack([u.old, u.reward, u.bootstrap, u.logged])
        for (mistake, without), telling in zip(self._parts, self._telling, strict=True):
            if len(telling) < 10:
                # A fitted number can make up for any small difference.
                clear = misses(u, without, margin=10 if mistake.fitted else 2)
                telling.update(map(tuple, cases[told & clear].tolist()))
                self._repeats += int((told & clear).sum()) if telling is self._telling[0] else 0
        return True

    @property
    def proven(self) -> bool:
        """A habit shows only where an episode ends, so beside a proven mistake once will do."""
        first, *others = map(len, self._telling)
        first += self._repeats >= _REPEATS
        return first >= _FEWEST_TELLING + self.mistakes[0].fitted and all(others)

    @property
    def explains_any(self) -> bool:
        return bool(self._telling[0])

    @property
    def complexity(self) -> tuple[int, int]:
        return len(self.mistakes), self.mistakes[0].rank


def _suspects(sample: LoggedUpdates, gamma: float) -> Iterator[_Suspect]:
    habits = [habit.mistake for habit in HABITS]
    for mistake in (*habits, *mistakes_for(sample, gamma)):
        yield _Suspect(mistake.results, (mistake, right))

    def both(mistake: UpdateMistake, habit: Habit) -> _Suspect:
        parts = (mistake, habit.mistake.results), (habit.mistake, mistake.results)
        return _Suspect(lambda u: mistake.results(habit.as_seen(u)), *parts)

    for index, habit in enumerate(HABITS):
        for mistake in (*habits[:index], *mistakes_for(habit.as_seen(sample), gamma)):
            yield both(mistake, habit)


class Findings(NamedTuple):
    """What some updates show of the mistakes in the catalogue."""

    # The simplest sets of mistakes that give them all, and whether each is proven.
    fitting: list[tuple[list[UpdateMistake], bool]]
    seen: int
    wrong: int

    def named(self) -> Diagnosis | None:
        """Return the diagnosis, if the updates single out one cause."""
        if len(self.fitting) != 1 or not self.fitting[0][1]:
            return None
        kinds, texts = zip(*((each.kind, each.text) for each in self.fitting[0][0]), strict=True)
        return Diagnosis(kinds, texts, tr("That gives all {count:,} updates.", count=self.seen))


@np.errstate(all="ignore")
def examine(blocks: Iterable[LoggedUpdates], gamma: float) -> Findings:
    """Hold every mistake against these updates. Numbers are fitted to the first block."""
    suspects, seen, wrong = list[_Suspect](), 0, 0
    for block in blocks:
        suspects = suspects if seen else list(_suspects(block, gamma))
        seen, wrong = seen + len(block.old), wrong + int(misses(block, right).sum())
        suspects = [each for each in suspects if each.survives(block)]
        if wrong and not suspects:
            break
    if seen >= _MANY:
        # Some cannot be ruled out, but only because they say nothing of the wrong updates.
        suspects = [each for each in suspects if each.explains_any]
    least = min((each.complexity for each in suspects), default=None)
    fitting = [(each.mistakes, each.proven) for each in suspects if each.complexity == least]
    return Findings(fitting, seen, wrong)


def diagnose(run: Run, log: StepLog, progress: Progress) -> Diagnosis:
    """Return the mistakes that give a log, for a replay that stands at its first wrong update."""
    if not logs_every_change(run):
        return Diagnosis()
    fitting, seen, wrong = examine(logged_updates(run, log, run.steps, progress), run.mdp.gamma)
    if not seen:
        return Diagnosis()
    if misprints := _misprints(run, log, progress):
        fitting = misprints + [each for each in fitting if each[0][0].rank is Rank.USUAL]
    if not wrong and not any(proven for _, proven in fitting):
        return Diagnosis(
            evidence=tr(
                "Each update follows from the log's own earlier numbers, as nearly as their "
                "digits can tell. Write more digits, and do not round the table itself."
            )
        )
    if named := Findings(fitting, seen, wrong).named():
        return named
    counted = tr(
        "Given the log's own earlier numbers, {wrong:,} of the first {count:,} updates are wrong.",
        wrong=wrong,
        count=seen,
    )
    if fitting:
        reason = tr("The log does not single out one cause. More steps or more digits may.")
    else:
        reason = tr("None of the usual mistakes gives them all.")
    return Diagnosis(evidence=f"{counted} {reason}")


def _misprints(
    replayed: Run, log: StepLog, progress: Progress
) -> list[tuple[list[UpdateMistake], bool]]:
    """The ways in which right code may have written this log, and whether each is proven."""
    texts = {
        "logged-before": tr("The log has each entry from before its update."),
        "logged-whole": tr("The log has the right results, written without their fractions."),
    }
    run, telling = replayed.again(progress), {kind: set[float]() for kind in texts}
    for _, step, ours in follow(run, Until(steps=len(log)), progress):
        if step < 0 or np.isnan(logged := log.values.item(step)):
            continue
        if (update := last_update(run, ours)) is None:
            return []
        slack = log.value_slacks.item(step) + DRIFT * max(abs(ours), abs(update.old))
        if not abs(logged - update.old) <= slack:
            telling.pop("logged-before", None)
        if not (logged.is_integer() and abs(logged - ours) < 1):
            telling.pop("logged-whole", None)
        if not telling:
            break
        for results in telling.values():
            if len(results) <= _FEWEST_TELLING and abs(logged - ours) > 2 * slack:
                results.add(logged)
    return [
        ([UpdateMistake(kind, texts[kind], right)], len(results) > _FEWEST_TELLING)
        for kind, results in telling.items()
    ]
