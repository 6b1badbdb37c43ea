"""What goes into a still picture: the panels of a world, a run or an exact solution."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.api.picture_weights import four_panels, run_with_weights
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later, tr
from gridstudio.drawing.display import Display
from gridstudio.drawing.lenses import Lens, caption, look_through, scale_of
from gridstudio.drawing.weight_lenses import about
from gridstudio.files.safe import PathLike
from gridstudio.mdp.exact import Exact
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.four_maps import Moment, four_maps
from gridstudio.runs.live.frames import Learned
from gridstudio.runs.reference import optimal_return, reference
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.runs.workings import with_last_change, with_replay
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld

if TYPE_CHECKING:
    from gridstudio.drawing.export.figure import Panel
    from gridstudio.drawing.grid.geometry import View

Source = World | Run | tuple[CompiledWorld, Exact | Tables]

_TITLES = {"world": later("World"), "values": later("Values"), "q": later("Q values")}
PANE = Parameter(
    "pane",
    later("Pane"),
    later("What the picture shows."),
    "values",
    choices=_TITLES
    | {
        "world-values": later("World and values"),
        "progress": later("Progress"),
        "all": later("All panes"),
        "fits": later("Four maps"),
        "features": later("Features"),
        "weights": later("Weights"),
    },
)


def snapshot_of(
    source: Run | tuple[CompiledWorld, Exact | Tables], progress: Progress
) -> tuple[World, Snapshot]:
    if isinstance(source, Run):
        values = views.policy_values(source, progress)
        snapshot = views.whole_snapshot(source, values)
        if source.algorithm.moves and np.count_nonzero(source.mdp.playing) == 1:
            pulls = source.agent.visits[snapshot.states]  # a bandit's
            snapshot = replace(snapshot, tables=replace(snapshot.tables, pair_visits=pulls))
        return source.world, snapshot
    compiled, shown = source
    if isinstance(shown, Exact):
        return compiled.world, views.exact_snapshot(compiled, shown)
    from gridstudio.runs.route import greedy_route

    region = Region.whole(compiled.space)
    states = views.states_in(compiled.world, region, compiled.mdp.states)
    visits = None if shown.visits is None else shown.visits[states]
    parts = shown.values[states], shown.q[states], shown.playing[states], visits
    route = greedy_route(compiled.world, compiled.mdp, shown.q)
    tables = Tables(*parts, ties=shown.best[states])
    return compiled.world, Snapshot(region, tables, route=route, states=states)


def panels_of(source: Source, panes: list[str], progress: Progress) -> list["Panel"]:
    from gridstudio.drawing.export.figure import Panel
    from gridstudio.drawing.scale import ColourScale
    from gridstudio.drawing.scene import PaneKind

    if not isinstance(source, Run | tuple):
        if panes == ["world"]:
            return [Panel(PaneKind.WORLD, source, None)]
        compiled = CompiledWorld.of(source)
        source = compiled, compiled.optimum(progress)
    world, snapshot = snapshot_of(source, progress)
    scale = ColourScale()
    return [Panel(PaneKind(pane), world, snapshot, scale) for pane in panes]


def encoded(
    source: Source,
    pane: str,
    file_format: str,
    title: str = "",
    progress: Progress = no_progress,
    ratio: int = 3,
    lens: Lens = Lens.LEARNED,
    display: Display = Display(),  # noqa: B008 - it is frozen
    seen: "View | None" = None,
) -> bytes:
    from gridstudio.drawing.export.figure import encode
    from gridstudio.drawing.export.offscreen import with_qt

    plot = None
    if pane == "all":
        titles = {
            name: f"{title}: {tr(each)}" if title else tr(each) for name, each in _TITLES.items()
        }
        if isinstance(source, Run) and source.episodes:
            with TemporaryDirectory() as folder:
                save_progress(source, Path(folder, "plot.png"), progress)
                plot = Path(folder, "plot.png").read_bytes()
    else:
        titles = {"values" if pane == "fits" else pane: title}
    panels = panels_of(source, list(titles), progress)
    # In a still picture, a ring round the last update would only puzzle the reader.
    still = panels[0].snapshot and replace(panels[0].snapshot, updated=None)
    if still and isinstance(source, Run) and source.algorithm.moves and source.agent.over:
        still = replace(still, agent=None)  # it would hide the goal
    panels = [
        replace(each, snapshot=still, title=titles[each.kind.value], display=display)
        for each in panels
    ]
    panels = [replace(each, view=seen or each.view) for each in panels]
    if pane == "fits":
        panels = four_panels(run_with_weights(source), panels[0], progress)
    elif lens is Lens.LEARNED and still and isinstance(source, Run) and _is_curve(source):
        exact = reference(source.compiled, source.algorithm, source.config, progress)
        learned = Learned(source.algorithm, source.compiled, still)
        against, _ = look_through(lens, learned, exact, by_action=False)
        panels = [replace(each, snapshot=against) for each in panels]
    if lens is not Lens.LEARNED:
        panels = list(_through(lens, source, panels, progress))
    progress(None)
    return with_qt(encode, panels, plot, file_format, ratio)


def _is_curve(run: Run) -> bool:
    """Whether a run's values are drawn as a curve, which has the exact one beside it."""
    coordinates = run.world.coordinates if isinstance(run.world, TableWorld) else None
    return run.algorithm.scored and coordinates is not None and len(coordinates.axes) == 1


def _through(
    lens: Lens, source: Source, panels: list["Panel"], progress: Progress
) -> Iterator["Panel"]:
    """The heatmaps among these panels as the window shows them, each saying what it is."""
    from gridstudio.drawing.scale import ColourScale

    run = source if isinstance(source, Run) else None
    maps = None
    if lens.needs_weights:
        run = run_with_weights(source)
        maps = four_maps(Moment.of(run), progress=progress) if lens.needs_fits else None
    if lens is Lens.VISITS and not (run and run.algorithm.moves):
        raise InputError(tr("There are no visits to show: run an algorithm that takes steps."))
    if isinstance(source, tuple) and isinstance(source[1], Tables):
        raise InputError(tr("To see your own table beside the exact one, draw its check."))
    if run is None and lens is not Lens.EXACT:
        raise InputError(tr("There is nothing to compare: run an algorithm first."))
    expected = None
    if run and lens.needs_reference:
        expected = reference(run.compiled, run.algorithm, run.config, progress)
    for panel in panels:
        pane, snapshot, note = panel.kind.value, panel.snapshot, ""
        if pane == "world":
            yield panel
            continue
        if run and snapshot:
            if lens is Lens.VISITS:
                counted = replace(snapshot.tables, pair_visits=run.agent.visits[snapshot.states])
                snapshot = replace(snapshot, tables=counted)
            if lens is Lens.CHANGE:
                updated = views.last_updated(run)
                snapshot = replace(with_last_change(run, snapshot), updated=updated)
            if lens is Lens.REPLAY:
                snapshot = with_replay(run, snapshot)
            learned = Learned(run.algorithm, run.compiled, snapshot)
            snapshot, note = look_through(lens, learned, expected, pane == "q", maps)
        notice, note = ("", note) if snapshot else (note, "")
        if maps:
            note = " · ".join(filter(None, (about(lens, maps), note)))
        title = caption(panel.title or tr(PANE.choices[pane]), lens, note)
        scale = ColourScale(scale_of(lens))
        yield replace(panel, snapshot=snapshot, scale=scale, title=title, notice=notice)


def save_progress(run: Source, path: PathLike, progress: Progress) -> None:
    from gridstudio.drawing.charts.live import Plotted, measures_of, progress_figure
    from gridstudio.drawing.charts.plots import save_plot
    from gridstudio.runs.recording import replayed_course

    charts = []
    if isinstance(run, Run) and run.steps:
        algorithm = run.algorithm
        controls = algorithm.moves and algorithm.controls
        optimum = optimal_return(run.compiled, progress) if controls else None
        learners = [Plotted(tr(algorithm.title), algorithm.moves, replayed_course(run, progress))]
        charts = progress_figure(learners, measures_of(learners)[0], optimum)
    if not charts or charts[0].empty:
        raise InputError(tr("There is no progress to plot: run an algorithm for an episode first."))
    save_plot(charts, path)
