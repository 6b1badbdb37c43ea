"""The notes on a table MDP."""

import numpy as np

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.text import tr
from gridstudio.world.edits import Replace
from gridstudio.world.notes.common import NOWHERE, Note, gaining, losing, stuck_starts
from gridstudio.world.notes.repairs import Fix
from gridstudio.world.notes.survey import Survey
from gridstudio.world.table import TableWorld


def refusal(world: TableWorld, error: InputError) -> list[Note]:
    """The notes on a table that does not compile."""
    kind = "limit" if isinstance(error, LimitError) else "invalid-table"
    return [Note(kind, str(error), NOWHERE, None)]


def findings(world: TableWorld, survey: Survey) -> list[Note | None]:
    """The notes on a table that compiles, the gravest first."""
    if not len(survey.mdp.starts):
        text = tr("There is nowhere to start: every start is a terminal state.")
        fix = Fix(tr("Start in any state"), Replace(world.copy().starting_in({})))
        return [Note("no-start", text, np.array(world.starts), fix), gaining(survey)]
    return [_stuck_starts(world, survey), gaining(survey), losing(survey)]


def _stuck_starts(world: TableWorld, survey: Survey) -> Note | None:
    stuck, fix = survey.stuck_starts, None
    if not len(stuck):
        return None
    if len(stuck) < len(survey.mdp.starts):
        weights = world.weights_by_start
        others = {s: weights.get(s, 1.0) for s in np.setdiff1d(survey.mdp.starts, stuck).tolist()}
        fix = Fix(tr("Start only in the other states"), Replace(world.copy().starting_in(others)))
    return stuck_starts(world, stuck, fix)
