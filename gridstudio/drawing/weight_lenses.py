"""What a heatmap can show of a learner whose states share weights: fits, and the last update."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np

from gridstudio.core.arrays import Floats, Ints, row_max
from gridstudio.core.text import later, tr
from gridstudio.drawing.numbers import short_number
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.driver import Parameters
from gridstudio.mdp.policies import lookahead
from gridstudio.runs import views
from gridstudio.runs.four_maps import FourMaps, Map, truth_title
from gridstudio.runs.live.frames import Learned
from gridstudio.runs.snapshot import Snapshot, Tables
from gridstudio.runs.view_choices import Lens

# In the order in which they stand.
FOUR_MAPS = Lens.TRUTH, Lens.BEST_FIT, Lens.TD_FIT, Lens.LEARNED
_NO_WEIGHTS = later("In a table, an update moves only its own entries.")
_MOST_NUMBERED, _DWARFS = 4096, 10
_MOST_KEPT = 12  # views of one run's maps. Panning makes many.
_Seen = tuple[Snapshot | None, str]
_kept: WeakKeyDictionary[FourMaps, dict[object, tuple[Ints, _Seen]]] = WeakKeyDictionary()


def _map_of(lens: Lens, maps: FourMaps) -> Map:
    if lens is Lens.LEARNED:
        return Map(error=maps.learned_error)
    return {Lens.TRUTH: maps.truth, Lens.BEST_FIT: maps.best, Lens.TD_FIT: maps.td}[lens]


def title_of(lens: Lens, algorithm: Algorithm, parameters: Parameters) -> str:
    """Return the title of one of the four maps."""
    if lens is Lens.TRUTH:
        return truth_title(algorithm, parameters)
    if lens is Lens.TD_FIT:
        return tr("Where TD(0) settles")
    if lens is Lens.BEST_FIT and algorithm.representation(parameters).is_network:
        return tr("Best fit by its last layer")
    return tr("Learned now") if lens is Lens.LEARNED else tr(lens.value)


def error_of(lens: Lens, maps: FourMaps | None, brief: bool = False) -> str:
    """Return the weighted error of one of the four maps, in words; or "" if it has none."""
    error = _map_of(lens, maps).error if maps else None
    text = later("error {error}") if brief else later("weighted error {error}")
    return "" if error is None else tr(text, error=short_number(error, 5))


def numbers_alike(snapshots: Sequence[Snapshot | None]) -> list[tuple[float, ...]]:
    """Return each map's `Display.numbers_like`. One that dwarfs the first keeps its own."""
    shown = []
    for each in snapshots:
        is_numbered = each is not None and each.tables.values.size <= _MOST_NUMBERED
        values = each.tables.values[each.tables.playing] if each and is_numbered else np.empty(0)
        shown.append(values[np.isfinite(values)])
    sizes = [np.abs(values).max(initial=0) for values in shown]
    alike = [sizes[0] / _DWARFS <= size <= sizes[0] * _DWARFS for size in sizes]
    every = np.unique(np.concatenate([*compress(shown, alike)]))
    sample = (*every[:: len(every) // 50 + 1].tolist(), *every[-1:].tolist())
    return [sample if is_alike else () for is_alike in alike]


def about(lens: Lens, maps: FourMaps) -> str:
    """Return what one of the maps must say of itself where it stands alone."""
    return maps.truth_title if lens is Lens.TRUTH else error_of(lens, maps)


def fitted(
    lens: Lens, run: Learned, maps: FourMaps | None, by_action: bool
) -> tuple[Snapshot | None, str]:
    """Return the snapshot of the truth or of a fit, with a remark; or None, and why."""
    states = run.snapshot.states
    if maps is None or maps.compiled is not run.compiled or states is None:
        return None, tr("solving…")
    # Frames come far more often than the maps change.
    kept, key = _kept.setdefault(maps, {}), (lens, by_action, run.snapshot.region)
    if key not in kept or not np.array_equal(kept[key][0], states):
        if len(kept) > _MOST_KEPT:
            kept.clear()
        kept[key] = states, _fitted(lens, run, maps, by_action, states)
    return kept[key][1]


def _fitted(lens: Lens, run: Learned, maps: FourMaps, by_action: bool, states: Ints) -> _Seen:
    mdp, own = run.compiled.mdp, run.snapshot
    shown_map = _map_of(lens, maps)
    estimates, remark = shown_map.estimates, shown_map.remark
    if estimates is None or maps.exact is None:
        return None, remark
    playing, keeps_q = mdp.playing[states], run.algorithm.state.by_action
    if lens is Lens.TRUTH:
        tables = views.exact_tables(maps.exact, states)
        values = np.where(playing, row_max(tables.q), tables.values) if keeps_q else tables.values
        tables = views.without_endless(replace(tables, values=values), run.compiled)
    else:
        assert maps.weighed is not None
        met = maps.weighed[states]
        if keeps_q:
            q = np.where(met | ~met.any(axis=-1, keepdims=True), estimates[states], np.nan)
            values = row_max(q)
        else:
            values, q = estimates[states, 0], lookahead(mdp, estimates[:, 0], states)
        values = np.where(playing, values, own.tables.values)
        # Where the agent never is, a fit is arbitrary. Such states are drawn as not visited.
        size = np.abs(estimates[states]).max()
        ties = (q >= row_max(q)[..., None] - 1e-9 * size) & playing[..., None]
        tables = Tables(values, q, playing, met.sum(axis=-1), ties=ties, groups=own.tables.groups)
    if keeps_q and not (by_action or remark):
        remark = tr("largest Q")
    shown = Snapshot(own.region, tables, states=states, undiscounted=own.undiscounted)
    furthest = tables.values.flat[np.nan_to_num(np.abs(tables.values)).argmax()]
    if abs(furthest) > maps.reach:
        shown = replace(shown, reach=maps.reach)
        remark = tr("off the scale: {value}", value=short_number(float(furthest), 5))
    if lens is not Lens.TRUTH and own.region is None:
        shown = replace(shown, beside=truth_beside(maps), name=tr("fit"))
    return replace(shown, tiled=own.tiled), remark


def truth_beside(maps: FourMaps) -> tuple[tuple[str, Floats], ...]:
    """Return the true values, for a curve to be drawn against."""
    truth = maps.truth.estimates
    return () if truth is None else ((tr("true"), row_max(truth)),)


def last_update(run: Learned, by_action: bool) -> tuple[Snapshot | None, str]:
    """Return how far the last update moved each entry. Of a state's Q, the furthest counts."""
    own, change = run.snapshot, run.snapshot.tables.change
    if own.tables.estimated is None:
        return None, tr(_NO_WEIGHTS)
    if change is None:
        return None, ""
    if own.updated is None:
        return None, tr("Press Step, and see every estimate that its update moves.")
    furthest = np.take_along_axis(change, np.abs(change).argmax(axis=-1)[..., None], axis=-1)
    q = np.broadcast_to(change, own.tables.q.shape)
    tables = Tables(
        furthest[..., 0],
        np.where(np.isnan(own.tables.q), np.nan, q),
        own.tables.playing,
        ties=np.zeros(q.shape, bool),
        groups=own.tables.groups,
    )
    state = run.algorithm.state
    if state.keeps_only_policy(run.compiled.mdp):
        remark = tr("change in the baseline")
    else:
        remark = tr("change in Q") if state.by_action else tr("change in V")
    if not change.any():
        remark = tr("nothing moved")
    return replace(own, tables=tables, overlays=(), route=None, blank=False), remark


def replay_buffer(run: Learned) -> tuple[Snapshot | None, str]:
    """Return how many of the buffer's steps begin in each state."""
    own, counts = run.snapshot, run.snapshot.tables.replayed
    if counts is None:
        return None, tr("Only DQN with replay keeps a buffer of past steps.")
    totals, none = counts.sum(axis=-1), np.zeros(counts.shape, bool)
    q = np.where(np.isnan(own.tables.q), np.nan, counts)
    tables = Tables(totals.astype(float), q, own.tables.playing, ties=none)
    return replace(own, tables=tables, route=None, blank=False), tr("steps kept")
