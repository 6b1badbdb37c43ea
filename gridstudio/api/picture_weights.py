"""Pictures of a run whose states share weights: the four maps, its features and its weights."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import language, tr
from gridstudio.drawing.lenses import Lens, look_through
from gridstudio.drawing.weight_lenses import (
    FOUR_MAPS,
    error_of,
    numbers_alike,
    title_of,
    truth_beside,
)
from gridstudio.runs.four_maps import Moment, four_maps
from gridstudio.runs.live.frames import Learned
from gridstudio.runs.run import Run
from gridstudio.runs.workings import UnitPages, UnitsWanted, few_weights, units_title, weight_tiles

if TYPE_CHECKING:
    from gridstudio.drawing.export.figure import Panel


def run_with_weights(source: object) -> Run:
    """Return the source of a picture, or raise InputError unless it is a run with weights."""
    if not isinstance(source, Run) or source.algorithm.representation(source.parameters).is_table:
        raise InputError(
            tr("This picture is of a run with features or a network, such as features=fourier.")
        )
    return source


def four_panels(run: Run, learned: "Panel", progress: Progress) -> list["Panel"]:
    """Return the four maps, each drawn as this panel of the run's own values is."""
    maps, own = four_maps(Moment.of(run), progress=progress), learned.snapshot
    assert own is not None
    if own.region is None:
        own = replace(own, beside=truth_beside(maps))
    seen, panels = Learned(run.algorithm, run.compiled, replace(own, blank=False)), []
    for lens in FOUR_MAPS:
        snapshot, remark = look_through(lens, seen, None, False, maps)
        words = [learned.title, title_of(lens, run.algorithm, run.parameters), error_of(lens, maps)]
        if snapshot and lens is not Lens.LEARNED:
            words.append(remark)
        if snapshot:
            # All must be on the scale before the first is drawn.
            tables = snapshot.within_reach.tables
            known = tables.playing & ~tables.unvisited & np.isfinite(tables.values)
            learned.scale.observe(lens, tables.values[known])
        title, notice = " · ".join(filter(None, words)), "" if snapshot else remark
        panels.append(replace(learned, snapshot=snapshot, title=title, notice=notice))
    alike = numbers_alike([panel.snapshot for panel in panels])
    displays = (replace(learned.display, numbers_like=numbers) for numbers in alike)
    return [replace(panel, display=each) for panel, each in zip(panels, displays, strict=True)]


def encoded_workings(
    run: Run, pane: str, file_format: str, title: str, wanted: UnitsWanted, progress: Progress
) -> bytes:
    """Return the picture of a page of "features", or of the "weights"."""
    from gridstudio.drawing.export.gallery import encode_gallery
    from gridstudio.drawing.export.offscreen import with_qt

    representation = run.algorithm.representation(run.parameters)
    if pane == "features":
        units = UnitPages().page(run, wanted)
        assert units is not None
        if wanted.page >= units.pages:
            raise InputError(tr("The last page is {last:,}.", last=units.pages))
        heading = " · ".join(filter(None, (title or units_title(representation), units.place)))
        parts = heading, units.tiles, not representation.is_network
    elif few_weights(run) is not None and run.steps:
        return _weights_over_time(run, file_format, title, progress)
    else:
        parts = title or tr("Weights"), weight_tiles(run), not representation.is_network
    return with_qt(encode_gallery, *parts, file_format, language())


def _weights_over_time(run: Run, file_format: str, title: str, progress: Progress) -> bytes:
    from gridstudio.drawing.charts.plots import plot_bytes
    from gridstudio.drawing.charts.weights import weights_chart
    from gridstudio.runs.recording import replayed_course

    weights = replayed_course(run, progress).weights
    assert weights is not None
    return plot_bytes([replace(weights_chart(weights), title=title)], file_format)
