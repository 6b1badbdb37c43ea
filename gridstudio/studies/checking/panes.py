"""What the three heatmaps of a check show: the user's table, the exact one, and the difference."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.runs import views
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.studies.checking.check import Check


class Caption(NamedTuple):
    title: str
    help: str


def heatmaps(check: Check) -> tuple[Caption, Caption, Caption]:
    if check.is_policy:
        return (
            Caption(tr("Your policy"), tr("Your policy's actions, and what it earns from there.")),
            Caption(tr("Optimal policy"), tr("The exact values, in the same colours.")),
            Caption(tr("Yours − exact"), tr("What your policy loses from each state.")),
        )
    return (
        Caption(tr("Yours"), tr("The table in your file.")),
        Caption(tr("Exact"), tr("The exact values, in the same colours.")),
        Caption(
            tr("Yours − exact"),
            tr("Red is too high, and blue too low. An entry that agrees shows 0."),
        ),
    )


def snapshots(check: Check, region: Region | None) -> tuple[Snapshot, Snapshot, Snapshot]:
    """Return the cells of `region` in each of the three heatmaps."""
    compiled, decisions = check.compiled, check.decisions
    states = views.states_in(compiled.world, region, compiled.mdp.states)
    expected = check.table.part_of(check.solution)
    if check.is_policy:
        errors = check.table.entries - expected
    else:
        errors = np.where(check.wrong, check.errors, np.where(np.isfinite(expected), 0, np.nan))
    no_arrows = np.zeros(compiled.mdp.allowed.shape, bool)
    yours, exact = decisions.policy > 0, decisions.optimum.best
    if check.evaluates:
        yours = exact = no_arrows

    def snapshot(entries: Floats, arrows: Mask) -> Snapshot:
        return Snapshot(region, _tables(check, entries, arrows, states), states=states)

    return (
        snapshot(check.table.entries, yours),
        snapshot(expected, exact),
        snapshot(errors, no_arrows),
    )


def _tables(check: Check, entries: Floats, arrows: Mask, states: Ints) -> Tables:
    mdp, seen = check.compiled.mdp, entries[states]
    playing = mdp.playing[states]
    best = arrows[states] & playing[..., None]
    if not check.table.is_q:
        return Tables(seen, np.zeros(best.shape), playing, ties=best)
    seen = np.where(mdp.allowed[states], seen, np.nan)
    return Tables(np.fmax.reduce(seen, axis=-1), seen, playing, ties=best)
