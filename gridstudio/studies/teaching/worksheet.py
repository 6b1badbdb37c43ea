"""A seeded choice of a run's updates, to be worked on paper."""

from dataclasses import dataclass
from random import Random

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.puzzle import Puzzle, coming_updates, telling_puzzle
from gridstudio.world.edits import World

QUESTIONS = Parameter(
    "questions", later("Questions"), later("How many updates to ask for."), 8, low=1, high=100
)
_CANDIDATES_EACH = 30


@dataclass(frozen=True, eq=False)
class Worksheet:
    world: World
    algorithm: Algorithm
    seed: int
    puzzles: tuple[Puzzle, ...]


def make_worksheet(run: Run, questions: int, progress: Progress = no_progress) -> Worksheet:
    """Return a sheet of a new run's updates, chosen by its seed. The run is used up."""
    world, candidates = run.world, dict[object, Puzzle]()
    for lines in coming_updates(run, progress):
        # Past a scheduled edit, the picture on the sheet would be of another world.
        if run.world is not world or len(candidates) == questions * _CANDIDATES_EACH:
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
    return Worksheet(world, run.algorithm, run.seed, tuple(chosen))
