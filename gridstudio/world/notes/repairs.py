"""Edits that may mend what a note describes, the gentlest first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import solve
from gridstudio.mdp.reach import steps_along
from gridstudio.world.cells import Effect, Kind, has_effect
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits import Edit, SetRules, World
from gridstudio.world.edits.inks import Ink, kind_ink, wind_ink
from gridstudio.world.grid import GridWorld, Paint
from gridstudio.world.rules import Rules

_DISCOUNT = 0.95
# What the search for a way through pays to remove each thing. Steps only break ties.
_WALL, _OTHER, _STEP = -1.0, -3.0, -1e-7


@dataclass(frozen=True)
class Fix:
    title: str
    edit: Edit


def painting(world: GridWorld, cells: Ints, ink: Ink) -> Paint:
    rows, cols = np.divmod(cells, world.cols)
    return ink.paint(world.cells, (rows, cols))


def setting(world: World, **rules: object) -> SetRules:
    return SetRules(world.rules.changed(**rules))


def discounting(world: World) -> Fix:
    return Fix(tr("Set γ to {gamma}", gamma=_DISCOUNT), setting(world, gamma=_DISCOUNT))


def regrowing(world: World) -> Fix:
    if world.gamma < 1:
        return Fix(tr("Let flowers regrow"), setting(world, flowers="regrow"))
    title = tr("Let flowers regrow, and set γ to {gamma}", gamma=_DISCOUNT)
    return Fix(title, setting(world, flowers="regrow", gamma=_DISCOUNT))


def opening(world: GridWorld, cells: Ints) -> Fix:
    title = tr("Open {count:,} walls", count=len(cells)) if len(cells) > 1 else tr("Open 1 wall")
    return Fix(title, painting(world, cells, kind_ink(Kind.FLOOR)))


def ways_through(world: GridWorld, origins: Ints, each: bool, progress: Progress) -> Iterator[Fix]:
    """Ways to the goal from `each` of the cells `origins`, or else from whichever is easiest."""
    kinds = world.kinds.ravel()
    exit_kind = Kind.GOAL if (kinds == Kind.GOAL).any() else Kind.PIT
    hazards = has_effect(kinds, Effect.FALL, Effect.END) & (kinds != exit_kind)
    walls, windy = has_effect(kinds, Effect.BLOCK), world.cells["wind_strength"].ravel() > 0
    keys, doors = has_effect(kinds, Effect.UNLOCK), has_effect(kinds, Effect.LOCK)
    hazards |= doors & ~np.isin(world.cells["variant"].ravel(), world.space.key_colours)
    awkward = doors | has_effect(kinds, Effect.JUMP, Effect.ONE_WAY)
    # Wind and what is awkward are first left as they are, and cleared only if that is not enough.
    for thorough in (False, True):
        blocking = hazards | (awkward & thorough)
        costs = np.where(walls, _WALL, _STEP) + np.where(blocking | (windy & thorough), _OTHER, 0)
        cleared = kind_ink(Kind.FLOOR).on(world.cells.ravel()[walls | blocking])
        cells = world.cells.ravel().copy()
        cells[walls | blocking], cells["reward"] = cleared, costs
        cells["kind"][keys | doors] = Kind.FLOOR
        if thorough:
            cells["wind_strength"] = 0
        leaders = _one_per_pocket(world, origins) if each and not thorough else origins
        way = _cheapest_way(world, cells, leaders, each, progress)
        changed = np.flatnonzero(way & (walls | blocking | (windy & thorough)))
        if len(changed) and not thorough and walls[changed].all():
            yield opening(world, changed)
        elif len(changed):
            new = world.cells.ravel()[changed]
            paved = (walls | blocking)[changed]
            new[paved] = kind_ink(Kind.FLOOR).on(new[paved])
            new = wind_ink(0, 0).on(new) if thorough else new
            yield Fix(tr("Clear a way"), Paint(*np.divmod(changed, world.cols), new))
    if world.rules.moves == "two":
        yield Fix(tr("Allow moves in four directions"), setting(world, moves="four"))


def _one_per_pocket(world: GridWorld, cells: Ints) -> Ints:
    from scipy.ndimage import label

    pockets = np.ravel(label(~has_effect(world.kinds, Effect.BLOCK))[0])
    return cells[np.unique(pockets[cells], return_index=True)[1]]


def _cheapest_way(
    world: GridWorld, cells: Array, origins: Ints, each: bool, progress: Progress
) -> Mask:
    moves = "two" if world.rules.moves == "two" else "four"
    rules = Rules(moves=moves, step_reward=_STEP, flowers="regrow")
    mdp = GridWorld(cells.reshape(world.cells.shape), rules=rules).to_mdp()
    exact = solve(mdp, progress)
    origins = origins[np.isfinite(exact.values[origins])]
    if len(origins) and not each:
        origins = origins[[exact.values[origins].argmax()]]
    return steps_along(mdp, exact.route, origins, progress) >= 0


def outbidding(world: GridWorld, margin: float, steps: int) -> Iterator[Fix]:
    """Ways to make a goal that is `steps` away beat a loop that is ahead by `margin`."""
    rules = world.rules
    flowers = np.count_nonzero(has_effect(world.kinds, Effect.PICK_UP))
    if rules.flowers == "regrow" and 0 < flowers <= most_flowers(world.space):
        yield Fix(tr("Let each flower be picked once"), setting(world, flowers="once"))
    if rules.step_reward > 0:
        yield Fix(tr("Set the step reward to 0"), setting(world, step_reward=0))
    if (rules.bump_reward or 0) > 0:
        yield Fix(tr("Unset the bump reward"), setting(world, bump_reward=None))
    goals = world.find(Kind.GOAL)
    own = np.nan_to_num(world.cells["reward"].ravel()[goals], nan=-np.inf)
    needed = max(rules.reward_of(Kind.GOAL) or 0, own.max(), 1) + margin / max(
        world.gamma**steps, 1e-300
    )
    for power in range(3):
        reward = 10.0 ** min(math.ceil(math.log10(needed)) + power, 99)
        if reward > MAX_REWARD:
            return
        title = tr("Raise the goal's reward to {reward:,.0f}", reward=reward)
        if np.isfinite(own).any():
            yield Fix(title, painting(world, goals, Ink({"reward": reward})))
        else:
            yield Fix(title, setting(world, goal_reward=reward))
