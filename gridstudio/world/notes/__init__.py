"""Notes on a world: what would surprise whoever learns in it, where, and how to mend it."""

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.mdp.exact import Exact
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes.common import Note
from gridstudio.world.notes.repairs import Fix, discounting, setting

__all__ = ["Fix", "Note", "discounting", "find_notes", "setting"]


def find_notes(
    world: World,
    mdp: Mdp | None = None,
    exact: Exact | None = None,
    progress: Progress = no_progress,
) -> list[Note]:
    """The notes on a world, the gravest first. Pass its `mdp` and `exact` if you have them."""
    # These load numba.
    from gridstudio.world.notes import on_grids, on_tables
    from gridstudio.world.notes.survey import Survey

    notes_on = on_grids if isinstance(world, GridWorld) else on_tables
    try:
        mdp = mdp or (exact.mdp if exact else world.to_mdp())
    except InputError as error:
        return list(notes_on.refusal(world, error))
    return [note for note in notes_on.findings(world, Survey(world, mdp, exact, progress)) if note]
