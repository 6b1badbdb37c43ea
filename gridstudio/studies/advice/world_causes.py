"""Stalls that are the world's doing, which no learner could overcome."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Mask
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.mdp.reach import shortest_path
from gridstudio.mdp.solver.graph import Graph
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.advice.findings import Cause, Finding, places_of
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import OUT_OF_SIGHT, BestPolicy, Yardstick, states_met
from gridstudio.world.edits import SetRules, apply_edit
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes import Fix, Note, discounting, find_notes, setting

_GAMMAS = (0.9, 0.95, 0.99, 0.999)
# A goal is well in sight while this much of its reward is left.
_IN_SIGHT = 0.3
_NO_WAY = {
    "no-goal": later("There is no goal"),
    "goal-cut-off": later("The goal is cut off"),
}


class WorldCause(NamedTuple):
    finding: Finding
    fixes: list[Fix]


def world_cause(seen: Observation, yardstick: Yardstick, progress: Progress) -> WorldCause | None:
    """Return why even a perfect learner would disappoint here, if it would."""
    compiled, mdp = seen.compiled, seen.mdp
    unbounded = np.isnan(yardstick.best_value)
    if not isinstance(yardstick, BestPolicy):
        return _endless_policy(seen, yardstick, progress) if unbounded else None
    if yardstick.seeks_goal and not unbounded:
        return None
    found = find_notes(compiled.world, mdp, yardstick.exact, progress) if _drawn(compiled) else []
    notes = {note.id: note for note in found}
    for name, title in _NO_WAY.items():
        if name in notes:
            return _from_note(Cause.NO_WAY, tr(title), notes[name])
    if unbounded:
        title = tr("No policy is best here")
        if found:
            return _from_note(Cause.NO_BEST, title, found[0])
        text = tr("Rewards can add up without end here, so there is no best value to aim for.")
        return WorldCause(Finding(Cause.NO_BEST, title, text), [discounting(seen.drawing)])
    if shortest_path(mdp, progress) is None:
        return None
    for fix in farsighted_fixes(seen, progress):
        if _best_after(seen, fix, progress).seeks_goal:
            return WorldCause(hidden_goal(seen, progress, avoided=True), [fix])
    if lure := notes.get("loop-beats-goal"):
        return _from_note(Cause.GOAL_AVOIDED, tr("The goal is not worth reaching"), lure)
    return _cheaper_ending(seen, yardstick, progress)


def farsighted_fixes(seen: Observation, progress: Progress) -> list[Fix]:
    """Return larger discounts that keep the nearest goal well in sight, the gentlest first."""
    distance = shortest_path(seen.mdp, progress) or 0
    gammas = [each for each in _GAMMAS if each > seen.mdp.gamma]
    enough = [each for each in gammas if each**distance >= _IN_SIGHT] or gammas[-1:]
    return [gamma_fix(seen, gamma) for gamma in enough]


def gamma_fix(seen: Observation, gamma: float) -> Fix:
    return Fix(tr("Set γ to {gamma}", gamma=gamma), setting(seen.drawing, gamma=gamma))


def goal_is_faint(seen: Observation, progress: Progress) -> bool:
    """Return whether next to nothing of the nearest goal's reward is left at the start."""
    return bool(seen.mdp.gamma ** (shortest_path(seen.mdp, progress) or 0) < OUT_OF_SIGHT)


def hidden_goal(seen: Observation, progress: Progress, avoided: bool = False) -> Finding:
    mdp, distance = seen.mdp, shortest_path(seen.mdp, progress) or 1
    text = tr(
        "The goal is {distance:,} steps away. With γ = {gamma}, its reward counts {share} times "
        "at the start.",
        distance=distance,
        gamma=number(mdp.gamma),
        share=number(mdp.gamma ** (distance - 1), 2),
    )
    if avoided:
        text += " " + tr("So even the best policy does not go there.")
    else:
        text += " " + tr("So the right move there is hardly better than a wrong one.")
    away = Graph(mdp, progress).distances_to_goal()
    # A cell counts by its nearest layer: one flower more or less does not move the goal.
    sighted = places_of(seen.compiled, (away >= 0) & (mdp.gamma ** away.clip(0) >= OUT_OF_SIGHT))
    places = np.setdiff1d(places_of(seen.compiled, away >= 0), sighted)
    marks = tr("Marked: where less than 1% of the goal's reward is left.")
    return Finding(Cause.GAMMA_HIDES, tr("γ hides a far goal"), text, places, marks)


def richer_goal(seen: Observation, best: BestPolicy, progress: Progress) -> WorldCause | None:
    """Return the goal that the best policy passes over only because of γ, if there is one."""
    mdp, goals = seen.mdp, places_of(seen.compiled, seen.mdp.goal)
    if mdp.gamma >= 0.99 or len(goals) < 2 or not seen.compiled.world.has_map:
        return None
    fix = gamma_fix(seen, 0.99)
    near, far = (_likeliest_end(each) for each in (best, _best_after(seen, fix, progress)))
    if near is None or far is None or near == far or far not in goals:
        return None
    text = tr(
        "With γ = {gamma} the best policy settles for {near}. With γ = 0.99 it would go on to the "
        "goal at {far}.",
        gamma=number(mdp.gamma),
        near=seen.compiled.space.label(near),
        far=seen.compiled.space.label(far),
    )
    marks = tr("Marked: the goal that is passed over.")
    title = tr("γ hides a far goal")
    return WorldCause(Finding(Cause.GAMMA_HIDES, title, text, np.array([far]), marks), [fix])


def fixed(compiled: CompiledWorld, fix: Fix) -> CompiledWorld:
    """Return a world with this change made. Of a bare MDP, only γ can be changed."""
    if not _drawn(compiled):
        assert isinstance(fix.edit, SetRules)
        return CompiledWorld(compiled.world, replace(compiled.mdp, gamma=fix.edit.rules.gamma))
    world = compiled.world.copy()
    apply_edit(world, fix.edit)
    return CompiledWorld(world, world.to_mdp())


def _drawn(compiled: CompiledWorld) -> bool:
    return bool(compiled.world.space.places)


def _best_after(seen: Observation, fix: Fix, progress: Progress) -> BestPolicy:
    return BestPolicy(fixed(seen.compiled, fix), seen.algorithm, seen.config, progress)


def _likeliest_end(best: BestPolicy) -> int | None:
    from gridstudio.runs.route import greedy_route

    route = greedy_route(best.compiled.world, best.compiled.mdp, best.policy)
    return None if route is None else best.compiled.space.place_of(int(route.states[-1]))


def _from_note(cause: Cause, title: str, note: Note) -> WorldCause:
    return WorldCause(Finding(cause, title, note.text, note.cells), [note.fix] if note.fix else [])


def _endless_policy(seen: Observation, yardstick: Yardstick, progress: Progress) -> WorldCause:
    mdp, taken = seen.mdp, yardstick.policy > 0
    loops: Mask = Graph(mdp, progress).end_components(taken & mdp.playing[:, None])[1] >= 0
    finding = Finding(
        Cause.NO_BEST,
        tr("This policy may never end"),
        tr("Under this policy rewards can add up without end, so the start has no value."),
        places_of(seen.compiled, loops & states_met(mdp, yardstick.policy, progress)),
        tr("Marked: where it goes round for ever."),
    )
    return WorldCause(finding, [discounting(seen.drawing)])


def _cheaper_ending(seen: Observation, best: BestPolicy, progress: Progress) -> WorldCause | None:
    """Explain a best policy that gives up. A table's goals are only inferred, so it is spared."""
    world, mdp = seen.compiled.world, seen.mdp
    if not isinstance(world, GridWorld) or world.rules.endless:
        return None
    taken = best.policy * states_met(mdp, best.policy, progress)[:, None] > 0
    outcomes = mdp.outcomes_of(np.flatnonzero(taken))
    pits = np.zeros(mdp.states, bool)
    pits[mdp.next_state[outcomes[mdp.ends[outcomes]]]] = True
    pits &= ~mdp.goal
    text = tr(
        "The goal is {distance:,} steps away, and the way there costs more than it pays.",
        distance=shortest_path(mdp, progress),
    )
    if pits.any():
        text += " " + tr("The best policy ends the episode in a pit, and a good learner does too.")
    else:
        text += " " + tr("The best policy stays away from it, and a good learner does too.")
    size = max(float(np.abs(mdp.reward).max()), 1)
    rewards = [min(10 ** (np.floor(np.log10(size)) + power), MAX_REWARD) for power in (1, 2, 3)]
    ways = [
        [
            Fix(
                tr(title, reward=number(sign * each, 13)),
                setting(world, **{rule: sign * each}),
            )
            for each in rewards
        ]
        for rule, sign, title in (
            ("pit_reward", -1, later("Set the pit's reward to {reward}")),
            ("goal_reward", 1, later("Set the goal's reward to {reward}")),
        )
    ]
    working = (
        next((fix for fix in way if _best_after(seen, fix, progress).seeks_goal), None)
        for way in ways
    )
    finding = Finding(
        Cause.GOAL_AVOIDED,
        tr("The goal is not worth reaching"),
        text,
        places_of(seen.compiled, pits),
        tr("Marked: where the best policy ends."),
    )
    return WorldCause(finding, [fix for fix in working if fix])
