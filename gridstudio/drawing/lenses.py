"""The things that a heatmap can show: what is learned, or how that stands against the truth."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats, row_max
from gridstudio.core.text import tr
from gridstudio.drawing.scale import ScaleKind
from gridstudio.drawing.weight_lenses import fitted, last_update, replay_buffer
from gridstudio.runs import views
from gridstudio.runs.four_maps import FourMaps
from gridstudio.runs.live.frames import Learned
from gridstudio.runs.reference import Reference
from gridstudio.runs.snapshot import Snapshot, Tables
from gridstudio.runs.view_choices import Lens as Lens


def scale_of(lens: Lens) -> ScaleKind:
    """Return the kind of colour scale that suits a lens."""
    if lens in (Lens.VISITS, Lens.REPLAY):
        return ScaleKind.COUNTS
    if lens is Lens.CHANGE:
        return ScaleKind.CHANGE
    return ScaleKind.DIVERGING if lens in (Lens.ERROR, Lens.WRONG) else ScaleKind.VALUES


def caption(title: str, lens: Lens, note: str) -> str:
    """A picture's title with its lens and note, so that errors are not read as values."""
    name = "" if lens is Lens.LEARNED else tr(lens.value)
    return " · ".join(filter(None, (title, name, note)))


def look_through(
    lens: Lens,
    run: Learned,
    reference: Reference | None,
    by_action: bool,
    maps: FourMaps | None = None,
) -> tuple[Snapshot | None, str]:
    """The snapshot that a lens shows of a run, and a remark that says what it is."""
    snapshot, learned = run.snapshot, run.snapshot.tables
    if lens is Lens.LEARNED:
        return _against_exact(run, reference), _origin(run, by_action)
    if lens.needs_fits:
        return fitted(lens, run, maps, by_action)
    if lens is Lens.CHANGE:
        return last_update(run, by_action)
    if lens is Lens.REPLAY:
        return replay_buffer(run)
    if by_action and learned.probabilities is not None:
        learned = replace(learned, probabilities=None)  # its likeliest actions stay the marked ones
    if lens is Lens.VISITS:
        if learned.pair_visits is None or learned.visits is None:
            return None, tr("a sweep visits every state") if learned.visits is None else ""
        counts = [
            np.where(learned.playing, learned.visits, np.nan),
            learned.pair_visits.astype(float),
        ]
        tables = replace(learned, values=counts[0], q=counts[1], ties=learned.best, estimated=None)
        return replace(snapshot, tables=tables, overlays=()), ""
    if not run.algorithm.scored:
        return None, tr("not scored: set converges_to")
    if reference is None or reference.exact.mdp.allowed.shape != run.compiled.mdp.allowed.shape:
        return None, tr("solving…")
    states = snapshot.states
    assert states is not None
    exact = replace(views.exact_tables(reference.exact, states), values=reference.values[states])
    exact = views.without_endless(exact, run.compiled)
    label = (
        reference.label
        if reference.exact.converged
        else tr("{what} (not converged)", what=reference.label)
    )
    if lens is Lens.EXACT:
        greedy = reference.explores and not by_action
        note = tr("values of {what}", what=label)
        if greedy:
            note = tr("largest Q of {what}", what=label)
        undiscounted = snapshot.undiscounted
        return Snapshot(snapshot.region, exact, states=states, undiscounted=undiscounted), note
    snapshot = replace(snapshot, blank=snapshot.pending)  # even a starting table has an error
    if lens is Lens.ERROR:
        tables = replace(
            learned,
            values=_error(learned.values, exact.values),
            q=_error(learned.q, exact.q),
            ties=learned.best,
            visits=None,
        )
        return replace(snapshot, tables=tables, overlays=()), tr("against {what}", what=label)
    tables = _losses(learned, exact)
    return replace(snapshot, tables=tables, overlays=()), tr("against {what}", what=label)


def _against_exact(run: Learned, reference: Reference | None) -> Snapshot:
    """The run's snapshot. That of a table MDP has the exact values too, for a curve to show."""
    snapshot = run.snapshot
    if snapshot.region or not run.algorithm.scored or reference is None:
        return snapshot
    if reference.values.shape != snapshot.tables.values.shape or run.compiled.world.has_map:
        return snapshot
    return replace(snapshot, beside=((tr("exact"), reference.values),))


def _origin(run: Learned, by_action: bool) -> str:
    if run.algorithm.state.keeps_only_policy(run.compiled.mdp):
        return tr("what its policy would earn")
    keeps_q = run.algorithm.state.by_action
    return tr("worked out from V") if by_action and not keeps_q else ""


def _error(learned: Floats, exact: Floats) -> Floats:
    """The difference, but 0 where it is only rounding."""
    error = learned - exact
    error[np.abs(error) <= 1e-12 * np.fmax(np.abs(exact), 1e-3)] = 0
    return error


def _losses(learned: Tables, exact: Tables) -> Tables:
    """What each greedy action gives up against the best one. Only the wrong ones get arrows."""
    wrong = learned.best & ~exact.best
    top = row_max(exact.q)[..., None]
    losses = np.where(wrong, top - exact.q, np.where(np.isnan(learned.q), np.nan, 0))
    return Tables(row_max(losses), losses, learned.playing, ties=wrong)
