"""Notes on a world: what would surprise whoever learns in it, where, and how to mend it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact
from gridstudio.mdp.model import Mdp
from gridstudio.world.cells import Kind
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits import Replace, World
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes import repairs
from gridstudio.world.notes.repairs import Fix

if TYPE_CHECKING:
    from gridstudio.world.notes.survey import Survey

__all__ = ["Fix", "Note", "find_notes"]

_NOWHERE = np.empty(0, np.intp)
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


def find_notes(
    world: World,
    mdp: Mdp | None = None,
    exact: Exact | None = None,
    progress: Progress = no_progress,
) -> list[Note]:
    """The gravest first. Give the world's `mdp` and its `solve` if they are at hand."""
    from gridstudio.world.notes.survey import Survey

    notes = list(_blocked_teleports(world))
    try:
        mdp = mdp or (exact.mdp if exact else world.to_mdp())
    except InputError as error:
        return [_refusal(world, error), *notes]
    survey = Survey(world, mdp, exact, progress)
    # Any of these three is the cause of whatever else fails to end.
    cause = _no_start(survey) or _no_goal(survey) or _goal_cut_off(survey)
    if cause:
        found = [cause, _gaining(survey)]
    else:
        found = [_stuck_starts(survey), _gaining(survey), _losing(survey), _lure(survey)]
    return [*(note for note in found if note), *notes]


def _refusal(world: World, error: InputError) -> Note:
    if not isinstance(world, GridWorld):
        kind = "limit" if isinstance(error, LimitError) else "invalid-table"
        return Note(kind, str(error), _NOWHERE, None)
    flowers = world.flowers_in_state()
    if len(flowers) > most_flowers(world.cells.size):
        return Note("too-many-flowers", str(error), flowers, repairs.regrowing(world))
    # With one outcome an action, any world within the state limit fits.
    calm = Fix(tr("Turn off slip and gusts"), repairs.setting(world, slip=0, gusts=False))
    return Note("limit", str(error), _NOWHERE, calm)


def _blocked_teleports(world: World) -> Iterator[Note]:
    if not isinstance(world, GridWorld):
        return
    teleports = world.find(Kind.TELEPORT)
    cells = world.cells[np.divmod(teleports, world.cols)]
    aims = (cells["target_row"], cells["target_col"])
    targets = np.ravel_multi_index(aims, world.cells.shape, mode="clip")
    blocked = world.kinds.flat[targets] == Kind.WALL
    if blocked.any():
        text = tr(
            "A teleport aims at a wall, so an agent that enters it never leaves: {places}.",
            places=_named(world, teleports[blocked]),
        )
        fix = repairs.opening(world, np.unique(targets[blocked]))
        yield Note("teleport-to-wall", text, teleports[blocked], fix)


def _no_start(survey: "Survey") -> Note | None:
    world = survey.world
    if len(survey.mdp.starts):
        return None
    if not isinstance(world, GridWorld):
        text = tr("There is nowhere to start: every start is a terminal state.")
        fix = Fix(tr("Start in any state"), Replace(world.copy().starting_in({})))
        return Note("no-start", text, np.array(world.starts), fix)
    text = tr("There is nowhere to start: the agent cannot stand and play on in any cell.")
    cell = np.array([np.argmax(world.kinds != Kind.GOAL)])
    title = tr("Put a start at {place}", place=_named(world, cell))
    return Note(
        "no-start", text, cell, Fix(title, repairs.painting(world, cell, kind_ink(Kind.START)))
    )


def _no_goal(survey: "Survey") -> Note | None:
    world = survey.world
    if not (isinstance(world, GridWorld) and survey.lacks_goal):
        return None
    # The farthest plain floor, and of several the last.
    steps = survey.steps[: world.cells.size]
    floor = np.flatnonzero(world.kinds == Kind.FLOOR)[::-1]
    fix = None
    if len(floor):
        cell = floor[[steps[floor].argmax()]]
        title = tr("Put a goal at {place}", place=_named(world, cell))
        fix = Fix(title, repairs.painting(world, cell, kind_ink(Kind.GOAL)))
    return Note("no-goal", tr("The world has no goal for the agent to reach."), _NOWHERE, fix)


def _goal_cut_off(survey: "Survey") -> Note | None:
    world, mdp = survey.world, survey.mdp
    if not (isinstance(world, GridWorld) and survey.goal_is_cut_off):
        return None
    ways = repairs.ways_through(world, mdp.starts[~mdp.goal[mdp.starts]], False, survey.progress)
    return Note(
        "goal-cut-off",
        tr("No way leads from a start to a goal: the goal cannot be reached."),
        world.find(Kind.GOAL),
        _first_that_works(survey, ways, lambda after: after.goal_is_cut_off),
    )


def _stuck_starts(survey: "Survey") -> Note | None:
    world, stuck = survey.world, survey.stuck_starts
    if not len(stuck):
        return None
    fix = None
    if isinstance(world, GridWorld):
        ways = repairs.ways_through(world, stuck, True, survey.progress)
        fix = _first_that_works(survey, ways, lambda after: len(after.stuck_starts))
    elif len(stuck) < len(survey.mdp.starts):
        weights = world.weights_by_start
        others = {s: weights.get(s, 1.0) for s in np.setdiff1d(survey.mdp.starts, stuck).tolist()}
        fix = Fix(tr("Start only in the other states"), Replace(world.copy().starting_in(others)))
    text = tr("An episode cannot end if it starts here: {places}.", places=_named(world, stuck))
    return Note("start-cannot-end", text, stuck.astype(np.intp), fix)


def _gaining(survey: "Survey") -> Note | None:
    if survey.mdp.gamma < 1 or not survey.fates.gaining.any():
        return None
    cells = survey.cells(survey.fates.gaining_loop)
    text = tr(
        "Values have no bound at γ = 1: a loop gains reward forever, through {places}.",
        places=_named(survey.world, cells),
    )
    return Note("gaining-loop", text, cells, repairs.discounting(survey.world))


def _losing(survey: "Survey") -> Note | None:
    world = survey.world
    if survey.mdp.gamma < 1 or not survey.fates.losing.any():
        return None
    cells, fix = survey.cells(survey.fates.losing), None
    text = tr(
        "Values have no bound at γ = 1 where the agent risks losing reward forever: {places}.",
        places=_named(world, cells),
    )
    if isinstance(world, GridWorld) and not (survey.steps[survey.fates.losing] >= 0).any():
        text = tr(
            "Cells that are shut off from every start have no finite value at γ = 1: {places}.",
            places=_named(world, cells),
        )
        fill = Fix(tr("Fill them with walls"), repairs.painting(world, cells, kind_ink(Kind.WALL)))
        fix = _first_that_works(survey, [fill], lambda after: after.fates.losing.any())
    return Note("losing-forever", text, cells, fix or repairs.discounting(world))


def _lure(survey: "Survey") -> Note | None:
    world, lure = survey.world, survey.lure
    if lure is None or not isinstance(world, GridWorld):
        return None
    cells = survey.cells(lure.states)
    digits = next(n for n in range(3, 8) if round(lure.worth, n) != round(lure.goal_worth, n))
    text = tr(
        "A loop pays more than the goal, so a correct learner will not head for the goal. From "
        "{start}, circling through {places} is worth {loop}, and a shortest route to the goal "
        "is worth {goal}.",
        start=world.state_label(lure.start),
        places=_named(world, cells),
        loop=f"{round(lure.worth, digits) + 0:.15g}",
        goal=f"{round(lure.goal_worth, digits) + 0:.15g}",
    )
    bids = repairs.outbidding(world, lure.worth - lure.goal_worth, lure.goal_steps)
    fix = _first_that_works(survey, bids, lambda after: after.lure)
    return Note("loop-beats-goal", text, cells, fix)


def _first_that_works(
    survey: "Survey", fixes: Iterable[Fix], remains: Callable[["Survey"], object]
) -> Fix | None:
    for fix in fixes:
        try:
            if not remains(survey.after(fix.edit)):
                return fix
        except LimitError:
            continue
    return None


def _named(world: World, cells: Ints) -> str:
    names = ", ".join(world.state_label(int(cell)) for cell in cells[:_MOST_NAMED])
    if len(cells) <= _MOST_NAMED:
        return names
    return tr("{places} and {count:,} more", places=names, count=len(cells) - _MOST_NAMED)
