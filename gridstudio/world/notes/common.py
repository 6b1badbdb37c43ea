"""The notes that any world can have."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.text import tr
from gridstudio.world.edits import World
from gridstudio.world.notes import repairs
from gridstudio.world.notes.repairs import Fix

if TYPE_CHECKING:
    from gridstudio.world.notes.survey import Survey

NOWHERE = np.empty(0, np.intp)
_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Note:
    id: str  # the kind of note; a world has at most one of each
    text: str
    cells: Ints  # as row x cols + col, or a table's states
    fix: Fix | None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Note)
            and (self.id, self.text, self.fix) == (other.id, other.text, other.fix)
            and np.array_equal(self.cells, other.cells)
        )


def stuck_starts(world: World, stuck: Ints, fix: Fix | None) -> Note:
    text = tr("An episode cannot end if it starts here: {places}.", places=named(world, stuck))
    return Note("start-cannot-end", text, stuck.astype(np.intp), fix)


def gaining(survey: "Survey") -> Note | None:
    if survey.mdp.gamma < 1 or not survey.fates.gaining.any():
        return None
    cells = survey.cells(survey.fates.gaining_loop)
    text = tr(
        "Values have no bound at γ = 1: a loop gains reward forever, through {places}.",
        places=named(survey.world, cells),
    )
    return Note("gaining-loop", text, cells, repairs.discounting(survey.world))


def losing(survey: "Survey") -> Note | None:
    if survey.mdp.gamma < 1 or not survey.fates.losing.any():
        return None
    cells = survey.cells(survey.fates.losing)
    text = tr(
        "Values have no bound at γ = 1 where the agent risks losing reward forever: {places}.",
        places=named(survey.world, cells),
    )
    return Note("losing-forever", text, cells, repairs.discounting(survey.world))


def named(world: World, cells: Ints) -> str:
    """The labels of the first few places, and a count of the rest."""
    names = ", ".join(world.state_label(int(cell)) for cell in cells[:_MOST_NAMED])
    if len(cells) <= _MOST_NAMED:
        return names
    return tr("{places} and {count:,} more", places=names, count=len(cells) - _MOST_NAMED)
