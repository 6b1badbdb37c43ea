"""The notes on a painted world."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.world.cells import Effect, Kind, has_effect
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes import passages, repairs
from gridstudio.world.notes.common import NOWHERE, Note, gaining, losing, named, stuck_starts
from gridstudio.world.notes.repairs import Fix
from gridstudio.world.notes.survey import Survey


def refusal(world: GridWorld, error: InputError) -> list[Note]:
    """The notes on a world that is too large to compile."""
    flowers = world.space.pickups
    if most_flowers(world.space) < 0:
        note = passages.too_many_keys(world, error)
    elif len(flowers) > most_flowers(world.space):
        note = Note("too-many-flowers", str(error), flowers, repairs.regrowing(world))
    else:
        # With one outcome an action, any world within the state limit fits.
        calm = Fix(tr("Turn off slip and gusts"), repairs.setting(world, slip=0, gusts=False))
        note = Note("limit", str(error), NOWHERE, calm)
    return [note, *_blocked_teleports(world)]


def findings(world: GridWorld, survey: Survey) -> list[Note | None]:
    """The notes on a world that compiles, the gravest first."""
    # Any of these three is the cause of whatever else fails to end.
    cause = _no_start(world, survey) or _no_goal(world, survey) or _goal_cut_off(world, survey)
    found = [*passages.on_doors(survey), cause or _stuck_starts(world, survey), gaining(survey)]
    if not cause:
        trap = passages.one_way_trap(world, survey)
        found += [trap or _losing(world, survey), _lure(world, survey)]
    return [*found, *_blocked_teleports(world)]


def _blocked_teleports(world: GridWorld) -> Iterator[Note]:
    teleports = world.find(Kind.TELEPORT)
    cells = world.cells[np.divmod(teleports, world.cols)]
    aims = (cells["target_row"], cells["target_col"])
    targets = np.ravel_multi_index(aims, world.cells.shape, mode="clip")
    blocked = has_effect(world.kinds.flat[targets], Effect.BLOCK)
    if blocked.any():
        text = tr(
            "A teleport aims at a wall, so an agent that enters it never leaves: {places}.",
            places=named(world, teleports[blocked]),
        )
        fix = repairs.opening(world, np.unique(targets[blocked]))
        yield Note("teleport-to-wall", text, teleports[blocked], fix)


def _no_start(world: GridWorld, survey: Survey) -> Note | None:
    if len(survey.mdp.starts):
        return None
    text = tr("There is nowhere to start: the agent cannot stand and play on in any cell.")
    cell = np.array([np.argmax(world.kinds != Kind.GOAL)])
    title = tr("Put a start at {place}", place=named(world, cell))
    return Note(
        "no-start", text, cell, Fix(title, repairs.painting(world, cell, kind_ink(Kind.START)))
    )


def _no_goal(world: GridWorld, survey: Survey) -> Note | None:
    if not survey.lacks_goal:
        return None
    # The farthest plain floor, and of several the last.
    steps = survey.steps[: world.space.places]
    floor = np.flatnonzero(world.kinds == Kind.FLOOR)[::-1]
    fix = None
    if len(floor):
        cell = floor[[steps[floor].argmax()]]
        title = tr("Put a goal at {place}", place=named(world, cell))
        fix = Fix(title, repairs.painting(world, cell, kind_ink(Kind.GOAL)))
    return Note("no-goal", tr("The world has no goal for the agent to reach."), NOWHERE, fix)


def _goal_cut_off(world: GridWorld, survey: Survey) -> Note | None:
    if not survey.goal_is_cut_off:
        return None
    mdp = survey.mdp
    ways = repairs.ways_through(world, mdp.starts[~mdp.goal[mdp.starts]], False, survey.progress)
    return Note(
        "goal-cut-off",
        tr("No way leads from a start to a goal: the goal cannot be reached."),
        world.find(Kind.GOAL),
        survey.first_that_works(ways, lambda after: after.goal_is_cut_off),
    )


def _stuck_starts(world: GridWorld, survey: Survey) -> Note | None:
    if not len(stuck := survey.stuck_starts):
        return None
    ways = repairs.ways_through(world, stuck, True, survey.progress)
    fix = survey.first_that_works(ways, lambda after: len(after.stuck_starts))
    return stuck_starts(world, stuck, fix)


def _losing(world: GridWorld, survey: Survey) -> Note | None:
    note = losing(survey)
    if note is None or (survey.steps[survey.fates.losing] >= 0).any():
        return note
    # Behind a door, a cell has no finite value without the key, but no agent is ever there so.
    if not len(shut_off := survey.shut_off_losing):
        return None
    note = replace(note, cells=shut_off)
    text = tr(
        "Cells that are shut off from every start have no finite value at γ = 1: {places}.",
        places=named(world, note.cells),
    )
    fill = Fix(tr("Fill them with walls"), repairs.painting(world, note.cells, kind_ink(Kind.WALL)))
    fix = survey.first_that_works([fill], lambda after: len(after.shut_off_losing))
    return replace(note, text=text, fix=fix or note.fix)


def _lure(world: GridWorld, survey: Survey) -> Note | None:
    if (lure := survey.lure) is None:
        return None
    cells = survey.cells(lure.states)
    digits = next(n for n in range(3, 8) if round(lure.worth, n) != round(lure.goal_worth, n))
    text = tr(
        "A loop pays more than the goal, so a correct learner will not head for the goal. From "
        "{start}, circling through {places} is worth {loop}, and a shortest route to the goal "
        "is worth {goal}.",
        start=world.state_label(lure.start),
        places=named(world, cells),
        loop=f"{round(lure.worth, digits) + 0:.15g}",
        goal=f"{round(lure.goal_worth, digits) + 0:.15g}",
    )
    bids = repairs.outbidding(world, lure.worth - lure.goal_worth, lure.goal_steps)
    fix = survey.first_that_works(bids, lambda after: after.lure)
    return Note("loop-beats-goal", text, cells, fix)
