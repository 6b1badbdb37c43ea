"""A seeded choice of a run's updates, to be worked on paper."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later, tr
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.records import Student
from gridstudio.studies.teaching.puzzle import Puzzle, coming_updates, telling_puzzle
from gridstudio.world.edits import World

QUESTIONS = Parameter(
    "questions", later("Questions"), later("How many updates to ask for."), 8, low=1, high=100
)
_CANDIDATES_EACH, _CANDIDATES_EACH_IN_A_CLASS = 30, 12
_SEEDS_TO_TRY = 5


@dataclass(frozen=True, eq=False)
class Worksheet:
    world: World
    algorithm: str  # its title, to be translated
    seed: int
    puzzles: tuple[Puzzle, ...]
    student: str = ""  # whose it is, in a class that has one each


def class_worksheets(
    like: Run, students: Sequence[Student], questions: int, progress: Progress = no_progress
) -> list[Worksheet]:
    """Return a sheet for each student. Its seed follows from their id and that of the run."""
    sheets = []
    for done, student in enumerate(students):
        progress(done / len(students))
        sheet = _own_sheet(like, Draws(student.id, like.seed), questions, lambda _: progress(None))
        sheets.append(replace(sheet, student=student.label))
    return sheets


def _own_sheet(like: Run, draws: Draws, questions: int, progress: Progress) -> Worksheet:
    def attempt() -> Worksheet:
        origin, seed = like.origin, draws.below(1_000_000)
        run = Run(
            like.compiled, like.algorithm, origin.parameters, seed, origin.policy_table, progress
        )
        return make_worksheet(run, questions, progress, _CANDIDATES_EACH_IN_A_CLASS)

    # One unlucky run must not leave the whole class without sheets.
    for _ in range(_SEEDS_TO_TRY - 1):
        with suppress(InputError):
            return attempt()
    return attempt()


def make_worksheet(
    run: Run, questions: int, progress: Progress = no_progress, choice: int = _CANDIDATES_EACH
) -> Worksheet:
    """Return a sheet of a new run's updates, chosen by its seed. The run is used up.

    It looks at `choice` updates for each question.
    """
    world, candidates = run.world, dict[object, Puzzle]()
    for lines in coming_updates(run, progress):
        # Past a scheduled edit, the picture on the sheet would be of another world.
        if run.world is not world or len(candidates) == questions * choice:
            break
        if puzzle := telling_puzzle(run, lines):
            candidates[puzzle.story, puzzle.givens] = puzzle
    if not candidates and run.algorithm.is_users_rule:
        raise InputError(tr("No update of this rule can be worked out from numbers on a page."))
    if len(candidates) < questions:
        raise InputError(
            tr(
                "This run begins with only {count} updates that make good questions. Ask for "
                "fewer, or choose another seed, world or algorithm.",
                count=len(candidates),
            )
        )
    shuffled = Random(run.seed).sample(list(candidates.values()), len(candidates))
    first_of_its_answer = {puzzle.key_text: puzzle for puzzle in reversed(shuffled)}
    shuffled.sort(
        key=lambda each: (
            first_of_its_answer[each.key_text] is not each,
            not each.builds_on_learning,
        )
    )
    chosen = sorted(shuffled[:questions], key=lambda puzzle: puzzle.tick)
    return Worksheet(world, run.algorithm.title, run.seed, tuple(chosen))
